"""The pages' main figures as plain numbers, for scripts. What has no answer is None."""

import math
from collections.abc import Callable
from dataclasses import asdict
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from manager_desk.engine.finance.books import first_day
from manager_desk.engine.interval import Interval
from manager_desk.errors import NeedsData
from manager_desk.queries.attendance.forecasts import next_home_match
from manager_desk.queries.finance.balances import latest_balance
from manager_desk.queries.finance.cash import cash_outlook
from manager_desk.queries.finance.ratios import wages_to_turnover
from manager_desk.queries.finance.year import year_figures
from manager_desk.queries.league.summary import season_summary
from manager_desk.queries.mood.polls import latest_poll
from manager_desk.queries.mood.tracking import happy_chance
from manager_desk.queries.squad.team import next_lineup
from manager_desk.records.club import Club

A = TypeVar("A")
DECIMALS = 6  # enough for any chance, and hides the float's error in a sum of pennies


def figures(club: Club) -> dict[str, Any]:
    """Only dicts, lists, texts, numbers and None, as JSON holds them."""
    season = _answer(club, season_summary)
    return _plain(
        {
            "season": season and asdict(season),
            "next_home_match": _answer(club, next_home_match),
            "year": _answer(club, _year),
            "cash": _cash(club),
            "squad": _answer(club, next_lineup),
            "mood": {"happy": _answer(club, happy_chance), "poll": _answer(club, latest_poll)},
        }
    )


def _year(club: Club) -> dict[str, Any]:
    year = year_figures(club)
    return {
        "income_so_far": year.income_so_far,
        "result_so_far": year.result_so_far,
        "result": year.result,
        "wages_to_turnover": _answer(club, wages_to_turnover),
    }


def _cash(club: Club) -> dict[str, Any]:
    balance = latest_balance(club)
    outlook = _answer(club, cash_outlook)
    cash: dict[str, Any] = {"balance": balance and balance.amount, "months": None, "chance_below_zero": None}
    if outlook and outlook.balance is not None:
        closing = outlook.months[list(Interval._fields)]
        cash["months"] = closing.rename(lambda month: f"{first_day(month):%Y-%m}").to_dict("index")
        cash["chance_below_zero"] = outlook.chance_below_zero
    return cash


def _answer(club: Club, question: Callable[[Club], A]) -> A | None:
    try:
        return question(club)
    except NeedsData:
        return None


def _plain(value: Any) -> Any:
    if hasattr(value, "_asdict"):
        return _plain(value._asdict())
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    if isinstance(value, pd.Timestamp):
        return f"{value:%Y-%m-%d}"
    if isinstance(value, np.generic):
        return _plain(value.item())
    if isinstance(value, float):
        return round(value, DECIMALS) if math.isfinite(value) else None
    return value
