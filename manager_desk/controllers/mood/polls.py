"""The poll to post, and what the polls have said."""

from dataclasses import dataclass, replace

import pandas as pd

from manager_desk.charts.canvas import Chart
from manager_desk.charts.mood.now import polls_chart
from manager_desk.charts.mood.scale import WORDING, WORDS
from manager_desk.controllers.answers import Headline
from manager_desk.controllers.sections import TitledTable
from manager_desk.engine.tables import MOODS
from manager_desk.formats import listed
from manager_desk.queries.mood.polls import (
    DAILY_VOTES,
    daily_votes,
    poll_rows,
    turnout_after_wins,
    voted_this_week,
)
from manager_desk.records.club import Club

POLL = (
    replace(DAILY_VOTES["date"], help="The day on which the poll closed"),
    *(
        replace(DAILY_VOTES[mood], label=word, help="How many said so")
        for mood, word in zip(MOODS, WORDS, strict=True)
    ),
)
OUR_POLLS = replace(DAILY_VOTES, columns=POLL)
ALL_POLLS = replace(DAILY_VOTES, columns=(*POLL, DAILY_VOTES["club"]))
POLL_TEXT = "\n".join([WORDING["question"], *WORDS])
POLLS_SHOWN = 30


@dataclass(frozen=True)
class Voting:
    headline: Headline
    chart: Chart | None
    sheet: TitledTable
    club_name: str
    today: pd.Timestamp


def voting(club: Club) -> Voting:
    rows = daily_votes(club)
    all_ours = (rows.club.fillna(club.name) == club.name).all()
    sheet = TitledTable("Votes by day", OUR_POLLS if all_ours else ALL_POLLS, rows)
    polls = poll_rows(club)
    polls = polls[~polls.is_survey]
    if polls.empty:
        sentence = "Post the quick poll after a match and type its counts, or import a survey's replies."
        return Voting(Headline(sentence), None, sheet, club.name, club.today)
    last = polls.iloc[-1]
    word = WORDS[last.step].lower()
    sentences = [f"In the latest poll, to {club.formats.day(last.date)}, the most voted mood was {word}."]
    if (week := voted_this_week(club)) and week != [last.step]:
        sentences.append(f"Over the last seven days it is {listed([WORDS[step].lower() for step in week])}.")
    if ratio := turnout_after_wins(club):
        sentences.append(
            f"A win brings {club.formats.number(100 * ratio)} votes for every 100 after a defeat."
        )
    chart = polls_chart(polls.tail(POLLS_SHOWN))
    return Voting(Headline(" ".join(sentences)), chart, sheet, club.name, club.today)
