"""Knowing a grid of players against matches or training days, whichever way round it lies."""

import re

import numpy as np

from manager_desk.engine.tables import MARKS, POSITIONS
from manager_desk.sheets import vocabulary
from manager_desk.sheets.cells.appearances import read_entry
from manager_desk.sheets.cells.dates import ORDERS, is_whole_date, read_written
from manager_desk.sheets.cells.text import Cell, accepts, is_wording, text_of
from manager_desk.sheets.forms.form import UNNAMED_SHARE
from manager_desk.sheets.forms.playing.evidence import FEWEST_IN_A_SIDE, evidence_in
from manager_desk.sheets.forms.playing.headings import read_heading
from manager_desk.sheets.forms.playing.labels import (
    LABELS,
    is_headed,
    is_known_header,
    is_label,
    subject_of,
)
from manager_desk.sheets.forms.playing.tops import top_of
from manager_desk.sheets.layout import NO_HEADER, SAMPLE_ROWS, Layout
from manager_desk.sheets.sheet import Roles

# The roles of a grid's columns: each is one day's, one player's, or one shirt's with names beneath.
DAY, PERSON, SHIRT = GRID_ROLES = ("one_day", "one_player", "one_shirt")
MOST_HEADING_CELLS = 30
FEWEST_BARE_HEADINGS = 3  # that have neither a date nor a place


def repeats(layout: Layout, roles: Roles) -> bool:
    """Whether the days or the opponents come several times each, as they do in a list of appearances."""
    columns = [column for column, role in roles.items() if role in ("date", "opponent")]
    rows = layout.block.cells[layout.at + 1 :][:SAMPLE_ROWS, columns]
    return len(set(map(tuple, rows))) <= len(rows) / 2


def lists_matches(layout: Layout, roles: Roles) -> bool:
    """Whether each row is a match with its result or its crowd, which makes it a sheet of matches first."""
    if DAY in roles.values() or "date" not in roles.values() or repeats(layout, roles):
        return False
    others = [column for column in range(layout.width) if roles.get(column) not in GRID_ROLES]
    return any(is_headed(layout, c, "score", "goals_for", "home", "fixture", "attendance") for c in others)


def heads_grid(row: np.ndarray) -> bool:
    """Whether a row of figures or dates is a header all the same: "Player, 1, 2, 3" or "Date, 1, 2, 3"."""
    texts = [text_of(cell) for cell in row[row != ""][:MOST_HEADING_CELLS]]
    counts_shirts = all(str(shirt) in texts for shirt in range(1, FEWEST_IN_A_SIDE + 1))
    has_days = sum(accepts(read_written, text) for text in texts) > len(texts) / 2
    labels = ("player", *("name",) * has_days, *("date", "opponent") * counts_shirts)
    return any(is_label(text, *labels) for text in texts[:3] + texts[-1:])


def is_other_grid(layout: Layout) -> bool:
    """Such as who is available or has paid, which must pass neither for appearances nor for accounts."""
    if layout.width < 3:
        return False
    meanings = ("player", "name") if subject_of(layout) == "other" else ("player",)
    names = next((c for c in range(3) if is_headed(layout, c, *meanings)), None)
    if names is None:
        return False
    across = layout.own[names + 1 :]
    if sum(bool(vocabulary.meaning("month", text_of(cell))) for cell in across) > 1 or are_months(across):
        return subject_of(layout) == "other" and is_headed(layout, names, "player")
    is_dated = sum(read_heading([cell]).day != "" for cell in layout.own) > 1
    return is_dated and (subject_of(layout) == "other" or not _days_across(layout, {names: "player"}))


def with_grid_roles(layout: Layout, roles: dict[int, str], *, days_down: bool = False) -> dict[int, str]:
    """The roles of a grid's columns, or none if the layout is no such grid."""
    if layout.at == NO_HEADER or not any(layout.samples):
        return {}
    across = {} if days_down else _days_across(layout, roles)
    return across or _shirts_across(layout, roles) or _players_across(layout, roles)


def shirt_number(header: Cell) -> int | None:
    """From "7" or "No. 7". A position is a starter's shirt, and "Sub 2" a substitute's."""
    text = text_of(header)
    words = re.sub(r"[\d.#]", "", text).strip()
    if words.upper() in POSITIONS:
        return 1
    if vocabulary.meaning("entry", words) in ("sub", "start or sub", "unused"):
        return 12
    number = re.fullmatch(r"(?i)(?:no\.? ?|#|player )?(\d\d?)", text)
    return int(number[1]) if number else None


