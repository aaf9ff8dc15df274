"""Which rows of a statement say that no money has moved."""

import numpy as np
import pandas as pd

from manager_desk.engine.columns import map_distinct
from manager_desk.sheets import vocabulary
from manager_desk.sheets.cells.text import Cell, text_of
from manager_desk.sheets.forms.bank.account_columns import names_debts
from manager_desk.sheets.sheet import Sheet


def states_of(sheet: Sheet) -> pd.Series:
    """ "settled" or "unsettled", where the column of statuses says so."""
    states = sheet.words("status", "settlement").astype(object)
    return states.where(states.notna(), map_distinct(sheet.cells("status"), _state_in_words, None))


def are_unsettled(sheet: Sheet, rows: pd.DataFrame) -> np.ndarray:
    """By the status, the type or the description, or by being booked to debtors or creditors."""
    is_announced = map_distinct(rows.stem, _is_described_as_unsettled, False).astype(bool)
    is_owed = map_distinct(rows.account, names_debts, False).astype(bool)
    is_stated = (states_of(sheet).eq("unsettled") | rows.direction.eq("none")).to_numpy()
    return is_stated | is_announced | _are_marked_unpaid(sheet) | (is_owed & ~is_owed.all())


def _state_in_words(cell: Cell) -> str | None:
    """Such as "pending_submission" and "Declined by bank". A status that speaks both ways is not known."""
    states = {vocabulary.meaning("settlement", word) for word in vocabulary.words_of(text_of(cell))}
    return "unsettled" if states - {None} == {"unsettled"} else None


def _is_described_as_unsettled(text: str) -> bool:
    first_word = "".join(vocabulary.words_of(text)[:1])
    return bool(vocabulary.meaning("not_gone_through", first_word) or vocabulary.meaning("spoilt", text))


def _are_marked_unpaid(sheet: Sheet) -> np.ndarray:
    """The rows with "No" under a header such as "Paid?"."""
    is_unpaid = np.zeros(len(sheet.rows), bool)
    for column, header in enumerate(sheet.layout.headers):
        if vocabulary.meaning("paid_header", header):
            is_no = says(sheet, column, "not_paid")
            is_unpaid |= is_no
            if is_no.any() and column not in sheet.roles:
                sheet.skip_column(column, "It says which rows have been paid.")
    return is_unpaid


def says(sheet: Sheet, column: int, group: str) -> np.ndarray:
    """Which of the column's cells are a phrase of the vocabulary's group."""
    found = map_distinct(
        sheet.cells(column), lambda cell: bool(vocabulary.meaning(group, text_of(cell))), False
    )
    return found.astype(bool)
