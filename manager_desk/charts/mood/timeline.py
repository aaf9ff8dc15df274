"""The mood match by match."""

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from manager_desk.charts.canvas import Canvas, Chart
from manager_desk.charts.mood.scale import (
    COLOURS,
    ESTIMATED,
    WORDS,
    chance_text,
    first_line,
    mood_axis,
    titled,
)
from manager_desk.engine.mood.scale import STEPS, happy_share, interpolated_median, unhappy_share
from manager_desk.engine.tables import MOODS

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MARGINS = (0.7, 0.56, 0.1, 0.3)
MOST_LABELS = 12  # labels under a timeline
FEWEST_COLUMNS = 8  # so that a season's first matches are not drawn huge
# Letters on a line of the chart. The pointer shows the rest.
LONGEST_NOTE = 26
LONGEST_NAME = 20
NAME_SIZE = 8  # points
NAME_ROOM = 0.9  # of a column
MENTIONED_SHARE = 0.1  # a season's first match never has recent votes, which is not worth a title
SOLID_CHANCE = 0.6  # a cell with this chance has its mood's full colour


def timeline_chart(
    title: str, matches: pd.DataFrame, votes: pd.DataFrame | None = None, notes: pd.DataFrame | None = None
) -> Chart:
    """A column of six chances for each match, with their median running through them.

    `matches` has date, opponent, label, letter, from_votes and the chances. `votes` is as
    POLLS, and `notes` has a date and a note.
    """

    def draw(canvas: Canvas) -> None:
        from matplotlib.colors import to_rgba_array

        axes = canvas.axes()
        theme = canvas.theme
        places = np.arange(len(matches))
        chances = matches[list(MOODS)].to_numpy().T
        cells = np.repeat(to_rgba_array(COLOURS)[:, None], len(matches), axis=1)
        cells[..., 3] = np.clip(chances / SOLID_CHANCE, 0, 1)
        axes.pcolormesh(np.arange(len(matches) + 1) - 0.5, np.arange(7) - 0.5, cells, ec=theme.card, lw=0.6)
        axes.fill([], [], color=COLOURS[1], label="Stronger: likelier")
        axes.plot(places, interpolated_median(chances.T), ".-", c=theme.text, lw=2, label="Standing mood")
        along, down = np.tile(places, len(STEPS)), np.repeat(STEPS, len(places))
        canvas.hover(axes, along, down, _cell_texts(canvas, matches), matches.index.tolist() * len(STEPS))
        if votes is not None and len(votes):
            _draw_votes(canvas, axes, _places(matches.date, votes.date), votes)
        if notes is not None and len(notes):
            _draw_notes(canvas, axes, _places(matches.date, notes.date), notes)
        mood_axis(axes)
        _match_axis(canvas, axes, matches)
        canvas.legend(axes)

    if MENTIONED_SHARE < (~matches.from_votes).mean() < 1:
        return Chart(f"{title} ({ESTIMATED} where votes are lacking)", draw, MARGINS)
    return Chart(titled(title, bool(matches.from_votes.any())), draw, MARGINS)


def seasons_chart(courses: dict[str, pd.Series], chosen: tuple[str, str], from_votes: bool) -> Chart:
    """Each season's running mood by match number, with two of them picked out."""

    def draw(canvas: Canvas) -> None:
        axes = canvas.axes()
        theme = canvas.theme
        colours = {chosen[1]: theme.series[1], chosen[0]: theme.accent}
        for season, course in courses.items():
            numbers = np.arange(1, len(course) + 1)
            if season in colours:
                axes.plot(numbers, course, c=colours[season], lw=2.4, marker=".", label=season, zorder=3)
            else:
                axes.plot(numbers, course, c=theme.muted, lw=0.8, alpha=0.35)
            texts = (f"{season}, match {n}: {WORDS[round(step)].lower()}" for n, step in enumerate(course, 1))
            canvas.hover(axes, numbers, course, texts)
        if set(courses) - set(colours):
            axes.plot([], [], c=theme.muted, lw=0.8, alpha=0.5, label="Other seasons")
        mood_axis(axes)
        axes.locator_params(axis="x", integer=True, min_n_ticks=1)
        axes.set(xlabel="Match of the season", xlim=(0.5, max(map(len, courses.values())) + 0.5))
        canvas.legend(axes)

    return Chart(titled("The mood, averaged over five matches", from_votes), draw, MARGINS)


