"""A plan followed from the eleven to the bank. One with no changes gives the other pages' own figures."""

from dataclasses import dataclass, replace
from itertools import chain

import numpy as np
import pandas as pd

from manager_desk.engine.finance.projection import Projection
from manager_desk.engine.interval import QUANTILES_80, Z_80, Interval
from manager_desk.engine.outlook.finish import Finish
from manager_desk.engine.plans.changes import (
    Changes,
    Prices,
    SeasonTickets,
)
from manager_desk.engine.plans.costing import Circumstances, cost_changes, payments_table
from manager_desk.engine.plans.outcomes import LeagueOutcome, MoneyOutcome, league_outcome, money_outcome
from manager_desk.engine.plans.payments import cash_with_payments, signed, with_payments
from manager_desk.engine.plans.spectators import AddedCrowds, added_at
from manager_desk.engine.plans.takings import Takings
from manager_desk.formats import SLIGHTEST_CHANCE
from manager_desk.queries.finance.books import calendar
from manager_desk.queries.finance.cash import cash_flow_at_prices, overdraft_limit
from manager_desk.queries.finance.home_matches import SEED
from manager_desk.queries.finance.projection import home_at_prices
from manager_desk.queries.league.chances import own_match_days
from manager_desk.queries.league.finish import knows_chances
from manager_desk.queries.plans.circumstances import (
    circumstances,
    last_day,
    new_division_changes,
    projection_if_any,
)
from manager_desk.queries.plans.crowds import supposed_crowds, supposed_takings, with_play_offs_of
from manager_desk.queries.plans.live import live_changes
from manager_desk.queries.plans.prices import beyond_the_list, price_rows
from manager_desk.queries.plans.team import (
    planned_finish,
    points_added,
    points_at,
    spectators_added,
    squad_moves,
)
from manager_desk.records.club import Club, remembered
from manager_desk.records.plans import Plan


@dataclass(frozen=True)
class PlanOutcome:
    """Sums and means run to the end of the next financial year. What the data cannot give is None."""

    league: LeagueOutcome | None
    money: MoneyOutcome | None
    crowd: float | None  # the mean at the home matches to come
    spectators: float  # at all of them
    added_crowds: tuple[AddedCrowds, ...]  # without what new prices do by themselves
    points_added: Interval[float] | None  # this season
    points_next_season: float  # added, at what such a team usually gains a match
    gain: Interval[float]  # in the result
    takings: Interval[float]  # the part of the gain that comes of the team's results
    play_off_takings: float  # the part of those that comes of the chance of home play-off matches
    by_change: dict[int, float]  # the rest of the gain, by each change's place; one that is left out has none
    payments: pd.DataFrame  # PAYMENTS, without what new prices and chances of play-offs bring by themselves


def open_plans(club: Club) -> dict[str, Plan]:
    """Those that have not been adopted, by name."""
    return {name: plan for name, plan in club.documents(Plan).items() if not plan.adopted_on}


@remembered
def plan_outcome(club: Club, changes: Changes) -> PlanOutcome:
    """The changes need not be stored."""
    live = live_changes(club, changes)
    outcome = _outcome(club, tuple(live.values()))
    places = dict(enumerate(live))
    return replace(
        outcome,
        by_change={place: outcome.by_change.get(number, 0) for number, place in places.items()},
        payments=outcome.payments.assign(change=outcome.payments.change.map(places)),
    )


def division_worth(club: Club, changes: Changes) -> float:
    """What the plan's other chances of promotion and relegation are worth, to the end of next year.

    It is no part of the plan's gain, since the forecast takes a new division only once that is certain.
    """
    before = plan_outcome(club, ())
    after = plan_outcome(club, changes)
    if before.league is None or after.league is None or before.money is None:
        return 0
    shifts = {
        1: (after.league.promotion or 0) - (before.league.promotion or 0),
        -1: (after.league.relegation or 0) - (before.league.relegation or 0),
    }
    return sum(
        shift * plan_outcome(club, tuple(new_division_changes(club, move))).gain.expected
        for move, shift in shifts.items()
        if abs(shift) >= SLIGHTEST_CHANCE
    )


