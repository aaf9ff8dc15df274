"""What the club file keeps about how players are judged and picked."""

from typing import Annotated, Any, Literal

from msgspec import Meta

from manager_desk.engine.columns import Column, Kind
from manager_desk.engine.squad.availability import CUP_TIED
from manager_desk.engine.squad.football import PLACES
from manager_desk.engine.squad.paper import LEARNING_RATE
from manager_desk.engine.squad.training import LONGEST_STEP
from manager_desk.records.edits import Edit
from manager_desk.storage.change import Change
from manager_desk.storage.documents import Document
from manager_desk.storage.stored import Stored, always, from_day

SCALES = (10, 20, 100)
BENCH = "Sub"
LARGEST_BENCH = 12
THRESHOLD = Column(
    "threshold", Kind.NUMBER, "Select from", "A rating; blank suits it to the squad", low=0, high=100
)
RATE = Column("learning_rate", Kind.NUMBER, help="From 0.01 to 1", required=True, low=0.01, high=1)

Rating = Annotated[float, Meta(ge=0, le=100)]


class Judging(Document, frozen=True, tag="squad_judging"):
    scale: Literal[10, 20, 100] = 100  # on which marks are typed and shown; they are stored out of 100
    par: Rating | None = None  # the club's level; None suits it to the squad, as for the threshold
    threshold: Rating | None = None
    keep_positions: bool = True  # in picking a team
    paper: bool = False
    learning_rate: Annotated[float, Meta(ge=RATE.low, le=RATE.high)] = LEARNING_RATE


class SuitedLevel(Document, frozen=True, tag="squad_suited_level"):
    """The level that suited the squad when a mark was last edited. It stands until `rated` changes.

    Ratings shift a little with the level, so if it followed every edit a better mark could lower one.
    """

    rated: int = -1  # how many players were
    par: Rating = 0


class CoachWeights(Document, frozen=True, tag="squad_eye"):
    """A network retrained on the coach's ratings, and the cross-validation that it won."""

    steps: tuple[Annotated[float, Meta(ge=-LONGEST_STEP, le=LONGEST_STEP)], ...] = ()
    error: Rating = 0
    shipped_error: Rating = 0


class Selection(Document, frozen=True, tag="squad_selection"):
    formation: str | None = None  # None is the best for the players who are available
    pins: dict[int, str] = {}  # a place or BENCH, by player  # noqa: RUF012 - msgspec copies it
    bench: Annotated[int, Meta(ge=0, le=LARGEST_BENCH)] = 5


def set_judging(name: str, value: Any) -> Edit:
    def save(change: Change) -> None:
        change.amend(Judging, **{name: value})
        if name == "par":
            change.discard(SuitedLevel)

    return Edit("Change how players are judged", save)


RATING = Column("rating", Kind.NUMBER, help="Out of 100", decimals=1)


TEAM_SHEETS = Stored(
    "team_sheets",
    (
        Column("match_id", Kind.INTEGER, required=True),
        Column("formation", required=True),
        Column("place", Kind.CHOICE, choices=tuple(PLACES)),  # blank on the bench
        Column("player_id", Kind.INTEGER),  # blank, like the name, where a place is empty
        Column("name"),
        RATING,
    ),
    "team sheet",
    known=always,
)


ABSENCES = Stored(
    "absences",
    (
        Column("player_id", Kind.INTEGER, required=True),
        Column("reason", Kind.CHOICE, required=True, choices=("injured", "suspended", CUP_TIED, "away")),
        Column("since", Kind.DATE, "Out from", "The first day missed"),
        Column("back", Kind.DATE, "Back on", "The first day of being available again; blank if nobody knows"),
    ),
    "absence",
    known=from_day("since"),
)
