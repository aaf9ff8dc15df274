"""A decision as it is kept: its options, its tree of criteria and the judgements made so far."""

from collections.abc import Collection, Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from manager_desk.engine.finance.ahp import Pair, Path, branches
from manager_desk.engine.models.hierarchy import MOST_COMPARED
from manager_desk.engine.names import name_key
from manager_desk.errors import DeskError
from manager_desk.records.edits import Edit
from manager_desk.records.plans import Plan
from manager_desk.storage.change import Change
from manager_desk.storage.documents import Document

MOST_CRITERIA = 60
DEEPEST = 4
Measure = Literal["result", "risk", "crowd", "points", "promotion"]
NO_CHANGE = "Do nothing"
# The criteria that a plan's figures answer, as they are named when a decision is saved.
MEASURED_CRITERIA: dict[str, Measure] = {
    "Profit": "result",
    "Low risk": "risk",
    "Bigger crowds": "crowd",
    "Help to the team": "points",
    "Promotion": "promotion",
}
_Names = Annotated[tuple[str, ...], Meta(max_length=DEEPEST)]


class Judgement(Struct, frozen=True):
    path: _Names
    first: str
    second: str
    ratio: Annotated[float, Meta(ge=0.111, le=9)]


class Decision(Document, frozen=True, tag="decision"):
    """Kept under its name."""

    options: Annotated[tuple[str, ...], Meta(max_length=MOST_COMPARED)] = ()
    criteria: Annotated[tuple[_Names, ...], Meta(max_length=MOST_CRITERIA)] = ()
    judgements: tuple[Judgement, ...] = ()
    # By option, the plan that it is, or None for things as they stand; by criterion, their figure for it.
    plans: dict[str, str | None] = field(default_factory=dict)
    measures: dict[str, Measure] = field(default_factory=dict)

    @property
    def ratios(self) -> dict[Pair, float]:
        return {(each.path, each.first, each.second): each.ratio for each in self.judgements}

    @property
    def outline(self) -> str:
        """The criteria as they are typed: one a line, indented under the one that they belong to."""
        return "\n".join("  " * (len(path) - 1) + "".join(path[-1:]) for path in self.criteria)


def save_decision(old_name: str | None, name: str, options: str, outline: str) -> Edit:
    """Options are one a line. Answers about whatever keeps its name are kept."""
    listed = tuple(dict.fromkeys(filter(None, map(str.strip, options.splitlines()))))
    criteria = _read_outline(outline)
    check_decision(Decision(options=listed, criteria=criteria))

    def save(change: Change) -> None:
        if name != old_name and name in change.documents(Decision):
            raise DeskError(f"There is already a decision called {name}.")
        kept = change.document(Decision, old_name).judgements if old_name else ()
        change.discard(Decision, old_name or name)
        plans, measures = _links(change.documents(Plan), listed, criteria)
        change.save(
            Decision(options=listed, criteria=criteria, judgements=kept, plans=plans, measures=measures), name
        )

    return Edit("Edit decision" if old_name else "Add decision", save)


def delete_decision(name: str) -> Edit:
    return Edit("Delete decision", lambda change: change.discard(Decision, name))


def judge(name: str, pair: Pair, ratio: float | None) -> Edit:
    def save(change: Change) -> None:
        given = change.document(Decision, name).judgements
        others = [
            each for each in given if (each.path, {each.first, each.second}) != (pair[0], set(pair[1:]))
        ]
        change.amend(Decision, name, judgements=(*others, *([Judgement(*pair, ratio)] if ratio else [])))

    return Edit("Answer a question", save)


def _links(
    saved: Collection[str], options: Sequence[str], criteria: Sequence[Path]
) -> tuple[dict[str, str | None], dict[str, Measure]]:
    """The options that name a saved plan and, if any does, the criteria that name one of its figures."""
    plans: dict[str, str | None] = {name_key(name): name for name in saved}
    if plans.keys().isdisjoint(map(name_key, options)):
        return {}, {}
    plans.setdefault(name_key(NO_CHANGE), None)
    measures = {name_key(name): measure for name, measure in MEASURED_CRITERIA.items()}
    names = [path[-1] for path in criteria]
    return (
        {option: plans[name_key(option)] for option in options if name_key(option) in plans},
        {name: measures[name_key(name)] for name in names if name_key(name) in measures},
    )


def _read_outline(outline: str) -> tuple[Path, ...]:
    above: list[tuple[int, str]] = []
    paths = []
    for line in filter(str.strip, outline.expandtabs(2).splitlines()):
        indent = len(line) - len(line.lstrip())
        above = [*(each for each in above if each[0] < indent), (indent, line.strip())]
        paths.append(tuple(name for _, name in above))
    return tuple(dict.fromkeys(paths))


def check_decision(decision: Decision) -> None:
    criteria = decision.criteria
    if not 2 <= len(decision.options) <= MOST_COMPARED:
        raise DeskError(f"List from 2 to {MOST_COMPARED} options, one a line. One can be “Do nothing”.")
    if not 1 <= len(criteria) <= MOST_CRITERIA or not all(1 <= len(path) <= DEEPEST for path in criteria):
        raise DeskError(f"List from 1 to {MOST_CRITERIA} criteria, at most {DEEPEST} levels deep.")
    headings = {path[:depth] for path in criteria for depth in range(len(path))}
    if any(len(branches(criteria, heading)) > MOST_COMPARED for heading in headings):
        raise DeskError(f"At most {MOST_COMPARED} criteria can stand side by side. Put some under a heading.")
