"""What the header of each column of a statement says, and the role that this gives the column."""

import calendar
from datetime import date
from functools import lru_cache, reduce
from typing import NamedTuple

import numpy as np

from manager_desk.sheets import vocabulary
from manager_desk.sheets.cells.periods import is_period, read_period, span_in
from manager_desk.sheets.cells.text import Cell, accepts, is_nothing, is_wording, text_of
from manager_desk.sheets.forms.accounts.amounts import UNIT, holds_amounts, read_figure
from manager_desk.sheets.forms.accounts.periods import Span
from manager_desk.sheets.forms.accounts.titles import statement_named, title_rows
from manager_desk.sheets.forms.form import UNNAMED_SHARE
from manager_desk.sheets.forms.lines import nature_of, side_of_heading
from manager_desk.sheets.layout import NO_HEADER, SAMPLE_ROWS, Layout
from manager_desk.sheets.sheet import Roles

FIGURE_ROLES = {"value": "period_figures", "budget": "period_budget"}
_HEADER_GROUPS = ("reach", "measure", "amount_header")
SIDED_SHARE = 0.25  # of the names on a sheet with no periods, that must sound like income or costs
HIGHEST_NOTE = 50  # a column of smaller numbers, with no header, refers to the notes to the accounts


class Header(NamedTuple):
    period: Cell | None = None
    measure: str | None = None  # "value", "budget", or "skip" for a variance, a forecast and the like
    reach: str | None = None  # "to_date", "year", "total", "month" or "period"
    has_other_words: bool = False

    @property
    def is_blank(self) -> bool:
        return self == Header()

    @property
    def is_cumulative(self) -> bool:
        return self.reach in ("to_date", "total")

    @property
    def is_bare(self) -> bool:
        """Such as "Budget", which takes its period from a neighbour or from the title."""
        return self.period is None and self.reach is None


def header_of(layout: Layout, column: int) -> Header:
    """A misspelt month is known by the months on either side of it."""
    header = _header(layout.over[column], layout.own[column])
    if header != Header(has_other_words=True) or not 0 < column < layout.width - 1:
        return header
    before, after = (_header(layout.over[c], layout.own[c]).period for c in (column - 1, column + 1))
    return Header(month) if (month := _month_between(before, after)) else header


def statement_roles(layout: Layout, named: Roles) -> dict[int, str]:
    """The roles of a statement with a column for each period. None at all, if it is no such thing."""
    figures = [c for c in range(layout.width) if named.get(c) != "code" and _is_for_figures(layout, c)]
    headed = [column for column in figures if not header_of(layout, column).is_blank]
    kept = {c: role for c, role in named.items() if role in ("entity", "code", "side") and c not in figures}
    worded = [c for c in range(layout.width) if c not in (*kept, *figures) and _is_worded(layout, c)]
    if not worded or not figures:
        return {}
    names = [column for column in worded if column < (headed or figures)[0]] or worded[:1]
    if not headed:
        names = [c for c in worded if c < next((f for f in figures if f > worded[0]), 0)] or worded[:1]
    figures = [c for c in figures if c in headed or (c > names[-1] and _is_inner(layout, c, figures, headed))]
    if not any(layout.samples[column] for column in figures) or not _is_header_row(
        layout, figures, names[-1]
    ):
        return {}
    more = _more_names(layout, [column for column in worded if column > names[-1]], figures)
    dated = sum(header_of(layout, column).period is not None for column in figures)
    if dated < 2 and not _sounds_like_accounts(layout, [*names, *more], least=1 if dated else 2):
        return {}
    roles = kept | dict.fromkeys(names[:-1], "group") | {names[-1]: "indicator"}
    return roles | dict.fromkeys(more, "more_lines") | _figure_roles(layout, figures)


def headers_of(layout: Layout, columns: list[int]) -> dict[int, Header]:
    """A column with no header shares a neighbour's: items often stand in one, and their sums in the next."""
    headers = {column: header_of(layout, column) for column in columns}
    headed = [column for column in columns if not headers[column].is_blank]
    step = 1 if headed and columns[0] < headed[0] else -1
    for column in (column for column in columns if column not in headed):
        headers[column] = headers[column + step] if column + step in headed else Header()
    return headers


