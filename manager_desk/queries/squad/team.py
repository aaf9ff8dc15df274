"""The team for a match: as it was saved, or else the best that can be picked."""

from dataclasses import dataclass
from typing import NamedTuple, cast

import pandas as pd

from manager_desk.engine.league.matches import fixtures_from
from manager_desk.engine.squad.availability import at_the_club, missing, not_over
from manager_desk.engine.squad.football import FORMATIONS
from manager_desk.engine.squad.lineup import Candidates, Lineup, pick_lineup, rank_formations
from manager_desk.engine.squad.shirts import SHIRTS, starters
from manager_desk.engine.squad.team import PickedTeam, pick_team
from manager_desk.queries.league.own_log import next_match, own_log
from manager_desk.queries.squad.assessment import assess, assess_anyone
from manager_desk.records.club import Club, remembered
from manager_desk.records.squad import ABSENCES
from manager_desk.records.team_sheets import TEAM_SHEETS, Selection


@dataclass(frozen=True)
class MatchTeam:
    match_id: int | None  # None where there is no fixture, and the team is today's
    day: pd.Timestamp
    picked: PickedTeam
    absences: pd.DataFrame  # as ABSENCES: those that rule out someone who is at the club
    saved: bool
    shirts: pd.DataFrame  # as SHIRTS: the saved team, or else the picked one


class NextLineup(NamedTuple):
    xi: list[str]
    unavailable: list[str]


@remembered
def team_for(club: Club, match_id: int | None) -> MatchTeam:
    squad = assess(club)
    log = own_log(club)
    day = club.today if match_id is None else log.date[match_id]
    is_cup_tie = match_id is not None and log.kind[match_id] == "cup"
    here = squad.everyone.index[at_the_club(squad.everyone, day)]
    absences = missing(club.table(ABSENCES), day, cup=is_cup_tie)
    absences = absences[absences.player_id.isin(here)]
    available = squad.candidates.among(here[~here.isin(absences.player_id)])
    selection = club.document(Selection)
    picked = pick_team(available, selection.formation, selection.pins, selection.bench)
    sheets = club.table(TEAM_SHEETS)
    saved = sheets.loc[sheets.match_id == match_id, SHIRTS.names]
    shirts = saved if len(saved) else picked.shirts(squad.everyone)
    return MatchTeam(match_id, day, picked, absences, len(saved) > 0, shirts)


def next_team(club: Club) -> MatchTeam:
    """For the next match, or for today if there is none. Raises NeedsData without players."""
    match = next_match(club)
    return team_for(club, None if match is None else cast(int, match.name))


def next_lineup(club: Club) -> NextLineup:
    team = next_team(club)
    out = club.squad.name[club.squad.index.isin(team.absences.player_id)]
    return NextLineup(starters(team.shirts).name.tolist(), out.tolist())


def open_absences(club: Club) -> pd.DataFrame:
    """As ABSENCES: those under way today, or still to come."""
    return not_over(club.table(ABSENCES), club.today)


@remembered
def matches_to_pick_for(club: Club) -> pd.DataFrame:
    """From the club's log, with `saved` and `is_coming`: the fixtures, then past matches with a sheet."""
    log = own_log(club)
    coming = fixtures_from(log, club.today).index
    log = log.assign(saved=log.index.isin(club.table(TEAM_SHEETS).match_id), is_coming=log.index.isin(coming))
    return pd.concat([log[log.is_coming], log[log.saved & ~log.is_coming][::-1]])


@remembered
def strongest_team(club: Club) -> tuple[Candidates, Lineup]:
    """For planning: everyone at the club, fit or not, in the chosen formation or else the best."""
    squad = assess_anyone(club)
    formation = club.document(Selection).formation
    everyone = squad.candidates.among(squad.players.index)
    lineup = pick_lineup(everyone, formation) if formation in FORMATIONS else rank_formations(everyone)[0]
    return everyone, lineup
