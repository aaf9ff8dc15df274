"""Two years of the sample club's bank statements, whose months add up to its accounts."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from manager_desk.records.bank import TRANSACTIONS
from manager_desk.records.ledger import LEDGER
from manager_desk.records.matches import MATCHES
from manager_desk.storage.change import Change
from sample_club import league

FIRST_MONTH = pd.Timestamp("2025-01-01")
CLOSING_BALANCE = 61_412.67
ACCOUNT = "Current account"
MATCH_DAYS = ()  # in place of days of the month

# For each line that reaches the bank: its description there, and the days of the month on which it moves.
PAYEES: dict[str, tuple[str, tuple[int, ...]]] = {
    "Gate receipts": ("TURNSTILE BANKING", MATCH_DAYS),
    "Match-day bar profit": ("BAR CARD TAKINGS", MATCH_DAYS),
    "Match costs": ("STEWARDS AND OFFICIALS", MATCH_DAYS),
    "Season tickets": ("ONLINE TICKET OFFICE", (5, 12, 19, 26)),
    "Sponsorship": ("SPONSOR INSTALMENT", (3, 17)),
    "Club shop": ("SHOP CARD TAKINGS", (8, 22)),
    "Function room hire": ("ROOM HIRE", (6, 13, 20, 27)),
    "League distribution": ("LEAGUE CENTRAL FUND", (15,)),
    "Donations and fundraising": ("SUPPORTERS CLUB", (10, 31)),
    "Player wages": ("PAYROLL PLAYERS", (28,)),
    "Coaching and office wages": ("PAYROLL STAFF", (28,)),
    "Away travel": ("WRENFIELD COACHES", (9, 23)),
    "Kit and medical": ("SPORTS SUPPLIES", (14,)),
    "Rent and rates": ("BOROUGH COUNCIL", (1,)),
    "Heat, light and water": ("COUNTY ENERGY", (18,)),
    "Pitch and repairs": ("GROUND CARE", (11, 25)),
    "Insurance and administration": ("MUTUAL INSURANCE", (4,)),
    "Floodlight loan repayments": ("LOAN REPAYMENT", (2,)),
}


def invent(change: Change, random: np.random.Generator) -> None:
    ledger = change.read(LEDGER)
    amounts = ledger[ledger.indicator.isin(PAYEES) & (ledger.period >= FIRST_MONTH) & (ledger.value > 0)]
    matches = change.read(MATCHES)
    match_days = matches.date[(matches.home == league.CLUB) & (matches.attendance > 0)]
    rows = pd.concat(_payments(amounts, match_days, random)).sort_values(
        "date", kind="stable", ignore_index=True
    )
    balance = CLOSING_BALANCE - rows.value.sum() + rows.value.cumsum()
    change.add(TRANSACTIONS, rows.assign(account=ACCOUNT, balance=balance.round(2)))


def _payments(
    amounts: pd.DataFrame, match_days: pd.Series, random: np.random.Generator
) -> Iterator[pd.DataFrame]:
    """Each month's amount of a line, split unevenly among its days."""
    for amount in amounts.to_dict("records"):
        month = amount["period"]
        description, usual_days = PAYEES[amount["indicator"]]
        played = match_days[match_days.between(month, month + pd.offsets.MonthEnd())]
        days = usual_days or played.dt.day.tolist() or [15]
        shares = random.dirichlet(np.full(len(days), 20))
        parts = np.diff((amount["value"] * shares.cumsum()).round(2), prepend=0).round(2)
        yield pd.DataFrame(
            {
                "date": [month.replace(day=min(day, month.days_in_month)) for day in days],
                "value": parts if amount["side"] == "income" else -parts,
                "description": description,
                "line": amount["indicator"],
                "side": amount["side"],
                "group": amount["group"],
            }
        )
