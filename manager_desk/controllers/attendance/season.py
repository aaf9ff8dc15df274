"""The next home crowd, and the rest of the season's."""

import numpy as np
import pandas as pd

from manager_desk.charts.attendance.crowds import forecast_chart
from manager_desk.controllers.answers import Figure, Headline
from manager_desk.controllers.attendance.notices import basis, caveats, undated
from manager_desk.controllers.attendance.view import (
    DATE,
    FORECAST,
    RANGE,
    SHARE,
    TAB,
    VISITORS,
    View,
    against,
    likely,
)
from manager_desk.controllers.sections import Section, Sheet
from manager_desk.engine.attendance.crowds import HIGH, LOW, SOLD_OUT
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.formats import SLIGHTEST_CHANCE, is_blank, roughly
from manager_desk.queries.attendance.forecasts import (
    CrowdRange,
    coming_crowds,
    crowd_draws,
    crowds_in_view,
    ground_limit,
    homes,
    usual,
    usual_crowd,
    usual_mean,
)
from manager_desk.queries.league.calendar import unlisted_home_matches
from manager_desk.queries.league.seasons import current_season
from manager_desk.records.attendance import OWN_FIGURE, SPECIAL, CrowdSettings, crowd_column
from manager_desk.records.club import Club, remembered

SEASONS_DRAWN, SEED = 4000, 0
CHARTED_CROWDS = 30
SELL_OUT = Column("sell_out", Kind.SHARE, "Chance of a sell-out", "Blank is under 1%")
MODELLED = crowd_column("modelled", "Before your figure")


@remembered
def season_crowd(club: Club) -> CrowdRange:
    """This season's home crowds added up. A match with no day, or an unrecorded crowd, counts as usual."""
    season, ahead, matches = current_season(club), coming_crowds(club), homes(club)
    past = matches[matches.season == season].drop(ahead.index, errors="ignore")
    unrecorded = past[["attendance", "special", "status"]].isna().all(axis=1) & (past.kind == "league")
    recorded, now = past.attendance.sum(), (ahead.season == season).to_numpy()
    unknown = len(unlisted_home_matches(club)) + int(unrecorded.sum())
    total = recorded + ahead.mean_crowd[now].sum() + unknown * usual_mean(club)
    listed_range = np.quantile(crowd_draws(club, SEASONS_DRAWN, SEED)[:, now].sum(axis=1), [LOW, HIGH])
    # The two parts rise and fall with the same level of interest, so their ranges add.
    unknown_range = np.fmin(usual(club).mean_range(unknown), ground_limit(club) or np.nan) * unknown
    low, high = recorded + listed_range + unknown_range
    figures = float(total), float(min(low, total)), float(max(high, total))
    return CrowdRange(*(map(roughly, figures) if low < high else figures))


def season_view(club: Club) -> View:
    ahead, matches = crowds_in_view(club), homes(club)
    columns = [DATE, Column("when", label="Day"), VISITORS, FORECAST, *RANGE]
    sell_out = ahead.sell_out.where(ahead.sell_out > SLIGHTEST_CHANCE).clip(upper=0.99)
    if ahead.limit.notna().any():
        columns += [SHARE]
    if sell_out.notna().any():
        columns += [SELL_OUT]
    if ahead.special.notna().any():
        columns += [SPECIAL[0]]
    if ahead.own.notna().any():
        columns += [MODELLED, OWN_FIGURE[1]]
    rows = ahead.assign(
        when=ahead.date.dt.day_name().str[:3] + " " + ahead.kickoff.fillna(""),
        sell_out=sell_out,
        modelled=ahead.modelled.where(ahead.own.notna()),
    )
    past = matches[(matches.attendance > 0) & ~matches.index.isin(ahead.index)].tail(CHARTED_CROWDS)
    chosen = club.document(CrowdSettings)
    return View(
        _next_match(club, ahead.iloc[0]) if len(ahead) else _no_fixtures(club),
        forecast_chart(past, ahead, ground_limit(club)),
        Sheet("Coming home matches", Table("coming crowds", tuple(columns)), rows),
        inputs={"typical": chosen.typical, "limit": chosen.limit},
    )


def section(club: Club) -> Section:
    view = season_view(club)
    sheets = (view.sheet,) if len(view.sheet.rows) else ()
    rests_on = " ".join([basis(club), *(notice.text for notice in undated(club))])
    return Section(TAB, view.headline, (view.chart,), sheets, rests_on)


def _next_match(club: Club, match: pd.Series) -> Headline:
    formats = club.formats
    crowd, spread = formats.number(match.forecast), likely(formats, match.low, match.high)
    sentence = f"Expect {crowd} {against(club, match)}, {spread}."
    figures = [Figure("Expected crowd", crowd, spread)]
    if not is_blank(match.own):
        figures = [Figure("Your figure", crowd, f"the forecast is {formats.number(match.modelled)}")]
    elif match.special == "closed doors":
        sentence = f"The match {against(club, match)} is behind closed doors."
        figures = [Figure("Expected crowd", crowd)]
    if match.limit > 0:
        figures += [
            Figure("Share of capacity", formats.percent(match.share), f"of {formats.number(match.limit)}"),
            Figure(
                "Chance of a sell-out",
                formats.chance(match.sell_out),
                f"a crowd of {formats.number(roughly(SOLD_OUT * match.limit))} or more",
            ),
        ]
    return Headline(sentence, (*figures, _season_figure(club)), caveats(club, match))


def _no_fixtures(club: Club) -> Headline:
    formats, ordinary = club.formats, usual_crowd(club)
    crowd, spread = formats.number(ordinary.forecast), likely(formats, ordinary.low, ordinary.high)
    figures = (Figure("Usual crowd", crowd, spread), *([_season_figure(club)] if len(homes(club)) else []))
    sentence = f"No home match is coming up. An ordinary one would draw {crowd}, {spread}."
    return Headline(sentence, figures, caveats(club, None))


def _season_figure(club: Club) -> Figure:
    total, formats = season_crowd(club), club.formats
    note = likely(formats, total.low, total.high) if total.low < total.high else "from the crowds recorded"
    return Figure(f"Total for {current_season(club)}", formats.number(total.forecast), note)
