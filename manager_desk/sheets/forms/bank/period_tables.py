"""Telling a table of months, whose dates stand for periods, from a list of payments."""

from manager_desk.sheets import vocabulary
from manager_desk.sheets.cells.dates import ORDERS, Written, read_written
from manager_desk.sheets.cells.periods import read_period
from manager_desk.sheets.cells.text import accepts, text_of
from manager_desk.sheets.forms.bank.money import (
    AMOUNTS,
)
from manager_desk.sheets.forms.bank.roles import WORDS, columns_with, is_text
from manager_desk.sheets.forms.form import unnamed
from manager_desk.sheets.layout import Layout
from manager_desk.sheets.sheet import Roles


def is_table_of_periods(layout: Layout, roles: Roles) -> bool:
    """Whether each date stands for a month, a quarter or a year."""
    (column,) = columns_with(roles, "date")
    cells = [cell for cell in layout.samples[column] if accepts(read_written, cell)]
    days = [read_written(cell) for cell in cells]
    has_budget = any(vocabulary.meaning("measure", text_of(header)) == "budget" for header in layout.own)
    if has_budget and (all(accepts(read_period, cell) for cell in cells) or _are_one_a_month(days)):
        return True
    is_like_statement = len(columns_with(roles, *AMOUNTS, "direction", "fee")) > 1 or len(set(days)) == 1
    is_described = bool(
        columns_with(roles, *WORDS) or (is_like_statement and unnamed(layout, roles, is_text))
    )
    if not days or columns_with(roles, "balance", "account", "status"):
        return False
    if all(accepts(read_period, cell) for cell in cells):  # "Jul 25" is a month or a day
        return not is_described or len({day.day for day in days}) < len({day.month for day in days}) / 2
    for order in ORDERS[:1] if "." in text_of(cells[0]) else ORDERS:  # dots never put the month first
        numbers = [day.day_and_month(order) for day in days]
        are_bounds = all(day == 1 for day, _ in numbers) or all(_ends_month(*each) for each in numbers)
        if are_bounds and max(month for _, month in numbers) <= 12:
            is_quarterly = len(set(days)) > 1 and len({month % 3 for _, month in numbers}) == 1
            return is_quarterly or not is_described
    return False


def _are_one_a_month(days: list[Written]) -> bool:
    readings = ({day.day_and_month(order) for day in days} for order in ORDERS)
    months = ([month for day, month in each if not _ends_month(day, month)] for each in readings)
    return any(len(set(each)) == len(each) and max(each, default=0) <= 12 for each in months)


def _ends_month(day: int, month: int) -> bool:
    return day >= (28 if month == 2 else 30 if month in (4, 6, 9, 11) else 31)
