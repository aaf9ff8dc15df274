"""The Books page: amounts, the budget, what each line is, known changes and prices, all to be typed into."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from manager_desk.controllers.answers import Headline, Notice
from manager_desk.controllers.finance.accounts import cautions, line_names
from manager_desk.controllers.sections import Sheet
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.finance.books import PERIOD_NAMES, first_day, month_number
from manager_desk.engine.finance.lines import is_unplaced
from manager_desk.engine.finance.match_days import entries_against_books
from manager_desk.queries.finance.books import (
    Calendar,
    accounts,
    calendar,
    described_lines,
    has_books,
    stated_books,
)
from manager_desk.queries.finance.home_matches import economics, home_matches
from manager_desk.records.club import Club
from manager_desk.records.edits import Edit, RowEdits
from manager_desk.records.finance import PRICES
from manager_desk.records.forecasting import KNOWN_CHANGES, LINE_KINDS, KnownEdits, LineEdits
from manager_desk.records.ledger import LEDGER, LINES, AmountEdits, ledger_cells
from manager_desk.storage.change import Record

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
PART_LENGTHS = (6, 3)  # in columns
LARGEST_WITH_PENCE = 1000  # across twelve months; an editor, and a part of the year, always have them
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


@dataclass(frozen=True)
class BooksView:
    headline: Headline
    sheet: Sheet
    edits: RowEdits | None
    editable: Sequence[str]
    years: dict[int, str]
    year: int
    steps: dict[int, str]  # the lengths of period on offer: only one, once the books have begun
    parts: dict[range | None, str]  # runs of the grid's columns; None is all of them
    narrower: range | None  # what to show if this part is too wide
    lines: dict[int, str]
    needs_checking: bool
    confirm: Edit | None  # of every guess, if there is any


def books_view(
    club: Club, view: str, year: int | None = None, step: int | None = None, part: range | None = None
) -> BooksView:
    lines, months, begun = described_lines(club), calendar(club), has_books(club)
    steps = {each: f"By {name}" for each, name in PERIOD_NAMES.items() if not begun or each == months.step}
    step = step if step in steps else months.step
    earliest = np.nanmin([month_number(club.ledger.period).min(), months.year - 12 * YEARS_OFFERED])
    years = {start: months.name(start, 12) for start in range(months.year + 12, int(earliest) - 12, -12)}
    latest = _last_entered(club) if view == "value" else months.open_from
    year = year if year in years else months.start_of(latest, 12)
    is_grid = view in ("value", "budget")
    starts = list(years if step == 12 else range(year, year + 12, step))
    parts = _parts(months, starts, step) if is_grid else {}
    part = part if part in parts else None
    table, rows, edits = _amounts(club, view, starts, step, part) if is_grid else _listing(club, view)
    notices = tuple(replace(notice, page=None) for notice in cautions(club)) if begun else ()
    return BooksView(
        Headline(_SENTENCES[view], notices=(view == "value" and _hidden(club)) or notices),
        Sheet(VIEWS[view], table, rows),
        edits,
        [name for name in table.names if name not in ("line", "total", "confirmed")],
        years if is_grid and step < 12 else {},
        year,
        steps if is_grid else {},
        parts,
        _narrower(parts, part, starts.index(latest) if latest in starts and step == 1 else 0),
        line_names(lines).to_dict(),
        bool((~lines.confirmed | is_unplaced(lines)).any()),
        _confirmation(lines),
    )


def _last_entered(club: Club) -> int:
    """The month that ends the finished books, or else starts the period under way, if it has amounts."""
    open_from = calendar(club).open_from
    is_begun = has_books(club) and stated_books(club).closed < stated_books(club).values.shape[1]
    return open_from if is_begun else open_from - 1


def _hidden(club: Club) -> tuple[Notice, ...]:
    """Why amounts of the period under way are blank, if View > As of is the reason."""
    stored = club.stored(LEDGER)
    begun = stored.value[stored.period <= club.today].dropna()
    undated = begun.index.difference(ledger_so_far(club).value.dropna().index).difference(dated_amounts(club))
    if undated.empty:
        return ()
    day = club.formats.day(club.today)
    return (Notice(f"As of {day}, only dated transactions are shown for the period under way."),)


def _parts(months: Calendar, starts: list[int], step: int) -> dict[range | None, str]:
    """A year's halves and quarters, or runs of years. Four quarters always fit."""
    if step == 3:
        return {}
    names = [months.name(start, 12) if step == 12 else f"{first_day(start):%b}" for start in starts]
    columns = range(len(starts))
    runs = [columns[first : first + length] for length in PART_LENGTHS for first in columns[::length]]
    named = {run: " to ".join(dict.fromkeys([names[run[0]], names[run[-1]]])) for run in runs}
    return {None: "All years" if step == 12 else "Whole year"} | named


def _narrower(parts: Iterable[range | None], part: range | None, column: int) -> range | None:
    """The next shorter part within this one, holding that column if this one does."""
    inside = [each for each in parts if each and (not part or set(each) < set(part))]
    return next((each for each in inside if column in each), inside[0] if inside else None)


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
        rows = rows.assign(line=rows.line_id.map(line_names(lines)))
        return KNOWN, rows, KnownEdits(KNOWN_CHANGES, can_add=False)
    if view == "prices":
        return PRICES, club.table(PRICES), RowEdits(PRICES)
    return AGAINST_BOOKS, _against_books(club) if has_books(club) else pd.DataFrame(), None


def _amounts(
    club: Club, figure: str, starts: list[int], step: int, part: range | None
) -> tuple[Table, pd.DataFrame, RowEdits]:
    lines, months = described_lines(club), calendar(club)
    grid = ledger_cells(ledger_so_far(club), step)[figure].unstack()
    if figure == "budget" and step == 1 and has_books(club):
        grid = stated_books(club).budget  # where a whole year's figure has been spread over its months
    grid = grid.reindex(index=lines.index, columns=starts)
    rows = lines.join(grid.rename(columns=str)).assign(
        total=grid.sum(axis=1, min_count=1).round(2).where(lines.kind != "level"),
        tone=pd.Series("muted", lines.index[lines.is_total]),
    )
    shown = starts[part.start : part.stop] if part else starts
    titles = {
        str(start): months.name(start, step) if step > 1 or start == shown[0] else f"{first_day(start):%b}"
        for start in shown
    } | ({"total": "Year"} if step < 12 else {})
    is_tight = step == 1 and not part and (grid.abs() >= LARGEST_WITH_PENCE).any(axis=None)
    decimals = 2 if (grid % 1 > 0).any(axis=None) and not is_tight else 0
    columns = (Column(name, Kind.NUMBER, title, decimals=decimals) for name, title in titles.items())
    table = Table("books", (*LINES.only("indicator", "side").columns, *columns), "line")
    # Deleting a line takes its amounts with it, which nobody would expect of the budget's view.
    return table, rows, AmountEdits(LINES, can_delete=figure == "value", figure=figure, step=step)


def _against_books(club: Club) -> pd.DataFrame:
    books, months = accounts(club), calendar(club)
    rows = entries_against_books(books, home_matches(club), economics(club))[::-1]
    return rows.assign(period=[months.name(books.month_of(period), books.step) for period in rows.index])
