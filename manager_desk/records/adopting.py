"""Making a plan real: in the squad, the price list and the forecasts, as one step."""

from datetime import timedelta
from typing import NamedTuple

import pandas as pd

from manager_desk.engine.plans.changes import Departure, Lose, PlanChange, Sell, Sign
from manager_desk.engine.plans.spectators import AddedCrowds
from manager_desk.errors import DeskError
from manager_desk.records.absences import ABSENCES
from manager_desk.records.edits import Edit
from manager_desk.records.finance import new_prices
from manager_desk.records.plans import ADOPTED_LIFTS, ADOPTED_PAYMENTS, AdoptedCrowds, Plan, open_plan
from manager_desk.records.players import PLAYERS, sign
from manager_desk.storage.change import Change


class Adoption(NamedTuple):
    weighed: tuple[PlanChange, ...]  # the plan, as it was when the rest was worked out
    changes: tuple[PlanChange, ...]  # those of them that still apply
    payments: pd.DataFrame  # PAYMENTS
    lifts: pd.DataFrame  # LIFTS
    prices: pd.DataFrame  # ticket, price and since
    crowds: tuple[AddedCrowds, ...]


def is_an_absence(move: PlanChange) -> bool:
    """The player stays in the squad."""
    return isinstance(move, Lose) or (isinstance(move, Sell) and move.until is not None)


def adopt_plan(name: str, adoption: Adoption, promised: str) -> Edit:
    """`promised` is the plan's answer, which is kept with it."""

    def adopt(change: Change) -> None:
        if open_plan(change, name).changes != adoption.weighed:
            raise DeskError("That plan has just changed. Look at its new answer first.")
        for each in adoption.changes:
            if isinstance(each, Sign):
                _sign(change, each)
            elif isinstance(each, Departure):
                _part_with(change, each)
        for _, prices in adoption.prices.groupby("since", dropna=False):
            since = prices.since.iloc[0]
            new_prices(
                None if pd.isna(since) else since, prices.drop_duplicates("ticket", keep="last")
            ).action(change)
        for table, rows in ((ADOPTED_PAYMENTS, adoption.payments), (ADOPTED_LIFTS, adoption.lifts)):
            change.add(table, rows.assign(plan=name, adopted_on=change.today))
        change.amend(Plan, name, adopted_on=change.today, promised=promised)
        if adoption.crowds:
            change.save(AdoptedCrowds(adopted_on=change.today, causes=adoption.crowds), name)

    return Edit("Adopt plan", adopt)


def _sign(change: Change, terms: Sign) -> None:
    player = terms.player
    if player is None:
        positions = terms.positions or None
        [player] = change.add(PLAYERS, [{"name": terms.name or "New signing", "positions": positions}])
    sign(player, terms.since or change.today).action(change)
    contract = {
        "wage": terms.wage,
        "weeks_paid": terms.weeks_paid,
        "appearance_money": terms.appearance_money or None,
        "goal_money": terms.goal_money or None,
        "contract_ends": terms.until,
    }
    change.update(PLAYERS, {player: contract})


def _part_with(change: Change, move: Departure) -> None:
    since = move.since or change.today
    if is_an_absence(move):
        back = move.until and move.until + timedelta(days=1)
        absence = {"player_id": move.player, "reason": "away", "since": since, "back": back}
        change.add(ABSENCES, [absence | {"noted_on": change.today}])
    else:
        change.update(PLAYERS, {move.player: {"left": since}})
