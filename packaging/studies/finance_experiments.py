"""Repeat the measurements in docs/methods/finance.md.

finance_experiments.py backtest LEDGER.csv FIRST_YEAR LAST_YEAR [MONTHS_KNOWN ...]
finance_experiments.py sums LEDGER.csv FIRST_YEAR LAST_YEAR
finance_experiments.py matches MATCH_STATEMENTS.csv
finance_experiments.py divisions J_LEAGUE_ACCOUNTS.csv

A ledger has the columns entity, period, indicator and value.
"""

import sys
from collections.abc import Callable
from itertools import product

import numpy as np
import pandas as pd

from manager_desk.engine import fit_match_economics, forecast_indicators
from manager_desk.engine.finance.books import Books, tabulate
from manager_desk.engine.finance.economics import MatchEconomics
from manager_desk.engine.finance.forecasting import project
from manager_desk.engine.finance.history import clean_history, learnable
from manager_desk.engine.finance.lines import as_accounts, describe_lines
from manager_desk.engine.finance.match_days import HOME_MATCHES
from manager_desk.engine.finance.match_lines import HomeMatches
from manager_desk.engine.finance.ranges import fit_forecaster
from manager_desk.records.forecasting import KNOWN_CHANGES, OVERRULED

MONTHS_KNOWN = (36, 60)


def backtest(ledger: pd.DataFrame, first: str, last: str, *known: str) -> pd.Series:
    """The error ÷ that of repeating last year, as a geometric mean, and how often the range held."""
    ratios = []
    held = []
    for _, books in ledger.groupby("entity"):
        wide = books.pivot(index="period", columns="indicator", values="value")
        for year, months in product(range(int(first), int(last) + 1), [*map(int, known)] or MONTHS_KNOWN):
            past = wide.loc[: f"{year - 1}"].tail(months)
            actual = wide.loc[f"{year}" : f"{year}"]
            whole = wide.columns[past.notna().all() & actual.notna().all() & (past != 0).any()]
            past = past[whole]
            actual = actual[whole]
            answer = forecast_indicators(past.reset_index().melt("period", var_name="indicator"), 12)
            answer = answer.pivot(index="period", columns="indicator")
            misses = [
                (actual - guess).abs().sum(axis=None) for guess in (answer.forecast, past.tail(12).to_numpy())
            ]
            ratios.append(misses[0] / misses[1])
            held.append((actual.ge(answer.low) & actual.le(answer.high)).to_numpy().mean())
    return pd.Series({"error": np.exp(np.log(ratios).mean()), "held": np.mean(held)})


def sums(ledger: pd.DataFrame, first: str, last: str) -> pd.Series:
    """How often the pages' 80% ranges held a line's sum, and the result, over the next 6 and 12 months.

    It forecasts from each January and July, with up to four years of books. Later one-offs count against it.
    """
    no_matches = HomeMatches(HOME_MATCHES.conform(pd.DataFrame()), MatchEconomics(), np.zeros((1, 0)))
    nothing = KNOWN_CHANGES.conform(pd.DataFrame()), OVERRULED.conform(pd.DataFrame())
    held: dict[str, list[bool]] = {"a line's sum": [], "the result": []}
    for _, rows in ledger.groupby("entity"):
        stated = tabulate(rows)
        whole = as_accounts(stated, describe_lines(stated.lines, stated.values, pd.Series(dtype="str")))
        for month in range(int(first) * 12, int(last) * 12 + 1, 6):
            origin = month - whole.first
            start = max(0, origin - 48)
            if origin < 12 or origin + 12 > whole.closed:
                continue
            known = whole.values[:, start:origin]
            unflagged = np.zeros(origin - start, bool)
            books = Books(
                whole.lines, whole.first + start, 1, known, origin - start, whole.budget, unflagged, unflagged
            )
            past = clean_history(*learnable(books, None), no_matches, *nothing)
            projected = project(past, fit_forecaster(past.underlying, 12, 12), "blend", no_matches, 0)
            signs = projected.weights("result")
            in_use = np.eye(len(signs))[(signs != 0) & np.nan_to_num(known[:, -12:]).any(axis=1)]
            spans = projected.spans(month, month + np.array([6, 12]))
            later = np.nan_to_num(whole.values[:, origin : origin + 12]).cumsum(axis=1)[:, [5, 11]]
            for name, weights in [*(("a line's sum", line) for line in in_use), ("the result", signs)]:
                _, low, high = projected.interval(weights, spans)
                held[name] += ((low - 0.01 <= weights @ later) & (weights @ later <= high + 0.01)).tolist()
    return pd.Series({name: np.mean(outcomes) for name, outcomes in held.items()})


def matches(statements: pd.DataFrame) -> pd.Series:
    """Each match's cost and profit, from ten or more of its club's earlier ones at the usual ground."""
    errors = []
    is_right = []
    statements = statements[(statements.attendance > 0) & (statements.revenue > 0)]
    for club, rows in statements.groupby("home"):
        rows = rows[rows.venue == rows.venue.mode()[0]]
        for known in range(10, len(rows)):
            match = rows.iloc[known]
            economics = fit_match_economics(rows.iloc[:known], str(club))
            errors.append(abs(economics.cost(match.attendance, match.revenue) / match.expenses - 1))
            is_right.append((economics.profit(match.attendance) > 0) == (match.revenue > match.expenses))
    return pd.Series(
        {"median error in cost": np.nanmedian(errors), "profit or loss right": np.mean(is_right)}
    )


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
    usual = ~pd.DatetimeIndex(wide.index.get_level_values("period")).year.isin([2020, 2021, 2022])
    return changes[usual].groupby(wide.division_tier.groupby("entity").diff()[usual]).median()


if __name__ == "__main__":
    experiment, path, *options = sys.argv[1:]
    table = pd.read_csv(path, parse_dates=["date" if experiment == "matches" else "period"])
    experiments: dict[str, Callable] = {
        "backtest": backtest,
        "sums": sums,
        "matches": matches,
        "divisions": divisions,
    }
    print(experiments[experiment](table, *options).round(3).to_string())
