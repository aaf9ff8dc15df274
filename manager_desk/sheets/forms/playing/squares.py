"""A grid taken apart into its squares: a row for each, with its player, its day and its cell."""

import re

import numpy as np
import pandas as pd

from manager_desk.sheets import vocabulary
from manager_desk.sheets.cells.players import first_names_first, plain_name
from manager_desk.sheets.cells.text import Cell, is_nothing, text_of
from manager_desk.sheets.days import read_days
from manager_desk.sheets.forms.playing.grids import DAY, PERSON
from manager_desk.sheets.forms.playing.headings import Heading, corrected_day, days_of, read_heading
from manager_desk.sheets.forms.playing.labels import header_keys
from manager_desk.sheets.forms.playing.tallies import find_tallies
from manager_desk.sheets.forms.playing.tops import top_of
from manager_desk.sheets.sheet import HEADING, TOTALS, Doubt, Sheet, says_total

NO_MATCH = "No match of your club's fits this. Import the fixtures with it, or give its date."
NOT_YET = "This day has not come yet."
COUNTS_PLAYERS = "It counts the players."
TOTALLED = ("apps", "starts", "sub_apps", "minutes", "goals", "assists", "yellow", "red")
_UNDATED_SHARE = 0.3  # with more blank dates than this, each day is written once, above its players


def player_names(sheet: Sheet) -> pd.Series:
    names = sheet.text("player")
    if "surname" in sheet:
        first = sheet.text("first_name").fillna(names).fillna("")
        surnames = sheet.text("surname").fillna("")
        is_whole = [whole.endswith(f" {last}") for whole, last in zip(first, surnames, strict=True)]
        names = first.where(np.array(is_whole, bool), first + " " + surnames).str.strip().replace("", None)
    return names.astype("str") if sheet.is_exported else tidy_names(names)


def tidy_names(names: pd.Series) -> pd.Series:
    written = pd.Series(names.dropna().unique(), dtype="str")
    plain = written.map(lambda name: plain_name(re.sub(r"^\d\d? (?=[^\W\d])", "", name))).astype("str")
    return names.map(dict(zip(written, first_names_first(plain), strict=True))).astype("str")


def days_of_rows(sheet: Sheet) -> pd.Series:
    """By the column of dates, or else by the opponents. Rows of no known day are left out."""
    if "date" in sheet:
        known = None if sheet.is_exported else {match.day.date() for match in sheet.context.matches}
        days = read_days(sheet, "date", happened=known)
        undated = sheet.cells("date") == ""
        if undated.mean() > _UNDATED_SHARE:
            days = days.fillna(days.ffill()[undated])
        if known and "opponent" in sheet and "club" not in sheet:
            strange = days.notna() & ~days.dt.date.isin(known)
            pairs = list(zip(days[strange], sheet.text("opponent").fillna("")[strange], strict=True))
            meant = {
                (d, name): corrected_day(d, read_heading([name]), sheet.context.matches)
                for d, name in set(pairs)
            }
            days[strange] = pd.DatetimeIndex([meant[pair] for pair in pairs]).as_unit("us")
    else:
        texts = (sheet.text("opponent") + " " + sheet.text("place").fillna("")).ffill().fillna("")
        is_first = texts != texts.shift()
        found = days_of(sheet, [read_heading([text]) for text in texts[is_first]])
        days = pd.Series(found, sheet.rows[is_first], "datetime64[us]").iloc[is_first.cumsum() - 1]
        days.index = sheet.rows
        sheet.leave_out(days.isna(), "opponent", NO_MATCH)
    return days[sheet.rows]


def clubs_of(sheet: Sheet, days: pd.Series) -> pd.Series:
    """Blank for ours. "1st XI" is ours too, if it plays when the club does or is the only side."""
    clubs = sheet.text("club")
    names = sorted(clubs.dropna().unique())
    ours = list(filter(sheet.context.is_ours, names))
    if names and not ours:
        matches = sheet.context.matches
        shares = days.isin([match.day for match in matches]).groupby(clubs).mean()
        likely = names if len(names) == 1 else shares.index[shares == 1].tolist()
        usual = (
            likely[0] if len(likely) == 1 and all(match.opponent != likely[0] for match in matches) else ""
        )
        choices = {"": "None of them", **{name: name for name in names}}
        ours = [sheet.ask("squad", "Which side's players are your squad?", choices, usual)]
    return clubs.mask(clubs.isin(ours))


