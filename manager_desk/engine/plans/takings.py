"""What larger or smaller crowds at the home matches to come do to the lines that follow them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd

from manager_desk.engine.finance.match_days import with_planned_crowds
from manager_desk.engine.finance.match_lines import HomeMatches, money_by_match
from manager_desk.engine.finance.projection import LineModel, Projection
from manager_desk.engine.plans.costing import Payment
from manager_desk.engine.plans.spectators import AddedCrowds


@dataclass(frozen=True)
class Takings:
    """Arrays are the lines that follow the matches × the matches to come."""

    matches: pd.DataFrame  # HOME_MATCHES, with the spectators of adopted plans, as in the amounts
    lines: pd.DataFrame
    signs: np.ndarray  # by line, what it counts for in the result
    amounts: np.ndarray
    per_spectator: np.ndarray

    @classmethod
    def of(cls, projection: Projection | None, home: HomeMatches) -> Self:
        is_ahead = (home.rows.coming | home.rows.assumed).to_numpy()
        matches = with_planned_crowds(home.rows[is_ahead])
        if projection is None:
            nothing = np.zeros((0, len(matches)))
            return cls(
                matches, pd.DataFrame(columns=["indicator", "side", "kind"]), np.zeros(0), nothing, nothing
            )
        rows = np.flatnonzero(projection.models == LineModel.MATCHES)
        amounts, per_spectator = (each[rows][:, is_ahead] for each in money_by_match(projection, home))
        signs = projection.weights("result")[rows]
        amounts = amounts + per_spectator * matches.from_plans.to_numpy()
        return cls(matches, projection.books.lines.iloc[rows], signs, amounts, per_spectator)

    @property
    def per_head(self) -> np.ndarray:
        """What one more spectator adds to the result, by match."""
        return self.signs @ self.per_spectator

    def with_chances(self, chances: pd.Series) -> Self:
        """With other chances, by date, that unlisted play-off matches take place."""
        ratios = (self.matches.date.map(chances).fillna(0) / self.matches.chance).fillna(1).to_numpy()
        return replace(self, amounts=self.amounts * ratios, per_spectator=self.per_spectator * ratios)

    def from_crowds(self, added: AddedCrowds, change: int | None = None) -> Iterator[Payment]:
        return self.payments(self.per_spectator * added.at(self.matches), added.doubt, change)

    def payments(self, money: np.ndarray, doubt: float = 0, change: int | None = None) -> Iterator[Payment]:
        """`doubt` is the standard deviation of what it all adds to the result, as a share of that."""
        lines = self.lines[["indicator", "side", "kind"]].itertuples(name=None)
        days = self.matches.date.tolist()
        for (line_id, name, side, kind), sign, amounts in zip(lines, self.signs, money.tolist(), strict=True):
            line = {"line_id": line_id, "name": name, "side": side, "kind": kind, "change": change}
            for day, amount in zip(days, amounts, strict=True):
                yield line | {
                    "date": day,
                    "amount": amount,
                    "doubt": sign * amount * doubt,
                    "from_crowds": True,
                }
