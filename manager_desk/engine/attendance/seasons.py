"""Where each home match stands in its season, and the division in which that season is played."""

from collections import Counter
from collections.abc import Mapping

import numpy as np
import pandas as pd

from manager_desk.engine.attendance.form import PAR, points_share
from manager_desk.engine.attendance.trailing_sums import day_numbers
from manager_desk.engine.league.matches import has_changed_division

USUAL_SEASON = 34  # league matches, where nothing says how long a season is
SHORTEST_SEASON = 10  # six clubs, home and away
WHOLE_SPAN = 230  # days from the first match to the last, which only a season that is nearly all there has
OPENING_MONTHS = (7, 8, 9)


def season_features(
    log: pd.DataFrame, homes: pd.DataFrame, climbs: Mapping[int, int]
) -> dict[str, np.ndarray]:
    """The fields of `MatchFeatures` that rest on the club's fixture lists, which are known in advance."""
    league = log[log.kind == "league"]
    years = league.year.to_numpy()
    days = day_numbers(league.date)
    at_home = league.at_home.to_numpy()
    opponents = league.opponent.to_numpy(object)
    tiers = league.tier.to_numpy()
    share = points_share(league.goals_for.to_numpy(), league.goals_against.to_numpy())
    year = homes.year.to_numpy()
    day = day_numbers(homes.date)
    in_league = (homes.kind == "league").to_numpy()
    fields = {name: np.zeros(len(homes)) for name in ("progress", "opener", "finale", "tier", "climb")}
    tier = np.nan
    length = USUAL_SEASON
    before = np.zeros(len(league), bool)
    for season in np.unique(np.concatenate([years, year])):
        now = years == season
        rows = year == season
        follows = before.any() and years[before][0] == season - 1
        stated = tiers[now & ~np.isnan(tiers)]
        climb = _infer_climb(opponents[now], opponents[before], share[before]) if follows else 0
        if len(stated):
            climb = np.nan_to_num(np.sign(tier - stated[0])) * follows
        climb = climbs.get(season, climb)
        tier = stated[0] if len(stated) else tier - climb
        whole = _is_whole(days[now], opponents[now], before.sum())
        length = now.sum() if whole else max(length, now.sum() + 1)
        # A first log may be begun in mid-season.
        from_the_start = whole or follows or homes.date[rows].dt.month[:1].isin(OPENING_MONTHS).all()
        home_days = days[now & at_home]
        earlier_homes = np.searchsorted(home_days, day[rows])
        fields["progress"][rows] = np.searchsorted(days[now], day[rows]) / length
        fields["opener"][rows] = in_league[rows] & (earlier_homes == 0) & from_the_start
        fields["finale"][rows] = in_league[rows] * whole / np.maximum(len(home_days) - earlier_homes, 1)
        fields["climb"][rows] = climb
        fields["tier"][rows] = tier
        before = now if now.any() else before
    fields["level"] = _levels(year, fields["climb"], fields["tier"])
    return fields


def _is_whole(days: np.ndarray, opponents: np.ndarray, last_length: int) -> bool:
    """Whether a season's fixtures are all there. Some managers type each one as it comes."""
    if len(days) < SHORTEST_SEASON:
        return False
    all_met_twice = min(Counter(opponents).values()) > 1 and len(days) >= 0.8 * last_length
    return all_met_twice or len(days) >= last_length >= 2 * SHORTEST_SEASON or np.ptp(days) >= WHOLE_SPAN


def _infer_climb(opponents: np.ndarray, earlier_opponents: np.ndarray, earlier_share: np.ndarray) -> int:
    """1 after promotion and −1 after relegation: the opponents are new, and last season was good or bad."""
    results = earlier_share[~np.isnan(earlier_share)]
    if len(results) < 6 or not has_changed_division(set(earlier_opponents), set(opponents)):
        return 0
    return int(np.sign(results.mean() - PAR))


def _levels(year: np.ndarray, climb: np.ndarray, tier: np.ndarray) -> np.ndarray:
    """Divisions climbed since the first match, by the stated tiers or else by each season's climb."""
    by_tier = np.nan_to_num(-np.diff(tier))
    steps = np.where(by_tier == 0, climb[1:] * (np.diff(year) > 0), by_tier)
    return np.concatenate([[0], np.cumsum(steps)])[: len(year)]
