"""Six chances, and the matches that they follow, in words."""

from dataclasses import replace

import numpy as np
import pandas as pd

from manager_desk.charts.mood.scale import ESTIMATED, MIXED, WORDS
from manager_desk.controllers.answers import Tone
from manager_desk.controllers.league.wording import opponent_and_place
from manager_desk.controllers.sections import TitledTable
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.mood.scale import MOOD_CHANCES, MoodSummary, summarise

TONES: tuple[Tone, ...] = ("good", "good", "plain", "warning", "bad", "bad")
CHANCE_COLUMNS = [replace(each, label=word) for each, word in zip(MOOD_CHANCES.columns, WORDS, strict=True)]
RESULT_LETTERS = {1: "W", 0: "D", -1: "L"}
CUP_ENDINGS = {1: ", and through", 0: "", -1: ", and out"}


def summed_up(mood: MoodSummary) -> str:
    """The median mood, and also the likeliest if that is another, so that the words agree with the bars."""
    if mood.is_mixed:
        return MIXED
    median = WORDS[mood.median]
    return median if mood.median == mood.mode else f"{median} or {WORDS[mood.mode].lower()}"


def likely_range(mood: MoodSummary) -> str:
    """Such as "Good to sad"."""
    best = WORDS[mood.best]
    return best if mood.best == mood.worst else f"{best} to {WORDS[mood.worst].lower()}"


def tone_of(mood: MoodSummary) -> Tone:
    return "plain" if mood.is_mixed else TONES[mood.median]


def rests_on(from_votes: bool) -> str:
    return "Votes and results" if from_votes else ESTIMATED.capitalize()


def results_in_words(moods: pd.DataFrame) -> pd.DataFrame:
    """Rows of `played_moods`, with what the charts and tables say of each."""
    score = moods.goals_for.astype(int).astype(str) + "–" + moods.goals_against.astype(int).astype(str)
    rows = _in_words(moods)
    label = score + " v " + rows.match + rows.through.map(CUP_ENDINGS)
    voted = rows.voted.map(dict(enumerate(WORDS)))
    return rows.assign(score=score, label=label, letter=rows.result.map(RESULT_LETTERS), voted=voted)


def fixtures_in_words(path: pd.DataFrame) -> pd.DataFrame:
    """Rows of `likely_path`, with what the charts and tables say of each."""
    rows = _in_words(path)
    return rows.assign(label=rows.match, letter=np.where(rows.at_home, "H", "A"))


def mood_sheet(title: str, moods: pd.DataFrame, *about: Column) -> TitledTable:
    """Of rows in words. Those that are only estimated from results give no percentages."""
    chances = CHANCE_COLUMNS if moods.from_votes.any() else [Column("likely", label="Likely range")]
    columns = (Column("date", Kind.DATE), *about, Column("mood"), *chances, Column("basis", label="Rests on"))
    shown = moods.assign(**{mood: moods[mood].where(moods.from_votes) for mood in MOOD_CHANCES.names})
    return TitledTable(title, Table("moods", columns), shown)


def _in_words(moods: pd.DataFrame) -> pd.DataFrame:
    summaries = [summarise(chances) for chances in moods[MOOD_CHANCES.names].to_numpy()]
    return moods.assign(
        match=moods.apply(opponent_and_place, axis="columns"),
        mood=[summed_up(each) for each in summaries],
        likely=[likely_range(each) for each in summaries],
        basis=moods.from_votes.map(rests_on),
    )
