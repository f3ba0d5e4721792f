"""The words that summary-level ROUGE-L counts, found fast enough for whole reports."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

Sentences = Sequence[Sequence[str]]


def subsequence_hits(summary: Sentences, reference: Sentences) -> int:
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
