"""The season and the single match whose break-even is wanted."""

from dataclasses import replace
from typing import NamedTuple

import pandas as pd

from manager_desk.engine.finance.break_even import (
    BreakEvenForecast,
    BreakEvenModel,
    MatchProfit,
    YearTotals,
    completed_from_books,
    match_forecast,
    season_crowd,
    season_forecast,
)
from manager_desk.engine.finance.economics import MatchEconomics
from manager_desk.engine.interval import Interval
from manager_desk.errors import NeedsData
from manager_desk.queries.finance.books import accounts, calendar, has_books
from manager_desk.queries.finance.home_matches import (
    crowd_lost,
    crowds,
    economics,
    home_matches,
    price_elasticity,
    statements,
)
from manager_desk.queries.finance.prices import entry_is_free, ticket_types
from manager_desk.queries.finance.projection import projected_matches
from manager_desk.queries.finance.year import year_figures
from manager_desk.queries.league.cup_terms import gate_shares
from manager_desk.records.club import Club, remembered
from manager_desk.records.finance import MatchTerms


class NextMatch(NamedTuple):
    forecast: BreakEvenForecast
    opponent: str | None  # None if no such match is listed, so that a usual one stands in


def ticket_prices(club: Club) -> pd.DataFrame:
    """The ticket and price of each that is on sale today."""
    return ticket_types(club).price.reset_index()


def terms_in_use(club: Club) -> dict[str, float]:
    """What each of the match terms comes to, typed or not."""
    match = match_economics(club)
    season = season_break_even(club)
    implied = {
        "cup_gate_share": match.in_a_cup_tie().gate_share,
        "crowd_lost": crowd_lost(price_elasticity(club)),
    }
    return vars(match) | implied | (vars(season.model) if season else {})


@remembered
def match_economics(club: Club) -> MatchEconomics:
    """What is neither typed nor entered for a match comes from the books' match-day lines."""
    match = economics(club)
    home = home_matches(club)
    if not has_books(club) or home.empty:
        return match
    terms = club.document(MatchTerms)
    lacks_costs = statements(club).expenses.isna().all()
    is_unknown = {
        "ticket": not match.ticket,
        "spend": terms.spend is None,
        "cost_per_head": terms.cost_per_head is None and lacks_costs,
        "fixed_cost": terms.fixed_cost is None and lacks_costs,
    }
    return completed_from_books(
        match, accounts(club), home, [name for name in is_unknown if is_unknown[name]]
    )


def check_match_terms(club: Club) -> None:
    """Raises NeedsData unless a match's takings and its costs can both be worked out."""
    match = match_economics(club)
    if not match.ticket:
        raise NeedsData(
            "Enter a home match's crowd and takings on the Matches tab, or type your prices.", "matches"
        )
    if not match.has_costs:
        raise NeedsData(
            "Enter a home match's costs, mark a line of the books as Match cost, or type your costs.",
            "matches",
        )


def match_profit(
    club: Club, crowd: float, cup: bool = False, competition_id: int | None = None
) -> MatchProfit:
    """At today's prices."""
    check_match_terms(club)
    return match_model(club, cup, competition_id).one_match(crowd)


@remembered
def match_break_even(club: Club, cup: bool) -> NextMatch:
    """Of the next home match, or of the next home cup tie."""
    expected = crowds(club)
    coming = expected.coming[expected.coming.kind == "cup"] if cup else expected.coming
    if coming.empty:
        return NextMatch(match_forecast(match_model(club, cup), Interval(*expected.usual)), None)
    fixture = coming.iloc[0]
    crowd = Interval(fixture.forecast, fixture.low, fixture.high)
    model = match_model(club, fixture.kind == "cup", fixture.competition_id)
    return NextMatch(match_forecast(model, crowd), fixture.away)


@remembered
def season_break_even(club: Club) -> BreakEvenForecast | None:
    """None while the club's other costs are unknown."""
    terms = club.document(MatchTerms)
    year = _year_totals(club)
    if year is None and terms.other_costs is None:
        return None
    expected = crowds(club)
    usual = Interval(expected.mean, *expected.usual[1:])
    if year:
        crowd = season_crowd(projected_matches(club), expected.draws, usual, calendar(club).year)
    else:
        crowd = season_crowd(home_matches(club), expected.draws, usual, None)
    season = season_forecast(match_model(club, cup=False), crowd, year)
    typed = {name: getattr(terms, name) for name in ("matches", "other_income", "other_costs")}
    model = replace(season.model, **{name: value for name, value in typed.items() if value is not None})
    return replace(season, model=model)


def break_even_year(club: Club) -> int | None:
    """The financial year of the season's break-even. None if the books do not give one."""
    return calendar(club).year if _year_totals(club) else None


def underlying_season(club: Club) -> BreakEvenModel | None:
    """The season without its one-offs. None if it has none, or the treasurer has typed its other money."""
    season = season_break_even(club)
    terms = club.document(MatchTerms)
    is_typed = terms.other_income is not None or terms.other_costs is not None
    if season is None or is_typed or break_even_year(club) is None or not year_figures(club).one_offs:
        return None
    return replace(season.model, other_income=season.model.other_income - year_figures(club).one_offs)


def match_model(club: Club, cup: bool, competition_id: int | None = None) -> BreakEvenModel:
    """A cup's own share of the gate wins over that of cups in general."""
    expected = crowds(club)
    match = match_economics(club).in_a_cup_tie() if cup else match_economics(club)
    match = replace(match, gate_share=gate_shares(club).get(competition_id, match.gate_share))
    if entry_is_free(club):
        match = replace(match, ticket=0)
    return BreakEvenModel(match, expected.usual[0], expected.limit, price_elasticity(club))


def _year_totals(club: Club) -> YearTotals | None:
    """Of the year under way, if the books have all of it."""
    try:
        year = year_figures(club)
    except NeedsData:
        return None
    books = accounts(club)
    if year.year < books.first:
        return None
    return YearTotals(year.income, year.costs, year.deviation, has_gate="gate" in set(books.lines.kind))
