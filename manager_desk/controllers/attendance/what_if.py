"""What if: one coming match on another day, against other visitors or after other results."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from manager_desk.charts.attendance.planning import comparison_chart
from manager_desk.controllers.answers import Figure, Headline, Notice, Tone
from manager_desk.controllers.attendance.view import CrowdView, likely
from manager_desk.controllers.sections import TitledTable
from manager_desk.engine.attendance.scenarios import Run
from manager_desk.engine.columns import Column, Table
from manager_desk.formats import Formats, counted, is_blank
from manager_desk.queries.attendance.one_match import (
    Arrangement,
    HomeFixture,
    SupposedCrowd,
    home_fixture,
    supposed_crowd,
)
from manager_desk.records.club import Club

RUNS = {
    Run(): "As expected",
    Run(3, 1): "Won the last 3",
    Run(5, 1): "Won the last 5",
    Run(3, 0): "Drew the last 3",
    Run(3, -1): "Lost the last 3",
    Run(5, -1): "Lost the last 5",
}
PLANNED = Column("planned", label="As planned")
SUPPOSED = Column("supposed", label="What if")
SIDE_BY_SIDE = Table("what if", (Column("fact", label="Match"), PLANNED, SUPPOSED))


def what_if_view(club: Club, match_id: int | None, changes: Mapping[str, Any]) -> CrowdView:
    """`changes` holds fields of an `Arrangement`. Nothing is saved."""
    match = home_fixture(club, match_id)
    formats = club.formats
    supposed = match.arrangement
    if match.id == match_id:  # or else that one has been played since
        supposed = supposed._replace(**{name: new for name, new in changes.items() if not is_blank(new)})
    before = supposed_crowd(club, match, match.arrangement)
    after = supposed_crowd(club, match, supposed)
    crowds = {PLANNED.title: before.crowd, SUPPOSED.title: after.crowd}
    gap = after.crowd.expected - before.crowd.expected
    share = formats.percent(gap / before.crowd.expected, signed=True) if before.crowd.expected else ""
    tone: Tone = "good" if gap > 0 else "bad" if gap else "plain"
    figures = (
        *(
            Figure(name, formats.number(each.expected), likely(formats, each))
            for name, each in crowds.items()
        ),
        Figure("Difference", formats.number(gap, signed=True), share, tone),
    )
    sentence = _sentence(formats, gap, changed=supposed != match.arrangement)
    headline = Headline(sentence, figures, _caveats(formats, match, supposed.run, after.earlier_matches))
    facts = {
        PLANNED.name: _facts(formats, match.arrangement, before),
        SUPPOSED.name: _facts(formats, supposed, after),
    }
    sheet = TitledTable("Side by side", SIDE_BY_SIDE, pd.DataFrame(facts).reset_index(names="fact"))
    inputs = supposed._asdict() | {"visitors": [name for name in club.known_clubs if name != club.name]}
    return CrowdView(headline, comparison_chart(crowds), sheet, match.id, inputs)


def _facts(formats: Formats, arrangement: Arrangement, forecast: SupposedCrowd) -> dict[str, str | None]:
    facts = {
        "Day": formats.day(arrangement.date, weekday=True),
        "Kick-off": arrangement.kickoff,
        "Visitors": arrangement.away,
        "Results before it": RUNS[arrangement.run],
        "Crowd": formats.number(forecast.crowd.expected),
        "Likely range": f"{formats.number(forecast.crowd.low)} to {formats.number(forecast.crowd.high)}",
    }
    if not is_blank(forecast.sell_out):
        facts["Chance of a sell-out"] = formats.chance(forecast.sell_out)
    return facts


def _sentence(formats: Formats, gap: float, *, changed: bool) -> str:
    if not changed:
        return "Change the day, kick-off, visitors or results to see what the crowd would do."
    if gap > 0:
        return f"That would bring about {formats.number(gap)} more people."
    if gap < 0:
        return f"That would bring about {formats.number(-gap)} fewer people."
    return "That would make no difference to the crowd."


def _caveats(formats: Formats, match: HomeFixture, run: Run, earlier: int) -> tuple[Notice, ...]:
    texts = []
    if run.length and not earlier:
        texts.append("No league match is listed before it this season, too few for that run of results.")
    elif earlier < run.length:
        few = counted(earlier, "league match is", "league matches are")
        texts.append(f"Only {few} listed before it this season, too few for that run of results.")
    if match.sales and match.sales.is_used:
        texts.append(
            f"Both leave out advance sales. With them the forecast is {formats.number(match.modelled)}."
        )
    if match.own is not None:
        texts.append(f"Both are forecasts. Your own figure for this match is {formats.number(match.own)}.")
    return tuple(map(Notice, texts))
