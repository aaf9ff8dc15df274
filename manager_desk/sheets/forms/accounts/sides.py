"""Which lines are income and which are costs, and which way their signs run.

Headings and totals say so first, and the lines' own names are a guess. The sheet's result then decides: it
is the sum of the lines, each added or subtracted, and seldom in more than one way.
"""

from collections.abc import Iterator
from itertools import product

import numpy as np

from manager_desk.sheets import vocabulary
from manager_desk.sheets.forms.accounts.entries import (
    LONGEST_RUN,
    MOST_SIGNS,
    EntryKind,
    PrintedRow,
    differs,
    every_sign,
    last_place,
    rounding_slack,
    significant_digits,
    stacked,
)
from manager_desk.sheets.forms.lines import nature_of, side_of_heading

SIGNS = {"income": 1, "cost": -1}
# Where a line's name counts 1: that the result is printed with its true sign, and that income comes first.
FOR_PRINTED_SIGN = 1.5
FOR_INCOME_FIRST = 1
SEARCH_ODDS = 100  # against a search through many signs meeting the result by chance


def settle_sides(entries: list[PrintedRow]) -> None:
    """Give each line its `side` and `effect`, as far as the sheet shows them."""
    _take_sides_from_totals(entries)
    lines = [entry for entry in entries if entry.is_money]
    guessed = {line for line in lines if not line.side}
    for line in guessed:
        named = nature_of(line.name).side
        line.side = named if named in SIGNS else None
    _take_effects_from_signs(lines)
    unit = last_place(entries)
    last_sum = next((entry for entry in reversed(entries) if entry.is_sum), None)
    since = 0
    for number, entry in enumerate(entries):
        is_bare_end = entry is last_sum and not entry.opener and not side_of_heading(entry.name)
        if entry.is_stated and (entry.kind is EntryKind.RESULT or is_bare_end):
            for start in sorted({0, since}):
                if _Equation(entries[start:number], entry, guessed, unit).solve():
                    guessed -= set(entries[start:number])
                    entry.kind = EntryKind.RESULT
                    break
            since = number
    for line in lines:
        line.path = [heading for heading in line.path if not vocabulary.meaning("side", heading)]


def _take_sides_from_totals(entries: list[PrintedRow]) -> None:
    """Lines with no heading take the side of the "Total income" or "Total costs" beneath them."""
    side = None
    for entry in reversed(entries):
        if entry.is_sum:
            side = None if entry.kind is EntryKind.RESULT else side_of_heading(entry.name) or side
        elif not entry.side and side in SIGNS:
            entry.side = side


def _take_effects_from_signs(lines: list[PrintedRow]) -> None:
    """Costs may be printed as negatives. So may income, by programs that show credits so."""
    sums = {side: sum(line.amounts.sum() for line in lines if line.side == side) for side in SIGNS}
    is_credit_negative = sums["income"] < 0 < sums["cost"]
    effects = {"income": -1 if is_credit_negative else 1, "cost": 1 if sums["cost"] < 0 else -1}
    for line in lines:
        line.effect = effects.get(line.side or "", 0)


