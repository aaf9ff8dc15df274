"""The club's latest result, and the runs of results that lead up to it."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from manager_desk.engine.league.tallies import outcomes
from manager_desk.engine.mood.fans import Fans
from manager_desk.engine.mood.results import CLEAR_FAVOURITE, favouritism, split_by_season

DERBY_MATCHES = 4  # for so many matches, by judgement, the fans still talk of one


class Derby(NamedTuple):
    opponent: str
    was_won: bool


class LatestResults(NamedTuple):
    """Of the last match. Runs go back to the close season, and count results as a club's form does."""

    opponent: str
    at_home: bool
    is_friendly: bool
    result: int  # 1, 0 or −1
    is_rout: bool
    is_derby: bool
    is_play_off: bool
    was_expected: bool  # a defeat as clear outsiders, and no rout
    through: int  # 1 or −1 if it settled a cup tie
    run: int  # of the same result, with this one
    favourites: int  # 1 if favourites throughout that run, and −1 if outsiders throughout
    winless_before: int
    unbeaten_before: int
    earlier_matches: int  # of this season


def latest_results(fans: Fans) -> LatestResults:
    """Friendlies count only until the season has a competitive result. Needs one match played."""
    season = fans.played.iloc[split_by_season(fans.days)[-1]]
    competitive = season[season.kind != "friendly"]
    season = competitive if len(competitive) else season
    last = season.iloc[-1]
    log = fans.log[fans.log.date.between(season.date.iloc[0], last.date)]
    results = outcomes(
        log[log.index.isin(season.index) | (log.status == "awarded")].sort_values("date")
    ).to_numpy()
    run = _streak(results == results[-1])
    sides = np.unique(np.sign(favouritism(season.edge.to_numpy()[-run:])))
    return LatestResults(
        opponent=last.opponent,
        at_home=bool(last.at_home),
        is_friendly=last.kind == "friendly",
        result=int(last.result),
        is_rout=bool(abs(last.margin) >= fans.settings.rout),
        is_derby=bool(last.is_derby),
        is_play_off=last.kind == "play-off",
        was_expected=is_expected_defeat(last, fans.settings.rout),
        through=int(last.through),
        run=run,
        favourites=int(sides[0]) if len(sides) == 1 else 0,
        winless_before=_streak(results[:-1] < 1),
        unbeaten_before=_streak(results[:-1] > -1),
        earlier_matches=len(results) - 1,
    )


def is_expected_defeat(match: pd.Series, rout: int) -> bool:
    """`match` is a row of the fans' log."""
    return bool(match.result < 0 and match.edge <= -CLEAR_FAVOURITE and match.margin > -rout)


def recent_derby(fans: Fans) -> Derby | None:
    """The latest that was won or lost, unless it is the last match or has been forgotten."""
    recent = fans.played.iloc[split_by_season(fans.days)[-1][-DERBY_MATCHES:]]
    derbies = recent[recent.is_derby].tail(1)
    if derbies.empty or derbies.index[0] == recent.index[-1] or not derbies.result.iloc[0]:
        return None
    return Derby(derbies.opponent.iloc[0], bool(derbies.result.iloc[0] > 0))


def _streak(held: np.ndarray) -> int:
    """For how many of the last matches something has held."""
    return int(np.cumprod(held[::-1]).sum())
