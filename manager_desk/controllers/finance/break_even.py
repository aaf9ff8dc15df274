"""The Break-even page: the crowd that covers the season, and the crowd that covers one match."""

from dataclasses import dataclass
from math import inf

import pandas as pd

from manager_desk.charts.canvas import Chart
from manager_desk.charts.finance.bars import tornado_chart
from manager_desk.charts.finance.break_even import break_even_chart
from manager_desk.controllers.answers import Figure, Headline, Notice
from manager_desk.controllers.attendance.view import likely
from manager_desk.controllers.finance.wording import about, tone_of
from manager_desk.controllers.sections import TitledTable
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.finance.break_even import Adjustments, BreakEvenForecast, BreakEvenModel, MatchProfit
from manager_desk.engine.interval import Interval
from manager_desk.formats import Formats, counted, listed
from manager_desk.queries.finance.books import calendar
from manager_desk.queries.finance.break_even import (
    break_even_year,
    check_match_terms,
    match_break_even,
    match_economics,
    season_break_even,
    underlying_season,
)
from manager_desk.queries.finance.home_matches import crowd_lost, economics, price_elasticity, statements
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
_AVERAGED = "The crowd is the average of all home matches, cups included, played and to come. "
TRIAL_CHANGE = 0.1  # of each factor, in the tornado chart
UNADJUSTED = Adjustments()
AT_EACH_CROWD = Table(
    "break-even",
    (
        Column("case", label="At"),
        Column("crowd", Kind.INTEGER),
        Column("profit", Kind.MONEY, decimals=0),
    ),
)


@dataclass(frozen=True)
class BreakEvenView:
    headline: Headline
    chart: Chart
    tornado: Chart | None
    sheet: TitledTable
    view: str
    basis: str


def profit_in_words(formats: Formats, match: MatchProfit) -> str:
    """In whole amounts that come to the rounded profit."""
    takings = round(match.takings)
    if not round(match.sales):
        return f"{formats.money(takings)} takings − {formats.money(takings - round(match.profit))} costs"
    cost = round(match.cost)
    sales = formats.money(round(match.profit) - takings + cost)
    return f"{formats.money(takings)} takings + {sales} bar and sales − {formats.money(cost)} costs"


def break_even(club: Club, view: str = "season", adjustments: Adjustments = UNADJUSTED) -> BreakEvenView:
    check_match_terms(club)
    notices: tuple[Notice, ...] = ()
    if view == "season" and not season_break_even(club):
        text = "Wages are left out. For the whole season, bring in a year's books or type your other costs."
        notices = (Notice(text, "warning"),)
        view = "match"
    formats = club.formats
    forecast, occasion = _forecast(club, view)
    forecast = forecast.adjusted(adjustments)
    is_season = view == "season"
    sentence = _sentence(formats, forecast.model, f"{occasion}, wages {'included' if is_season else 'apart'}")
    if is_season and adjustments == UNADJUSTED:
        sentence = f"{sentence} {_underlying_sentence(club)}".strip()
    return BreakEvenView(
        Headline(sentence, _figures(formats, forecast, is_season), notices),
        break_even_chart(f"Income and cost of {occasion}", forecast.model, forecast.low, forecast.high),
        _tornado(club, view),
        _at_each_crowd(forecast),
        view,
        f"{_AVERAGED * is_season}{_basis(club)} {_workings(formats, forecast.model)}".strip(),
    )


def _forecast(club: Club, view: str) -> tuple[BreakEvenForecast, str]:
    """With the name of what it is for."""
    if view == "season" and (season := season_break_even(club)):
        year = break_even_year(club)
        return season, "the season" if year is None else calendar(club).name(year, 12)
    forecast, opponent = match_break_even(club, view == "cup")
    if opponent:
        return forecast, f"the match with {opponent}"
    return forecast, "a home cup tie" if view == "cup" else "a usual home match"


def _workings(formats: Formats, model: BreakEvenModel) -> str:
    """What one match's profit is made of."""
    if not model.crowd:
        return ""
    match = model.one_match(model.crowd)
    profit = formats.money(round(match.profit))
    crowd = formats.number(match.crowd)
    return f"A match with a crowd of {crowd}: {profit_in_words(formats, match)} = {profit}."


