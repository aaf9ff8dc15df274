"""A plan's changes to the squad, played through the same seasons as things as they stand."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pandas as pd

from manager_desk.engine.attendance.form import PRIOR_MATCHES
from manager_desk.engine.columns import LATEST_DAY
from manager_desk.engine.finance.schedules import DAY
from manager_desk.engine.league.simulation import SEASONS, Simulation, with_lead
from manager_desk.engine.league.strengths import ODDS
from manager_desk.engine.outlook.finish import Finish, summarise_finish
from manager_desk.engine.plans.changes import PlanChange, Sign, SquadChange
from manager_desk.engine.plans.lifts import LIFTS, in_force, lead_draws
from manager_desk.engine.squad.worth import POINTS_A_LEAD, Newcomer, Worth, points_a_match
from manager_desk.errors import NeedsData
from manager_desk.queries.attendance.forecasts import crowd_draws, forecaster, usual
from manager_desk.queries.league.chances import SEED, listed_only, own_match_days, simulation
from manager_desk.queries.league.finish import finish, require_league_matches
from manager_desk.queries.league.table import this_season
from manager_desk.queries.own_log import coming_fixtures
from manager_desk.queries.squad.worth import absence_shift, worth_of_change, worth_of_scouted
from manager_desk.records.club import Club, remembered

Moves = tuple[SquadChange, ...]
USUAL_MATCHES_PLAYED = 19  # half-way through a season
USUAL_LEAD = 0.1  # about what two good signings add
SMALL_RISE = 0.01  # in the share of the points won


def squad_moves(changes: Sequence[PlanChange]) -> Moves:
    """Those that change the squad, without their money, so that new terms need no new seasons."""

    def bare(move: SquadChange) -> SquadChange:
        kept = ("since", "until", "player", "positions", "steps")
        return type(move)(**{name: getattr(move, name) for name in kept if hasattr(move, name)})

    return tuple(bare(change) for change in changes if isinstance(change, SquadChange))


def is_unrated(club: Club, change: PlanChange) -> bool:
    """It signs somebody whose standard is supposed, for want of marks to compare with the squad's."""
    if not isinstance(change, Sign):
        return False
    return change.player is None or club.squad.empty or pd.isna(worth_of_scouted(club).lead[change.player])


@remembered
def lifts(club: Club, moves: Moves) -> pd.DataFrame:
    """LIFTS, one for each spell in which the same players are in and out. The eleven is picked for each."""
    rows = []
    for since, stop in pairwise(sorted({day for move in moves for day in _spell(club, move)})):
        if any(worth := _worth(club, _in_force(club, moves, since))):
            rows.append(
                {"since": since, "until": stop - DAY if stop <= LATEST_DAY else None, **worth._asdict()}
            )
    return LIFTS.conform(pd.DataFrame(rows))


@remembered
def lifts_for_absences(club: Club, moves: Moves) -> pd.DataFrame:
    """LIFTS, for each match that somebody will miss: how much more the moves are worth then.

    A deputy is missed more, and a signing needed more, while the first choice is out. These are never stored,
    since the forecast charges for each absence by the squad of the day. Odds already allow for team news.
    """
    if not moves or club.squad.empty:
        return LIFTS.conform(pd.DataFrame())
    fixtures = coming_fixtures(club)
    days = fixtures.date[fixtures[ODDS].isna().any(axis=1)]
    rows = []
    for match_id, day in zip(days.index.tolist(), days, strict=True):
        if active := _in_force(club, moves, day):
            after = absence_shift(club, match_id, *_leaving_and_joining(active))
            if lead := round(after - absence_shift(club, match_id), 9):
                rows.append({"since": day, "until": day, "lead": lead, "doubt": 0})
    return LIFTS.conform(pd.DataFrame(rows))


def all_lifts(club: Club, moves: Moves) -> pd.DataFrame:
    return pd.concat([lifts(club, moves), lifts_for_absences(club, moves)], ignore_index=True)


def planned_finish(club: Club, moves: Moves) -> Finish | None:
    """None where there is no league to play."""
    try:
        require_league_matches(club)
    except NeedsData:
        return None
    return _finish(club, moves) if len(all_lifts(club, moves)) else finish(club, ())


def points_added(club: Club, moves: Moves) -> np.ndarray:
    """In each season, up to any split of the league."""
    return _points_gained(club, _seasons(club, moves)).sum(axis=1)


