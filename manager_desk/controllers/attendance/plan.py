"""The match-day plan: what to staff and order for one crowd, at the club's own ratios."""

import math

import pandas as pd
from msgspec import structs

from manager_desk.charts.attendance.planning import caution_chart
from manager_desk.controllers.answers import Figure, Headline
from manager_desk.controllers.attendance.notices import over_the_limit
from manager_desk.controllers.attendance.view import View, against, chosen_match
from manager_desk.controllers.sections import Sheet
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.queries.attendance.forecasts import coming
from manager_desk.records.attendance import PlanSettings
from manager_desk.records.club import Club

AS_EXPECTED = 50
CAUTIONS = {
    AS_EXPECTED: "The expected crowd",
    75: "Enough 3 times in 4",
    90: "Enough 9 times in 10",
    95: "Enough 19 times in 20",
    99: "Enough 99 times in 100",
}


PLAN = Table(
    "match-day plan",
    (
        Column("item"),
        Column("order", Kind.INTEGER, "Plan for"),
        Column("expected", Kind.INTEGER, "Likely need", "If the crowd is exactly as forecast"),
        Column("ratio", label="Your ratio"),
    ),
)


def match_day_plan(club: Club, match_id: int | None = None) -> Sheet:
    """For that coming home match, or else the next."""
    return plan_view(club, match_id).sheet


def plan_view(club: Club, match_id: int | None) -> View:
    match, names = chosen_match(club, match_id)
    settings, crowds, number = club.document(PlanSettings), coming(club).crowds, club.formats.number
    place = coming(club).fixtures.index.get_loc(match.name)
    levels = {chance: crowds.at_most(chance / 100)[place] for chance in CAUTIONS}
    levels[AS_EXPECTED] = match.forecast  # the median lies a little higher, and would seem to contradict it
    planned = levels[settings.caution]
    rows = pd.DataFrame(
        {
            "item": ["Crowd", "Stewards", "Turnstiles", "Programmes", "Food portions"],
            "order": [planned, *_needs(planned, settings)],
            "expected": [match.forecast, *_needs(match.forecast, settings)],
            "ratio": [
                CAUTIONS[settings.caution],
                f"1 per {number(settings.per_steward)} fans, at least {number(settings.fewest_stewards)}",
                f"1 per {number(settings.per_turnstile)} fans",
                f"{number(settings.programmes, None)} per 100 fans",
                f"{number(settings.food, None)} per 100 fans",
            ],
        }
    )
    beyond = f"The chance of more is {100 - settings.caution}%."
    if settings.caution == AS_EXPECTED:
        beyond = "That leaves nothing to spare."
    if planned == match.limit:
        beyond = "That is all that can come in."
    if warnings := over_the_limit(club, match):
        beyond = "That rests on your own figure."
    headline = Headline(
        f"Plan for {number(planned)} {against(club, match)}. {beyond}",
        tuple(Figure(row.item, number(row.order), row.ratio) for row in rows[1:].itertuples()),
        warnings,
    )
    bars = pd.Series(levels).rename(CAUTIONS)
    chart = caution_chart(bars, CAUTIONS[settings.caution], coming(club).modelled.limit[place])
    sheet = Sheet(f"Plan for {names[match.name]}", PLAN, rows)
    return View(headline, chart, sheet, match.name, names, structs.asdict(settings))


def _needs(crowd: float, ratios: PlanSettings) -> list[int]:
    """Stewards, turnstiles, programmes and food, each rounded up."""
    return [
        max(math.ceil(crowd / ratios.per_steward), ratios.fewest_stewards),
        math.ceil(crowd / ratios.per_turnstile),
        math.ceil(crowd * ratios.programmes / 100),
        math.ceil(crowd * ratios.food / 100),
    ]
