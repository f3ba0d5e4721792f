"""The headings, labels and tick boxes that govern a sentence, and so are written before it.

Any heading may reverse what stands under it, as "Myth" and "Rejected proposals" do. So each is
shown unless it is known to add nothing: it names a usual part of any document, or the sentence has
its words. The general summary of a long text also leaves out one that stands over nearly all of it,
or names its section's subject, except before a figure.
"""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..lang.en.context import DISOWNING, JOINING_WORDS, PART_WORDS, SEPARATE_OPINION, VERDICT_WORDS
from ..structure.document import FURNITURE, HEADING, ITEM, PARAGRAPH
from ..structure.sentences import ends_sentence
from ..text.arrays import TextArrays
from ..text.lexicon import DIGIT
from .readability.cues import plain_words

LONGEST_LABEL = 4  # words of a line or an opening that labels what follows
SHORT_TITLE = 7  # words; a longer one is a headline, and labels nothing
LONG_TEXT = 20  # sentences
WHOLE_SHARE = 0.8  # of a long text; a heading over so much, to its end, is as good as its title
RECURRING = 0.5  # of a heading's words; if its section uses so many, it names the subject

_NUMBERING = re.compile(r"^(?:\d{1,3}(?:\.\d+)*|[IVX]+(?=\.)|[A-Z](?=[.)]))[.):]?\s+")
_RUN_IN = re.compile(r"([^\W\d][^:：.,;!?\"“]{0,40})(?::\s|：)")
_PLAIN = re.compile(r"[^\W\d][\w\s&/'’,-]*[.:：。]?")
_TICK_BOX = re.compile(r"[\s\d.)*+•-]{0,8}(\[[ xX]\]|[☐☑☒])")

Labels = tuple[str, ...]


class Context(NamedTuple):
    scope: Labels
    """All that governs the sentence, from the outermost."""
    needed: Labels
    """Those of `scope` that the sentence does not show itself."""
    heading: Labels
    """Its heading, to end the scope of another label where none is `needed`."""
    is_label: bool = False
    """Whether it is, or starts with, the last of `scope`."""
    section: int = -1
    """Two sections may have the same heading."""


NO_CONTEXT = Context((), (), ())


def contexts(arrays: TextArrays, for_answers: bool = False) -> dict[int, Context]:
    """For the sentences that have any. An answer is read alone, so it keeps more."""
    return arrays.derived(("contexts", for_answers), lambda: _contexts(arrays, for_answers))


def _contexts(arrays: TextArrays, for_answers: bool) -> dict[int, Context]:
    labels: dict[int, list[tuple[str, bool]]] = {}
    for sentence, label, is_shown in (
        *_separate_opinions(arrays),
        *_label_lines(arrays),
        *_openings(arrays),
    ):
        if not PART_WORDS.issuperset(set(plain_words(label) or [label]) - JOINING_WORDS):
            labels.setdefault(sentence, []).append((label, is_shown))
    if not labels and not arrays.outline:
        return {}
    is_long = np.bincount(arrays.document, arrays.is_prose) >= LONG_TEXT
    is_sparing = (is_long & (not for_answers))[arrays.document].tolist()
    headings = _governing_headings(arrays, is_sparing)
    if not labels and not any(headings):
        return {}
    has_figure = np.bincount(arrays.words.sentence, arrays.words.flags & DIGIT, len(arrays))
    result: dict[int, Context] = {}
    bounds = [0, *arrays.word_count.cumsum().tolist()]
    for i, section in enumerate(arrays.section.tolist()):
        above, local = headings[section], labels.get(i, [])
        if not above and not local and (is_sparing[i] or section < 0):
            continue
        terms = set(arrays.words.term[bounds[i] : bounds[i + 1]].tolist()) if above else set()
        named = [(heading.title, heading.is_evident(terms, has_figure[i])) for heading in above]
        named += local
        is_headed = bool(result) and not is_sparing[i] and section >= 0
        is_headed = is_headed and _is_wording(arrays, arrays.outline[section].sentence)
        is_headed = is_headed and arrays.outline[section].level > 0
        if named or is_headed:
            result[i] = Context(
                tuple(label for label, _ in named),
                tuple(label for label, is_shown in named if not is_shown),
                (_bare(arrays.outline[section].title),) if is_headed else (),
                bool(local) and local[-1][1],
                section,
            )
    return result


