"""The track record of the match chances, summed up."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from manager_desk.engine.league.backtest import past_chances
from manager_desk.engine.league.results import RESULTS
from manager_desk.errors import NeedsData

FEWEST_RESULTS = 20
BANDS = 10
ERRORS = ["error", "usual_error", "bookmakers_error"]


@dataclass(frozen=True)
class ChanceRecord:
    matches: int
    came_true: float  # how often the likeliest result did
    promised: float  # its mean chance
    errors: pd.Series  # the mean of each of the ERRORS
    priced_matches: int  # those that have odds
    priced_error: float  # our own, on those
    reliability: pd.DataFrame  # by band of chance: what was `said`, what `happened`, and how many `cases`
    by_season: pd.DataFrame  # `season`, `matches` and the ERRORS, the latest first


def chance_record(tidy: pd.DataFrame) -> ChanceRecord:
    past = past_chances(tidy)
    if len(past) < FEWEST_RESULTS:
        raise NeedsData(
            f"The match chances can be checked once there are {FEWEST_RESULTS} results.", "matches"
        )
    said = past[RESULTS].to_numpy()
    happened = np.sign(past.margin.to_numpy())[:, None] == [1, 0, -1]
    cases = pd.DataFrame({"said": said.ravel(), "happened": happened.ravel()})
    bands = cases.groupby((cases.said * BANDS).astype(int))
    seasons = past.groupby(tidy.season[past.index], sort=False)
    priced = past.dropna(subset="bookmakers_error")
    return ChanceRecord(
        matches=len(past),
        came_true=happened[np.arange(len(past)), said.argmax(axis=1)].mean(),
        promised=said.max(axis=1).mean(),
        errors=past[ERRORS].mean(),
        priced_matches=len(priced),
        priced_error=priced.error.mean(),
        reliability=bands.mean().assign(cases=bands.size()),
        by_season=seasons[ERRORS].mean().assign(matches=seasons.size()).reset_index()[::-1],
    )
