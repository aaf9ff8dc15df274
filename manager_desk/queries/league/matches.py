"""The matches beyond those that bear on the club, and the ones that look wrong."""

from dataclasses import dataclass

import pandas as pd

from manager_desk.engine.league.matches import matches_around, matches_of, tidy_matches
from manager_desk.engine.plausibility import far_from_the_rest, scored_in_future
from manager_desk.queries.league.table import league_season
from manager_desk.records.club import Club, remembered
from manager_desk.records.matches import MATCHES
from manager_desk.records.seasons.tables import PLACEMENTS


@dataclass(frozen=True)
class DoubtfulMatches:
    """Rows of the matches table, as they are stored."""

    scored_early: pd.DataFrame
    far_away: pd.DataFrame  # in time, from all the others
    without_winner: pd.DataFrame  # awarded, but to nobody


@remembered
def matches_seen_by(club: Club, name: str) -> pd.DataFrame:
    """What `Club.matches` would be for another club."""
    return club.matches if name == club.name else tidy_matches(matches_around(club.table(MATCHES), name))


@remembered
def season_matches(club: Club, season: str | None) -> pd.DataFrame:
    """Every club's, tidy."""
    matches = club.table(MATCHES)
    return tidy_matches(matches[matches.season == season])


@remembered
def doubtful_matches(club: Club) -> DoubtfulMatches:
    matches = club.table(MATCHES)
    awarded = tidy_matches(matches[matches.status == "awarded"])
    return DoubtfulMatches(
        matches[scored_in_future(matches, club.today)],
        matches[far_from_the_rest(matches.date)],
        matches.loc[awarded.index[awarded.outcome.isna()]],
    )


def guessed_cup_ties(club: Club, season: str) -> pd.DataFrame:
    """The division's matches that only a guess keeps out of its table."""
    matches = club.table(MATCHES)
    ties = matches[(matches.season == season) & (matches.kind == "cup")]
    is_unlabelled = ties[["competition", "round"]].isna().all(axis="columns")
    is_unstated = club.stored(PLACEMENTS).stated_kind.reindex(ties.index).isna()
    return matches_of(ties[is_unlabelled & is_unstated], league_season(club, season).table.index)


@remembered
def competition_members(club: Club) -> pd.DataFrame:
    """By competition id: how many `matches` it has, and the list of its `clubs`."""
    matches = club.stored(MATCHES).astype({"competition_id": "int64"})
    sides = matches.melt("competition_id", ["home", "away"], value_name="club")
    clubs = sides.drop_duplicates(["competition_id", "club"]).sort_values("club").astype({"club": object})
    members = clubs.groupby("competition_id").club.agg(list)
    return pd.DataFrame({"matches": matches.competition_id.value_counts(), "clubs": members})
