"""Marks in, ratings out: blanks are estimated, a network gives four scores, and fuzzy rules combine them."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.interval import Z_80
from manager_desk.engine.models.fuzzy import Mamdani, Sugeno
from manager_desk.engine.squad.football import ALL_MARKS, KEEPER, KEEPING_MARKS, ROLES, SCORES, first_roles
from manager_desk.engine.squad.imputation import impute, role_distributions
from manager_desk.engine.squad.network import RatingNetwork, shipped_network
from manager_desk.engine.squad.paper import LEARNING_RATE, paper_scores
from manager_desk.engine.squad.rules import PAR, paper_rules
from manager_desk.engine.tables import PLAYERS
from manager_desk.progress import Progress, unwatched

FULL_MARKS_SPREAD = 1  # about the root mean square error against published ratings when nothing is blank
PROVISIONAL_RANGE = 3.5  # points from low to high; full marks give two
UNKNOWN = -1  # below any rating, so that it is never the best
BATCH_SIZE = 4000  # players, so that a long scouting list takes little more memory than its answer

RATING = Column("rating", Kind.NUMBER, help="Out of 100", decimals=1)
RATINGS = Table(
    "ratings",
    (
        *(
            Column(score, Kind.NUMBER, score.removesuffix("_score").capitalize(), decimals=1)
            for score in SCORES
        ),
        RATING,
        Column("low", Kind.NUMBER),  # the ends of the rating's 80% range
        Column("high", Kind.NUMBER),
        Column("role", Kind.CHOICE, choices=tuple(ROLES)),
    ),
)


@dataclass(frozen=True)
class RatingMethod:
    par: float = PAR  # the club's level: where Very good begins
    coach_steps: tuple[float, ...] = ()  # steps from the shipped network, learnt from a coach's ratings
    paper: bool = False
    learning_rate: float = LEARNING_RATE  # of the paper's network

    @cached_property
    def network(self) -> RatingNetwork:
        return (
            shipped_network().moved(np.array([self.coach_steps])) if self.coach_steps else shipped_network()
        )

    @cached_property
    def coach_bias(self) -> float:
        """How much higher the coach marks than the shipped network does. Overall marks include it."""
        if self.paper or not self.coach_steps:
            return 0
        usual = np.array([role_distributions()[role].mean for role in ROLES])
        marks = (usual[:, :-1] + self.par - usual[:, -1:]).clip(0, 100)
        return float(np.diagonal(self.apply(marks)[1] - RatingMethod(self.par).apply(marks)[1]).mean())

    def rules(self, role: int) -> Sugeno | Mamdani:
        return paper_rules() if self.paper else self.network.rules[role]

    def combine(self, scores: np.ndarray, role: int) -> np.ndarray:
        """The fuzzy stage: players × scores to ratings."""
        return (self.rules(role).infer(scores + PAR - self.par) + self.par - PAR).clip(0, 100)

    def apply(self, marks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Roles × players × scores, and roles × players of ratings, from marks with no blanks."""
        if self.paper:
            scores = paper_scores(marks, self.learning_rate)
            return np.array([scores] * len(ROLES)), np.array([self.combine(scores, 0)] * len(ROLES))
        scores = np.array([self.network.scores(marks, role) for role in range(len(ROLES))])
        return scores, np.array([self.combine(each, role) for role, each in enumerate(scores)])


DEFAULT = RatingMethod()


class Ratings(NamedTuple):
    """Frames share the players' index. A player with no relevant mark is blank in all of them."""

    own: pd.DataFrame  # as RATINGS, at the player's first position
    by_role: pd.DataFrame
    marks: pd.DataFrame  # with blanks estimated


def rate_players(players: pd.DataFrame, *, method: RatingMethod = DEFAULT) -> pd.DataFrame:
    """Each player's four scores, rating and 80% range at the first listed position, on the same index."""
    checked = PLAYERS.only("positions", *ALL_MARKS).conform(players)
    checked["positions"] = checked.positions.str.upper().str.replace(" ", "").replace("", None)
    return rate(PLAYERS.only(*checked).check(checked), method).own


def rate(players: pd.DataFrame, method: RatingMethod = DEFAULT, progress: Progress = unwatched) -> Ratings:
    """Rate checked players at every role.

    One listed as DF, MF, FW or nothing is tried as each possible role, and given the best.
    """
    parts = []
    for start in range(0, max(len(players), 1), BATCH_SIZE):
        progress(start / max(len(players), 1))
        parts.append(_rate(players.iloc[start : start + BATCH_SIZE], method))
    return parts[0] if len(parts) == 1 else Ratings(*map(pd.concat, zip(*parts, strict=True)))


def is_provisional(own: pd.Series) -> bool:
    """Whether blank marks leave a row of RATINGS noticeably unsure."""
    return bool(own.high - own.low > PROVISIONAL_RANGE)


def has_only_overall(players: pd.DataFrame) -> pd.Series:
    """Who has one overall mark and no other. All but the rating itself would then be guesswork."""
    return players.overall.notna() & (players[ALL_MARKS].count(axis="columns") == 1)


def _rate(players: pd.DataFrame, method: RatingMethod) -> Ratings:
    marks = players[ALL_MARKS].to_numpy(float, copy=True)
    marks[:, -1] -= method.coach_bias
    might_be = _first_roles(players.positions, marks)
    owner, tried_as = np.nonzero(might_be)
    filled, spreads = impute(marks[owner], tried_as, method.network.importance)
    scores, ratings = method.apply(filled)
    ratings = np.where(np.isnan(spreads), UNKNOWN, ratings.T)
    firsts = np.searchsorted(owner, np.arange(len(players)))
    by_role = np.maximum.reduceat(ratings, firsts)
    role = np.where(might_be, by_role, UNKNOWN).argmax(axis=1)
    best = np.lexsort((-ratings[np.arange(len(owner)), role[owner]], owner))[firsts]
    rating = ratings[best, role]
    reach = Z_80 * np.hypot(spreads[best, role], FULL_MARKS_SPREAD)
    rated = rating != UNKNOWN

    def frame(values: np.ndarray, columns: list[str]) -> pd.DataFrame:
        return pd.DataFrame(np.where(rated[:, None], values.clip(0, 100), np.nan), players.index, columns)

    own = np.column_stack([scores[role, best], rating, rating - reach, rating + reach])
    roles = pd.Series(np.array(ROLES)[role], players.index, "str").where(rated).array
    return Ratings(
        frame(own, RATINGS.names[:-1]).assign(role=roles),
        frame(by_role, ROLES),
        frame(filled[best], ALL_MARKS[:-1]),
    )


def _first_roles(positions: pd.Series, marks: np.ndarray) -> np.ndarray:
    """Players × roles. With no position any role is possible, though keeper only with a keeper's marks."""
    codes, lists = pd.factorize(positions.fillna(""))
    roles = np.array([np.isin(ROLES, first_roles(listed) or ROLES) for listed in lists], bool)
    roles = roles.reshape(-1, len(ROLES))[codes]
    keeps = ~np.isnan(marks[:, np.isin(ALL_MARKS, KEEPING_MARKS)]).all(axis=1)
    roles[:, ROLES.index(KEEPER)] &= keeps | (roles.sum(axis=1) == 1)
    return roles
