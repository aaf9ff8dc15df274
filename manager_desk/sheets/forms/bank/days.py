"""The days of a statement, and the way in which its rows run."""

import re
from dataclasses import replace
from datetime import datetime

import numpy as np
import pandas as pd

from manager_desk.engine.columns import map_distinct
from manager_desk.sheets.cells.dates import ORDERS, Order
from manager_desk.sheets.cells.text import Cell
from manager_desk.sheets.days import read_days
from manager_desk.sheets.forms.bank.labels import label_of
from manager_desk.sheets.sheet import Sheet

_DITTO = ('"', "''", "“", "”", "„", "〃", "ditto", "do", "idem")
_TIME_OF_DAY = re.compile(r"(?<=\d)(?:T|,? +)\d\d?:\d\d.*")


def read_statement_days(sheet: Sheet, way: int) -> np.ndarray:
    """Each row's day. Where the balances show the `way` in which the rows run, the days must run so too."""
    cells = map_distinct(sheet.cells("date"), _without_time, "")
    is_ditto = map_distinct(pd.Series(cells, dtype=object), _is_ditto, False).astype(bool)
    cells = cells[np.maximum.accumulate(np.where(is_ditto, 0, np.arange(len(cells))))]
    starts = np.append(True, cells[1:] != cells[:-1])  # a run of rows with the same day is read once
    firsts = sheet.of_headers([_without_label(cell) for cell in cells[starts]])
    trial = firsts.on_trial()
    days = read_days(trial, 0).to_numpy()
    if way and "dates" in trial.questions and "dates" not in sheet.context.answers:
        readings = [_in_order(firsts, order) for order in ORDERS]
        fitting = [(each, days) for each, days in readings if _runs(days, way)]
        trial, days = fitting[0] if len(fitting) == 1 else (trial, days)
    sheet.questions |= trial.questions
    run = np.cumsum(starts) - 1
    for reason in dict.fromkeys(doubt.reason for doubt in trial.doubts):
        doubted = [doubt.row for doubt in trial.doubts if doubt.reason == reason]
        sheet.doubt(np.isin(run, doubted), "date", reason)
    return days[run]


def _in_order(sheet: Sheet, order: Order) -> tuple[Sheet, np.ndarray]:
    """The days as they would be read if the user had given that order."""
    trial = sheet.on_trial()
    trial.context = replace(sheet.context, answers={**sheet.context.answers, "dates": order})
    return trial, read_days(trial, 0).to_numpy()


def _runs(days: np.ndarray, way: int) -> bool:
    return bool((np.diff(days[pd.notna(days)].astype("int64")) * way >= 0).all())


def _without_time(cell: Cell) -> Cell:
    if isinstance(cell, datetime):
        return cell.date()
    return _TIME_OF_DAY.sub("", cell) if isinstance(cell, str) else cell


def _is_ditto(cell: Cell) -> bool:
    return isinstance(cell, str) and cell.strip(" .").casefold() in _DITTO


def _without_label(cell: Cell) -> Cell:
    """A word such as "Total" in place of a date is no mistake."""
    return "" if isinstance(cell, str) and cell[:1].isalpha() and label_of(cell) else cell


def trend(days: np.ndarray, accounts: np.ndarray) -> int:
    """1 if each account's days mostly run forwards, -1 if backwards, and 0 if neither."""
    steps = pd.Series(days.astype("int64")).groupby(accounts).diff()
    return int(np.sign(np.sign(steps).sum()))
