"""The spectators whom a plan adds to the home matches."""

from collections.abc import Iterable
from datetime import date
from typing import Self

import numpy as np
import pandas as pd
from msgspec import Struct, structs

LEARNT_AFTER = pd.Timedelta(days=180)  # by then the crowd forecast has caught up with a change
FARTHEST_MATCH = pd.Timedelta(weeks=4)


class AddedCrowds(Struct, frozen=True):
    """From one cause: the team's results, or a change that the user supposes."""

    by_day: tuple[tuple[date, float], ...]  # for each home match that was foreseen
    doubt: float = 0  # the standard deviation, as a share
    is_supposed: bool = False

    @classmethod
    def of(cls, days: pd.Series, people: np.ndarray, doubt: float, *, is_supposed: bool) -> Self:
        by_day = pd.Series(people, dtype=float).groupby(days.to_numpy()).mean()
        pairs = zip(pd.DatetimeIndex(by_day.index).date, by_day.tolist(), strict=True)
        return cls(tuple(pairs), float(doubt), is_supposed)

    def on(self, days: pd.Series) -> np.ndarray:
        """A match that has since been moved or listed gets what the nearest foreseen one did."""
        if not self.by_day:
            return np.zeros(len(days))
        foreseen, people = zip(*self.by_day, strict=True)
        gaps = np.abs(days.to_numpy("datetime64[D]")[:, None] - np.array(foreseen, "datetime64[D]"))
        return np.array(people)[gaps.argmin(axis=1)] * (gaps.min(axis=1) <= FARTHEST_MATCH)

    def at(self, home: pd.DataFrame) -> np.ndarray:
        """By row of HOME_MATCHES."""
        return self.on(home.date) * ((home.coming | home.assumed) & ~home.settled).to_numpy()

    def unlearnt(self, today: pd.Timestamp) -> Self:
        """The crowd forecast learns from every match, so what has to be added to it fades."""
        began = next((pd.Timestamp(day) for day, people in self.by_day if people), today)
        share = 1 - float(np.clip((today - began) / LEARNT_AFTER, 0, 1))
        return structs.replace(self, by_day=tuple((day, share * people) for day, people in self.by_day))

    @property
    def adds_any(self) -> bool:
        return any(people for _, people in self.by_day)


def added_on(causes: Iterable[AddedCrowds], days: pd.Series) -> np.ndarray:
    return sum((cause.on(days) for cause in causes), np.zeros(len(days)))


def added_at(causes: Iterable[AddedCrowds], home: pd.DataFrame) -> np.ndarray:
    """By row of HOME_MATCHES."""
    return sum((cause.at(home) for cause in causes), np.zeros(len(home)))
