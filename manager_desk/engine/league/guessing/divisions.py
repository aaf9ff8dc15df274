"""Finding the divisions among one season's matches, from who meets whom.

A division is a community in the graph of meetings: nearly all its clubs meet each other, and few meet anyone
else. Label propagation proposes communities, and those with more than a few ties between them are joined.
"""

import numpy as np

OUTSIDER = -1
MOST_CLUBS = 40  # in any one division
# Half of a round robin in progress looks like a division too. In the usual (Berger) order, its ties with
# the other half are about half of its own matches times the share of its pairs that have met.
FEW_TIES = 1 / 3
FEWEST_ROUNDS = 3  # before that, a division's matches need not link all its clubs
OUTSIDERS_SHARE = 0.2  # of the usual club's matches
MOST_SWEEPS = 20


def meetings_between(sides: np.ndarray) -> np.ndarray:
    """Clubs × clubs, from the number of each match's home side (first row) and away side."""
    meetings = np.zeros((sides.max() + 1,) * 2, "float32")
    np.add.at(meetings, (sides[0], sides[1]), 1)
    return meetings + meetings.T


def find_divisions(meetings: np.ndarray) -> np.ndarray:
    """A number for each club's division, or OUTSIDER for one that was only met in a cup."""
    division = _join_close_groups(meetings, _propagate_labels(meetings))
    played = meetings.sum(axis=1)
    for number in np.unique(division):
        members = division == number
        division[members & (played <= OUTSIDERS_SHARE * np.median(played[members]))] = OUTSIDER
    return _gather_fragments(division, played)


def find_groups(meetings: np.ndarray) -> np.ndarray:
    """The same for matches that are all known to be in a league: any tie joins two clubs' groups."""
    if len(meetings) > MOST_CLUBS:
        return find_divisions(meetings)
    linked = (meetings > 0) | np.eye(len(meetings), dtype=bool)
    group = np.arange(len(meetings))
    while ((lowest := np.where(linked, group, len(group)).min(axis=1)) != group).any():
        group = lowest
    return _gather_fragments(group, meetings.sum(axis=1))


def _propagate_labels(meetings: np.ndarray) -> np.ndarray:
    """Each club takes the commonest label among its opponents, who count more for opponents in common."""
    met = (meetings > 0).astype("float32")
    weights = meetings * (1 + met @ met)
    labels = np.arange(len(meetings))
    for _ in range(MOST_SWEEPS):
        before = labels.copy()
        for club, row in enumerate(weights):
            labels[club] = np.bincount(labels, row).argmax()
        if (labels == before).all():
            break
    return labels


def _join_close_groups(meetings: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Join groups, the closest first, until no two have more than a few ties."""
    group = np.unique(labels, return_inverse=True)[1]
    members = np.eye(group.max() + 1, dtype="float32")[group]
    matches = members.T @ meetings @ members  # a group's own matches count twice
    pairs = members.T @ (meetings > 0) @ members
    sizes = members.sum(axis=0)
    while True:
        cohesion = matches.diagonal() / 2 * pairs.diagonal() / np.maximum(sizes * (sizes - 1), 1)
        closeness = np.triu(matches, 1) / np.maximum(np.minimum.outer(cohesion, cohesion), 0.01)
        keep, drop = np.unravel_index(closeness.argmax(), closeness.shape)
        if closeness[keep, drop] <= FEW_TIES:
            return group
        group[group == drop] = keep
        for counts in (matches, matches.T, pairs, pairs.T, sizes):
            counts[keep] += counts[drop]
            counts[drop] = 0


def _gather_fragments(group: np.ndarray, played: np.ndarray) -> np.ndarray:
    """In a season's first rounds, scattered pairs are one division, unless they are too many for one."""
    most_played = np.zeros(group.max() + 2)  # the last is the outsiders'
    np.maximum.at(most_played, group, played)
    scattered = (most_played[group] < FEWEST_ROUNDS) & (group != OUTSIDER)
    if 0 < scattered.sum() <= MOST_CLUBS:
        return np.where(scattered, group[scattered][0], group)
    return group
