"""The mood today, what has moved it, and what the polls have said."""

import numpy as np
import pandas as pd

from manager_desk.charts.canvas import Canvas, Chart
from manager_desk.charts.mood.scale import COLOURS, REACTIONS, WORDING, WORDS
from manager_desk.engine.mood.scale import STEPS
from manager_desk.engine.surveys.questions import MOOD_OF
from manager_desk.engine.tables import MOODS

REACH = 2.9  # of the scale of reactions, beyond which only a rout in a derby goes


def split_chart(split: np.ndarray, *, has_neutral: bool) -> Chart:
    """The share of the fans in each mood. A survey's neutral replies are among the worried."""
    neutral = WORDING["moods"][MOOD_OF["neutral"]]
    words = [f"{word}\nor neutral" if has_neutral and word == neutral else word for word in WORDS]

    def draw(canvas: Canvas) -> None:
        axes = canvas.axes()
        shares = [canvas.formats.percent(share) for share in split]
        axes.bar_label(axes.bar(STEPS, split, 0.7, color=COLOURS), shares, padding=2)
        canvas.hover(axes, STEPS, split, map("{}: {} of the fans".format, words, shares))
        axes.set_xticks(STEPS, words)
        axes.set(yticks=[], ylim=(0, split.max() * 1.25))
        axes.grid(False)

    return Chart("How the fans divide today", draw, (0.1, 0.42, 0.1, 0.05))


def reactions_chart(matches: pd.DataFrame) -> Chart:
    """The reaction to each match apart from the slower trend. Both come from results alone."""

    def draw(canvas: Canvas) -> None:
        axes = canvas.axes()
        theme = canvas.theme
        places = np.arange(len(matches))
        pleased = matches.reaction.clip(lower=0)
        let_down = matches.reaction.clip(upper=0)
        axes.bar(places, pleased, 0.62, color=COLOURS[1], label="Better than expected")
        axes.bar(places, let_down, 0.62, color=COLOURS[3], label="Worse than expected")
        axes.plot(places, matches.trend, c=theme.text, marker=".", label="Longer trend")
        texts = (
            f"{canvas.formats.day(day)}: {label}"
            for day, label in zip(matches.date, matches.label, strict=True)
        )
        canvas.hover(axes, places, matches.reaction.clip(-REACH, REACH), texts, matches.index.tolist())
        axes.set_yticks(list(REACTIONS), list(REACTIONS.values()))
        axes.set_xticks(places, matches.letter + "\n" + matches.score, size=8.5)
        axes.set(ylim=(-REACH, REACH), xlim=(-0.6, max(len(matches), 6) - 0.4))
        canvas.legend(axes)

    return Chart("What has moved the mood", draw, (0.95, 0.45, 0.1, 0.3))


def polls_chart(polls: pd.DataFrame) -> Chart:
    """Each poll's votes, as shares."""

    def draw(canvas: Canvas) -> None:
        axes = canvas.axes()
        formats = canvas.formats
        places = np.arange(len(polls))
        counts = polls[list(MOODS)].to_numpy().T
        shares = counts / counts.sum(axis=0)
        floors = 1 - shares.cumsum(axis=0)
        for word, colour, votes, share, floor in zip(WORDS, COLOURS, counts, shares, floors, strict=True):
            axes.bar(places, share, 0.8, floor, color=colour, label=word)
            texts = (
                f"{formats.day(day)}\n{word}: {formats.number(n)}"
                for day, n in zip(polls.date, votes, strict=True)
            )
            canvas.hover(axes, places, np.where(votes > 0, floor + share / 2, np.nan), texts)
        canvas.name_places(axes, places, map(formats.day, polls.date))
        axes.set(ylim=(0, 1), xlim=(-0.6, max(len(polls), 6) - 0.4))
        canvas.percent_axis(axes.yaxis, "Share of votes")
        canvas.legend(axes)

    return Chart("The latest polls", draw, (0.7, 0.3, 0.15, 0.3))