class _Heading(NamedTuple):
    title: str
    terms: set[int]
    is_subject: bool

    def is_evident(self, terms: set[int], has_figure: bool) -> bool:
        """From a sentence with these terms. A dose or a price must say whose it is."""
        if self.is_subject:
            return not has_figure or not self.terms.isdisjoint(terms)
        return self.terms <= terms


def _governing_headings(arrays: TextArrays, is_sparing: list[bool]) -> list[list[_Heading]]:
    """For each section, and last for none: the titles that say something, with their terms."""
    outline = arrays.outline
    sizes = np.bincount(arrays.section + 1, arrays.is_prose, len(outline) + 1)[1:]
    ends = [*(section.sentence for section in outline[1:]), len(arrays)]
    for number in reversed(range(len(outline))):
        if (parent := outline[number].parent) >= 0:
            sizes[parent] += sizes[number]
            ends[parent] = max(ends[parent], ends[number])
    totals = np.bincount(arrays.document, arrays.is_prose)
    headings: list[list[_Heading]] = [[] for _ in range(len(outline) + 1)]
    for number, (sentence, level, parent, title) in enumerate(outline):
        total = totals[arrays.document[sentence]]
        is_title = not level
        # A short first heading that is set like the next may be no title.
        if not level and number + 1 < len(outline) and arrays.word_count[sentence] <= LONGEST_LABEL:
            following = outline[number + 1].sentence
            is_title = arrays.block_of(sentence).level != arrays.block_of(following).level
        heads_a_list = sentence + 1 < len(arrays) and arrays.kind[sentence + 1] == ITEM
        telling = _telling_terms(arrays, sentence, title)
        words = plain_words(title)
        disowns = len(words) <= SHORT_TITLE and not DISOWNING.isdisjoint(words)
        is_shown = telling and _is_wording(arrays, sentence)
        is_shown = is_shown and (heads_a_list or disowns or not is_title)
        is_subject = False
        if is_shown and is_sparing[sentence] and not _gives_a_verdict(title):
            is_shown = sizes[number] < WHOLE_SHARE * total or ends[number] < len(arrays)
            is_subject = _names_its_subject(arrays, sentence, ends[number])
        heading = _Heading(_bare(title), telling, is_subject)
        headings[number] = [*headings[parent], *[heading] * bool(is_shown)]
    return headings


def _telling_terms(arrays: TextArrays, sentence: int, title: str) -> set[int]:
    """None, if the heading is only a number or names a usual part of a document."""
    words, numbering = arrays.words_of(sentence), _NUMBERING.match(title)
    forms = map(arrays.tokens.form, arrays.words.token[words].tolist())
    pairs = list(zip(forms, arrays.words.term[words].tolist()))[bool(numbering) :]
    telling = {form: term for form, term in pairs if form not in JOINING_WORDS}
    is_plain = all(form in PART_WORDS or (form.isdigit() and len(form) < 4) for form in telling)
    return set() if is_plain else set(telling.values())


def _gives_a_verdict(title: str) -> bool:
    """These are shown however often their section repeats them."""
    return not VERDICT_WORDS.isdisjoint(plain_words(title))


def _names_its_subject(arrays: TextArrays, heading: int, end: int) -> bool:
    words, entries = arrays.words, arrays.words_of(heading)
    body = set(words.term[entries.stop : words.sentence.searchsorted(end)].tolist())
    recurs = [term in body for term in words.term[entries][~words.is_stop[entries]].tolist()]
    return sum(recurs) > RECURRING * len(recurs)


def _is_wording(arrays: TextArrays, heading: int) -> bool:
    """Not a row of stars, a line torn from a sentence, or a name, which would read as a speaker."""
    title, *after = (sentence.text for sentence in arrays.sentences[heading : heading + 2])
    if arrays.speakers and " " not in title and not _gives_a_verdict(title):
        return False  # a signature
    if not arrays.position[heading] and len(re.findall(r"\d+", title)) > 1:
        return False  # the date under a headline
    is_torn = title.count(" ") > LONGEST_LABEL and any(t[:1].islower() for t in (title, *after))
    return (
        any(map(str.isalnum, title)) and title[0] != "-" and title[-1] not in ",—–" and not is_torn
    )


def _bare(label: str) -> str:
    return _NUMBERING.sub("", label).rstrip(" .:：。,") or label


def _blocks(arrays: TextArrays) -> list[range]:
    """The sentences of each block."""

    def find() -> list[range]:
        starts = np.flatnonzero(np.diff(arrays.block, prepend=-1)).tolist()
        return list(map(range, starts, [*starts[1:], len(arrays)]))

    return arrays.derived("sentences of blocks", find)


