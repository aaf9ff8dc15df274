"""The next home crowd, and the rest of the season's."""

import pandas as pd

from manager_desk.charts.attendance.crowds import forecast_chart
from manager_desk.controllers.answers import Figure, Headline
from manager_desk.controllers.attendance.notices import basis, caveats
from manager_desk.controllers.attendance.view import (
    DATE,
    DIVISION_CHANGES,
    OCCASION,
    VISITORS,
    CrowdView,
    against,
    likely,
    occasions,
)
from manager_desk.controllers.pages import TabId
from manager_desk.controllers.sections import Section, TitledTable
from manager_desk.engine.attendance.crowds import CROWD_FORECASTS, SOLD_OUT
from manager_desk.engine.columns import Column, Table
from manager_desk.formats import SLIGHTEST_CHANCE, counted, listed, roughly
from manager_desk.queries.attendance.forecasts import (
    COMING_CROWDS,
    crowd_had_it_stayed,
    crowds_in_view,
    ground_limit,
    homes,
    season_crowd,
    season_crowd_parts,
    usual,
    usual_crowd,
)
from manager_desk.queries.attendance.one_match import HomeFixture, home_fixture
from manager_desk.queries.league.seasons import current_season
from manager_desk.records.attendance import CrowdSettings
from manager_desk.records.club import Club
from manager_desk.records.matches import MATCHES

CHARTED_CROWDS = 30
WHEN = Column("when", label="Day")
ALWAYS_SHOWN = (DATE, WHEN, VISITORS, *CROWD_FORECASTS.columns)
COLUMNS = (
    DATE,
    WHEN,
    VISITORS,
    OCCASION,
    *CROWD_FORECASTS.columns,
    *COMING_CROWDS.only("sold", "share", "sell_out").columns,
    MATCHES["special"],
    *COMING_CROWDS.only("modelled", "reason").columns,
)


def season_view(club: Club, match_id: int | None = None) -> CrowdView:
    """It leads with that match, or else the next."""
    ahead = crowds_in_view(club)
    match = home_fixture(club, match_id) if len(ahead) else None
    matches = homes(club)
    past = matches[(matches.attendance > 0) & ~matches.index.isin(ahead.index)].tail(CHARTED_CROWDS)
    chosen = club.document(CrowdSettings)
    return CrowdView(
        _next_match(club, match) if match else _no_fixtures(club),
        forecast_chart(past, ahead, ground_limit(club)),
        _sheet(ahead),
        match.id if match else None,
        inputs={"typical": chosen.typical, "limit": chosen.limit},
    )


def section(club: Club) -> Section:
    view = season_view(club)
    sheets = (view.sheet,) if len(view.sheet.rows) else ()
    rests_on = " ".join([basis(club), total_workings(club)]).strip()
    return Section(TabId.ATTENDANCE.title, view.headline, (view.chart,), sheets, rests_on)


def total_workings(club: Club) -> str:
    """How the crowds so far and the forecasts come to the season's total. Blank once it is all on record."""
    parts = season_crowd_parts(club)
    if not len(homes(club)) or not (parts.listed_matches or parts.assumed_matches):
        return ""
    number = club.formats.number
    terms = [f"{number(parts.recorded)} so far"] if parts.recorded else []
    if parts.listed_matches:
        terms.append(f"{number(parts.forecast)} forecast for {counted(parts.listed_matches, 'match')}")
    if parts.assumed_matches:
        matches = counted(parts.assumed_matches, "match")
        terms.append(f"{number(parts.assumed)} for {matches} with no date yet or no crowd on record")
    sentence = f"The total for {current_season(club)} is {listed(terms)}"
    if parts.rest > 0:
        why = "for rounding and for big days, which add more than poor days take away"
        return f"{sentence}, plus {number(parts.rest)} {why}."
    return f"{sentence}, less {number(-parts.rest)} for rounding." if parts.rest else f"{sentence}."


def _sheet(ahead: pd.DataFrame) -> TitledTable:
    rows = ahead.assign(
        when=ahead.date.dt.day_name().str[:3] + " " + ahead.kickoff.fillna(""),
        occasion=occasions(ahead),
        sell_out=ahead.sell_out.where(ahead.sell_out > SLIGHTEST_CHANCE).clip(upper=0.99),
        modelled=ahead.modelled.where(ahead.own.notna()),
    )
    shown = [column for column in COLUMNS if column in ALWAYS_SHOWN or rows[column.name].notna().any()]
    return TitledTable("Coming home matches", Table("coming crowds", tuple(shown)), rows)


def _next_match(club: Club, match: HomeFixture) -> Headline:
    formats = club.formats
    crowd = formats.number(match.crowd.expected)
    spread = likely(formats, match.crowd)
    sentence = f"Expect {crowd} {against(club, match)}, {spread}."
    figures = [Figure("Expected crowd", crowd, spread)]
    if match.own is not None:
        figures = [Figure("Your figure", crowd, f"the forecast is {formats.number(match.modelled)}")]
    elif match.special == "closed doors":
        sentence = f"The match {against(club, match)} is behind closed doors."
        figures = [Figure("Expected crowd", crowd)]
    if match.limit > 0:
        full = formats.number(roughly(SOLD_OUT * match.limit))
        figures += [
            Figure("Share of capacity", formats.percent(match.share), f"of {formats.number(match.limit)}"),
            Figure("Chance of a sell-out", formats.chance(match.sell_out), f"a crowd of {full} or more"),
        ]
    return Headline(sentence, (*figures, _season_figure(club)), caveats(club, match))


def _no_fixtures(club: Club) -> Headline:
    ordinary = usual_crowd(club)
    crowd = club.formats.number(ordinary.expected)
    spread = likely(club.formats, ordinary)
    figures = (Figure("Usual crowd", crowd, spread), *([_season_figure(club)] if len(homes(club)) else []))
    sentence = f"No home match is coming up. An ordinary one would draw {crowd}, {spread}."
    if move := DIVISION_CHANGES.get(usual(club).features.climb[0]):
        change = club.formats.number(ordinary.expected - crowd_had_it_stayed(club), signed=True)
        figures += (Figure(move, change, "a match, included in the usual crowd"),)
    return Headline(sentence, figures, caveats(club, None))


def _season_figure(club: Club) -> Figure:
    total = season_crowd(club)
    note = likely(club.formats, total) if total.low < total.high else "from the crowds recorded"
    return Figure(f"Total for {current_season(club)}", club.formats.number(total.expected), note)