class _Equation:
    """The lines, each times its effect, come to the result."""

    def __init__(
        self, entries: list[PrintedRow], result: PrintedRow, guessed: set[PrintedRow], unit: float
    ) -> None:
        sections = np.cumsum([entry.is_heading or entry.is_sum for entry in entries])
        self._lines = [entry for entry in entries if entry.is_money]
        self._sections = np.unique(sections[[entry.is_money for entry in entries]], return_inverse=True)[1]
        self._result = result.figures
        self._amounts = stacked(self._lines, len(result.figures))
        self._sums = self._amounts.sum(axis=1)
        self._effects = np.array([line.effect for line in self._lines], int)
        self._is_guess = np.array([line in guessed for line in self._lines], bool)
        self._slack = rounding_slack(unit, len(self._lines))

    def solve(self) -> bool:
        """Change as little as will make it hold, if anything will. A loss may be printed with no sign."""
        if not 1 < len(self._lines) <= LONGEST_RUN:
            return False
        digits = significant_digits(self._result[np.isfinite(self._result)])
        for is_signed, (trials, is_search) in product((True, False), list(self._trials())):
            gains = trials * self._sums
            solutions = self._solutions(
                trials[(gains > 0).any(axis=1) & (gains < 0).any(axis=1)], is_signed=is_signed
            )
            is_no_chance = len(solutions) == 1 and len(trials) * SEARCH_ODDS <= 10 ** min(digits, 20)
            if len(solutions) and (is_no_chance or not is_search):
                self._adopt(solutions[0])
                return True
        return False

    def _solutions(self, trials: np.ndarray, *, is_signed: bool) -> np.ndarray:
        """Those that hold in the most periods, and in more than half of them."""
        nets = trials @ self._amounts
        result = self._result if is_signed else np.abs(self._result)
        wrong = differs(result, nets if is_signed else np.abs(nets), self._slack).sum(axis=1)
        stated = np.count_nonzero(np.nan_to_num(self._result))
        return trials[(2 * wrong < stated) & (wrong == wrong.min(initial=stated))]

    def _trials(self) -> Iterator[tuple[np.ndarray, bool]]:
        """Sets of effects, the likeliest first, and whether a set is so large that one may hold by chance."""
        count = len(self._lines)
        is_live = self._amounts.any(axis=1)
        unknown = np.flatnonzero((self._effects == 0) & is_live)
        if not len(unknown):
            yield self._effects[None], False
        first_add = np.where(np.tri(count, dtype=bool)[::-1], 1, -1)
        splits = np.where(self._is_guess, np.vstack([first_add, -first_add]), self._effects)
        kept = (splits * self._effects >= 0).all(axis=1)
        yield splits[kept], False
        yield splits[~kept], False
        if 0 < len(unknown) <= MOST_SIGNS:
            trials = np.tile(self._effects, (2 ** len(unknown), 1))
            trials[:, unknown] = every_sign(len(unknown))
            yield trials, True
        if (sections := self._sections.max() + 1) <= MOST_SIGNS:
            yield every_sign(sections)[:, self._sections] * np.where(self._is_guess, 1, self._effects), False
        if not len(unknown):
            yield (self._effects * (1 - 2 * np.eye(count, dtype=int)))[self._is_guess & is_live], True

    def _adopt(self, effects: np.ndarray) -> None:
        """Lines that are added or subtracted together share a side, so a refund stays with its sale."""
        if self._belief_in(effects) < 0:
            effects = -effects  # the result is a deficit, or shows credits as negatives
        gains = effects * self._sums
        is_signed = len(set(effects[gains != 0])) == 1
        for number, line in enumerate(self._lines):
            if effects[number] == line.effect and not (self._is_guess[number] and is_signed):
                continue
            alike = (self._sections == self._sections[number]) & (effects == effects[number])
            gain = gains[number] if is_signed and self._is_guess[number] else gains[alike].sum()
            line.effect = int(effects[number])
            line.side = "income" if gain > 0 else "cost" if gain < 0 else line.side

    def _belief_in(self, effects: np.ndarray) -> float:
        """How much speaks for these effects, and against their opposites. A heading outweighs all else."""
        sides = np.sign(effects * self._sums)
        believed = np.array([SIGNS.get(line.side or "", 0) for line in self._lines])
        weights = np.where(self._is_guess, 1, len(effects) + FOR_PRINTED_SIGN)
        is_as_printed = np.nansum(self._result * (effects @ self._amounts)) > 0
        for_result = FOR_PRINTED_SIGN if is_as_printed else -FOR_PRINTED_SIGN
        return float((believed * sides) @ weights + for_result + FOR_INCOME_FIRST * sides[sides != 0][0])
