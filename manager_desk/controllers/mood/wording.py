"""Six chances, and the matches that they follow, in words."""

import numpy as np
import pandas as pd

from manager_desk.charts.mood.scale import ESTIMATED, MIXED, REACTIONS, WORDS
from manager_desk.controllers.answers import Tone
from manager_desk.controllers.league.wording import opponent_and_place
from manager_desk.engine.mood.scale import MOOD_CHANCES, MoodSummary, summarise
from manager_desk.engine.mood.streaks import is_expected_defeat
from manager_desk.formats import counted

TONES: tuple[Tone, ...] = ("good", "good", "plain", "warning", "bad", "bad")
WIDEST_RANGE = 2  # steps between moods
REACTION_CUTS = (0.5, 2)  # judgement: the strongest words take a rout between equals, or a clear upset
RESULT_LETTERS = {1: "W", 0: "D", -1: "L"}
CUP_ENDINGS = {1: ", and through", 0: "", -1: ", and out"}


def summed_up(mood: MoodSummary) -> str:
    """The median mood, and also the likeliest if that is another, so that the words agree with the bars."""
    if mood.is_mixed:
        return MIXED
    median = WORDS[mood.median]
    joint = "or" if abs(mood.median - mood.mode) == 1 else "to"
    return median if mood.median == mood.mode else f"{median} {joint} {WORDS[mood.mode].lower()}"


def likely_range(mood: MoodSummary) -> str:
    """Such as "likely good to worried". A range that covers most of the scale would say nothing."""
    if mood.worst - mood.best > WIDEST_RANGE:
        return "it turns on the results"
    ends = dict.fromkeys(WORDS[step].lower() for step in (mood.best, mood.worst))
    return f"likely {' to '.join(ends)}"


def tone_of(mood: MoodSummary) -> Tone:
    return "plain" if mood.is_mixed else TONES[mood.median]


def rests_on(from_votes: bool) -> str:
    return "Votes and results" if from_votes else ESTIMATED.capitalize()


def results_in_words(moods: pd.DataFrame) -> pd.DataFrame:
    """Rows of `played_moods`, with what the charts and tables say of each."""
    score = moods.goals_for.astype(int).astype(str) + "–" + moods.goals_against.astype(int).astype(str)
    match = moods.apply(opponent_and_place, axis="columns")
    letter = np.sign(moods.margin).map(RESULT_LETTERS)
    return moods.assign(
        match=match,
        mood=[summed_up(summarise(chances)) for chances in moods[MOOD_CHANCES.names].to_numpy()],
        score=score,
        letter=letter,
        badge=letter + " " + score,
        label=score + " v " + match + moods.through.map(CUP_ENDINGS),
        voted=moods.voted.map(dict(enumerate(WORDS))),
    )


def reaction_to(match: pd.Series, rout: int) -> tuple[str, Tone]:
    """`match` is a row of `played_moods`. It is judged by the result alone, against what was expected."""
    if is_expected_defeat(match, rout):
        return "Resigned", "plain"
    size = int(np.sign(match.reaction) * np.searchsorted(REACTION_CUTS, abs(match.reaction), "right"))
    return REACTIONS[size], "good" if size > 0 else "bad" if size < 0 else "plain"


def pleased_and_let_down(moods: pd.DataFrame, rout: int) -> tuple[int, int]:
    """How many of those `played_moods` have a good `reaction_to` them, and how many a bad one."""
    tones = [reaction_to(match, rout)[1] for _, match in moods.iterrows()]
    return tones.count("good"), tones.count("bad")


def replies_text(count: int) -> str:
    return counted(count, "reply", "replies")


def points(share: float) -> str:
    """A difference between two percentages."""
    return counted(round(100 * share), "point")
