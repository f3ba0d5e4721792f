"""An equation of Word's on one line, as it would be typed."""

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
        found = element.find(f"{M}{name}Pr/{M}{child}")
        return default if found is None else found.get(M + "val", default)

    if name == "t":
        return element.text or ""
    if name == "f":
        return f"{_grouped(part('num'))}/{_grouped(part('den'))}"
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
    return (" " if name in ("func", "eqArr", "m", "mr") else "").join(filter(None, parts))


def _scripts(lower: str, upper: str) -> str:
    raised = plain_text([(Style.PLAIN, "x"), (Style.RAISED, upper)])[1:]
    return (lower and f"_{_grouped(lower)}") + raised


def _grouped(text: str) -> str:
    return text if text.isalnum() else f"({text})"
