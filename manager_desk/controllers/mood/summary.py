"""The tab's first page, and its part of the board pack."""

from contextlib import suppress
from dataclasses import dataclass, replace

from manager_desk.charts.canvas import Chart
from manager_desk.charts.mood.now import chances_chart, reactions_chart
from manager_desk.charts.mood.scale import ESTIMATED
from manager_desk.controllers.answers import Headline
from manager_desk.controllers.mood.ahead import MoodAhead, next_match_mood
from manager_desk.controllers.mood.now import mood_now
from manager_desk.controllers.mood.seasons import SeasonMood, season_mood
from manager_desk.controllers.mood.warnings import attention
from manager_desk.controllers.mood.wording import results_in_words
from manager_desk.controllers.pages import TabId
from manager_desk.controllers.sections import Section
from manager_desk.errors import NeedsData
from manager_desk.formats import counted
from manager_desk.queries.mood.tracking import current_mood, has_recent_votes, own_fans, played_moods
from manager_desk.records.club import Club

RECENT_MATCHES = 12


@dataclass(frozen=True)
class MoodToday:
    headline: Headline
    chances: Chart
    reactions: Chart | None  # None before the first result


def mood_today(club: Club, *, dated: bool = False) -> MoodToday:
    mood = current_mood(club)
    return MoodToday(
        replace(mood_now(club, dated=dated).headline, notices=tuple(attention(club))),
        chances_chart(mood.chances, mood.split, has_recent_votes(club)),
        reactions_chart(results_in_words(played_moods(club).tail(RECENT_MATCHES))) if mood.results else None,
    )


def section(club: Club) -> Section:
    first = mood_today(club, dated=True)
    fans = own_fans(club)
    parts: list[SeasonMood | MoodAhead] = []
    for part in (season_mood, next_match_mood):
        with suppress(NeedsData):
            parts.append(part(club))
    results = f"{counted(len(fans.days), 'result')}, each against what was expected"
    basis = (
        f"The mood rests on {results}, and on {counted(len(fans.polls.days), 'poll')} of the fans."
        if has_recent_votes(club)
        else f"The mood is {ESTIMATED}: {results}. No fans have voted in the last four weeks."
    )
    charts = tuple(part.chart for part in parts) or (first.chances,)
    return Section(TabId.MOOD.title, first.headline, charts, tuple(part.sheet for part in parts), basis)
