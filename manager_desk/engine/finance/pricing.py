"""What a year's tickets bring in at each price, and the fall in crowd that would cancel a rise."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.finance.break_even import BreakEvenModel

PRICE_CHANGES = (-0.2, -0.1, -0.05, 0, 0.05, 0.1, 0.15, 0.2, 0.3, 0.5)
AT_EACH_PRICE = Table(
    "prices tried",
    (
        Column("change", Kind.SHARE, help="In every price that can still change"),
        Column("takings", Kind.MONEY, help="From the tickets still to be sold, net of tax", decimals=0),
        Column("result", Kind.MONEY, "Year's result", decimals=0),
        Column("break_even", Kind.INTEGER, "Crowd still needed", "On average, at the matches to come"),
        Column(
            "cancelled_by",
            Kind.SHARE,
            "Crowd change that cancels it",
            "With this change in the crowd, the club is no better or worse off, bar takings included",
            decimals=1,
        ),
    ),
)


@dataclass(frozen=True)
class TicketYear:
    """A financial year in which some tickets are still to be sold."""

    model: BreakEvenModel  # of the home matches to come; its other income and costs are the rest of the year
    season_sales: float  # the part of that income from season tickets that are not yet sold
    first_match: pd.Timestamp

    @property
    def takings(self) -> float:
        return self.season_sales + self.model.matches * float(self.model.economics.gate(self.model.crowd))

    @property
    def result(self) -> float:
        return float(self.model.profit(self.model.crowd))

    @property
    def buyers(self) -> float:
        """Those in a crowd who would pay a new price: not the holders of season tickets already sold."""
        holders = 0 if self.season_sales else self.model.economics.season_tickets
        return max(self.model.crowd - holders, 0)

    def at(self, level: float, turnout: float) -> "TicketYear":
        """With prices multiplied by `level`, and the number of `buyers` by `turnout`."""
        model = self.model
        match = model.economics
        holders = match.season_tickets * (turnout if self.season_sales else 1)
        sales = self.season_sales * level * turnout
        changed = replace(
            model,
            economics=replace(match, ticket=match.ticket * level, season_tickets=holders),
            crowd=model.crowd + self.buyers * (turnout - 1),
            other_income=model.other_income + sales - self.season_sales,
        )
        return replace(self, model=changed, season_sales=sales)

    def expected_at(self, level: float) -> "TicketYear":
        """With buyers answering the price as the model assumes, as far as the ground holds them."""
        room = max(self.model.limit - self.model.crowd, 0) / max(self.buyers, 1)
        return self.at(level, min(level**self.model.elasticity, 1 + room))

    def cancelling_change(self, level: float) -> float:
        """The share by which the crowd must move to leave the result, which is linear in it, unchanged."""
        with_all = self.at(level, 1).result
        with_none = self.at(level, 0).result
        if with_all <= with_none or not self.model.crowd:
            return np.nan
        return (self.result - with_all) / (with_all - with_none) * self.buyers / self.model.crowd


def at_each_price(year: TicketYear) -> pd.DataFrame:
    """AT_EACH_PRICE. `break_even` is blank where no crowd is enough."""
    rows = []
    for change in PRICE_CHANGES:
        priced = year.expected_at(1 + change)
        cancelled_by = year.cancelling_change(1 + change) if change else np.nan
        rows.append((change, priced.takings, priced.result, priced.model.break_even, cancelled_by))
    return AT_EACH_PRICE.conform(pd.DataFrame(rows, columns=AT_EACH_PRICE.names))
