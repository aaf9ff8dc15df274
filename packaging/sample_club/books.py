"""Five years of the sample club's books, with its budget and prices."""

from datetime import date

import numpy as np
import pandas as pd

from manager_desk.controllers.finance.decisions import usual_criteria
from manager_desk.engine.finance.ahp import rank_options
from manager_desk.engine.finance.statement import line_keys
from manager_desk.records.closing import COMMENTS
from manager_desk.records.decisions import Decision, judge, save_decision
from manager_desk.records.finance import PRICES, FinanceSettings
from manager_desk.records.forecasting import LINE_KINDS, CashSettings
from manager_desk.records.ledger import LEDGER, LINES
from manager_desk.records.matches import MATCHES
from manager_desk.records.ratios import SpendingLimit
from manager_desk.storage.change import Change
from sample_club import bank, league

MONTHS = pd.date_range("2022-01-01", "2026-12-01", freq="MS")
BUDGET_MONTHS = pd.date_range("2026-07-01", "2027-06-01", freq="MS")
INFLATION = 1.04
LEAGUE_LIMIT = 0.6  # on playing costs, as a share of turnover
COMMENTS_ON_DECEMBER = {
    "Gate receipts": "Crowds have been above the budget, which assumed last season's.",
    "Player wages": "Two places in the squad were filled by loans.",
}
TICKETS = {"Adult": (14.5, 0.6), "Concession": (10, 0.25), "Under 18": (3, 0.15)}  # price and share
SEASON_TICKET = {"ticket": "Season ticket", "price": 210}
OVERDRAFT_LIMIT = 40_000
DECISION = "What to put on in May"
OPTIONS = ("Beer festival", "Legends match", "Youth tournament")
JUDGEMENTS = (  # in the order in which they are asked
    *(3, 5, 3),
    *(3, 3, 5, 3, 1 / 3, 1 / 5, 1 / 3),
    *(1, 1 / 5, 1 / 3, 3, 1, 1 / 3, 1 / 3),
    *(1 / 3, 1, 1 / 5, 1 / 5, 1 / 3, 1, 3),
)

# The shape of a year, from January.
EVEN = (1,) * 12
PLAYING = (1, 1, 1, 1, 0.5, 0, 0, 1, 1, 1, 1, 1)
WINTRY = (1.5, 1.4, 1.2, 1, 0.7, 0.5, 0.5, 0.7, 0.9, 1.1, 1.3, 1.5)
CONTRACTS = (1, 1, 1, 1, 0.8, 0.55, 0.8, 1, 1, 1, 1, 1)
SUMMER_SALE = (0, 0, 0, 0, 0, 1, 2.2, 1.2, 0.2, 0, 0, 0)
INSTALMENTS = (1.6, 0.5, 0.5, 0.5, 0.5, 0.9, 3, 2.2, 0.9, 0.7, 0.5, 0.5)
FESTIVE = (0.6, 0.7, 0.9, 0.9, 1, 1, 1.1, 1.3, 0.9, 0.9, 1.1, 1.9)
CLOSE_SEASON = (0.6, 0.6, 0.7, 0.8, 2, 2.2, 1.4, 0.8, 0.7, 0.7, 0.7, 0.6)
QUARTERLY = (0, 0, 1) * 4

# side, group, name, kind, a year's amount at today's prices, its shape, and how much a month strays
RUNNING = (
    ("income", "Tickets", "Season tickets", "season tickets", 68_000, SUMMER_SALE, 0.08),
    ("income", "Commercial", "Sponsorship", "sponsorship", 168_000, INSTALMENTS, 0.1),
    ("income", "Commercial", "Club shop", "ordinary", 31_000, FESTIVE, 0.18),
    ("income", "Commercial", "Function room hire", "ordinary", 52_000, FESTIVE, 0.2),
    ("income", "Football", "League distribution", "ordinary", 48_000, QUARTERLY, 0.03),
    ("income", "Other income", "Donations and fundraising", "ordinary", 33_000, EVEN, 0.5),
    ("cost", "Staff", "Player wages", "wages", 360_000, CONTRACTS, 0.025),
    ("cost", "Staff", "Coaching and office wages", "wages", 92_000, EVEN, 0.02),
    ("cost", "Football", "Away travel", "ordinary", 21_000, PLAYING, 0.25),
    ("cost", "Football", "Kit and medical", "ordinary", 17_000, CLOSE_SEASON, 0.35),
    ("cost", "Ground", "Rent and rates", "ordinary", 30_000, EVEN, 0),
    ("cost", "Ground", "Heat, light and water", "ordinary", 27_000, WINTRY, 0.1),
    ("cost", "Ground", "Pitch and repairs", "ordinary", 26_000, CLOSE_SEASON, 0.45),
    ("cost", "Office", "Insurance and administration", "ordinary", 24_000, EVEN, 0.12),
    ("cost", "Office", "Depreciation", "non-cash", 12_000, EVEN, 0),
    ("cost", "Financing", "Floodlight loan repayments", "cash only", 9_600, EVEN, 0),
)


