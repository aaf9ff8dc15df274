"""Finding the tables on a sheet, and what each of their columns holds."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice, pairwise, takewhile

import numpy as np

from manager_desk.progress import Progress, unwatched
from manager_desk.sheets import vocabulary
from manager_desk.sheets.cells.dates import is_whole_date
from manager_desk.sheets.cells.fixtures import read_fixture
from manager_desk.sheets.cells.periods import is_period
from manager_desk.sheets.cells.text import Cell, accepts, is_wording, text_of
from manager_desk.sheets.day_headings import with_days_beside
from manager_desk.sheets.forms import FORMS, bank
from manager_desk.sheets.forms.playing.grids import heads_grid, is_other_grid
from manager_desk.sheets.forms.playing.match_titles import with_matches_beside
from manager_desk.sheets.grid import SHARED_VALUES, Grid
from manager_desk.sheets.layout import NO_HEADER, UNITS, Block, Layout
from manager_desk.sheets.league_tables import as_league_table
from manager_desk.sheets.own_results import is_own_result
from manager_desk.sheets.rearranging import home_and_away_halves, turned_matches, turned_team_sheets
from manager_desk.sheets.sheet import Roles

HEADER_SEARCH = 40  # how many rows of two or more cells may stand above a header
HEADER_TRIALS = 5
MOST_TABLES = 200  # on one sheet
MOST_ABREAST = 4
SURE_WEIGHT = 12  # a wide sheet whose headers say this much is not tried without them
MOST_DATES_IN_A_ROW = 4  # of data, such as when a payment was begun, settled and booked
_TWO_ROW_HEADERS = ("transactions", "ledger", "matches")
_HEADER_GROUPS = (
    *dict.fromkeys(form.header_words for form in FORMS.values()),
    *("short_header", "measure", "mood", "reach", "amount_header"),
)
OTHER_GRID = "Left out: this grid of players is about something other than who played or trained."
HIDDEN = "This sheet is hidden."
OWN_RESULT = "Manager Desk worked this table out, so it holds no facts to import."


@dataclass(frozen=True, eq=False)
class Found:
    """A table on a sheet. `table` is None if it is none that a club keeps, as far as can be told."""

    layout: Layout
    table: str | None
    roles: Roles
    weight: float = 0
    reason: str = ""  # why it is left out unless the user asks for it

    @property
    def is_complete(self) -> bool:
        return self.table is not None and FORMS[self.table].is_complete(set(self.roles.values()))


def find_tables(grid: Grid, progress: Progress = unwatched) -> list[Found]:
    """The tables from the top. One that is not recognised is still offered, under its likeliest header."""
    if is_own_result(grid):
        return [Found(Layout(block, 0), None, {}, reason=OWN_RESULT) for block in islice(_blocks(grid), 1)]
    found: list[Found] = []
    for block in _blocks(grid):
        progress(0)
        earlier = found[0].layout.titles if found else ()
        whole = _best(with_days_beside(with_matches_beside(replace(block, earlier_titles=earlier))))
        parts = _home_and_away(whole.layout) or _side_by_side(block, whole.layout)
        found += parts or [_with_matches_across(block, whole)]
    if not any(each.table or each.reason for each in found) and (table := as_league_table(grid)):
        found = [_best(block) for block in _blocks(table)]
    return [replace(each, reason=HIDDEN) for each in found] if grid.is_hidden else found


def identify(layout: Layout) -> Found:
    """The layout read as the table that it fits best, if it has all that any of them needs."""
    complete = [found for table in FORMS if (found := recognise(layout, table)).is_complete]
    return max(complete, key=lambda found: found.weight, default=Found(layout, None, {}))


def recognise(layout: Layout, table: str) -> Found:
    """The layout read as that table, whether or not it has all that the table needs."""
    form = FORMS[table]
    if exported := layout.exported_columns(form.table):
        return Found(layout, table, exported, 2 * len(exported))
    if table == "ledger" and bank.is_dated_money(layout):  # a script may still call a statement a ledger
        return recognise(layout, "transactions")
    return Found(layout, table, *form.recognise(layout))


def _best(block: Block) -> Found:
    rows = np.flatnonzero(block.filled > 1)[:HEADER_SEARCH].tolist()
    usual_width = np.median(block.filled[rows]) if rows else 0
    full = [at for at in rows if block.filled[at] >= usual_width]
    likeliest = sorted(rows, key=lambda at: -_header_words(block.cells[at]))[:HEADER_TRIALS]
    trials = sorted({*(at for at in likeliest if _header_words(block.cells[at])), *rows[:2], *full[:1]})
    headers = [at for at in trials if _may_be_header(block.cells[at]) or heads_grid(block.cells[at])]
    layouts = [Layout(block, at) for at in (*headers, NO_HEADER)]
    if other := next(filter(is_other_grid, layouts[:-1]), None):
        return Found(other, None, {}, reason=OTHER_GRID)
    headed = [identify(layout) for layout in layouts[:-1]]
    is_settled = any(found.weight > max(SURE_WEIGHT, found.layout.width / 2) for found in headed)
    tried = headed if is_settled else [*headed, identify(layouts[-1])]
    best = _with_lower_header(max(tried, key=_merit))
    return (
        best
        if best.table
        else Found(next((each for each in layouts if each.at in likeliest[:1]), layouts[0]), None, {})
    )


def _merit(found: Found) -> tuple[bool, float, int]:
    """Where no header's words are known, the fullest is the likeliest."""
    return found.is_complete, round(found.weight, 6), sum(cell != "" for cell in found.layout.own)


