"""What each column of a sheet of matches holds, by its header or else by its values."""

import re
from collections import Counter
from itertools import pairwise

from manager_desk.engine.tables import MATCHES
from manager_desk.sheets import vocabulary
from manager_desk.sheets.cells.dates import is_whole_date, read_clock
from manager_desk.sheets.cells.fixtures import read_fixture, read_opponent
from manager_desk.sheets.cells.numbers import read_count
from manager_desk.sheets.cells.scores import read_goals, read_kicks, read_score
from manager_desk.sheets.cells.text import Cell, accepts, is_wording, text_of
from manager_desk.sheets.forms.form import (
    NAMED_SHARE,
    UNNAMED_SHARE,
    Role,
    find_by_values,
    roles_of,
    unnamed,
    word_of,
)
from manager_desk.sheets.forms.lines import nature_of
from manager_desk.sheets.forms.matches.gates import MONEY, read_crowd, with_gate_roles
from manager_desk.sheets.forms.matches.players import PLAYER_ROLES, with_player_roles
from manager_desk.sheets.forms.matches.sides import read_place
from manager_desk.sheets.forms.playing.grids import are_months
from manager_desk.sheets.layout import SAMPLE_ROWS, Layout
from manager_desk.sheets.sheet import Roles

FOOTBALL_WEIGHT = 2
_GOALS = {"score", "home_goals", "goals_for"}
_SIDES = {"home", "away", "opponent", "fixture"}
_FROM_THE_HOME_SIDE = {"goals_for": "home_goals", "goals_against": "away_goals"}


def _is_score(cell: Cell) -> bool:
    """Or anything else that a column of scores holds, such as "v", "P-P" or a kick-off."""
    score = read_score(cell)
    is_versus = cell == "v"  # a capital is a win, in Portuguese or Spanish
    return bool(score.goals or score.as_date) or is_versus or not _is_outcome(cell)


def _is_surely_score(cell: Cell) -> bool:
    return isinstance(cell, str) and bool(read_score(cell).goals)


def _is_surely_clock(cell: Cell) -> bool:
    return bool(read_score(cell).kickoff)


def _is_outcome(cell: Cell) -> bool:
    return any(vocabulary.meaning(group, text_of(cell)) for group in ("outcome", "winner"))


def _is_name(cell: Cell) -> bool:
    return is_wording(cell) and len(text_of(cell)) > 1 and not vocabulary.meaning("place", text_of(cell))


def _is_placed_opponent(cell: Cell) -> bool:
    """Such as "vs Eastby", "@ Eastby" or "Eastby (A)"."""
    return is_wording(cell) and read_opponent(cell)[1] is not None and not text_of(cell).startswith("at ")


_DECLARED = roles_of(MATCHES)
ROLES = {
    "date": _DECLARED["date"],
    "weekday": Role("Day of the week", word_of("weekday")),
    "place": Role("Home or away", read_place),
    "home": Role("Home", _is_name),
    "away": Role("Away", _is_name),
    "fixture": Role("Both sides (A v B)", read_fixture),
    "opponent": Role("Opponent", _is_name),
    "team": Role("Our own side", _is_name),
    "score": Role("Score (2-1)", _is_score),
    "outcome": Role("Result letter", _is_outcome),
    "goals_for": Role("Our goals", read_goals),
    "goals_against": Role("Their goals", read_goals),
    "notes": Role("Notes"),
    "points": Role("Points, as a check", read_count, weight=0),
}
ROLES |= {name: role for name, role in _DECLARED.items() if name not in ROLES}
ROLES |= {name: ROLES[name]._replace(fits=read_goals) for name in ("home_goals", "away_goals")}
ROLES |= {name: ROLES[name]._replace(many=True) for name in MONEY}  # the gate and the bar may be added up
ROLES |= {
    "attendance": Role("Crowd", read_crowd),
    "status": Role("Status"),
    "is_played": Role("Played (yes or no)", word_of("flag")),
    "is_home": Role("At home (yes or no)", word_of("flag")),
    "is_away": Role("Away (yes or no)", word_of("flag")),
    "shoot_out": Role("Shoot-out (4-2)", read_kicks),
    "first_kicks": Role("Shoot-out, first side", read_count),
    "second_kicks": Role("Shoot-out, second side", read_count),
    "tickets": Role("Tickets of one type", read_count, many=True, weight=1),
    **PLAYER_ROLES,
}


