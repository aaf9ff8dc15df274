"""The Break-even page: the crowd that covers the season, and the crowd that covers one match."""

from dataclasses import dataclass, replace
from math import inf
from typing import NamedTuple

import pandas as pd

from manager_desk.charts.canvas import Chart
from manager_desk.charts.finance.bars import tornado_chart
from manager_desk.charts.finance.break_even import break_even_chart
from manager_desk.controllers.answers import Figure, Headline, Notice
from manager_desk.controllers.finance.financial_year import chance_of_profit
from manager_desk.controllers.finance.wording import about, tone_of
from manager_desk.controllers.sections import Sheet
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.finance.season import Nudges, Venture
from manager_desk.errors import NeedsData
from manager_desk.formats import Formats, counted, listed, roughly
from manager_desk.queries.finance.break_even import (
    Case,
    case_of,
    match_economics,
    season_case,
    venture_of_a_match,
    what_is_missing,
)
from manager_desk.queries.finance.home_matches import economics, price_response, statements
from manager_desk.records.club import Club, remembered
from manager_desk.records.finance import MatchTerms

VIEWS = {"season": "The whole season", "match": "The next home match", "cup": "A home cup tie"}
FACTORS = {
    "crowd": "Crowd",
    "price": "Ticket prices",
    "spend": "Spend per head",
    "fixed_cost": "Fixed match costs",
    "cost_per_head": "Cost per head",
    "other_income": "Other income",
    "other_costs": "Wages and other costs",
}
SWING = 0.1
UNMOVED = Nudges()
AT_EACH_CROWD = Table(
    "break-even",
    (
        Column("case", label="At"),
        Column("crowd", Kind.INTEGER),
        Column("profit", Kind.MONEY, decimals=0),
    ),
)


@dataclass(frozen=True)
class BreakEven:
    headline: Headline
    chart: Chart | None = None
    tornado: Chart | None = None
    sheet: Sheet | None = None
    view: str = "season"
    basis: str = ""


class MatchProfit(NamedTuple):
    crowd: float
    income: float
    cost: float
    profit: float
    match_break_even: int | None  # None if no crowd breaks even
    takings: float  # the part of the income that is paid at the gate

    @property
    def sales(self) -> float:
        """The rest of the income: the bar, food and programmes."""
        return self.income - self.takings

    def sum_in_words(self, formats: Formats) -> str:
        """In whole amounts that come to the rounded profit."""
        takings, cost = round(self.takings), round(self.cost)
        if not round(self.sales):
            return f"{formats.money(takings)} takings − {formats.money(takings - round(self.profit))} costs"
        sales = formats.money(round(self.profit) - takings + cost)
        return f"{formats.money(takings)} takings + {sales} bar and sales − {formats.money(cost)} costs"


def match_profit(club: Club, crowd: float, cup: bool = False) -> MatchProfit:
    """At today's prices."""
    if missing := what_is_missing(club):
        raise NeedsData(missing, "matches")
    return _profit_of(venture_of_a_match(club, cup), crowd)


def _profit_of(match: Venture, crowd: float) -> MatchProfit:
    income, cost, takings = map(float, (match.income(crowd), match.cost(crowd), match.economics.gate(crowd)))
    return MatchProfit(crowd, income, cost, income - cost, match.break_even, takings)


def break_even(club: Club, view: str = "season", nudges: Nudges = UNMOVED) -> BreakEven:
    if missing := what_is_missing(club):
        return BreakEven(Headline(missing))
    notices: tuple[Notice, ...] = ()
    if view == "season" and not season_case(club):
        text = "Wages are left out. For the whole season, bring in a year's books or type your other costs."
        view, notices = "match", (Notice(text, "warning"),)
    case = case_of(club, view).nudged(nudges)
    return BreakEven(
        Headline(_verdict(club.formats, case), _figures(club.formats, case), notices),
        break_even_chart(f"Income and cost of {case.occasion}", case.venture, case.low, case.high),
        _tornado(club, view),
        _at_each_crowd(case),
        view,
        f"{_basis(club)} {_sum(club.formats, case)}".strip(),
    )