@remembered
def points_a_lead(club: Club) -> float:
    """A match, in the club's own fixtures: a side that usually wins has less to gain than an even one."""
    if planned_finish(club, ()) is None:
        return POINTS_A_LEAD
    stronger = with_lead(simulation(club), this_season(club), np.full((1, 1), USUAL_LEAD))
    gained = _points_gained(club, stronger)
    return float(gained.mean()) / USUAL_LEAD if gained.size else POINTS_A_LEAD


def points_at(club: Club, moves: Moves, days: pd.Series) -> float:
    """What is added at matches on those days, for which there are no seasons to play."""
    spells = lifts(club, moves)
    return float(points_a_match(spells.lead.to_numpy() @ in_force(spells, days)).sum())


def spectators_added(club: Club, moves: Moves, matches: pd.DataFrame) -> np.ndarray:
    """Seasons × those HOME_MATCHES to come.

    A listed match's crowd follows that season's results. Any other gets what such form usually brings.
    """
    spells = all_lifts(club, moves)
    if spells.empty or matches.empty:
        return np.zeros((1, len(matches)))
    points = points_a_match(lead_draws(spells, matches.date, SEASONS).T)
    added = points * (_crowd_rise_a_point(club) * matches.crowd.to_numpy())
    if planned_finish(club, moves) is not None:
        is_listed = matches.coming.to_numpy()
        in_season = matches.date[is_listed].to_numpy() <= own_match_days(club).max()
        played = _listed_crowds(club, moves) - _listed_crowds(club, ())
        added[:, np.flatnonzero(is_listed)[in_season]] = played[:, in_season]
    return added


def _points_gained(club: Club, seasons: Simulation) -> np.ndarray:
    """Seasons × the club's fixtures, against things as they stand."""
    rules = this_season(club).rules
    before, after = (each.results.margins(club.name) for each in (simulation(club), seasons))
    return rules.points(after).astype(int) - rules.points(before)


def _spell(club: Club, move: SquadChange) -> tuple[pd.Timestamp, pd.Timestamp]:
    """Its first day, and the day after its last."""
    since = max(pd.Timestamp(move.since or club.today), club.today)
    return since, pd.Timestamp(move.until or LATEST_DAY) + DAY


def _in_force(club: Club, moves: Moves, day: pd.Timestamp) -> Moves:
    spells = ((move, *_spell(club, move)) for move in moves)
    return tuple(move for move, since, stop in spells if since <= day < stop)


def _leaving_and_joining(moves: Moves) -> tuple[tuple[int, ...], tuple[int | Newcomer, ...]]:
    leaving = tuple(move.player for move in moves if not isinstance(move, Sign))
    joining = tuple(
        Newcomer(move.positions, move.steps) if move.player is None else move.player
        for move in moves
        if isinstance(move, Sign)
    )
    return leaving, joining


def _worth(club: Club, moves: Moves) -> Worth:
    leaving, joining = _leaving_and_joining(moves)
    if moves and len(club.squad):
        return worth_of_change(club, leaving, joining)
    # With no squad to pick from, somebody who is described takes the place of an average starter.
    return Worth.of_steps(sum(max(each.steps, 0) for each in joining if isinstance(each, Newcomer)))


def _seasons(club: Club, moves: Moves) -> Simulation:
    """Never remembered: it is quick to make, and large to keep."""
    spells = all_lifts(club, moves)
    if spells.empty:
        return simulation(club)
    return with_lead(simulation(club), this_season(club), lead_draws(spells, own_match_days(club), SEASONS))


@remembered
def _finish(club: Club, moves: Moves) -> Finish:
    return summarise_finish(this_season(club), _seasons(club, moves))


@remembered
def _listed_crowds(club: Club, moves: Moves) -> np.ndarray:
    own_results = listed_only(_seasons(club, moves).results.of(club.name))
    return crowd_draws(club, SEASONS, SEED, own_results).astype("float32")


@remembered
def _crowd_rise_a_point(club: Club) -> float:
    """The share by which a usual crowd grows with one more point a match, as the crowd model has it."""
    model = forecaster(club).model
    match = usual(club).features
    seen = USUAL_MATCHES_PLAYED / (USUAL_MATCHES_PLAYED + PRIOR_MATCHES)
    better = replace(match, own_form=match.own_form + seen * SMALL_RISE, run=match.run + SMALL_RISE)
    return float((model.form_effect(better) - model.form_effect(match))[0]) / (3 * SMALL_RISE)
