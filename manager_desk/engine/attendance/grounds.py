"""Where each home match is played, how many the ground holds, and how far the visitors come."""

import re
from itertools import groupby
from statistics import mode

import numpy as np
import pandas as pd

from manager_desk.engine.columns import EARLIEST_DAY
from manager_desk.engine.names import name_key

EARTH_RADIUS_KM = 6371.0
# Words that do not tell one ground from another. Nor do any shorter than these.
COMMON_WORDS = frozenset(
    {"arena", "centre", "city", "community", "estadi", "estadio", "field", "football", "ground", "lane"}
    | {
        "municipal",
        "park",
        "parc",
        "recreation",
        "road",
        "sports",
        "stade",
        "stadio",
        "stadion",
        "stadium",
        "street",
    }
)
SETTLED = 3  # home matches in a row at one ground make it the usual one


def ground_features(homes: pd.DataFrame, grounds: pd.DataFrame, club: str) -> dict[str, np.ndarray]:
    """The fields of `MatchFeatures` that come from the grounds table and from the matches' own grounds."""
    ordered = grounds.sort_values(["since", "capacity", "venue", "latitude", "distance"], na_position="first")
    venue, moved, capacity = _venues(homes, ordered, club)
    ours, theirs = (_in_force(ordered, side, homes.date) for side in (homes.home, homes.away))
    size, latitude, longitude, typed = theirs.T
    flown = kilometres_between(ours[:, 1], ours[:, 2], latitude, longitude)
    return {
        "venue": pd.util.hash_array(venue, categorize=False),
        "moved": moved,
        "capacity": capacity,
        "km": np.where(np.isnan(typed), flown, typed),
        "opponent_size": _relative_size(size, ordered.capacity[ordered.since.isna()].to_numpy()),
    }


def kilometres_between(
    latitude: np.ndarray, longitude: np.ndarray, other_latitude: np.ndarray, other_longitude: np.ndarray
) -> np.ndarray:
    """The great-circle distance, by the haversine formula."""
    north, east, other_north, other_east = np.radians([latitude, longitude, other_latitude, other_longitude])
    across = np.cos(north) * np.cos(other_north) * np.sin((other_east - east) / 2) ** 2
    haversine = np.sin((other_north - north) / 2) ** 2 + across
    return 2 * EARTH_RADIUS_KM * np.arcsin(np.sqrt(np.minimum(haversine, 1)))


def _venues(
    homes: pd.DataFrame, grounds: pd.DataFrame, club: str
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each match's ground, whether that is other than the usual one, and its capacity.

    The capacity is the match's own, the grounds table's, or the last match's there. A match, or a row of the
    table, that names no ground is about the usual one. Failing all else, the usual ground has the club's
    capacity however it is spelt, since sponsors rename grounds.
    """
    own = grounds[grounds.club == club]
    named = grounds.dropna(subset=["venue", "capacity"])
    undated = named[named.since.isna()]
    elsewhere = dict(zip(undated.venue, undated.capacity, strict=True))
    # Of two grounds with no date, the smaller is the usual one.
    own = own[own.since.notna() | own.venue.isna() | (own.venue.notna().cumsum() == 1)]
    moves = list(zip(own.since.fillna(EARLIEST_DAY), own.venue, own.capacity, strict=True))
    names = homes.venue.fillna("").tolist()
    stays = [left for _, run in groupby(names) for left in range(len(list(run)), 0, -1)]
    home = mode(names[: 2 * SETTLED - 1] or [""])
    home_holds = np.nan
    listed: dict[str, float] = {}
    last_stated: dict[str, float] = {}
    first_names: dict[str, str] = {}
    venues = []
    moved = []
    capacities = []
    matches = homes[["date", "capacity", "special"]].to_numpy(object)
    for name, stay, (day, stated, special) in zip(names, stays, matches, strict=True):
        while moves and moves[0][0] <= day:
            _, ground, capacity = moves.pop(0)
            home = ground if isinstance(ground, str) else home
            home_holds = listed[home] = capacity if capacity > 0 else listed.get(home, np.nan)
        if name and stay >= SETTLED:
            if name != home and _is_renamed(
                home, name, last_stated.get(home, listed.get(home, np.nan)), stated
            ):
                first_names[name] = first_names.get(home, home)
            home = name
        venue = name or home
        if stated > 0 and not isinstance(special, str):
            last_stated[venue] = stated
        otherwise = home_holds if venue == home else elsewhere.get(venue, 0)
        known = stated, listed.get(venue, 0), last_stated.get(venue, 0), otherwise
        venues.append(first_names.get(venue, venue))
        moved.append(venue != home)
        capacities.append(next((each for each in known if each > 0), np.nan))
    return np.array(venues, object), np.array(moved, bool), np.array(capacities, float)


def _is_renamed(old: str, new: str, old_capacity: float, new_capacity: float) -> bool:
    """Whether two names are one ground's: it holds as many, or failing that, the names share a word."""
    if old_capacity > 0 and new_capacity > 0:
        return old_capacity == new_capacity
    first, second = ({name_key(word) for word in re.findall(r"\w{4,}", name)} for name in (old, new))
    return bool((first & second) - COMMON_WORDS)


def _in_force(ordered: pd.DataFrame, clubs: pd.Series, dates: pd.Series) -> np.ndarray:
    """For each club and day, the latest capacity, latitude, longitude and distance given by then."""
    given = ordered[["capacity", "latitude", "longitude", "distance"]].groupby(ordered.club).ffill()
    codes = pd.factorize(np.concatenate([ordered.club.to_numpy(object), clubs.to_numpy(object)]))[0]
    theirs = codes[len(ordered) :, None] == codes[: len(ordered)]
    begun = ~(ordered.since.to_numpy() > dates.to_numpy()[:, None])
    latest = (np.arange(1, len(ordered) + 1) * (theirs & begun)).max(axis=1, initial=0)
    return np.vstack([np.full(4, np.nan), given])[latest]


def _relative_size(capacity: np.ndarray, all_capacities: np.ndarray) -> np.ndarray:
    """The log of a ground's size against the middling one: big clubs have big grounds. 0 if unknown."""
    known = all_capacities[all_capacities > 0]
    if len(known) < 5:
        return np.zeros(len(capacity))
    return np.nan_to_num(np.clip(np.log(np.maximum(capacity, 1) / np.median(known)), -1.5, 1.5))