def complete(layout: Layout, roles: dict[int, str]) -> dict[int, str]:
    """Find by their values the columns that have no header, or one in unknown words."""
    find_by_values(layout, roles, "date", is_whole_date)
    if "date" not in roles.values():
        return with_gate_roles(layout, roles) if "opponent" in roles.values() else roles
    find_by_values(layout, roles, "weekday", word_of("weekday"))
    _settle_flags(layout, roles)
    if not _SIDES & set(roles.values()):
        find_by_values(layout, roles, "fixture", read_fixture)
    if not _SIDES & set(roles.values()):
        find_by_values(layout, roles, "opponent", _is_placed_opponent)
    _find_scores(layout, roles)
    if not _SIDES & set(roles.values()):
        _find_sides(layout, roles)
    if not _SIDES & set(roles.values()):
        return _of_gates_by_date(layout, roles)
    roles = _with_full_time(layout, roles)
    if _SIDES & set(roles.values()) == {"away"}:  # a gate log names only the visitors
        roles = {column: "opponent" if role == "away" else role for column, role in roles.items()}
    find_by_values(layout, roles, "kickoff", _is_surely_clock)
    if "opponent" in roles.values():
        find_by_values(layout, roles, "place", word_of("place"))
    elif not _is_one_clubs_log(layout, roles):
        taken = set(roles.values())
        renamed = {old: new for old, new in _FROM_THE_HOME_SIDE.items() if new not in taken}
        roles = {column: renamed.get(role, role) for column, role in roles.items()}
    _find_bare_goals(layout, roles)
    return with_gate_roles(layout, with_player_roles(layout, _goals_in_the_sides_order(layout, roles)))


def is_complete(roles: set[str]) -> bool:
    if "date" not in roles:  # a gate log may leave its dates to the fixtures
        return {"opponent", "attendance"} <= roles
    return bool({"home", "away"} <= roles or {"opponent", "fixture", "attendance"} & roles)


def evidence(layout: Layout, roles: Roles) -> float:
    """Dates, words and figures are on a bank statement too, but a home side, a score or a crowd is not."""
    keys = {"home", *vocabulary.keys("header", "home")}
    names_home = any(role == "home" and layout.spellings[column] & keys for column, role in roles.items())
    return FOOTBALL_WEIGHT * bool(names_home or {"place", "attendance", *_GOALS} & set(roles.values()))


def _of_gates_by_date(layout: Layout, roles: dict[int, str]) -> dict[int, str]:
    """A gate log may leave its opponents to the fixtures. Accounts have crowds too, but by the month."""
    column = next(column for column, role in roles.items() if role == "date")
    days = layout.samples[column]
    is_by_match = layout.holds(column, is_whole_date, UNNAMED_SHARE) and not are_months(days)
    crowds = [c for c, role in roles.items() if role == "attendance" and layout.samples[c]]
    has_crowds = any(nature_of(layout.headers[c]).side != "income" for c in crowds)  # "Gate" may be money
    if is_by_match and has_crowds and len(set(days)) == len(days):
        return with_gate_roles(layout, roles)
    return {column: role for column, role in roles.items() if role != "attendance"}


def _with_full_time(layout: Layout, roles: dict[int, str]) -> dict[int, str]:
    """The same headers may stand under both "Half time" and "Full time"."""
    halves = [c for c in range(layout.width) if vocabulary.meaning("half_time", text_of(layout.over[c]))]
    moved = {
        other: roles[half]
        for half in halves
        for other in range(layout.width)
        if half in roles and other not in (*halves, *roles) and layout.own[other] == layout.own[half]
    }
    return {column: role for column, role in roles.items() if role not in moved.values()} | moved


def _settle_flags(layout: Layout, roles: dict[int, str]) -> None:
    """Yes and no are not clubs. A column of them that is headed "Home" says where the match is."""
    for column in range(layout.width):
        if layout.holds(column, word_of("flag"), 1):
            named = [role for role in ("is_played", "is_home", "is_away") if _names(layout, column, role)]
            is_goals = {"home_goals", "away_goals"} <= set(roles.values()) and "_goals" in roles.get(
                column, ""
            )
            if named and not is_goals and roles.get(column) not in _FROM_THE_HOME_SIDE:
                roles[column] = named[0]


def _names(layout: Layout, column: int, role: str) -> bool:
    side = role.removeprefix("is_")
    keys = {*vocabulary.keys("header", role), *vocabulary.keys("place", side)}
    return bool(layout.spellings[column] & keys)


