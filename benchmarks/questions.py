"""Answers kept beside BM25 and other systems, for easy, two-step and reworded questions; `matched`;
and the time of `compress`."""

import argparse
import json
import math
import re
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial
from itertools import pairwise
from pathlib import Path

import numpy as np
import spacy
from spacy.tokens import Doc

from spacy_summ import collect, compress, summarize
from spacy_summ.evaluation.answers import answer_scores
from spacy_summ.evaluation.points import COVERED, QUESTION_WORDS, conveys
from spacy_summ.lang.profile import blank, profile, stemmer
from spacy_summ.readers.tasks import Task, read_tasks
from spacy_summ.text.arrays import TextArrays, text_arrays
from spacy_summ.text.summary import Sentence

ENCODER = "Xenova/all-MiniLM-L6-v2"
System = Callable[[Task], str | list[Sentence]]


def language(task: Task) -> str:
    return task.get("lang") or "en"


@cache
def article(lang: str, text: str) -> Doc:
    return blank(lang)(text)


def tokenized(task: Task) -> Doc:
    """The questions on one article share a Doc."""
    lang, given = language(task), task["documents"]
    is_article = len(given) == 1 and "fold" not in task
    return article(lang, given[0]["text"]) if is_article else collect(blank(lang), given)


def arrays(task: Task) -> TextArrays:
    return text_arrays(tokenized(task))


def titled(text: TextArrays) -> list[str]:
    titles = (text.sources[document].title for document in text.document)
    return [f"{title}: {s.text}" if title else s.text for title, s in zip(titles, text.sentences)]


def best_that_fit(sentences: Sequence, scores: np.ndarray, words: int) -> list[Sentence]:
    chosen = []
    for sentence in (sentences[i] for i in np.argsort(-scores, kind="stable")):
        if len(sentence.text.split()) <= words:
            words -= len(sentence.text.split())
            chosen.append(Sentence(0, sentence.start, sentence.end, sentence.text, 0))
    return chosen


def first_words(task: Task) -> str:
    return " ".join(" ".join(d["text"] for d in task["documents"]).split()[: task["words"]])


def bm25_scores(query: list[str], texts: list[list[str]]) -> np.ndarray:
    counts, lengths = list(map(Counter, texts)), np.array(list(map(len, texts)))
    scores, norm = np.zeros(len(texts)), 1.2 * (0.25 + 0.75 * lengths / max(lengths.mean(), 1))
    for term in dict.fromkeys(query):
        own = np.array([count[term] for count in counts])
        holders = np.count_nonzero(own)
        scores += math.log(1 + (len(texts) - holders + 0.5) / (holders + 0.5)) * own / (own + norm)
    return scores


def bm25(task: Task) -> list[Sentence]:
    """That of the sentence plus that of its paragraph, on stems, with the passage's title."""
    text, lang = arrays(task), language(task)
    stem, stop_words = cache(stemmer(lang)), profile(lang).stop_words

    def terms(string: str) -> list[str]:
        return [stem(word) for word in re.findall(r"\w+", string.lower()) if word not in stop_words]

    query, sentences = terms(task["query"]), list(map(terms, titled(text)))
    paragraphs: list[list[str]] = [[] for _ in range(text.paragraph[-1] + 1)]
    for paragraph, own in zip(text.paragraph, sentences):
        paragraphs[paragraph] += own
    scores = bm25_scores(query, sentences) + bm25_scores(query, paragraphs)[text.paragraph]
    return best_that_fit(text.sentences, scores, task["words"])


def plain_encoder() -> System:
    """The cosine of every sentence, after its title, with the question."""
    from spacy_summ.models.encoder import load_encoder

    encode = lru_cache(10_000)(load_encoder(ENCODER))

    def system(task: Task) -> list[Sentence]:
        text = arrays(task)
        scores = np.array(list(map(encode, titled(text)))) @ encode(task["query"])
        return best_that_fit(text.sentences, scores, task["words"])

    return system


def sumy() -> System:
    """Its LexRank. No method of sumy takes a query."""
    from peers import sumy_summarizer

    lexrank = cache(sumy_summarizer("lexrank"))

    def system(task: Task) -> str:
        summary = lexrank(tuple(d["text"] for d in task["documents"]), task["words"])
        return " ".join(summary.split()[: task["words"]])

    return system


