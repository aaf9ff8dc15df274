"""Why the fans feel as they do, in a few words."""

import numpy as np
import pandas as pd

from manager_desk.engine.mood.results import favouritism
from manager_desk.formats import counted

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_RESULTS = {1: "win", 0: "draw", -1: "defeat"}
LONG_RUN = 3  # the fewest matches that make a run worth a mention
WEEKS_SHOWN = 20  # a longer wait is given in months


def spelt(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


def long_wait(days: int) -> str:
    wait = counted(days // 7, "week") if days < 7 * WEEKS_SHOWN else counted(days // 30, "month")
    return f"No match for {wait}"


def latest_results(season: pd.DataFrame, rout: int) -> str:
    """Such as "Two defeats as favourites", from the matches played since the close season."""
    competitive = season[season.kind != "friendly"]
    season = competitive if len(competitive) else season
    last = season.iloc[-1]
    results = season.result.to_numpy()
    if last.through:
        return f"{'Through in' if last.through > 0 else 'Out of'} the cup against {last.opponent}"
    run = _run(results == last.result)
    name = _RESULTS[last.result]
    standings = set(np.sign(favouritism(season.edge.to_numpy()[-run:])))
    standing = " as favourites" if standings == {1} else " as outsiders" if standings == {-1} else ""
    if run > 1:
        return f"{spelt(run).capitalize()} {name}s{standing or ' in a row'}"
    size = "" if abs(last.margin) < rout else "big " if last.margin > 0 else "heavy "
    where = f"at home to {last.opponent}" if last.at_home else f"at {last.opponent}"
    words = f"A {size}{'friendly ' if last.kind == 'friendly' else ''}{name} {where}{standing}"
    return words + _longer_run(results)


def _longer_run(results: np.ndarray) -> str:
    """A run that the last match ended, or else a winless one that it extends."""
    winless = _run(results[:-1] < 1)
    unbeaten = _run(results[:-1] > -1)
    if results[-1] > 0:
        return f", after {spelt(winless)} matches without a win" if winless >= LONG_RUN else ""
    if winless >= LONG_RUN:
        return f" makes it {spelt(winless + 1)} without a win"
    return f", after {spelt(unbeaten)} matches unbeaten" if results[-1] < 0 and unbeaten >= LONG_RUN else ""


def _run(held: np.ndarray) -> int:
    """For how many of the last matches something has held."""
    return int(np.cumprod(held[::-1]).sum())
