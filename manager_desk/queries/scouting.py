"""What each scouted player would add and cost, and the best set of them for a sum of money."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from manager_desk.engine.finance.playing_budget import signing_costs
from manager_desk.engine.interval import Z_80, Interval
from manager_desk.engine.squad.availability import ages
from manager_desk.engine.squad.scouting import ScoutingLimits, within_limits
from manager_desk.engine.squad.signings import best_signings
from manager_desk.queries.finance.playing_budget import (
    coming_match_days,
    pay_terms,
    playing_budget,
    spending_room,
)
from manager_desk.queries.league.calendar import season_length
from manager_desk.queries.plans.team import points_a_lead
from manager_desk.queries.squad.assessment import players_in, pool_ratings, selection_standard
from manager_desk.queries.squad.worth import market_in_steps, worth_of_change, worth_of_scouted
from manager_desk.records.club import Club, remembered

USUAL_SEASON = 38  # league matches, for a club that has none on record
FEWEST_POINTS = 0.005  # less would read 0.00


class SigningSet(NamedTuple):
    places: dict[int, str]  # by player
    cost: float
    points: Interval[float]


class MoneyToSpend(NamedTuple):
    amount: float
    is_from_cash: bool  # or else it is what the budget has left


def matches_to_play(club: Club) -> int:
    """In the league: the rest of this season's or, if none is left, all of the next one's."""
    return int((coming_match_days(club).kind == "league").sum()) or season_length(club) or USUAL_SEASON


@remembered
def scouting_targets(club: Club) -> pd.DataFrame:
    """The scouted players with the league `points` that each would add, the `cost` and the `cost_a_point`.

    The cheapest points come first; then those of players with no wage; then the rest by rating.
    """
    pool = players_in(club, "scouted").rename(columns={"value": "fee"})
    worth = worth_of_scouted(club)
    points = worth.lead * points_a_lead(club) * matches_to_play(club)
    helps = points >= FEWEST_POINTS
    matches = len(coming_match_days(club)) or matches_to_play(club)
    cost = signing_costs(pool, pay_terms(club), club.today, matches)
    rows = pool[["name", "positions", "wage", "fee", "contract_ends", "club"]].assign(
        age=ages(pool, club.today),
        rating=pool_ratings(club, "scouted", selection_standard(club).method).own.rating,
        points=points,
        cost=cost,
        cost_a_point=(cost / points).where(helps),
        place=worth.place.where(helps),
        replaces=worth.replaces.map(club.squad.name).where(helps),
        helps=helps,
    )
    return rows.sort_values(["cost_a_point", "points", "rating"], ascending=[True, False, False])


@remembered
def money_to_spend(club: Club) -> MoneyToSpend | None:
    """In fees and pay to the season's end. A fee is paid at once, which the cash may bear less well."""
    with_on_costs = 1 + pay_terms(club).on_costs
    if room := spending_room(club):
        has_fees = (club.scouted.value > 0).any()
        amount = min(room.in_all, room.at_once) if has_fees else room.in_all
        return MoneyToSpend(float(np.floor(amount * with_on_costs)), is_from_cash=True)
    if (unspent := playing_budget(club).unspent) is not None:
        return MoneyToSpend(float(np.floor(max(unspent, 0) * with_on_costs)), is_from_cash=False)
    return None


@remembered
def best_set(club: Club, limits: ScoutingLimits, money: float, most: int) -> SigningSet:
    targets = within_limits(scouting_targets(club), limits)
    costs = targets.cost[targets.helps]
    places = best_signings(*market_in_steps(club), costs, money, most) if len(costs) else {}
    worth = worth_of_change(club, joining=tuple(places))
    points, doubt = (each * points_a_lead(club) * matches_to_play(club) for each in worth)
    likely = Interval(points, points - Z_80 * doubt, points + Z_80 * doubt)
    return SigningSet(places, float(costs[list(places)].sum()), likely)
