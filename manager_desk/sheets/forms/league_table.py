"""A league table, whose columns are told by their arithmetic or else by their headers."""

import re

import numpy as np
import pandas as pd

from manager_desk.engine.league.pasted import LEAGUE_TABLE
from manager_desk.formats import counted
from manager_desk.sheets import vocabulary
from manager_desk.sheets.cells.numbers import read_count
from manager_desk.sheets.cells.text import Cell, accepts, is_wording, text_of
from manager_desk.sheets.figures import read_counts
from manager_desk.sheets.forms.form import Form, Role, read_plainly, roles_of
from manager_desk.sheets.layout import Layout
from manager_desk.sheets.league_tables import FEWEST_CLUBS, MOST_CLUBS, whole_record
from manager_desk.sheets.sheet import Proof, Roles, Sheet

PROVED_WEIGHT = 3  # what a record that adds up counts for, beside its columns
_RECORD = ("played", "won", "drawn", "lost")
_HALF = ("won", "drawn", "lost", "scored", "conceded")  # of a table split into home and away
_BESIDE_A_NAME = re.compile(r"^=?\d{1,2}(?:st|nd|rd|th)?[.=]? |[ *†‡]+$| \([CPRQON]\)| ?\[\w{1,2}\]")


def _read_goals(cell: Cell) -> tuple[int, int]:
    """From "34:20"."""
    found = re.fullmatch(r"(\d{1,3}) ?[-–:] ?(\d{1,3})", text_of(cell))
    if not found:
        raise ValueError(cell)
    return int(found[1]), int(found[2])


ROLES = {**roles_of(LEAGUE_TABLE), "goal_record": Role("Goals (34:20)", _read_goals)}
ROLES |= {role: ROLES[role]._replace(many=True) for role in _HALF}


def _complete(layout: Layout, roles: dict[int, str]) -> dict[int, str]:
    """No roles at all unless each row is a different club."""
    body = layout.block.cells[layout.at + 1 :][layout.block.filled[layout.at + 1 :] > 2][: MOST_CLUBS + 1]
    if not FEWEST_CLUBS <= len(body) <= MOST_CLUBS or layout.width > MOST_CLUBS:
        return {}
    names = [
        c
        for c in range(layout.width)
        if all(map(is_wording, body[:, c])) and len(set(body[:, c])) == len(body)
    ]
    names = (
        [c for c in names if roles.get(c) == "club"]
        or [c for c in names if not body[0, c][0].isdigit()]
        or names
    )
    if not names or layout.spellings[names[0]] & {"player", *vocabulary.keys("header", "player")}:
        return {}
    figures = {
        column: np.array([read_count(cell) for cell in body[:, column]])
        for column in range(names[0] + 1, layout.width)
        if all(accepts(read_count, cell) for cell in body[:, column])
    }
    if halves := _home_and_away(layout, figures):
        return halves | {names[0]: "club"}
    record = whole_record(list(figures.values())) or {}
    proved = {c: role for role, found in record.items() for c, values in figures.items() if values is found}
    pairs = [c for c in range(layout.width) if all(accepts(_read_goals, cell) for cell in body[:, c])]
    if not proved or not record["played"].any():  # noughts prove nothing
        return roles if roles.get(names[0]) == "club" else {}
    found = proved | {names[0]: "club"} | dict.fromkeys(pairs[:1], "goal_record")
    if set(proved.values()) <= set(roles.values()) and roles.get(names[0]) == "club":
        return roles | dict.fromkeys(pairs[:1], "goal_record")  # early in a season, headers tell more
    return {c: role for c, role in roles.items() if role not in found.values()} | found


def _home_and_away(layout: Layout, figures: dict[int, np.ndarray]) -> dict[int, str]:
    """The roles of a table that has its record twice, once for each half, and never whole."""
    played = min(figures, default=0)
    start = played + 1
    for width in (3, len(_HALF)):
        halves = [range(start, start + width), range(start + width, start + 2 * width)]
        if not all(column in figures for half in halves for column in half):
            continue
        is_twice = [layout.own[c] for c in halves[0]] == [layout.own[c] for c in halves[1]]
        counted_up = sum(figures[column] for half in halves for column in half[:3])
        if is_twice and figures[played].any() and np.all(counted_up == figures[played]):
            parts = {column: role for half in halves for column, role in zip(half, _HALF, strict=False)}
            named = [
                c for c in figures if layout.spellings[c] & {"points", *vocabulary.keys("header", "points")}
            ]
            return {max(named or figures): "points"} | parts | {played: "played"}
    return {}


def _evidence(layout: Layout, roles: Roles) -> float:
    return PROVED_WEIGHT * (set(_RECORD) <= set(roles.values()))


def _read(sheet: Sheet) -> pd.DataFrame:
    sheet.take_headings()
    sheet.drop_totals("club")
    table = read_plainly(sheet, LEAGUE_TABLE.names)
    table["club"] = sheet.parse("club", lambda cell: _BESIDE_A_NAME.sub("", text_of(cell)))
    for role in _HALF:
        if len(columns := sheet.columns(role)) > 1:
            table[role] = sum(read_counts(sheet, column) for column in columns)
    if "goal_record" in sheet:
        goals = sheet.parse("goal_record", _read_goals, "goals for and against")
        table[["scored", "conceded"]] = np.array([pair or (np.nan, np.nan) for pair in goals]).reshape(-1, 2)
    if {"scored", "conceded"} <= set(table):
        table["difference"] = table["scored"] - table["conceded"]
    if set(_RECORD) <= set(table):
        _prove(sheet, table)
    return table


def _prove(sheet: Sheet, table: pd.DataFrame) -> None:
    differs = (table["won"] + table["drawn"] + table["lost"] - table["played"]).abs() > 0
    if not differs.any():
        clubs = counted(len(table), "club")
        sheet.prove(Proof(True, f"Wins, draws and defeats add up to the matches played for all {clubs}."))
        return
    row = int(table.index[differs][0])
    text = f"In row {row}, the wins, draws and defeats do not add up to the matches played."
    sheet.prove(Proof(False, text, row))
    sheet.ask("disagrees", f"{text} Store the table as it is?", {"accept": "Yes, store it"})


FORM = Form(
    LEAGUE_TABLE,
    ROLES,
    "a club, its matches played and its points",
    lambda roles: {"club", "played", "points"} <= roles,
    _read,
    _complete,
    _evidence,
)
