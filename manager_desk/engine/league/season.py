"""Where a season stands, what is left of it, and where each simulated one ends."""

from dataclasses import dataclass, replace
from statistics import median_low
from typing import Literal

import numpy as np
import pandas as pd

from manager_desk.engine.league.matches import appearances, is_called_off, matches_of, pair_names, sides_among
from manager_desk.engine.league.play_off_ties import PlayOffTie, listed_ties, rules_shown
from manager_desk.engine.league.rules import LeagueRules
from manager_desk.engine.league.split import (
    USUAL_MEETINGS,
    is_after_split,
    is_split_already,
    regular_meetings,
    split_table,
)
from manager_desk.engine.league.standings import (
    RECORD,
    Results,
    add_results,
    blank_table,
    clubs_in,
    has_tie_breakers,
    league_table,
    positions,
    ranking_keys,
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
    regular_length: int  # each side's matches before the split, in a league that has one
    ties: tuple[PlayOffTie, ...] = ()  # of the play-offs
    is_top_division: bool = False

    @property
    def is_split(self) -> bool:
        return bool(self.table.group.any())

    @property
    def will_split(self) -> bool:
        return 0 < self.rules.top_group < len(self.table) and not self.is_split

    @property
    def split_lengths(self) -> pd.Series:
        """By club, its matches in a season that splits, if the groups are as the table now has them."""
        is_upper = np.arange(len(self.table)) < self.rules.top_group
        sizes = pd.Series(np.where(is_upper, is_upper.sum(), (~is_upper).sum()), self.table.index)
        return self.regular_length + self.rules.group_meetings * (sizes - 1)

    @property
    def listed_homes(self) -> int:
        """How many of the club's home matches are known of, played or not."""
        return int(((self.matches.home == self.club) & ~is_rearranged(self.matches)).sum())

    @property
    def size(self) -> int | None:
        """How many clubs the league has. None while one club's log may not have met them all."""
        is_whole = self.pasted is not None or pair_names(self.matches).duplicated().any()
        return len(self.table) if is_whole or self.rivals != "unknown" else None

    @property
    def own_ties(self) -> list[PlayOffTie]:
        return [tie for tie in self.ties if self.club in tie.clubs]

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
        their meetings. That completes a double round robin exactly. After a split, each group is completed.
        """
        clubs = pd.Index([*self.table.index, STRANGER])
        listed = self.table.played + appearances(self.fixtures, self.table.index)
        in_groups = self.rivals == "known" and (
            self.is_split or (self.will_split and length > self.regular_length)
        )
        short = ((self.split_lengths if in_groups else length) - listed).to_numpy(int, copy=True)
        groups = (np.arange(len(short)) >= self.rules.top_group) & in_groups
        meetings = self.regular_length // max(len(short) - 1, 1)
        met = np.zeros((len(clubs), len(clubs)), int)
        held = pd.concat([self.matches[self.matches.outcome.notna()], self.fixtures])
        np.add.at(met, sides_among(held, clubs), 1)
        ours = clubs.get_loc(self.club)
        pairs = []
        while short[side := short.argmax() if self.rivals == "known" else ours] > 0:
            short[side] -= 1
            may_meet = (groups == groups[side]) | ((met[side] + met[:, side])[:-1] < meetings)
            free = [each for each in np.flatnonzero((short > 0) & may_meet) if each != side]
            other = min(free, key=lambda each: (met[side, each] + met[each, side], -short[each]), default=-1)
            short[other] -= other >= 0
            hosts = (met[side, other] - met[other, side], met[side].sum() - met[:, side].sum()) <= (0, 0)
            pairs.append((side, other) if hosts else (other, side))
            met[pairs[-1]] += 1
        names = clubs.to_numpy()[np.array(pairs, int).reshape(-1, 2)]
        return pd.DataFrame(names, -1 - np.arange(len(pairs)), ["home", "away"], "str")

    def finish(self, results: Results, group_matches: Results | None = None) -> tuple[np.ndarray, np.ndarray]:
        """Every club's final points and position (clubs × seasons), in the order of `table`.

        If the league splits after those results, `group_matches` has all that could then be played.
        Lots are drawn between clubs that nothing separates.
        """
        clubs = self.table.index
        record = add_results(self.table, results, self.rules)
        meetings = [Results.played(self.matches), results]
        groups = self.table.group.to_numpy()[:, None]
        lots = np.random.default_rng(0).integers(2**15, size=record["points"].shape, dtype="int16")
        lots *= has_tie_breakers(self.table, self.rules)

        def order() -> np.ndarray:
            return positions([*ranking_keys(clubs, record, meetings, self.rules, groups), lots])

        if group_matches is not None:
            groups = order() > self.rules.top_group
            home, away = sides_among(group_matches.fixtures, clubs)
            meetings.append(group_matches.held_if((groups[home] == groups[away]).T))
            record["points"] = self.rules.carried_over(record["points"])
            added = add_results(blank_table(set(clubs)).loc[clubs], meetings[-1], self.rules)
            record = {name: record[name] + added[name] for name in RECORD}
        return record["points"], order()

    def with_play_offs(self, matches: pd.DataFrame, *, rules_are_set: bool) -> "LeagueSeason":
        """With the ties among a season's play-off matches, and rules that have places for them."""
        matches = matches[~is_rearranged(matches)]
        if matches.empty:
            return self
        ties = listed_ties(matches, self.table, self.club, self.rules)
        places = self.table.position.where(np.full(len(self.table), self.rivals == "known"))
        return replace(self, ties=ties, rules=rules_shown(self.rules, ties, places, are_set=rules_are_set))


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
    is_spent = is_rearranged(matches)
    listed = matches[~is_spent]
    meetings = regular_meetings(listed, rules) if 0 < rules.top_group < len(start) else 0
    regular_length = meetings * (len(start) - 1)
    seen = basis is not None or ((matches.home != club) & (matches.away != club)).any()
    if not meetings:
        table = _table_after(start, counted, deductions, rules, matches)
    elif basis is not None and is_split_already(basis, regular_length, rules):
        start = start.assign(group=(basis.row >= rules.top_group).astype(int))
        table = _table_after(start, counted, deductions, rules, matches)
    else:
        later = listed[is_after_split(listed, meetings)]
        is_later = counted.index.isin(later.index)
        early, late = _either_side_of(deductions, later.date.min())
        table = _table_after(start, counted[~is_later], early, rules, matches.drop(later.index))
        if len(later) or (table.played.min() if seen else table.played[club]) >= regular_length:
            table = _table_after(split_table(table, later, rules), counted[is_later], late, rules, matches)
    fixtures = counted[~counted.played & (counted.status != "awarded") & ~is_spent[counted.index]]
    behind = table.played[club] - table.played.drop(club).mean()
    rivals: Rivals = "unknown" if not seen else "stale" if behind > MATCHES_IN_HAND else "known"
    return LeagueSeason(club, rules, table, matches, fixtures, rivals, basis, regular_length)


def _table_after(
    start: pd.DataFrame,
    matches: pd.DataFrame,
    deductions: pd.DataFrame | None,
    rules: LeagueRules,
    meetings: pd.DataFrame,
) -> pd.DataFrame:
    """The `league_table`, less the deductions and indexed by club."""
    if deductions is not None:
        lost = deductions.groupby("club").points.sum().reindex(start.index, fill_value=0)
        start = start.assign(points=start.points - lost)
    return league_table(matches, rules, start, meetings).set_index("club")


def _either_side_of(
    deductions: pd.DataFrame | None, day: pd.Timestamp
) -> tuple[pd.DataFrame | None, pd.DataFrame | None]:
    """Those before the day or undated, and the rest."""
    if deductions is None or "date" not in deductions:
        return deductions, None
    is_late = deductions.date >= day
    return deductions[~is_late], deductions[is_late]


def _basis(matches: pd.DataFrame, club: str, pasted: pd.DataFrame | None) -> pd.DataFrame | None:
    """The pasted table, indexed by club and with its `row`, if it knows more than the matches do.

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
    return table.assign(date=day, row=range(len(table))).sort_values("points", ascending=False, kind="stable")


def is_rearranged(matches: pd.DataFrame) -> pd.Series:
    """Called off, and listed again on a later day. Where pairs meet three times, that takes a fourth."""
    is_listed_again = is_called_off(matches) & matches.duplicated(["home", "away"], keep="last")
    if not is_listed_again.any():
        return is_listed_again
    pairs = pair_names(matches)
    listed = pairs.value_counts()
    usual = median_low(pairs[~is_listed_again].value_counts())
    if usual <= USUAL_MEETINGS:
        return is_listed_again
    return is_listed_again & (is_listed_again.groupby(pairs).cumsum() <= pairs.map(listed) - usual)
