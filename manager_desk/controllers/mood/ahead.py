"""The mood after the next match, and over the coming fixtures."""

from dataclasses import dataclass

import pandas as pd

from manager_desk.charts.canvas import Chart
from manager_desk.charts.mood.scale import titled
from manager_desk.charts.mood.timeline import timeline_chart
from manager_desk.controllers.answers import Figure, Headline
from manager_desk.controllers.mood.wording import (
    fixtures_in_words,
    mood_sheet,
    results_in_words,
    summed_up,
    tone_of,
)
from manager_desk.controllers.sections import TitledTable
from manager_desk.engine.columns import Column
from manager_desk.engine.mood.outcomes import ResultKind
from manager_desk.engine.mood.scale import summarise
from manager_desk.formats import roughly
from manager_desk.queries.mood.ahead import likely_path, next_match_moods
from manager_desk.queries.mood.tracking import current_mood, has_recent_votes, played_moods
from manager_desk.records.club import Club
from manager_desk.records.mood import MoodSettings

MATCHES_BEHIND = 4


@dataclass(frozen=True)
class MoodAhead:
    headline: Headline
    chart: Chart
    sheet: TitledTable


def next_match_mood(club: Club) -> MoodAhead:
    after = next_match_moods(club)
    moods = {kind: summarise(each.moods) for kind, each in after.items()}
    labels = {
        ResultKind.ROUT: f"After a win by {club.document(MoodSettings).rout} or more",
        ResultKind.CLOSE_WIN: "After a closer win",
        ResultKind.DRAW: "After a draw",
        ResultKind.DEFEAT: "After a defeat",
    }
    figures = tuple(
        Figure(labels[kind], summed_up(mood), _odds_of(club, after[kind].chance), tone_of(mood))
        for kind, mood in moods.items()
    )
    path = fixtures_in_words(likely_path(club))
    match = f"{path.match.iloc[0]} on {club.formats.day(path.date.iloc[0], weekday=True, year=False)}"
    win = summed_up(moods[ResultKind.CLOSE_WIN]).lower()
    defeat = summed_up(moods[ResultKind.DEFEAT]).lower()
    if moods[ResultKind.CLOSE_WIN].agrees_with(moods[ResultKind.DEFEAT]):
        sentence = f"{match}: the reaction should be {win} whatever the result"
    else:
        sentence = f"{match}: the reaction should be {win} after a win, and {defeat} after a defeat"
    from_votes = has_recent_votes(club)
    behind = [results_in_words(played_moods(club).tail(MATCHES_BEHIND))] if current_mood(club).results else []
    shown = pd.concat([*behind, path])
    shown["from_votes"] &= from_votes
    return MoodAhead(
        Headline(f"{titled(sentence, from_votes)}.", figures),
        timeline_chart("The likely path over the coming fixtures", shown),
        mood_sheet("Mood after each coming fixture", path, Column("match", label="Opponent")),
    )


def _odds_of(club: Club, chance: float) -> str:
    if has_recent_votes(club):
        return f"chance of that result: {club.formats.chance(chance)}"
    if chance >= 0.15:
        return f"happens about {min(round(10 * chance), 9)} times in 10"
    return f"happens about once in {roughly(1 / chance, 1):.0f}" if chance >= 0.01 else "hardly ever happens"
