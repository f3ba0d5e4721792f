"""ROUGE as DUC ran it (stemmed, stop words kept, cut at the limit), for any script."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, pairwise

import regex
import Stemmer

from ..lang.profile import profile
from ..selection.budget import Budget
from ..structure.sentences import sentence_starts

Sentences = Sequence[Sequence[str]]

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_TOKEN = regex.compile(
    rf"[[{_UNSPACED}]&&\p{{L}}]\p{{M}}*|[[\p{{L}}\p{{N}}\p{{M}}]--[{_UNSPACED}]]+", regex.V1
)
_SKIP = 4
_porter = Stemmer.Stemmer("porter")


def rouge(
    summary: str, references: Sequence[str], limit: Budget | None = None, lang: str = "en"
) -> dict[str, float]:
    """Recall, precision and F1 in percent, as `rouge2_r` and so on; means over the references."""
    candidate = _sentences(cut(summary, limit), lang)
    targets = [_sentences(cut(text, limit), lang) for text in references]
    scores = [token_scores(candidate, target) for target in targets]
    return {name: 100 * sum(each[name] for each in scores) / len(scores) for name in scores[0]}


def token_scores(summary: Sentences, reference: Sentences) -> dict[str, float]:
    """The scores against one reference, from 0 to 1. Only ROUGE-L heeds where sentences end."""
    written, wanted = list(chain(*summary)), list(chain(*reference))
    counts = {
        "rouge1": _shared(Counter(written), Counter(wanted)),
        "rouge2": _shared(Counter(pairwise(written)), Counter(pairwise(wanted))),
        "rougeSU4": _shared(_skip_grams(written), _skip_grams(wanted)),
        "rougeL": (_subsequence_hits(summary, reference), len(written), len(wanted)),
    }
    return {
        f"{name}_{part}": hits / size if hits else 0.0
        for name, (hits, given, needed) in counts.items()
        for part, size in (("r", needed), ("p", given), ("f", (given + needed) / 2))
    }


def _shared(written: Counter, wanted: Counter) -> tuple[int, int, int]:
    return (written & wanted).total(), written.total(), wanted.total()


def _skip_grams(words: list[str]) -> Counter:
    """Pairs with up to four words between, and single words. DUC's script leaves out the last."""
    return Counter(chain(words[:-1], *(zip(words, words[gap + 1 :]) for gap in range(_SKIP + 1))))


def _subsequence_hits(summary: Sentences, reference: Sentences) -> int:
    """The words that summary-level ROUGE-L counts, found fast enough for whole reports."""
    matched: Counter[str] = Counter()
    for target in reference:
        places: dict[str, int] = defaultdict(int)
        for j, word in enumerate(target):
            places[word] |= 1 << j
        union = {j for sentence in summary for j in _common(sentence, target, places)}
        matched.update(target[j] for j in union)
    written = Counter(word for sentence in summary for word in sentence)
    return (matched & written).total()


def _common(words: Sequence[str], target: Sequence[str], places: dict[str, int]) -> Iterator[int]:
    """The places in `target` of a longest common subsequence.

    A row of the usual table is one integer, with a 0 bit where the length goes up.
    """
    rows, row = [], (1 << len(target)) - 1
    for word in words:
        if word in places:
            hits = row & places[word]
            row = (row + hits) | (row - hits)
        rows.append(row)
    end = len(target)
    for word, row in zip(reversed(words), reversed(rows)):
        matches = places.get(word, 0)
        end = ((matches | ~row) & ((1 << end) - 1)).bit_length()
        if not end:
            return
        if matches >> (end - 1) & 1:
            end -= 1
            yield end


def tokens(text: str, lang: str = "en") -> list[str]:
    """Lower-case runs of letters and digits; single characters in scripts without spaces."""
    words = _TOKEN.findall(unicodedata.normalize("NFKC", text).lower())
    return [_stem(token) for token in words] if lang == "en" else words


def cut(text: str, limit: Budget | None) -> str:
    words = text.split()
    if limit and limit.unit == "words":
        words = words[: int(limit.amount)]
    text = " ".join(words)
    if limit and limit.unit == "bytes":
        return text.encode(errors="replace")[: int(limit.amount)].decode(errors="ignore")
    return text


@lru_cache(maxsize=50_000)
def _stem(token: str) -> str:
    return _porter.stemWord(token) if len(token) > 3 else token


def _sentences(text: str, lang: str) -> list[list[str]]:
    starts = [0, *sentence_starts(text, 0, len(text), profile(lang)), len(text)]
    return [tokens(text[start:end], lang) for start, end in pairwise(starts)]
