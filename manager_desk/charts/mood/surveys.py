"""How a survey's questions were answered."""

import textwrap
from collections.abc import Hashable, Sequence
from typing import NamedTuple

import pandas as pd

from manager_desk.charts.canvas import Canvas, Chart
from manager_desk.charts.mood.scale import COLOURS, first_line
from manager_desk.charts.theme import ink_on
from manager_desk.engine.surveys.questions import MOOD_OF
from manager_desk.engine.tables import MOODS

NEUTRAL_COLOUR = "#b9bfc7"
LONGEST_QUESTION = 76
FEWEST_BARS = 4  # so that a single question is not drawn huge
MOST_OPTIONS = 10
LETTERS_ACROSS = 88  # that fit along a whole bar


class AnswerBar(NamedTuple):
    question: str
    answers: pd.DataFrame  # answer, replies, share and stance, the best first
    subject: Hashable


def answers_chart(title: str, bars: Sequence[AnswerBar]) -> Chart:
    """A bar for each rated question, divided among its answers from the best to the worst."""

    def draw(canvas: Canvas) -> None:
        axes = canvas.axes()
        theme = canvas.theme
        formats = canvas.formats
        for place, (question, answers, subject) in enumerate(bars):
            colours = [_colour(stance, theme.border) for stance in answers.stance]
            middles = answers.share.cumsum() - answers.share / 2
            axes.barh(place, answers.share, 0.46, middles - answers.share / 2, color=colours, ec=theme.card)
            axes.text(0, place - 0.28, first_line(question, LONGEST_QUESTION), va="bottom", size=9)
            texts = []
            for row, middle, colour in zip(answers.to_dict("records"), middles, colours, strict=True):
                share = formats.percent(row["share"])
                letters = LETTERS_ACROSS * row["share"]
                if written := _fitted(row["answer"], share, letters, is_tall=len(bars) <= FEWEST_BARS):
                    axes.text(middle, place, written, c=ink_on(colour), ha="center", va="center", size=8)
                texts.append(f"{row['answer']}: {share} ({formats.number(row['replies'])})")
            canvas.hover(axes, middles, [place] * len(texts), texts, [subject] * len(texts))
        axes.set(xlim=(0, 1), ylim=(max(len(bars), FEWEST_BARS) - 0.7, -0.6))
        axes.set_axis_off()

    return Chart(title, draw, (0.04, 0.02, 0.04, 0.04))


def options_chart(title: str, question: str, answers: pd.DataFrame) -> Chart:
    """`answers` has each option's share, the most chosen first."""
    shown = answers.head(MOST_OPTIONS)

    def draw(canvas: Canvas) -> None:
        axes = canvas.axes()
        axes.barh(range(len(shown)), shown.share, 0.4, color=COLOURS[1])
        axes.text(0, -0.9, first_line(question, LONGEST_QUESTION), va="bottom", size=9, weight="bold")
        for place, (answer, share) in enumerate(zip(shown.answer, shown.share, strict=True)):
            axes.text(0, place - 0.24, first_line(answer, LONGEST_QUESTION), va="bottom", size=9)
            axes.text(share, place, f" {canvas.formats.percent(share)}", va="center", size=9)
        axes.set(xlim=(0, 1.15 * shown.share.max()), ylim=(max(len(shown), MOST_OPTIONS // 2) - 0.5, -1.3))
        axes.set_axis_off()

    return Chart(title, draw, (0.04, 0.02, 0.04, 0.04))


def _fitted(answer: str, share: str, letters: float, *, is_tall: bool) -> str:
    """As much as a part of a bar has room for, with no word cut."""
    named = f"{answer}: {share}"
    folded = textwrap.fill(named, max(int(letters) - 2, 1), break_long_words=False)
    for text in (f"{answer}\n{share}", folded, share) if is_tall else (named, share):
        lines = text.splitlines()
        if len(lines) <= 2 and max(map(len, lines)) + 1 < letters:
            return text
    return ""


def _colour(stance: str, otherwise: str) -> str:
    if stance == "neutral":
        return NEUTRAL_COLOUR
    return COLOURS[MOODS.index(MOOD_OF[stance])] if stance in MOOD_OF else otherwise
