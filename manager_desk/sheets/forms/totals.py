"""A row of totals under a list, such as a gate log or a wage bill, as proof that the list was read whole."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

import pandas as pd

from manager_desk.formats import listed
from manager_desk.sheets import vocabulary
from manager_desk.sheets.cells.text import text_of
from manager_desk.sheets.sheet import TOTALS, Proof, Sheet, says_total

Figures = Mapping[int, pd.Series]  # by column
ROUNDING = 0.51  # a total, or an average, may be shown without its decimals


class _Check(NamedTuple):
    row: int
    column: int
    stated: float
    found: float
    agrees: bool


def take_totals(sheet: Sheet, read: Callable[[Sheet], Figures], *names: str) -> None:
    """Leave out the rows of totals, once the columns that `read` gives have been held against them.

    Such a row says "Total" or the like, or else adds up and is blank in the columns with the roles `names`.
    """
    sources = {0, *(column for name in names for column in sheet.columns(name))}
    labelled = pd.concat([sheet.parse(column, says_total).eq(True) for column in sources], axis=1).any(axis=1)
    nameless = pd.concat([sheet.cells(name) == "" for name in names], axis=1).all(axis=1)
    for name in names:  # "Weekly total" names nobody, if it adds up
        nameless |= sheet.parse(name, lambda cell: vocabulary.mention("total", text_of(cell))).notna()
    if not (labelled | nameless).any():
        return
    checks = list(_checks(read(sheet.on_trial()), labelled | nameless))
    rows = {check.row for check in checks if check.agrees} | set(sheet.rows[labelled])
    _prove(sheet, [check for check in checks if check.row in rows])
    sheet.leave_out(sheet.rows.isin(rows), 0, TOTALS)


def _checks(figures: Figures, is_total: pd.Series) -> Iterator[_Check]:
    """A row may sum or average its own section, or everything above it."""
    section = (is_total.shift(fill_value=False) & ~is_total).cumsum()
    for column, values in figures.items():
        entries = values.where(~is_total)
        own_sum = entries.fillna(0).groupby(section).cumsum()
        whole_sum = entries.fillna(0).cumsum()
        if not (is_total & (whole_sum > 0)).any():  # the totals stand above their rows
            own_sum = whole_sum = pd.Series(entries.sum(), values.index)
        candidates = [own_sum, whole_sum]
        for is_entry in (entries.notna(), entries > 0):
            candidates += [own_sum / is_entry.groupby(section).cumsum(), whole_sum / is_entry.cumsum()]
        agrees = pd.concat([(each - values).abs() < ROUNDING for each in candidates], axis=1).any(axis=1)
        for row in values.index[is_total & (values > 0)]:
            yield _Check(row, column, values[row], own_sum[row], bool(agrees[row]))


def _prove(sheet: Sheet, checks: list[_Check]) -> None:
    def name(check: _Check) -> str:
        return f"“{sheet.layout.name_of(check.column)}”"

    number = sheet.context.formats.number
    wrong = [check for check in checks if not check.agrees]
    if checks and not wrong:
        columns = listed(list(dict.fromkeys(map(name, checks))))
        sheet.prove(Proof(True, f"The rows agree with the sheet's totals for {columns}."))
    elif wrong:
        first = min(wrong)
        text = (
            f"The rows under {name(first)} add up to {number(first.found, None)}, "
            f"but row {first.row} says {number(first.stated, None)}."
        )
        sheet.prove(Proof(False, text, first.row))
        if len(wrong) == len(checks):
            sheet.ask("disagrees", f"{text} Store the rows as they are?", {"accept": "Yes, store them"})
