"""Where each sentence stands: its document, block, section, page and speaker."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

import numpy as np

from ..lang.en.headings import ANNOUNCING
from ..structure import furniture
from ..structure.document import FURNITURE, HEADING, ITEM, PROSE, Block
from ..structure.outline import Section, outline, path
from ..structure.sentences import ends_sentence
from .documents import Source
from .segments import Segment

ANNOUNCED_WITHIN = 3  # sentences before a list


@dataclass(frozen=True, eq=False)
class Places:
    """Offsets are characters of `source_text`. Arrays have an entry a sentence; -1 is none."""

    source_text: str
    sources: list[Source]
    blocks: list[Block]
    sentences: list[Segment]
    document: np.ndarray

    def __len__(self) -> int:
        return len(self.sentences)

    def places(self) -> "Places":
        """These fields alone, for a result that should not keep its analyses alive."""
        return Places(self.source_text, self.sources, self.blocks, self.sentences, self.document)

    @cached_property
    def block(self) -> np.ndarray:
        """The one of `blocks` in which it starts."""
        return np.array([sentence.block for sentence in self.sentences], dtype=int)

    @cached_property
    def kind(self) -> np.ndarray:
        """That of its block."""
        return np.array([block.kind for block in self.blocks], dtype=str)[self.block]

    @cached_property
    def outline(self) -> list[Section]:
        """The headings of all the documents, in order."""
        headings = [i for i, s in enumerate(self.sentences) if s.label == HEADING]
        sections: list[Section] = []
        for document, group in groupby(headings, self.document.__getitem__):
            titles = [(i, self._level(i), self.sentences[i].text) for i in group]
            before = self.sentences[self.document.searchsorted(document) : titles[0][0]]
            sections += outline(titles, all(s.label == FURNITURE for s in before), len(sections))
        return sections

    @cached_property
    def section(self) -> np.ndarray:
        """The entry of `outline` that it stands under; a heading stands under itself."""
        if not self.outline:
            return np.full(len(self), -1)
        headings = np.array([section.sentence for section in self.outline])
        last = headings.searchsorted(np.arange(len(self)), "right") - 1
        return np.where(self.document[headings[last]] == self.document, last, -1)

    @cached_property
    def speakers(self) -> list[str]:
        """In the order in which they first speak."""
        return list(dict.fromkeys(block.speaker for block in self.blocks if block.speaker))

    @cached_property
    def speaker(self) -> np.ndarray:
        """Its number among `speakers`."""
        if not self.speakers:
            return np.full(len(self), -1)
        numbers: dict[str | None, int] = {name: i for i, name in enumerate(self.speakers)}
        return np.array([numbers.get(block.speaker, -1) for block in self.blocks])[self.block]

    @cached_property
    def lead_in(self) -> np.ndarray:
        """For the sentences of a list item, the sentence that the item completes."""
        leads = np.full(len(self), -1)
        if not any(block.kind == ITEM for block in self.blocks):
            return leads
        above: list[tuple[int, int]] = []  # the level and last sentence of each open block
        for number, group in groupby(range(len(self)), self.block.__getitem__):
            block, sentences = self.blocks[number], list(group)
            if block.kind == FURNITURE:
                continue
            level = (block.level or 1) if block.kind == ITEM else 0
            is_new = bool(above) and self.document[above[0][1]] != self.document[sentences[0]]
            above = [] if is_new else [entry for entry in above if entry[0] < level]
            if above:
                lead = self._lead(sentences, above[-1][1])
                leads[sentences] = leads[above[-1][1]] if lead is None else lead
            if block.kind in PROSE or block.kind == HEADING:
                above.append((level, sentences[-1]))
        return leads

    def block_of(self, sentence: int) -> Block:
        return self.blocks[self.sentences[sentence].block]

    def section_of(self, sentence: int) -> str | None:
        return path(self.outline, self.section[sentence]) if self.outline else None

    def page_of(self, sentence: int) -> int | None:
        block, start = self.block_of(sentence), self.sentences[sentence].start
        return block.page and block.page + self.source_text.count("\f", block.start, start)

    def speaker_of(self, sentence: int) -> str | None:
        return self.block_of(sentence).speaker

    def time_of(self, sentence: int) -> float | None:
        block = self.block_of(sentence)
        offset = self.sentences[sentence].start - block.start
        cue = bisect_right(block.cues, offset, key=lambda cue: cue[0])
        return block.cues[cue - 1][1] if cue else block.time

    def _level(self, sentence: int) -> int | None:
        block = self.block_of(sentence)
        return block.level if block.kind == HEADING else None

    def _lead(self, item: list[int], before: int) -> int | None:
        """`before` ends the block above. A whole sentence after a whole sentence can stand alone,
        unless that block announces it."""
        lead = self.sentences[before]
        if lead.label != furniture.SENTENCE:
            return None
        if not ends_sentence(lead.text):
            return before
        for other in range(before, max(before - ANNOUNCED_WITHIN, -1), -1):
            sentence = self.sentences[other]
            if sentence.block == lead.block and ANNOUNCING.search(sentence.text):
                return other
        first, last = self.sentences[item[0]].text, self.sentences[item[-1]].text
        return before if first[:1].islower() or not ends_sentence(last) else None
