class SummarizerError(ValueError):
    """Bad input or settings. The message is one line that says what to do about it."""
