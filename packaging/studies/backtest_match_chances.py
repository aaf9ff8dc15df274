"""Score the match chances and the ranges of final points: backtest_match_chances.py LEAGUE.csv ...

Each file holds one country's matches under the matches table's column names.
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd

from manager_desk.engine.league.backtest import half_way_ranges, past_chances
from manager_desk.engine.league.matches import tidy_matches
from manager_desk.engine.league.rules import LeagueRules


def score(tidy: pd.DataFrame) -> dict[str, float]:
    """Chances in all seasons and in the last two that have odds, and ranges in every division."""
    past = past_chances(tidy)
    in_league = past[tidy.kind[past.index] == "league"]
    priced = past.dropna(subset="bookmakers_error")
    years = tidy.year[priced.index]
    scored = priced[years.isin(np.unique(years)[-2:])]
    divisions = tidy[tidy.kind == "league"].groupby(["year", "tier"], dropna=False)
    ranges = pd.concat(half_way_ranges(tidy, matches, LeagueRules()) for _, matches in divisions)
    covered = [ranges.points.between(ranges.low, ranges.high, ends).mean() for ends in ("both", "neither")]
    return {
        "league matches": len(in_league),
        "ours on all": in_league.error.mean(),
        "knowing nothing": in_league.usual_error.mean(),
        "matches": len(scored),
        "ours": scored.error.mean(),
        "bookmakers": scored.bookmakers_error.mean(),
        "above, %": 100 * (scored.error.mean() / scored.bookmakers_error.mean() - 1),
        "club seasons": len(ranges),
        "covered, %": 100 * covered[0],
        "with ends as half, %": 50 * sum(covered),
    }


if __name__ == "__main__":
    scores = pd.DataFrame(
        {Path(path).stem: score(tidy_matches(pd.read_csv(path))) for path in sys.argv[1:]}
    ).T
    scores.loc["mean"] = scores.mean()
    print(scores.round(4).to_string())
