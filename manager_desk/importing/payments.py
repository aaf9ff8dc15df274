"""Dated transactions add up across imports, since statements end mid-month and a club may have two accounts.

The club file remembers each by its day, description and amount, so that one seen before in the same
account adds nothing.
"""

from dataclasses import replace

import pandas as pd

from manager_desk.importing.comparing import HALF_A_PENNY, Transactions
from manager_desk.importing.labels import Labels
from manager_desk.importing.overlaps import REPEATS, repeated_runs, superseded
from manager_desk.importing.sources import Source
from manager_desk.records.imports import PAYMENTS
from manager_desk.records.ledger import LEDGER
from manager_desk.sheets.reading import Reading

_LINE_AND_MONTH = ["side", "group", "indicator", "period"]


def sum_payments(
    reading: Reading,
    source: Source,
    known: pd.DataFrame,
    ledger: pd.DataFrame,
    labels: Labels,
    held: str | None,
) -> tuple[Reading, Transactions]:
    """The reading with each month's amount as it will then stand.

    `held` says what to do with a figure from somewhere else: "keep" it, "add" to it or "replace" it.
    """
    new = labels.respell(LEDGER, reading.payments)
    marks = new.mark + " " + new.groupby("mark").cumcount().astype("str")
    new = PAYMENTS.conform(new.assign(source=source.title, mark=marks))
    known = labels.respell(LEDGER, known)
    as_stored, known = known, _brought_up_to_date(known)
    runs, question = repeated_runs(known, new, source.answers.get(REPEATS))
    new["run"] = run = min(runs, default=known.run.to_numpy().max(initial=0) + 1)
    known["run"] = known.run.mask(known.run.isin(runs), run)
    gone = superseded(known[known.run == run], new).reindex(known.index, fill_value=False)
    stored = labels.respell(LEDGER, ledger[ledger.months.fillna(1) == 1])
    months = pd.concat([new, known[gone | (known.value != as_stored.value)]])
    months = months.drop_duplicates(_LINE_AND_MONTH)[[*_LINE_AND_MONTH, "unit"]]
    before, after, figure = (
        _sums(rows, months) for rows in (as_stored, pd.concat([known[~gone], new]), stored)
    )
    is_held = before.isna() & ((figure - after).abs() > HALF_A_PENNY)
    # What the month holds besides the known transactions, such as a correction, stays in it.
    besides = (figure - before).mask(is_held, figure if held == "add" else 0).fillna(0)
    rows = months.assign(months=1, value=(after.fillna(0) + besides).round(6).to_numpy())
    # A month whose transactions have all gone to another line is deleted, unless it has a budget.
    is_empty = (after.isna() & (besides.abs() <= HALF_A_PENNY)).to_numpy()
    emptied = stored.reset_index(names="id").merge(rows[is_empty][_LINE_AND_MONTH])
    is_dropped = is_empty & _sums(stored.assign(value=stored.budget), months).isna().to_numpy()
    if held not in ("add", "replace"):
        is_dropped = is_dropped | is_held.to_numpy()
        new = new[_sums(months.assign(value=is_held.to_numpy(float)), new).to_numpy() == 0]
    payments = pd.concat([known[~gone], new], ignore_index=True)
    added_up = Transactions(
        payments, int(is_held.sum()), question, emptied.id[emptied.budget.isna()].tolist()
    )
    return replace(reading, rows=LEDGER.conform(rows[~is_dropped])), added_up


def _brought_up_to_date(known: pd.DataFrame) -> pd.DataFrame:
    """Version 1.0 kept no runs, and left costs negative where a statement had them so."""
    costs = known.value.where((known.side == "cost") & known.run.isna())
    is_turned = costs.notna() & (costs.groupby(known.source).transform("sum") < 0)
    runs = known.run.fillna(known.groupby("source").ngroup())
    return known.assign(value=known.value.mask(is_turned, -known.value), run=runs)


def _sums(rows: pd.DataFrame, wanted: pd.DataFrame) -> pd.Series:
    """For each wanted line and month in turn, the sum of the rows' values; blank if there are none."""
    sums = rows.groupby(_LINE_AND_MONTH, dropna=False, as_index=False).value.sum(min_count=1)
    return wanted[_LINE_AND_MONTH].merge(sums, "left", _LINE_AND_MONTH).value
