"""Who has scored, and how one player's recent matches went."""

from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from manager_desk.charts.canvas import Canvas, Chart
from manager_desk.charts.squad.names import shortened
from manager_desk.formats import Formats, counted, is_blank

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes

MOST_SCORERS = 12
FEWEST_PLACES = 8  # so that a bar or two are not drawn as slabs


def top_scorers(players: pd.DataFrame) -> Chart:
    """From the whole squad's `player`, `player_id` and `goals`, so that namesakes are told apart."""
    shown = players[players.goals > 0].nlargest(MOST_SCORERS, "goals")

    def draw(canvas: Canvas) -> None:
        places = np.arange(len(shown))
        axes = canvas.axes(xticks=[], ylim=(max(len(shown), FEWEST_PLACES) - 0.5, -0.5))
        bars = axes.barh(places, shown.goals, 0.62, color=canvas.theme.accent)
        axes.bar_label(bars, fmt="%d", padding=4, color=canvas.theme.text)
        axes.set_yticks(places, shown.player.map(shortened(players.player, 11)))
        axes.grid(False)
        axes.spines[:].set_visible(False)
        texts = (
            f"{name}: {counted(int(goals), 'goal')}" for name, goals in shown[["player", "goals"]].to_numpy()
        )
        canvas.hover(axes, shown.goals, places, texts, _subjects(shown.player_id))

    return Chart("Top scorers", draw, margins=(0.9, 0.05, 0.25, 0.05))


def recent_matches(matches: pd.DataFrame) -> Chart:
    """From `date`, `opponent`, `match_id`, `played`, `minutes`, `goals`, `rating` and `summary`, by date.

    Minutes are bars, and marks a line above them. A match played for an unknown time is an empty bar.
    """

    def draw(canvas: Canvas) -> None:
        theme = canvas.theme
        places = np.arange(len(matches))
        minutes = matches.minutes.fillna(0).to_numpy()
        longest = max(minutes.max(), 1)
        has_marks = matches.rating.notna().any()
        axes = canvas.axes(xlim=(-0.6, max(len(matches), FEWEST_PLACES) - 0.4))
        colour = theme.tint(theme.accent, 0.3)
        handles: list[Any] = []
        if minutes.any():
            handles.append(axes.bar(places, minutes, 0.7, color=colour, label="Minutes"))
        untimed = places[matches.played & matches.minutes.isna()]
        if len(untimed):
            label = "Played, minutes unknown"
            handles.append(axes.bar(untimed, longest, 0.7, fill=False, edgecolor=colour, lw=1.5, label=label))
        scored = matches.goals.fillna(0).to_numpy(int)
        if scored.any():
            heights = np.concatenate([longest * (0.11 + 0.17 * np.arange(min(goals, 5))) for goals in scored])
            across = places.repeat(scored.clip(max=5))
            handles.append(axes.scatter(across, heights, 34, theme.good, zorder=3, label="Goal"))
        axes.set_ylim(0, longest * (2.1 if has_marks else 1.08))
        axes.set_yticks([0, round(longest / 2), longest] if minutes.any() else [])
        days = [canvas.formats.day(day, year=False) for day in matches.date]
        canvas.name_places(axes, places[::-1], days[::-1])
        texts = (_described(match, canvas.formats) for _, match in matches.iterrows())
        canvas.hover(axes, places, minutes, texts, _subjects(matches.match_id))
        if has_marks:
            handles.append(_draw_marks(canvas, axes, matches.rating.to_numpy(), longest))
        canvas.legend(axes, handles)

    return Chart(f"The club's last {counted(len(matches), 'match')}", draw, margins=(0.4, 0.28, 0.15, 0.3))


def _draw_marks(canvas: Canvas, axes: "Axes", marks: np.ndarray, floor: float) -> "Artist":
    """In the room above bars that reach `floor`. Each is labelled, so they need no scale."""
    places = np.flatnonzero(~np.isnan(marks))
    given = marks[places]
    span = max(np.ptp(given), 3)
    heights = floor * (1.5 + 0.6 * (given - (given.min() + given.max()) / 2) / span)
    for place, height, mark in zip(places, heights, given, strict=True):
        text = canvas.formats.number(round(mark, 1), None)
        axes.annotate(text, (place, height), (0, 5), textcoords="offset points", ha="center", size=8)
    return axes.plot(places, heights, "o-", color=canvas.theme.accent, markersize=4, label="Mark out of ten")[
        0
    ]


def _described(match: pd.Series, formats: Formats) -> str:
    against = "" if is_blank(match.opponent) else f", {match.opponent}"
    return f"{formats.day(match.date)}{against}\n{match.summary}"


def _subjects(ids: pd.Series) -> list[int | None]:
    return [None if is_blank(each) else int(each) for each in ids.astype("float64")]
