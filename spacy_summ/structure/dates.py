"""Dates as people write them, as ISO text that sorts."""

import datetime
import re
from collections.abc import Iterable
from email.utils import parsedate_to_datetime

ORDERS = ("dmy", "mdy", "ymd")

_NUMERIC = re.compile(r"(?<![\d:./-])(\d{1,2})([-/.]) ?(\d{1,2})\2 ?(\d{4}|\d{1,2})(?![\d:])")
_AS_IN_MAIL = re.compile(r"(?:\w{3}, *)?\d\d? [A-Za-z]{3} \d{2,4} +\d\d?:[\d:]+ +(?![AaPp]\.?[Mm])")
_COMMENT = re.compile(r"\s*\([^()]*\)$")
# `email.utils` knows the American zones. Names that several zones share, as IST, stay unknown.
_ZONES = {"BST": 1, "CET": 1, "MET": 1, "WEST": 1, "CEST": 2, "MEST": 2, "EET": 2, "SAST": 2}
_ZONES |= {"EEST": 3, "MSK": 3, "HKT": 8, "SGT": 8, "AWST": 8, "JST": 9, "KST": 9, "AEST": 10}
_ZONES |= {"AEDT": 11, "NZST": 12, "NZDT": 13, "HST": -10, "AKST": -9, "AKDT": -8}
_ZONE = re.compile(rf"(?<=[\dMm] )(?:{'|'.join(_ZONES)})$")
_NO_YEAR = datetime.datetime(1, 1, 1)
_LONGEST = 80  # characters
_CENTURY_TURN = 69  # as POSIX has it; dateutil would read the clock


def iso_date(value: object, orders: Iterable[str] = ORDERS) -> str:
    """In UTC where it has a zone. A `ValueError` says what is wrong with it, as a predicate."""
    readings = _readings(value)
    dates = {readings[order] for order in orders if order in readings} or set(readings.values())
    if len(dates) != 1:
        raise ValueError("can be read in two ways" if dates else "is not a date with a year")
    return dates.pop()


def known_date(value: object, orders: Iterable[str] = ORDERS) -> str | None:
    try:
        return iso_date(value, orders)
    except ValueError:
        return None


def shared_orders(values: Iterable[object]) -> list[str]:
    """The orders of day, month and year in which all of these dates can be read."""
    orders = list(ORDERS)
    for text in dict.fromkeys(map(str, values)):
        if _NUMERIC.search(text[:_LONGEST]) and (readings := _readings(text)):
            orders = [order for order in orders if order in readings]
    return orders


def _readings(value: object) -> dict[str, str]:
    text = str(value).strip()
    if len(text) > _LONGEST:
        return {}
    text = _ZONE.sub(lambda zone: f"{_ZONES[zone[0]]:+03}00", _COMMENT.sub("", text))
    if not (match := _NUMERIC.search(text)):
        return dict.fromkeys(ORDERS, date) if (date := _parsed(text)) else {}
    readings = {}
    for order in ORDERS:
        year, month, day = (match.group(1, 3, 4)[order.index(part)] for part in "ymd")
        if len(year) == 2:
            year = ("19" if int(year) >= _CENTURY_TURN else "20") + year
        try:
            iso = datetime.date(int(year), int(month), int(day)).isoformat()
        except ValueError:
            continue
        if len(year) == 4 and (date := _parsed(text[: match.start()] + iso + text[match.end() :])):
            readings[order] = date
    return readings


def _parsed(text: str) -> str | None:
    from dateutil import parser

    try:
        if len(text) == 10 and text[4] == text[7] == "-":  # most dates, and far quicker
            return datetime.date.fromisoformat(text).isoformat()
        if _AS_IN_MAIL.match(text):
            date = parsedate_to_datetime(text)
        else:
            date = parser.parse(text, default=_NO_YEAR, tzinfos=lambda name, offset: offset)
        offset = date.utcoffset()
    except (ValueError, ArithmeticError):
        return None
    if date.year == _NO_YEAR.year:
        return None
    date = date.replace(tzinfo=None)
    try:
        date -= offset or datetime.timedelta()
    except OverflowError:  # "9999-12-31", which databases use for "never", west of Greenwich
        date = datetime.datetime.max.replace(microsecond=0)
    return date.isoformat().removesuffix("T00:00:00")
