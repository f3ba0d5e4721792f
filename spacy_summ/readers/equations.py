"""An equation, of Word's or in MathML, on one line, as it would be typed."""

from itertools import pairwise
from typing import Any

from .inline import Style, plain_text

M = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"


def equation_text(element: Any) -> str:
    if element is None:
        return ""
    name = element.tag.removeprefix(M)

    def part(child: str) -> str:
        return equation_text(element.find(M + child))

    def sign(child: str, default: str) -> str:
        setting = element.find(f"{M}{name}Pr/{M}{child}")
        return default if setting is None else setting.get(M + "val", default)

    if name == "t":
        return element.text or ""
    if name == "f":
        return _fraction(part("num"), part("den"))
    if name in ("sSup", "sSub", "sSubSup"):
        return part("e") + _scripts(part("sub"), part("sup"))
    if name == "nary":
        return f"{sign('chr', '∫')}{_scripts(part('sub'), part('sup'))} {part('e')}"
    if name == "rad":
        return f"{_scripts('', part('deg'))}√{_grouped(part('e'))}"
    if name == "d":
        inner = sign("sepChr", "|").join(map(equation_text, element.iterchildren(M + "e")))
        return sign("begChr", "(") + inner + sign("endChr", ")")
    parts = (equation_text(e) for e in element.iterchildren("{*}*") if not e.tag.endswith("}del"))
    return _joined(list(parts), is_spaced=name in ("func", "eqArr", "m", "mr"))


def mathml_text(element: Any) -> str:
    name = element.tag.rpartition("}")[2].rpartition(":")[2]
    if name.startswith("annotation"):
        return ""
    parts = [mathml_text(child) for child in element.iterchildren("{*}*")]
    first, second, third = [*parts, "", "", ""][:3]
    if name == "mfrac":
        return _fraction(first, second)
    if name in ("msub", "msubsup", "munder", "munderover"):
        return first + _scripts(second, third)
    if name == "msup":
        return first + _scripts("", second)
    if name == "mroot":
        return f"{_scripts('', second)}√{_grouped(first)}"
    text = (element.text or "").strip() + _joined(parts, is_spaced=name in ("mtable", "mtr"))
    return f"√{_grouped(text)}" if name == "msqrt" else text


def _fraction(above: str, below: str) -> str:
    return f"{_grouped(above)}/{_grouped(below)}"


def _joined(parts: list[str], is_spaced: bool) -> str:
    """A space ends a fraction: "1/2 x" is not "1/2x"."""
    parts = [part for part in parts if part]
    gaps = (" " * (is_spaced or ("/" in a and b[0].isalnum())) for a, b in pairwise(parts))
    return "".join(part + gap for part, gap in zip(parts, [*gaps, ""]))


def _scripts(lower: str, upper: str) -> str:
    raised = plain_text([(Style.PLAIN, "x"), (Style.RAISED, upper)])[1:]
    return (lower and f"_{_grouped(lower)}") + raised


def _grouped(text: str) -> str:
    return text if text.isalnum() else f"({text})"