def _outcome(club: Club, changes: Changes) -> PlanOutcome:
    prices = price_rows(club, changes)
    projected = projection_if_any(club, prices)
    home = home_at_prices(club, prices)
    given = replace(circumstances(club), projection=projected, home=home)
    moves = squad_moves(changes)
    finish = planned_finish(club, moves)
    standing = Takings.of(projected, home)
    takings = with_play_offs_of(club, finish, standing)
    matches = takings.matches
    is_counted = (matches.date <= last_day(club)).to_numpy()

    spectators = spectators_added(club, moves, matches)
    from_form = spectators @ (takings.per_head * is_counted)
    doubt = from_form.std() / from_form.mean() if abs(from_form.mean()) >= 1 else 0
    drawn_by_form = AddedCrowds.of(matches.date, spectators.mean(axis=0), doubt, is_supposed=False)
    supposed = supposed_crowds(club, changes, takings, given)
    terms = chain(
        cost_changes(changes, given),
        beyond_the_list(club, changes, given),
        supposed_takings(changes, supposed, takings, given),
        takings.from_crowds(drawn_by_form),
    )
    payments = payments_table(terms, given.today)
    # Once the plan is adopted, the forecast finds these by itself.
    play_offs = payments_table(takings.payments(takings.amounts - standing.amounts), given.today)
    everything = pd.concat([payments, play_offs], ignore_index=True)

    counted = everything[(everything.date <= last_day(club)) & (everything.kind != "cash only")]
    by_change = signed(counted).groupby(counted.change).sum().add(_from_prices(club, changes), fill_value=0)
    from_play_offs = float(signed(play_offs).sum())
    expected, low, high = _around(signed(counted)[counted.change.isna()].sum(), from_form)
    # In most seasons the plan changes no play-off match, so the range reaches back to having none of that.
    from_team = Interval(expected, min(low, low - from_play_offs), max(high, high - from_play_offs))
    supposed_doubt = counted.doubt[counted.change.notna()].sum()
    below, above = np.hypot(np.subtract(from_team[1:], from_team.expected), Z_80 * supposed_doubt)
    gain = float(by_change.sum() + from_team.expected)
    added = tuple(cause for cause in (drawn_by_form, *supposed.values()) if cause.adds_any)
    certain = matches[is_counted & matches.chance.isna()]
    crowds = float(certain.crowd.sum() + added_at(added, certain).sum())
    return PlanOutcome(
        league=league_outcome(finish, knows_chances=knows_chances(club)) if finish else None,
        money=_money(club, projected, prices, everything) if projected else None,
        crowd=crowds / len(certain) if len(certain) else None,
        spectators=crowds,
        added_crowds=added,
        points_added=_points_added(club, changes, finish) if finish else None,
        points_next_season=points_at(club, moves, _next_season(club, given)) if finish else 0,
        gain=Interval(gain, gain - below, gain + above),
        takings=from_team,
        play_off_takings=from_play_offs,
        by_change=dict(zip(by_change.index.astype(int), by_change, strict=True)),
        payments=payments,
    )


def _money(club: Club, projected: Projection, prices: pd.DataFrame, payments: pd.DataFrame) -> MoneyOutcome:
    return money_outcome(
        with_payments(projected, payments, circumstances(club).today),
        cash_with_payments(cash_flow_at_prices(club, prices), payments),
        calendar(club).year,
        overdraft_limit(club),
        SEED,
    )


def _points_added(club: Club, changes: Changes, finish: Finish) -> Interval[float]:
    standing = planned_finish(club, ()) or finish
    added = finish.clubs.points_mean[club.name] - standing.clubs.points_mean[club.name]
    return _around(added, points_added(club, squad_moves(changes)))


def _next_season(club: Club, given: Circumstances) -> pd.Series:
    """The days of its matches."""
    days = given.match_days.to_series()
    return days[days.between(own_match_days(club).max(), last_day(club))]


def _around(expected: float, draws: np.ndarray) -> Interval[float]:
    low, high = np.quantile(draws, QUANTILES_80) + expected - draws.mean()
    return Interval(float(expected), float(min(low, expected)), float(max(high, expected)))


def _from_prices(club: Club, changes: Changes) -> pd.Series:
    """By place, what each change of price adds to the result beyond those before it."""
    places = [number for number, change in enumerate(changes) if isinstance(change, Prices | SeasonTickets)]
    year = calendar(club).year

    def result(count: int) -> float:
        projected = projection_if_any(club, price_rows(club, changes[:count]))
        if projected is None:
            return 0
        return projected.expected(projected.weights("result"), projected.spans(year, year + 24))[0]

    return pd.Series([result(place + 1) - result(place) for place in places], places, float)
