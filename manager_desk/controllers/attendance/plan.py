"""The match-day plan: what to staff and order for one crowd, at the club's own ratios."""

import pandas as pd
from msgspec import structs

from manager_desk.charts.attendance.planning import caution_chart
from manager_desk.controllers.answers import Figure, Headline
from manager_desk.controllers.attendance.notices import over_the_limit
from manager_desk.controllers.attendance.view import CrowdView, against
from manager_desk.controllers.sections import TitledTable
from manager_desk.engine.attendance.match_day import AS_EXPECTED
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.queries.attendance.one_match import HomeFixture, home_fixture, plan_for
from manager_desk.records.attendance import PlanSettings
from manager_desk.records.club import Club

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


def match_day_plan(club: Club, match_id: int | None = None) -> TitledTable:
    """For that coming home match, or else the next."""
    return plan_view(club, match_id).sheet


def plan_view(club: Club, match_id: int | None) -> CrowdView:
    match = home_fixture(club, match_id)
    plan = plan_for(club, match)
    settings = club.document(PlanSettings)
    number = club.formats.number
    ratios = {  # in the order of MatchDayNeeds
        "Crowd": CAUTIONS[settings.caution],
        "Stewards": f"1 per {number(settings.per_steward)} fans, at least {number(settings.fewest_stewards)}",
        "Turnstiles": f"1 per {number(settings.per_turnstile)} fans",
        "Programmes": f"{number(settings.programmes, None)} per 100 fans",
        "Food portions": f"{number(settings.food, None)} per 100 fans",
    }
    rows = list(zip(ratios, plan.planned, plan.expected, ratios.values(), strict=True))
    crowd = plan.planned.crowd
    headline = Headline(
        f"Plan for {number(crowd)} {against(club, match)}. {_margin(match, crowd, settings.caution)}",
        tuple(Figure(item, number(order), ratio) for item, order, _, ratio in rows[1:]),
        over_the_limit(club, match),
    )
    chart = caution_chart(plan.crowds, CAUTIONS, settings.caution, match.modelled_limit)
    sheet = TitledTable("Match-day plan", PLAN, pd.DataFrame(rows, columns=PLAN.names))
    return CrowdView(headline, chart, sheet, match.id, structs.asdict(settings))


def _margin(match: HomeFixture, planned: float, caution: int) -> str:
    if match.own_exceeds_limit:
        return "That rests on your own figure."
    if planned == match.limit:
        return "That is all that can come in."
    if caution == AS_EXPECTED:
        return "That leaves nothing to spare."
    return f"The chance of more is {100 - caution}%."
