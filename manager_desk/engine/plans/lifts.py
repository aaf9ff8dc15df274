"""What changes to the squad add to the club's lead in each of its matches, season by simulated season."""

import numpy as np
import pandas as pd

from manager_desk.engine.columns import Column, Kind, Table

LIFTS = Table(
    "lifts",
    (
        Column("since", Kind.DATE, required=True),
        Column("until", Kind.DATE, help="The last day; blank for good"),
        Column("lead", Kind.NUMBER, help="Added to the log of the club's lead", required=True),
        Column("doubt", Kind.NUMBER, help="Its standard deviation", required=True),
    ),
    "lift",
)
GOALS_A_LEAD = 2.6  # a match, at 1.3 goals a side
HALF_LEARNT = 15  # matches, after which the club's results have shown about half of a change in its strength
_SEED = 7


def in_force(spells: pd.DataFrame, days: pd.Series) -> np.ndarray:
    """Spells × days, for rows with `since` and `until`."""
    when = days.to_numpy()
    return (spells.since.to_numpy()[:, None] <= when) & ~(spells.until.to_numpy()[:, None] < when)


def lead_draws(
    lifts: pd.DataFrame, days: pd.Series, seasons: int, played: pd.Series | None = None
) -> np.ndarray:
    """Days × seasons. What the results of the matches `played` have shown of a lift is left out.

    Each season has one draw of how much players matter, which all lifts share. The draws come in opposite
    pairs, so that the doubt widens the ranges and leaves the mean lift as it is.
    """
    weights = in_force(lifts, days).astype(float)
    if played is not None:
        ages = np.arange(len(played))[::-1]
        weights -= (in_force(lifts, played) @ -np.diff(0.5 ** (np.c_[ages, ages + 1] / HALF_LEARNT))[:, 0])[
            :, None
        ]
    half = np.random.default_rng(_SEED).standard_normal(-(-seasons // 2))
    luck = np.r_[half, -half][:seasons]
    spread = np.copysign(lifts.doubt.to_numpy(), lifts.lead.to_numpy())
    return ((lifts.lead.to_numpy() @ weights)[:, None] + np.outer(spread @ weights, luck)).astype("float32")
