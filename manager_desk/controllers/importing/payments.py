"""Dated transactions add up across imports, since statements end mid-month and a club may have two accounts.

The club file remembers each by its day, description and amount, so that one seen before in the same
account adds nothing.
"""

from dataclasses import replace
from typing import NamedTuple

import pandas as pd

from manager_desk.controllers.importing.comparing import HALF_A_PENNY
from manager_desk.controllers.importing.labels import Labels
from manager_desk.controllers.importing.overlaps import REPEATS, repeated_runs, superseded
from manager_desk.controllers.importing.sources import Source
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.tables import LEDGER
from manager_desk.sheets.reading import Reading
from manager_desk.sheets.sheet import Question

_LINE_AND_MONTH = ["side", "group", "indicator", "period"]
PAYMENTS = Table(
    "payments",
    (
        *LEDGER.only(*_LINE_AND_MONTH, "unit", "value").columns,
        Column("day", Kind.DATE),
        Column("mark"),
        Column("source"),
        Column("account"),
        Column("balance", Kind.MONEY),
        Column("run", Kind.INTEGER),  # shared by overlapping statements of one account
    ),
)


class Summed(NamedTuple):
    reading: Reading  # with each month's amount as it will then stand
    payments: pd.DataFrame  # all that are then known
    held: int  # how many of those months already have a figure from somewhere else
    question: Question | None  # about transactions like known ones


def sum_payments(
    reading: Reading,
    source: Source,
    known: pd.DataFrame,
    ledger: pd.DataFrame,
    labels: Labels,
    held: str | None,
) -> Summed:
    """`held` says what to do with a figure from somewhere else: "keep" it, "add" to it or "replace" it."""
    new = labels.respell(LEDGER, reading.payments)
    marks = new.mark + " " + new.groupby("mark").cumcount().astype("str")
    new = PAYMENTS.conform(new.assign(source=source.title, mark=marks))
    known = labels.respell(LEDGER, known)
    known["run"] = known.run.fillna(known.groupby("source").ngroup())  # version 1.0 kept none
    runs, question = repeated_runs(known, new, source.answers.get(REPEATS))
    new["run"] = run = min(runs, default=known.run.to_numpy().max(initial=0) + 1)
    known["run"] = known.run.mask(known.run.isin(runs), run)
    gone = superseded(known[known.run == run], new).reindex(known.index, fill_value=False)
    stored = labels.respell(LEDGER, ledger[ledger.months.fillna(1) == 1])
    months = pd.concat([new, known[gone]]).drop_duplicates(_LINE_AND_MONTH)[[*_LINE_AND_MONTH, "unit"]]
    before, after, figure = (_sums(rows, months) for rows in (known, pd.concat([known[~gone], new]), stored))
    is_held = before.isna() & ((figure - after).abs() > HALF_A_PENNY)
    # What the month holds besides the known transactions, such as a correction, stays in it.
    besides = (figure - before).mask(is_held, figure if held == "add" else 0).fillna(0)
    rows = months.assign(months=1, value=(after.fillna(0) + besides).round(6).to_numpy())
    if held not in ("add", "replace"):
        rows = rows[~is_held.to_numpy()]
        new = new[_sums(months.assign(value=is_held.to_numpy(float)), new).to_numpy() == 0]
    payments = pd.concat([known[~gone], new], ignore_index=True)
    return Summed(replace(reading, rows=LEDGER.conform(rows)), payments, int(is_held.sum()), question)


def _sums(rows: pd.DataFrame, wanted: pd.DataFrame) -> pd.Series:
    """For each wanted line and month in turn, the sum of the rows' values; blank if there are none."""
    sums = rows.groupby(_LINE_AND_MONTH, dropna=False, as_index=False).value.sum(min_count=1)
    return wanted[_LINE_AND_MONTH].merge(sums, "left", _LINE_AND_MONTH).value
