"""How the club's players are judged."""

from typing import Annotated, Any, Literal

from msgspec import Meta

from manager_desk.engine.squad.network import LONGEST_STEP
from manager_desk.engine.squad.paper import LEARNING_RATE
from manager_desk.records.edits import Edit
from manager_desk.storage.change import Change
from manager_desk.storage.documents import Document

SLOWEST_LEARNING = 0.01
OutOf100 = Annotated[float, Meta(ge=0, le=100)]
MarkScale = Literal[10, 20, 100]


class Judging(Document, frozen=True, tag="squad_judging"):
    scale: MarkScale = 100  # on which marks are typed and shown; they are stored out of 100
    par: OutOf100 | None = None  # the club's level; None suits it to the squad, as for the threshold
    threshold: OutOf100 | None = None
    keep_positions: bool = True  # in picking a team
    paper: bool = False
    learning_rate: Annotated[float, Meta(ge=SLOWEST_LEARNING, le=1)] = LEARNING_RATE


class SuitedLevel(Document, frozen=True, tag="squad_suited_level"):
    """The level that suited the squad when a mark was last edited. It stands until `rated` changes.

    Ratings shift a little with the level, so if it followed every edit a better mark could lower one.
    """

    rated: int = -1  # how many players had a rating
    par: OutOf100 = 0


class CoachWeights(Document, frozen=True, tag="squad_eye"):
    """The network retrained on the coach's ratings, and the cross-validation that it won."""

    steps: tuple[Annotated[float, Meta(ge=-LONGEST_STEP, le=LONGEST_STEP)], ...] = ()
    error: OutOf100 = 0
    shipped_error: OutOf100 = 0


def set_judging(name: str, value: Any) -> Edit:
    def save(change: Change) -> None:
        change.amend(Judging, **{name: value})
        if name == "par":
            change.discard(SuitedLevel)

    return Edit("Change how players are judged", save)


def keep_coach_weights(weights: CoachWeights) -> Edit:
    return Edit("Learn my eye", lambda change: change.save(weights))


def discard_coach_weights() -> Edit:
    return Edit("Return to the standard ratings", lambda change: change.discard(CoachWeights))
