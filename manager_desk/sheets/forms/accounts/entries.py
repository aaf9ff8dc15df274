"""The rows of a statement, and the arithmetic by which one row is recognised as the sum of others."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import product

import numpy as np

PENNY = 0.011  # with room for floating point
LONGEST_RUN = 300  # how many rows a total may add up, unless its name says where they start
NOWHERE = -1  # the place of an entry that the sheet only implies
MOST_SIGNS = 12  # every way of adding and subtracting this many parts is tried


class EntryKind(Enum):
    LINE = auto()
    HEADING = auto()  # it may show the sum of the lines beneath it
    TOTAL = auto()  # the sum of lines above it
    RESULT = auto()  # income less costs
    LEVEL = auto()  # such as an opening balance: how much there is, and not how much moved
    ASIDE = auto()  # a ratio, a part of the line above, or a note under the result


@dataclass(eq=False)
class PrintedRow:
    """A row of a statement, or a column of one whose periods run down."""

    name: str
    figures: np.ndarray  # as printed, for each period; blank is NaN
    place: int  # the row or column on the sheet
    indent: int = 0
    kind: EntryKind = EntryKind.LINE
    follows_gap: bool = False  # whether a blank row stands before it
    shows_nil: bool = False  # whether it has no amounts, but a 0 in a column of totals
    path: list[str] = field(default_factory=list)  # its headings
    side: str | None = None
    unit: str | None = None
    effect: int = 0  # 1 if its figures add to the result, -1 if they come off it, 0 if that is not known
    opener: "PrintedRow | None" = None  # of a total: the row that it names
    is_doubtful: bool = False  # whether it could also be read another way

    @property
    def is_line(self) -> bool:
        return self.kind is EntryKind.LINE

    @property
    def is_money(self) -> bool:
        return self.is_line and self.side != "other"

    @property
    def is_heading(self) -> bool:
        return self.kind is EntryKind.HEADING

    @property
    def is_sum(self) -> bool:
        return self.kind in (EntryKind.TOTAL, EntryKind.RESULT)

    @property
    def amounts(self) -> np.ndarray:
        """Its figures, with a blank as nothing."""
        return np.nan_to_num(self.figures)

    @property
    def is_stated(self) -> bool:
        """Programs that cannot calculate save every total as 0, which states nothing."""
        return bool(self.amounts.any())


def stacked(entries: Sequence[PrintedRow], width: int) -> np.ndarray:
    """Their amounts, a row for each."""
    return np.nan_to_num(np.array([entry.figures for entry in entries])).reshape(len(entries), width)


def runs(amounts: np.ndarray) -> np.ndarray:
    """The sums of the last row, of the last two, and so on."""
    return np.cumsum(amounts[::-1], axis=0)


def every_sign(count: int) -> np.ndarray:
    """Each way of adding and subtracting that many parts, those with the fewest subtractions first."""
    signs = np.array(list(product((1, -1), repeat=count)))
    return signs[np.argsort(-signs.sum(axis=1), kind="stable")]


def last_place(entries: Sequence[PrintedRow]) -> float:
    """What the sheet's figures were rounded to: 1, 0.1 or 0.01."""
    amounts = np.concatenate([np.empty(0), *(entry.amounts for entry in entries)])
    return next((10.0**-places for places in (0, 1) if (amounts == amounts.round(places)).all()), 0.01)


def rounding_slack(unit: float, parts: int) -> float:
    """How far rounded parts may miss their rounded total: 3.5 standard deviations of their errors."""
    return max(PENNY, unit * min((parts + 1) / 2, np.sqrt(parts + 1)))


def differs(total: np.ndarray, sums: np.ndarray, slack: float = PENNY) -> np.ndarray:
    """For each row of `sums` and each period, whether the total is given and is something else."""
    return np.abs(np.atleast_2d(sums) - total) > slack


def adds_up(total: np.ndarray, sums: np.ndarray, slack: float = PENNY) -> np.ndarray:
    """For each row of `sums`, whether it is the total in every period that has one."""
    return ~differs(total, sums, slack).any(axis=1) & np.nan_to_num(total).any()


def agreed_figures(total: np.ndarray, sums: np.ndarray, slack: float = PENNY) -> np.ndarray:
    """The total's figures that the best row of `sums` bears out. None, unless it bears out most of them.

    So a total is still known for one when somebody has typed over one of its months.
    """
    stated = np.nan_to_num(total) != 0
    if not len(sums):
        return np.empty(0)
    wrong = differs(total, sums, slack)
    best = wrong[wrong.sum(axis=1).argmin()]
    agreed = total[stated & ~best]
    return agreed if len(agreed) > best.sum() else np.empty(0)


def significant_digits(figures: np.ndarray) -> int:
    """Of all the different figures together: 1,200 and 35.50 have five."""
    return sum(len(f"{figure:.2f}".replace(".", "").strip("0")) for figure in set(np.abs(figures)))


def is_beyond_chance(figures: np.ndarray) -> bool:
    """Round figures often add up by accident. Three different ones, or five significant digits, hardly do."""
    return len(set(figures)) >= 3 or significant_digits(figures) >= 5
