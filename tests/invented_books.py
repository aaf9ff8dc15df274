"""Ledgers and match statements with known patterns."""

import numpy as np
import pandas as pd

US = "Home Town"


def ledger(lines, end="2026-12-01", step=1, **columns):
    """From each line's name and values, the last of them in the period that starts on `end`."""
    return pd.concat(
        pd.DataFrame({"indicator": name, "value": np.array(values, float), **columns}).assign(
            period=pd.date_range(end=end, periods=len(values), freq=f"{step}MS")
        )
        for name, values in lines.items()
    ).reset_index(drop=True)


def budget(**amounts):
    rows = pd.DataFrame({"indicator": list(amounts), "budget": list(amounts.values()), "months": 12})
    return rows.assign(period=pd.Timestamp("2026-07-01"))


def seasonal(lines, months, seed=0, noise=0.1):
    """Lines × months, each line with its own size and its own busy time of year."""
    random = np.random.default_rng(seed)
    wave = 0.4 * np.sin(np.arange(months) / 12 * 2 * np.pi + np.arange(lines)[:, None])
    return (random.lognormal(8, 0.5, (lines, 1)) * np.exp(wave + random.normal(0, noise, wave.shape))).round(
        2
    )


def numbered(values):
    return {f"Line {number}": row for number, row in enumerate(values)}


def statements(crowds, ticket=10, fixed=2000, per_head=1.5, end="2026-12-19"):
    """Fortnightly home matches whose takings and costs follow their crowds exactly."""
    crowds = np.array(crowds, float)
    return pd.DataFrame(
        {
            "date": pd.date_range(end=end, periods=len(crowds), freq="14D"),
            "home": US,
            "away": [f"Visitors {number % 5}" for number in range(len(crowds))],
            "attendance": crowds,
            "revenue": ticket * crowds,
            "expenses": fixed + per_head * crowds,
        }
    )
