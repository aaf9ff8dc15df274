"""The Books page: amounts, the budget, what each line is, known changes and prices, all to be typed into."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from manager_desk.controllers.answers import Headline
from manager_desk.controllers.club import Club
from manager_desk.controllers.desk import Edit
from manager_desk.controllers.finance.accounts import (
    accounts,
    calendar,
    cautions,
    described_lines,
    has_books,
    line_names,
    stated_books,
)
from manager_desk.controllers.finance.edits import AmountEdits, LineEdits, ledger_cells
from manager_desk.controllers.finance.home_matches import economics, home_matches
from manager_desk.controllers.rows import RowEdits
from manager_desk.controllers.sections import Sheet
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.finance.books import PERIOD_NAMES, first_day, month_number
from manager_desk.engine.finance.lines import is_unplaced
from manager_desk.engine.finance.match_days import entries_against_books
from manager_desk.engine.finance.tables import KNOWN_CHANGES, LINE_KINDS, PRICES
from manager_desk.storage.change import Record
from manager_desk.storage.ledger import LINES

VIEWS = {
    "value": "Amounts",
    "budget": "Budget",
    "lines": "What each line is",
    "known": "What you already know",
    "prices": "Ticket prices",
    "matches": "Matches against the books",
}
_SENTENCES = {
    "value": "Name each line in the last row, then type its amounts along it. Or import a spreadsheet.",
    "budget": "Type what you plan for each line. The Year end page compares it with what is likely.",
    "lines": "Check whether each line is income or a cost. Its kind says whether it follows the fixtures.",
    "known": "What you know wins over the forecast: a new amount, the end of a line, or a one-off.",
    "prices": "Add a row with the first day of each new price. Past takings are restated at today's.",
    "matches": "A match's takings and costs stand in until its month's books arrive. Then the books win.",
}
YEARS_OFFERED = 5  # before this one, at the least
LARGEST_WITH_PENCE = (
    1000  # in a row of twelve months; a cell's editor, and a part of the year, always have them
)
DESCRIBED = Table(
    "lines",
    (
        *LINES.only("indicator", "side").columns,
        LINE_KINDS["kind"],
        *LINES.only("is_total", "unit", "group").columns,
        Column("confirmed", Kind.FLAG),
    ),
    "line",
)
KNOWN = Table(KNOWN_CHANGES.name, (Column("line"), *KNOWN_CHANGES.columns[1:]), KNOWN_CHANGES.row_name)
AGAINST_BOOKS = Table(
    "matches against the books",
    (
        Column("period"),
        Column("revenue", Kind.MONEY, "Takings entered"),
        Column("booked_revenue", Kind.MONEY, "Takings in the books"),
        Column("revenue_difference", Kind.MONEY, "Difference in takings"),
        Column("expenses", Kind.MONEY, "Costs entered"),
        Column("booked_expenses", Kind.MONEY, "Costs in the books"),
        Column("expenses_difference", Kind.MONEY, "Difference in costs"),
    ),
)


class Part(NamedTuple):
    """Some months of a financial year, whose first month is 0."""

    first: int
    length: int

    @property
    def months(self) -> range:
        return range(self.first, self.first + self.length)


WHOLE_YEAR = Part(0, 12)


@dataclass(frozen=True)
class BooksView:
    headline: Headline
    sheet: Sheet
    edits: RowEdits | None
    editable: Sequence[str]
    years: dict[int, str]
    year: int
    steps: dict[int, str]  # the lengths of period on offer: only one, once the books have begun
    parts: dict[Part, str]  # of that year
    narrower: Part | None  # what to show if this part is too wide
    lines: dict[int, str]
    needs_checking: bool
    confirm: Edit | None  # of every guess, if there is any


def books_view(
    club: Club, view: str, year: int | None = None, step: int | None = None, part: Part | None = None
) -> BooksView:
    lines, months, begun = described_lines(club), calendar(club), has_books(club)
    steps = {each: f"By {name}" for each, name in PERIOD_NAMES.items() if not begun or each == months.step}
    step = step if step in steps else months.step
    earliest = np.nanmin([month_number(club.ledger.period).min(), months.year - 12 * YEARS_OFFERED])
    years = {start: months.name(start, 12) for start in range(months.year + 12, int(earliest) - 12, -12)}
    latest = months.open_from - 1 if view == "value" else months.open_from
    year = year if year in years else months.start_of(latest, 12)
    is_grid = view in ("value", "budget")
    parts = _parts(year) if is_grid and step == 1 else {}
    part = part if part in parts else WHOLE_YEAR
    starts = list(years if step == 12 else range(year, year + 12, step))
    table, rows, edits = _amounts(club, view, starts, step, part) if is_grid else _listing(club, view)
    shorter = [each for each in parts if each.length < part.length]
    month = latest - year if 0 <= latest - year < 12 else 0
    notices = tuple(replace(notice, tab="", page="") for notice in cautions(club)) if begun else ()
    return BooksView(
        Headline(_SENTENCES[view], notices=notices),
        Sheet(VIEWS[view], table, rows),
        edits,
        [name for name in table.names if name not in ("line", "total", "confirmed")],
        years if is_grid and step < 12 else {},
        year,
        steps if is_grid else {},
        parts,
        next((each for each in shorter if month in each.months), None),
        line_names(lines).to_dict(),
        bool((~lines.confirmed | is_unplaced(lines)).any()),
        _confirmation(lines),
    )


def _parts(year: int) -> dict[Part, str]:
    """The year, its halves and its quarters."""
    names = [f"{first_day(year + month):%b}" for month in range(12)]
    parts = (Part(first, length) for length in (6, 3) for first in range(0, 12, length))
    return {WHOLE_YEAR: "Whole year"} | {
        each: f"{names[each.first]}–{names[each.months[-1]]}" for each in parts
    }


def _confirmation(lines: pd.DataFrame) -> Edit | None:
    guessed: dict[int, Record] = {line: {} for line in lines.index[~lines.confirmed].tolist()}
    return (
        replace(LineEdits(LINES, shown=lines).edit(guessed), label="Confirm the lines") if guessed else None
    )


def _listing(club: Club, view: str) -> tuple[Table, pd.DataFrame, RowEdits | None]:
    lines = described_lines(club)
    if view == "lines":
        unplaced = pd.Series("warning", lines.index[is_unplaced(lines)])
        return DESCRIBED, lines.assign(tone=unplaced), LineEdits(LINES, can_add=False, shown=lines)
    if view == "known":
        rows = club.table(KNOWN_CHANGES)
        return (
            KNOWN,
            rows.assign(line=rows.line_id.map(line_names(lines))),
            RowEdits(KNOWN_CHANGES, can_add=False),
        )
    if view == "prices":
        return PRICES, club.table(PRICES), RowEdits(PRICES)
    return AGAINST_BOOKS, _against_books(club) if has_books(club) else pd.DataFrame(), None


def _amounts(
    club: Club, figure: str, starts: list[int], step: int, part: Part
) -> tuple[Table, pd.DataFrame, RowEdits]:
    lines, months = described_lines(club), calendar(club)
    grid = ledger_cells(club.ledger, step)[figure].unstack()
    if figure == "budget" and step == 1 and has_books(club):
        grid = stated_books(club).budget  # where a whole year's figure has been spread over its months
    grid = grid.reindex(index=lines.index, columns=starts)
    rows = lines.join(grid.rename(columns=str)).assign(
        total=grid.sum(axis=1, min_count=1).round(2).where(lines.kind != "level"),
        tone=pd.Series("muted", lines.index[lines.is_total]),
    )
    shown = starts if part == WHOLE_YEAR else [starts[month] for month in part.months]
    titles = {
        str(start): months.name(start, step) if step > 1 or start == shown[0] else f"{first_day(start):%b}"
        for start in shown
    } | ({"total": "Year"} if step < 12 else {})
    is_tight = step == 1 and part == WHOLE_YEAR and (grid.abs() >= LARGEST_WITH_PENCE).any(axis=None)
    decimals = 2 if (grid % 1 > 0).any(axis=None) and not is_tight else 0
    columns = (Column(name, Kind.NUMBER, title, decimals=decimals) for name, title in titles.items())
    table = Table("books", (*LINES.only("indicator", "side").columns, *columns), "line")
    return table, rows, AmountEdits(LINES, figure=figure, step=step)


def _against_books(club: Club) -> pd.DataFrame:
    books, months = accounts(club), calendar(club)
    rows = entries_against_books(books, home_matches(club), economics(club))[::-1]
    return rows.assign(period=[months.name(books.month_of(period), books.step) for period in rows.index])
