"""The marks by which one paper cites another: "(Lin, 1998)", "Lin (1998)" and "[3]"."""

import re

_YEAR = r"(?:(?:19|20)\d\d[a-z]?\b|forthcoming|to appear|in press)"
_NUMBERS = r"\s*[1-9]\d{0,2}(?:\s*[,;–-]\s*\d{1,3})*\s*"

YEAR = re.compile(r"(?:19|20)\d\d(?![\d%])")
NUMBERED = re.compile(rf"\[({_NUMBERS})\]")
BRACKETED = re.compile(
    rf"[(\[](?=[^()\[\]]{{0,300}}?[^\W\d][^()\[\]]{{0,4}}?[\s,.]{_YEAR})[^()\[\]]{{1,400}}[)\]]"
    rf"|\[{_NUMBERS}\](?:\s*[,–-]?\s*\[{_NUMBERS}\])*"
    r"|\[[A-Z][A-Za-z+]{1,8} ?\d\d[a-z]?(?:, ?[A-Z][A-Za-z+]{1,8} ?\d\d[a-z]?)*\]"
    r"|\([A-Z][a-z]+(?: (?:and|&) [A-Z][a-z]+| et al\.)? [89]\d[a-z]?\)"
    r"|~?\\cite\w*\{[^{}]*\}"
)
"""A mark that stands outside the grammar of its sentence."""
IN_TEXT = re.compile(
    rf"[(\[]\s*{_YEAR}[^()\[\]]{{0,20}}[)\]]|\b(?i:et\.? al)\b"
    r"|[a-z], (?:19|20)\d\d[a-z]?\s*[;)]"
)
"""What shows that a sentence names other authors, once its bracketed marks are gone."""

AUTHORS_AND_YEAR = re.compile(
    r"\b[A-Z][\w'’-]+(?:,? (?:and|&) [A-Z][\w'’-]+| et\.? al\.?)?,? ?"
    rf"[(\[]\s*{_YEAR}[^()\[\]]{{0,20}}[)\]]"
)


def without_marks(sentence: str) -> str:
    """The words of a citing sentence, without the names and years of those whom it cites."""
    return AUTHORS_AND_YEAR.sub(" ", BRACKETED.sub(" ", sentence))
