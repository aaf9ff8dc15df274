"""How the fans answered one question, and how sure that is.

Margins treat those who replied as a random sample of the fans, which they never quite are.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd

from manager_desk.engine.interval import Z_80, Interval
from manager_desk.engine.surveys.questions import SIDE_OF

Z_95 = 1.96  # a survey's margin of error is by custom at 95%
UNSURE_WHO_RENEW = 0.5  # assumed: no data measure it


class Share(NamedTuple):
    """So many of so many."""

    some: int
    of: int

    @property
    def value(self) -> float:
        return self.some / self.of if self.of else np.nan

    def bounds(self, z: float = Z_95) -> tuple[float, float]:
        """Wilson's score interval, which holds for small samples and for shares near 0 or 1."""
        centre = (self.some + z**2 / 2) / (self.of + z**2)
        reach = z * np.sqrt(self.some * (1 - self.value) + z**2 / 4) / (self.of + z**2)
        return centre - reach, centre + reach

    @property
    def margin(self) -> float:
        """Half the width of the 95% interval."""
        low, high = self.bounds()
        return (high - low) / 2

    def lead_over(self, other: "Share") -> float:
        """In standard errors, by the pooled test of two proportions."""
        pooled = Share(self.some + other.some, self.of + other.of).value
        if not (self.of and other.of and 0 < pooled < 1):
            return 0.0
        return (self.value - other.value) / np.sqrt(pooled * (1 - pooled) * (1 / self.of + 1 / other.of))

    def differs_from(self, other: "Share") -> bool:
        """Whether by more than chance would explain."""
        return abs(self.lead_over(other)) >= Z_95


class Leaning(NamedTuple):
    """Each is a share of all who answered, including those with no opinion or an unknown answer."""

    positive: Share
    neither: Share
    negative: Share

    @classmethod
    def of(cls, counts: pd.Series, stances: Mapping[str, str]) -> "Leaning":
        """`counts` are by answer."""
        sides = counts.index.map(lambda answer: SIDE_OF.get(stances.get(answer, "")))
        return cls(*(Share(int(counts[sides == side].sum()), int(counts.sum())) for side in (1, 0, -1)))

    @property
    def net(self) -> float:
        """Of a recommendation from 0 to 10, this is the net promoter score, over 100."""
        return self.positive.value - self.negative.value


def renewing(intentions: Leaning) -> Interval[float] | None:
    """Of those who gave an intention. The range runs from none of the unsure renewing to all of them."""
    yes, unsure, no = (share.some for share in intentions)
    replies = yes + unsure + no
    if not replies:
        return None
    low, _ = Share(yes, replies).bounds(Z_80)
    _, high = Share(yes + unsure, replies).bounds(Z_80)
    return Interval((yes + UNSURE_WHO_RENEW * unsure) / replies, max(low, 0.0), min(high, 1.0))
