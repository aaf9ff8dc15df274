"""Entering a poll, and what the polls have said."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

import pandas as pd

from manager_desk.charts.canvas import Chart
from manager_desk.charts.mood.now import polls_chart
from manager_desk.charts.mood.scale import WORDING, WORDS
from manager_desk.controllers.answers import Figure, Headline
from manager_desk.controllers.mood.model import fans_of, poll_rows
from manager_desk.controllers.mood.now import week_figure
from manager_desk.controllers.sections import Sheet
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.tables import MOODS
from manager_desk.errors import BadValue, DeskError
from manager_desk.formats import counted
from manager_desk.records.club import Club
from manager_desk.records.edits import Edit, RowEdits
from manager_desk.records.mood import VOTES
from manager_desk.storage.change import Change, Record

POLL = (
    replace(VOTES["date"], help="The day on which the poll closed"),
    *(
        Column(mood, Kind.NUMBER, word, "How many said so", low=0, high=VOTES["votes"].high)
        for mood, word in zip(MOODS, WORDS, strict=True)
    ),
)
TALLIES = Table("polls", (*POLL, VOTES["club"]), "poll")
POLL_TEXT = "\n".join([WORDING["question"], *WORDS])
POLLS_SHOWN = 30
POLLS_FOR_TURNOUT = 6


@dataclass(frozen=True)
class Voting:
    headline: Headline
    chart: Chart | None
    sheet: Sheet
    club_name: str
    today: pd.Timestamp


@dataclass(frozen=True)
class TallyEdits(RowEdits):
    """A row on screen is one club's votes on one day, under the lowest of their ids."""

    table: Table = TALLIES
    can_add: bool = False

    def save(self, change: Change, changed: Mapping[int, Record], added: Sequence[Record]) -> list[int]:
        stored = _with_tally(change.read(VOTES))
        for tally, votes in _behind(stored, list(changed)).groupby("tally"):
            cells = changed[tally]
            held = dict(zip(votes.mood, votes.index, strict=True))
            shared = {name: cells.get(name, votes[name].iloc[0]) for name in ("date", "club")}
            if cells.get("date"):
                _refuse_future(cells["date"], change.today)
            counts = {mood: cells[mood] or 0 for mood in MOODS if mood in cells}
            kept = dict(zip(votes.mood, votes.votes, strict=True)) | counts
            change.update(VOTES, {row: {**shared, "votes": kept[mood]} for mood, row in held.items()})
            change.add(VOTES, [{**shared, "mood": m, "votes": n} for m, n in counts.items() if m not in held])
        if _with_tally(change.read(VOTES)).tally.nunique() < stored.tally.nunique():
            raise DeskError("There is already a poll for that day. Correct its counts instead.")
        return []

    def delete(self, ids: Sequence[int]) -> Edit:
        def delete(change: Change) -> None:
            change.delete(VOTES, _behind(_with_tally(change.read(VOTES)), ids).index)

        return replace(super().delete(ids), action=delete)


def save_poll(poll: Mapping[str, Any], club_name: str, today: pd.Timestamp) -> Edit:
    """One day's counts, which replace any that the club has for that day."""
    day = pd.Timestamp(poll["date"])
    counts = {mood: poll[mood] for mood in MOODS if poll.get(mood)}
    _refuse_future(day, today)
    if not counts:
        raise DeskError("Type how many fans gave at least one of the answers.")

    def save(change: Change) -> None:
        stored = change.read(VOTES)
        ours = stored.club.fillna(club_name) == club_name
        change.delete(VOTES, stored.index[ours & (stored.date == day)])
        change.add(VOTES, [{"date": day, "mood": mood, "votes": votes} for mood, votes in counts.items()])

    return Edit("Enter a poll", save)


def voting(club: Club) -> Voting:
    sheet = _tallies(club.table(VOTES), club.name)
    polls = poll_rows(club)
    if polls.empty:
        sentence = (
            "Your fans have not voted yet. Post the poll after a match, then type or import its counts."
        )
        return Voting(Headline(sentence), None, sheet, club.name, club.today)
    fans = fans_of(club, club.name)
    formats = club.formats
    last = polls.iloc[-1]
    figures = [
        week_figure(club),
        Figure(
            "Polls", formats.number(len(polls)), f"with {counted(round(fans.votes.counts.sum()), 'vote')}"
        ),
    ]
    if fans.polled.sum() >= POLLS_FOR_TURNOUT:
        defeat, _, win = fans.turnout
        figures.append(
            Figure("Votes after a win", formats.number(100 * win / defeat), "for every 100 after a defeat")
        )
    word = WORDS[last.step].lower()
    chart = polls_chart(polls.tail(POLLS_SHOWN))
    sentence = f"In the latest poll, to {formats.day(last.date)}, the most voted mood was {word}."
    return Voting(Headline(sentence, tuple(figures)), chart, sheet, club.name, club.today)


def _tallies(votes: pd.DataFrame, club_name: str) -> Sheet:
    votes = _with_tally(votes)
    counts = votes.pivot(index="tally", columns="mood", values="votes").reindex(columns=list(MOODS))
    rows = counts.join(votes[["date", "club"]]).sort_values("date", ascending=False)
    all_ours = (votes.club.fillna(club_name) == club_name).all()
    return Sheet("Votes by day", replace(TALLIES, columns=POLL) if all_ours else TALLIES, rows)


def _with_tally(votes: pd.DataFrame) -> pd.DataFrame:
    ids = votes.index.to_series()
    return votes.assign(tally=ids.groupby([votes.date, votes.club.fillna("")]).transform("min"))


def _refuse_future(day: date, today: date) -> None:
    if pd.Timestamp(day) > pd.Timestamp(today):
        raise BadValue("That day has not come yet.", "date")


def _behind(votes: pd.DataFrame, tallies: Sequence[int]) -> pd.DataFrame:
    if not set(tallies) <= set(votes.tally):
        raise DeskError("That poll has been deleted.")
    return votes[votes.tally.isin(tallies)]
