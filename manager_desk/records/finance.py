"""The finance settings that a club file keeps."""

from typing import Annotated

import pandas as pd
from msgspec import Meta

from manager_desk.engine.columns import Column, Kind
from manager_desk.engine.tables import LARGEST_CROWD
from manager_desk.records.edits import Edit
from manager_desk.records.ledger import LEDGER
from manager_desk.storage.change import Change
from manager_desk.storage.documents import Document
from manager_desk.storage.stored import Stored, always

MOST_MONEY = 1e13
Money = Annotated[float, Meta(ge=0, le=MOST_MONEY)]
Share = Annotated[float, Meta(ge=0, le=1)]


class FinanceSettings(Document, frozen=True, tag="finance"):
    year_starts: Annotated[int, Meta(ge=1, le=12)] | None = None  # blank: as the budget does, or else July


def set_financial_year(starts: int) -> Edit:
    """A yearly budget is for a financial year, so it moves to the one that ends in the same calendar year."""

    def save(change: Change) -> None:
        change.amend(FinanceSettings, year_starts=starts)
        ledger = change.read(LEDGER)
        yearly = ledger[ledger.months == 12]
        budgets = yearly[~yearly.period.isin(yearly.period[yearly.value.notna()])]
        for _, rows in budgets.groupby("period"):
            ends = (rows.period.iloc[0] + pd.DateOffset(months=11)).year
            begins = pd.Timestamp(ends - (starts > 1), starts, 1)
            if not (yearly.period == begins).any():
                change.update(LEDGER, rows[["period"]].assign(period=begins))

    return Edit("Set the financial year", save)


class MatchTerms(Document, frozen=True, tag="match terms"):
    """What the manager has typed about a match and the season. A blank is taken from the matches or books."""

    use_price_list: bool = False
    season_tickets: Annotated[float, Meta(ge=0, le=LARGEST_CROWD)] | None = None
    spend: Money | None = None
    tax: Annotated[float, Meta(ge=0, le=0.9)] | None = None
    fixed_cost: Money | None = None
    cost_per_head: Money | None = None
    gate_share: Share | None = None
    cup_gate_share: Share | None = None
    crowd_lost: Annotated[float, Meta(ge=0, le=0.3)] | None = None  # to a price rise of a tenth
    matches: Annotated[float, Meta(ge=1, le=100)] | None = None
    other_income: Money | None = None
    other_costs: Money | None = None


CROWD_LOST = Column(
    "crowd_lost", Kind.SHARE, "Crowd lost to a 10% price rise (%)", "Your assumption", low=0, high=0.3
)
MATCH_TERMS = (
    Column("use_price_list", Kind.FLAG, "Take the ticket price from the price list, not from past takings"),
    Column(
        "season_tickets",
        Kind.INTEGER,
        "Season tickets in the crowd",
        "They pay nothing at the gate",
        low=0,
        high=LARGEST_CROWD,
    ),
    Column("spend", Kind.MONEY, "Spend per head", "Bar, food and programmes, beyond the takings", low=0),
    Column(
        "tax",
        Kind.SHARE,
        "Tax within the prices (%)",
        "VAT of 20% on top is 16.67% of the price",
        low=0,
        high=0.9,
    ),
    Column("fixed_cost", Kind.MONEY, "Fixed cost of a match", "Whatever the crowd", low=0),
    Column("cost_per_head", Kind.MONEY, "Cost per head", "Such as stewards and ticketing fees", low=0),
    Column("gate_share", Kind.SHARE, "Gate paid away (%)", "Levies and the visitors' share", low=0, high=1),
    Column("cup_gate_share", Kind.SHARE, "Gate paid away in cup ties (%)", low=0, high=1),
    CROWD_LOST,
    Column("matches", Kind.INTEGER, "Home matches in the year", low=1, high=100),
    Column(
        "other_income", Kind.MONEY, "Other income for the year", "Season tickets, sponsors, grants", low=0
    ),
    Column("other_costs", Kind.MONEY, "Other costs for the year", "Wages included", low=0),
)


PRICES = Stored(
    "prices",
    (
        Column("ticket", help="Such as Adult or Under 16", required=True),
        Column("price", Kind.MONEY, help="What the supporter pays", required=True, low=0, high=1e9),
        Column(
            "share",
            Kind.SHARE,
            "Share sold",
            "Of match tickets, or of season tickets. Blanks follow the gate log, or share what is left",
            low=0,
            high=1,
        ),
        Column("since", Kind.DATE, "From", "When this price starts; blank for always"),
        Column("admits_to", Kind.CHOICE, help="Blank goes by its name", choices=("a match", "the season")),
    ),
    "price",
    known=always,
)


def new_prices(since: pd.Timestamp | None, prices: pd.DataFrame) -> Edit:
    """`prices` has a ticket and a price, which replaces any that the ticket has from that same day."""
    rows = PRICES.conform(prices.assign(since=since))

    def save(change: Change) -> None:
        stored = change.read(PRICES)
        is_that_day = stored.since.isna() if since is None else stored.since == since
        replaced = stored[is_that_day & stored.ticket.isin(rows.ticket)]
        kept = replaced.drop_duplicates("ticket", keep="last").set_index("ticket")[["share", "admits_to"]]
        change.delete(PRICES, replaced.index)
        change.add(PRICES, rows.set_index("ticket").fillna(kept).reset_index())

    return Edit("Set new prices", save)
