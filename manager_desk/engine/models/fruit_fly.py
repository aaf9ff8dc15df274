"""Pan's fruit fly optimisation algorithm, in the seven steps of the finance paper."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from manager_desk.progress import Progress, unwatched

# The smell value S = 1/distance is always positive, so this stretch of it is laid over each bound.
_FAINTEST = 0.5
_STRONGEST = 2.0
FIRST_FLIGHT = 0.8  # shrinking the flights lets the swarm settle
LAST_FLIGHT = 0.02


class Search(NamedTuple):
    best: np.ndarray
    curve: np.ndarray  # the lowest cost found by the end of each round


def fruit_fly_search(
    cost: Callable[[np.ndarray], float],
    bounds: np.ndarray,
    *,
    flies: int = 8,
    rounds: int = 10,
    seed: int = 0,
    progress: Progress = unwatched,
) -> Search:
    """Minimise `cost` within `bounds` (dimensions × 2). Each dimension has a plane of its own to fly in."""
    random = np.random.default_rng(seed)
    low, high = np.asarray(bounds, float).T
    swarm = random.uniform(0.4, 1.0, (len(low), 2))  # 1: the swarm starts somewhere
    best = low
    lowest = np.inf
    curve = []
    for number, reach in enumerate(np.geomspace(FIRST_FLIGHT, LAST_FLIGHT, rounds)):  # 7: round after round
        places = swarm + random.uniform(-reach, reach, (flies, *swarm.shape))  # 2: each fly sets off
        smells = 1 / np.linalg.norm(places, axis=2)  # 3: S = 1 / distance from the origin
        shares = np.log(smells / _FAINTEST) / np.log(_STRONGEST / _FAINTEST)
        trials = low + (high - low) * shares.clip(0, 1)
        costs: list[float] = []
        for trial in trials:  # 4: the smell at each place
            progress((number * flies + len(costs)) / (rounds * flies))
            costs.append(cost(trial))
        leader = int(np.argmin(costs))  # 5: the best fly
        if costs[leader] < lowest:  # 6: the swarm follows it, if it beats the best so far
            swarm = places[leader]
            best = trials[leader]
            lowest = costs[leader]
        curve.append(lowest)
    return Search(best, np.array(curve))
