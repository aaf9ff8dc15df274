"""How the club's players are judged, and when they cannot play."""

from datetime import date
from typing import Annotated, Any, Literal

import pandas as pd
from msgspec import Meta

from manager_desk.engine.columns import Column, Kind
from manager_desk.engine.squad.availability import CUP_TIED, not_over
from manager_desk.engine.squad.network import LONGEST_STEP
from manager_desk.engine.squad.paper import LEARNING_RATE
from manager_desk.errors import BadValue
from manager_desk.records.edits import Edit
from manager_desk.storage.change import Change, Record
from manager_desk.storage.documents import Document
from manager_desk.storage.stored import Stored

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


def _absences_known_on(absences: pd.DataFrame, day: pd.Timestamp) -> pd.DataFrame:
    """One is known from its first day, or from when it was noted if earlier. An early end is known later."""
    known = absences[~(absences[["since", "noted_on"]].min(axis="columns") > day)]
    return known.assign(ended_on=known.ended_on.where(known.ended_on <= day))


ABSENCES = Stored(
    "absences",
    (
        Column("player_id", Kind.INTEGER, required=True),
        Column("reason", Kind.CHOICE, required=True, choices=("injured", "suspended", CUP_TIED, "away")),
        Column("since", Kind.DATE, "Out from", "The first day missed"),
        Column("back", Kind.DATE, "Back on", "The first day of being available again; blank if nobody knows"),
        Column("noted_on", Kind.DATE),
        Column("ended_on", Kind.DATE),  # when the player was made available, if that was before `back`
    ),
    "absence",
    known=_absences_known_on,
)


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


def rule_out(player: int, values: Record, day: date) -> Edit:
    """`values` holds the `reason`, `since` and `back`. `day` is the one being viewed."""
    if values["since"] and values["back"] and values["back"] <= values["since"]:
        raise BadValue("“Back on” must come after “Out from”.", "back")

    def save(change: Change) -> None:
        change.add(ABSENCES, [{**values, "player_id": player, "noted_on": min(day, change.today)}])

    return Edit("Rule a player out", save)


def bring_back(player: int, day: date) -> Edit:
    """End the player's absences on that day. They stay on record for the days before it."""
    today = pd.Timestamp(day)

    def end(change: Change) -> None:
        absences = not_over(change.read(ABSENCES), today)
        is_later = (absences.noted_on > today) & ~(absences.since <= today)  # and so hidden by As of
        ids = absences.index[(absences.player_id == player) & ~is_later]
        change.update(ABSENCES, {row: {"ended_on": day} for row in ids})

    return Edit("Make a player available", end)
