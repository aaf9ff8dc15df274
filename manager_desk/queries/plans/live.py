"""Which of a plan's changes still apply, as the club moves on."""

import pandas as pd
from msgspec import structs

from manager_desk.engine.finance.books import month_number
from manager_desk.engine.plans.changes import (
    ChangeLine,
    Changes,
    Division,
    PlanChange,
    Release,
    Sell,
    Sign,
    SquadChange,
)
from manager_desk.queries.finance.new_division import new_division
from manager_desk.records.club import Club

SAME_SUMMER = 6  # months between a supposed move of division and the real one


def live_changes(club: Club, changes: Changes) -> dict[int, PlanChange]:
    """By place, those that are not over, impossible, or in the forecast already."""
    moves = [each for each in changes if isinstance(each, Division) and _has_happened(club, each)]

    def is_live(change: PlanChange) -> bool:
        if change.until and change.until < club.today.date():
            return False
        if isinstance(change, ChangeLine) and change.rise:
            return all(change.since != move.since for move in moves)
        return _is_possible(club, change) if isinstance(change, SquadChange) else change not in moves

    return {place: _within_contract(club, change) for place, change in enumerate(changes) if is_live(change)}


def _within_contract(club: Club, change: PlanChange) -> PlanChange:
    """A departure counts until the contract ends, since the player might have left then in any case."""
    if isinstance(change, Sell | Release) and change.until is None:
        ends = club.squad.contract_ends[change.player]
        if ends >= max(pd.Timestamp(change.since or club.today), club.today):
            return structs.replace(change, until=ends.date())
    return change


def _is_possible(club: Club, move: SquadChange) -> bool:
    """Its player may have been signed, or have left or been deleted, since the plan was made."""
    if isinstance(move, Sign):
        return move.player is None or move.player in club.scouted.index
    return move.player in club.squad.index[~(club.squad.left <= club.today)]


def _has_happened(club: Club, supposed: Division) -> bool:
    real = new_division(club)
    since = month_number(pd.Timestamp(supposed.since or club.today))
    return real is not None and real.move == supposed.move and abs(real.since - since) <= SAME_SUMMER
