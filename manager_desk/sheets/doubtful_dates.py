"""Rows whose dates are possible but probably mistyped. The user may vouch for them."""

import numpy as np
import pandas as pd

from manager_desk.engine.columns import Kind
from manager_desk.engine.league.matches import KICKS
from manager_desk.engine.plausibility import far_from_the_rest, scored_in_future
from manager_desk.formats import counted
from manager_desk.sheets.sheet import Sheet

FAR = "This date is a decade or more from the others."
FUTURE = "This day has not come yet, so the match is stored without its result."


def without_far_dates(sheet: Sheet, rows: pd.DataFrame) -> pd.DataFrame:
    """Leaving out money would change the club's totals, so there the user has to choose."""
    required = [column for column in sheet.table.columns if column.required]
    name = next((column.name for column in required if column.kind is Kind.DATE), None)
    if name is None or name not in sheet:
        return rows
    far = far_from_the_rest(rows[name]).to_numpy()
    if not far.any():
        return rows
    example = sheet.context.formats.day(rows[name][far].iloc[0])
    question = f"Row {rows.index[far][0]} is dated {example}, far from the rest. Are such dates right?"
    choices = {"leave": "No, leave those rows out", "keep": "Yes, keep them"}
    is_money = any(column.kind is Kind.MONEY for column in required) or "value" in rows
    if sheet.ask("far_dates", question, choices, None if is_money else "leave") == "keep":
        return rows
    sheet.doubt(sheet.rows.isin(rows.index[far]), name, FAR, left_out=True)
    return rows[~far]


def without_future_scores(sheet: Sheet, matches: pd.DataFrame) -> pd.DataFrame:
    """Many sites fill the fixtures with 0-0. Any other score there means that the date is wrong."""
    early = scored_in_future(matches, sheet.context.today)
    if not early.any():
        return matches
    question = (
        f"The sheet gives scores for {counted(int(early.sum()), 'match')} after today. Keep those scores?"
    )
    choices = {"drop": "No, store them as fixtures", "keep": "Yes, keep them"}
    if sheet.ask("future", question, choices, "drop") == "keep":
        return matches
    sheet.doubt(sheet.rows.isin(matches.index[early]), "date", FUTURE)
    outcome = ["home_goals", "away_goals", *KICKS, "advanced", "decided", "attendance", "paying"]
    matches.loc[early, outcome] = np.nan
    return matches
