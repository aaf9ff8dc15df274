"""Where each home match is played, how many the ground holds, and how far the visitors come."""

from statistics import mode

import numpy as np
import pandas as pd

from manager_desk.engine.columns import EARLIEST_DAY

EARTH_RADIUS_KM = 6371.0
VENUE_MEMORY = 5  # a match with no ground named is at the commonest of this many before it


def ground_features(homes: pd.DataFrame, grounds: pd.DataFrame, club: str) -> dict[str, np.ndarray]:
    """The fields of `MatchFeatures` that come from the grounds table and from the matches' own grounds."""
    ordered = grounds.sort_values(["since", "capacity", "venue", "latitude", "distance"], na_position="first")
    venue, capacity = _venues(homes, ordered[ordered.club == club])
    ours, theirs = (_in_force(ordered, side, homes.date) for side in (homes.home, homes.away))
    size, latitude, longitude, typed = theirs.T
    flown = kilometres_between(ours[:, 1], ours[:, 2], latitude, longitude)
    return {
        "venue": pd.util.hash_array(venue, categorize=False),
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


def _venues(homes: pd.DataFrame, own: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """Each match's ground, and its capacity: the match's own, the grounds table's, or the last match's there.

    A row of the table that names no ground is about the usual one. Failing all else, the usual ground has
    the club's capacity however it is spelt, since sponsors rename grounds.
    """
    moves = list(zip(own.since.fillna(EARLIEST_DAY), own.venue, own.capacity, strict=True))
    lately: list[str] = []
    listed: dict[str, float] = {}
    last_stated: dict[str, float] = {}
    venues = []
    capacities = []
    home_holds = np.nan
    for day, named, stated, special in homes[["date", "venue", "capacity", "special"]].to_numpy(object):
        while moves and moves[0][0] <= day:
            _, ground, capacity = moves.pop(0)
            lately = [ground] if isinstance(ground, str) else lately
            home = mode(lately or [""])
            home_holds = listed[home] = capacity if capacity > 0 else listed.get(home, np.nan)
        if isinstance(named, str):
            lately = [named, *lately[: VENUE_MEMORY - 1]]
        home = mode(lately or [""])
        venue = named if isinstance(named, str) else home
        if stated > 0 and not isinstance(special, str):
            last_stated[venue] = stated
        known = stated, listed.get(venue, 0), last_stated.get(venue, 0), home_holds * (venue == home)
        venues.append(venue)
        capacities.append(next((each for each in known if each > 0), np.nan))
    return np.array(venues, object), np.array(capacities, float)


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
