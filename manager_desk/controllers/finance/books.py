"""The Books page: amounts, the budget, what each line is, and known changes, all to be typed into."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

import pandas as pd

from manager_desk.controllers.answers import Headline, Notice
from manager_desk.controllers.finance.accounts import TREND, cautions, line_names, line_trends
from manager_desk.controllers.finance.management_accounts import (
    period_names,
    phasing_notices,
    stand_in_periods,
    unplaced_notices,
)
from manager_desk.controllers.sections import TitledTable
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.finance.books import PERIOD_NAMES, first_day
from manager_desk.engine.finance.lines import is_unplaced
from manager_desk.queries.finance.books import Calendar, calendar, described_lines, has_books
from manager_desk.queries.finance.ledger import (
    amounts_grid,
    bank_only_lines,
    grid_totals,
    has_hidden_amounts,
    last_entered,
    ledger_years,
    matches_against_books,
)
from manager_desk.queries.finance.management_accounts import aliases, booked_periods
from manager_desk.records.club import Club
from manager_desk.records.edits import Edit, RowEdits
from manager_desk.records.forecasting import KNOWN_CHANGES, KnownEdits, LineEdits
from manager_desk.records.ledger import LINES, AmountEdits
from manager_desk.storage.change import Change, Record

VIEWS = {
    "value": "Amounts",
    "budget": "Budget by month",
    "lines": "What each line is",
    "known": "What you already know",
    "matches": "Matches against the books",
}
_SENTENCES = {
    "value": "Name each line in the last row, then type its amounts along it. Or import a spreadsheet.",
    "budget": "Type what you plan for each line, or build a whole year on the Budget page.",
    "lines": "Check whether each line is income or a cost, and what it is. The forecasts go by that.",
    "known": "What you know wins over the forecast: a new amount, the end of a line, or a one-off.",
    "matches": "A match's takings and costs stand in until its month's books arrive. Then the books win.",
}
_TOTALS = {"income": "Total income", "cost": "Total costs", "result": "Profit or loss"}
PART_LENGTHS = (6, 3)  # in columns
LARGEST_WITH_PENCE = 1000  # across twelve months; an editor, and a part of the year, always have them
KIND_NAMES = {
    "ordinary": "other income or cost",
    "gate": "gate takings",
    "match sales": "match-day sales",
    "match cost": "cost of staging matches",
    "stock": "stock for resale",
    "season tickets": "season tickets",
    "sponsorship": "sponsorship",
    "wages": "wages",
    "non-cash": "not paid in cash",
    "cash only": "loan or investment",
    "transfer": "between our accounts",
    "level": "a count or balance",
}
_KINDS_EXPLAINED = """Gate takings, match-day sales, stock and staging costs follow the fixtures.
Not paid in cash: in the result but not the bank, such as depreciation.
Loan or investment: in the bank but not the result, such as a loan or a new stand.
Between our accounts: in neither.
A count or balance: averaged over a year, such as members."""
DESCRIBED = Table(
    "lines",
    (
        *LINES.only("indicator", "side").columns,
        Column(
            "kind",
            Kind.CHOICE,
            "What it is",
            _KINDS_EXPLAINED,
            required=True,
            choices=tuple(KIND_NAMES.values()),
        ),
        TREND,
        *LINES.only("is_total", "unit", "group").columns,
        Column("found_in", help="The bank's lines count in the result only in months that the accounts lack"),
        Column("confirmed", Kind.FLAG),
    ),
    "line",
)
KNOWN = Table(KNOWN_CHANGES.name, (Column("line"), *KNOWN_CHANGES.columns[1:]), KNOWN_CHANGES.row_name)
AGAINST_BOOKS = Table(
    "matches against the books",
    (
        Column("period"),
        Column("revenue", Kind.MONEY, "Takings entered", "Net of VAT, where the books are"),
        Column("booked_revenue", Kind.MONEY, "Takings in the books"),
        Column("revenue_difference", Kind.MONEY, "Difference in takings"),
        Column("expenses", Kind.MONEY, "Costs entered"),
        Column("booked_expenses", Kind.MONEY, "Costs in the books"),
        Column("expenses_difference", Kind.MONEY, "Difference in costs"),
    ),
)


@dataclass(frozen=True)
class PeriodChoices:
    """Which periods a grid of amounts can show."""

    years: dict[int, str] = field(default_factory=dict)
    year: int | None = None
    steps: dict[int, str] = field(default_factory=dict)  # lengths of period: only one, once the books begin
    parts: dict[range | None, str] = field(default_factory=dict)  # runs of its columns; None is all of them
    narrower: range | None = None  # what to show if this part is too wide


@dataclass(frozen=True)
class BooksView:
    headline: Headline
    sheet: TitledTable
    edits: RowEdits | None
    editable: Sequence[str]
    totals: pd.DataFrame
    periods: PeriodChoices
    lines: dict[int, str]
    needs_checking: bool
    confirm: Edit | None  # of every guess, if there is any


@dataclass(frozen=True)
class _Listing:
    table: Table
    rows: pd.DataFrame
    edits: RowEdits | None = None
    locked: Sequence[str] = ("line", "trend", "found_in", "confirmed")
    totals: pd.DataFrame = field(default_factory=pd.DataFrame)
    periods: PeriodChoices = PeriodChoices()
    notices: tuple[Notice, ...] = ()


class _WordedLineEdits(LineEdits):
    """For kinds that are given by their KIND_NAMES."""

    def save(self, change: Change, changed: Mapping[int, Record], added: Sequence[Record]) -> list[int]:
        kinds = {name: kind for kind, name in KIND_NAMES.items()}
        keyed = {
            line: {name: kinds[cell] if name == "kind" else cell for name, cell in cells.items()}
            for line, cells in changed.items()
        }
        return super().save(change, keyed, added)


def books_view(
    club: Club, view: str, year: int | None = None, step: int | None = None, part: range | None = None
) -> BooksView:
    lines = described_lines(club)
    listing = _grid(club, view, year, step, part) if view in ("value", "budget") else _list(club, view)
    warnings = (unplaced_notices(club) or cautions(club)) if has_books(club) else ()
    return BooksView(
        Headline(
            _sentence(club, view),
            notices=(*listing.notices, *(replace(each, page=None) for each in warnings)),
        ),
        TitledTable(VIEWS[view], listing.table, listing.rows),
        listing.edits,
        [name for name in listing.table.names if name not in listing.locked],
        listing.totals,
        listing.periods,
        dict(zip(lines.index, line_names(lines), strict=True)),
        bool((~lines.confirmed | is_unplaced(lines)).any()),
        _confirmation(lines),
    )


def _sentence(club: Club, view: str) -> str:
    if view != "value" or not has_books(club) or not (periods := booked_periods(club)):
        return _SENTENCES[view]
    return f"The books cover {period_names(club, periods)}. Type over an amount to correct it."


def _list(club: Club, view: str) -> _Listing:
    lines = described_lines(club)
    if view == "lines":
        is_banked = pd.Series(lines.index.isin(bank_only_lines(club)), lines.index)
        rows = lines.assign(
            kind=lines.kind.map(KIND_NAMES),
            trend=line_trends(club) if has_books(club) else None,
            found_in=is_banked.map({False: "The books", True: "The bank"}),
            tone=pd.Series("warning", lines.index[is_unplaced(lines)]),
        )
        books_first = pd.concat([rows[~is_banked], rows[is_banked]])
        return _Listing(DESCRIBED, books_first, _WordedLineEdits(LINES, can_add=False, shown=lines))
    if view == "known":
        rows = club.table(KNOWN_CHANGES)
        rows = rows.assign(line=rows.line_id.map(line_names(lines)))
        return _Listing(KNOWN, rows, KnownEdits(KNOWN_CHANGES, can_add=False))
    months = calendar(club)
    rows = matches_against_books(club)
    return _Listing(
        AGAINST_BOOKS, rows.assign(period=[months.name(start, months.step) for start in rows.index])
    )


def _grid(club: Club, figure: str, year: int | None, step: int | None, part: range | None) -> _Listing:
    """`figure` is "value" or "budget"."""
    months = calendar(club)
    steps = {
        each: f"By {name}"
        for each, name in PERIOD_NAMES.items()
        if not has_books(club) or each == months.step
    }
    step = step if step is not None and step in steps else months.step
    years = {start: months.name(start, 12) for start in ledger_years(club)}
    latest = last_entered(club) if figure == "value" else months.open_from
    year = year if year is not None and year in years else months.start_of(latest, 12)
    starts = list(years if step == 12 else range(year, year + 12, step))
    parts = _parts(months, starts, step)
    part = part if part in parts else None
    narrower = _narrower(parts, part, starts.index(latest) if latest in starts and step == 1 else 0)
    grid = amounts_grid(club, figure, starts, step)
    if figure == "value" and has_books(club):
        grid = grid[~grid.index.isin(aliases(club)) | grid.notna().any(axis=1)]
    lines = described_lines(club).loc[grid.index]
    rows = lines.join(_with_year(grid)).assign(tone=pd.Series("muted", lines.index[lines.is_total]))
    rows["total"] = rows.total.where(lines.kind != "level")
    totals = _with_year(grid_totals(club, figure, starts)).assign(indicator=pd.Series(_TOTALS))
    stand_ins = (
        sorted(set(starts) & set(stand_in_periods(club))) if figure == "value" and has_books(club) else []
    )
    if figure == "value":
        notices = _grid_notices(club, stand_ins)
    else:
        notices = phasing_notices(club, year) if has_books(club) and step == 1 else ()
    return _Listing(
        _grid_table(months, grid, step, part),
        rows,
        # Deleting a line takes its amounts with it, which nobody would expect of the budget's view.
        AmountEdits(LINES, can_delete=figure == "value", figure=figure, step=step),
        ["total", *map(str, stand_ins)],
        totals,
        PeriodChoices(years if step < 12 else {}, year, steps, parts, narrower),
        notices,
    )


def _with_year(grid: pd.DataFrame) -> pd.DataFrame:
    return grid.rename(columns=str).assign(total=grid.sum(axis=1, min_count=1).round(2))


def _grid_table(months: Calendar, grid: pd.DataFrame, step: int, part: range | None) -> Table:
    starts = grid.columns.to_numpy(int).tolist()
    shown = starts[part.start : part.stop] if part else starts
    titles = {
        str(start): months.name(start, step) if step > 1 or start == shown[0] else f"{first_day(start):%b}"
        for start in shown
    }
    if step < 12:
        titles["total"] = "Year"
    is_tight = step == 1 and not part and (grid.abs() >= LARGEST_WITH_PENCE).to_numpy().any()
    decimals = 2 if (grid % 1 > 0).to_numpy().any() and not is_tight else 0
    columns = (Column(name, Kind.NUMBER, title, decimals=decimals) for name, title in titles.items())
    return Table("books", (*LINES.only("indicator", "side").columns, *columns), "line")


def _grid_notices(club: Club, stand_ins: list[int]) -> tuple[Notice, ...]:
    if stand_ins:
        periods = period_names(club, stand_ins)
        return (
            Notice(
                f"The amounts for {periods} are sums of bank transactions. Change them under Transactions."
            ),
        )
    if has_hidden_amounts(club):
        day = club.formats.day(club.today)
        return (Notice(f"As of {day}, the accounts of the period under way are not yet known."),)
    return ()


def _parts(months: Calendar, starts: list[int], step: int) -> dict[range | None, str]:
    """A year's halves and quarters, or runs of years. Four quarters always fit."""
    if step == 3:
        return {}
    names = [months.name(start, 12) if step == 12 else f"{first_day(start):%b}" for start in starts]
    columns = range(len(starts))
    parts: dict[range | None, str] = {None: "All years" if step == 12 else "Whole year"}
    for length in PART_LENGTHS:
        for first in columns[::length]:
            run = columns[first : first + length]
            parts[run] = " to ".join(dict.fromkeys([names[run[0]], names[run[-1]]]))
    return parts


def _narrower(parts: Iterable[range | None], part: range | None, column: int) -> range | None:
    """The next shorter part within this one, holding that column if this one does."""
    inside = [each for each in parts if each and (not part or set(each) < set(part))]
    return next((each for each in inside if column in each), inside[0] if inside else None)


def _confirmation(lines: pd.DataFrame) -> Edit | None:
    guessed: dict[int, Record] = {line: {} for line in lines.index[~lines.confirmed].tolist()}
    if not guessed:
        return None
    return replace(LineEdits(LINES, shown=lines).edit(guessed), label="Confirm the lines")
