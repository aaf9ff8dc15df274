"""Plans as they are kept, and what those that were adopted have committed the club to."""

from collections.abc import Sequence
from datetime import date
from itertools import combinations
from typing import Annotated

from msgspec import Meta

from manager_desk.engine.columns import Column, Kind
from manager_desk.engine.plans.changes import PlanChange, Sign, SquadChange
from manager_desk.engine.plans.lifts import LIFTS
from manager_desk.engine.plans.payments import PAYMENTS
from manager_desk.engine.plans.spectators import AddedCrowds
from manager_desk.errors import BadValue, DeskError
from manager_desk.records.edits import Edit
from manager_desk.storage.change import Change
from manager_desk.storage.documents import Document
from manager_desk.storage.stored import Stored, from_day

MOST_CHANGES = 100
LONGEST_NAME = 60
PLAN_NAME = Column("name", label="Name of the plan", required=True)


class Plan(Document, frozen=True, tag="plan"):
    """Kept under its name."""

    changes: Annotated[tuple[PlanChange, ...], Meta(max_length=MOST_CHANGES)] = ()
    adopted_on: date | None = None
    promised: str = ""  # the answer on that day


class AdoptedCrowds(Document, frozen=True, tag="adopted crowds"):
    """Kept under the plan's name, and apart from it, so that editing a plan leaves the forecasts alone."""

    adopted_on: date | None = None
    causes: tuple[AddedCrowds, ...] = ()


_ADOPTED = (Column("plan", required=True), Column("adopted_on", Kind.DATE, required=True))
ADOPTED_PAYMENTS = Stored(
    "adopted_payments",
    (*_ADOPTED, *(each for each in PAYMENTS.columns if each.name != "from_crowds")),
    "payment",
    known=from_day("adopted_on"),
)
ADOPTED_LIFTS = Stored("adopted_lifts", (*_ADOPTED, *LIFTS.columns), "lift", known=from_day("adopted_on"))


def check_changes(changes: Sequence[PlanChange]) -> None:
    """Raises BadValue at the field of a change that cannot stand."""
    if len(changes) > MOST_CHANGES:
        raise DeskError(f"A plan can hold {MOST_CHANGES} changes at most.")
    for each in changes:
        if each.since and each.until and each.until < each.since:
            raise BadValue("The end cannot come before the start.", "until")
    moves = [each for each in changes if isinstance(each, SquadChange) and each.player is not None]
    for first, second in combinations(moves, 2):
        if first.player == second.player and _overlap(first, second):
            did = "signs" if isinstance(first, Sign) else "does without"
            raise BadValue(f"This plan already {did} that player for some of that time.", "player")


def add_plan(name: str, changes: Sequence[PlanChange] = ()) -> Edit:
    """Its action returns the plan's name, which has a number added if that one was taken."""
    check_changes(changes)

    def save(change: Change) -> str:
        taken = change.documents(Plan)
        names = (name[:LONGEST_NAME] + f" ({number})" * (number > 1) for number in range(1, len(taken) + 2))
        free = next(each for each in names if each not in taken)
        change.save(Plan(changes=tuple(changes)), free)
        return free

    return Edit("Add plan", save)


def add_changes(name: str, added: Sequence[PlanChange]) -> Edit:
    return _splice("Add to plan", name, slice(MOST_CHANGES, None), added)


def replace_change(name: str, number: int, new: PlanChange) -> Edit:
    return _splice("Edit plan", name, slice(number, number + 1), [new])


def remove_change(name: str, number: int) -> Edit:
    return _splice("Remove from plan", name, slice(number, number + 1), [])


def rename_plan(old: str, new: str) -> Edit:
    if len(new) > LONGEST_NAME:
        raise BadValue(f"A plan's name can have {LONGEST_NAME} characters at most.", "name")

    def save(change: Change) -> None:
        plan = open_plan(change, old)
        if new != old and new in change.documents(Plan):
            raise BadValue(f"There is already a plan called {new}.", "name")
        change.discard(Plan, old)
        change.save(plan, new)

    return Edit("Rename plan", save)


def delete_plan(name: str) -> Edit:
    """An adopted plan's payments, lifts and crowds go with it. The squad and the price list stay."""

    def delete(change: Change) -> None:
        change.discard(Plan, name)
        change.discard(AdoptedCrowds, name)
        for table in (ADOPTED_PAYMENTS, ADOPTED_LIFTS):
            change.delete_where(table, "plan", name)

    return Edit("Delete plan", delete)


def open_plan(change: Change, name: str) -> Plan:
    """The plan, unless it can no longer be changed."""
    plan = change.documents(Plan).get(name)
    if plan is None:
        raise DeskError("That plan has been deleted.")
    if plan.adopted_on:
        raise DeskError("That plan has been adopted. Make a new plan for what has changed since.")
    return plan


def _splice(label: str, name: str, place: slice, new: Sequence[PlanChange]) -> Edit:
    def save(change: Change) -> None:
        changes = list(open_plan(change, name).changes)
        changes[place] = new
        check_changes(changes)
        change.amend(Plan, name, changes=tuple(changes))

    return Edit(label, save)


def _overlap(first: PlanChange, second: PlanChange) -> bool:
    start = max(first.since or date.min, second.since or date.min)
    return start <= min(first.until or date.max, second.until or date.max)
