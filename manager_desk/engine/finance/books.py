"""The ledger as a grid of lines × periods. Months are numbered as year × 12 + month − 1."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from manager_desk.engine.tables import LEDGER
from manager_desk.errors import NeedsData

HALF_A_PENNY = 0.005  # amounts that differ by less are the same
LINE_COLUMNS = ["side", "group", "indicator", "unit", "is_total"]
PERIOD_NAMES = {1: "month", 3: "quarter", 12: "year"}
SLUMP = 0.6  # most regular lines under this share of their lowest figure means a half-entered period
RESTATES = 0.5  # a long period's figures restate the months within it if they come to this share of them


def month_number(days: Any) -> Any:
    """Of a day, or of a column of them."""
    if not isinstance(days, pd.Series):
        return days.year * 12 + days.month - 1
    months = days.to_numpy().astype("datetime64[M]")
    numbers = months.astype(int) + 1970 * 12
    is_blank = np.isnat(months)
    return pd.Series(
        np.where(is_blank, np.nan, numbers) if is_blank.any() else numbers, days.index, name=days.name
    )


def end_of_day(day: Any) -> Any:
    """Of a day, or of a column of them: a month number with a fraction."""
    parts = day.dt if isinstance(day, pd.Series) else day
    return month_number(day) + parts.day / parts.days_in_month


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
    stand_in: np.ndarray  # by period: whether bank statements stand in for the accounts
    apportioned: np.ndarray  # by period: whether its figures are only a share of a longer period's
    # As the budget: whether a month has only a share of a yearly figure.
    from_yearly: pd.DataFrame = field(default_factory=pd.DataFrame)

    @property
    def season(self) -> int:
        """Periods in a year."""
        return 12 // self.step

    @property
    def period_name(self) -> str:
        return PERIOD_NAMES[self.step]

    def rows_of(self, line_ids: pd.Series) -> np.ndarray:
        """−1 for a line that these books do not have."""
        return self.lines.index.get_indexer(pd.Index(line_ids))

    def month_of(self, period: Any) -> Any:
        return self.first + self.step * period

    def period_of(self, days: Any) -> Any:
        return (month_number(days) - self.first) // self.step


def tabulate(ledger: pd.DataFrame, until: pd.Timestamp | None = None) -> Books:
    """A period that has not ended by `until` is open.

    Two further columns are used if the ledger has them: `line_id`, and `from_statements`.
    """
    rows = LEDGER.conform(ledger).assign(
        line=ledger.get("line_id"), from_statements=ledger.get("from_statements", False)
    )
    rows = rows.dropna(subset=["period", "indicator"]).replace([np.inf, -np.inf], np.nan).drop_duplicates()
    if "line_id" not in ledger:
        rows["line"] = rows.groupby(LINE_COLUMNS[:3], dropna=False).ngroup()
    rows = rows.assign(month=month_number(rows.period)).sort_values(["line", "month", "value", "budget"])
    valued = rows.dropna(subset="value")
    if valued.empty:
        raise NeedsData(
            "Bring in your books: what came in and went out, by month, quarter or year.", "ledger"
        )
    lines = rows.groupby("line")[LINE_COLUMNS].first()
    step = period_length(valued)
    valued = valued.fillna({"months": step})
    latest = valued.month[valued.months <= max(step, valued.months.min())].max()
    first = latest - step * -((valued.month.min() - latest) // step)
    is_money = (lines.unit.isna() & (lines.side != "other")).to_numpy()
    sides = lines.side.fillna("unknown").where(is_money & ~lines.is_total)
    values, apportioned = _grid(valued, "value", sides, first, step)
    is_entered = ~np.isnan(values[is_money]).all(axis=0)
    values[np.isnan(values) & np.outer(is_money, is_entered)] = 0
    periods = np.arange(values.shape[1])
    stand_in = np.isin(periods, (valued.month[valued.from_statements] - first) // step)
    closed = np.flatnonzero(is_entered)[-1] + 1 if is_entered.any() else len(periods)
    if until is not None:
        closed = min(closed, max(0, (month_number(until + pd.Timedelta(days=1)) - first) // step))
    if closed and not stand_in[closed - 1] and _is_half_entered(values[:, :closed], max(12 // step, 3)):
        closed -= 1
    budget = _budget(rows, lines.index, step)
    given = _budget(rows[rows.months.fillna(step) != 12], lines.index, step)
    from_yearly = budget.notna() & given.reindex_like(budget).isna()
    return Books(lines, int(first), step, values, int(closed), budget, stand_in, apportioned, from_yearly)


def period_length(ledger: pd.DataFrame) -> int:
    """The shortest period in the last year of the books: as stated, or else from the gaps between dates."""
    month = month_number(ledger.period)
    stated = ledger.months[month > month.max() - 12].dropna().unique()
    gaps = np.diff(np.unique(month[ledger.months.isna()]))[-12:]
    shortest = np.gcd.reduce([*stated.astype(int), *gaps]) if len(stated) or len(gaps) else 1
    return next(step for step in (12, 3, 1) if shortest % step == 0)


def _grid(
    rows: pd.DataFrame, column: str, sides: pd.Series, first: int, step: int
) -> tuple[np.ndarray, np.ndarray]:
    """Lines × periods, and which periods were filled from a longer one's figures.

    `sides` has every line, and is blank for those that are not added up with others.
    """
    line = sides.index.get_indexer(pd.Index(rows.line))
    start = ((rows.month - first) // step).to_numpy()
    span = np.maximum(rows.months.to_numpy(int) // step, 1)
    amounts = rows[column].to_numpy()
    grid = np.full((len(sides), (start + span).max()), np.nan)
    single = span == 1
    grid[line[single], start[single]] = 0
    np.add.at(grid, (line[single], start[single]), amounts[single])
    was_blank = np.isnan(grid[sides.notna()]).all(axis=0)
    for length, begins in sorted(set(zip(span[~single], start[~single], strict=True))):
        report = (span == length) & (start == begins)
        totals = pd.Series(amounts[report]).groupby(line[report]).last().reindex(range(len(sides)))
        _apportion(grid[:, begins : begins + length], totals.to_numpy(copy=True), sides)
    return grid, np.asarray(was_blank & ~np.isnan(grid[sides.notna()]).all(axis=0))


def _apportion(cells: np.ndarray, totals: np.ndarray, sides: pd.Series) -> None:
    """Share a long period's totals equally among its blank periods, less what its other periods hold.

    An annual report may name its lines differently from the monthly one. So where it restates periods that
    are held, it fills only the others, and its new lines give up what the lines that it lacks have booked.
    """
    blank = np.isnan(cells)
    booked = np.nansum(cells, axis=1)
    is_held = ~blank[sides.notna()].all(axis=0)
    for side in sides.dropna().unique():
        on_side = (sides == side).to_numpy()
        stated = np.nansum(totals[on_side])
        held = booked[on_side].sum()
        if held == 0 or abs(stated) < RESTATES * abs(held):
            continue
        totals[on_side] *= np.sign(stated * held)  # one of the two reports may print costs as negatives
        is_new = on_side & ~np.isnan(totals) & blank.all(axis=1)
        if new := totals[is_new].sum():
            totals[is_new] *= 1 - booked[on_side & np.isnan(totals)].sum() / new
        blank[on_side] = ~is_held
    shares = (totals - booked) / blank.sum(axis=1).clip(1)
    np.copyto(cells, shares[:, None], where=blank)


def _budget(rows: pd.DataFrame, lines: pd.Index, step: int) -> pd.DataFrame:
    planned = rows.dropna(subset="budget").fillna({"months": step})
    if planned.empty:
        return pd.DataFrame(index=lines, columns=pd.RangeIndex(0), dtype=float)
    grid, _ = _grid(planned, "budget", pd.Series(None, lines, "str"), planned.month.min(), 1)
    return pd.DataFrame(grid, lines, planned.month.min() + np.arange(grid.shape[1]))


def _is_half_entered(values: np.ndarray, look_back: int) -> bool:
    last = np.abs(values[:, -1])
    before = np.abs(values[:, -look_back - 1 : -1])
    before = before[:, ~np.isnan(before).all(axis=0)]
    regular = (before > 0).all(axis=1)
    if before.shape[1] < 3 or regular.sum() < 2:
        return False
    return bool((last[regular] < SLUMP * before[regular].min(axis=1)).mean() > 0.5)
