"""LightGBM's settings, searched for on earlier periods and judged on later ones."""

from dataclasses import dataclass, replace

import numpy as np

from manager_desk.engine.finance.learners import (
    FEWEST_EXAMPLES,
    STANDARD_BOOSTING,
    boosting_forecast,
    training_set,
)
from manager_desk.engine.finance.methods import prepare_recent
from manager_desk.engine.models.boosting import Boosting
from manager_desk.engine.models.fruit_fly import fruit_fly_search
from manager_desk.engine.models.measures import mean_absolute_error
from manager_desk.errors import NeedsData
from manager_desk.progress import Progress, unwatched

# The parameters that the paper lists, each with the range searched. Whole bounds give whole settings.
SEARCHED: dict[str, tuple[float, float]] = {
    "num_leaves": (3, 31),
    "learning_rate": (0.01, 0.2),
    "max_depth": (2, 8),
    "max_bin": (15, 127),
    "min_data_in_leaf": (5, 100),
    "feature_fraction": (0.4, 1.0),
    "bagging_fraction": (0.4, 1.0),
    "num_iterations": (20, 150),
}
CLEAR_WIN = 0.01  # a smaller gain on the later periods is put down to luck


@dataclass(frozen=True)
class Tuning:
    """Errors are shares of those of the standard settings."""

    settings: Boosting
    curve: np.ndarray  # on the earlier periods, after each round
    later_error: float

    @property
    def wins(self) -> bool:
        return self.later_error < 1 - CLEAR_WIN


def tune(history: np.ndarray, season: int, goss: bool = False, progress: Progress = unwatched) -> Tuning:
    """The last half-year judges, and the half-year before it guides the search."""
    length = max(1, season // 2)
    searching = _Holdout(history[:, :-length], season, length)
    judging = _Holdout(history, season, length)

    def settings(values: np.ndarray) -> Boosting:
        pairs = zip(SEARCHED.items(), values.tolist(), strict=True)
        chosen = {
            name: round(value, 3 if isinstance(low, float) else None) for (name, (low, _)), value in pairs
        }
        return replace(STANDARD_BOOSTING, goss=goss, **chosen)

    bounds = np.array(list(SEARCHED.values()))
    search = fruit_fly_search(lambda values: searching.error(settings(values)), bounds, progress=progress)
    return Tuning(settings(search.best), search.curve, judging.error(settings(search.best)))


class _Holdout:
    """The last periods of a history, to be forecast from those before them."""

    def __init__(self, history: np.ndarray, season: int, length: int) -> None:
        has_history, prepared = prepare_recent(history[:, :-length], season)
        examples = training_set(prepared, length) if prepared else None
        if not (prepared and examples) or len(examples.departures) < FEWEST_EXAMPLES:
            raise NeedsData("The books are too short to tune on. It takes a little over two years of months.")
        self._prepared = prepared
        self._examples = examples
        self._actual = history[has_history, -length:]
        self._standard = self._miss(STANDARD_BOOSTING)

    def error(self, settings: Boosting) -> float:
        return self._miss(settings) / self._standard if self._standard > 0 else 1.0

    def _miss(self, settings: Boosting) -> float:
        return mean_absolute_error(
            self._actual, self._prepared.restore(boosting_forecast(self._examples, settings))
        )
