"""Who the club is."""

from datetime import date
from typing import Annotated

from msgspec import Meta

from manager_desk.charts.theme import Theme, make_theme
from manager_desk.storage.documents import Document

DEFAULT_COLOUR = "#1f6f50"


class Profile(Document, frozen=True, tag="profile"):
    name: str = ""  # one of the club's aliases: `Club.name` is its present label
    country: Annotated[str, Meta(pattern="^([A-Z]{2})?$")] = ""
    currency: Annotated[str, Meta(pattern="^[A-Z]{3}$")] = "GBP"
    colour: Annotated[str, Meta(pattern="^#[0-9a-fA-F]{6}$")] = DEFAULT_COLOUR
    trim: Annotated[str, Meta(pattern="^(#[0-9a-fA-F]{6})?$")] = ""  # blank for white or black, as reads best
    crest: bytes = b""  # a PNG picture
    sample_day: date | None = None  # only the invented sample club has one: it is always that day there

    def theme(self, *, dark: bool = False) -> Theme:
        return make_theme(self.colour, dark=dark, trim=self.trim)
