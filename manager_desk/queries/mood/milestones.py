"""What the club is playing for, and the play-offs, promotions, relegations and cups of its past."""

from collections.abc import Iterator
from typing import NamedTuple

from manager_desk.engine.league.matches import fixtures_from
from manager_desk.engine.league.rounds import FINAL, LAST_SIXTEEN, round_rank
from manager_desk.engine.league.ties import Tie, ties_in
from manager_desk.engine.mood.milestones import TABLE_MATCHES, Milestone, MilestoneKind, TableZone
from manager_desk.engine.mood.results import day_number
from manager_desk.queries.league.calendar import league_is_over
from manager_desk.queries.league.finish import open_play_offs
from manager_desk.queries.league.movement import division_changes, season_years
from manager_desk.queries.league.seasons import current_season
from manager_desk.queries.league.table import league_season, this_season
from manager_desk.queries.league.ties import season_ties
from manager_desk.queries.own_log import own_log
from manager_desk.records.club import Club

_MOVES = {1: MilestoneKind.PROMOTED, -1: MilestoneKind.RELEGATED}
FEWEST_ROUNDS = 2  # that make a cup run


class CupProgress(NamedTuple):
    competition: str  # blank if the cup has no name
    rounds_won: int
    rounds_to_final: int | None  # 0 once it is reached, and None if the rounds' names do not say


def milestones(club: Club) -> tuple[Milestone, ...]:
    """The earliest first."""
    in_league = (each for season in season_years(club) for each in _of_season(club, season))
    return tuple(sorted((*in_league, *_cups_won(club)), key=lambda each: each.day))


def place_at_stake(club: Club) -> TableZone | None:
    """None in mid-table, early in the season, once it is over, and without the other clubs' results."""
    if current_season(club) is None or league_is_over(club):
        return None
    season = this_season(club)
    if season.rivals != "known" or season.own.played < TABLE_MATCHES:
        return None
    rules = season.rules
    if season.own.position <= rules.promotion_places:
        return TableZone.PROMOTION
    if season.own.position <= rules.promotion_places + rules.play_off_places:
        return TableZone.PLAY_OFFS
    return TableZone.RELEGATION if season.own.position > len(season.table) - rules.relegation_places else None


def cup_run(club: Club) -> CupProgress | None:
    """The longest of this season's that is still going."""
    runs = [
        _run_of(ties)
        for ties in season_ties(club, current_season(club)).values()
        if ties[-1].last.kind == "cup"
        and ties[-1].state != "lost"
        and not (ties[-1].state == "won" and round_rank(ties[-1].round) == FINAL)
    ]
    longest = max(runs, key=lambda run: run.rounds_won, default=None)
    return longest if longest and longest.rounds_won >= FEWEST_ROUNDS else None


def _run_of(ties: list[Tie]) -> CupProgress:
    last = ties[-1]
    rank = round_rank(last.round)
    to_final = FINAL - rank - (last.state == "won") if rank and rank >= LAST_SIXTEEN else None
    return CupProgress(
        last.matches.competition.fillna("").iloc[-1], sum(t.state == "won" for t in ties), to_final
    )


def _cups_won(club: Club) -> Iterator[Milestone]:
    log = own_log(club)
    cups = log[log.kind == "cup"].dropna(subset="round")
    finals = cups[cups["round"].map(round_rank) == FINAL]
    for _, legs in finals.groupby(["season", "competition"], dropna=False):
        if (final := ties_in(legs)[-1]).state == "won":
            yield Milestone(int(day_number(final.last.date)), MilestoneKind.CUP_WON)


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
