"""A grid's squares as appearances. The whole grid decides what a bare number, an "S" or a "Y" means."""

from dataclasses import asdict, fields
from typing import Any

import pandas as pd

from manager_desk.engine.appearances import ELEVEN, FULL_MATCH
from manager_desk.sheets.cells.appearances import MOST_GOALS, GridEntry, read_entry
from manager_desk.sheets.cells.text import Cell, accepts, text_of
from manager_desk.sheets.forms.playing.evidence import FEWEST_IN_A_SIDE, FULL_MATCHES
from manager_desk.sheets.forms.playing.labels import subject_of
from manager_desk.sheets.forms.playing.measures import MEASURE_READERS, from_measures, minutes_played
from manager_desk.sheets.forms.playing.squares import doubt_squares
from manager_desk.sheets.sheet import Sheet

EXTRA_TIME = 30
MOST_ADDED_TIME = 10  # a later change was made in extra time
UNKNOWN_MARK = "This is not understood as minutes, a tick, a goal or a card."
NUMBERS = {
    "minutes": "Minutes played",
    "played": "That the player played",
    "shirts": "Shirt numbers",
    "goals": "Goals",
    "assists": "Assists",
    "rating": "Marks out of ten",
}
_COUNTS = ["goals", "assists", "yellow", "red"]
_TYPES = {field.name: object if field.name in ("part", "position") else float for field in fields(GridEntry)}


def appearances_in(sheet: Sheet, squares: pd.DataFrame) -> pd.DataFrame:
    if squares.measure.notna().any():
        return _of_measures(sheet, squares)
    known = {cell for cell in set(squares.cell) if accepts(read_entry, cell)}
    is_known = squares.cell.isin(known).to_numpy()
    doubt_squares(sheet, squares[~is_known], UNKNOWN_MARK)
    squares = squares[is_known]
    entries = entries_of([read_entry(cell) for cell in squares.cell], squares)
    if _is_y_for_yes(sheet, squares):
        entries.loc[entries.yellow > 0, "part"] = entries.part.fillna("played")
        entries["red"] = entries.red.where(entries.yellow < 2, 0)
        entries["yellow"] = (entries.yellow - 1).clip(lower=0)
    return as_appearances(entries, _meaning_of_numbers(sheet, entries))


def entries_of(entries: list[GridEntry], squares: pd.DataFrame) -> pd.DataFrame:
    """Numbered from 0, each with the `row`, `player` and `date` of its square."""
    frame = pd.DataFrame(map(asdict, entries), columns=list(_TYPES)).astype(_TYPES)
    return frame.assign(row=squares.index, player=squares.player.array, date=squares.date.array)


def as_appearances(entries: pd.DataFrame, numbers: str) -> pd.DataFrame:
    is_blank = (entries.number == 0) & entries.part.isna()
    entries = entries[(entries.part != "out") & ~is_blank].copy()
    _settle_numbers(entries, numbers)
    _settle_parts(entries)
    full = next((n for n in FULL_MATCHES if entries.minutes.mode().max() == n), FULL_MATCH)
    entries["started"] = _started(entries)
    last_change = entries[["on", "off"]].max(axis="columns").groupby(entries.date).transform("max")
    length = full + EXTRA_TIME * (last_change > full + MOST_ADDED_TIME)
    entries["minutes"] = minutes_played(entries, length).mask(entries.part == "unused", 0)
    is_line_up = _says_who_played(entries)
    for kept_together in (["goals"], ["assists"], ["yellow", "red"]):
        counts = entries[kept_together]
        entries[kept_together] = counts.where((counts > 0) | (is_line_up and counts.to_numpy().any()))
    return _by_sheet_row(entries)


def _says_who_played(entries: pd.DataFrame) -> bool:
    """A grid of goals or cards alone does not."""
    return bool((entries.part.notna() | entries.minutes.notna()).any())


def _by_sheet_row(rows: pd.DataFrame) -> pd.DataFrame:
    return rows.set_axis(pd.Index(rows.row.to_numpy()))


def _is_y_for_yes(sheet: Sheet, squares: pd.DataFrame) -> bool:
    """A grid of bookings has a few in each match, and a grid of who played has a side of them."""
    texts = squares.cell.map(lambda cell: text_of(cell).casefold()).astype("str")
    is_y = texts.str.match(r"y\b")
    if subject_of(sheet.layout) == "cards" or not is_y.mean() > 1 / 3:
        return False
    return bool(texts.isin(["n", "no"]).any() or is_y.sum() >= FEWEST_IN_A_SIDE * squares.date.nunique())