def _sum(formats: Formats, case: Case) -> str:
    """What one match's profit is made of."""
    match = replace(case.venture, matches=1, other_income=0, other_costs=0)
    if not match.crowd:
        return ""
    money, crowd = _profit_of(match, match.crowd), formats.number(match.crowd)
    profit = formats.money(round(money.profit))
    return f"A match with a crowd of {crowd}: {money.sum_in_words(formats)} = {profit}."


def _at_each_crowd(case: Case) -> Sheet:
    venture = case.venture
    named = {"Low crowd": case.low, "Expected": venture.crowd, "High crowd": case.high}
    named |= {"Break-even": venture.break_even or 0, "Full ground": venture.limit}
    crowds = sorted((round(crowd), name) for name, crowd in named.items() if 0 < crowd < inf)
    # The point is rounded up to whole people, who would leave a few pounds over.
    rows = [(name, n, 0.0 if name == "Break-even" else round(venture.profit(n), 2)) for n, name in crowds]
    return Sheet("At each crowd", AT_EACH_CROWD, pd.DataFrame(rows, columns=AT_EACH_CROWD.names))


@remembered
def _tornado(club: Club, view: str) -> Chart | None:
    venture = case_of(club, view).venture
    swings = {FACTORS[factor]: swing for factor, swing in venture.swings(SWING).items()}
    if not (venture.crowd and swings):
        return None
    return tornado_chart(f"Profit if each moves {club.formats.percent(SWING)}", swings)


def _verdict(formats: Formats, case: Case) -> str:
    point = case.venture.break_even
    what = f"{case.occasion}, wages {'included' if case.is_season else 'apart'}"
    if point is None:
        return f"No crowd can cover {what}: each extra spectator costs at least what they bring in."
    if point == 0:
        return f"Even an empty ground would cover {what}."
    crowd = "an average crowd" if case.is_season else "a crowd"
    needs = f"It takes {crowd} of {formats.number(point)} to cover {what}"
    return f"{needs}. That is more than the ground holds." if point > case.venture.limit else f"{needs}."


def _figures(formats: Formats, case: Case) -> tuple[Figure, ...]:
    venture, crowd, point = case.venture, case.venture.crowd, case.venture.break_even

    def needed(crowd: int | None) -> str:
        return "Never" if crowd is None else formats.number(crowd)

    first = Figure("Match-only break-even", needed(point), "wages are left out")
    if case.is_season:
        match_only = replace(venture, other_income=0, other_costs=0).break_even
        first = Figure("Season break-even", needed(point), f"match-only: {needed(match_only).lower()}")
    if not crowd:
        return first, Figure("Expected crowd", "–", "it needs a past or typical crowd")
    profit, label = venture.profit(crowd), "Average crowd" if case.is_season else "Expected crowd"
    ends = " to ".join(formats.number(roughly(end)) for end in (case.low, case.high))
    margin = "–" if point is None else formats.percent(1 - point / crowd)
    outcome = f"{'profit' if profit >= 0 else 'loss'}: {about(formats, abs(profit))}"
    return (
        first,
        Figure(label, formats.number(crowd), f"likely {ends}"),
        Figure("Margin of safety", margin, "of the expected crowd", tone_of(profit)),
        Figure("Chance of a profit", formats.chance(chance_of_profit(profit, case.deviation)), outcome),
    )


@remembered
def _basis(club: Club) -> str:
    count, match = len(statements(club)), economics(club)
    sources = {
        f"{counted(count, 'match')} at today's prices": count,
        "the price list": match.ticket and not count,
        "the books' match-day lines": match_economics(club) != match,
        "the figures typed in": club.document(MatchTerms) != MatchTerms(),
    }
    return f"From {listed([source for source, used in sources.items() if used])}. {price_response(club)[1]}"