def pytextrank() -> System:
    """Biased TextRank, with the question as its focus."""
    import pytextrank  # noqa: F401

    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe("biasedtextrank")

    def system(task: Task) -> str:
        ranks = nlp("\n\n".join(d["text"] for d in task["documents"]))._.textrank
        ranks.change_focus(task["query"], bias=10.0, default_bias=0.0)
        sentences = list(ranks.summary(limit_sentences=20))
        chosen = best_that_fit(sentences, -np.arange(len(sentences)), task["words"])
        return " ".join(sentence.text for sentence in chosen)

    return system


def ours(**options: str) -> System:
    def system(task: Task) -> str | list[Sentence]:
        given = {key: task.get(key) for key in ("query", "words", "relevance_weights")}
        summary = summarize(tokenized(task), **given, **options)
        return summary.sentences if "fold" in task else summary.text

    return system


SYSTEMS: dict[str, Callable[[], System]] = {
    "first words": lambda: first_words,
    "sumy": sumy,
    "pytextrank": pytextrank,
    "BM25": lambda: bm25,
    "all-MiniLM-L6-v2": plain_encoder,
    "spacy-summ": ours,
    "spacy-summ, evidence": partial(ours, method="evidence"),
    "spacy-summ + encoder": partial(ours, encoder=ENCODER),
    "spacy-summ + encoder, evidence": partial(ours, method="evidence", encoder=ENCODER),
}
ANY_LANGUAGE = ("first words", "BM25", "spacy-summ", "spacy-summ, evidence")
SAMPLED = {"sumy": 100, "pytextrank": 100}  # they are slow, and far behind


def survives(summary: str | list[Sentence], task: Task) -> float:
    """100 if it has one of the `answers`, or every sentence of the `evidence`."""
    text = summary if isinstance(summary, str) else " ".join(s.text for s in summary)
    wanted = [{"answers": [sentence]} for sentence in task.get("evidence", ())] or [task]
    return min(answer_scores(text, each)["answer_survival"] for each in wanted)


def reworded_tasks(corpora: Path, folds: Path) -> list[Task]:
    """Each with the relevance weights that have not seen its fold."""
    weights = [(folds / f"{fold}.bin").read_bytes() for fold in range(5)]
    return [
        task | question | {"words": QUESTION_WORDS, "relevance_weights": weights[task["fold"]]}
        for task in read_tasks(corpora / "points-train.jsonl.gz")
        for question in task["questions"]
    ]


def reworded(tasks: list[Task], names: Sequence[str]) -> None:
    for name in names:
        if name not in ("first words", *SAMPLED):
            system = SYSTEMS[name]()
            asked = tasks[::5] if "encoder" in name or "MiniLM" in name else tasks
            kept = np.mean([conveys(system(task), task["evidence"]) for task in asked])
            print(f"reworded, {name}: {100 * kept:.1f} of {len(asked)}", flush=True)


def without_budget(tasks: list[Task], encoder: str | None) -> None:
    """`compress` gives no offsets, so a span is kept if most of its pairs of words are."""

    def pairs(text: str) -> set:
        return set(pairwise(re.findall(r"\w+", text)))

    rows = []
    for task in tasks:
        source, weights = task["documents"][0]["text"], task["relevance_weights"]
        kept = compress(
            task["documents"], task["query"], encoder=encoder, relevance_weights=weights
        )
        text = kept[0]["text"] if kept else ""
        ways = [[pairs(source[start:end]) for start, end in way] for way in task["evidence"]]
        has = pairs(text)
        is_kept = any(all(len(s & has) >= COVERED * len(s) > 0 for s in way) for way in ways)
        rows.append([is_kept, len(text.split()) / len(source.split()), not kept])
    answers, words, empty = np.mean(rows, axis=0)
    print(
        f"no budget, {encoder=}: {answers:.1%} of answers, {words:.1%} of words, {empty:.1%} empty"
    )


