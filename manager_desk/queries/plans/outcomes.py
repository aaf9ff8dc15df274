"""A plan followed from the eleven to the bank. One with no changes gives the other pages' own figures."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np
import pandas as pd
from msgspec import structs

from manager_desk.engine.finance.books import month_number
from manager_desk.engine.finance.divisions import RISE_DOUBT
from manager_desk.engine.finance.projection import Projection
from manager_desk.engine.interval import QUANTILES_80, Z_80, Interval
from manager_desk.engine.league.calendar import play_off_days
from manager_desk.engine.outlook.finish import Finish
from manager_desk.engine.plans.changes import (
    ChangeLine,
    Crowds,
    Division,
    PlanChange,
    Prices,
    Release,
    SeasonTickets,
    Sell,
    SquadChange,
)
from manager_desk.engine.plans.costing import Circumstances, Payment, cost_changes, payments_table, rises
from manager_desk.engine.plans.outcomes import LeagueOutcome, MoneyOutcome, league_outcome, money_outcome
from manager_desk.engine.plans.payments import cash_with_payments, signed, with_payments
from manager_desk.engine.plans.takings import Takings
from manager_desk.queries.finance.books import calendar
from manager_desk.queries.finance.cash import cash_flow_at_prices, overdraft_limit
from manager_desk.queries.finance.home_matches import SEED, crowds
from manager_desk.queries.finance.new_division import new_division
from manager_desk.queries.finance.projection import home_at_prices
from manager_desk.queries.league.calendar import remaining_fixtures
from manager_desk.queries.league.chances import own_match_days
from manager_desk.queries.league.finish import knows_chances
from manager_desk.queries.league.table import this_season
from manager_desk.queries.plans.circumstances import circumstances, last_day, projection_if_any
from manager_desk.queries.plans.prices import beyond_the_list, price_rows
from manager_desk.queries.plans.team import (
    is_possible,
    planned_finish,
    points_added,
    points_at,
    spectators_added,
    squad_moves,
)
from manager_desk.records.club import Club, remembered
from manager_desk.records.plans import Plan

Changes = tuple[PlanChange, ...]
SAME_SUMMER = 6  # months between a supposed move of division and the real one


@dataclass(frozen=True)
class PlanOutcome:
    """Sums and means run to the end of the next financial year. What the data cannot give is None."""

    league: LeagueOutcome | None
    money: MoneyOutcome | None
    crowd: float | None  # the mean at the home matches to come
    points_added: Interval[float] | None  # this season
    points_next_season: float  # added, at what such a team usually gains a match
    gain: Interval[float]  # in the result
    takings: Interval[float]  # the part of the gain that comes of the team's results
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


def live_changes(club: Club, changes: Changes) -> dict[int, PlanChange]:
    """By place, those that are not over, impossible, or in the forecast already."""
    moves = [each for each in changes if isinstance(each, Division) and _has_happened(club, each)]

    def is_live(change: PlanChange) -> bool:
        if change.until and change.until < club.today.date():
            return False
        if isinstance(change, ChangeLine) and change.rise:
            return all(change.since != move.since for move in moves)
        return is_possible(club, change) if isinstance(change, SquadChange) else change not in moves

    return {place: _within_contract(club, change) for place, change in enumerate(changes) if is_live(change)}


def _within_contract(club: Club, change: PlanChange) -> PlanChange:
    """A departure counts until the contract ends, since the player might have left then in any case."""
    if isinstance(change, Sell | Release) and change.until is None:
        ends = club.squad.contract_ends[change.player]
        if ends >= max(pd.Timestamp(change.since or club.today), club.today):
            return structs.replace(change, until=ends.date())
    return change


def _outcome(club: Club, changes: Changes) -> PlanOutcome:
    prices = price_rows(club, changes)
    projected = projection_if_any(club, prices)
    given = replace(circumstances(club), projection=projected)
    takings = Takings.of(projected, home_at_prices(club, prices))
    is_counted = (takings.matches.date <= last_day(club)).to_numpy()

    moves = squad_moves(changes)
    finish = planned_finish(club, moves)
    spectators = spectators_added(club, moves, takings.matches)
    from_form = spectators @ (takings.per_head * is_counted)
    doubt = from_form.std() / from_form.mean() if abs(from_form.mean()) >= 1 else 0
    supposed = {
        number: _supposed_spectators(club, each, takings, given) for number, each in enumerate(changes)
    }
    terms = chain(
        cost_changes(changes, given),
        beyond_the_list(club, changes, given),
        _supposed_takings(changes, supposed, takings, given),
        takings.payments(takings.per_spectator * spectators.mean(axis=0), doubt),
    )
    payments = payments_table(terms, given.today)
    play_offs = payments_table(_play_off_takings(club, finish, takings) if moves else [], given.today)
    everything = pd.concat([payments, play_offs], ignore_index=True)

    counted = everything[(everything.date <= last_day(club)) & (everything.kind != "cash only")]
    by_change = signed(counted).groupby(counted.change).sum().add(_from_prices(club, changes), fill_value=0)
    from_team = _around(signed(counted)[counted.change.isna()].sum(), from_form)
    reach = np.hypot(
        np.subtract(from_team[1:], from_team.expected), Z_80 * counted.doubt[counted.change.notna()].sum()
    )
    gain = float(by_change.sum() + from_team.expected)
    crowd = takings.matches.crowd + spectators.mean(axis=0) + sum(supposed.values())
    is_certain = is_counted & takings.matches.chance.isna()
    return PlanOutcome(
        league=finish and league_outcome(finish, knows_chances=knows_chances(club)),
        money=projected and _money(club, projected, prices, everything),
        crowd=float(crowd[is_certain].mean()) if is_certain.any() else None,
        points_added=finish and _points_added(club, changes, finish),
        points_next_season=points_at(club, moves, _next_season(club, given)) if finish else 0,
        gain=Interval(gain, gain - reach[0], gain + reach[1]),
        takings=from_team,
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
        return (
            projected.expected(projected.weights("result"), projected.spans(year, year + 24))[0]
            if projected
            else 0
        )

    return pd.Series([result(place + 1) - result(place) for place in places], places, float)


def _supposed_spectators(
    club: Club, change: PlanChange, takings: Takings, given: Circumstances
) -> np.ndarray:
    """By match to come. A crowd stops at what the ground admits."""
    matches = takings.matches
    if not isinstance(change, Crowds | Division):
        return np.zeros(len(matches))
    room = (crowds(club).limit - matches.crowd).clip(lower=0)
    return (
        (matches.crowd * change.rise).clip(upper=room) * matches.date.between(*given.span(change))
    ).to_numpy()


def _supposed_takings(
    changes: Changes, spectators: dict[int, np.ndarray], takings: Takings, given: Circumstances
) -> Iterator[Payment]:
    """A match-day line that the forecast does not tie to the matches simply moves by the same share."""
    for number, change in enumerate(changes):
        if isinstance(change, Crowds | Division):
            doubt = RISE_DOUBT if isinstance(change, Division) else 0
            yield from takings.payments(takings.per_spectator * spectators[number], doubt, number)
            lines = (line for kind in ("gate", "match sales", "stock") for line in given.lines_in(kind))
            untied = [line for line in lines if line.line_id not in takings.lines.index]
            yield from (payment | {"change": number} for payment in rises(untied, change.rise, change, given))


def _play_off_takings(club: Club, finish: Finish | None, takings: Takings) -> Iterator[Payment]:
    if finish is not None and takings.matches.chance.notna().any():
        days = play_off_days(finish.home_play_offs, this_season(club), remaining_fixtures(club), club.today)
        yield from takings.payments(takings.from_chances(days.groupby("date").chance.mean()))


def _has_happened(club: Club, supposed: Division) -> bool:
    real = new_division(club)
    since = month_number(pd.Timestamp(supposed.since or club.today))
    return real is not None and real.move == supposed.move and abs(real.since - since) <= SAME_SUMMER
