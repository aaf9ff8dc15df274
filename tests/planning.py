"""What the tests of plans share."""

from datetime import date

import numpy as np

from manager_desk.controllers.plans.page import adoption_edit
from manager_desk.queries.finance.books import calendar
from manager_desk.queries.finance.cash import cash_outlook
from manager_desk.queries.finance.year import year_figures
from manager_desk.records.club import Club
from manager_desk.records.edits import Edit
from manager_desk.records.plans import add_plan

TODAY = date(2027, 1, 4)
STEADY = {"Sponsorship": 1000, "Season tickets": 2100, "Wages": 2000, "Rent": 900}  # 200 a month of profit
LOAN_SPELL = {"since": TODAY, "until": date(2027, 5, 2)}  # seventeen weeks


def add(desk, table, rows):
    return desk.apply(Edit("Add", lambda change: change.add(table, rows)))


def adopt(desk, *changes):
    desk.apply(adoption_edit(Club(desk), desk.apply(add_plan("Plan", changes))))


def results(outcome):
    return [result.expected for result in outcome.money.results]


def on_the_pages(club):
    """The results of both years, and the next twelve months' balances."""
    years = [year_figures(club, calendar(club).year + months).result for months in (0, 12)]
    return np.array(years), cash_outlook(club).months[["expected", "low", "high"]].to_numpy()
