"""A plan's plain answer: its cost, its points and its lowest cash."""

import pandas as pd

from manager_desk.controllers.answers import Headline
from manager_desk.controllers.attendance.view import DIVISION_CHANGES
from manager_desk.controllers.finance.wording import about
from manager_desk.controllers.plans.caveats import plan_notices
from manager_desk.controllers.plans.descriptions import player_name
from manager_desk.controllers.plans.figures import PRIZES, plan_figures, prize_at_stake, standing_figures
from manager_desk.controllers.plans.sums import PlanSums
from manager_desk.engine.plans.changes import (
    Borrow,
    Build,
    Changes,
    Division,
    Sign,
    SquadChange,
)
from manager_desk.engine.plans.outcomes import LeagueOutcome, MoneyOutcome
from manager_desk.formats import listed
from manager_desk.queries.finance.books import calendar
from manager_desk.queries.plans.circumstances import last_day
from manager_desk.queries.plans.live import live_changes
from manager_desk.queries.plans.outcomes import PlanOutcome, plan_outcome
from manager_desk.queries.plans.team import all_lifts, squad_moves
from manager_desk.records.club import Club

SLIGHTEST_POINTS = 0.05  # less would read 0.0
_CAPITAL = {  # by the kind of change, and the side
    (Build, "cost"): "spends {} on building",
    (Build, "income"): "gets {} in grants",
    (Borrow, "income"): "borrows {}",
    (Borrow, "cost"): "repays {}",
}


def plan_headline(club: Club, changes: Changes) -> Headline:
    before = plan_outcome(club, ())
    after = plan_outcome(club, changes)
    live = tuple(live_changes(club, changes).values())
    notices = tuple(plan_notices(club, changes))
    if not live:
        return Headline("This plan changes nothing yet.", standing_figures(club), notices)
    capital = _capital_sentence(club, changes, after)
    sentences = (
        capital,
        _interest_sentence(club, after)
        if capital and all(isinstance(change, Borrow) for change in live)
        else _money_sentence(club, live, after, follows_capital=bool(capital)),
        _league_sentence(club, live, before, after),
        *(_chance_sentence(club, each, before.league) for each in live if isinstance(each, Division)),
        _cash_sentence(club, before.money, after.money),
    )
    figures = plan_figures(club, changes, before, after)
    return Headline(" ".join(filter(None, sentences)), tuple(figures), notices)


def _interest_sentence(club: Club, outcome: PlanOutcome) -> str:
    if interest := -PlanSums.of(outcome).gain:
        return f"On top of that it pays {club.formats.money(interest)} in interest."
    return "It pays no interest by then."


def _money_sentence(club: Club, changes: Changes, outcome: PlanOutcome, *, follows_capital: bool) -> str:
    formats = club.formats
    only = changes[0] if len(changes) == 1 else None
    subject = (
        player_name(club, only)
        if isinstance(only, Sign)
        else "beyond that, it"
        if follows_capital
        else "this plan"
    )
    ends = [
        pd.Timestamp(each.until) if isinstance(each, SquadChange) and each.until else last_day(club)
        for each in changes
    ]
    until = formats.month(min(max(ends), last_day(club)))
    effects = PlanSums.of(outcome)
    amounts = effects.by_change.values()
    costs = -sum(amount for amount in amounts if amount < 0)
    gains = sum(amount for amount in amounts if amount > 0)
    sums = {"costs": costs, "saves or brings in" if costs else "brings in": gains}
    parts = [f"{verb} {formats.money(amount)}" for verb, amount in sums.items() if amount]
    nothing = (
        f"neither costs nor brings in anything to {until}"
        if outcome.money
        else "cannot be priced without the books"
    )
    sentence = f"{listed(parts)} to {until}" if parts else nothing
    if any(isinstance(change, Borrow) and change.interest for change in changes) and costs:
        sentence += " (interest included)"
    if takings := effects.takings:
        verb = "lose" if takings < 0 else "bring back" if costs > gains else "add"
        from_form = f"should {verb} {formats.money(abs(takings))} on match days"
        sentence = f"{sentence}{',' * (len(parts) > 1)} and {from_form}" if parts else from_form
    return f"{subject[0].upper()}{subject[1:]} {sentence}."


