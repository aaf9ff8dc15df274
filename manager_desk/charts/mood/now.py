"""The mood today, what has moved it, and what the polls have said."""

import numpy as np
import pandas as pd

from manager_desk.charts.canvas import Canvas, Chart
from manager_desk.charts.mood.scale import COLOURS, WORDS, chance_text, mood_axis, titled
from manager_desk.engine.mood.scale import STEPS
from manager_desk.engine.tables import MOODS


def chances_chart(chances: np.ndarray, split: np.ndarray, from_votes: bool) -> Chart:
    """The chance of each being the fans' main mood and, with votes, the share of fans who feel it."""

    def draw(canvas: Canvas) -> None:
        axes = canvas.axes()
        formats = canvas.formats
        words = [chance_text(each, formats, from_votes) for each in chances]
        places = STEPS - 0.14 if from_votes else STEPS  # leaving room for the shares
        bars = axes.barh(places, chances, 0.5, color=COLOURS, label="Chance of being the main mood")
        axes.bar_label(bars, words, padding=5)
        canvas.hover(axes, chances, places, map("{}: {}".format, WORDS, words))
        if from_votes:
            shares = [f"{formats.percent(share)} of fans" for share in split]
            bars = axes.barh(STEPS + 0.26, split, 0.1, color=canvas.theme.muted, label="Share who feel so")
            axes.bar_label(bars, shares, padding=5, size=8, c=canvas.theme.muted)
            canvas.hover(axes, split, STEPS + 0.26, map("{}: {}".format, WORDS, shares))
        mood_axis(axes)
        axes.set(xticks=[], xlim=(0, max(*chances, *split) * 1.4))
        axes.grid(False)
        axes.spines["bottom"].set_visible(False)
        canvas.legend(axes, columns=1)

    return Chart(titled("Today", from_votes), draw, (0.7, 0.1, 0.1, 0.5))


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
        canvas.hover(axes, places, matches.reaction, texts)
        axes.set_yticks([-2, -1, 0, 1, 2], ["Dismayed", "Let down", "As expected", "Pleased", "Delighted"])
        axes.set_xticks(places, matches.letter + "\n" + matches.score, size=8.5)
        axes.set(ylim=(-2.9, 2.9), xlim=(-0.6, max(len(matches), 6) - 0.4))
        canvas.legend(axes)

    return Chart(titled("What has moved the mood", from_votes=False), draw, (0.95, 0.45, 0.1, 0.3))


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
        named = places[:: -(-len(places) // 6)]
        axes.set_xticks(named, [formats.day(day) for day in polls.date.iloc[named]])
        axes.set(ylim=(0, 1), xlim=(-0.6, max(len(polls), 6) - 0.4))
        canvas.percent_axis(axes.yaxis, "Share of votes")
        canvas.legend(axes)

    return Chart("The latest polls", draw, (0.7, 0.3, 0.15, 0.3))