def survival(corpora: Path, split: str, names: Sequence[str]) -> dict[str, dict[str, float]]:
    sets = defaultdict(list)
    for task in read_tasks(corpora / f"xquad-{split}.jsonl.gz"):
        own = "English" if language(task) == "en" else "German, Spanish, Russian"
        sets[f"xquad-{split} ({own})"].append(task)
    sets[f"passages-{split}"] = read_tasks(corpora / f"passages-{split}.jsonl.gz")
    sets[f"hops-{split}"] = read_tasks(corpora / f"hops-{split}.jsonl.gz")
    figures: dict[str, dict[str, float]] = defaultdict(dict)
    for name in names:
        system = SYSTEMS[name]()
        for title, tasks in sets.items():
            if name in ANY_LANGUAGE or language(tasks[0]) == "en":
                count = min(SAMPLED.get(name, len(tasks)), len(tasks))
                tasks = [tasks[i * len(tasks) // count] for i in range(count)]
                kept = [survives(system(task), task) for task in tasks]
                figures[title][name] = round(float(np.mean(kept)), 1)
                print(f"{title}, {name}: {figures[title][name]} of {count}", flush=True)
    return figures


def matching(tasks: list[Task]) -> None:
    def share(pairs: Sequence[tuple[Task, Task]]) -> float:
        found = (summarize(b["documents"], query=a["query"], words=80).matched for a, b in pairs)
        return sum(map(bool, found)) / len(pairs)

    own, other = share([(t, t) for t in tasks[:200]]), share(list(pairwise(tasks[:201])))
    print(f"matched: true for {own:.1%} with their own passages, false for {1 - other:.1%} without")


def speed(tasks: list[Task], with_encoder: bool) -> None:
    def race(tasks: list[Task], *runners: Callable[[Task], object]) -> np.ndarray:
        rows = []
        for task in tasks:
            times = [time.process_time()]
            for runner in runners:
                runner(task)
                times.append(time.process_time())
            rows.append(np.diff(times))
        return 1000 * np.mean(rows[len(rows) // 5 :], axis=0)  # the first fifth warms up

    def compressed(task: Task, encoder: str | None = None) -> list:
        return compress(task["documents"], task["query"], words=task["words"], encoder=encoder)

    nlp = spacy.blank("en")
    a, b = race(tasks[:250], compressed, lambda t: [nlp(d["text"]) for d in t["documents"]])
    print(f"compress: {a:.1f} ms, {a / b:.2f} times tokenizing ({b:.1f} ms)")
    if with_encoder:
        from spacy_summ.models.encoder import load_encoder

        encode, tasks = load_encoder(ENCODER), tasks[:25]
        sentences = {task["id"]: [s.text for s in arrays(task).sentences] for task in tasks}
        a, b = race(
            tasks,
            partial(compressed, encoder=ENCODER),
            lambda task: list(map(encode, sentences[task["id"]])),
        )
        print(
            f"with the encoder: {a:.0f} ms, {a / b:.2f} times encoding every sentence ({b:.0f} ms)"
        )


def main() -> None:
    parts = ("survival", "reworded", "unlimited", "matched", "speed")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder of task files")
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("--systems", nargs="+", choices=SYSTEMS, default=list(SYSTEMS))
    parser.add_argument("--split", default="test", choices=("test", "train"))
    parser.add_argument("--figures", type=Path, help="a JSON file to update, for the chart")
    parser.add_argument("--folds", type=Path, default=Path("training/relevance-folds"))
    options = parser.parse_args()
    with_encoder = any("encoder" in name for name in options.systems)
    passages = read_tasks(options.corpora / f"passages-{options.split}.jsonl.gz")
    if "survival" in options.only:
        figures = survival(options.corpora, options.split, options.systems)
        if path := options.figures:
            known = json.loads(path.read_bytes()) if path.exists() else {}
            merged = {title: known.get(title, {}) | own for title, own in figures.items()}
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps(merged, indent=1) + "\n", encoding="utf-8")
    if "reworded" in options.only:
        reworded(reworded_tasks(options.corpora, options.folds), options.systems)
    for encoder in (None, ENCODER)[: 1 + with_encoder] if "unlimited" in options.only else ():
        without_budget(reworded_tasks(options.corpora, options.folds), encoder)
    if "matched" in options.only:
        matching(passages)
    if "speed" in options.only:
        speed(passages, with_encoder)


if __name__ == "__main__":
    main()