def _capital_sentence(club: Club, changes: Changes, outcome: PlanOutcome) -> str:
    """The money that is cash, and not profit."""
    payments = outcome.payments
    capital = payments[(payments.kind == "cash only") & (payments.date <= last_day(club))]
    kinds = capital.change.map({place: type(change) for place, change in enumerate(changes)})
    sums = {
        (kind, side): round(capital.amount[(kinds == kind) & (capital.side == side)].sum())
        for kind, side in _CAPITAL
    }
    money = club.formats.money
    if not (parts := [_CAPITAL[key].format(money(amount)) for key, amount in sums.items() if amount]):
        return ""
    owed = sums[Borrow, "income"] - sums[Borrow, "cost"]
    debt = f", leaving {money(owed)} owed" if owed else ""
    return f"By {club.formats.month(last_day(club))} this plan {listed(parts)}{debt}."


def _league_sentence(club: Club, changes: Changes, before: PlanOutcome, after: PlanOutcome) -> str:
    if (
        not squad_moves(changes)
        or after.points_added is None
        or before.league is None
        or after.league is None
    ):
        return ""
    formats = club.formats
    if all_lifts(club, squad_moves(changes)).empty:
        return "The best eleven is no stronger and no weaker."
    seasons = {"this season": after.points_added.expected, "next season": after.points_next_season}
    seasons = {when: points for when, points in seasons.items() if abs(points) >= SLIGHTEST_POINTS}
    if not seasons:
        return "It makes next to no difference to the league points."
    (when, points), *later = seasons.items()
    size = formats.number(abs(points), 1)
    sentence = f"The team {'gains' if points > 0 else 'drops'} about {size} league points {when}"
    for _, more in later:
        turn = "" if more * points > 0 else "gains " if more > 0 else "drops "
        sentence += f" and {turn}{formats.number(abs(more), 1)} next"
    if when == "this season" and (prize := prize_at_stake(before.league, after.league)):
        old, new = (getattr(league, prize) for league in (before.league, after.league))
        before_it, with_it = map(formats.chance, (old, new))
        if before_it == with_it:
            return f"{sentence}, which leaves the chance of {PRIZES[prize]} at {with_it}."
        verb = "raises" if new > old else "cuts"
        sentence += f", which {verb} the chance of {PRIZES[prize]} from {before_it} to {with_it}"
    return f"{sentence}."


def _chance_sentence(club: Club, supposed: Division, league: LeagueOutcome | None) -> str:
    if league is None or (chance := league.promotion if supposed.move > 0 else league.relegation) is None:
        return ""
    return f"The chance of {DIVISION_CHANGES[supposed.move].lower()} is {club.formats.chance(chance)}."


def _cash_sentence(club: Club, before: MoneyOutcome | None, after: MoneyOutcome | None) -> str:
    if not (before and before.lowest_cash and after and after.lowest_cash):
        return ""
    months = calendar(club)
    old, new = (about(club.formats, each.expected) for each in (before.lowest_cash, after.lowest_cash))
    if after.lowest_month is None:
        return f"No month ends with less cash than now, about {new}."
    contrast = "as it is without the plan" if old == new else f"against {old} without the plan"
    lowest = f"about {new} in {months.month(after.lowest_month)}, {contrast}"
    if after.outlook.is_overdrawn:
        return f"Cash is already below zero, and its lowest month-end is {lowest}."
    overdrawn = after.balances.index[after.balances.expected < 0]
    if len(overdrawn) and overdrawn[0] != after.lowest_month:
        return f"Cash is below zero in {months.month(overdrawn[0])}, and its lowest month-end is {lowest}."
    return f"Cash at its lowest month-end is {lowest}."
