"""The team for a match: the manager's own, or else the best that can be picked."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import pandas as pd

from manager_desk.engine.squad.availability import can_be_picked
from manager_desk.engine.squad.football import FORMATIONS
from manager_desk.engine.squad.lineup import Candidates, Lineup, best_lineup
from manager_desk.engine.squad.shirts import SHIRTS, shirts_of, sides_by_match, starters
from manager_desk.engine.squad.team import Side, arranged, pick_side, with_stand_ins
from manager_desk.queries.own_log import is_to_come, next_match_id, own_log
from manager_desk.queries.squad.assessment import assess, assess_anyone
from manager_desk.queries.squad.availability import TODAY, availability
from manager_desk.queries.squad.ranking import ranking
from manager_desk.queries.squad.recent import recent_line_ups
from manager_desk.queries.squad.selection import pins_for, selection
from manager_desk.records.club import Club, remembered
from manager_desk.records.team_sheets import TEAM_SHEETS


@dataclass(frozen=True)
class MatchTeam:
    match_id: int | None  # None where there is no fixture, and the team is today's
    day: pd.Timestamp
    side: Side
    shirts: pd.DataFrame  # the side as SHIRTS
    as_saved: Side | None  # before anyone stood in for a player who has since dropped out
    absences: pd.DataFrame  # those that rule out someone who is at the club
    doubts: pd.DataFrame

    @property
    def saved(self) -> bool:
        return self.as_saved is not None


class NextLineup(NamedTuple):
    xi: list[str]
    unavailable: list[str]


@remembered
def team_for(club: Club, match_id: int | None) -> MatchTeam:
    """The sheet of a match that is over stays as it was saved. Raises NeedsData without players."""
    as_saved = saved_sides(club).get(match_id or TODAY)
    if as_saved and not is_to_come(club, match_id):
        sheets = club.table(TEAM_SHEETS)
        side = as_saved
        shirts = sheets.loc[sheets.match_id == match_id, SHIRTS.names].reset_index(drop=True)
    else:
        side = side_for(club, match_id)
        shirts = dresser(club)(side)
    here = _at_the_club(club, match_id)
    absences = availability(club).missing(match_id or TODAY)
    doubts = availability(club).doubts(match_id or TODAY)
    return MatchTeam(
        match_id=match_id,
        day=day_of(club, match_id),
        side=side,
        shirts=shirts,
        as_saved=as_saved,
        absences=absences[absences.player_id.isin(here)],
        doubts=doubts[doubts.player_id.isin(here)],
    )


def next_team(club: Club) -> MatchTeam:
    """For the next match, or for today if there is none. Raises NeedsData without players."""
    return team_for(club, next_match_id(club))


def next_lineup(club: Club) -> NextLineup:
    team = next_team(club)
    out = club.squad.name[club.squad.index.isin(team.absences.player_id)]
    return NextLineup(starters(team.shirts).name.tolist(), out.tolist())


def side_for(club: Club, match_id: int | None) -> Side:
    """The saved side, with stand-ins where it needs them, or else the best."""
    if saved := saved_sides(club).get(match_id or TODAY):
        return with_stand_ins(saved, available_for(club, match_id), len(saved.bench))
    return best_side(club, match_id)


@remembered
def best_side(club: Club, match_id: int | None) -> Side:
    """Of those who are available, around the match's pins."""
    pins = pins_for(club, match_id)
    formation = pins.formation if pins.places else ranking(club).formation
    return pick_side(available_for(club, match_id), formation, pins.places, selection(club).bench)


@remembered
def last_side(club: Club, match_id: int | None) -> Side | None:
    """The side of the match before: as it was recorded, or else as it was saved."""
    day = day_of(club, match_id)
    log = own_log(club)
    earlier = log.date[log.index.isin(saved_sides(club)) & (log.date < day) & log.status.isna()]
    saved = saved_sides(club)[earlier.index[-1]] if len(earlier) else None
    line_ups = recent_line_ups(club)
    last_day = line_ups.date[(line_ups.date < day) & (line_ups.started == 1)].max()
    if pd.isna(last_day) or last_day < earlier.max():
        return saved
    line_up = line_ups[line_ups.date == last_day]
    started = line_up.player[line_up.started == 1].tolist()
    if saved and set(started) == set(saved.picks.values()):
        return saved
    bench = line_up.player[line_up.started != 1].tolist()
    return arranged(ranking(club).candidates, started, bench, selection(club).formation)


@remembered
def available_for(club: Club, match_id: int | None) -> Candidates:
    here = _at_the_club(club, match_id)
    return ranking(club).candidates.among(here[~here.isin(availability(club).out_of(match_id or TODAY))])


@remembered
def dresser(club: Club) -> Callable[..., pd.DataFrame]:
    """`shirts_of` for any side, with today's names, numbers, ratings and captain."""
    squad = assess(club)
    players = squad.everyone[["name", "shirt", "rating"]]
    players = players.assign(shirt=players.shirt.mask(squad.everyone.left <= club.today))  # free again
    return partial(shirts_of, players=players, rated=squad.candidates, captains=selection(club).captains)


@remembered
def strongest_team(club: Club) -> tuple[Candidates, Lineup]:
    """For planning: everyone at the club, fit or not, in the chosen formation or else the best."""
    everyone = ranking(club).candidates.among(assess_anyone(club).players.index)
    return everyone, best_lineup(everyone, ranking(club).formation)


@remembered
def saved_sides(club: Club) -> dict[int, Side]:
    """By match."""
    sheets = club.table(TEAM_SHEETS)
    return sides_by_match(sheets[sheets.formation.isin(FORMATIONS)])


def day_of(club: Club, match_id: int | None) -> pd.Timestamp:
    return club.today if match_id is None else own_log(club).date[match_id]


@remembered
def _at_the_club(club: Club, match_id: int | None) -> pd.Index:
    return club.squad.index[can_be_picked(club.squad, day_of(club, match_id))]