def _cell_texts(canvas: Canvas, matches: pd.DataFrame) -> list[str]:
    formats = canvas.formats
    records = matches.to_dict("records")
    return [
        f"{formats.day(match['date'])}: {match['label']}\n"
        + titled(f"{word}: {chance_text(match[mood], formats, match['from_votes'])}", match["from_votes"])
        for mood, word in zip(MOODS, WORDS, strict=True)
        for match in records
    ]


def _fitted(axes: "Axes", names: pd.Series, pixels: float) -> list[str]:
    """Each name on one line or two, cut short where it would still be wider than that."""
    ruler = axes.text(0, 0, "", size=NAME_SIZE)

    def fits(line: str) -> bool:
        ruler.set_text(line)
        return ruler.get_window_extent().width <= pixels

    def cut(line: str) -> str:
        shorter = (first_line(line, letters) for letters in range(min(len(line), LONGEST_NAME), 1, -1))
        return next(filter(fits, shorter), line[:1])

    def folded(name: str) -> str:
        words = name.split()
        turn = next((n for n in range(len(words), 1, -1) if fits(" ".join(words[:n]))), 1)
        return "\n".join(cut(" ".join(line)) for line in (words[:turn], words[turn:]) if line)

    fitted = list(map(folded, names))
    ruler.remove()
    return fitted


def _places(match_dates: pd.Series, dates: pd.Series) -> np.ndarray:
    """A day lies in the column of the last match before it."""
    return match_dates.searchsorted(dates, side="right") - 1


def _draw_votes(canvas: Canvas, axes: "Axes", places: np.ndarray, votes: pd.DataFrame) -> None:
    theme = canvas.theme
    formats = canvas.formats
    axes.scatter(places, votes.step, 46, "none", edgecolors=theme.text, lw=1.4, zorder=4, label="Most voted")
    counts = votes[list(MOODS)].to_numpy()
    texts = (
        f"{'Survey' if is_survey else 'Votes'} to {formats.day(day)}\n"
        f"{formats.percent(happy_share(shares))} happy, {formats.percent(unhappy_share(shares))} unhappy"
        for day, is_survey, shares in zip(
            votes.date, votes.is_survey, counts / counts.sum(axis=1)[:, None], strict=True
        )
    )
    canvas.hover(axes, places, votes.step - 0.01, texts)


def _draw_notes(canvas: Canvas, axes: "Axes", places: np.ndarray, notes: pd.DataFrame) -> None:
    theme = canvas.theme
    heights = STEPS[-1] - np.arange(len(notes)) % 3 * 0.75
    box = {"boxstyle": "round,pad=0.25", "fc": theme.card, "ec": theme.muted, "lw": 0.6}
    for place, height, note in zip(places + 0.5, heights, notes.note, strict=True):
        axes.axvline(place, c=theme.muted, lw=1, ls="--")
        side = "right" if place > 0.7 * axes.get_xlim()[1] else "left"
        axes.text(
            place, height, first_line(note, LONGEST_NOTE), ha=side, va="center", size=8.5, bbox=box, zorder=5
        )
    texts = (f"{canvas.formats.day(day)}: {note}" for day, note in zip(notes.date, notes.note, strict=True))
    canvas.hover(axes, places + 0.5, heights, texts)


def _match_axis(canvas: Canvas, axes: "Axes", matches: pd.DataFrame) -> None:
    """Each match's letter, and beneath them the opponents if there is room, or else the months."""
    theme = canvas.theme
    for place, letter in enumerate(matches.letter):
        colour = {"W": theme.good, "L": theme.bad}.get(letter, theme.muted)
        axes.text(place, len(WORDS) - 0.4, letter, c=colour, ha="center", va="top", size=8.5, weight="bold")
    columns = max(len(matches), FEWEST_COLUMNS)
    if len(matches) <= MOST_LABELS:
        names = _fitted(axes, matches.opponent, NAME_ROOM * axes.bbox.width / columns)
        axes.set_xticks(range(len(matches)), names, size=NAME_SIZE)
    else:
        firsts = np.flatnonzero(~matches.date.dt.to_period("M").duplicated())
        firsts = firsts[:: -(-len(firsts) // MOST_LABELS)]
        axes.set_xticks(firsts, matches.date.iloc[firsts].dt.strftime("%b"))
    axes.tick_params(axis="x", length=0, pad=19)
    axes.set_xlim(-0.5, columns - 0.5)
    axes.grid(False)
    axes.spines["bottom"].set_visible(False)
