"""The club's knockout ties, in cups and play-offs."""

from manager_desk.engine.league.ties import Tie, knockout_matches, ties_in
from manager_desk.queries.league.own_log import own_log
from manager_desk.queries.league.seasons import current_season
from manager_desk.records.club import Club, remembered


@remembered
def season_ties(club: Club, season: str | None) -> dict[int, list[Tie]]:
    """By competition id."""
    log = own_log(club)
    groups = knockout_matches(log[log.season == season]).groupby("competition_id", sort=False)
    return {int(matches.competition_id.iloc[0]): ties_in(matches) for _, matches in groups}


def level_ties(club: Club, season: str | None = None) -> list[Tie]:
    """Those that were drawn, with no word of what happened next. By default, this season's."""
    runs = season_ties(club, season or current_season(club)).values()
    return [ties[-1] for ties in runs if ties[-1].state == "level"]


def level_tie_of(club: Club, match_id: int) -> Tie | None:
    """The tie that this match has left level, if it has."""
    ties = level_ties(club, own_log(club).season[match_id])
    return next((tie for tie in ties if match_id in tie.matches.index), None)
