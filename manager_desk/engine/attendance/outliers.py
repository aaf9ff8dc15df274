"""The recorded crowds that the model does not believe, and what may be wrong with each."""

from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from manager_desk.engine.attendance.features import MatchFeatures
from manager_desk.engine.attendance.model import SUSPECT_Z_SCORE, CrowdModel
from manager_desk.engine.attendance.terms import in_pandemic

DIGIT_TOLERANCE = (
    0.3  # in logs: this close to ten times or a tenth of the expected is a digit too many or few
)


class OutlierKind(Enum):
    DIGIT_MISSING = auto()
    TENFOLD = auto()  # as likely a bigger stadium that nobody named as a digit too many
    PANDEMIC = auto()
    TOO_SMALL = auto()
    TOO_LARGE = auto()


class CrowdOutlier(NamedTuple):
    expected: float  # from all the other crowds
    kind: OutlierKind


def crowd_outliers(model: CrowdModel) -> dict[int, CrowdOutlier]:
    """By the match's label."""
    found = _described(model.past[model.suspect], model.posterior.residuals[model.suspect])
    if play_offs := model.play_offs:
        expected = model.process(play_offs)
        residuals = np.log(play_offs.crowd) - (expected.mean - model.play_off_lift)
        is_odd = np.abs(residuals) > SUSPECT_Z_SCORE * np.sqrt(expected.covariance.diagonal())
        is_odd &= ~play_offs.moved
        found |= _described(play_offs[is_odd], residuals[is_odd])
    return found


def _described(odd: MatchFeatures, residuals: np.ndarray) -> dict[int, CrowdOutlier]:
    rows = zip(odd.match, odd.crowd, residuals, in_pandemic(odd.day), strict=True)
    return {
        int(match): CrowdOutlier(crowd / np.exp(residual), _kind(residual, pandemic))
        for match, crowd, residual, pandemic in rows
    }


def _kind(residual: float, pandemic: bool) -> OutlierKind:
    if abs(abs(residual) - np.log(10)) < DIGIT_TOLERANCE:
        return OutlierKind.TENFOLD if residual > 0 else OutlierKind.DIGIT_MISSING
    if residual >= 0:
        return OutlierKind.TOO_LARGE
    return OutlierKind.PANDEMIC if pandemic else OutlierKind.TOO_SMALL
