"""Changes to the books and to what goes with them."""

from dataclasses import replace

import numpy as np
import pandas as pd

from manager_desk.engine.finance.books import month_number
from manager_desk.queries.finance.books import calendar, stated_books
from manager_desk.queries.finance.projection import projection
from manager_desk.records.club import Club
from manager_desk.records.edits import Edit
from manager_desk.records.ledger import LINES, AmountEdits


def draft_budget(club: Club, since: pd.Timestamp, income_rise: float, cost_rise: float) -> Edit:
    """Budget the twelve months from then as the twelve before, actual and forecast, with those rises."""
    projected, months = projection(club), calendar(club)
    starts = months.start_of(month_number(since), months.step) + np.arange(0, 12, months.step)
    signs, lines = projected.weights("result"), projected.books.lines.index
    printed = -1 if np.nansum(stated_books(club).budget.reindex(lines)[signs < 0]) < 0 else 1  # costs' sign
    factors = np.where(signs > 0, 1 + income_rise, (1 + cost_rise) * printed)
    amounts = factors[:, None] * projected.amounts @ projected.spans(starts - 12, starts - 12 + months.step)
    drafted = pd.DataFrame(amounts.round(), lines, starts.astype(str))[(signs != 0) & (lines > 0)]
    edit = AmountEdits(LINES, figure="budget", step=months.step).edit(drafted.to_dict("index"))
    return replace(edit, label="Draft the budget")
