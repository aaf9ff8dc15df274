"""The rest of a period in which a bank balance is dated.

`payments` are the transactions behind the books' amounts, where those are known: line_id, date and value.
"""

from dataclasses import replace

import numpy as np
import pandas as pd

from manager_desk.engine.finance.books import Books, end_of_day, month_number
from manager_desk.engine.finance.projection import LineModel, Projection

SURE_OF_HABIT = 0.9  # a line is overdue once this share of it has usually been paid


def from_day(
    projection: Projection, day: pd.Timestamp, today: pd.Timestamp, payments: pd.DataFrame, matches: pd.Series
) -> Projection:
    """The projection for spans that start at the end of that day, with only what is left of its period.

    Dated money counts if its day is later. Undated money counts by the chance p that it is, and is in
    doubt by √(p × (1 − p)) of a month's amount, as one payment would be. `matches` are the days of the
    home matches.
    """
    books = projection.books
    period = books.period_of(day)
    left = 1 - _gone(books, day)
    if not (left > 0 and 0 <= period < len(projection.periods)):
        return projection
    lines = books.lines.index
    amounts = projection.amounts[:, period]
    booked = np.nansum(books.values[:, period : period + 1], axis=1)
    own = payments[books.period_of(payments.date) == period]
    paid = _sums(own, lines)
    rest = _sums(own[own.date > day], lines) * np.divide(booked, paid, where=paid != 0, out=0 * paid)
    undated = np.array([booked * (paid == 0), amounts - booked])  # typed in, and not yet booked
    fixtures = matches[books.period_of(matches) == period]
    by_fixtures = (projection.models == LineModel.MATCHES) & (len(fixtures) > 0)

    def due_after(since: pd.Timestamp) -> np.ndarray:
        return np.where(by_fixtures, (fixtures > since).mean(), _usually_after(books, since, payments))

    chances = due_after(day)
    if booked.any() and period >= books.closed:
        written_up = own.date.max() if len(own) else today if books.period_of(today) == period else day
        evenly = left / max(1 - _gone(books, written_up), left)
        chances = _given_the_books(chances, due_after(written_up), evenly)
    rest += (undated * chances).sum(axis=0)
    variance = (undated**2 * chances * (1 - chances)).sum(axis=0)
    pace = np.ones_like(projection.amounts)
    pace[:, period] = np.divide(rest, amounts * left, where=amounts != 0, out=np.ones(len(lines)))
    timing = np.zeros_like(projection.amounts)
    timing[:, period] = np.sqrt(variance / books.step) * ~by_fixtures / left
    return replace(projection, pace=pace, timing=timing)


def _given_the_books(due: np.ndarray, to_come: np.ndarray, evenly: float) -> np.ndarray:
    """The chances that booked and unbooked money fall after the day.

    `due` is the share that usually does, and `to_come` the share that follows the books' last entry.
    What is overdue may come on any day since.
    """
    booked = (due - to_come) / (1 - to_come).clip(1e-9)
    unbooked = np.where(to_come < 1 - SURE_OF_HABIT, evenly, due / to_come.clip(1e-9))
    return np.clip([booked, unbooked], 0, 1)


def _usually_after(books: Books, day: pd.Timestamp, payments: pd.DataFrame) -> np.ndarray:
    """Each line's share that comes later in a period than that day: as in the last year, or else by time."""
    past = payments[(books.period_of(day) - books.period_of(payments.date)).between(1, books.season)]
    past = past.assign(value=past.value.abs())
    is_later = _place(books, past.date) > _place(books, pd.Series([day]))[0]
    whole = _sums(past, books.lines.index)
    later = _sums(past[is_later], books.lines.index)
    return np.divide(later, whole, where=whole > 0, out=np.full(len(whole), 1 - _gone(books, day)))


def _gone(books: Books, day: pd.Timestamp) -> float:
    """The share of its period that is over at the end of that day."""
    return (end_of_day(day) - books.month_of(books.period_of(day))) / books.step


def _place(books: Books, days: pd.Series) -> pd.Series:
    """Where days fall within their periods, such that the 28th is the same in every month."""
    return (month_number(days) - books.first) % books.step * 31 + days.dt.day


def _sums(payments: pd.DataFrame, lines: pd.Index) -> np.ndarray:
    return payments.groupby("line_id").value.sum().reindex(lines, fill_value=0).to_numpy(float)
