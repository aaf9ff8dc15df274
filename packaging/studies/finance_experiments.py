"""Repeat the measurements in docs/methods/finance.md.

finance_experiments.py backtest LEDGER.csv FIRST_YEAR LAST_YEAR [MONTHS_KNOWN ...]
finance_experiments.py divisions J_LEAGUE_ACCOUNTS.csv

Both files have the columns entity, period, indicator and value.
"""

import sys
from itertools import product

import numpy as np
import pandas as pd

from manager_desk.engine import forecast_indicators

MONTHS_KNOWN = (36, 60)


def backtest(ledger: pd.DataFrame, first: str, last: str, *known: str) -> pd.Series:
    """The error ÷ that of repeating last year, as a geometric mean, and how often the range held."""
    ratios, held = [], []
    for _, books in ledger.groupby("entity"):
        wide = books.pivot(index="period", columns="indicator", values="value")
        for year, months in product(range(int(first), int(last) + 1), [*map(int, known)] or MONTHS_KNOWN):
            past, actual = wide.loc[: f"{year - 1}"].tail(months), wide.loc[f"{year}"]
            whole = wide.columns[past.notna().all() & actual.notna().all() & past.any()]
            past, actual = past[whole], actual[whole]
            answer = forecast_indicators(past.stack().reset_index(name="value"), 12)
            answer = answer.pivot(index="period", columns="indicator")
            misses = [
                (actual - guess).abs().sum(axis=None) for guess in (answer.forecast, past.tail(12).to_numpy())
            ]
            ratios.append(misses[0] / misses[1])
            held.append((actual.ge(answer.low) & actual.le(answer.high)).mean(axis=None))
    return pd.Series({"error": np.exp(np.log(ratios).mean()), "held": np.mean(held)})


def divisions(ledger: pd.DataFrame) -> pd.DataFrame:
    """The median change in the year after moving up (−1) or down (+1) a division, outside 2020 to 2022."""
    wide = ledger.pivot(index=["entity", "period"], columns="indicator", values="value")
    figures = pd.DataFrame(
        {
            "revenue": wide.revenue,
            "crowd": wide.league_attendance / wide.league_games,
            "prices": wide.ticket_revenue / wide.all_attendance,
            "sponsorship": wide.sponsor_revenue,
            "other_income": wide.revenue - wide.ticket_revenue - wide.sponsor_revenue,
            "wages": wide.team_wages,
            "other_costs": wide.expenses - wide.team_wages,
        }
    )
    changes = figures / figures.groupby("entity").shift() - 1
    usual = ~wide.index.get_level_values("period").year.isin([2020, 2021, 2022])
    return changes[usual].groupby(wide.division_tier.groupby("entity").diff()[usual]).median()


if __name__ == "__main__":
    experiment, path, *options = sys.argv[1:]
    ledger = pd.read_csv(path, parse_dates=["period"])
    print(
        (backtest(ledger, *options) if experiment == "backtest" else divisions(ledger)).round(3).to_string()
    )