def partner_of(layout: Layout, budget: int, columns: list[int]) -> int | None:
    """The column of actual figures that a bare "Budget" stands beside.

    None if it is the only budget and stands outside several periods, since it may be for all of them.
    """
    headers = headers_of(layout, columns)
    budgets = [column for column in columns if headers[column].measure == "budget"]
    actuals = [column for column in columns if column not in budgets]
    dated = [column for column in actuals if headers[column].period is not None]
    if len(budgets) == 1 and len(dated) > 1 and not dated[0] < budget < dated[-1]:
        return None
    before = [column for column in actuals if column < budget][-1:]
    after = [column for column in actuals if column > budget][:1]
    return next(iter(after + before if columns[0] in budgets else before + after), None)


def _figure_roles(layout: Layout, columns: list[int]) -> dict[int, str]:
    """Beside months, a total or the year so far is only a check. Alone, it is the figures."""
    headers = headers_of(layout, columns)
    cumulative = {column for column in columns if headers[column].is_cumulative}
    for column in columns:
        header = headers[column]
        if (
            header.measure == "budget"
            and header.is_bare
            and partner_of(layout, column, columns) in cumulative
        ):
            cumulative.add(column)
    roles: dict[int, str] = {}
    for measure, role in FIGURE_ROLES.items():
        own = [column for column in columns if (headers[column].measure or "value") == measure]
        has_plain = any(layout.samples[column] for column in own if column not in cumulative)
        roles |= {column: "period_check" if has_plain and column in cumulative else role for column in own}
    return roles


@lru_cache(maxsize=5000, typed=True)
def _header(over: Cell, own: Cell) -> Header:
    high = _part(over)
    low = _part(own)
    measure = "skip" if "skip" in (high.measure, low.measure) else low.measure or high.measure
    periods = [part.period for part in (low, high) if part.period is not None]
    period = next(iter(periods), None)
    if len(periods) == 2 and is_period(both := " ".join(map(text_of, periods))):  # a year above its months
        period = both
    has_other_words = low.has_other_words or (high.has_other_words and low.is_blank)
    return Header(period, measure, low.reach or high.reach, has_other_words)


def _part(cell: Cell) -> Header:
    """One cell of a header."""
    text = UNIT.sub("", cell).strip(" -–:,()") if isinstance(cell, str) else cell
    if is_period(text):
        return Header(text)
    if not isinstance(text, str) or is_nothing(text):
        return Header(has_other_words=not isinstance(text, str))
    measure = "skip" if "%" in text else vocabulary.mention("measure", text)
    if stated := span_in(text):
        return Header(Span(12 * (stated.year or 0) + stated.month - 1, stated.months).name, measure)
    reach = vocabulary.mention("reach", text)
    rest = set(reduce(lambda left, group: vocabulary.without(group, left), _HEADER_GROUPS, text).split())
    own_words = [word for word in text.split() if rest.issuperset(vocabulary.words_of(word))]
    dates = [word for word in own_words if not is_wording(word) or is_period(word)] if measure else []
    for words in (own_words, dates, [word for word in vocabulary.words_of(text) if word in rest]):
        if is_period(period := " ".join(words).strip(" -–:,()")):
            return Header(period, measure, reach)
    return Header(None, measure, reach, has_other_words=bool(rest) and measure != "budget")


def _month_between(*neighbours: Cell | None) -> str | None:
    periods = [read_period(cell) for cell in neighbours if cell is not None and accepts(read_period, cell)]
    if len(periods) == 2 and all(period.months == 1 for period in periods):
        for earlier, later in (periods, periods[::-1]):
            if (later.month - earlier.month) % 12 == 2:
                month = earlier.month % 12 + 1
                year = later.year if month == 1 else earlier.year
                return f"{calendar.month_abbr[month]} {year or ''}".strip()
    return None


