"""Elo ratings: who was the favourite, where there are no odds to say."""

from collections import Counter, defaultdict

import numpy as np
import pandas as pd

# With these, favourites mostly fall in the bookmakers' own class: see docs/methods/mood.md.
STEP = 15
HOME_ADVANTAGE = 65
# As in Glicko, a step shrinks with the evidence. Clubs that differ by some 100 points give these, in matches.
PRIOR_MATCHES = 12
SETTLED_MATCHES = 38
SCALE = 400  # Elo's own: a lead of this much is odds of ten to one


def home_edges(tidy: pd.DataFrame) -> pd.Series:
    """P(home win) − P(away win) before each match or fixture, from the results above it.

    The home side expects E = 1 / (1 + 10^(−(home − away + 65) / 400)), so its edge is 2E − 1. It then
    takes 15 × G × (result − E) from the visitors, where G is the World Football Elo Ratings' weight
    for the margin: 1 up to one goal, 1.5 for two, and (11 + margin) / 8 beyond. Friendlies move nothing.
    A side that has played only n matches moves 38 / (12 + n) times as far, so one season shows the leaders.
    """
    margin = (tidy.home_goals - tidy.away_goals).fillna(0).to_numpy()
    size = np.abs(margin)
    weight = np.select([size < 2, size == 2], [1, 1.5], (11 + size) / 8)
    steps = STEP * weight * (tidy.played & (tidy.kind != "friendly"))
    results = (np.sign(margin) + 1) / 2
    rating: dict[str, float] = defaultdict(float)
    played = Counter[str]()
    expected = []
    for home, away, step, result in zip(
        tidy.home.tolist(), tidy.away.tolist(), steps.tolist(), results.tolist(), strict=True
    ):
        share = 1 / (1 + 10 ** ((rating[away] - rating[home] - HOME_ADVANTAGE) / SCALE))
        for side, gain in ((home, result - share), (away, share - result)):
            rating[side] += step * gain * max(1, SETTLED_MATCHES / (PRIOR_MATCHES + played[side]))
            played[side] += step > 0
        expected.append(share)
    return 2 * pd.Series(expected, tidy.index, float) - 1