def _separate_opinions(arrays: TextArrays) -> Iterator[tuple[int, str, bool]]:
    """Those of judges, where the line that opens one is not a heading."""
    if "dissenting" not in arrays.source_text:
        return
    firsts = [block[0] for block in _blocks(arrays) if arrays.is_prose[block[0]]]
    firsts = [i for i in firsts if re.search(SEPARATE_OPINION, arrays.sentences[i].text)]
    for first, stop in zip(firsts, [*firsts[1:], len(arrays)]):
        yield from _labelled(arrays, first, stop)


def _label_lines(arrays: TextArrays) -> Iterator[tuple[int, str, bool]]:
    """A few words that head a list, as "Asthma." does; or several paragraphs, each in turn."""
    is_short = ((arrays.word_count <= LONGEST_LABEL) & arrays.is_prose).tolist()
    if not any(is_short):
        return
    is_furniture, paragraphs = (arrays.kind == FURNITURE).tolist(), []
    blocks = [block for block in _blocks(arrays) if not is_furniture[block[0]]]
    for place, block in enumerate(blocks):
        first = block[0]
        if not is_short[first] or not _may_label(arrays, first):
            continue
        end, level = place + 1, _depth(arrays, first)
        while len(block) == 1 and end < len(blocks) and _depth(arrays, blocks[end][0]) > level:
            end += 1
        if end > place + 1:
            if arrays.lead_in[blocks[place + 1][0]] != first:  # a lead-in comes as a sentence
                yield from _labelled(arrays, first, blocks[end - 1].stop)
        elif _is_name(arrays, first):
            last = blocks[min(place + (len(block) == 1), len(blocks) - 1)]
            if arrays.kind[last[0]] != HEADING and not is_short[last[-1]]:
                paragraphs.append((first, last.stop))
    counts = Counter(arrays.document[first] for first, _ in paragraphs)
    for first, stop in paragraphs:
        if counts[arrays.document[first]] > 1:
            yield from _labelled(arrays, first, stop)


def _labelled(arrays: TextArrays, label: int, stop: int) -> Iterator[tuple[int, str, bool]]:
    text = _bare(arrays.sentences[label].text)
    for sentence in range(label, stop):
        if arrays.document[sentence] == arrays.document[label]:
            yield sentence, text, sentence == label


def _depth(arrays: TextArrays, sentence: int) -> int:
    block = arrays.block_of(sentence)
    return (block.level or 1) if block.kind == ITEM else 0


def _may_label(arrays: TextArrays, sentence: int) -> bool:
    """Whether it is plain words, and not the last line of a sentence that a page cut."""
    text, before = arrays.sentences[sentence].text, arrays.sentences[sentence - 1]
    is_plain = _PLAIN.fullmatch(text) and not text[0].islower()
    follows_an_end = not arrays.position[sentence] or ends_sentence(before.text)
    is_apart = follows_an_end or arrays.kind[sentence - 1] != PARAGRAPH
    return bool(is_plain) and is_apart and arrays.kind[sentence] in (PARAGRAPH, ITEM)


def _is_name(arrays: TextArrays, sentence: int) -> bool:
    """Unlike a short remark, it has few words and none such as "he" or "was"."""
    words = arrays.words_of(sentence)
    return words.stop - words.start < LONGEST_LABEL and not arrays.words.is_stop[words].any()


def _openings(arrays: TextArrays) -> Iterator[tuple[int, str, bool]]:
    """A tick box or a label such as "Myth:" governs the rest of its block."""
    has_boxes = any(mark in arrays.source_text for mark in "[☐☑☒")
    for sentences in _blocks(arrays):
        first = arrays.sentences[sentences[0]].text
        if not (has_boxes or ":" in first or "：" in first):
            continue
        block = arrays.block_of(sentences[0])
        if block.kind not in (PARAGRAPH, ITEM):
            continue
        if box := _TICK_BOX.match(arrays.source_text, block.start, block.end):
            yield from ((i, box[1], i == sentences[0] and box[1] in first) for i in sentences)
        elif (label := _RUN_IN.match(first)) and label[1].count(" ") < LONGEST_LABEL:
            is_clause = label[1].split()[0].lower() in arrays.language.stop_words
            if not is_clause or label[1].count(" ") < 2:
                yield from ((i, label[1].strip(), i == sentences[0]) for i in sentences)
