"""A summary as plain text, with where each sentence is from."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from ..text.summary import Extract, Sentence
from ..text.written import written

NOTHING_MATCHED = "Nothing in the text matched the query, so the summary does not answer it."


def cited(summary: Extract) -> str:
    """One sentence a line, after what governs it, and followed by its place in brackets."""
    several, lines = len(summary.documents) > 1, []
    for sentence, (_, label, words) in zip(summary.sentences, written(summary)):
        # The text has a shared label once, but a line may be read alone.
        label = label.removesuffix(f"{sentence.speaker}: ")
        label = label or (f"{sentence.context}: " if sentence.context else "")
        where = place(sentence, several) or source_name(sentence.document)
        lines.append(f"{label}{words} [{where}]")
    return "\n".join(lines)


def annotations(summary: Extract) -> Iterator[str]:
    """Each sentence's role and place, and how many documents make its point."""
    count = len(summary.documents)
    sections = Counter(d for d, _ in {(s.document, s.section) for s in summary.sentences})
    for sentence in summary.sentences:
        outer, _, heading = (sentence.section or "").rpartition(" > ")
        is_title = not outer and sections[sentence.document] == 1
        where = place(replace(sentence, section=None if is_title else heading), count > 1)
        if not where and isinstance(sentence.document, str):
            where = sentence.document
        has_support = count > 1 and sentence.support
        support = f"in {sentence.support} of {count} documents" if has_support else None
        yield "; ".join(filter(None, [sentence.role, where, support]))


def place(sentence: Sentence, with_document: bool) -> str:
    """What is known of its document, section, page, speaker and time."""
    known = [
        source_name(sentence.document) if with_document else None,
        sentence.section,
        None if sentence.page is None else f"p. {sentence.page}",
        sentence.speaker,
        None if sentence.time is None else _clock(sentence.time),
    ]
    return ", ".join(filter(None, known))


def source_name(document: str | int) -> str:
    return f"Document {document}" if isinstance(document, int) else document


def _clock(seconds: float) -> str:
    minutes, second = divmod(int(seconds), 60)
    hour, minute = divmod(minutes, 60)
    return f"{hour}:{minute:02}:{second:02}" if hour else f"{minute}:{second:02}"
