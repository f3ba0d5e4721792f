"""Seeded documents and settings, and what must hold for the summary of any of them.

    python tests/generated.py 200000 [FIRST_SEED]

checks that many cases, prints one example of each kind of failure, and ends with a digest of all
the summaries, which is the same in any process.
"""

import hashlib
import json
import random
import re
import sys
import traceback
import warnings
from collections import Counter
from functools import cache, lru_cache

import spacy
from spacy.tokens import Doc

from spacy_summ import SummarizerError, collect, summarize
from spacy_summ.engine.registry import METHODS
from spacy_summ.lang.profile import MAX_CHARS
from spacy_summ.structure.document import KINDS
from spacy_summ.text.tokenizing import tokenizing

WORDS = {
    "en": "the a river barrier failed said Ann Berg Acme Corp. he she it they but however which "
    "because , , on Monday 4,000 3.5% homes was were repair cost $2m U.S. e.g. don't we propose",
    "de": "der die Fluss Straße brach am Montag , und 4.000 Häuser z.B. über Dr. Müller",
    "ru": "река плотина рухнула в понедельник , и 4000 домов т.е. Анна сказала",
    "el": "ο ποταμός φράγμα έσπασε τη Δευτέρα , και σπίτια ;",
    "ar": "النهر السد انهار يوم الاثنين ، و ٤٠٠٠ منزل كَتَبَ",
    "hi": "नदी बांध टूट गया सोमवार को और घर ।",
    "zh": "河水 大坝 周一 决口 ， 四千 房屋 他 说 了 2024",
}
MARKS = [
    *("!!!", "?!", "...", "…", '"', "“", "”", "(", ")", "—", "-\n", "\n", "\r\n", "\t", "\f", "  "),
    *("\u00a0", "\u200b", "\u00ad", "\u2028", "😀", "e\u0301", "İ", "ﬁ", "²", "[1]", "(Lee, 2020)"),
    *("<b>", "*", "|", ":", "https://example.org/a?b=1", "a" * 120, "!" * 150),
]
OPENINGS = {
    "heading": ["# ", "## ", "1. ", "2.1 ", ""],
    "item": ["- ", "* ", "1. ", "(a) ", "• "],
    "turn": ["Ann: ", "BOB: ", "Dr. Lee Chan: "],
    "quote": ["> "],
    "row": ["| "],
    "code": ["    "],
    "caption": ["Figure 1: "],
    "reference": ["[1] "],
}
NEED_A_PARSE = ("entity-path", "entity-global", "runner")
# The slow methods get fewer of the cases.
SHARES = {"coverage": 200, "entity-global": 4, "runner": 10, "lsa": 10}
# So many cases in a row have the same documents, since analysing them is most of the work.
SHARING = 50
TAGS = [("NN", "NOUN"), ("NNP", "PROPN"), ("VBD", "VERB"), ("PRP", "PRON"), ("IN", "ADP")]
DEPS = ["nsubj", "dobj", "prep", "pobj", "det", "amod", "advcl", "relcl", "conj", "punct", "appos"]


def count_tokens(text):
    """Like a real tokenizer's, this count does not add up across a join."""
    return len(re.findall(r"(?s) ?\w{1,4}|\W{1,2}", text))


def sentence(rng, lang, oddness):
    known = WORDS[lang if rng.random() < 0.95 else rng.choice(list(WORDS))].split()
    size = rng.choice([1, 3, 6, 9, 14])
    words = [rng.choice(MARKS if rng.random() < oddness else known) for _ in range(size)]
    text = ("" if lang == "zh" else " ").join(words)
    stop = rng.choice("。。！" if lang == "zh" else [".", ".", ".", ".", "?", ":", '."', ""])
    return text[:1].upper() + text[1:] + stop


