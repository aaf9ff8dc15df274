"""The days of a statement, and the way in which its rows run."""

import re

import numpy as np
import pandas as pd

from manager_desk.engine.columns import map_distinct
from manager_desk.sheets.cells.text import Cell
from manager_desk.sheets.days import read_days
from manager_desk.sheets.sheet import Sheet

_TIME_OF_DAY = re.compile(r"(?<=\d)(?:T|,? +)\d\d?:\d\d.*")


def read_statement_days(sheet: Sheet) -> np.ndarray:
    """Each row's day. A long statement has few days, so a run of rows with the same one is read once."""
    cells = map_distinct(sheet.cells("date"), _without_time, "")
    starts = np.append(True, cells[1:] != cells[:-1])
    firsts = sheet.of_headers(list(cells[starts]))
    days = read_days(firsts, 0).to_numpy()
    run = np.cumsum(starts) - 1
    for reason in dict.fromkeys(doubt.reason for doubt in firsts.doubts):
        doubted = [doubt.row for doubt in firsts.doubts if doubt.reason == reason]
        sheet.doubt(np.isin(run, doubted), "date", reason)
    return days[run]


def _without_time(cell: Cell) -> Cell:
    return _TIME_OF_DAY.sub("", cell) if isinstance(cell, str) else cell


def trend(days: np.ndarray, accounts: np.ndarray) -> int:
    """1 if each account's days mostly run forwards, -1 if backwards, and 0 if neither."""
    steps = pd.Series(days.astype("int64")).groupby(accounts).diff()
    return int(np.sign(np.sign(steps).sum()))
