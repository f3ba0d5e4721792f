"""A summary as plain text, with where each sentence is from."""

from ..text.summary import Extract, Sentence

NOTHING_MATCHED = "Nothing in the text matched the query, so the summary does not answer it."


def cited(summary: Extract) -> str:
    """One sentence a line, each followed by its place in brackets."""
    several = len(summary.documents) > 1
    return "\n".join(
        f"{s.text} [{place(s, several) or source_name(s.document)}]" for s in summary.sentences
    )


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
