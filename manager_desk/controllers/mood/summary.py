"""The tab's first page, and its part of the board pack."""

from dataclasses import dataclass, replace

import pandas as pd

from manager_desk.charts.canvas import Chart
from manager_desk.charts.mood.now import reactions_chart, split_chart
from manager_desk.charts.mood.scale import ESTIMATED
from manager_desk.controllers.answers import Headline
from manager_desk.controllers.mood.ahead import next_match_mood
from manager_desk.controllers.mood.answers import questions_sheet, survey_chart
from manager_desk.controllers.mood.comments import topics_sheet
from manager_desk.controllers.mood.now import mood_now
from manager_desk.controllers.mood.seasons import season_mood
from manager_desk.controllers.mood.warnings import attention, troubles
from manager_desk.controllers.mood.wording import results_in_words
from manager_desk.controllers.pages import PageId, TabId
from manager_desk.controllers.sections import Section, TitledTable
from manager_desk.formats import counted
from manager_desk.queries.mood.rivals import rivals
from manager_desk.queries.mood.surveys import surveys
from manager_desk.queries.mood.tracking import current_mood, has_recent_votes, own_fans, played_moods
from manager_desk.queries.mood.votes import has_neutral_votes
from manager_desk.records.club import Club

RECENT_MATCHES = 12
TOPICS_REPORTED = 5
SURVEY_IS_NEWS = pd.DateOffset(months=6)


@dataclass(frozen=True)
class MoodToday:
    headline: Headline
    reactions: Chart | None  # None before the first result
    split: Chart | None  # None without recent votes, when it would only be a guess
    next_match: TitledTable | None
    rivals: list[str]


def mood_today(club: Club) -> MoodToday:
    mood = current_mood(club)
    notices = (replace(each, page=None) if each.page is PageId.MOOD_NOW else each for each in attention(club))
    return MoodToday(
        replace(mood_now(club).headline, notices=tuple(notices)),
        reactions_chart(results_in_words(played_moods(club).tail(RECENT_MATCHES))) if mood.results else None,
        _split(club) if has_recent_votes(club) else None,
        next_match_mood(club),
        sorted(rivals(club)),
    )


def _split(club: Club) -> Chart:
    return split_chart(current_mood(club).split, has_neutral=has_neutral_votes(club))


def section(club: Club) -> Section:
    headline = replace(mood_now(club, dated=True).headline, notices=tuple(troubles(club)))
    mood = current_mood(club)
    charts = [season_mood(club).chart if mood.results else _split(club)]
    sheets: list[TitledTable] = []
    for survey in surveys(club)[-1:]:
        if survey.last_day >= club.today - SURVEY_IS_NEWS:
            charts += filter(None, [survey_chart(club, survey)])
            sheets = [questions_sheet(club, survey), topics_sheet(club, survey, TOPICS_REPORTED)]
    fans = own_fans(club)
    results = f"{counted(len(fans.days), 'result')}, each against what was expected"
    basis = (
        f"The mood rests on {results}, and on {counted(len(fans.polls.days), 'poll')} of the fans."
        if has_recent_votes(club)
        else f"The mood is {ESTIMATED}: {results}. No fans have voted in the last four weeks."
    )
    return Section(TabId.MOOD.title, headline, tuple(charts), tuple(s for s in sheets if len(s.rows)), basis)