def invent(change: Change, random: np.random.Generator) -> None:
    months = MONTHS.union(BUDGET_MONTHS)
    prices = pd.Series(INFLATION ** (months.year - (months.month < 7) - league.YEARS[-1]), months)
    lines = [*_match_day_lines(change, prices, random)]
    for *name, yearly, shape, stray in RUNNING:
        usual = yearly * np.array(shape)[months.month - 1] / sum(shape) * prices
        actual = usual * random.lognormal(-(stray**2) / 2, stray, len(months))
        lines.append((*name, actual, usual * random.normal(1, 0.02 * bool(stray))))
    loan = pd.Series({pd.Timestamp("2024-03-01"): 25_000.0}).reindex(months, fill_value=0)
    lines.append(("income", "Financing", "Director's loan", "cash only", loan, 0 * loan))
    for side, group, indicator, kind, actual, budget in lines:
        line = {"side": side, "group": group, "indicator": indicator}
        figures = pd.DataFrame({"value": actual[MONTHS].round(2), "budget": budget[BUDGET_MONTHS].round(-1)})
        change.add(LEDGER, figures.assign(period=figures.index, months=1, **line))
        change.add(LINE_KINDS, [{"line_id": change.add(LINES, [line])[0], "kind": kind}])
    members = (410 * np.exp(random.normal(0.004, 0.012, len(MONTHS)).cumsum())).round()
    line = {"indicator": "Members", "side": "other", "unit": "members"}
    change.add(LEDGER, pd.DataFrame({"period": MONTHS, "months": 1, "value": members, **line}))
    change.add(LINE_KINDS, [{"line_id": change.add(LINES, [line])[0], "kind": "level"}])
    change.add(PRICES, [*_prices(), SEASON_TICKET])
    change.save(CashSettings(overdraft_limit=OVERDRAFT_LIMIT))
    change.save(FinanceSettings(year_starts=7))
    change.save(SpendingLimit(share=LEAGUE_LIMIT))
    _comment_on_december(change)
    save_decision(None, DECISION, "\n".join(OPTIONS), usual_criteria()).action(change)
    pairs = rank_options(change.document(Decision, DECISION).criteria, OPTIONS, {}).pairs
    for pair, ratio in zip(pairs, JUDGEMENTS, strict=True):
        judge(DECISION, pair, ratio).action(change)
    bank.invent(change, random)


def _comment_on_december(change: Change) -> None:
    lines = change.read(LINES)
    subjects = dict(zip(lines.indicator, line_keys(lines), strict=True))
    comments = COMMENTS_ON_DECEMBER.items()
    change.add(
        COMMENTS,
        [{"period": MONTHS[-1], "subject": subjects[line], "comment": text} for line, text in comments],
    )


def _match_day_lines(change: Change, prices: pd.Series, random: np.random.Generator) -> list[tuple]:
    """The matches' own takings and costs, give or take a late banking or invoice."""
    matches = change.read(MATCHES)
    home = matches[matches.home == league.CLUB].set_index("date").resample("MS")
    totals = home[["revenue", "expenses", "attendance"]].sum().reindex(prices.index, fill_value=0)
    fixtures = home.size().reindex(prices.index, fill_value=0)
    lines = []
    for *name, amounts, stray in (
        ("income", "Tickets", "Gate receipts", "gate", totals.revenue, 0.004),
        (
            "income",
            "Commercial",
            "Match-day bar profit",
            "match sales",
            1.9 * prices * totals.attendance,
            0.09,
        ),
        ("cost", "Football", "Match costs", "match cost", totals.expenses, 0.015),
    ):
        per_match = amounts["2025-07":"2026-06"].sum() / fixtures["2025-07":"2026-06"].sum()
        lines.append(
            (*name, amounts * random.lognormal(0, stray, len(prices)), fixtures * per_match * INFLATION)
        )
    return lines


def _prices() -> list[dict]:
    return [
        {
            "ticket": ticket,
            "price": round(2 * price * INFLATION ** (year - league.YEARS[-1])) / 2,
            "share": share,
            "since": date(year, 7, 1),
        }
        for year in league.YEARS[1:]
        for ticket, (price, share) in TICKETS.items()
    ]
