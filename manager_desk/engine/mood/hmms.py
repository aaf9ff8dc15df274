"""The paper's five hidden Markov models: the moods are the states, and each match emits a symbol.

Each is counted from the most voted moods, refined by Baum-Welch on the same results, and read by forward
filtering. It starts afresh after each close season.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np
import pandas as pd

from manager_desk.engine.models.hmm import HiddenMarkov, count
from manager_desk.engine.mood.fans import Fans
from manager_desk.engine.mood.results import CLOSE_SEASON_DAYS, decay_after, favouritism, split_by_season
from manager_desk.engine.mood.scale import UNIFORM

FEWEST_POLLS = 5  # with fewer, the counts are nearly all smoothing
REFIT_GROWTH = 1.1  # a walk through the years learns again whenever the polls have grown by a tenth
ROUNDS = 5  # of Baum-Welch

FAVOURITISM = (-2, -1, 0, 1, 2)
ZONES = (-1, 0, 1)


class Observation(NamedTuple):
    """What a model sees of one match. What it does not look at is None."""

    result: int  # 1, 0 or −1; and 2 or −2 for a rout
    favouritism: int | None
    zone: int | None


@dataclass(frozen=True)
class HmmSpec:
    order: int = 1
    routs: bool = False
    favourites: bool = False
    zones: bool = False

    @property
    def alphabet(self) -> list[Observation]:
        """What each symbol stands for."""
        results = (-2, -1, 0, 1, 2) if self.routs else (-1, 0, 1)
        combinations = product(
            results, FAVOURITISM if self.favourites else [None], ZONES if self.zones else [None]
        )
        return [Observation(*each) for each in combinations]

    def symbols(self, fans: Fans) -> np.ndarray:
        zones = fans.zones if self.zones else 0
        return self.encode(fans.played, fans.played.margin.to_numpy(), zones, fans.settings.rout)

    def encode(
        self, matches: pd.DataFrame, margins: np.ndarray, zones: np.ndarray | int, rout: int
    ) -> np.ndarray:
        """Each match's place in the `alphabet`. Going through a cup tie is a win, whatever the score."""
        result = np.where(matches.through == 0, np.sign(margins), matches.through).astype(int)
        symbol = result * (1 + (result * margins >= rout)) + 2 if self.routs else result + 1
        if self.favourites:
            symbol = symbol * len(FAVOURITISM) + favouritism(matches.edge.to_numpy()) + 2
        return symbol * len(ZONES) + zones + 1 if self.zones else symbol

    def learn(self, labels: Sequence[np.ndarray], sequences: Sequence[np.ndarray]) -> HiddenMarkov:
        counts = count(labels, sequences, len(self.alphabet), self.order)
        return HiddenMarkov.from_counts(counts).baum_welch(sequences, counts, ROUNDS)


HMM_SPECS = {
    "M1": HmmSpec(),
    "M2": HmmSpec(routs=True),
    "M3": HmmSpec(favourites=True),
    "HMM2": HmmSpec(order=2, favourites=True),
    "HMM2Z": HmmSpec(order=2, favourites=True, zones=True),
}


def refit_windows(fans: Fans) -> Iterator[slice]:
    """Runs of matches that one fit serves. Each fit knows only the polls before its run."""
    starts = []
    wanted = float(FEWEST_POLLS)
    for polls, match in enumerate(np.flatnonzero(fans.polled[:-1]), start=1):
        if polls >= wanted:
            starts.append(match + 1)
            wanted = polls * REFIT_GROWTH
    return (slice(start, end) for start, end in pairwise([*starts, len(fans.days)]))


def training_sequences(
    fans: Fans, symbols: np.ndarray, before: int
) -> tuple[list[np.ndarray], list[np.ndarray]]:
    """The labels and the symbols of each season that had a poll before that match."""
    training_labels = fans.training_labels(before)
    useful = [season for season in split_by_season(fans.days[:before]) if training_labels[season].any()]
    return [training_labels[season] for season in useful], [symbols[season] for season in useful]


@dataclass(frozen=True)
class HmmModel:
    """A fitted model, with the same `track`, `on` and `after` as `SurpriseModel`."""

    spec: HmmSpec
    fans: Fans
    hmm: HiddenMarkov  # the latest fit
    chances: np.ndarray
    latest: np.ndarray  # the chances of its histories after the last match

    @classmethod
    def fit(cls, spec: HmmSpec, fans: Fans, fallback: np.ndarray) -> "HmmModel | None":
        """None if there are too few polls. `fallback` gives the chances for the matches before there were."""
        symbols = spec.symbols(fans)
        chances = fallback.copy()
        seasons = split_by_season(fans.days)
        model = None
        for window in refit_windows(fans):
            hmm = spec.learn(*training_sequences(fans, symbols, window.start))
            reached = [season[season < window.stop] for season in seasons if season[-1] >= window.start]
            filtered = np.vstack([hmm.filter(symbols[season]) for season in reached if len(season)])
            chances[window] = hmm.by_state(filtered[window.start - window.stop :])
            model = cls(spec, fans, hmm, chances, filtered[-1])
        return model

    def track(self) -> np.ndarray:
        return self.chances

    def on(self, day: int) -> np.ndarray:
        return UNIFORM + decay_after(day - self.fans.days[-1]) * (self.chances[-1] - UNIFORM)

    def after(self, fixtures: pd.DataFrame, margins: np.ndarray) -> np.ndarray:
        """The club is taken to stay in its present zone of the table."""
        zone = self.fans.zones[-1] if self.spec.zones else 0
        symbols = self.spec.encode(fixtures, margins, zone, self.fans.settings.rout)
        histories = self.latest
        chances = np.empty((len(fixtures), len(UNIFORM)))
        for match, gap in enumerate(np.diff(fixtures.day, prepend=self.fans.days[-1])):
            expected = self.hmm.start if gap > CLOSE_SEASON_DAYS else histories @ self.hmm.transitions
            histories = self.hmm.observe(expected, symbols[:, match])
            chances[match] = self.hmm.by_state(histories.mean(axis=0))
        return chances
