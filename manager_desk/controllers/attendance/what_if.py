"""What if: one coming match on another day, against other visitors or after other results."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import pandas as pd

from manager_desk.charts.attendance.planning import comparison_chart
from manager_desk.controllers.answers import Figure, Headline, Notice, Tone
from manager_desk.controllers.attendance.view import View, chosen_match, likely, more_or_fewer
from manager_desk.controllers.sections import Sheet
from manager_desk.engine.attendance.occasions import Occasions
from manager_desk.engine.attendance.scenarios import after_a_run, rearranged
from manager_desk.engine.columns import Column, Table
from manager_desk.errors import DeskError
from manager_desk.formats import counted, is_blank
from manager_desk.queries.attendance.forecasts import forecaster, occasions, occasions_in
from manager_desk.records.club import Club

AS_EXPECTED = "As expected"
RUNS = {  # the number of league matches before this one, and the margin of each
    AS_EXPECTED: (0, 0),
    "Won the last 3": (3, 1),
    "Won the last 5": (5, 1),
    "Drew the last 3": (3, 0),
    "Lost the last 3": (3, -1),
    "Lost the last 5": (5, -1),
}
PLANS = {"planned": "As planned", "supposed": "What if"}
SIDE_BY_SIDE = Table(
    "what if", (Column("fact", label="Match"), *(Column(name, label=title) for name, title in PLANS.items()))
)
FARTHEST_MOVE = 300  # days. Any further, and the match would belong to another season


def what_if_view(club: Club, match_id: int | None, changes: Mapping[str, Any]) -> View:
    """`changes` may hold another `date`, `kickoff`, `away` side or `run` of results. Nothing is saved."""
    match, names = chosen_match(club, match_id)
    planned = {"date": match.date, "kickoff": match.kickoff, "away": match.away, "run": AS_EXPECTED}
    given = {name: value for name, value in changes.items() if not is_blank(value)}
    supposed = planned | given if match.name == match_id else planned  # that one may have been played since
    changed = supposed != planned
    imagined = _supposing(club, match, **supposed) if changed else occasions(club)
    both = (
        planned | _forecast(club, occasions(club), match.name),
        supposed | _forecast(club, imagined, match.name),
    )
    plans = pd.DataFrame(both, list(PLANS.values()))
    rows = pd.DataFrame({name: _facts(club, plans.loc[title]) for name, title in PLANS.items()})
    sheet = Sheet("Side by side", SIDE_BY_SIDE, rows.reset_index(names="fact"))
    inputs = supposed | {"visitors": [name for name in club.known_clubs if name != club.name]}
    headline = replace(
        _headline(club, plans, changed), notices=_caveats(club, match, imagined, supposed["run"])
    )
    return View(headline, comparison_chart(plans), sheet, match.name, names, inputs)


def _supposing(club: Club, match: pd.Series, date: Any, kickoff: str, away: str, run: str) -> Occasions:
    day = pd.Timestamp(date)
    if day < club.today or abs((day - match.date).days) > FARTHEST_MOVE:
        raise DeskError("Choose a day from today on, in the same season as the match.")
    matches = rearranged(club.matches, match.name, day, kickoff, away)
    return occasions_in(club, after_a_run(matches, club.name, match.name, *RUNS[run]))


def _forecast(club: Club, matches: Occasions, match_id: int) -> dict[str, float]:
    crowds = forecaster(club).crowds(matches.among(pd.Index([match_id])))
    return crowds.frame(pd.Index([match_id])).assign(sell_out=crowds.sell_out_chance()).iloc[0].to_dict()


def _facts(club: Club, plan: pd.Series) -> dict[str, str]:
    formats = club.formats
    facts = {
        "Day": formats.day(plan.date, weekday=True),
        "Kick-off": plan.kickoff,
        "Visitors": plan.away,
        "Results before it": plan.run,
        "Crowd": formats.number(plan.forecast),
        "Likely range": f"{formats.number(plan.low)} to {formats.number(plan.high)}",
    }
    if not is_blank(plan.sell_out):
        facts["Chance of a sell-out"] = formats.chance(plan.sell_out)
    return facts


def _headline(club: Club, plans: pd.DataFrame, changed: bool) -> Headline:
    formats, (before, after) = club.formats, plans.forecast
    gap = after - before
    if not changed:
        sentence = "Change the day, kick-off, visitors or results to see what the crowd would do."
    elif gap:
        sentence = f"That would bring about {more_or_fewer(formats, gap)} people."
    else:
        sentence = "That would make no difference to the crowd."
    figures = [
        Figure(p.Index, formats.number(p.forecast), likely(formats, p.low, p.high))
        for p in plans.itertuples()
    ]
    share = formats.percent(gap / before, signed=True) if before else ""
    tone: Tone = "good" if gap > 0 else "bad" if gap else "plain"
    figures.append(Figure("Difference", formats.number(gap, signed=True), share, tone))
    return Headline(sentence, tuple(figures))


def _caveats(club: Club, match: pd.Series, imagined: Occasions, run: str) -> tuple[Notice, ...]:
    texts, earlier = [], int(imagined.among(pd.Index([match.name])).own_matches[0])
    if earlier < RUNS[run][0]:
        listed = (
            f"Only {counted(earlier, 'league match is', 'league matches are')}"
            if earlier
            else "No league match is"
        )
        texts.append(f"{listed} listed before it this season, too few for that run of results.")
    if not is_blank(match.own):
        texts.append(
            f"Both are forecasts. Your own figure for this match is {club.formats.number(match.own)}."
        )
    return tuple(map(Notice, texts))
