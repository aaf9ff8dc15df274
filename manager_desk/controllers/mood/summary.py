"""The tab's first page, and its part of the board pack."""

from contextlib import suppress
from dataclasses import dataclass, replace

from manager_desk.charts.canvas import Chart
from manager_desk.charts.mood.now import chances_chart, reactions_chart
from manager_desk.charts.mood.scale import ESTIMATED
from manager_desk.controllers.answers import Headline
from manager_desk.controllers.mood.ahead import Ahead, next_match_mood
from manager_desk.controllers.mood.model import TAB, played_moods, today, tracker
from manager_desk.controllers.mood.now import mood_now
from manager_desk.controllers.mood.seasons import SeasonMood, season_mood
from manager_desk.controllers.mood.warnings import attention
from manager_desk.controllers.sections import Section
from manager_desk.errors import NeedsData
from manager_desk.formats import counted
from manager_desk.records.club import Club

RECENT_MATCHES = 12


@dataclass(frozen=True)
class Today:
    headline: Headline
    chances: Chart
    reactions: Chart | None  # None before the first result


def mood_today(club: Club) -> Today:
    now = mood_now(club)
    fans = tracker(club).fans
    return Today(
        replace(now.headline, notices=tuple(attention(club))),
        chances_chart(now.chances, tracker(club).split_on(today(club)), now.from_votes),
        reactions_chart(played_moods(club).tail(RECENT_MATCHES)) if len(fans.days) else None,
    )


def section(club: Club) -> Section:
    first = mood_today(club)
    fans = tracker(club).fans
    parts: list[SeasonMood | Ahead] = []
    for part in (season_mood, next_match_mood):
        with suppress(NeedsData):
            parts.append(part(club))
    results = f"{counted(len(fans.days), 'result')}, each against what was expected"
    basis = (
        f"The mood rests on {results}, and on {counted(len(fans.polls.days), 'poll')} of the fans."
        if mood_now(club).from_votes
        else f"The mood is {ESTIMATED}: {results}. No fans have voted in the last four weeks."
    )
    charts = tuple(part.chart for part in parts) or (first.chances,)
    return Section(TAB, first.headline, charts, tuple(part.sheet for part in parts), basis)
