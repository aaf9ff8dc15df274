"""The wages in a list of players: which column has them, and what each comes to by the week."""

import re

import pandas as pd

from manager_desk.sheets import vocabulary
from manager_desk.sheets.cells.numbers import has_currency, read_count, read_number
from manager_desk.sheets.cells.players import WEEKS, split_wage
from manager_desk.sheets.cells.text import Cell, text_of
from manager_desk.sheets.figures import decimal_mark
from manager_desk.sheets.forms.form import NAMED_SHARE
from manager_desk.sheets.layout import Layout
from manager_desk.sheets.sheet import Roles, Sheet

_YEAR = re.compile(r"(?<!\d)(?:20)?(\d\d)(?:[-–/](?:20)?\d\d)?(?!\d)")  # of "2026", "26/27" or "2026-27"


def read_wage(cell: Cell) -> float:
    return read_count(split_wage(cell)[0])


def wage_column(layout: Layout, roles: Roles) -> int | None:
    """Where no header is a plain word for wages. Of several, that of the latest year and shortest period."""

    def rank(column: int) -> tuple[int, float]:
        header = layout.headers[column]
        year = _YEAR.search(header)
        return -int(year[1]) if year else 0, WEEKS.get(vocabulary.mention("per", header) or "", 1)

    is_of_people = "name" in roles.values() or "surname" in roles.values()
    free = [column for column in range(layout.width) if column not in roles]
    found = [c for c in free if _is_pay(layout, c) or (is_of_people and _is_headed_as_pay(layout, c))]
    return min(found, key=rank, default=None)


def _is_pay(layout: Layout, column: int) -> bool:
    """Whether the header or the cells speak of money by the week, month or year."""
    texts = [layout.headers[column], *map(text_of, layout.samples[column][:3])]
    return any(map(has_currency, texts)) and any(vocabulary.mention("per", text) for text in texts)


def _is_headed_as_pay(layout: Layout, column: int) -> bool:
    """As "Wage 26/27" and a bare "Weekly" are. "Week" and "Year" alone only count or date something."""
    header = _YEAR.sub("", layout.headers[column])
    is_wage = vocabulary.key_of(vocabulary.without("per", header)) in _wage_words()
    return (is_wage or bool(vocabulary.meaning("rate", header))) and layout.holds(
        column, read_wage, NAMED_SHARE
    )


def _wage_words() -> set[str]:
    return {"wage", *vocabulary.keys("header", "wage")}


def weekly_wages(sheet: Sheet) -> pd.Series:
    mark = decimal_mark(sheet, (split_wage(cell)[0] for cell in sheet.cells("wage").unique()))
    amounts = sheet.parse("wage", lambda cell: read_number(split_wage(cell)[0], mark), "a wage")
    per = sheet.parse("wage", lambda cell: split_wage(cell)[1]).fillna(sheet.words("wage_period", "per"))
    unsaid = amounts.notna() & per.isna()
    if (
        unsaid.any()
        and "wages" not in sheet.context.answers
        and (headed := _headed_period(sheet.header("wage")))
    ):
        per[unsaid] = headed
    elif unsaid.any() and not sheet.is_exported:
        example = text_of(sheet.cells("wage")[unsaid].iloc[0])
        question = f"Is a wage of “{example}” for a week, a month or a year?"
        usual = _stated_period(sheet) or next(iter(per.dropna()), "week")
        per[unsaid] = sheet.ask("wages", question, {name: f"A {name}" for name in WEEKS}, usual)
    return (amounts.astype("float64") / per.map(WEEKS).astype("float64").fillna(1)).round(2)


def _headed_period(header: str) -> str | None:
    """Where the header leaves no doubt. That of "Wage this year" may only date it."""
    period = vocabulary.mention("per", header)
    return period if period == "week" or vocabulary.mention("rate", header) else None


def _stated_period(sheet: Sheet) -> str | None:
    """In the wages' header, or in a title that speaks of them."""
    titles = [title for title in sheet.layout.titles if _wage_words() & set(vocabulary.words_of(title))]
    return next(filter(None, (vocabulary.mention("per", t) for t in (sheet.header("wage"), *titles))), None)
