"""Put sentences from several documents in the order in which they read best."""

from collections.abc import Sequence

from ...selection.problem import Requirements
from ...text.arrays import TextArrays
from ...text.lexicon import CAPITAL

MOST_BLOCKS = 40  # longer summaries read better source by source
COHESION = 1.5  # what full overlap of entities is worth, beside coming earliest


def arrange(arrays: TextArrays, requires: Requirements, chosen: Sequence[int]) -> list[list[int]]:
    """Open with a sentence that opened its own document. Go on with what shares entities with
    the last sentence and comes early by date and position. Each document keeps its own order."""
    by_date = sorted(chosen, key=arrays.reading_rank.__getitem__)
    if len(arrays.sources) == 1:
        return [by_date]
    blocks = _blocks(arrays, by_date, requires)
    if len(set(arrays.document[by_date].tolist())) < 2 or len(blocks) > MOST_BLOCKS:
        return [by_date]

    def chronology(block: list[int]) -> tuple[str, int]:
        date = arrays.sources[arrays.document[block[0]]].date or "~"
        return date, int(arrays.position[block[0]])

    blocks.sort(key=chronology)
    named = {sentence: entities(arrays, sentence) for sentence in by_date}
    block = min(blocks, key=lambda block: min(int(arrays.position[block[0]]), 3))
    ordered: list[int] = []
    while True:
        ordered += block
        blocks.remove(block)
        if not blocks:
            return [ordered]
        heads: dict[int, tuple[float, list[int]]] = {}
        for rank, block in enumerate(blocks):
            overlap = _overlap(named[ordered[-1]], named[block[0]])
            worth = COHESION * overlap - rank / len(blocks)
            heads.setdefault(int(arrays.document[block[0]]), (worth, block))
        block = max(heads.values(), key=lambda head: head[0])[1]


def _blocks(arrays: TextArrays, by_date: list[int], requires: Requirements) -> list[list[int]]:
    """Runs of sentences that must stay together: neighbours, and those that lean on another."""
    blocks: list[list[int]] = []
    for sentence in by_date:
        neighbour = sentence - 1 if arrays.position[sentence] else sentence
        reach = min([neighbour, *requires.get(sentence, ())])
        block = [sentence]
        while blocks and reach <= blocks[-1][-1] < sentence:
            block = blocks.pop() + block
        blocks.append(block)
    return blocks


def entities(arrays: TextArrays, sentence: int) -> dict[int, int]:
    """Content terms, which stand in for entities without a parse. Names count double."""
    words = arrays.words
    entries = arrays.words_of(sentence)
    content = ~words.is_stop[entries]
    weights = 1 + ((words.flags[entries] & CAPITAL) > 0)
    return dict(zip(words.term[entries][content].tolist(), weights[content].tolist()))


def _overlap(first: dict[int, int], second: dict[int, int]) -> float:
    shared = sum(weight for term, weight in second.items() if term in first)
    return shared / max(min(sum(first.values()), sum(second.values())), 1)
