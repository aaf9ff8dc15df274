"""What the tests of reports share."""

import pandas as pd

from manager_desk.records.edits import Edit
from tests.invented_books import US

COLOUR = "#1d4f91"
SUNDAY = pd.Timestamp("2021-01-03")


def add(desk, table, rows):
    return desk.apply(Edit("Add", lambda change: change.add(table, rows)))


def results(*scores):
    """Home and away in turn, weekly until SUNDAY, each given as our goals and theirs."""
    days = pd.date_range(end=SUNDAY, periods=len(scores), freq="7D")
    return [
        {"date": day, "kind": "league", "attendance": 100 + number}
        | (
            {"home": f"Rival {number}", "away": US, "home_goals": theirs, "away_goals": ours}
            if number % 2
            else {"home": US, "away": f"Rival {number}", "home_goals": ours, "away_goals": theirs}
        )
        for number, (day, (ours, theirs)) in enumerate(zip(days, scores, strict=True))
    ]
