"""The lines of a grid that count the players, known by their figures whatever they are called."""

import numpy as np

from manager_desk.sheets.cells.text import Cell, is_nothing, text_of

FEWEST_DAYS = 3
MOST_DAYS = 0.8  # the share of them on which a line has to count the others
MOSTLY_TICKS = 2 / 3


def find_tallies(cells: np.ndarray) -> np.ndarray:
    """Of rows that have a cell for each day, those that count the others' ticks or add up their figures."""
    is_filled = ~np.vectorize(is_nothing, otypes=[bool])(cells) & (cells != "")
    figures = np.vectorize(_figure, otypes=[float])(cells)
    is_figure = ~np.isnan(figures)
    is_tick = is_filled & np.vectorize(_is_tick, otypes=[bool])(cells)
    ticks = is_tick.sum(axis=0) - is_tick
    others = is_filled.sum(axis=0) - is_filled
    counts = (ticks > MOSTLY_TICKS * others) & (figures <= ticks)
    adds_up = (2 * figures == np.nansum(figures, axis=0)) & (others > 1)
    days = (is_filled.sum(axis=0) > 2).sum()  # one to come holds nothing but the zeros of such lines
    agrees = (counts | adds_up).sum(axis=1) >= max(FEWEST_DAYS, MOST_DAYS * days)
    return agrees & (is_figure == is_filled).all(axis=1) & ((figures > 1).sum(axis=1) > days / 2)


def _is_tick(cell: Cell) -> bool:
    text = text_of(cell)
    return text == "1" or not any(map(str.isdecimal, text))


def _figure(cell: Cell) -> float:
    text = text_of(cell)
    return float(text) if text.isdecimal() else np.nan
