"""Gradient-boosted trees (LightGBM) on plain arrays: one thread, and the same trees from the same data."""

import sys
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Literal

import numpy as np

from manager_desk.errors import DeskError

if TYPE_CHECKING:
    from lightgbm import Booster

_OPENMP_REMEDIES = {
    "darwin": "Install it with “brew install libomp”.",
    "linux": "Install your system's package of it, such as libgomp1.",
    "win32": "Install Microsoft's Visual C++ Redistributable.",
}
_ALWAYS = {
    "num_threads": 1,
    "deterministic": True,
    "force_col_wise": True,
    "seed": 0,
    "verbosity": -1,
    "min_data_in_bin": 1,
}


@dataclass(frozen=True)
class Boosting:
    """The settings, under LightGBM's own names."""

    objective: Literal["l1", "l2"] = "l2"
    num_iterations: int = 80
    learning_rate: float = 0.08
    num_leaves: int = 7
    max_depth: int = 6
    max_bin: int = 63
    min_data_in_leaf: int = 20
    feature_fraction: float = 1.0
    bagging_fraction: float = 1.0  # of the rows; under GOSS, half by size of gradient and half at random
    goss: bool = False


@dataclass(frozen=True)
class Trees:
    """F(x) = Σ f_m(x), each tree f_m fitted to the gradient of the loss left by those before it."""

    booster: "Booster"

    def predict(self, inputs: np.ndarray) -> np.ndarray:
        return np.asarray(self.booster.predict(inputs, num_threads=1)) if len(inputs) else np.empty(0)


def fit_trees(inputs: np.ndarray, target: np.ndarray, settings: Boosting) -> Trees:
    """`inputs` is rows × features, with at least two rows. NaN is a missing input."""
    try:
        import lightgbm  # slow to import
    except OSError as error:
        remedy = _OPENMP_REMEDIES.get(sys.platform, _OPENMP_REMEDIES["linux"])
        raise DeskError(f"The money forecast needs the OpenMP library. {remedy}") from error

    parameters = _ALWAYS | asdict(settings)
    # With fewer rows than two full leaves, LightGBM would predict one constant.
    parameters["min_data_in_leaf"] = max(1, min(settings.min_data_in_leaf, len(target) // 6))
    share = min(1.0, max(settings.bagging_fraction, 4 / len(target)))  # it cannot learn from an empty sample
    if parameters.pop("goss"):
        sampling = {"data_sample_strategy": "goss", "top_rate": share / 2, "other_rate": share / 2}
        parameters |= sampling | {"bagging_fraction": 1.0}
    else:
        parameters |= {"bagging_fraction": share, "bagging_freq": 1}
    # Otherwise the booster is written out as text and read back.
    return Trees(lightgbm.train(parameters, lightgbm.Dataset(inputs, target), keep_training_booster=True))
