"""When each reply was given. Every stamp differs, so its day and its time are parted and read once each."""

import re
from datetime import datetime, timedelta

import numpy as np
import pandas as pd

from manager_desk.sheets.cells.dates import read_clock
from manager_desk.sheets.cells.text import Cell, accepts
from manager_desk.sheets.days import read_days
from manager_desk.sheets.sheet import Sheet

_STAMP = re.compile(
    r"(\D{0,12}\d.{3,30}?)(?:T|,?\s+(?:kl\. |at )?)(\d{1,2}[:.]\d\d)(?![./-]\d{4})[:.\d]*\s?([AaPp][Mm])?"
)
_SERIAL = re.compile(r"[0-9]{5}[.,][0-9]+")


def read_stamps(sheet: Sheet) -> pd.DataFrame:
    """The `date` of each row, and its `time` if the sheet gives one."""
    if "date" not in sheet:
        return pd.DataFrame({"date": _closing_day(sheet), "time": None}, sheet.rows)
    days, clocks = zip(*map(day_and_clock, sheet.cells("date").tolist()), strict=True)
    codes, distinct = pd.factorize(np.array(days, object))
    dates = read_days(sheet.of_headers(list(distinct)), 0).to_numpy()[codes]
    sheet.doubt(pd.isna(dates), "date", "This is not a date.", left_out=True)
    given = sheet.cells("time").tolist() if "time" in sheet else clocks
    times = {
        cell: read_clock(cell) if cell != "" and accepts(read_clock, cell) else None for cell in set(given)
    }
    return pd.DataFrame({"date": dates, "time": [times[cell] for cell in given]}, sheet.rows)


def day_and_clock(cell: Cell) -> tuple[Cell, str]:
    if isinstance(cell, str):
        if found := _STAMP.match(cell):
            return found[1], found[2] + (found[3] or "")
        return day_and_clock(float(cell.replace(",", "."))) if _SERIAL.fullmatch(cell) else (cell, "")
    if isinstance(cell, datetime):
        clock = f"{cell.hour}:{cell.minute:02}"
        return cell.date(), "" if clock == "0:00" and not cell.second else clock
    if isinstance(cell, float) and 0 < cell % 1 < 1:  # a spreadsheet's own number for a moment
        moment = datetime.min + timedelta(seconds=round(cell % 1 * 86_400))
        return cell // 1, f"{moment.hour}:{moment.minute:02}"
    return cell, ""


def _closing_day(sheet: Sheet) -> pd.Timestamp:
    answer = sheet.ask("closed", "The replies have no dates. On which day did the survey close?", {})
    if "closed" not in sheet.context.answers:
        return pd.Timestamp(sheet.context.today)  # for the preview
    day = read_days(sheet.of_headers([answer]), 0).iloc[0]
    if pd.isna(day):
        sheet.questions["closed"] = sheet.questions["closed"]._replace(
            text=f"“{answer}” is not a date. On which day did the survey close?", answer=None
        )
        return pd.Timestamp(sheet.context.today)
    return day
