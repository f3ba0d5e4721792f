"""The rows that give the whole company's revenue, profit and cash flow for the year."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...analysis.tables import Row, Table, full_label, statement, tables
from ...lang.en.tables import OWN_UNIT
from ...text.arrays import TextArrays
from . import english as en

TITLE_REACH = 8  # lines above a table's first row

_NUMBER = re.compile(r"\d[\d,]*(?:\.\d+)?")


class Figures(NamedTuple):
    year: int
    """The one reported on; 0 if no table names it."""
    rows: dict[str, "Headline"]
    """By the names in `_figures`; those that were not found are missing."""


class Headline(NamedTuple):
    sentence: int
    statement: str
    amount: str
    """The year's own, as it is written."""


class _Entry(NamedTuple):
    table: int
    row: Row
    amount: float
    """In the latest year, without its sign."""
    written: str


def headline_figures(arrays: TextArrays) -> Figures:
    return arrays.derived("figures", lambda: _figures(arrays))


def _figures(arrays: TextArrays) -> Figures:
    """Segments, quarters and investees have such rows too. But the company's own net income
    recurs from statement to statement, and the rest stand in a table with it."""
    all_tables = tables(arrays)
    has_income = [
        t for t in all_tables if any(en.NET_INCOME_ROW.fullmatch(r.label) for r in t.rows)
    ]
    years = Counter(max(table.years, default=0) for table in has_income or all_tables)
    year = max((year for year in years if year), key=lambda y: (years[y], y), default=0)
    if not year:
        return Figures(0, {})
    entries = list(_entries(all_tables, year))
    incomes = [e for e in entries if en.NET_INCOME_ROW.fullmatch(full_label(e.row))]
    incomes = [entry for entry in incomes if not OWN_UNIT.search(entry.row.label)]
    revenues = [e for e in entries if en.REVENUE_ROW.fullmatch(full_label(e.row))]
    votes = Counter(amount for _, amount in {(e.table, e.amount) for e in incomes})
    is_statement = statement_rows(arrays)
    with_revenue = {entry.table for entry in revenues}

    def trust(entry: _Entry) -> tuple:
        table = all_tables[entry.table]
        has_both = entry.table in with_revenue and 2 * votes[entry.amount] >= max(votes.values())
        is_plain = bool(table.unit) and len(set(table.years)) == len(table.years)
        return (
            has_both,
            is_plain,
            is_statement[entry.row.sentence],
            -entry.table,
            entry.row.sentence,
        )

    income = max(incomes, key=trust, default=None)
    beside_income = [entry for entry in entries if income and entry.table == income.table]
    revenue = max(
        [e for e in revenues if e in beside_income] or revenues,
        key=lambda e: e.amount,
        default=None,
    )
    cash = [e for e in entries if en.CASH_ROW.fullmatch(e.row.label)]
    per_share = (e for e in reversed(beside_income) if en.PER_SHARE_ROW.search(full_label(e.row)))
    chosen = {
        "revenue": revenue,
        "net income": income,
        "operating income": next(
            (e for e in beside_income if en.OPERATING_ROW.fullmatch(e.row.label)), None
        ),
        "per share": next(per_share, None),
        "cash flow": max(
            cash,
            key=lambda e: (bool(all_tables[e.table].unit), is_statement[e.row.sentence], -e.table),
            default=None,
        ),
    }
    return Figures(
        year, {name: _headline(all_tables[e.table], e, year) for name, e in chosen.items() if e}
    )


def _headline(table: Table, entry: _Entry, year: int) -> Headline:
    """With this year's column and the last year's, where the table has them."""
    years = table.years
    kept = {years.index(wanted) for wanted in (year, year - 1) if wanted in years}
    heads = [head if column in kept else "" for column, head in enumerate(table.heads)]
    words = statement(table._replace(heads=heads), entry.row, in_context=False)
    return Headline(entry.row.sentence, words, entry.written)


def _entries(all_tables: list[Table], year: int) -> Iterator[_Entry]:
    for number, table in enumerate(all_tables):
        years = table.years
        column = years.index(year) if year == max(years, default=0) else None
        for row in table.rows if column is not None else ():
            cell = "".join(row.cells[column:][:1])
            if "%" not in cell and (amount := _NUMBER.search(cell)):
                yield _Entry(number, row, float(amount[0].replace(",", "")), amount[0])


def statement_rows(arrays: TextArrays) -> np.ndarray:
    """For each sentence, whether it is a row of the main financial statements. Notes have small
    ones for parts of the company, so of each kind it is the one with the most rows."""
    titled: dict[tuple[int, int], list[int]] = {}
    title, done = None, 0
    for rows in ([row.sentence for row in table.rows] for table in tables(arrays) if table.rows):
        # Its title may be no heading, and a statement may be in several tables.
        for i in range(max(done, rows[0] - TITLE_REACH), rows[0]):
            line = arrays.sentences[i]
            if len(line.text) < 100 and (match := en.STATEMENT.search(line.text)):
                title = match.lastindex or 0, i
        is_apart = rows[0] - done > TITLE_REACH or arrays.is_prose[done : rows[0]].any()
        title = None if title and title[1] < done and is_apart else title
        if title:
            titled.setdefault(title, []).extend(rows)
        done = rows[-1] + 1
    is_stated = np.zeros(len(arrays), dtype=bool)
    for kind in {kind for kind, _ in titled}:
        is_stated[max((rows for (other, _), rows in titled.items() if other == kind), key=len)] = (
            True
        )
    return is_stated
