"""Answer survival beside BM25, a plain encoder, sumy and pytextrank; `matched`; compress's time."""

import argparse
import json
import math
import re
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import pairwise
from pathlib import Path

import numpy as np
import spacy
from spacy.tokens import Doc

from spacy_summ import collect, compress, summarize
from spacy_summ.evaluation.answers import answer_scores
from spacy_summ.lang.profile import blank, profile, stemmer
from spacy_summ.readers.tasks import Task, read_tasks
from spacy_summ.text.arrays import TextArrays, text_arrays

ENCODER = "Xenova/all-MiniLM-L6-v2"
System = Callable[[Task], str]


def language(task: Task) -> str:
    return task.get("lang") or "en"


@cache
def article(lang: str, text: str) -> Doc:
    return blank(lang)(text)


def tokenized(task: Task) -> Doc:
    """The questions on one article share a Doc."""
    lang, given = language(task), task["documents"]
    return article(lang, given[0]["text"]) if len(given) == 1 else collect(blank(lang), given)


def arrays(task: Task) -> TextArrays:
    return text_arrays(tokenized(task))


def titled(text: TextArrays) -> list[str]:
    titles = (text.sources[document].title for document in text.document)
    return [f"{title}: {s.text}" if title else s.text for title, s in zip(titles, text.sentences)]


def best_that_fit(sentences: Sequence[str], scores: np.ndarray, words: int) -> str:
    chosen = []
    for i in np.argsort(-scores, kind="stable"):
        if len(sentences[i].split()) <= words:
            words -= len(sentences[i].split())
            chosen.append(sentences[i])
    return " ".join(chosen)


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


def bm25(task: Task) -> str:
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
    return best_that_fit([s.text for s in text.sentences], scores, task["words"])


def plain_encoder() -> System:
    """The cosine of every sentence, after its title, with the question."""
    from spacy_summ.models.encoder import load_encoder

    encode = cache(load_encoder(ENCODER))

    def system(task: Task) -> str:
        text = arrays(task)
        scores = np.array(list(map(encode, titled(text)))) @ encode(task["query"])
        return best_that_fit([s.text for s in text.sentences], scores, task["words"])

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
        sentences = [span.text for span in ranks.summary(limit_sentences=20)]
        return best_that_fit(sentences, -np.arange(len(sentences)), task["words"])

    return system


def ours(**options: str) -> System:
    def system(task: Task) -> str:
        return summarize(tokenized(task), query=task["query"], words=task["words"], **options).text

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


def survival(corpora: Path, split: str, names: Sequence[str]) -> dict[str, dict[str, float]]:
    sets = defaultdict(list)
    for task in read_tasks(corpora / f"xquad-{split}.jsonl.gz"):
        own = "English" if language(task) == "en" else "German, Spanish, Russian"
        sets[f"xquad-{split} ({own})"].append(task)
    sets[f"passages-{split}"] = read_tasks(corpora / f"passages-{split}.jsonl.gz")
    figures: dict[str, dict[str, float]] = defaultdict(dict)
    for name in names:
        system = SYSTEMS[name]()
        for title, tasks in sets.items():
            if name in ANY_LANGUAGE or language(tasks[0]) == "en":
                count = min(SAMPLED.get(name, len(tasks)), len(tasks))
                tasks = [tasks[i * len(tasks) // count] for i in range(count)]
                found = [answer_scores(system(task), task)["answer_survival"] for task in tasks]
                figures[title][name] = round(float(np.mean(found)), 1)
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
    parts = ("survival", "matched", "speed")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder of task files")
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("--systems", nargs="+", choices=SYSTEMS, default=list(SYSTEMS))
    parser.add_argument("--split", default="test", choices=("test", "train"))
    parser.add_argument("--figures", type=Path, help="a JSON file to update, for the chart")
    options = parser.parse_args()
    passages = read_tasks(options.corpora / f"passages-{options.split}.jsonl.gz")
    if "survival" in options.only:
        figures = survival(options.corpora, options.split, options.systems)
        if path := options.figures:
            known = json.loads(path.read_bytes()) if path.exists() else {}
            merged = {title: known.get(title, {}) | own for title, own in figures.items()}
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps(merged, indent=1) + "\n", encoding="utf-8")
    if "matched" in options.only:
        matching(passages)
    if "speed" in options.only:
        speed(passages, any("encoder" in name for name in options.systems))


if __name__ == "__main__":
    main()