def _is_for_figures(layout: Layout, column: int) -> bool:
    header = header_of(layout, column)
    if header.measure == "skip" or header.has_other_words:
        return False
    return holds_amounts(layout, column) if layout.samples[column] else header.period is not None


def _beneath(layout: Layout) -> np.ndarray:
    return layout.block.cells[layout.at + 1 + title_rows(layout) :][:SAMPLE_ROWS]


def _is_worded(layout: Layout, column: int) -> bool:
    cells = _beneath(layout)[:, column]
    return bool(2 * sum(map(is_wording, cells)) > (cells != "").sum()) and not holds_amounts(layout, column)


def _is_inner(layout: Layout, column: int, figures: list[int], headed: list[int]) -> bool:
    """Whether a column with no header holds amounts, in rows where a neighbour mostly has none."""
    sizes = [abs(read_figure(cell)) for cell in layout.samples[column] if accepts(read_figure, cell)]
    neighbours = [other for other in (column - 1, column + 1) if other in (headed or figures)]
    if not neighbours:
        return not headed
    filled = _beneath(layout) != ""
    overlap = min((filled[:, column] & filled[:, other]).sum() for other in neighbours)
    rows = max(filled[:, each].sum() for each in (column, *neighbours))
    return max(sizes, default=0) > HIGHEST_NOTE and bool(2 * overlap <= rows)


def _is_header_row(layout: Layout, figures: list[int], names: int) -> bool:
    """Whether the row taken for the header is one, or the sheet truly has none."""
    beneath = _beneath(layout)
    if layout.at == NO_HEADER:
        titles = layout.block.cells[: title_rows(layout), figures]
        if any(sum(not _part(cell).is_blank for cell in row) > 1 for row in titles):
            return False
        cells = (cell for cell in beneath[:, figures].ravel() if not is_nothing(cell))
        has_words = any(
            not accepts(read_figure, cell) and not UNIT.fullmatch(text_of(cell)) for cell in cells
        )
        return not has_words and len(figures) <= 4
    others = (layout.own[column] for column in range(figures[0], layout.width) if column not in figures)
    if any(accepts(read_figure, cell) for cell in others):
        return False  # a row of figures in which one happens to look like a year
    corner = text_of(layout.own[names])
    is_line = nature_of(corner).side and not side_of_heading(corner)
    if is_line and all(accepts(read_figure, layout.own[column]) for column in figures):
        return False
    return not has_header_beneath(layout, figures)


def has_header_beneath(layout: Layout, figures: list[int]) -> bool:
    """Whether these columns are headed lower down: by months under their years, or after more titles."""
    for row in _beneath(layout)[:, figures]:
        if any(accepts(read_figure, cell) for cell in row):
            break
        parts = [_part(cell) for cell in row if is_wording(cell) or isinstance(cell, date)]
        if any(part.period or part.measure or part.reach for part in parts):
            return True
    return False


def _more_names(layout: Layout, worded: list[int], figures: list[int]) -> list[int]:
    """Costs may stand beside income, with names of their own and the same headers over again."""
    for column in worded:
        left = {header_of(layout, each) for each in figures if each < column}
        right = {header_of(layout, each) for each in figures if each > column}
        if left and left == right:
            return [column]
    return []


def _sounds_like_accounts(layout: Layout, names: list[int], least: int) -> bool:
    """Lists of players and of fixtures have names and figures too."""
    if any(layout.holds(column, _is_date, UNNAMED_SHARE) for column in range(layout.width)):
        return False
    cells = [*(layout.own[column] for column in names), *_beneath(layout)[:, names].ravel()]
    texts = {text_of(cell) for cell in cells if is_wording(cell)}
    sided = sum(bool(nature_of(text).side or vocabulary.mention("standing", text)) for text in texts)
    is_headed = {"income", "cost"} <= {vocabulary.meaning("side", text) for text in texts}
    if is_headed or statement_named(layout):
        return is_headed or sided > 0
    return sided >= least and (least == 1 or sided >= SIDED_SHARE * len(texts))


def _is_date(cell: Cell) -> bool:
    return is_period(cell) and not accepts(read_figure, cell)
