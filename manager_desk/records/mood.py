"""The fans' votes, the manager's notes on them, and the mood model's settings."""

from typing import Annotated, Any, Literal

from msgspec import Meta

from manager_desk.engine import tables
from manager_desk.engine.columns import Column, Kind
from manager_desk.engine.mood.fans import MoodOptions
from manager_desk.records.edits import Edit
from manager_desk.storage.documents import Document
from manager_desk.storage.stored import Stored, from_day

WIDEST_ROUT = 9
LARGEST_ZONE = 20
Zone = Annotated[int, Meta(ge=1, le=LARGEST_ZONE)] | None


class MoodSettings(Document, frozen=True, tag="mood"):
    model: Literal["Surprise", "M1", "M2", "M3", "HMM2", "HMM2Z"] = "Surprise"
    rout: Annotated[int, Meta(ge=2, le=WIDEST_ROUT)] = MoodOptions.rout
    top_zone: Zone = None  # None follows the league's rules
    bottom_zone: Zone = None
    allow_for_wins: bool = True


SETTINGS = (
    Column("rout", Kind.INTEGER, "Goals in a rout", "The margin of a big win", True, low=2, high=WIDEST_ROUT),
    *(
        Column(
            name, Kind.INTEGER, label, "For HMM2Z; blank follows the league's rules", low=1, high=LARGEST_ZONE
        )
        for name, label in (("top_zone", "Top zone places"), ("bottom_zone", "Bottom zone places"))
    ),
    Column(
        "allow_for_wins",
        Kind.FLAG,
        "Allow for more votes after wins",
        "Count the votes after a defeat for more",
    ),
)


def change_setting(name: str, value: Any) -> Edit:
    value = int(value) if isinstance(value, float) else value
    return Edit("Change mood settings", lambda change: change.amend(MoodSettings, **{name: value}))


VOTES = Stored.of(tables.VOTES, known=from_day("date"))
NOTES = Stored(
    "mood_notes",
    (
        Column("date", Kind.DATE, help="When it happened", required=True),
        Column("note", help="Such as a sacking or a price rise", required=True),
    ),
    "note",
    known=from_day("date"),
)
