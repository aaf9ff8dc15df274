"""Who played: a row for each appearance, a grid of players and matches, or a line-up for each match."""

import pandas as pd

from manager_desk.engine.squad.availability import ABSENCE_LIST, ONE_DAY, SUSPENDED
from manager_desk.engine.tables import APPEARANCES
from manager_desk.sheets.cells.appearances import read_entry
from manager_desk.sheets.cells.fixtures import read_opponent
from manager_desk.sheets.cells.lengths import read_matches_out
from manager_desk.sheets.cells.numbers import read_count
from manager_desk.sheets.cells.players import known_positions
from manager_desk.sheets.cells.text import Cell, accepts, is_wording
from manager_desk.sheets.figures import read_counts
from manager_desk.sheets.forms.form import Form, Role, read_plainly, roles_of, word_of
from manager_desk.sheets.forms.playing.entries import appearances_in
from manager_desk.sheets.forms.playing.grids import (
    DAY,
    GRID_ROLES,
    PERSON,
    SHIRT,
    lists_matches,
    repeats,
    with_grid_roles,
)
from manager_desk.sheets.forms.playing.labels import subject_of, with_name_role
from manager_desk.sheets.forms.playing.line_ups import read_line_ups
from manager_desk.sheets.forms.playing.measures import MEASURE_READERS, from_measures
from manager_desk.sheets.forms.playing.proofs import own_scores, prove_by_scores, prove_by_totals, read_total
from manager_desk.sheets.forms.playing.registers import is_training
from manager_desk.sheets.forms.playing.squares import (
    NOT_YET,
    clubs_of,
    days_of_rows,
    player_names,
    squares_of,
)
from manager_desk.sheets.layout import Layout
from manager_desk.sheets.sheet import Roles, Sheet

_DECLARED = roles_of(APPEARANCES)
NAME_ROLES = {
    "surname": Role("Surname", is_wording),
    "first_name": Role("First name", is_wording),
    "player": Role("Player", is_wording),
}


def _read_ban(cell: Cell) -> float:
    return read_count(cell) if accepts(read_count, cell) else read_matches_out(cell)


ROLES = {
    "date": _DECLARED["date"],
    **NAME_ROLES,
    "place": Role("Home or away", word_of("place")),
    "opponent": _DECLARED["opponent"],
    "club": _DECLARED["club"],
    "positions": Role("Position", known_positions),
    "shirt": Role("Shirt number", read_count, weight=0),
    "apps": Role("Total appearances", read_total),
    "starts": Role("Total starts", read_total),
    "sub_apps": Role("Total as a substitute", read_total),
    **{
        name: _DECLARED[name]._replace(fits=fits)
        for name, fits in MEASURE_READERS.items()
        if name in _DECLARED
    },
    "on": Role("Minute of coming on", MEASURE_READERS["on"]),
    "off": Role("Minute of going off", MEASURE_READERS["off"]),
    "substitute": Role("A substitute (yes or no)", MEASURE_READERS["substitute"]),
    "cards": Role("Cards (Y or R)", MEASURE_READERS["cards"]),
    "ban": Role("Matches banned", _read_ban, weight=0),
    "position": Role("Position, as exported", known_positions),
    DAY: Role("One match", read_entry, many=True),
    PERSON: Role("One player", read_entry, many=True),
    SHIRT: Role("One shirt's players", is_wording, many=True),
}
# A column headed "Starts", "Sub" or "Subs" holds a total in a grid, but not in a list.
_IN_A_LIST = {"starts": "started", "apps": None, "sub_apps": "substitute"}


def _complete(layout: Layout, roles: dict[int, str]) -> dict[int, str]:
    roles = with_name_role(layout, roles)
    if grid := with_grid_roles(layout, roles):
        is_other = subject_of(layout) == "other" or is_training(layout, grid) or lists_matches(layout, grid)
        return {} if is_other else grid
    given = set(roles.values())
    roles = {
        c: now
        for c, role in roles.items()
        if (now := _IN_A_LIST.get(role, role)) and (now == role or now not in given)
    }
    is_sure = given & {"minutes", "started"} or (
        given & {"opponent", *MEASURE_READERS} and repeats(layout, roles)
    )
    is_sure = is_sure or (given & {"cards", "yellow", "red"} and not lists_matches(layout, roles))
    return roles if is_sure and "apps" not in given else {}


def _is_complete(roles: set[str]) -> bool:
    has_names = bool(roles & {"player", "surname", PERSON, SHIRT})
    return has_names and bool(roles & {"date", "opponent", DAY})


def _evidence(layout: Layout, roles: Roles) -> float:
    """Its columns of dates, names and figures would pass for several other tables."""
    return layout.width + 2


def _read(sheet: Sheet) -> pd.DataFrame:
    if sheet.is_exported:
        return read_plainly(sheet, APPEARANCES.names)
    if SHIRT in sheet:
        sheet.take_headings()
        rows = read_line_ups(sheet, days_of_rows(sheet))
    elif any(role in sheet for role in GRID_ROLES):
        squares, totals = squares_of(sheet)
        rows = appearances_in(sheet, squares)
        prove_by_totals(sheet, rows, totals)
    else:
        rows = _listed(sheet)
    if "shirt" in sheet:
        sheet.shirts = read_counts(sheet, "shirt")
    prove_by_scores(sheet, rows[rows.club.isna()] if "club" in rows else rows, own_scores(sheet))
    return rows


def _listed(sheet: Sheet) -> pd.DataFrame:
    sheet.take_headings()
    sheet.drop_totals("player")
    days = days_of_rows(sheet)
    sheet.leave_out(days > pd.Timestamp(sheet.context.today), "date", NOT_YET)
    cells = {
        name: sheet.parse(name, read, "understood here")
        for name, read in MEASURE_READERS.items()
        if name in sheet
    }
    rows = from_measures(pd.DataFrame(cells, sheet.rows))
    sheet.count_in(sheet.rows.difference(rows.index))  # those who were absent
    if "ban" in sheet:
        sheet.beside[ABSENCE_LIST] = _bans(sheet, days)
    return rows.assign(
        date=days,
        player=player_names(sheet),
        opponent=_opponents(sheet, days[sheet.rows]),
        club=clubs_of(sheet, days[sheet.rows]),
        position=sheet.parse(
            "positions" if "positions" in sheet else "position",
            lambda cell: known_positions(cell).partition(",")[0] or None,
        ),
    )


def _bans(sheet: Sheet, days: pd.Series) -> pd.DataFrame:
    """A list of cards may say what each cost."""
    matches = sheet.parse("ban", _read_ban, "a number of matches").dropna()
    bans = {"player": player_names(sheet), "reason": SUSPENDED, "since": days + ONE_DAY, "matches": matches}
    return pd.DataFrame(bans, matches.index[matches > 0])


def _opponents(sheet: Sheet, days: pd.Series) -> pd.Series:
    """As the fixtures spell them. A sheet without dates has only short names, which are no clubs."""
    written = sheet.parse("opponent" if "date" in sheet else "", lambda cell: read_opponent(cell)[0])
    if "club" in sheet or "opponent" not in sheet:
        return written
    return (
        days.map({match.day: match.opponent for match in sheet.context.matches})
        .astype(object)
        .fillna(written)
    )


FORM = Form(
    APPEARANCES,
    ROLES,
    "players, and the dates or opponents of their matches",
    _is_complete,
    _read,
    _complete,
    _evidence,
    is_of_players=True,
)