def _meaning_of_numbers(sheet: Sheet, entries: pd.DataFrame) -> str:
    bare = entries[(entries.number > 0) & entries.part.isna()]
    numbers = bare.number
    if bare.empty:
        return "minutes"
    in_a_match = len(bare) / bare.date.nunique()
    is_once_each = bare.duplicated(["date", "number"]).mean() < 0.05
    subject = subject_of(sheet.layout)
    if is_once_each and in_a_match >= FEWEST_IN_A_SIDE and numbers.median() < 30 and (numbers % 1 == 0).all():
        usual = "shirts"
    elif numbers.max() > 10:
        return "minutes"
    elif subject in ("goals", "assists", "rating"):
        usual = subject
    elif numbers.median() > MOST_GOALS:
        usual = "rating"
    else:
        is_side = in_a_match >= FEWEST_IN_A_SIDE or (subject == "played" and numbers.max() == 1)
        usual = "played" if is_side and entries.part.notna().mean() < 0.5 else "goals"
    return sheet.ask("numbers", f"What does a number such as {numbers.iloc[0]:g} stand for?", NUMBERS, usual)


def _settle_numbers(entries: pd.DataFrame, meaning: str) -> None:
    """Beside a mark for the part played, a number is always about minutes."""
    bare = entries.number.where(entries.part.isna())
    entries["minutes"] = entries.number.where(entries.part.notna() | (meaning == "minutes"))
    if meaning in ("goals", "assists"):
        entries[meaning] = bare.fillna(entries[meaning])
        if entries.part.notna().mean() > 0.5:  # among ticks, a scorer played too
            entries["part"] = entries.part.fillna("played")
    elif meaning == "rating":
        entries["rating"] = bare.fillna(entries.rating)
    elif meaning == "played":
        entries.loc[bare.notna(), "part"] = "played"
    elif meaning == "shirts":
        is_first_eleven = (bare <= ELEVEN).groupby(entries.date).transform("sum") == ELEVEN
        entries.loc[bare.notna(), "part"] = "played"
        entries.loc[(bare > ELEVEN) & is_first_eleven, "part"] = "sub"


def _settle_parts(entries: pd.DataFrame) -> None:
    """An "S" may be a start, and "sub 70" a starter who went off: whichever makes elevens."""
    for doubtful in (entries.part == "start or sub", (entries.part == "sub") & entries.number.notna()):
        others = ~doubtful & ~entries.part.isin(["sub", "unused", "start or sub"])
        without, among = (each.groupby(entries.date).sum() for each in (others, others | doubtful))
        are_starts = (among == ELEVEN).sum() > (without == ELEVEN).sum() or doubtful.sum() > 2 * others.sum()
        entries.loc[doubtful, "part"] = "start" if are_starts else "sub"
    beside_sub = entries.minutes.where(entries.part == "sub")
    if beside_sub.median() > FULL_MATCH / 2:  # the minute of coming on, since most substitutes play less
        entries["on"] = entries.on.fillna(beside_sub)
        entries["minutes"] = entries.minutes.mask(beside_sub.notna())


def _started(entries: pd.DataFrame) -> pd.Series:
    """Those not marked as substitutes started, unless there are more than eleven of them."""
    stated = entries.part.map({"start": 1, "sub": 0, "unused": 0}).astype(float)
    unmarked = (stated != 0).groupby(entries.date).transform("sum")
    is_told = (unmarked == ELEVEN) | ((unmarked < ELEVEN) & bool((stated == 0).any()))
    return stated.mask(stated.isna() & is_told & _says_who_played(entries), 1)


def _of_measures(sheet: Sheet, squares: pd.DataFrame) -> pd.DataFrame:
    """Each match has a column for minutes, one for goals and so on."""

    def value(measure: str, cell: Cell) -> Any:
        reader = MEASURE_READERS[measure]
        return reader(cell) if accepts(reader, cell) else None

    squares = squares[squares.measure.notna().to_numpy()]
    squares = squares.assign(value=list(map(value, squares.measure, squares.cell)))
    doubt_squares(sheet, squares[squares.value.isna()], UNKNOWN_MARK)
    keys = ["row", "player", "date"]
    cells = squares.dropna(subset="value").reset_index(names="row").drop_duplicates([*keys, "measure"])
    wide = cells.pivot(index=keys, columns="measure", values="value").reset_index()
    rows = from_measures(wide)
    did_something = rows.filter(["started", "minutes", "rating", *_COUNTS]).sum(axis="columns") > 0
    return _by_sheet_row(rows[did_something])
