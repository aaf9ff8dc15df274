"""The matches table made ready for the models, and one club's view of it."""

from collections.abc import Collection

import numpy as np
import pandas as pd

from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.league.guessing.competitions import guess_competitions, with_knockouts
from manager_desk.engine.league.guessing.seasons import first_years, guess_seasons
from manager_desk.engine.plausibility import far_from_the_rest
from manager_desk.engine.tables import MATCHES

FEWEST_OPPONENTS = 6
NEW_DIVISION = 0.6  # a club has changed division if this share of its opponents are new
_YEARS = 4096  # a club's number and a year make one key
SCORE = ["home_goals", "away_goals"]
KICKS = ["home_kicks", "away_kicks"]  # of a shoot-out
TIDY_MATCHES = Table(
    "tidy matches",
    (
        *MATCHES.columns,
        Column("competition_id", Kind.INTEGER, help="The same for all of one season's competition"),
        Column("year", Kind.INTEGER, help="In which the season began"),
        Column("played", Kind.FLAG, help="It was played to the end, and stands as played"),
        Column("outcome", Kind.INTEGER, help="1, 0 or −1 for the home side, as the league counts it"),
        *(Column(f"awarded_{name}", Kind.INTEGER, help="The score that the league set") for name in SCORE),
    ),
)


def tidy_matches(matches: pd.DataFrame) -> pd.DataFrame:
    """As `TIDY_MATCHES`, in an order that the given one does not affect, keeping the index.

    Seasons and competitions are guessed, unless a club file has given each match its `competition_id`.
    Only a played match has a score, and an awarded one has no crowd either, so models learn nothing from it.
    """
    tidy = MATCHES.conform(matches)
    is_placed = "competition_id" in matches and matches.competition_id.notna().all()
    if is_placed:
        tidy["competition_id"] = matches.competition_id.to_numpy("int64")
    tidy = tidy.dropna(subset=["date", "home", "away"])
    tidy["date"] = tidy.date.dt.normalize()
    tidy = tidy.sort_values(["date", "home", "away", *SCORE, "attendance"])
    if not is_placed:
        tidy["kind"] = with_knockouts(tidy)
        tidy["season"] = guess_seasons(tidy)
        tidy = tidy.assign(**guess_competitions(tidy))
    return tidy.assign(year=first_years(tidy), **_results(tidy))


def matches_around(matches: pd.DataFrame, club: str) -> pd.DataFrame:
    """Of matches that have their `competition_id`, those that bear on the club; or all, if it has none.

    They are its own, its whole division's, and those of each side that it meets, in that season and the
    one before. A county's other divisions tell the models nothing more, and would only slow them.
    A match with a mistyped year is left out.
    """
    matches = matches[~far_from_the_rest(matches.date)]
    own = matches_of(matches, [club])
    if own.empty:
        return matches
    in_division = matches.competition_id.isin(own.competition_id[own.kind == "league"]).to_numpy()
    year = first_years(matches)
    sides = pd.factorize(np.concatenate([matches.home.to_numpy(object), matches.away.to_numpy(object)]))[0]
    side_years = sides.reshape(2, -1) * _YEARS + year
    is_own = matches.index.isin(own.index)
    met = side_years[:, in_division | (is_own & (matches.kind != "friendly").to_numpy())]
    return matches[is_own | np.isin(side_years, [met, met - 1]).any(axis=0)]


def is_called_off(matches: pd.DataFrame) -> pd.Series:
    return matches.status.isin(["postponed", "abandoned"])


def replays_of(matches: pd.DataFrame, abandoned: pd.Series) -> pd.Index:
    """The matches that are listed only because those were abandoned: one meeting more than is usual."""
    replays = []
    for match in matches[abandoned].itertuples():
        rest = matches[(matches.competition_id == match.competition_id) & (matches.status != "postponed")]
        meetings = rest[(rest.home == match.home) & (rest.away == match.away)].sort_values("date")
        usual = rest.groupby(["home", "away"]).size().quantile(0.5, interpolation="lower")
        if len(meetings) > usual:
            replays += list(meetings.index[meetings.date > match.date][:1])
    return pd.Index(replays, dtype=matches.index.dtype)


def matches_of(matches: pd.DataFrame, clubs: Collection[str]) -> pd.DataFrame:
    """Those in which any of these clubs plays."""
    return matches[matches.home.isin(clubs) | matches.away.isin(clubs)]


def pair_names(matches: pd.DataFrame) -> pd.Series:
    """A label that is the same for all of two clubs' meetings, at either ground."""
    is_in_order = matches.home < matches.away
    return (
        matches.home.where(is_in_order, matches.away) + "\n" + matches.away.where(is_in_order, matches.home)
    )


def sides_among(matches: pd.DataFrame, clubs: pd.Index) -> tuple[np.ndarray, np.ndarray]:
    """Where each match's home and away sides are among those clubs, or −1."""
    return clubs.get_indexer(pd.Index(matches.home)), clubs.get_indexer(pd.Index(matches.away))


def appearances(matches: pd.DataFrame, clubs: pd.Index) -> pd.Series:
    """In how many of the matches each club plays."""
    return pd.concat([matches.home, matches.away]).value_counts().reindex(clubs, fill_value=0)


def club_log(tidy: pd.DataFrame, club: str) -> pd.DataFrame:
    """The club's own matches, with `at_home`, `opponent`, `goals_for` and `goals_against` added."""
    log = matches_of(tidy, [club])
    at_home = log.home == club
    return log.assign(
        at_home=at_home,
        opponent=log.away.where(at_home, log.home),
        goals_for=log.home_goals.where(at_home, log.away_goals),
        goals_against=log.away_goals.where(at_home, log.home_goals),
    )


def fixtures_from(tidy: pd.DataFrame, day: pd.Timestamp) -> pd.DataFrame:
    """The matches still to be played on that day or later. The first is the next match."""
    return tidy[~tidy.played & tidy.status.isna() & (tidy.date >= day)]


def without_results(tidy: pd.DataFrame, day: pd.Timestamp) -> pd.DataFrame:
    """The matches that should have been played before that day."""
    return tidy[~tidy.played & tidy.status.isna() & (tidy.date < day)]


def _results(matches: pd.DataFrame) -> dict[str, np.ndarray]:
    """The columns that depend on each match's status. The winner of an awarded match is in `advanced`."""
    goals = matches[SCORE].to_numpy().T
    is_awarded = (matches.status == "awarded").to_numpy()
    played = ~np.isnan(goals).any(axis=0) & ~is_called_off(matches).to_numpy() & ~is_awarded
    by_goals = np.sign(goals[0] - goals[1])
    by_award = np.select(
        [matches.advanced == matches.home, matches.advanced == matches.away], [1, -1], by_goals
    )
    scores = np.where(played, goals, np.nan)
    awarded = np.where(is_awarded & (by_award == by_goals), goals, np.nan)
    return {
        "played": played,
        "outcome": np.select([played, is_awarded], [by_goals, by_award], np.nan),
        "attendance": np.where(is_awarded, np.nan, matches.attendance),
        **dict(zip(SCORE, scores, strict=True)),
        **{f"awarded_{name}": each for name, each in zip(SCORE, awarded, strict=True)},
    }


def has_changed_division(before: set[str], after: set[str]) -> bool | None:
    """By the two seasons' opponents. None if there are too few to tell."""
    if min(len(before), len(after)) < FEWEST_OPPONENTS:
        return None
    return len(after - before) >= NEW_DIVISION * len(after)
