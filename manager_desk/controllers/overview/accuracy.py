"""How the match chances would have done in the club's own league."""

from functools import partial

import numpy as np
import pandas as pd

from manager_desk.charts.canvas import Chart
from manager_desk.charts.outlook import draw_reliability
from manager_desk.controllers.answers import Figure, Headline, Notice
from manager_desk.controllers.overview.final_table import basis
from manager_desk.controllers.sections import Section, Sheet
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.league.backtest import RESULTS, past_chances
from manager_desk.errors import NeedsData
from manager_desk.formats import counted
from manager_desk.queries.league.chances import telling_matches
from manager_desk.queries.league.own_log import own_matches
from manager_desk.records.club import Club

FEWEST_RESULTS, BANDS = 20, 10
_ERRORS = {"error": "Our error", "usual_error": "Knowing neither side", "bookmakers_error": "Bookmakers"}
BY_SEASON = Table(
    "errors by season",
    (
        Column("season"),
        Column("matches", Kind.INTEGER),
        *(
            Column(name, Kind.NUMBER, label, "Ranked probability score", decimals=3)
            for name, label in _ERRORS.items()
        ),
    ),
)


def how_good(club: Club) -> Section:
    own_matches(club)
    matches, formats = telling_matches(club), club.formats
    past = past_chances(matches)
    if len(past) < FEWEST_RESULTS:
        raise NeedsData(
            f"The match chances can be checked once there are {FEWEST_RESULTS} results.", "matches"
        )
    said, happened = past[RESULTS].to_numpy(), np.sign(past.margin.to_numpy())[:, None] == [1, 0, -1]
    came_true = formats.percent(happened[np.arange(len(past)), said.argmax(axis=1)].mean())
    promised = formats.percent(said.max(axis=1).mean())
    figures = [
        Figure("Likeliest result came true", came_true, f"{promised} was promised"),
        Figure(
            "Our error", formats.number(past.error.mean(), 3), "ranked probability score; lower is better"
        ),
        Figure(
            "Knowing neither side", formats.number(past.usual_error.mean(), 3), "from home advantage alone"
        ),
    ]
    if len(priced := past.dropna(subset="bookmakers_error")):
        ours = f"ours is {formats.number(priced.error.mean(), 3)} on those {counted(len(priced), 'match')}"
        figures.append(Figure("Bookmakers", formats.number(priced.bookmakers_error.mean(), 3), ours))
    sentence = f"The likeliest result came true in {came_true} of {counted(len(past), 'past match')}."
    cases = pd.DataFrame({"said": said.ravel(), "happened": happened.ravel()})
    banded = cases.groupby((cases.said * BANDS).astype(int))
    chart = Chart(
        "Do the chances come true?", partial(draw_reliability, banded.mean().assign(cases=banded.size()))
    )
    seasons = past.groupby(matches.season[past.index], sort=False)
    rows = seasons[list(_ERRORS)].mean().assign(matches=seasons.size()).reset_index()[::-1]
    table = BY_SEASON if len(priced) else BY_SEASON.only(*BY_SEASON.names[:-1])
    headline = Headline(sentence, tuple(figures), (Notice(basis(club)),))
    return Section("Match chances", headline, (chart,), (Sheet("By season", table, rows),))