def squares_of(sheet: Sheet) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The squares that hold something, and each player's totals as the sheet states them.

    Squares are indexed by their rows on the sheet, and have `player`, `date`, `cell`, `column` and `measure`.
    """
    if DAY in sheet:
        return _with_days_across(sheet)
    totals = take_totals_beneath(sheet)
    sheet.take_headings()
    return with_players_across(sheet, days_of_rows(sheet)), totals


def with_players_across(sheet: Sheet, days: pd.Series) -> pd.DataFrame:
    columns = np.array(sheet.columns(PERSON), int)
    tallies = columns[find_tallies(sheet.body[:, columns].T)].tolist()
    for column in tallies:
        sheet.skip_column(column, COUNTS_PLAYERS)
    squares = filled_squares(sheet, PERSON).assign(date=days, measure=None)
    squares = squares[~squares.column.isin(tallies)]
    squares = squares[squares.date <= pd.Timestamp(sheet.context.today)]
    return squares.assign(player=squares.column.map(_names_across(sheet)))


def take_totals_beneath(sheet: Sheet) -> pd.DataFrame:
    """The rows labelled "Apps", "Goals" and so on, under a column for each player."""
    names = _names_across(sheet)
    totals = {}
    for source in range(min(names, default=0)):
        labels = sheet.parse(source, _what_is_totalled)
        for at in np.flatnonzero(labels.notna()):
            totals[labels.iloc[at]] = sheet.body[at, list(names)]
        sheet.leave_out(labels.notna(), source, TOTALS)
    return pd.DataFrame(totals, list(names.values())).filter(TOTALLED)


def filled_squares(sheet: Sheet, role: str) -> pd.DataFrame:
    columns = np.array(sheet.columns(role), int)
    cells = sheet.body[:, columns]
    sheet.count_in(sheet.rows)  # a player who has not played yet is no fault, nor is a match to come
    rows, places = np.nonzero(cells != "")
    squares = pd.DataFrame(
        {"cell": cells[rows, places], "column": columns[places]}, sheet.rows[rows], dtype=object
    )
    blanks = [cell for cell in set(squares.cell) if is_nothing(cell) and cell != "/"]
    return squares[~squares.cell.isin(blanks)].astype({"column": int})


def doubt_squares(sheet: Sheet, squares: pd.DataFrame, reason: str) -> None:
    for row, column, cell in zip(squares.index, squares.column, squares.cell, strict=True):
        sheet.doubts.append(Doubt(row, sheet.layout.name_of(column), text_of(cell)[:100], reason))


def _with_days_across(sheet: Sheet) -> tuple[pd.DataFrame, pd.DataFrame]:
    source = (sheet.columns("player") or sheet.columns("surname"))[0]
    top = top_of(sheet.layout, source)
    last = sheet.layout.block.rows[sheet.layout.at + top.rows_below]
    sheet.leave_out(sheet.rows <= last, source, HEADING)
    is_total = sheet.parse(source, _what_is_totalled).notna() | player_names(sheet).isna()
    sheet.leave_out(is_total, source, TOTALS)
    sheet.leave_out(find_tallies(sheet.body[:, sheet.columns(DAY)]), source, TOTALS)
    names = player_names(sheet)
    squares = filled_squares(sheet, DAY)
    headings = {column: top.headings[column] for column in sorted(set(squares.column))}
    squares = squares.assign(
        player=names,
        date=squares.column.map(_days_of_columns(sheet, headings)).astype("datetime64[us]"),
        measure=squares.column.map(dict(enumerate(top.measures))),
    )
    totals = pd.DataFrame({name: sheet.cells(name) for name in TOTALLED if name in sheet}, sheet.rows)
    is_whole = not set(headings) & sheet.skipped_columns.keys()
    return squares[squares.date.notna()], totals.set_axis(pd.Index(names)) if is_whole else pd.DataFrame()


def _days_of_columns(sheet: Sheet, headings: dict[int, Heading]) -> dict[int, pd.Timestamp]:
    """Neighbours with the very same heading are one match, which has a column for each measure."""
    columns = list(headings)
    starts = [c for c in columns if headings[c] is not headings.get(c - 1)]
    found = dict(zip(starts, days_of(sheet, [headings[c] for c in starts]), strict=True))
    days = {}
    for column in columns:
        day = found[max(start for start in starts if start <= column)]
        if day is None or day.date() > sheet.context.today:
            sheet.skip_column(column, NO_MATCH if day is None else NOT_YET)
        else:
            days[column] = day
    return days


def _names_across(sheet: Sheet) -> dict[int, str]:
    columns = sheet.columns(PERSON)
    names = tidy_names(pd.Series([text_of(sheet.layout.own[c]) for c in columns], dtype="str"))
    return dict(zip(columns, names, strict=True))


def _what_is_totalled(cell: Cell) -> str | None:
    """The measure that a row's label names, or "total" for any other row that is not a player or a day."""
    if not isinstance(cell, str):
        return None
    key = vocabulary.key_of(vocabulary.without("total", cell))
    named = next((name for name in TOTALLED if key in header_keys(name) and len(key) > 1), None)
    is_other = (
        says_total(cell) or vocabulary.mention("total", cell) or vocabulary.meaning("grid_footer", cell)
    )
    return named or ("total" if is_other or cell.strip() == "%" else None)
