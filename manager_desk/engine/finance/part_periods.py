"""Periods of which only a part has gone by, or is in the books.

`payments` are the transactions behind the books' amounts, where those are known: line_id, day and value.
"""

from dataclasses import replace

import numpy as np
import pandas as pd

from manager_desk.engine.finance.books import Books, end_of_day, month_number
from manager_desk.engine.finance.lines import MATCH_DAY_KINDS
from manager_desk.engine.finance.projection import Projection

HABIT = 3  # months that show on which days a line is paid
QUIET_DAYS = 7  # at one end of a lone month; more, and the statement was cut there
SURE_OF_HABIT = 0.9  # a line is overdue once this share of it has usually been paid


def stops_short(payments: pd.DataFrame) -> bool:
    """Whether the transactions end before their last month does."""
    last = payments.day.max()
    return _is_cut(payments, last, payments.day.dt.day > last.day, last.days_in_month - last.day)


def starts_late(payments: pd.DataFrame) -> bool:
    """Whether the transactions begin after their first month does."""
    first = payments.day.min()
    return _is_cut(payments, first, payments.day.dt.day < first.day, first.day - 1)


def _is_cut(payments: pd.DataFrame, edge: pd.Timestamp, is_beyond: pd.Series, days_beyond: int) -> bool:
    """Whether that month lacks a payment that its neighbours all have on a day beyond the edge."""
    rows = payments.assign(away=(month_number(payments.day) - month_number(edge)).abs(), beyond=is_beyond)
    by_month = rows[rows.away <= HABIT].groupby(["line_id", "away"]).beyond
    counts, beyond = (each.unstack(fill_value=0) for each in (by_month.size(), by_month.sum()))
    if counts.shape[1] == 1:
        return days_beyond > QUIET_DAYS
    is_missing = (beyond.drop(columns=0) > 0).all(axis=1) & (counts[0] < counts.drop(columns=0).min(axis=1))
    return bool(is_missing.any())


def from_day(
    projection: Projection,
    day: pd.Timestamp,
    today: pd.Timestamp,
    payments: pd.DataFrame,
    matches: pd.Series,
    one_offs: pd.DataFrame,
) -> Projection:
    """The projection for spans that start at the end of that day, with only what is left of its period.

    Dated money counts if its day is later. Undated money counts by the chance p that it is, and is in
    doubt by √(p × (1 − p)) of a month's amount, as one payment would be. `matches` are the days of the
    home matches, and `one_offs` are laid out as payments.
    """
    books, period = projection.books, projection.books.period_of(day)
    left = 1 - _gone(books, day)
    if not (left > 0 and 0 <= period < len(projection.periods)):
        return projection
    lines, amounts = books.lines.index, projection.amounts[:, period]
    booked = np.nansum(books.values[:, period : period + 1], axis=1)
    own, one_offs = (each[books.period_of(each.day) == period] for each in (payments, one_offs))
    paid, announced = _sums(own, lines), _sums(one_offs, lines) * (booked == 0)
    rest = _sums(own[own.day > day], lines) * np.divide(booked, paid, where=paid != 0, out=0 * paid)
    rest += _sums(one_offs[one_offs.day > day], lines) * (booked == 0)
    undated = np.array([booked * (paid == 0), amounts - booked - announced])  # typed in, and not yet booked
    chances = due = _due_after(books, day, payments, matches)
    if booked.any() and period >= books.closed:
        written_up = own.day.max() if len(own) else today if books.period_of(today) == period else day
        evenly = left / max(1 - _gone(books, written_up), left)
        chances = _given_the_books(due, _due_after(books, written_up, payments, matches), evenly)
    rest += (undated * chances).sum(axis=0)
    variance = (undated**2 * chances * (1 - chances)).sum(axis=0)
    pace, timing = np.ones_like(projection.amounts), np.zeros_like(projection.amounts)
    pace[:, period] = np.divide(rest, amounts * left, where=amounts != 0, out=np.ones(len(lines)))
    timing[:, period] = np.sqrt(variance / books.step) * ~_follows_matches(books, day, matches) / left
    return replace(projection, pace=pace, timing=timing)


def _given_the_books(due: np.ndarray, to_come: np.ndarray, evenly: float) -> np.ndarray:
    """The chances that booked and unbooked money fall after the day.

    `due` is the share that usually does, and `to_come` the share that follows the books' last entry.
    What is overdue may come on any day since.
    """
    booked = (due - to_come) / (1 - to_come).clip(1e-9)
    unbooked = np.where(to_come < 1 - SURE_OF_HABIT, evenly, due / to_come.clip(1e-9))
    return np.clip([booked, unbooked], 0, 1)


def _due_after(books: Books, day: pd.Timestamp, payments: pd.DataFrame, matches: pd.Series) -> np.ndarray:
    """The share of each line that is to be expected later in that day's period.

    It goes by the fixtures, or by the days on which the line was paid in the last year, or else by time.
    """
    period, ago = books.period_of(day), books.period_of(day) - books.period_of(payments.day)
    past = payments[ago.between(1, books.season)]
    past = past.assign(value=past.value.abs())
    is_later = _place(books, past.day) > _place(books, pd.Series([day]))[0]
    whole, later = (_sums(each, books.lines.index) for each in (past, past[is_later]))
    usual = np.divide(later, whole, where=whole > 0, out=np.full(len(whole), 1 - _gone(books, day)))
    fixtures = matches[books.period_of(matches) == period]
    return np.where(_follows_matches(books, day, matches), (fixtures > day).mean(), usual)


def _follows_matches(books: Books, day: pd.Timestamp, matches: pd.Series) -> np.ndarray:
    has_matches = (books.period_of(matches) == books.period_of(day)).any()
    return books.lines.kind.isin(MATCH_DAY_KINDS).to_numpy() & has_matches


def _gone(books: Books, day: pd.Timestamp) -> float:
    """The share of its period that is over at the end of that day."""
    return (end_of_day(day) - books.month_of(books.period_of(day))) / books.step


def _place(books: Books, days: pd.Series) -> pd.Series:
    """Where days fall within their periods, such that the 28th is the same in every month."""
    return (month_number(days) - books.first) % books.step * 31 + days.dt.day


def _sums(payments: pd.DataFrame, lines: pd.Index) -> np.ndarray:
    return payments.groupby("line_id").value.sum().reindex(lines, fill_value=0).to_numpy(float)
