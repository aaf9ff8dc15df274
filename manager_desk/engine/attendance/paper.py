"""The two models of Şahin and Erol (2017), which forecast the share of capacity from four inputs."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
import pandas as pd
from msgspec import Meta, Struct

from manager_desk.engine.attendance.features import MatchFeatures
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.models.anfis import Anfis, Clustering, train_anfis
from manager_desk.engine.models.network import Network, Training, train_levenberg_marquardt

INPUTS = ("day", "km", "home", "away")  # the last two are points ratios
VALIDATION_SHARE = 0.15  # the default of MATLAB's random division

_ERROR = "The root mean squared error, as a share of capacity"
NETWORKS = Table(
    "networks",
    (
        Column("network", Kind.INTEGER),
        Column("best", Kind.INTEGER, "Best step", "The step whose weights are kept"),
        Column("training", Kind.SHARE, help=_ERROR, decimals=1),
        Column("validation", Kind.SHARE, help=_ERROR, decimals=1),
    ),
)
ANFIS_RULES = Table(
    "rules",
    (
        Column("rule", Kind.INTEGER),
        Column("day", Kind.INTEGER, "If near"),  # Monday is 0
        Column("km", Kind.INTEGER, "Km"),
        Column("home", Kind.SHARE, "Home", "The home side's points ratio"),
        Column("away", Kind.SHARE, "Away", "The visitors' points ratio"),
        Column(
            "base", Kind.NUMBER, "Then the share is", "Of capacity, before the inputs are added", decimals=2
        ),
        *(
            Column(f"{name}_slope", Kind.NUMBER, label, "Times that input, scaled from 0 to 1", decimals=2)
            for name, label in zip(INPUTS, ("+ day ×", "+ distance ×", "+ home ×", "+ away ×"), strict=True)
        ),
    ),
)


class PaperSettings(Struct, frozen=True, kw_only=True):
    """The defaults are the paper's Tables 2 and 3. Networks vary by seed, so several are averaged."""

    layers: Annotated[int, Meta(ge=1, le=5)] = 3
    neurons: Annotated[int, Meta(ge=1, le=30)] = 9
    iterations: Annotated[int, Meta(ge=1, le=1000)] = 1000
    networks: Annotated[int, Meta(ge=1, le=25)] = 5
    radius: Annotated[float, Meta(ge=0.1, le=2)] = 0.85
    squash: Annotated[float, Meta(ge=0.5, le=3)] = 1.0
    accept: Annotated[float, Meta(ge=0.01, le=1)] = 0.5
    reject: Annotated[float, Meta(ge=0.01, le=1)] = 0.15
    epochs: Annotated[int, Meta(ge=1, le=500)] = 50


@dataclass(frozen=True)
class InputScaler:
    """Maximum linear standardisation, from the training matches alone."""

    farthest: float
    usual_km: float  # stands in for an unknown distance
    usual_capacity: float  # and for an unknown capacity

    @classmethod
    def of(cls, past: MatchFeatures) -> "InputScaler":
        km = past.km[past.km > 0]
        capacities = past.capacity[past.capacity > 0]
        capacity = capacities[-1] if len(capacities) else past.crowd.max()
        return cls(km.max(), km.mean(), capacity) if len(km) else cls(1, 0, capacity)

    def inputs(self, matches: MatchFeatures) -> np.ndarray:
        """The day (Monday is 1 of 7), the distance, and each side's points won ÷ points possible."""
        km = np.nan_to_num(matches.km, nan=self.usual_km)
        ratios = matches.own_ratio, matches.opponent_ratio
        return np.column_stack([(matches.weekday + 1) / 7, km / self.farthest, *ratios])

    def unscaled(self, inputs: np.ndarray) -> np.ndarray:
        """Rows × INPUTS in their own units: the day from 1 to 7, kilometres, and ratios from 0 to 1."""
        return inputs * (7, self.farthest, 1, 1)

    def capacity(self, matches: MatchFeatures) -> np.ndarray:
        return np.nan_to_num(matches.capacity, nan=self.usual_capacity)


