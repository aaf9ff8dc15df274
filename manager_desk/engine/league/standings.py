"""League tables, for one season or for thousands of simulated ones at once."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from manager_desk.engine.league.matches import matches_of, sides_among
from manager_desk.engine.league.rules import LeagueRules

RECORD = ("played", "won", "drawn", "lost", "scored", "conceded", "difference", "points")
_GROUPS_APART = 100_000  # more points than any table shows


@dataclass(frozen=True)
class Results:
    """Matches with `home` and `away`, and their goals in each of many seasons (seasons × fixtures)."""

    fixtures: pd.DataFrame
    home_goals: np.ndarray
    away_goals: np.ndarray
    is_held: np.ndarray | None = None  # where some are played in only some of the seasons

    @classmethod
    def played(cls, matches: pd.DataFrame) -> "Results":
        """The one season that really happened, from tidy matches. A walkover with no score counts as 1–0."""
        known = matches[matches.outcome.notna()]
        home_goals = known.home_goals.fillna(known.awarded_home_goals).fillna(known.outcome.clip(lower=0))
        away_goals = known.away_goals.fillna(known.awarded_away_goals).fillna(-known.outcome.clip(upper=0))
        return cls(known, home_goals.to_numpy("int16")[None], away_goals.to_numpy("int16")[None])

    def only(self, wanted: np.ndarray) -> "Results":
        if wanted.all():
            return self
        is_held = None if self.is_held is None else self.is_held[:, wanted]
        return Results(self.fixtures[wanted], self.home_goals[:, wanted], self.away_goals[:, wanted], is_held)

    def held_if(self, is_held: np.ndarray) -> "Results":
        """The others have no goals, and count for nothing."""
        return Results(self.fixtures, self.home_goals * is_held, self.away_goals * is_held, is_held)

    def of(self, club: str) -> "Results":
        return self.only(((self.fixtures.home == club) | (self.fixtures.away == club)).to_numpy())

    def margins(self, club: str) -> np.ndarray:
        """The club's goals less its opponents', for each fixture of `self.of(club)`."""
        own = self.of(club)
        return (own.home_goals - own.away_goals) * np.where(own.fixtures.home == club, 1, -1).astype("int8")


def clubs_in(matches: pd.DataFrame) -> set[str]:
    return {*matches.home.unique(), *matches.away.unique()}


def division(tidy: pd.DataFrame, club: str, season: str) -> pd.DataFrame:
    """That season's league matches between the clubs of the club's division, met or not yet met.

    The division is the competition in which the club plays most. Its other league competitions, such as
    the groups into which a league splits, count in the same table.
    """
    league = tidy[(tidy.season == season) & (tidy.kind == "league")]
    own = matches_of(league, [club])
    if own.empty:
        return own
    members = clubs_in(league[league.competition_id == own.competition_id.mode().iloc[0]]) | clubs_in(own)
    is_between_members = league.home.isin(members) & league.away.isin(members)
    is_stage = is_between_members.groupby(league.competition_id).transform("all")
    return league[is_stage | league.index.isin(own.index)]


def league_table(
    matches: pd.DataFrame,
    rules: LeagueRules,
    start: pd.DataFrame | None = None,
    meetings: pd.DataFrame | None = None,
) -> pd.DataFrame:
    """A row for each club, best first, from one division's tidy matches.

    `start`, indexed by club, is the `RECORD` before those matches, and perhaps each club's `group`. What is
    blank in it stays blank. Head to head counts the `meetings`, if there are more than those matches.
    Clubs that nothing separates share a `position`, and are marked `is_joint`.
    """
    start = blank_table(clubs_in(matches)) if start is None else start
    results = Results.played(matches)
    record = add_results(_less_notional_goals(start, matches), results, rules)
    table = pd.DataFrame({name: values[:, 0] for name, values in record.items()}, start.index)
    table = table.where(start.notna()).assign(group=start.get("group", 0))
    met = [results if meetings is None else Results.played(meetings)]
    keys = ranking_keys(start.index, record, met, rules, table.group.to_numpy()[:, None])
    table["position"] = positions(keys)[:, 0]
    if has_tie_breakers(table, rules):
        table["position"] = table.position.groupby([key[:, 0] for key in keys]).transform("min")
    table["is_joint"] = table.position.duplicated(keep=False)
    return table.reset_index(names="club").sort_values("position", kind="stable")


def ground_table(
    matches: pd.DataFrame, clubs: pd.Index, rules: LeagueRules, last: int, *, at_home: bool
) -> pd.DataFrame:
    """The `league_table` of those clubs' home or away matches alone, with their `form` in the last few."""
    one_sided = matches.assign(**{"away" if at_home else "home": ""})
    form = form_table(one_sided, clubs, rules, last).set_index("club").form
    return league_table(one_sided, rules, blank_table(set(clubs))).join(form, on="club")


