"""What the club's file knows of a side that it is to meet."""

from dataclasses import dataclass

import pandas as pd

from manager_desk.engine.league.matches import club_log, fixtures_from
from manager_desk.engine.league.tallies import home_and_away, reverse_fixture
from manager_desk.queries.league.own_log import own_log, own_matches
from manager_desk.queries.league.table import league_season
from manager_desk.records.club import Club, remembered


@dataclass(frozen=True)
class Opponent:
    """The frames of matches are `club_log`s, earliest first."""

    match: pd.Series
    results: pd.DataFrame  # theirs this season, from their side; empty if only ours are loaded
    their_record: pd.DataFrame  # `home_and_away` in the league, of those results
    our_record: pd.DataFrame
    standing: pd.Series | None  # their row of our league's table, if that is known
    reverse: pd.Series | None
    meetings: pd.DataFrame  # from our side


def coming_matches(club: Club) -> pd.DataFrame:
    return fixtures_from(own_matches(club), club.today)


@remembered
def opponent(club: Club, match_id: int) -> Opponent:
    ours = own_log(club)
    match = ours.loc[[match_id]].iloc[0]
    theirs = club_log(club.matches[club.matches.season == match.season], match.opponent)
    theirs = theirs[theirs.outcome.notna() & (theirs.kind != "friendly")]
    results = theirs if (theirs.opponent != club.name).any() else theirs[:0]
    league = league_season(club, match.season)
    is_placed = league.rivals == "known" and league.table.played.get(match.opponent, 0) > 0
    return Opponent(
        match=match,
        results=results,
        their_record=home_and_away(results[results.kind == "league"]),
        our_record=home_and_away(ours[(ours.season == match.season) & (ours.kind == "league")]),
        standing=league.table.loc[match.opponent] if is_placed else None,
        reverse=reverse_fixture(ours, match),
        meetings=ours[(ours.opponent == match.opponent) & ours.outcome.notna()],
    )
