"""The authors among the lines under a title."""

from collections.abc import Container

from ...structure.typeset import Line
from ..bylines import byline, name_parts
from ..english import cues as en
from .lines import is_right_under, is_same_size


def find_authors(lines: list[Line], common: Container[str]) -> tuple[list[str], bool, int]:
    """The names in the type of the first that has any; whether they are surely all and only the
    authors; and how many lines come before them."""
    opening = [i for i, line in enumerate(lines[:8]) if _opens_byline(line, common)]
    if not opening:
        return [], False, 0
    first = opening[0]
    # Raised marks can make a line seem smaller than it is.
    row = [lines[i] for i in opening if lines[i].bottom - lines[first].bottom < lines[i].size]
    model = max(row, key=lambda line: line.size)
    has_affiliations = not byline(model.text, common).is_whole
    named: list[tuple[Line, list[str]]] = []
    accepted: list[Line] = []
    is_sure, carried = True, ""
    for index, line in enumerate(lines[first:], first):
        if not 0.94 < line.size / model.size < 1.25 and line not in row:
            continue
        # A town goes on from its affiliation, in the same type.
        above = (x for x in lines[first:index] if is_right_under(line, x) and is_same_size(x, line))
        if any(x not in accepted and "@" not in x.text for x in above):
            continue
        text, carried = f"{carried} {line.text}".strip(), ""
        parsed = byline(text, common)
        parts = name_parts(text)
        if parsed.names and len(parts) == len(parsed.names) + 1 and _is_wrapped(text, parts[-1]):
            parsed, carried = parsed._replace(is_whole=True), " ".join(parts[-1])
        if named and parsed.names and line.text.isupper() != model.text.isupper():
            continue
        if named and _has_acronym(text) and not _has_acronym(model.text):
            continue
        if parsed.is_whole or (parsed.names and (has_affiliations or len(parsed.names) > 1)):
            # After a name and a comma, "Bell Labs" would pass for one more.
            is_sure &= parsed.is_clear and (parsed.is_whole or len(parsed.names) == 1)
            named.append((line, parsed.names))
            accepted.append(line)
        elif not parts:
            accepted.append(line)
    return list(dict.fromkeys(_by_column(named, lines))), is_sure and not carried, first


def _by_column(named: list[tuple[Line, list[str]]], lines: list[Line]) -> list[str]:
    """Row by row, but authors who share an affiliation are stacked in its column, and so stand
    beside the other columns' affiliations."""
    bylines = [line for line, _ in named]
    stacks: list[tuple[Line, list[str]]] = []
    for line, names in named:
        beside = (x for x in lines if abs(x.bottom - line.bottom) < line.size / 2)
        above = [i for i, (last, _) in enumerate(stacks) if is_right_under(line, last)]
        if len(above) == 1 and any(x not in bylines and x.size < 0.94 * line.size for x in beside):
            stacks[above[0]] = (line, stacks[above[0]][1] + names)
        else:
            stacks.append((line, names))
    return [name for _, names in stacks for name in names]


def _opens_byline(line: Line, common: Container[str]) -> bool:
    return bool(byline(line.text, common).names) and not en.BANNER.search(line.text.split("@")[0])


def _has_acronym(text: str) -> bool:
    """As "Xerox PARC" has, and no name unless all of them have their family names in capitals."""
    first = next(iter(name_parts(text)), [])
    return any(word.isupper() and word.isalpha() and len(word) > 2 for word in first)


def _is_wrapped(text: str, last: list[str]) -> bool:
    """Whether a line of several names ends in the first half of another."""
    is_half = len(last) == 1 or last[-1].endswith(".")
    is_open = text.endswith(last[-1]) and last[0].istitle() and text.count(",") > 1
    return is_half and is_open and last[0].lower() not in en.NOT_IN_NAMES
