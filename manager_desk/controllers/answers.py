"""The words with which every page leads, ready for the screen or for a report."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Literal

from manager_desk.controllers.pages import Link, PageId

Tone = Literal["plain", "good", "warning", "bad"]


@dataclass(frozen=True)
class Figure:
    """A large figure, such as Figure("Expected crowd", "4,300", "likely 3,900 to 4,800")."""

    label: str
    value: str
    note: str = ""
    tone: Tone = "plain"
    is_known: bool = True
    link: Link | None = None  # where its workings are

    @classmethod
    def unknown(cls, label: str, why: str = "") -> "Figure":
        """The place of a figure that the data do not give."""
        return cls(label, "–", why, is_known=False)


@dataclass(frozen=True)
class Notice:
    """Something that the manager should know, and the page on which to deal with it."""

    text: str
    tone: Tone = "plain"
    page: PageId | None = None
    subject: Hashable = None  # what that page should show


@dataclass(frozen=True)
class Headline:
    """One plain sentence, two to four figures, and what the answer rests on or should be wary of."""

    sentence: str
    figures: tuple[Figure, ...] = ()
    notices: tuple[Notice, ...] = ()
