"""A list of injuries, holidays and bans, with a row for each."""

import re
from collections.abc import Callable, Iterable
from functools import reduce

import pandas as pd

from manager_desk.engine.squad.availability import (
    ABSENCE_LIST,
    DOUBTFUL,
    ONE_DAY,
    OUT,
    SUSPENDED,
    UNFIT,
)
from manager_desk.sheets import vocabulary
from manager_desk.sheets.cells.dates import is_whole_date, read_written
from manager_desk.sheets.cells.lengths import read_days_out, read_matches_out
from manager_desk.sheets.cells.numbers import read_count
from manager_desk.sheets.cells.players import is_written_as_name
from manager_desk.sheets.cells.text import Cell, is_nothing, is_wording, read_flag, text_of
from manager_desk.sheets.days import read_days_from
from manager_desk.sheets.forms.form import NAMED_SHARE, Form, Role, unnamed
from manager_desk.sheets.forms.playing.appearances import NAME_ROLES
from manager_desk.sheets.forms.playing.labels import is_headed, with_name_role
from manager_desk.sheets.forms.playing.squares import player_names
from manager_desk.sheets.layout import SAMPLE_ROWS, Layout
from manager_desk.sheets.sheet import FIT_AGAIN, Roles, Sheet

FILLED_SHARE = 0.8  # of the rows; a squad list may have a column of injuries too, but mostly blank
# How long ago an absence with no year may have begun. Injuries are past, but holidays may be to come.
UNPLANNED_WITHIN = pd.Timedelta(days=335)
PLANNED_WITHIN = pd.Timedelta(days=183)
LONGEST_HEADING = 4  # words; a longer line is a note about one player
_NO_END = "This gives no day, so the player is out until you clear it."
_ENDS = ("back", "until", "length", "returned")
_GIVEN = {
    "reason": Role("Injury, or reason", is_wording),
    "since": Role("Out from", read_written),
    "back": Role("Due back"),
    "until": Role("Last day missed"),
    "length": Role("Out for how long"),
    "returned": Role("Came back"),
    "status": Role("Fit, doubtful or out", is_wording),
}


def _complete(layout: Layout, roles: dict[int, str]) -> dict[int, str]:
    given = {column: role for column, role in roles.items() if role in _GIVEN}
    if not _lists_absences(layout, given):
        return {}
    names = {c: role for role in NAME_ROLES for c in range(layout.width) if is_headed(layout, c, role)}
    return (with_name_role(layout, names) or _names_by_values(layout, given)) | given | _start(layout, given)


def _start(layout: Layout, given: dict[int, str]) -> dict[int, str]:
    """The first day goes by many headers, but stands before the end."""
    ends = [column for column, role in given.items() if role in _ENDS]
    if not ends or "since" in given.values():
        return {}
    days = [column for column in unnamed(layout, given, is_whole_date) if column < max(ends)]
    starts = [column for column in days if not vocabulary.mention("absence_aside", layout.headers[column])]
    return dict.fromkeys(starts[:1], "since")


def _names_by_values(layout: Layout, given: dict[int, str]) -> dict[int, str]:
    """A physio's invoices have names and dates too, so rows with sums have to speak of absence."""
    reasons = [column for column, role in given.items() if role == "reason"]
    has_reasons = any(layout.holds(column, _is_reason, NAMED_SHARE) for column in reasons)
    has_sums = set(unnamed(layout, given, read_count)) - set(unnamed(layout, given, is_whole_date))
    if (has_sums and not has_reasons) or set(given.values()).isdisjoint(_ENDS):
        return {}
    columns = unnamed(layout, given, is_written_as_name)
    most_varied_first = sorted(columns, key=lambda column: -len(set(layout.samples[column])))
    return dict.fromkeys(most_varied_first[:1], "player")


def _is_reason(cell: Cell) -> bool:
    return _reason_in(cell) is not None


def _reason_in(cell: Cell) -> str | None:
    return vocabulary.mention("absence", text_of(cell))


def _lists_absences(layout: Layout, given: dict[int, str]) -> bool:
    """Names and dates alone could be contracts, so a header or a title has to speak of absence."""
    filled = {column: role for column, role in given.items() if _is_filled(layout, column)}
    if _subjects(layout.headers[column] for column in filled):
        return True
    has_dates = "since" in filled.values() and not set(given.values()).isdisjoint(_ENDS)
    return bool(_subjects(_titles(layout))) and (has_dates or "reason" in filled.values())


def _titles(layout: Layout) -> tuple[str, ...]:
    """A workbook's name may be about any of its sheets."""
    grid = layout.block.grid
    return layout.titles if grid.name else (*layout.titles, grid.file_name)


def _subjects(texts: Iterable[str]) -> list[str]:
    """The kinds of absence that they speak of."""
    return list(filter(None, (vocabulary.mention("absence_list", text) for text in texts)))


def _is_filled(layout: Layout, column: int) -> bool:
    beneath = slice(layout.at + 1, layout.at + SAMPLE_ROWS)
    cells = layout.block.cells[beneath, column][layout.block.filled[beneath] > 1]
    return sum(not _says_none(cell) for cell in cells) >= FILLED_SHARE * len(cells)


