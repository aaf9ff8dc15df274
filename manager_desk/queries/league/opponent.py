"""What the club's file knows of a side that it meets."""

from dataclasses import dataclass

import pandas as pd

from manager_desk.engine.league.matches import club_log, fixtures_from
from manager_desk.engine.league.season import MATCHES_IN_HAND
from manager_desk.engine.league.tallies import TALLY, home_and_away, other_meetings
from manager_desk.queries.league.table import league_season
from manager_desk.queries.own_log import own_log, own_matches
from manager_desk.records.club import Club, remembered


@dataclass(frozen=True)
class Opponent:
    """The frames of matches are `club_log`s of those before this one, earliest first."""

    match: pd.Series
    results: pd.DataFrame  # theirs this season, from their side; empty unless nearly all are loaded
    our_results: pd.DataFrame  # this season's, without friendlies
    their_record: pd.DataFrame  # `home_and_away` in the league; from a pasted table, only its "all"
    our_record: pd.DataFrame
    standing: pd.Series | None  # their row of our league's table, if that is known
    other_meetings: pd.DataFrame  # in this competition, whether before this match or after
    meetings: pd.DataFrame  # from our side


def coming_matches(club: Club) -> pd.DataFrame:
    return fixtures_from(own_matches(club), club.today)


@remembered
def opponent(club: Club, match_id: int) -> Opponent:
    ours = own_log(club)
    match = ours.loc[[match_id]].iloc[0]
    theirs = club_log(club.matches[club.matches.season == match.season], match.opponent)
    theirs = theirs[theirs.outcome.notna() & (theirs.kind != "friendly")]
    league = league_season(club, match.season)
    is_placed = league.rivals == "known" and league.table.played.get(match.opponent, 0) > 0
    standing = league.table.loc[[match.opponent]].iloc[0] if is_placed else None
    missing = 0 if standing is None else standing.played - (theirs.kind == "league").sum()
    is_loaded = (theirs.opponent != club.name).any() and missing <= MATCHES_IN_HAND
    results = theirs[theirs.date < match.date] if is_loaded else theirs[:0]
    earlier = ours[ours.date < match.date]
    our_results = earlier[(earlier.season == match.season) & (earlier.kind != "friendly")].dropna(
        subset="outcome"
    )
    record = home_and_away(results[results.kind == "league"])
    if standing is not None and not is_loaded and pd.isna(match.outcome):
        record = pd.DataFrame([standing[TALLY.names]], pd.Index(["all"]), dtype=float)
    return Opponent(
        match=match,
        results=results,
        our_results=our_results,
        their_record=record if record.played.any() else record[:0],
        our_record=home_and_away(our_results[our_results.kind == "league"]),
        standing=standing,
        other_meetings=other_meetings(ours, match),
        meetings=earlier[(earlier.opponent == match.opponent) & earlier.outcome.notna()],
    )
