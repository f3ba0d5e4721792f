"""Where a sentence can stop without the satellites that trail it in a discourse tree."""

from spacy.tokens import Doc

from ...text.arrays import TextArrays
from ..discourse.storage import Discourse
from .syntax import can_stop


def stopping_places(doc: Doc, text: TextArrays, parsed: Discourse) -> dict[int, int]:
    """For each sentence that can be cut short, the token after the last one that it keeps."""
    starts, ends = parsed.token_start.tolist(), parsed.token_end.tolist()
    sentences = text.token_end.searchsorted(starts, "right").clip(max=len(text) - 1).tolist()
    stops: dict[int, int] = {}
    for node in parsed.tree.nodes:  # parents first, so each cut may make way for an earlier one
        sentence = sentences[node.split]
        if node.nuclearity != "NS" or not text.is_prose[sentence]:
            continue
        start, end = int(text.token_start[sentence]), int(text.token_end[sentence])
        pause = ends[node.split - 1] - 1
        is_last = starts[node.split] < stops.get(sentence, end) <= ends[node.end - 1] <= end
        if is_last and can_stop(doc[start:end], pause):
            stops[sentence] = pause
    return stops