def _with_lower_header(found: Found) -> Found:
    """A header may go on in the next row, as when "Receipts" stands over both "Cash" and "Bank"."""
    upper = found.layout
    if found.table not in _TWO_ROW_HEADERS or upper.at == NO_HEADER or upper.at + 2 >= len(upper.block.cells):
        return found
    lower = Layout(upper.block, upper.at + 1)
    named = np.flatnonzero(lower.block.cells[lower.at] != "").tolist()
    heads_figures = all(_names_figures(lower.own[c]) and lower.share(c, is_wording) < 0.5 for c in named)
    if len(named) < 2 or not heads_figures or upper.at not in lower.header_rows:
        return found
    both = recognise(lower, found.table)
    return both if both.is_complete else found


def _names_figures(cell: Cell) -> bool:
    return is_wording(cell) or cell in ("£", "€", "$")


def _with_matches_across(block: Block, found: Found) -> Found:
    """If each match has a column, the rows that are reported are the sheet's columns."""
    matches = turned_matches(block) if found.table in (None, "ledger") else None
    for grid, table in ((turned_team_sheets(block), "appearances"), (matches, "matches")):
        turned = next(_blocks(grid), None) if grid and not found.reason else None
        if turned and (across := _best(turned)).table == table:
            return across
    return found


def _home_and_away(whole: Layout) -> list[Found]:
    halves = [identify(Layout(half, 0)) for half in home_and_away_halves(whole)]
    return halves if all(each.table == "matches" for each in halves) else []


def _side_by_side(block: Block, whole: Layout) -> list[Found]:
    """The tables on either side of an empty column, or of a header's second start, if each is whole alone."""
    gaps = np.flatnonzero(np.diff(block.columns) > 1) + 1
    gaps = gaps if len(gaps) else _restarts(whole.own[: len(block.columns)])
    parts = np.split(np.arange(len(block.columns)), gaps)
    if not 1 < len(parts) <= MOST_ABREAST or min(map(len, parts)) < 2:
        return []
    rows = np.searchsorted(block.grid.rows, block.rows)
    columns = np.searchsorted(block.grid.columns, block.columns)
    above = takewhile(lambda at: block.filled[at] == 1, range(len(block.cells)))
    titles = (*whole.titles, *(text_of(cell) for at in above for cell in block.cells[at] if cell != ""))
    found = [_best(replace(_block(block.grid, rows, columns[part]), earlier_titles=titles)) for part in parts]
    return found if all(each.table for each in found) else []


def _restarts(header: list[Cell]) -> np.ndarray:
    """Where a header begins again, as "Date, Details, Amount" does on each side of a cash book."""
    keys = [vocabulary.key_of(text_of(cell)) for cell in header]
    starts = [place for place, key in enumerate(keys) if key == keys[0]]
    is_dated = keys[0] in (
        "date",
        *vocabulary.keys("header", "date"),
        *vocabulary.keys("bank_header", "date"),
    )
    return np.array(starts[1:] if is_dated else [], int)


def _header_words(row: np.ndarray) -> int:
    """A letter counts once, since a row of a register is full of them."""
    cells = row[row != ""][:300]
    letters = {cell for cell in cells if isinstance(cell, str) and len(cell) == 1}
    words = [cell for cell in cells if cell not in letters]
    return sum(map(_is_header_word, [*words, *letters])) - _false_years(cells)


