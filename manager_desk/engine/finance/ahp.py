"""Events and plans ranked on a tree of criteria by the analytic hierarchy process."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from manager_desk.engine.models.hierarchy import Priorities, priorities

STRONGEST = 9.0  # on Saaty's scale
Path = tuple[str, ...]  # a criterion and those above it; the empty path is the decision itself
Pair = tuple[Path, str, str]  # two criteria under a path, or two options on the criterion at its end


@dataclass(frozen=True)
class Ranking:
    pairs: list[Pair]  # every comparison that the tree calls for
    judged: dict[Path, Priorities]
    shares: dict[Path, np.ndarray]  # what each option gains from each criterion with none below it

    @property
    def scores(self) -> np.ndarray:
        return np.sum(list(self.shares.values()), axis=0)

    @property
    def main_shares(self) -> dict[str, np.ndarray]:
        """What each option gains from each criterion at the top of the tree."""
        return {
            name: np.sum([share for path, share in self.shares.items() if path[0] == name], axis=0)
            for name in branches(list(self.shares), ())
        }


def branches(criteria: Sequence[Path], path: Path) -> list[str]:
    """The criteria directly under that path."""
    depth = len(path)
    return list(dict.fromkeys(each[depth] for each in criteria if each[:depth] == path and each[depth:]))


def rank_options(
    criteria: Sequence[Path], options: Sequence[str], judgements: Mapping[Pair, float]
) -> Ranking:
    """An option's score is Σ (a criterion's weight × the option's weight on it). Unjudged pairs are equal."""
    ranking = Ranking([], {}, {})

    def weigh(path: Path, weight: float) -> None:
        below = branches(criteria, path)
        pairs = [(path, first, second) for first, second in combinations(below or options, 2)]
        found = priorities(len(below or options), [judgement(judgements, pair) or 1 for pair in pairs])
        ranking.pairs.extend(pairs)
        ranking.judged[path] = found
        for name, share in zip(below, found.weights, strict=False):
            weigh((*path, name), weight * share)
        if not below:
            ranking.shares[path] = weight * found.weights

    weigh((), 1)
    return ranking


def judgement(judgements: Mapping[Pair, float], pair: Pair) -> float | None:
    """How many times the first outweighs the second, whichever way round it was asked."""
    path, first, second = pair
    reverse = judgements.get((path, second, first))
    return judgements.get(pair, 1 / reverse if reverse else None)


def measured_judgements(path: Path, figures: Mapping[str, float], overwhelming: float) -> dict[Pair, float]:
    """The comparisons of the options that have a figure, in which more is better, on that criterion.

        ratio = 9 ^ (difference ÷ the difference that is overwhelming, or the widest if that is wider)

    So they never contradict each other, and a trifling difference stays trifling.
    """
    widest = max(figures.values(), default=0) - min(figures.values(), default=0)
    scale = max(overwhelming, widest) or 1
    return {
        (path, first, second): STRONGEST ** ((figures[first] - figures[second]) / scale)
        for first, second in combinations(figures, 2)
    }
