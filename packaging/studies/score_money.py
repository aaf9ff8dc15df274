"""Score the result and the cash that the pages show on invented clubs, for docs/methods/finance.md.

score_money.py [FIRST_SEED [CLUBS]] [--later-one-offs]

Errors and widths are shares of a year's turnover. Cash is the next six month-end balances.
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from invented_money import US, InventedClub, invent

from manager_desk.controllers.details import set_details
from manager_desk.engine.finance.books import month_number
from manager_desk.queries.finance.cash import cash_outlook
from manager_desk.queries.finance.year import year_figures
from manager_desk.records.bank import BALANCES, TRANSACTIONS
from manager_desk.records.club import Club
from manager_desk.records.edits import Edit
from manager_desk.records.finance import FinanceSettings
from manager_desk.records.ledger import LEDGER
from manager_desk.records.matches import MATCHES
from manager_desk.records.opening import start_club
from manager_desk.storage.change import Change

SOURCES = ("accounts and statements", "accounts and balances", "statements alone")
OPENING_BALANCE = 50_000
CLOSE_SEASON = pd.Timedelta(weeks=12)
LISTED_AHEAD = pd.Timedelta(weeks=5)  # of its first match, a season's fixtures come out


def score(invented: InventedClub, source: str, months_known: int, path: Path) -> dict[str, float]:
    month = invented.today.replace(day=1)
    since = month - pd.DateOffset(months=months_known)
    ledger = (
        pd.DataFrame(invented.booked).groupby(["period", "indicator", "side"], as_index=False).value.sum()
    )
    bank = pd.DataFrame(invented.banked).sort_values("date")
    bank["balance"] = (OPENING_BALANCE + bank.value.cumsum()).round(2)
    closing = bank.set_index("date").balance.resample("ME").last().ffill()
    matches = pd.DataFrame(invented.matches).sort_values("date")
    openers = matches.date[matches.date.diff() > CLOSE_SEASON]
    unlisted_from = openers[openers > invented.today + LISTED_AHEAD].min()

    def load(change: Change) -> None:
        change.amend(FinanceSettings, year_starts=invented.year_starts)
        change.add(MATCHES, matches[matches.date.between(since, unlisted_from, "left")])
        if source != "statements alone":
            change.add(
                LEDGER,
                ledger[ledger.period.between(since, month, "left")].round({"value": 2}).assign(months=1),
            )
        if source == "accounts and balances":
            change.add(BALANCES, closing[since:month].reset_index())
        else:
            change.add(TRANSACTIONS, bank[bank.date.between(since, month, "left")])

    desk = start_club(path, set_details({"name": US, "country": "GB"}))
    desk.apply(Edit("Load", load))
    desk.as_of = invented.today.date()
    year = year_figures(Club(desk))
    cash = cash_outlook(Club(desk)).months.head(6)
    desk.file.close()
    sums = ledger[(month_number(ledger.period) - year.year).between(0, 11)].groupby("side").value.sum()
    outcomes = {"cash": (cash[["expected", "low", "high"]].to_numpy().T, closing[month:].head(6).to_numpy())}
    if source != "statements alone":
        outcomes["result"] = (np.array(year.result), sums["income"] - sums["cost"])
    scores = {}
    for name, ((expected, low, high), actual) in outcomes.items():
        scores[f"{name} error"] = np.mean(np.abs(expected - actual)) / sums["income"]
        scores[f"{name} held"] = np.mean((low <= actual) & (actual <= high))
        scores[f"{name} width"] = np.mean(high - low) / sums["income"]
    return scores


def study(first_seed: int = 2000, clubs: int = 90, *, later_one_offs: bool = False) -> pd.DataFrame:
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(first_seed, first_seed + clubs):
            invented = invent(seed, later_one_offs=later_one_offs)
            source = SOURCES[seed % len(SOURCES)]
            months = int(invented.random.integers(14, 40))
            scores = score(invented, source, months, Path(folder) / f"{seed}.club")
            rows.append({"seed": seed, "source": source, "months": months} | scores)
    return pd.DataFrame(rows).set_index("seed")


if __name__ == "__main__":
    numbers = [int(argument) for argument in sys.argv[1:] if argument.isdigit()]
    table = study(*numbers, later_one_offs="--later-one-offs" in sys.argv).drop(columns="months")
    print(table.groupby("source").mean().round(3).to_string())
    print(table.drop(columns="source").agg(["mean", "max"]).round(3).to_string())