def form_table(matches: pd.DataFrame, clubs: pd.Index, rules: LeagueRules, last: int) -> pd.DataFrame:
    """The `league_table` of each club's last few matches, with their outcomes in `form`, the latest last."""
    known = matches[matches.outcome.notna()].reset_index(drop=True)
    hosts = known.assign(club=known.home, away="", own=known.outcome)
    visitors = known.assign(club=known.away, home="", own=-known.outcome)
    latest = pd.concat([hosts, visitors]).sort_index(kind="stable").groupby("club").tail(last)
    table = league_table(latest.reset_index(drop=True), rules, blank_table(set(clubs)))
    return table.assign(form=[latest.own[latest.club == club].astype(int).tolist() for club in table.club])


def has_tie_breakers(table: pd.DataFrame, rules: LeagueRules) -> bool:
    """A pasted table may lack them. Then its own order is all that separates clubs."""
    return bool(table.filter(rules.tie_breakers).notna().all(axis=None))


def blank_table(clubs: set[str]) -> pd.DataFrame:
    return pd.DataFrame(0, pd.Index(sorted(clubs), dtype="str"), RECORD)


def add_results(table: pd.DataFrame, results: Results, rules: LeagueRules) -> dict[str, np.ndarray]:
    """The `RECORD` of a table that is indexed by club, after each season's results (clubs × seasons)."""
    start = np.nan_to_num(table[list(RECORD)].to_numpy(float)).astype("int32")
    record = np.repeat(start.T[..., None], len(results.home_goals), axis=2)
    home, away = sides_among(results.fixtures, table.index)
    for club in range(len(table)):
        hosts = home == club
        visits = away == club
        ours = np.vstack([results.home_goals.T[hosts], results.away_goals.T[visits]])
        theirs = np.vstack([results.away_goals.T[hosts], results.home_goals.T[visits]])
        won, drawn, scored, conceded = (
            each.sum(axis=0, dtype="int32") for each in (ours > theirs, ours == theirs, ours, theirs)
        )
        played = np.full_like(won, len(ours))
        if results.is_held is not None:
            not_held = (~results.is_held.T[hosts | visits]).sum(axis=0, dtype="int32")
            played -= not_held
            drawn -= not_held
        points = rules.points_for_win * won + drawn
        lost = played - won - drawn
        difference = scored - conceded
        record[:, club] += [played, won, drawn, lost, scored, conceded, difference, points]
    return dict(zip(RECORD, record, strict=True))


def ranking_keys(
    clubs: pd.Index,
    record: dict[str, np.ndarray],
    meetings: list[Results],
    rules: LeagueRules,
    groups: np.ndarray,
) -> list[np.ndarray]:
    """What orders the table, the weightiest first (clubs × seasons). `groups` is 1 below a split, else 0."""
    keys = [record["points"] - _GROUPS_APART * groups.astype("int32")]
    for name in rules.tie_breakers:
        keys += _among_equals(clubs, keys[0], meetings, rules) if name == "head to head" else [record[name]]
    return keys


def positions(keys: list[np.ndarray]) -> np.ndarray:
    """Each club's place from 1 (clubs × seasons). Clubs that nothing separates keep their order."""
    return np.lexsort([-key.T for key in reversed(keys)]).argsort().T + 1


def _less_notional_goals(table: pd.DataFrame, matches: pd.DataFrame) -> pd.DataFrame:
    """A walkover gives points alone, so the goal by which `Results.played` has it won is taken off first."""
    walkovers = matches[~matches.played & matches.outcome.notna() & matches.awarded_home_goals.isna()]
    winners = walkovers.home.where(walkovers.outcome > 0, walkovers.away).value_counts()
    losers = walkovers.away.where(walkovers.outcome > 0, walkovers.home).value_counts()
    won = winners.reindex(table.index, fill_value=0)
    lost = losers.reindex(table.index, fill_value=0)
    return table.assign(
        scored=table.scored - won, conceded=table.conceded - lost, difference=table.difference - won + lost
    )


def _among_equals(
    clubs: pd.Index, points: np.ndarray, meetings: list[Results], rules: LeagueRules
) -> list[np.ndarray]:
    """Points, then goal difference, in the matches between clubs that are level on points."""
    earned = np.zeros_like(points)
    difference = np.zeros_like(points)
    seasons = points.shape[1]
    for results in meetings:
        margins = np.broadcast_to(
            (results.home_goals - results.away_goals).T, (len(results.fixtures), seasons)
        )
        is_held = np.broadcast_to(True if results.is_held is None else results.is_held.T, margins.shape)
        for host, visitor, margin, held in zip(
            *sides_among(results.fixtures, clubs), margins, is_held, strict=True
        ):
            level = np.flatnonzero((points[host] == points[visitor]) & held & (min(host, visitor) >= 0))
            for club, own_margin in ((host, margin[level]), (visitor, -margin[level])):
                earned[club, level] += rules.points(own_margin)
                difference[club, level] += own_margin
    return [earned, difference]
