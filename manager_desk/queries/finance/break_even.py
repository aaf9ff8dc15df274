"""The season and the single match whose break-even is wanted."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from math import hypot

import numpy as np

from manager_desk.controllers.finance.financial_year import YearEnd, year_end
from manager_desk.engine.finance.books import month_number
from manager_desk.engine.finance.economics import MatchEconomics
from manager_desk.engine.finance.match_days import SEASON, booked_for_matches
from manager_desk.engine.finance.ranges import Z_80
from manager_desk.engine.finance.season import Nudges, Venture
from manager_desk.errors import NeedsData
from manager_desk.queries.finance.books import accounts, calendar, has_books
from manager_desk.queries.finance.home_matches import (
    crowd_lost,
    crowds,
    economics,
    home_matches,
    price_response,
    statements,
)
from manager_desk.queries.finance.projection import projected_matches
from manager_desk.records.club import Club, remembered
from manager_desk.records.finance import MatchTerms

USUAL_HOME_MATCHES = 19  # of a twenty-club league, until the club has matches or says otherwise


@dataclass(frozen=True)
class Case:
    venture: Venture
    low: float  # of the crowd's 80% range
    high: float
    deviation: float  # of the profit
    occasion: str = "the season"

    @property
    def is_season(self) -> bool:
        return self.occasion == Case.occasion

    def nudged(self, by: Nudges) -> "Case":
        """The range moves with the crowd."""
        venture = self.venture.nudged(by)
        moved = venture.crowd / self.venture.crowd if self.venture.crowd else 1
        low, high = (min(end * moved, max(venture.limit, venture.crowd)) for end in (self.low, self.high))
        return replace(self, venture=venture, low=low, high=high)


def terms_in_use(club: Club) -> dict[str, float]:
    """What each of the match terms comes to, typed or not."""
    match, season = match_economics(club), season_case(club)
    implied = {
        "cup_gate_share": match.in_a_cup_tie().gate_share,
        "crowd_lost": crowd_lost(price_response(club)[0]),
    }
    return vars(match) | implied | (vars(season.venture) if season else {})


@remembered
def match_economics(club: Club) -> MatchEconomics:
    """What is neither typed nor entered for a match comes from the books' match-day lines."""
    match, home, terms = economics(club), home_matches(club), club.document(MatchTerms)
    if not has_books(club) or home.empty:
        return match

    def booked_beyond(kind: str, known: Callable, one_unit: Callable) -> float:
        """How many units it takes, on top of what is known at each crowd, to make up the lines' sum."""
        amount, crowd = booked_for_matches(accounts(club), home, kind)
        units = one_unit(crowd).sum()
        return max(0, (amount - np.sum(known(crowd))) / units) if units else 0

    if not match.ticket:
        match = replace(match, ticket=booked_beyond("gate", match.gate, replace(match, ticket=1).gate))
    if terms.spend is None:
        spend = booked_beyond("match sales", np.zeros_like, lambda crowd: crowd * (1 - match.tax))
        match = replace(match, spend=spend)
    if terms.fixed_cost is None and statements(club).expenses.isna().all():
        match = replace(match, fixed_cost=booked_beyond("match cost", match.cost, np.ones_like))
    return match


def what_is_missing(club: Club) -> str:
    match = match_economics(club)
    if not match.ticket:
        return "Enter a home match's crowd and takings on the Matches tab, or type your prices."
    if not match.has_costs:
        return "Enter a home match's costs, mark a line of the books as Match cost, or type your costs."
    return ""


def case_of(club: Club, view: str) -> Case:
    return (season_case(club) if view == "season" else None) or match_case(club, view == "cup")


def venture_of_a_match(club: Club, cup: bool) -> Venture:
    """At the usual crowd."""
    expected, match = crowds(club), match_economics(club)
    return Venture(
        match.in_a_cup_tie() if cup else match, expected.usual[0], expected.limit, price_response(club)[0]
    )


@remembered
def match_case(club: Club, cup: bool) -> Case:
    """The next home match, or the next cup tie. If none is listed, a usual one."""
    expected = crowds(club)
    (crowd, low, high), occasion = expected.usual, "a home cup tie" if cup else "a usual home match"
    coming = expected.coming[expected.coming.kind == "cup"] if cup else expected.coming
    for fixture in coming.head(1).itertuples():
        crowd, low, high, cup = fixture.forecast, fixture.low, fixture.high, fixture.kind == "cup"
        occasion = f"the match with {fixture.away}"
    venture = replace(venture_of_a_match(club, cup), crowd=crowd)
    from_crowd = (venture.profit(high) - venture.profit(low)) / (2 * Z_80)
    return Case(venture, low, high, hypot(from_crowd, venture.economics.miss), occasion)


@remembered
def season_case(club: Club) -> Case | None:
    """None while the club's other costs are unknown.

    Other income and costs are the books' year less what its matches account for, so that the profit at
    the expected crowd is the Year end page's result.
    """
    terms, year = club.document(MatchTerms), _books_year(club)
    if year is None and terms.other_costs is None:
        return None
    count, crowd, reach = _season_crowd(club, year)
    venture = replace(venture_of_a_match(club, cup=False), crowd=crowd, matches=count)
    from_crowd = (venture.profit(crowd + reach) - venture.profit(crowd)) / Z_80
    deviation = year.deviation if year else hypot(from_crowd, venture.economics.miss * count**0.5)
    if year:
        income, costs = year.income - venture.income(crowd), year.costs - venture.cost(crowd)
        if income < 0 and "gate" not in set(accounts(club).lines.kind):  # these books leave out the matches
            income, costs = year.income, year.costs
        venture = replace(venture, other_income=income, other_costs=costs)
    typed = {name: getattr(terms, name) for name in ("matches", "other_income", "other_costs")}
    venture = replace(venture, **{name: value for name, value in typed.items() if value is not None})
    return Case(venture, max(0, crowd - reach), crowd + reach, deviation)


def _season_crowd(club: Club, year: YearEnd | None) -> tuple[int, float, float]:
    """The number of home matches, their average crowd, and how far its 80% range reaches each way."""
    expected, home = crowds(club), projected_matches(club) if year else home_matches(club)
    usual, (_, low, high) = expected.mean, expected.usual
    shared_doubt = (high - low) / 4  # half of the doubt about one unlisted match holds for them all
    in_year = (month_number(home.date) - (year.year if year else np.inf)).between(0, 11)
    if not in_year.any():
        return int((home.date > home.date.max() - SEASON).sum()) or USUAL_HOME_MATCHES, usual, shared_doubt
    listed = home[in_year]
    to_come = expected.draws[:, in_year[home.coming]].sum(axis=1) / len(listed)
    return (
        len(listed),
        round(listed.crowd.mean()),
        hypot(Z_80 * to_come.std(), listed.assumed.mean() * shared_doubt),
    )


def _books_year(club: Club) -> YearEnd | None:
    """The year under way, if the books have all of it."""
    try:
        return year_end(club) if calendar(club).year >= accounts(club).first else None
    except NeedsData:
        return None
