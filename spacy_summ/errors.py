class SummarizerError(ValueError):
    """Bad input or settings. The message is one line that says what to do about it."""


class LlmError(SummarizerError):
    """The language model gave no usable answer. It may if it is asked again."""

    OPENING = "The language model "

    def __str__(self) -> str:
        return self.OPENING + super().__str__()


def missing_extra(purpose: str, extra: str, cause: ImportError | None = None) -> SummarizerError:
    reason = f" ({cause})" if cause else ""
    return SummarizerError(
        f"{purpose} needs the '{extra}' extra{reason}. "
        f"In your clone of spacy-summ, run: pip install '.[{extra}]'"
    )