def _false_years(cells: np.ndarray) -> int:
    """How many are amounts that look like years. Real ones run one by one, perhaps in pairs."""
    texts = map(text_of, cells)
    years = [int(text) for text in texts if len(text) == 4 and text.isdecimal() and is_period(text)]
    steps = {later - earlier for earlier, later in pairwise(dict.fromkeys(years))}
    is_alone = not any(map(is_wording, cells))
    are_years = steps in ({1}, {-1}) or len(years) < 2 or (not steps and len(years) == 2 and not is_alone)
    return 0 if are_years else len(years)


@lru_cache(SHARED_VALUES)
def _is_header_word(cell: Cell) -> bool:
    texts = (cell, UNITS.sub(" ", cell[:200])) if isinstance(cell, str) else ()
    return is_period(cell) or any(vocabulary.is_known(_HEADER_GROUPS, text) for text in texts)


def _may_be_header(row: np.ndarray) -> bool:
    """A header holds words, or periods. A row with one day among other things is data, as is a dated sum."""
    cells = row[row != ""][:300]
    days = sum(map(is_whole_date, cells))
    figures = sum(map(_is_figure, cells)) + _false_years(cells)
    is_more_than_a_label = len(cells) > 2 or any(accepts(read_fixture, cell) for cell in cells)
    is_one_day = days == 1 and is_more_than_a_label and not _dates_a_column(cells)
    is_dated_amount = figures > 0 and 0 < days <= MOST_DATES_IN_A_ROW
    return figures <= len(cells) / 3 and not (is_one_day or is_dated_amount)


def _dates_a_column(cells: np.ndarray) -> bool:
    """Whether a row's one date heads a column, as in "Account, 31 Dec 2026, Budget, Variance"."""
    words = [cell for cell in cells if _is_header_word(cell) and not is_whole_date(cell)]
    long_words = [
        cell for cell in words if len(text_of(cell)) > 2 and not vocabulary.meaning("mood", text_of(cell))
    ]
    return len(words) == len(cells) - 1 or (len(long_words) > 1 and not is_whole_date(cells[0]))


def _is_surely_header(row: np.ndarray) -> bool:
    cells = row[row != ""][:300]
    return (
        not any(map(_is_figure, cells))
        and _header_words(row) >= max(3, 0.6 * len(cells))
        and _may_be_header(row)
    )


def _is_figure(cell: Cell) -> bool:
    return not (is_wording(cell) or "%" in text_of(cell) or is_period(cell))


def _blocks(grid: Grid) -> Iterator[Block]:
    """The grid cut wherever a different header begins another table."""
    present = grid.cells != ""
    rows = np.flatnonzero(present.any(axis=1))
    filled = present.sum(axis=1)[rows]
    after_gap = np.flatnonzero((filled[1:] > 2) & ((np.diff(grid.rows[rows]) > 1) | (filled[:-1] == 1))) + 1
    starts = [0]
    last: list[str] = []
    for at in sorted({*after_gap[: 50 * MOST_TABLES], *np.flatnonzero(filled > 2)[:1]}):
        if not _is_surely_header(header := grid.cells[rows[at]]):
            continue
        cells = [text_of(cell).casefold() for cell in header if cell != ""]
        if last and (cells != last or sum(map(is_period, cells)) > 2) and len(starts) < MOST_TABLES:
            start = at
            while filled[start - 1] == 1 and start - 1 > starts[-1]:  # its titles go with it
                start -= 1
            starts.append(start)
        last = cells
    for start, end in pairwise([*starts, len(rows)] if len(rows) else []):
        yield _block(grid, rows[start:end], np.arange(grid.cells.shape[1]))


def _block(grid: Grid, rows: np.ndarray, columns: np.ndarray) -> Block:
    present = _part(grid.cells, rows, columns) != ""
    filled = present.sum(axis=1)
    rows = rows[filled > 0]
    columns = columns[present.any(axis=0)]
    cells = _part(grid.cells, rows, columns)
    return Block(grid, cells, grid.rows[rows], grid.columns[columns], filled[filled > 0])


def _part(cells: np.ndarray, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """Most sheets are one table without gaps, which needs no copy."""
    return cells if (len(rows), len(columns)) == cells.shape else cells[np.ix_(rows, columns)]
