"""Staff costs over turnover, as leagues measure them: employer's contributions in, and transfer fees out."""

from dataclasses import dataclass
from math import nan
from typing import NamedTuple

import pandas as pd

from manager_desk.engine.finance.accounting_terms import says

TURNOVER = "turnover"
PLAYING = "playing staff"
OTHER_STAFF = "other staff"
CONTRIBUTIONS = "contributions"
LEFT_OUT = "left out"
RATIO_ROLES = (TURNOVER, PLAYING, OTHER_STAFF, CONTRIBUTIONS, LEFT_OUT)
ROLES_BY_SIDE = {"income": (TURNOVER, LEFT_OUT), "cost": (PLAYING, OTHER_STAFF, CONTRIBUTIONS, LEFT_OUT)}


@dataclass(frozen=True)
class StaffCosts:
    """One year's sums. A ratio is NaN where either of its terms is nothing."""

    turnover: float
    playing_wages: float
    other_wages: float
    contributions: float

    @property
    def total(self) -> float:
        return self.playing_wages + self.other_wages + self.contributions

    @property
    def playing_contributions(self) -> float:
        """The players' part of the employer's contributions, in proportion to their wages."""
        wages = self.playing_wages + self.other_wages
        return self.contributions * self.playing_wages / wages if wages > 0 else 0.0

    @property
    def playing(self) -> float:
        return self.playing_wages + self.playing_contributions

    @property
    def total_ratio(self) -> float:
        return ratio(self.total, self.turnover)

    @property
    def playing_ratio(self) -> float:
        return ratio(self.playing, self.turnover)

    def headroom(self, limit: float, *, playing_only: bool) -> float:
        """How much more could be spent before costs pass that share of turnover; negative once they have."""
        return limit * self.turnover - (self.playing if playing_only else self.total)


class YearRatios(NamedTuple):
    """Each is NaN where the club's records cannot give it."""

    playing: float
    staff: float
    margin: float  # the result over all income
    per_spectator: float  # turnover over the year's home crowds
    months_of_cash: float  # the closing balance over the year's mean monthly payments


def year_ratios(
    lines: pd.DataFrame, staff: StaffCosts, spectators: float, closing_balance: float, months: int
) -> YearRatios:
    """`lines` has each line's side, kind and `amount` over the `months` of the year that the books reach."""
    income = lines.amount[lines.side == "income"].sum()
    costs = lines.amount[lines.side == "cost"]
    payments = costs[lines.kind != "non-cash"].sum() / months
    return YearRatios(
        playing=staff.playing_ratio,
        staff=staff.total_ratio,
        margin=(income - costs.sum()) / income if income > 0 else nan,
        per_spectator=round(ratio(staff.turnover, spectators), 2),
        months_of_cash=closing_balance / payments if payments > 0 else nan,
    )


def ratio(part: float, whole: float) -> float:
    return part / whole if part > 0 and whole > 0 else nan


def staff_costs(amounts: pd.Series, roles: pd.Series) -> StaffCosts:
    """From each line's amount for the year, and its role."""
    sums = amounts.groupby(roles).sum().reindex([TURNOVER, PLAYING, OTHER_STAFF, CONTRIBUTIONS], fill_value=0)
    return StaffCosts(*sums.astype(float))


def ratio_roles(lines: pd.DataFrame, chosen: pd.Series) -> pd.Series:
    """What each line of income or cost counts as: the user's choice if it suits the side, or else a guess."""
    roles = [
        choice if choice in ROLES_BY_SIDE[side] else _guess_role(name, group, side, kind)
        for choice, name, group, side, kind in zip(
            chosen.reindex(lines.index),
            lines.indicator,
            lines.group.fillna(""),
            lines.side,
            lines.kind,
            strict=True,
        )
    ]
    return pd.Series(roles, lines.index, "str")


def _guess_role(name: str, group: str, side: str, kind: str) -> str:
    if side == "income":
        is_apart = says("player_trading", name) or says("not_turnover", name) or says("other_income", group)
        return LEFT_OUT if is_apart else TURNOVER
    if says("contributions", name):
        return CONTRIBUTIONS
    if not says("pay", name):
        if says("player_trading", name) or says("not_pay", name):
            return LEFT_OUT
        if kind != "wages" and not says("people", name) and not says("pay", group):
            return LEFT_OUT
    return PLAYING if says("players", f"{group} {name}") and not says("not_players", name) else OTHER_STAFF
