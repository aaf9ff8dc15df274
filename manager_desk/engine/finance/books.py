"""The ledger as a grid of lines × periods. Months are numbered as year × 12 + month − 1."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from manager_desk.engine.tables import LEDGER
from manager_desk.errors import NeedsData

LINE_COLUMNS = ["side", "group", "indicator", "unit", "is_total"]
PERIOD_NAMES = {1: "month", 3: "quarter", 12: "year"}
SLUMP = 0.6  # most regular lines under this share of their lowest figure means a half-entered period


def month_number(days: Any) -> Any:
    """Of a day, or of a column of them."""
    parts = days.dt if isinstance(days, pd.Series) else days
    return parts.year * 12 + parts.month - 1


def end_of_day(day: pd.Timestamp) -> float:
    """As a month number with a fraction."""
    return month_number(day) + day.day / day.days_in_month


def first_day(month: int) -> pd.Timestamp:
    return pd.Timestamp(int(month) // 12, int(month) % 12 + 1, 1)


def month_ends(ends: np.ndarray) -> list[pd.Timestamp]:
    """The last day before each of those months."""
    return [first_day(end) - pd.Timedelta(days=1) for end in ends.tolist()]


@dataclass(frozen=True)
class Books:
    lines: pd.DataFrame  # LINE_COLUMNS, in the order of the rows below
    first: int  # the month in which the first period starts
    step: int  # months in a period
    values: np.ndarray  # blank where unknown
    closed: int  # how many periods are finished; any others are still being entered
    budget: pd.DataFrame  # lines × month numbers

    @property
    def season(self) -> int:
        return 12 // self.step

    @property
    def period_name(self) -> str:
        return PERIOD_NAMES[self.step]

    def month_of(self, period: Any) -> Any:
        return self.first + self.step * period

    def period_of(self, days: Any) -> Any:
        return (month_number(days) - self.first) // self.step


def tabulate(ledger: pd.DataFrame, until: pd.Timestamp | None = None) -> Books:
    """Lines keep their `line_id`, if the ledger has one. A period that has not ended by `until` is open."""
    rows = LEDGER.conform(ledger).assign(line=ledger.get("line_id")).dropna(subset=["period", "indicator"])
    rows = rows.replace([np.inf, -np.inf], np.nan).drop_duplicates()
    if "line_id" not in ledger:
        rows["line"] = rows.groupby(LINE_COLUMNS[:3], dropna=False).ngroup()
    rows = rows.assign(month=month_number(rows.period)).sort_values(["line", "month", "value", "budget"])
    valued = rows.dropna(subset="value")
    if valued.empty:
        raise NeedsData(
            "Bring in your books: what came in and went out, by month, quarter or year.", "ledger"
        )
    lines = rows.groupby("line")[LINE_COLUMNS].first()
    step = _step(valued)
    latest = valued.month[valued.months.fillna(step) <= step].max()
    first = latest - step * -((valued.month.min() - latest) // step)
    values = _grid(valued, "value", lines.index, first, step)
    is_count = (lines.unit.notna() | (lines.side == "other")).to_numpy()[:, None]
    values = np.where(np.isnan(values) & ~is_count & ~np.isnan(values).all(axis=0), 0, values)
    closed = values.shape[1]
    if until is not None:
        closed = min(closed, max(0, (month_number(until + pd.Timedelta(days=1)) - first) // step))
    closed -= closed > 0 and _is_half_entered(values[:, :closed], max(12 // step, 3))
    return Books(lines, int(first), step, values, int(closed), _budget(rows, lines.index, step))


def _step(rows: pd.DataFrame) -> int:
    """The shortest period in the last year of the books: as stated, or else from the gaps between dates."""
    stated = rows.months[rows.month > rows.month.max() - 12].dropna()
    gaps = np.diff(np.unique(rows.month[rows.months.isna()]))[-12:]
    shortest = np.gcd.reduce([*stated.astype(int), *gaps]) if len(stated) or len(gaps) else 1
    return next(step for step in (12, 3, 1) if shortest % step == 0)


def _grid(rows: pd.DataFrame, column: str, lines: pd.Index, first: int, step: int) -> np.ndarray:
    """A figure for a longer period is shared equally among those of its periods that have none.

    What they have between them comes off it first, so that nothing is counted twice.
    """
    line, start = lines.get_indexer(rows.line), ((rows.month - first) // step).to_numpy()
    span, amounts = np.maximum(rows.months.fillna(step).to_numpy(int) // step, 1), rows[column].to_numpy()
    shape, single = (len(lines), (start + span).max()), span == 1
    grid, given = np.zeros(shape), np.zeros(shape, bool)
    np.add.at(grid, (line[single], start[single]), amounts[single])
    given[line[single], start[single]] = True
    for row in sorted(np.flatnonzero(~single), key=span.__getitem__):
        cells = np.s_[line[row], start[row] : start[row] + span[row]]
        blank = ~given[cells]
        grid[cells] += blank * (amounts[row] - grid[cells].sum()) / max(blank.sum(), 1)
        given[cells] = True
    return np.where(given, grid, np.nan)


def _budget(rows: pd.DataFrame, lines: pd.Index, step: int) -> pd.DataFrame:
    planned = rows.dropna(subset="budget").fillna({"months": step})
    if planned.empty:
        return pd.DataFrame(index=lines, columns=pd.RangeIndex(0), dtype=float)
    grid = _grid(planned, "budget", lines, planned.month.min(), 1)
    return pd.DataFrame(grid, lines, planned.month.min() + np.arange(grid.shape[1]))


def _is_half_entered(values: np.ndarray, look_back: int) -> bool:
    before, last = np.abs(values[:, -look_back - 1 : -1]), np.abs(values[:, -1])
    before = before[:, ~np.isnan(before).all(axis=0)]
    regular = (before > 0).all(axis=1)
    if before.shape[1] < 3 or regular.sum() < 2:
        return False
    return bool((last[regular] < SLUMP * before[regular].min(axis=1)).mean() > 0.5)