def _at_each_crowd(forecast: BreakEvenForecast) -> TitledTable:
    model = forecast.model
    others = {
        "Expected": model.crowd,
        "Full ground": model.limit,
    }
    if forecast.low < forecast.high:
        others |= {"Low crowd": forecast.low, "High crowd": forecast.high}
    rows = [
        (name, round(crowd), round(model.profit(round(crowd)), 2))
        for name, crowd in others.items()
        if 0 < crowd < inf
    ]
    if model.break_even:
        rows.append(("Break-even", model.break_even, 0.0))  # rounding up to whole people leaves a little over
    by_crowd = pd.DataFrame(rows, columns=AT_EACH_CROWD.names).sort_values(
        ["crowd", "case"], ignore_index=True
    )
    return TitledTable("At each crowd", AT_EACH_CROWD, by_crowd)


@remembered
def _tornado(club: Club, view: str) -> Chart | None:
    model = _forecast(club, view)[0].model
    effects = {FACTORS[factor]: effect for factor, effect in model.sensitivities(TRIAL_CHANGE).items()}
    if not (model.crowd and effects):
        return None
    return tornado_chart(f"Profit if each moves {club.formats.percent(TRIAL_CHANGE)}", effects)


def _sentence(formats: Formats, model: BreakEvenModel, covered: str) -> str:
    point = model.break_even
    if point is None:
        return f"No crowd can cover {covered}: each extra spectator costs at least what they bring in."
    if point == 0:
        return f"Even an empty ground would cover {covered}."
    if model.matches > 1:
        sentence = f"It takes an average crowd of {formats.number(point)} to cover {covered}."
    else:
        sentence = f"It takes a crowd of {formats.number(point)} to cover {covered}."
    return f"{sentence} That is more than the ground holds." if point > model.limit else sentence


def _underlying_sentence(club: Club) -> str:
    model = underlying_season(club)
    if model is None or not model.break_even:
        return ""
    return f"Without one-offs, it takes {club.formats.number(model.break_even)}."


def _figures(formats: Formats, forecast: BreakEvenForecast, is_season: bool) -> tuple[Figure, ...]:
    model = forecast.model

    def needed(crowd: int | None) -> str:
        return "Never" if crowd is None else formats.number(crowd)

    match_only = needed(model.one_match(model.crowd).match_break_even)
    if is_season:
        point = Figure("Season break-even", needed(model.break_even), f"match-only: {match_only.lower()}")
    else:
        point = Figure("Match-only break-even", match_only, "wages are left out")
    if not model.crowd:
        return point, Figure("Expected crowd", "–", "it needs a past or typical crowd")
    spread = likely(formats, Interval(model.crowd, forecast.low, forecast.high))
    crowd = f"Average at {counted(model.matches, 'home match')}" if is_season else "Expected crowd"
    outcome = f"{'profit' if forecast.profit >= 0 else 'loss'}: {about(formats, abs(forecast.profit))}"
    return (
        point,
        Figure(crowd, formats.number(model.crowd), spread),
        _margin_figure(formats, forecast),
        Figure("Chance of a profit", formats.chance(forecast.chance_of_profit), outcome),
    )


def _margin_figure(formats: Formats, forecast: BreakEvenForecast) -> Figure:
    margin = forecast.model.margin_of_safety
    tone = tone_of(forecast.profit)
    if margin is None:
        return Figure("Crowd to spare", "–", "no crowd breaks even", tone)
    if margin < 0:
        return Figure("Crowd must grow", formats.percent(-margin), "to break even", tone)
    return Figure("Crowd to spare", formats.percent(margin), "before there is a loss", tone)


@remembered
def _basis(club: Club) -> str:
    count = len(statements(club))
    match = economics(club)
    sources = {
        f"{counted(count, 'match')} at today's prices": count,
        "the price list": match.ticket and not count,
        "the books' match-day lines": match_economics(club) != match,
        "the figures typed in": club.document(MatchTerms) != MatchTerms(),
    }
    sentences = [f"From {listed([source for source, used in sources.items() if used])}."]
    if match.season_tickets:
        sentences.append(
            f"{club.formats.number(match.season_tickets)} of each crowd pay nothing at the gate."
        )
    return " ".join([*sentences, price_sentence(club)])


def price_sentence(club: Club) -> str:
    elasticity = price_elasticity(club)
    lost = club.formats.percent(crowd_lost(elasticity))
    if club.document(MatchTerms).crowd_lost is not None:
        return f"A 10% price rise is assumed to lose {lost} of the crowd."
    if elasticity:
        return f"At past prices, a 10% rise lost {lost} of the crowd."
    return "Crowds are assumed not to respond to price."
