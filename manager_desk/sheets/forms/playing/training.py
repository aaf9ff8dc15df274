"""A training register: a grid of players and days, or a row for each player on each day."""

import pandas as pd

from manager_desk.engine.tables import TRAINING
from manager_desk.sheets import vocabulary
from manager_desk.sheets.cells.appearances import read_entry
from manager_desk.sheets.cells.numbers import read_number
from manager_desk.sheets.cells.text import Cell, accepts, text_of
from manager_desk.sheets.forms.form import Form, Role, read_plainly, roles_of
from manager_desk.sheets.forms.playing.appearances import NAME_ROLES
from manager_desk.sheets.forms.playing.grids import DAY, PERSON, repeats, with_grid_roles
from manager_desk.sheets.forms.playing.labels import subject_of, with_name_role
from manager_desk.sheets.forms.playing.registers import is_training
from manager_desk.sheets.forms.playing.squares import days_of_rows, player_names, squares_of
from manager_desk.sheets.layout import Layout
from manager_desk.sheets.sheet import Proof, Roles, Sheet

ROUNDING = 1.0  # a percentage may be rounded or cut short
_DECLARED = roles_of(TRAINING)
ROLES = {
    "date": _DECLARED["date"],
    **NAME_ROLES,
    "club": _DECLARED["club"],
    "attended": Role("Attended"),
    "reason": _DECLARED["reason"],
    "sessions": Role("Total, or share, attended"),
    DAY: Role("One session", many=True),
    PERSON: Role("One player", many=True),
}


def _complete(layout: Layout, roles: dict[int, str]) -> dict[int, str]:
    roles = with_name_role(layout, roles)
    if grid := with_grid_roles(layout, roles):
        totals = {
            c: "sessions"
            for c, role in grid.items()
            if role == "attended" and "sessions" not in grid.values()
        }
        return grid | totals if is_training(layout, grid) else {}
    has_ticks = any(role == "attended" and layout.holds(c, _is_tick, 0.5) for c, role in roles.items())
    return (
        roles
        if (has_ticks or subject_of(layout) == "training")
        and repeats(layout, roles)
        and len(roles) > layout.width / 2
        else {}
    )


def _is_tick(cell: Cell) -> bool:
    return (read_entry(cell).number or 0) <= 1


def _evidence(layout: Layout, roles: Roles) -> float:
    return layout.width + 2


def _read(sheet: Sheet) -> pd.DataFrame:
    if sheet.is_exported:
        return read_plainly(sheet, TRAINING.names)
    if DAY not in sheet and PERSON not in sheet:
        sheet.take_headings()
        days = days_of_rows(sheet)
        marks = sheet.cells("attended") if "attended" in sheet else pd.Series("yes", sheet.rows)
        rows = _attendance(marks.replace("", "no")).assign(date=days, player=player_names(sheet))
        return rows.assign(reason=sheet.text("reason").fillna(rows.reason).where(~rows.attended))
    squares, _ = squares_of(sheet)
    rows = _attendance(squares.cell).assign(date=squares.date.array, player=squares.player.array)
    rows = _with_blanks_as_absences(rows) if rows.attended.all() else rows
    _prove(sheet, rows)
    return rows


def _attendance(cells: pd.Series) -> pd.DataFrame:
    """An "X" is a cross where something else is the tick. Any other word is a reason for missing it."""
    texts = {cell: text_of(cell) for cell in set(cells)}
    is_there = {cell: _says_present(cell) for cell in texts}
    crosses = [cell for cell, text in texts.items() if text.casefold() == "x"]
    ticks = [
        cell for cell, text in texts.items() if is_there[cell] and len(text) <= 3 and cell not in crosses
    ]
    if cells.isin(ticks).sum() > len(cells) / 4:
        is_there |= dict.fromkeys(crosses, False)
    reasons = {cell: _reason(text) for cell, text in texts.items() if not is_there[cell]}
    return pd.DataFrame(
        {"attended": [is_there[c] for c in cells], "reason": [reasons.get(c) for c in cells]}, cells.index
    )


def _says_present(cell: Cell) -> bool:
    if cell == "/" or vocabulary.meaning("register", text_of(cell)) == "present":
        return True
    return accepts(read_entry, cell) and (read_entry(cell).part == "played" or read_entry(cell).number == 1)


def _reason(text: str) -> str | None:
    if excuse := vocabulary.meaning("excuse", text):
        return excuse
    is_plain_no = vocabulary.meaning("flag", text) or vocabulary.meaning("register", text) or len(text) < 2
    return None if is_plain_no else text


def _with_blanks_as_absences(rows: pd.DataFrame) -> pd.DataFrame:
    """Where only those who came are ticked, the others were absent: each from the first session attended."""
    firsts = rows.reset_index(names="row").sort_values("date").drop_duplicates("player")
    every = firsts[["row", "player", "date"]].merge(
        rows[["date"]].drop_duplicates(), "cross", suffixes=("_first", "")
    )
    every = every[every.date >= every.date_first].merge(rows, "left", ["player", "date"])
    return (
        every.assign(attended=every.attended.eq(True))
        .set_index("row")
        .rename_axis(None)
        .sort_index(kind="stable")
    )


def _prove(sheet: Sheet, rows: pd.DataFrame) -> None:
    """The sheet's last word on each player may be a count or a share, of all sessions or of those marked."""
    stated = sheet.parse("sessions", lambda cell: read_number(cell, ".")).dropna().astype(float)
    if stated.empty or DAY not in sheet:
        return
    came = rows.attended.groupby(level=0).sum().reindex(stated.index, fill_value=0)
    marked = rows.groupby(level=0).size().reindex(stated.index).fillna(1)
    percent = stated * (100 if stated.max() <= 1 else 1)
    ways = [
        came == stated,
        *((100 * came / of - percent).abs() < ROUNDING for of in (marked, rows.date.nunique())),
    ]
    agrees = max(ways, key=sum)
    if agrees.all():
        sheet.prove(Proof(True, "Every player's attendance agrees with the sheet's totals."))
    else:
        row = int(stated.index[~agrees][0])
        text = (
            f"Row {row} marks {came[row]:g} sessions as attended, which is not its total of {stated[row]:g}."
        )
        sheet.prove(Proof(False, text, row))


FORM = Form(
    TRAINING,
    ROLES,
    "players, and the days on which they trained",
    lambda roles: bool(roles & {"player", "surname", PERSON}) and bool(roles & {"date", DAY}),
    _read,
    _complete,
    _evidence,
    is_of_players=True,
)