@dataclass(frozen=True)
class PaperNetwork:
    scaler: InputScaler
    network: Network
    trainings: list[Training]
    middle: float  # as in MATLAB, the network itself sees inputs and shares between −1 and 1
    half_range: float

    def __call__(self, coming: MatchFeatures) -> np.ndarray:
        inputs = 2 * self.scaler.inputs(coming) - 1
        outputs = np.mean([self.network.forward(each.weights, inputs)[:, 0] for each in self.trainings], 0)
        return (self.middle + self.half_range * outputs) * self.scaler.capacity(coming)

    def learning_curves(self) -> list[np.ndarray]:
        """For each network, its training and validation RMSE at each step, as shares of capacity."""
        return [self.half_range * np.sqrt([each.errors, each.validation_errors]) for each in self.trainings]

    def best_steps(self) -> pd.DataFrame:
        """As NETWORKS."""
        rows = []
        for number, (training, validation) in enumerate(self.learning_curves(), 1):
            best = validation.argmin()
            rows.append((number, best, training[best], validation[best]))
        return pd.DataFrame(rows, columns=NETWORKS.names)


@dataclass(frozen=True)
class PaperAnfis:
    scaler: InputScaler
    system: Anfis
    errors: np.ndarray  # the mean squared error of the share in each epoch

    def __call__(self, coming: MatchFeatures) -> np.ndarray:
        return self.system.predict(self.scaler.inputs(coming)) * self.scaler.capacity(coming)

    def learning_curve(self) -> np.ndarray:
        """The RMSE in each epoch, as a share of capacity."""
        return np.sqrt(self.errors)

    def rules(self) -> pd.DataFrame:
        """As ANFIS_RULES."""
        day, km, home, away = self.scaler.unscaled(self.system.centres).T
        *slopes, base = self.system.consequents.T
        weekday = np.clip(day.round() - 1, 0, 6).astype(int)
        columns = np.arange(1, len(day) + 1), weekday, np.maximum(km, 0), home, away, base, *slopes
        return pd.DataFrame(dict(zip(ANFIS_RULES.names, columns, strict=True)))

    def fuzzy_sets(self) -> tuple[np.ndarray, np.ndarray]:
        """A grid of values × INPUTS in their own units, and its memberships as values × rules × INPUTS."""
        grid = np.tile(np.linspace(0, 1, 101)[:, None], len(INPUTS))
        return self.scaler.unscaled(grid), self.system.memberships(grid)


def fit_network(past: MatchFeatures, settings: PaperSettings, seed: int = 0) -> PaperNetwork:
    scaler = InputScaler.of(past)
    rng = np.random.default_rng(seed)
    inputs = 2 * scaler.inputs(past) - 1
    shares = past.crowd / scaler.capacity(past)
    middle = (shares.max() + shares.min()) / 2
    half_range = max(np.ptp(shares) / 2, 1e-6)
    network = Network((len(INPUTS), *[settings.neurons] * settings.layers, 1))
    trainings = [
        train_levenberg_marquardt(
            network,
            network.first_weights(rng),
            inputs,
            (shares - middle) / half_range,
            validating=rng.permutation(len(past)) < round(VALIDATION_SHARE * len(past)),
            steps=settings.iterations,
        )
        for _ in range(settings.networks)
    ]
    return PaperNetwork(scaler, network, trainings, middle, half_range)


def fit_anfis(past: MatchFeatures, settings: PaperSettings) -> PaperAnfis:
    scaler = InputScaler.of(past)
    clustering = Clustering(settings.radius, settings.squash, settings.accept, settings.reject)
    shares = past.crowd / scaler.capacity(past)
    return PaperAnfis(scaler, *train_anfis(scaler.inputs(past), shares, clustering, settings.epochs))
