"""Which lines are income and which are costs, and which way their signs run.

Headings and totals say so first, and the lines' own names are a guess. The sheet's result then decides: it
is the sum of the lines, each added or subtracted, and seldom in more than one way.
"""

from collections.abc import Iterator

import numpy as np

from manager_desk.sheets import vocabulary
from manager_desk.sheets.forms.accounts.entries import (
    LONGEST_RUN,
    MOST_SIGNS,
    Entry,
    EntryKind,
    differs,
    every_sign,
    last_place,
    rounding_slack,
    stacked,
)
from manager_desk.sheets.forms.lines import nature_of, side_of_heading

SIGNS = {"income": 1, "cost": -1}


def settle_sides(entries: list[Entry]) -> None:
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


def _take_sides_from_totals(entries: list[Entry]) -> None:
    """Lines with no heading take the side of the "Total income" or "Total costs" beneath them."""
    side = None
    for entry in reversed(entries):
        if entry.is_sum:
            side = None if entry.kind is EntryKind.RESULT else side_of_heading(entry.name) or side
        elif not entry.side and side in SIGNS:
            entry.side = side


def _take_effects_from_signs(lines: list[Entry]) -> None:
    """Costs may be printed as negatives. So may income, by programs that show credits so."""
    sums = {side: sum(line.amounts.sum() for line in lines if line.side == side) for side in SIGNS}
    is_credit_negative = sums["income"] < 0 < sums["cost"]
    effects = {"income": -1 if is_credit_negative else 1, "cost": 1 if sums["cost"] < 0 else -1}
    for line in lines:
        line.effect = effects.get(line.side or "", 0)


class _Equation:
    """The lines, each times its effect, come to the result."""

    def __init__(self, entries: list[Entry], result: Entry, guessed: set[Entry], unit: float) -> None:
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
        """Change as little as will make it hold, if anything will."""
        if not 1 < len(self._lines) <= LONGEST_RUN:
            return False
        for trials, must_be_unique in self._trials():
            gains = trials * self._sums
            trials = trials[(gains > 0).any(axis=1) & (gains < 0).any(axis=1)]
            solutions = self._solutions(trials)
            if len(solutions) == 1 or (len(solutions) and not must_be_unique):
                self._adopt(solutions[0])
                return True
        return False

    def _solutions(self, trials: np.ndarray) -> np.ndarray:
        """Those that hold in most periods. A loss is often printed without its sign."""
        nets = trials @ self._amounts
        stated = (np.nan_to_num(self._result) != 0).sum()
        wrong = differs(np.abs(self._result), np.abs(nets), self._slack).sum(axis=1)
        holds = (2 * wrong < stated) & (wrong == wrong.min(initial=len(self._result)))
        as_printed = holds & (differs(self._result, nets, self._slack).sum(axis=1) == wrong)
        return trials[as_printed if as_printed.any() else holds]

    def _trials(self) -> Iterator[tuple[np.ndarray, bool]]:
        """Sets of effects, the likeliest first, and whether a set counts only if one alone of it holds."""
        count = len(self._lines)
        is_live = self._amounts.any(axis=1)
        unknown = np.flatnonzero((self._effects == 0) & is_live)
        if not len(unknown):
            yield self._effects[None], False
        first_add = np.where(np.tri(count, dtype=bool)[::-1], 1, -1)
        splits = np.where(self._is_guess, np.vstack([first_add, -first_add]), self._effects)
        kept = (splits * self._effects >= 0).all(axis=1)
        yield splits[kept], False
        if 0 < len(unknown) <= MOST_SIGNS:
            trials = np.tile(self._effects, (2 ** len(unknown), 1))
            trials[:, unknown] = every_sign(len(unknown))
            yield trials, True
        yield splits[~kept], False
        if (sections := self._sections.max() + 1) <= MOST_SIGNS:
            yield every_sign(sections)[:, self._sections] * np.where(self._is_guess, 1, self._effects), False
        if not len(unknown):
            yield (self._effects * (1 - 2 * np.eye(count, dtype=int)))[self._is_guess & is_live], True

    def _adopt(self, effects: np.ndarray) -> None:
        """Lines that are added or subtracted together share a side, so a refund stays with its sale."""
        believed = np.array([SIGNS.get(line.side or "", 0) for line in self._lines])
        if (believed * np.sign(effects * self._sums)) @ np.where(self._is_guess, 1, len(effects)) < 0:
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
