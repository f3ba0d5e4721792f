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


class Figure(NamedTuple):
    """A row's amount in the latest year of its table, as it is written and without its sign."""

    table: Table
    row: Row
    amount: str

    @property
    def value(self) -> float:
        return float(self.amount.replace(",", ""))

    @property
    def statement(self) -> str:
        """With this year's column and the last year's, where the table has them."""
        years = self.table.years
        kept = {years.index(year) for year in (max(years), max(years) - 1) if year in years}
        heads = [head if column in kept else "" for column, head in enumerate(self.table.heads)]
        return statement(self.table._replace(heads=heads), self.row, in_context=False)


def reported_year(arrays: TextArrays) -> int:
    """The latest year of most tables that give net income; 0 if no table names one."""
    with_income = [
        t for t in tables(arrays) if any(en.NET_INCOME_ROW.fullmatch(r.label) for r in t.rows)
    ]
    years = Counter(max(table.years, default=0) for table in with_income or tables(arrays))
    return max(filter(None, years), key=lambda year: (years[year], year), default=0)


def headline_figures(arrays: TextArrays, year: int) -> dict[str, Figure]:
    """Segments, quarters and investees have such rows too. But the company's own net income
    recurs from statement to statement, and the rest stand in a table with it."""
    figures, is_stated = list(_figures(arrays, year)), statement_rows(arrays)
    revenues = [f for f in figures if en.REVENUE_ROW.fullmatch(full_label(f.row))]
    incomes = [f for f in figures if en.NET_INCOME_ROW.fullmatch(full_label(f.row))]
    incomes = [f for f in incomes if not OWN_UNIT.search(f.row.label)]
    votes = Counter(value for _, value in {(id(f.table), f.value) for f in incomes})

    def standing(figure: Figure) -> tuple:
        """Of equals, the first table's."""
        table = figure.table
        is_plain = bool(table.unit) and len(set(table.years)) == len(table.years)
        return is_plain, is_stated[figure.row.sentence], -table.rows[0].sentence

    def trust(income: Figure) -> tuple:
        has_revenue = any(revenue.table is income.table for revenue in revenues)
        recurs = 2 * votes[income.value] >= max(votes.values())
        return has_revenue and recurs, *standing(income), income.row.sentence

    income = max(incomes, key=trust, default=None)
    beside = [f for f in figures if income and f.table is income.table]
    operating = (f for f in beside if en.OPERATING_ROW.fullmatch(f.row.label))
    per_share = (f for f in reversed(beside) if en.PER_SHARE_ROW.search(full_label(f.row)))
    cash = (f for f in figures if en.CASH_ROW.fullmatch(f.row.label))
    chosen = {
        "revenue": max(revenues, key=lambda f: (f in beside, f.value), default=None),
        "net income": income,
        "operating income": next(operating, None),
        "per share": next(per_share, None),
        "cash flow": max(cash, key=standing, default=None),
    }
    return {name: figure for name, figure in chosen.items() if figure}


def _figures(arrays: TextArrays, year: int) -> Iterator[Figure]:
    for table in tables(arrays):
        if year and year == max(table.years, default=0):
            column = table.years.index(year)
            for row in table.rows:
                cell = "".join(row.cells[column : column + 1])
                if "%" not in cell and (amount := _NUMBER.search(cell)):
                    yield Figure(table, row, amount[0])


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
    by_size = sorted(titled, key=lambda title: (len(titled[title]), -title[1]))
    largest = {kind: titled[kind, i] for kind, i in by_size}
    return np.isin(np.arange(len(arrays)), [row for rows in largest.values() for row in rows])