def _says_none(cell: Cell) -> bool:
    return is_nothing(cell) or any(vocabulary.meaning(group, text_of(cell)) for group in ("healthy", "flag"))


def _is_complete(roles: set[str]) -> bool:
    return bool(roles & {"player", "surname"}) and bool(roles & {"reason", "since", *_ENDS})


def _evidence(layout: Layout, roles: Roles) -> float:
    return layout.width + 3


def _read(sheet: Sheet) -> pd.DataFrame:
    headings = sheet.take_headings()
    today = pd.Timestamp(sheet.context.today)
    named = _named_reasons(sheet).fillna(headings.map(_only_subject, na_action="ignore"))
    reasons = named.fillna(_usual_reason(sheet.layout))
    within = reasons.isin([*UNFIT, SUSPENDED]).map({True: UNPLANNED_WITHIN, False: PLANNED_WITHIN})
    since = read_days_from(sheet, "since", today - within)
    sheet.doubt(since.isna() & sheet.text("since").notna(), "since", "This is not a date.")
    back = _back(sheet, since, since.fillna(today - PLANNED_WITHIN))
    matches = _first_of(sheet, read_matches_out, "length", "back", "reason").fillna(
        _with_unit(sheet, read_matches_out)
    )
    matches = matches.where(reasons == SUSPENDED)
    for role in ("back", "until", "length"):
        is_unread = sheet.parse(role, lambda cell: re.search(r"\d", text_of(cell))).notna()
        sheet.doubt(is_unread & back.isna() & matches.isna(), role, _NO_END)
    is_one_day = ~reasons.isin([*UNFIT, SUSPENDED, DOUBTFUL]) & _first_of(sheet, text_of, *_ENDS).isna()
    back = back.fillna((since + ONE_DAY).where(is_one_day))
    is_in_doubt = (since > today) | (back.notna() & _is_mixed(sheet.layout))
    reasons = reasons.mask(named.isna() & reasons.isin(UNFIT) & is_in_doubt, OUT)
    rows = pd.DataFrame({"player": player_names(sheet), "reason": reasons, "since": since})
    rows = rows.assign(back=back.where(matches.isna()), matches=matches)
    sheet.leave_out(back <= since, "back", "The player is back before being out.")
    sheet.leave_out(_is_fit(sheet) & ~(back[sheet.rows] <= today), "player", FIT_AGAIN)
    return rows.loc[sheet.rows]


def _named_reasons(sheet: Sheet) -> pd.Series:
    reason, status = (sheet.parse(role, _reason_in) for role in ("reason", "status"))
    return reason.fillna(status).mask(status == DOUBTFUL, DOUBTFUL)


def _only_subject(heading: Cell) -> str | None:
    """The reason of the rows under a heading such as "Suspended", unless it names several."""
    text = text_of(heading)
    words = vocabulary.words_of(text)
    subjects = {_reason_in(text), *_subjects(words)} - {None, OUT}
    return subjects.pop() if len(subjects) == 1 and len(words) <= LONGEST_HEADING else None


def _usual_reason(layout: Layout) -> str:
    """Nobody lists every part of the body, so a word that is not known is what the sheet is about."""
    subjects = _subjects((*_titles(layout), *layout.headers))
    return next((each for each in subjects if each != OUT), OUT)


def _is_mixed(layout: Layout) -> bool:
    """Whether a title names several kinds of absence, as "Injuries and holidays" does."""
    return any(len(set(_subjects(vocabulary.words_of(title)))) > 1 for title in _titles(layout))


def _back(sheet: Sheet, since: pd.Series, earliest: pd.Series) -> pd.Series:
    """The day on which the player did return outranks the one that was expected."""
    returned, due, last = (read_days_from(sheet, role, earliest) for role in ("returned", "back", "until"))
    days_out = _first_of(sheet, read_days_out, "back", "until").fillna(_with_unit(sheet, read_days_out))
    after_length = since + pd.to_timedelta(days_out.astype(float), "D")
    return returned.fillna(due).fillna(last + ONE_DAY).fillna(after_length)


def _with_unit(sheet: Sheet, read: Callable[[Cell], int]) -> pd.Series:
    """A bare length takes its unit from the header, such as "Weeks out" or "Games"."""
    unit = sheet.header("length")
    return sheet.parse("length", lambda cell: read(f"{text_of(cell)} {unit}"))


def _is_fit(sheet: Sheet) -> pd.Series:
    has_returned = sheet.parse("returned", read_flag).eq(True)
    says = _first_of(sheet, lambda cell: vocabulary.meaning("recovered", text_of(cell)), "status", "back")
    return has_returned | says.notna()


def _first_of(sheet: Sheet, read: Callable[[Cell], object], *roles: str) -> pd.Series:
    """What the first of those columns that can be read gives, for each row."""
    return reduce(pd.Series.fillna, (sheet.parse(role, read) for role in roles))


FORM = Form(
    ABSENCE_LIST,
    {**NAME_ROLES, **_GIVEN},
    "players, and why or when they are out",
    _is_complete,
    _read,
    _complete,
    _evidence,
    header_words="absence_header",
    is_of_players=True,
)