def _find_scores(layout: Layout, roles: dict[int, str]) -> None:
    """Results may stand among fixtures' "v", or take the place of each kick-off as the season goes on."""
    if _GOALS & set(roles.values()):
        return
    find_by_values(layout, roles, "score", _is_surely_score)
    others = {column: role for column, role in roles.items() if role != "kickoff"}
    if "score" not in roles.values():
        mixed = [c for c in unnamed(layout, others, _is_score) if layout.share(c, _is_dashed_score)]
        roles |= dict.fromkeys(mixed[:1], "score")


def _is_dashed_score(cell: Cell) -> bool:
    return _is_surely_score(cell) and not accepts(read_clock, cell)


def _find_sides(layout: Layout, roles: dict[int, str]) -> None:
    names = unnamed(layout, roles, lambda cell: _is_name(cell) and not accepts(_is_score, cell))
    middle = [column for column, role in roles.items() if role == "score"]
    middle += [c for c in range(layout.width) if layout.holds(c, word_of("versus"), 1)]
    has_place = "place" in roles.values() or unnamed(layout, roles, word_of("place"))
    if middle:
        nearest = sorted(sorted(names, key=lambda column: abs(column - middle[0]))[:2])
        if has_place:
            roles |= dict.fromkeys(nearest[:1], "opponent")
        elif len(nearest) == 2:
            roles |= zip(nearest, ("home", "away"), strict=True)
    elif pairs := [pair for pair in pairwise(names) if _are_opponents(layout, *pair)]:
        roles |= zip(pairs[0], ("home", "away"), strict=True)


def _are_opponents(layout: Layout, first: int, second: int) -> bool:
    """With no score between them, two columns are the sides if clubs move between them and no sums follow."""
    if any(layout.holds(column, _is_amount, NAMED_SHARE) for column in range(layout.width)):
        return False
    pairs = _pairs(layout, first, second)
    if any(home == away for home, away in pairs):
        return False
    hosts = {home for home, _ in pairs}
    visitors = {away for _, away in pairs}
    is_one_round = len(hosts | visitors) == 2 * len(pairs) and unnamed(layout, {}, _is_surely_clock)
    return bool(hosts & visitors or (is_one_round and not any(layout.own)))


def _is_amount(cell: Cell) -> bool:
    is_plain = bool(re.fullmatch(r"\d+(?:[.,]0?)?", text_of(cell)))  # such as a match's number
    return not is_plain and accepts(read_count, cell) and not accepts(_is_surely_clock, cell)


def _pairs(layout: Layout, first: int, second: int) -> list[tuple[Cell, Cell]]:
    rows = layout.block.cells[layout.at + 1 :][:SAMPLE_ROWS, [first, second]]
    return [(one, other) for one, other in rows if one != "" and other != ""]


def _is_one_clubs_log(layout: Layout, roles: dict[int, str]) -> bool:
    """Whether goals for and against are those of one club, which plays in every match, home and away."""
    at = {role: column for column, role in roles.items()}
    if not {"home", "away", "goals_for", "goals_against"} <= at.keys():
        return False
    pairs = _pairs(layout, at["home"], at["away"])
    counts = Counter(name for pair in pairs for name in set(pair))
    return list(counts.values()).count(len(pairs)) == 1


def _find_bare_goals(layout: Layout, roles: dict[int, str]) -> None:
    if {"score", "away_goals", "goals_for"} & set(roles.values()):
        return
    small = unnamed(layout, roles, lambda cell: read_goals(cell)[0] < 20)
    missing = [role for role in ("home_goals", "away_goals") if role not in roles.values()]
    if len(bare := [column for column in small if layout.own[column] == ""]) == len(missing):
        roles |= zip(bare, missing, strict=True)


def _goals_in_the_sides_order(layout: Layout, roles: dict[int, str]) -> dict[int, str]:
    """Two columns both headed "Goals" follow the sides, and American sheets put the visitors first."""
    at = {role: column for column, role in roles.items()}
    if not {"home", "away", "home_goals", "away_goals"} <= at.keys():
        return roles
    first, second = sorted((at["home_goals"], at["away_goals"]))
    if layout.headers[first] == layout.headers[second] and at["away"] < at["home"]:
        return roles | {first: "away_goals", second: "home_goals"}
    return roles