def _days_across(layout: Layout, roles: dict[int, str]) -> dict[int, str]:
    names = _names_down(layout, roles)
    if names is None:
        return {}
    top = top_of(layout, names)
    headings = {c: heading for c, heading in enumerate(top.headings) if c != names}
    counts_up = any(heading.number == 1 for heading in headings.values())
    sure = [c for c, each in headings.items() if each.day != "" or (each.opponent and each.place)]
    unsure = [
        c for c, each in headings.items() if c > names and (each.opponent or (counts_up and each.number))
    ]
    unsure = [c for c in unsure if c not in sure]

    def evidence(columns: list[int]) -> str | None:
        cells = layout.block.cells[layout.at + 1 + top.rows_below :][:SAMPLE_ROWS, columns]
        return evidence_in([cell for cell in cells.ravel() if cell != ""])

    has_players = is_headed(layout, names, "player")
    is_named = has_players or subject_of(layout) or any(top.measures)
    has_places = all(headings[c].place for c in sure)
    if len(sure) >= (1 if has_players and has_places else 2) and not are_months(
        [headings[c].day for c in sure]
    ):
        days = sure + [c for c in unsure if min(sure) < c < max(sure)]
        is_grid = evidence(sure) in (
            ("play", "ticks", "numbers") if is_named or has_places else ("play", "ticks")
        )
    elif len(unsure) >= FEWEST_BARE_HEADINGS and not _is_another_list(layout, names):
        days = unsure + sure
        is_grid = evidence(unsure) in (
            ("play", "ticks") if is_named and len(unsure) >= FEWEST_IN_A_SIDE else ("play",)
        )
    else:
        return {}
    kept = {c: role for c, role in roles.items() if role not in ("date", "opponent")}
    name_role = "surname" if roles.get(names) == "surname" else "player"
    return kept | {names: name_role} | dict.fromkeys(days, DAY) if is_grid else {}


def _names_down(layout: Layout, roles: Roles) -> int | None:
    """The column of the players, unless the row that is tried as the header is itself a player's."""
    names = next((c for c, role in roles.items() if role in ("player", "surname")), None)
    if names is None and "date" not in roles.values():
        names = next((c for c in range(min(3, layout.width)) if layout.holds(c, _is_name, 0.6)), None)
    is_first_row = not (layout.block.filled[: layout.at] > 1).any()
    if names is None or not (is_first_row or is_label(layout.block.cells[layout.at, names], *LABELS)):
        return None
    return names


def _is_another_list(layout: Layout, names: int) -> bool:
    """Unknown headings are no opponents if matches run down the side, or if skills are marked beside them."""
    return is_headed(layout, names, "opponent") or any(
        layout.holds(c, is_whole_date, 0.5)
        or is_headed(layout, c, *MARKS)
        or "overall" in layout.spellings[c]
        for c in range(layout.width)
    )


def _players_across(layout: Layout, roles: dict[int, str]) -> dict[int, str]:
    if not {"date", "opponent"} & set(roles.values()) or "player" in roles.values():
        return {}
    people = [
        c
        for c in range(layout.width)
        if c not in roles and _is_name(layout.own[c]) and not is_known_header(layout.own[c])
        if not layout.samples[c] or layout.holds(c, read_entry, 0.5)
    ]
    if len(people) < FEWEST_IN_A_SIDE:
        return {}
    evidence = evidence_in([cell for c in people for cell in layout.samples[c]])
    is_grid = evidence in ("play", "ticks") or (evidence and subject_of(layout) not in (None, "other"))
    return roles | dict.fromkeys(people, PERSON) if is_grid else {}


def _shirts_across(layout: Layout, roles: dict[int, str]) -> dict[int, str]:
    if not {"date", "opponent"} & set(roles.values()):
        return {}
    shirts = [
        c for c in range(layout.width) if shirt_number(layout.own[c]) and layout.holds(c, is_wording, 0.9)
    ]
    whole = [
        c
        for c in range(layout.width)
        if is_headed(layout, c, "line_up") and layout.holds(c, _lists_a_side, UNNAMED_SHARE)
    ]
    return (
        roles | dict.fromkeys(shirts + whole[:1], SHIRT) if whole or len(shirts) >= FEWEST_IN_A_SIDE else {}
    )


def _lists_a_side(cell: Cell) -> bool:
    return isinstance(cell, str) and len(re.findall(r"[,;]", cell)) >= FEWEST_IN_A_SIDE


def _is_name(cell: Cell) -> bool:
    text = text_of(cell)
    is_short = 1 < len(text) <= 40 and len(text.split()) <= 5 and not re.search(r"[?%£€$:<>=]", text)
    return is_wording(cell) and is_short and not accepts(read_written, cell)


def are_months(days: list[Cell]) -> bool:
    """Such as "Aug 25" and "Sep 25", or the first or last days of months."""
    days = [day for day in days if accepts(read_written, day)]
    is_short = all(isinstance(day, str) and re.fullmatch(r"[^\W\d]+\W*\d\d", day) for day in days)
    written = set(map(read_written, days))
    for order in ORDERS:
        months = {(each.year, each.day_and_month(order)[1]) for each in written}
        ends = {each.day_and_month(order)[0] for each in written}
        is_one_each = len(months) == len(written) > 1 and max(month for _, month in months) <= 12
        if is_one_each and (is_short or ends == {1} or min(ends) >= 28):
            return True
    return False
