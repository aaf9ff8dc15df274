"""The arithmetic between columns that gives away what they hold, tried on a sheet's first rows."""

from functools import lru_cache
from itertools import product

import numpy as np

from manager_desk.sheets.cells.numbers import readings
from manager_desk.sheets.cells.text import Cell
from manager_desk.sheets.forms.bank.money import is_same, split_mark
from manager_desk.sheets.layout import Layout

ROWS_TRIED = 60
MOST_COMBINED = 6  # columns of amounts


def first_figures(layout: Layout, column: int) -> np.ndarray:
    """Roughly read, before the decimal mark is known: "1.250" is taken for the larger number."""
    cells = layout.block.cells[layout.at + 1 :][:ROWS_TRIED, column]
    return np.array([_figure(cell) for cell in cells], float)


@lru_cache(maxsize=2000, typed=True)
def _figure(cell: Cell) -> float:
    bare, sign = split_mark(cell)
    return max(readings(bare).values(), key=abs, default=np.nan) * (sign or 1)


def take_turns(layout: Layout, first: int, second: int) -> bool:
    """Whether nearly every row has an amount in just one of the two columns."""
    has_first, has_second = (np.nan_to_num(first_figures(layout, column)) != 0 for column in (first, second))
    if not ((has_first & ~has_second).any() and (has_second & ~has_first).any()):
        return False
    return (has_first ^ has_second).mean() > 0.7


def share_explained(layout: Layout, balance: int, amounts: list[int], least: int = 1) -> float:
    """How often the balance changes by a row's amounts, added or subtracted, reading down or up.

    It is 0 unless the balance changes at `least` so many times.
    """
    steps = np.abs(np.diff(first_figures(layout, balance)))
    moved = steps > 0
    if not 0 < len(amounts) <= MOST_COMBINED or moved.sum() < least:
        return 0
    figures = np.nan_to_num([first_figures(layout, column) for column in amounts])
    signs = np.array(list(product((1, -1), repeat=len(amounts))))
    sizes = np.abs(signs @ figures)
    explained = (is_same(steps[moved], each[:, moved]) for each in (sizes[:, 1:], sizes[:, :-1]))
    return max(float(np.mean(each.any(axis=0))) for each in explained)


def is_balance_before(layout: Layout, column: int, other: int, amount: int) -> bool:
    """Whether each row's signed amount takes the column's figure to the other's."""
    before, after, moved = (first_figures(layout, each) for each in (column, other, amount))
    return bool((moved < 0).any() and is_same(before + moved, after).mean() > 0.5)


def is_net_of(layout: Layout, column: int, amount: int, fee: int) -> bool:
    """Whether the column is what is left of the amount once the fee is taken off."""
    fees = np.abs(first_figures(layout, fee))
    is_net = is_same(first_figures(layout, column), first_figures(layout, amount) - fees)
    return bool((fees > 0).any() and is_net[fees > 0].mean() > 0.5)


def has_only_total(layout: Layout, column: int, other: int) -> bool:
    """Whether the column ends in the sum of its figures, in a row where the other has nothing."""
    cells = layout.block.cells[layout.at + 1 :]
    filled = np.flatnonzero(cells[:, column] != "")
    if len(filled) < 3 or cells[filled[-1], other] != "":
        return False
    paid = filled[cells[filled, other] != ""]
    summed = np.nansum([_figure(cell) for cell in cells[paid, column]])
    return bool(is_same(abs(summed), abs(_figure(cells[filled[-1], column]))))


def cross_casts(layout: Layout, amounts: list[int], parts: list[int]) -> bool:
    """Whether most rows' parts add up to their amounts."""
    whole, summed = (
        np.nansum([np.abs(first_figures(layout, column)) for column in columns], axis=0)
        for columns in (amounts, parts)
    )
    return bool(whole.any() and is_same(whole, summed)[whole > 0].mean() > 0.5)
