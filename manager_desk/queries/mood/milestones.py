"""The play-offs, promotions and relegations that the club's fans have seen."""

from collections.abc import Iterator

from manager_desk.engine.league.matches import fixtures_from
from manager_desk.engine.mood.milestones import Milestone, MilestoneKind
from manager_desk.engine.mood.results import day_number
from manager_desk.queries.league.calendar import league_is_over
from manager_desk.queries.league.finish import open_play_offs
from manager_desk.queries.league.movement import division_changes, season_years
from manager_desk.queries.league.own_log import own_log
from manager_desk.queries.league.seasons import current_season
from manager_desk.queries.league.table import league_season
from manager_desk.records.club import Club

_MOVES = {1: MilestoneKind.PROMOTED, -1: MilestoneKind.RELEGATED}


def milestones(club: Club) -> tuple[Milestone, ...]:
    """The earliest first."""
    return tuple(each for season in season_years(club) for each in _of_season(club, season))


def _of_season(club: Club, season: str) -> Iterator[Milestone]:
    log = own_log(club)
    matches = log[(log.season == season) & log.kind.isin(["league", "play-off"])]
    played = matches[matches.played]
    league = played[played.kind == "league"]
    is_current = season == current_season(club)
    if league.empty or (is_current and not league_is_over(club)):
        return
    if (matches.kind == "play-off").any():
        in_play_offs = any(tie.for_promotion for tie in league_season(club, season).own_ties)
    else:
        in_play_offs = is_current and open_play_offs(club) == "promotion"
    if in_play_offs:
        yield Milestone(int(day_number(league.date.max())), MilestoneKind.PLAY_OFFS_REACHED)
    move = division_changes(club).get(season_years(club)[season] + 1)
    if move is not None and (move or in_play_offs) and fixtures_from(matches, club.today).empty:
        yield Milestone(int(day_number(played.date.max())), _MOVES.get(move, MilestoneKind.PLAY_OFFS_LOST))