def document(rng, lang):
    """With its blocks, or with only their marks for the finder."""
    text, blocks, said, oddness = "", [], [], rng.choice([0, 0, 0.05, 0.4])
    kinds = rng.choice([["paragraph"], ["paragraph", "heading", "item"], ["turn"], KINDS])
    for _ in range(rng.choice([0, 1, 1, 2, 3, 5])):
        kind = rng.choice(kinds)
        for _ in range(count := rng.choice([1, 1, 2, 3])):
            said.append(
                rng.choice(said) if said and rng.random() < 0.1 else sentence(rng, lang, oddness)
            )
        opening = rng.choice(OPENINGS.get(kind, [""]))
        body = opening + " ".join(said[-count:])
        block = {"start": len(text), "end": len(text) + len(body), "kind": kind}
        block |= {"speaker": opening.strip(": ")} if kind == "turn" else {}
        block |= {"level": rng.randint(1, 3)} if kind in ("heading", "item") else {}
        blocks.append(block | ({"page": 1 + len(blocks) // 2} if rng.random() < 0.1 else {}))
        text += body + rng.choice(["\n\n", "\n\n", "\n", "\r\n\r\n"])
    found = {"text": text, "blocks": blocks} if rng.random() < 0.4 else {"text": text}
    if rng.random() < 0.2:
        found |= {"title": sentence(rng, lang, 0), "date": f"2024-03-0{rng.randint(1, 9)}"}
    return found


@cache
def _english():
    return spacy.blank("en")


def parsed(rng, text):
    """A Doc with a random tree for each sentence: cheaper and stranger than a parser's."""
    doc, heads, first = _english()(text), [], 0
    for token in doc:
        heads.append(rng.choice([first, max(token.i - 1, first)]))
        first = token.i + 1 if token.text in ".?!" else first
    deps = ["ROOT" if head == i else rng.choice(DEPS) for i, head in enumerate(heads)]
    tags = [rng.choice(TAGS) for _ in doc]
    words, spaces = [t.text for t in doc], [bool(t.whitespace_) for t in doc]
    columns = {"tags": [tag for tag, _ in tags], "pos": [pos for _, pos in tags]}
    return Doc(doc.vocab, words, spaces, heads=heads, deps=deps, **columns)


def collection(number, needs_a_parse=False):
    """Documents, their language, and whether they are parsed."""
    rng = random.Random(f"documents {number}")
    is_parsed = rng.random() < 0.05 or needs_a_parse
    lang = "en" if is_parsed or rng.random() < 0.6 else rng.choice(list(WORDS))
    documents = [document(rng, lang) for _ in range(rng.choice([1, 1, 1, 2, 3]))]
    if is_parsed:
        documents = [{**entry, "text": parsed(rng, entry["text"])} for entry in documents]
    return documents, lang, is_parsed


@lru_cache(1)
def _shared(number, needs_a_parse):
    """A collection with its Doc, which keeps its analyses from one case to the next."""
    documents, lang, is_parsed = collection(number, needs_a_parse)
    return documents, lang, is_parsed, collect(tokenizing(lang, MAX_CHARS), documents)


def draw_settings(seed, lang, is_parsed, method=None):
    rng = random.Random(seed)
    methods = [name for name in METHODS if is_parsed or name not in NEED_A_PARSE]
    (drawn,) = rng.choices(methods, [SHARES.get(name, 20) for name in methods])
    method = method or drawn
    unit = rng.choice(["words", "words", "sentences", "chars", "bytes", "tokens", "ratio"])
    amounts = {"sentences": [1, 2, 3], "ratio": [0.1, 0.5], "words": [1, 5, 12, 30]}
    settings = {
        "method": method,
        "lang": lang,
        unit: rng.choice(amounts.get(unit, [3, 20, 60, 150])),
    }
    settings |= {"tokenizer": count_tokens} if unit == "tokens" else {}
    settings |= {"trim": True} if rng.random() < 0.25 else {}
    settings |= {"solver": "ilp"} if rng.random() < 0.02 and method != "entity-global" else {}
    settings |= {"keyphrases": 3} if rng.random() < 0.03 else {}
    if method == "evidence" or rng.random() < 0.3:
        settings["query"] = sentence(rng, lang, 0.1)
    if is_parsed:
        settings["replace_pronouns"] = rng.random() < 0.3
    return settings


def case(seed, method=None):
    """Fresh documents and the settings, as a user would give them."""
    documents, lang, is_parsed = collection(seed // SHARING, method in NEED_A_PARSE)
    return documents, draw_settings(seed, lang, is_parsed, method)


def check(seed, method=None):
    """Asserts what holds for every summary, and gives this one as JSON."""
    documents, lang, is_parsed, doc = _shared(seed // SHARING, method in NEED_A_PARSE)
    settings = draw_settings(seed, lang, is_parsed, method)
    texts = [str(entry["text"]) for entry in documents]
    try:
        summary = summarize(doc, **settings)
    except SummarizerError as error:
        is_empty = not all(text.strip() for text in texts)
        assert "Give their full text" in str(error) or (is_empty and "parse" in str(error)), error
        return ""
    _check_budget(summary, settings, texts)
    _check_offsets(summary, settings, texts)
    result = json.dumps(summary.to_dict(), allow_nan=False)
    if seed % SHARING == SHARING - 1:
        again = summarize(case(seed, method)[0], **settings)
        assert json.dumps(again.to_dict()) == result, "fresh documents give another summary"
    return result


def _check_budget(summary, settings, texts):
    text, spaced = summary.text, settings["lang"] != "zh"
    sizes = {"chars": len(text), "bytes": len(text.encode()), "tokens": count_tokens(text)}
    sizes |= {"sentences": len(summary.sentences), "words": len(text.split()) * spaced}
    for unit in sizes.keys() & settings.keys():
        assert sizes[unit] <= settings[unit], f"over the budget in {unit}"
    if "ratio" in settings and spaced:
        total = sum(len(source.split()) for source in texts)
        assert sizes["words"] <= max(1, settings["ratio"] * total), "over the ratio"
    has_room = min(settings.get(unit, 99) for unit in ("chars", "bytes", "tokens")) > 3
    if has_room and settings["method"] != "evidence" and re.search(r"\w\w", "".join(texts)):
        assert text.strip(), "no summary"
    assert bool(text) == bool(summary.sentences), "text and sentences disagree"


def _check_offsets(summary, settings, texts):
    rewrites = settings.get("replace_pronouns") or settings["method"] == "related-work"
    taken = []
    for chosen in summary.sentences:
        source = texts[chosen.document]
        assert 0 <= chosen.start < chosen.end <= len(source), "offsets out of range"
        parts = chosen.parts or [[chosen.start, chosen.end]]
        edges = [chosen.start, *(edge for part in parts for edge in part), chosen.end]
        assert edges == sorted(edges), "parts out of order"
        taken.append((chosen.document, chosen.start, chosen.end))
        if not rewrites:
            kept = _letters("".join(source[start:end] for start, end in parts))
            letters = iter(kept)  # furniture and marks inside a sentence are left out of its text
            assert all(c in letters for c in _letters(chosen.text)), "text is not at its offsets"
            assert _letters(chosen.text) in _letters(summary.text), "a sentence is not in the text"
    taken.sort()
    overlaps = [a[0] == b[0] and a[2] > b[1] for a, b in zip(taken, taken[1:])]
    assert not any(overlaps), "sentences overlap"
    ranks = sorted(chosen.rank for chosen in summary.sentences)
    assert ranks == list(range(1, len(ranks) + 1)), "ranks are not 1, 2, 3"


def _letters(text):
    return re.sub(r"[\W\d_²]", "", text.replace("ﬁ", "fi").upper().replace("É", "E"))


def digest(seeds, failures=None):
    total = hashlib.sha256()
    for seed in seeds:
        if failures is not None and seed % 5000 == 0:
            print("at seed", seed, file=sys.stderr)
        try:
            total.update(check(seed).encode())
        except Exception as error:
            if failures is None:
                raise
            frame = traceback.extract_tb(error.__traceback__)[-1]
            kind = f"{type(error).__name__} {str(error)[:40]} at {frame.name}:{frame.lineno}"
            failures[kind] += 1
            if failures[kind] <= 3:
                print("seed", seed, case(seed)[1]["method"], kind, flush=True)
    return total.hexdigest()


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    count, first = int(sys.argv[1]), int((sys.argv[2:] or [0])[0])
    failures = Counter()
    result = digest(range(first, first + count), failures)
    for kind, times in failures.most_common():
        print(times, kind)
    print(f"{count} cases, {failures.total()} failed, digest {result}")
    sys.exit(bool(failures))
