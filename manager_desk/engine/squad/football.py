"""Marks, positions and formations, as resources/squad/football.toml names them.

A *place* is a shirt on the pitch (RCB), a *position* is what is played there (CB), and a *role* is a
position without its side: right backs and left backs are rated alike.
"""

import tomllib
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from manager_desk.engine.tables import MARKS
from manager_desk.shipped import RESOURCES


class Place(NamedTuple):
    position: str
    across: float
    up: float


FOLDER = RESOURCES / "squad"
_WORDS = tomllib.loads((FOLDER / "football.toml").read_text(encoding="utf-8"))

CLASSES: list[str] = _WORDS["classes"]
LEVELS: list[int] = _WORDS["levels"]
ROLE_NAMES: dict[str, str] = _WORDS["roles"]
ROLES = list(ROLE_NAMES)
POSITION_NAMES: dict[str, str] = _WORDS["positions"]
GOALS_A_MATCH: dict[str, float] = _WORDS["goals_a_match"]
LINES: dict[str, list[str]] = _WORDS["lines"]
FORMATIONS: dict[str, list[str]] = _WORDS["formations"]
PLACES = {name: Place(*place) for name, place in _WORDS["places"].items()}
NUMBER_ORDER: list[str] = _WORDS["number_order"]
PLACE_NUMBERS: dict[str, int] = _WORDS["place_numbers"]
OUTFIELD_GROUPS: dict[str, list[str]] = _WORDS["outfield"]
KEEPER_GROUPS: dict[str, list[str]] = _WORDS["keeper"]
SURNAME_STARTS: list[str] = _WORDS["surname_starts"]
SURNAME_ENDS: list[str] = _WORDS["surname_ends"]

KEEPER = "GK"
BENCH = "Sub"  # stands for a place in a pin
KEEPING_MARKS = [mark for mark in MARKS if mark.startswith("gk_")]
SCORES = [f"{group}_score" for group in OUTFIELD_GROUPS]
ALL_MARKS = [*MARKS, "overall"]
ROLE_OF = {position: ROLES.index(_WORDS["mirrors"].get(position, position)) for position in POSITION_NAMES}
NEIGHBOURS = {
    position: {other for pair in _WORDS["neighbours"] if position in pair for other in pair} - {position}
    for position in POSITION_NAMES
}


def groups_of(role: str) -> dict[str, list[str]]:
    return KEEPER_GROUPS if role == KEEPER else OUTFIELD_GROUPS


SCORE_MASKS = np.array([[np.isin(MARKS, marks) for marks in groups_of(role).values()] for role in ROLES])
"""Roles × scores × marks: which marks each score sees."""


@lru_cache(4096)
def positions_in(listed: str) -> tuple[str, ...]:
    """The positions that a list such as "LCB,MF" stands for, in its order."""
    names = filter(None, listed.split(","))
    return tuple(dict.fromkeys(each for name in names for each in LINES.get(name) or [PLACES[name].position]))


def first_roles(listed: str) -> list[str]:
    """The role of the first listed position, or all those of its line."""
    return [ROLES[ROLE_OF[position]] for position in positions_in(listed.partition(",")[0])]


@lru_cache(4096)
def usual_goals(listed: str) -> float:
    """A match, for a player with those positions. With none, it is the mean of all roles."""
    return float(np.mean([GOALS_A_MATCH[role] for role in first_roles(listed) or ROLES]))
