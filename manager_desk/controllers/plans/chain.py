"""Each link from the eleven to the bank: as things stand, under each plan, and what it rests on."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import pandas as pd

from manager_desk.charts.canvas import Chart
from manager_desk.charts.plans import plans_chart
from manager_desk.controllers.plans.figures import PRIZES
from manager_desk.controllers.plans.sums import PlanSums, yearly_results
from manager_desk.controllers.sections import TitledTable
from manager_desk.engine.columns import Column, Table
from manager_desk.engine.plans.changes import Changes, Crowds, CupRun, Division, Prices, SeasonTickets
from manager_desk.engine.plans.lifts import GOALS_A_LEAD
from manager_desk.engine.plans.outcomes import LeagueOutcome
from manager_desk.formats import SLIGHTEST_CHANCE
from manager_desk.queries.attendance.adopted import adopted_crowds
from manager_desk.queries.finance.books import calendar
from manager_desk.queries.finance.cash import overdraft_limit
from manager_desk.queries.plans.circumstances import last_day
from manager_desk.queries.plans.live import live_changes
from manager_desk.queries.plans.outcomes import division_worth, plan_outcome
from manager_desk.queries.plans.team import is_unrated, lifts, squad_moves
from manager_desk.records.club import Club

MEASURED = "Measured"
ASSUMED = "Assumed"
TERMS = "The terms"
FORECAST = "Forecast"
NOTHING = "–"
_SUPPOSED = Prices | SeasonTickets | Crowds | Division


class ChainLink(NamedTuple):
    name: str
    cells: list[str]  # as things stand, then under each plan
    rests_on: str

    @property
    def is_changed(self) -> bool:
        return len(set(self.cells)) > 1


def chain_table(club: Club, plans: Mapping[str, Changes]) -> TitledTable:
    """A step on the way to the money is left out where no plan changes it."""
    names = ["As things stand", *(plans if len(plans) != 1 else ["With the plan"])]
    columns = [Column(f"plan_{number}", label=name) for number, name in enumerate(names)]
    table = Table("plans", (Column("link", label="Step"), *columns, Column("rests_on")), "step")
    compared = [(), *plans.values()]
    links = [link for link in _football_links(club, compared) if link.is_changed or not plans]
    links += [*_money_links(club, compared), *_division_links(club, compared)]
    rows = [(name, *cells, rests_on) for name, cells, rests_on in links]
    return TitledTable("From the eleven to the bank", table, pd.DataFrame(rows, columns=table.names))


def cash_chart(club: Club, plans: Mapping[str, Changes]) -> Chart | None:
    standing = plan_outcome(club, ()).money
    if standing is None:
        return None
    outcomes = {name: plan_outcome(club, changes).money for name, changes in plans.items()}
    title = "Change in the bank balance" if standing.outlook.balance is None else "Bank balance"
    paths = {name: each.balances for name, each in outcomes.items() if each}
    return plans_chart(title, standing.balances, paths, overdraft_limit(club))


def _football_links(club: Club, plans: list[Changes]) -> Iterator[ChainLink]:
    formats = club.formats
    outcomes = [plan_outcome(club, changes) for changes in plans]
    live = [tuple(live_changes(club, changes).values()) for changes in plans]
    changes = [change for plan in live for change in plan]
    moves = squad_moves(changes)

    if moves:
        is_guessed = any(is_unrated(club, move) for move in moves)
        cells = [_strength(club, plan) for plan in live]
        yield ChainLink("The eleven, goals a match", cells, ASSUMED if is_guessed else MEASURED)
    if leagues := [each.league for each in outcomes if each.league]:
        yield from _league_links(club, leagues)
    if any(each.points_next_season for each in outcomes):
        cells = [formats.number(each.points_next_season, 1, signed=True) for each in outcomes[1:]]
        yield ChainLink("League points next season", [NOTHING, *cells], MEASURED)
    if outcomes[0].crowd:
        is_supposed = any(isinstance(change, _SUPPOSED) for change in changes)
        is_supposed |= any(cause.is_supposed for cause in adopted_crowds(club))
        cells = [formats.number(each.spectators) for each in outcomes]
        yield ChainLink(
            f"Spectators to {formats.month(last_day(club))}", cells, ASSUMED if is_supposed else MEASURED
        )
    if changes:
        is_supposed = any(isinstance(change, _SUPPOSED | CupRun) for change in changes)
        yield from _effect_links(club, list(map(PlanSums.of, outcomes)), ASSUMED if is_supposed else TERMS)


def _effect_links(club: Club, sums: list[PlanSums], direct_rests_on: str) -> Iterator[ChainLink]:
    yield _sums(club, "Takings from form", [each.from_form for each in sums], MEASURED)
    yield _sums(club, "Play-off gates, on average", [each.from_play_offs for each in sums], MEASURED)
    yield _sums(club, "Direct effect on profit", [each.direct for each in sums], direct_rests_on)
    if any(each.takings for each in sums):
        yield _sums(club, "Effect on profit in all", [each.gain for each in sums], FORECAST)


def _sums(club: Club, name: str, amounts: list[float], rests_on: str) -> ChainLink:
    cells = [club.formats.money(amount, signed=True) if round(amount) else NOTHING for amount in amounts]
    return ChainLink(name, cells, rests_on)


def _division_links(club: Club, plans: list[Changes]) -> list[ChainLink]:
    link = _sums(
        club, "Next season's division, on average", [division_worth(club, each) for each in plans], ASSUMED
    )
    return [link] if link.is_changed else []


def _strength(club: Club, changes: Changes) -> str:
    """In the spell in which the plan makes most difference."""
    leads = lifts(club, squad_moves(changes)).lead
    return club.formats.number(GOALS_A_LEAD * max(leads, key=abs), 2, signed=True) if len(leads) else NOTHING


def _league_links(club: Club, leagues: list[LeagueOutcome]) -> Iterator[ChainLink]:
    formats = club.formats
    standing = leagues[0].mean_points
    points = [round(standing, 1) + round(each.mean_points - standing, 1) for each in leagues]  # as the answer
    yield ChainLink("League points, on average", [formats.number(each, 1) for each in points], MEASURED)
    for prize, wording in PRIZES.items():
        chances = [getattr(each, prize) for each in leagues]
        if None not in chances and max(chances) >= SLIGHTEST_CHANCE:
            yield ChainLink(f"Chance of {wording}", list(map(formats.chance, chances)), MEASURED)


def _money_links(club: Club, plans: list[Changes]) -> Iterator[ChainLink]:
    money = [outcome for changes in plans if (outcome := plan_outcome(club, changes).money)]
    if not money:
        return
    formats = club.formats
    months = calendar(club)
    for number in range(2):
        cells = [formats.money(yearly_results(club, changes)[number]) for changes in plans]
        yield ChainLink(f"Result {months.name(months.year + 12 * number, 12)}", cells, FORECAST)
    if lowest := [each.lowest_cash.expected for each in money if each.lowest_cash]:
        yield ChainLink("Lowest month-end cash", list(map(formats.money, lowest)), FORECAST)
        last = money[0].balances.index[-1]
        cells = [formats.money(each.balances.expected[last]) for each in money]
        yield ChainLink(f"Cash, {months.month(last)}", cells, FORECAST)
    risks = {
        "Overdrawn within a year": [each.chance_below_zero for each in money],
        "Past the limit within a year": [each.chance_past_limit for each in money],
    }
    for name, chances in risks.items():
        if None not in chances:
            yield ChainLink(name, [formats.chance(chance or 0) for chance in chances], FORECAST)
