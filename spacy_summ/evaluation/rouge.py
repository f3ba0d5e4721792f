"""ROUGE as DUC ran it (stemmed, stop words kept, cut at the limit), for any script."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache

import regex
import Stemmer
from rouge_metric import PyRouge

from ..lang.profile import profile
from ..selection.budget import Budget
from ..structure.sentences import sentence_starts
from .subsequences import rouge_l

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_TOKEN = regex.compile(
    rf"[[{_UNSPACED}]&&\p{{L}}]\p{{M}}*|[[\p{{L}}\p{{N}}\p{{M}}]--[{_UNSPACED}]]+", regex.V1
)
_NAMES = {"rouge-1": "rouge1", "rouge-2": "rouge2", "rouge-l": "rougeL", "rouge-su4": "rougeSU4"}
_porter = Stemmer.Stemmer("porter")


def rouge(
    summary: str,
    references: Sequence[str],
    limit: Budget | None = None,
    lang: str = "en",
    ngrams_only: bool = False,
) -> dict[str, float]:
    """Recall, precision and F1 in percent, as `rouge2_r` and so on; means over the references."""
    scorer = PyRouge(rouge_l=False, rouge_su=not ngrams_only, skip_gap=4, mode="individual")
    candidate = _sentences(cut(summary, limit), lang)
    targets = [_sentences(cut(reference, limit), lang) for reference in references]
    scores = scorer.evaluate_tokenized([candidate] * len(targets), [[t] for t in targets])
    for score, target in zip(scores, () if ngrams_only else targets):
        score["rouge-l"] = rouge_l(candidate, target)
    return {
        f"{_NAMES[name]}_{part}": 100 * sum(score[name][part] for score in scores) / len(scores)
        for name in scores[0]
        for part in "rpf"
    }


def tokens(text: str, lang: str = "en") -> list[str]:
    """Lower-case runs of letters and digits; single characters in scripts without spaces."""
    found = _TOKEN.findall(unicodedata.normalize("NFKC", text).lower())
    return [_stem(token) for token in found] if lang == "en" else found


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
    return [tokens(text[start:end], lang) for start, end in zip(starts, starts[1:])]
