"""The cells of an Excel workbook, as text."""

import io
import warnings
from collections.abc import Iterator
from typing import Any


def sheets(data: bytes) -> Iterator[tuple[str, Iterator[list[str]]]]:
    """The name and the rows of each visible sheet. A formula gives its last value."""
    import openpyxl

    with warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)  # of styles and the like that it cannot keep
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    for sheet in book.worksheets:
        if sheet.sheet_state == "visible":
            sheet.reset_dimensions()  # some programs write "A1" whatever the size
            yield sheet.title, (list(map(_text, row)) for row in sheet.iter_rows(values_only=True))


def _text(value: Any) -> str:
    from openpyxl.utils.escape import unescape

    if isinstance(value, str):
        text = unescape(value) if "_x" in value else value
        return text.replace("\r\n", "\n").replace("\r", "\n")
    return "" if value is None else str(value).removesuffix(" 00:00:00")
