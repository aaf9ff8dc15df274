"""The terms on which players are at the club, among the columns of a list of players."""

import re

import pandas as pd

from manager_desk.engine.tables import PLAYERS
from manager_desk.sheets import vocabulary
from manager_desk.sheets.cells.dates import read_written
from manager_desk.sheets.cells.numbers import read_count, read_number
from manager_desk.sheets.cells.periods import SEASON_STARTS, read_period, years_in
from manager_desk.sheets.cells.text import Cell, accepts, is_wording, text_of
from manager_desk.sheets.days import read_days
from manager_desk.sheets.figures import decimal_mark, read_counts
from manager_desk.sheets.forms.form import Role, read_plainly, word_of
from manager_desk.sheets.sheet import Sheet

MONEY = ("appearance_money", "goal_money", "value")
TERMS = ("shirt", "foot", "status", "weeks_paid", *MONEY, "contract_ends", "notes")
_YEAR = re.compile(r"(?:20\d\d ?[~–-] ?)?(20\d\d)")  # sofifa writes "2021 ~ 2027"
_UNTIL = re.compile(r"\b(?:to|until|till|ends?|expires?) (.+)", re.IGNORECASE)


def read_status(cell: Cell) -> str:
    """From "Non-contract", "NC" or "Loan (Eastby) to 16/01/27"."""
    text = text_of(cell)
    status = vocabulary.meaning("player_status", text) or vocabulary.mention("player_status", text)
    if not status or not is_wording(cell):
        raise ValueError(cell)
    return status


def _last_day(cell: Cell) -> Cell:
    """A month stands for its last day, and a year or a season for the end of that season."""
    text = text_of(cell)
    year = _YEAR.fullmatch(text)
    if year or len(years_in(text)) == 2:
        return pd.Timestamp(int(year[1]) if year else years_in(text)[1], SEASON_STARTS, 1) - pd.Timedelta(
            days=1
        )
    if accepts(read_written, cell) and read_written(cell).year:
        return cell
    period = read_period(cell)
    if not period.year:
        raise ValueError(cell)
    return pd.Timestamp(period.year % 2000 + 2000, period.month, 1) + pd.offsets.MonthEnd(period.months)


ROLES = {
    "fee": Role("Fee, for a scouted player", read_count),
    "foot": Role(PLAYERS["foot"].title, word_of("foot")),
    "status": Role(PLAYERS["status"].title, read_status),
    "contract_ends": Role(PLAYERS["contract_ends"].title, _last_day),
}


def read_terms(sheet: Sheet) -> pd.DataFrame:
    if sheet.is_exported:
        return read_plainly(sheet, TERMS)
    terms = {
        "shirt": read_counts(sheet, "shirt"),
        "foot": sheet.words("foot", "foot", "left, right or both"),
        "status": sheet.parse("status", read_status, "contract, non-contract, loan or youth"),
        "weeks_paid": read_counts(sheet, "weeks_paid"),
        "notes": sheet.text("notes"),
        **{name: _fees(sheet, name) for name in MONEY if name in sheet},
    }
    return pd.DataFrame(terms, sheet.rows).assign(contract_ends=_ends(sheet))


def with_asking_fees(sheet: Sheet, players: pd.DataFrame) -> pd.DataFrame:
    """A bare "Fee" is what a scouted player would cost. For the club's own it may be subs or match money."""
    if "fee" not in sheet:
        return players
    fees = _fees(sheet, "fee")[players.index].where(players.pool == "scouted")
    if fees.isna().all():
        sheet.skip_column(sheet.columns("fee")[0], "It does not say which fee it is.")
    return players.assign(value=fees.fillna(players["value"]) if "value" in players else fees)


def _fees(sheet: Sheet, role: str) -> pd.Series:
    """Sums of money, of which "Free" is nothing."""
    mark = decimal_mark(sheet, sheet.cells(role).unique())

    def read_fee(cell: Cell) -> float:
        return 0 if vocabulary.meaning("no_fee", text_of(cell)) else read_number(cell, mark)

    return sheet.parse(role, read_fee, "a number").astype("float64")


def _ends(sheet: Sheet) -> pd.Series:
    """From their own column, or else from a status such as "Loan to 16/01/27"."""

    def within(cell: Cell) -> Cell | None:
        until = _UNTIL.search(text_of(cell))
        return _last_day(until[1].strip(" ).")) if until else None

    ends = sheet.parse("contract_ends", _last_day, "a date").fillna(sheet.parse("status", within))
    return read_days(sheet.of_headers(ends.fillna("").tolist()), 0).set_axis(sheet.rows)
