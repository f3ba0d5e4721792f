class SummarizerError(ValueError):
    """Bad input or settings. The message is one line that says what to do about it."""


def missing_extra(purpose: str, extra: str, cause: ImportError | None = None) -> SummarizerError:
    reason = f" ({cause})" if cause else ""
    return SummarizerError(
        f"{purpose} needs the '{extra}' extra{reason}. "
        f"In your clone of spacy-summ, run: pip install '.[{extra}]'"
    )
