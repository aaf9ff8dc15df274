"""Dates that are possible but probably mistyped. Imported rows and typed ones are held to the same rules."""

from datetime import date

import pandas as pd

# Just under a decade, so that a slip in a year's third digit is caught at either end of a season.
LONGEST_GAP = pd.Timedelta(days=9 * 365)
MOST_STRAYS = 0.1  # a larger share of the dates, standing apart together, is a period of its own


def scored_in_future(matches: pd.DataFrame, today: date) -> pd.Series:
    """Which matches have a score though their day has not come. A match may be awarded in advance."""
    has_score = matches["home_goals"].notna() | matches["away_goals"].notna()
    return has_score & (matches["date"] > pd.Timestamp(today)) & (matches["status"] != "awarded")


def far_from_the_rest(days: pd.Series) -> pd.Series:
    """Which days lie a decade or more from the others, alone or with very few beside them."""
    distinct = days.dropna().drop_duplicates().sort_values()
    periods = pd.Series((distinct.diff() > LONGEST_GAP).cumsum().to_numpy(), distinct.to_numpy())
    period = periods.reindex(days.to_numpy())
    sizes = period.map(period.value_counts())
    is_stray = (sizes <= max(1, MOST_STRAYS * sizes.count())) & (sizes < sizes.max())
    return pd.Series(is_stray.to_numpy(), days.index)
