"""The poll to post, and what the polls have said."""

from dataclasses import dataclass, replace

import pandas as pd

from manager_desk.charts.canvas import Chart
from manager_desk.charts.mood.now import polls_chart
from manager_desk.charts.mood.scale import WORDING, WORDS
from manager_desk.controllers.answers import Figure, Headline
from manager_desk.controllers.mood.now import week_figure
from manager_desk.controllers.sections import TitledTable
from manager_desk.engine.tables import MOODS
from manager_desk.formats import counted
from manager_desk.queries.mood.polls import (
    DAILY_VOTES,
    daily_votes,
    poll_rows,
    turnout_after_wins,
    vote_count,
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
    if polls.empty:
        sentence = (
            "Your fans have not voted yet. Post the poll after a match, then type or import its counts."
        )
        return Voting(Headline(sentence), None, sheet, club.name, club.today)
    formats = club.formats
    figures = [
        week_figure(club),
        Figure("Polls", formats.number(len(polls)), f"with {counted(vote_count(club), 'vote')}"),
    ]
    if ratio := turnout_after_wins(club):
        figures.append(
            Figure("Votes after a win", formats.number(100 * ratio), "for every 100 after a defeat")
        )
    last = polls.iloc[-1]
    word = WORDS[last.step].lower()
    sentence = f"In the latest poll, to {formats.day(last.date)}, the most voted mood was {word}."
    chart = polls_chart(polls.tail(POLLS_SHOWN))
    return Voting(Headline(sentence, tuple(figures)), chart, sheet, club.name, club.today)
