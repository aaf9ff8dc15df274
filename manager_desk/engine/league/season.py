"""Where a season stands, what is left of it, and where each simulated one ends."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from manager_desk.engine.league.matches import appearances, is_called_off, matches_of, sides_among
from manager_desk.engine.league.standings import (
    RECORD,
    LeagueRules,
    Results,
    add_results,
    blank_table,
    clubs_in,
    league_table,
    positions,
)

MATCHES_IN_HAND = 2  # rivals who are further behind the club than this, on average, have results missing
STRANGER = ""  # the opponent in a match that is assumed, but against nobody known

Rivals = Literal["known", "stale", "unknown"]


@dataclass(frozen=True)
class LeagueSeason:
    club: str
    rules: LeagueRules
    table: pd.DataFrame  # today's, indexed by club, best first
    matches: pd.DataFrame  # the division's, as listed
    fixtures: pd.DataFrame  # those of them that the table does not count yet
    rivals: Rivals
    pasted: pd.DataFrame | None  # the table, indexed by club, that today's is built on

    @property
    def own(self) -> pd.Series:
        return self.table.loc[[self.club]].iloc[0]

    @property
    def matches_behind(self) -> float:
        """How many fewer than the club its rivals have played, on average."""
        return self.own.played - self.table.played.drop(self.club).mean()

    def unlisted(self, length: int) -> pd.DataFrame:
        """The matches that would bring each side up to `length`, numbered −1, −2 and so on.

        The side with most to play meets the one that it has met least, at the ground that has had fewer of
        their meetings. That completes a double round robin exactly.
        """
        clubs = pd.Index([*self.table.index, STRANGER])
        listed = self.table.played + appearances(self.fixtures, self.table.index)
        short = (length - listed).to_numpy(int, copy=True)
        met = np.zeros((len(clubs), len(clubs)), int)
        held = pd.concat([self.matches[self.matches.outcome.notna()], self.fixtures])
        np.add.at(met, sides_among(held, clubs), 1)
        ours = clubs.get_loc(self.club)
        pairs = []
        while short[side := short.argmax() if self.rivals == "known" else ours] > 0:
            short[side] -= 1
            free = [each for each in np.flatnonzero(short > 0) if each != side]
            other = min(free, key=lambda each: (met[side, each] + met[each, side], -short[each]), default=-1)
            short[other] -= other >= 0
            hosts = (met[side, other] - met[other, side], met[side].sum() - met[:, side].sum()) <= (0, 0)
            pairs.append((side, other) if hosts else (other, side))
            met[pairs[-1]] += 1
        names = clubs.to_numpy()[np.array(pairs, int).reshape(-1, 2)]
        return pd.DataFrame(names, -1 - np.arange(len(pairs)), ["home", "away"], "str")

    def finish(self, results: Results) -> tuple[np.ndarray, np.ndarray]:
        """Every club's final points and position (clubs × seasons), in the order of `table`."""
        record = add_results(self.table, results, self.rules)
        meetings = [Results.played(self.matches), results]
        return record["points"], positions(self.table.index, record, meetings, self.rules)


def season_so_far(
    matches: pd.DataFrame,
    club: str,
    rules: LeagueRules,
    pasted: pd.DataFrame | None = None,
    deductions: pd.DataFrame | None = None,
) -> LeagueSeason:
    """The season of one division's tidy matches.

    `pasted` is a table with `date`, `club` and the `RECORD`. It stands for everything up to its date, unless
    the matches hold as many results themselves. `deductions` has `club`, `points` and perhaps a `date`.
    """
    counted = matches
    start = blank_table(clubs_in(matches) | {club})
    if (basis := _basis(matches, club, pasted)) is not None:
        day = basis.date.max()
        counted = matches[(matches.date > day) | is_called_off(matches)]
        start = basis[list(RECORD)]
        deductions = None if deductions is None else deductions[deductions.date > day]
    if deductions is not None:
        lost = deductions.groupby("club").points.sum().reindex(start.index, fill_value=0)
        start = start.assign(points=start.points - lost)
    table = league_table(counted, rules, start).set_index("club")
    fixtures = counted[
        ~counted.played & (counted.status != "awarded") & ~_is_rearranged(matches)[counted.index]
    ]
    behind = table.played[club] - table.played.drop(club).mean()
    seen = basis is not None or ((matches.home != club) & (matches.away != club)).any()
    rivals: Rivals = "unknown" if not seen else "stale" if behind > MATCHES_IN_HAND else "known"
    return LeagueSeason(club, rules, table, matches, fixtures, rivals, basis)


def _basis(matches: pd.DataFrame, club: str, pasted: pd.DataFrame | None) -> pd.DataFrame | None:
    """The pasted table, indexed by club, if it knows more than the matches do.

    One that was copied on a match day, but does not count the club's match yet, is the day before's.
    """
    if pasted is None or club not in pasted.club.to_numpy():
        return None
    table = pasted.drop_duplicates("club").set_index("club")
    day = table.date.max()
    own = matches_of(matches, [club])
    if (own.date == day).any() and table.played[club] == own.outcome[own.date < day].count():
        day -= pd.Timedelta(days=1)
    if table.played.sum() <= 2 * matches.outcome[matches.date <= day].count():
        return None
    return table.assign(date=day).sort_values("points", ascending=False, kind="stable")


def _is_rearranged(matches: pd.DataFrame) -> pd.Series:
    """Called off, and listed again on a later day."""
    return is_called_off(matches) & matches.duplicated(["home", "away"], keep="last")
