"""The six moods' words and colours, which charts and sentences share."""

import textwrap
import tomllib
from typing import TYPE_CHECKING

from manager_desk.engine.tables import MOODS
from manager_desk.formats import Formats
from manager_desk.shipped import RESOURCES

if TYPE_CHECKING:
    from matplotlib.axes import Axes

WORDING = tomllib.loads((RESOURCES / "mood" / "words.toml").read_text(encoding="utf-8"))
WORDS: tuple[str, ...] = tuple(WORDING["moods"][mood] for mood in MOODS)
MIXED: str = WORDING["mixed"]
REACTIONS = {-2: "Dismayed", -1: "Let down", 0: "As expected", 1: "Pleased", 2: "Delighted"}
ESTIMATED = "estimated from results"
COLOURS = ("#1f78c8", "#62b0e8", "#e3c04f", "#ee9a3a", "#dd6327", "#b8323a")  # blue to red: colour-blind safe


def chance_text(chance: float, formats: Formats, from_votes: bool) -> str:
    """Without recent votes to check it, a percentage would claim too much."""
    if from_votes:
        return formats.chance(chance)
    return next(word for word, least in WORDING["chances"].items() if max(chance, 0) >= least)


def titled(title: str, from_votes: bool) -> str:
    return title if from_votes else f"{title} ({ESTIMATED})"


def first_line(text: str, letters: int) -> str:
    """Unlike `textwrap.shorten`, it keeps the start of a text without spaces, such as a Japanese comment."""
    first, *rest = textwrap.wrap(" ".join(text.split()), letters) or [""]
    return f"{first}…" if rest else first


def mood_axis(axes: "Axes") -> None:
    """Great at the top and terrible at the bottom."""
    axes.set_yticks(range(len(WORDS)), WORDS)
    axes.set_ylim(len(WORDS) - 0.5, -0.5)
