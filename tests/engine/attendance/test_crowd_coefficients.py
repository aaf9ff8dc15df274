import msgspec
import numpy as np
from crowd_study.fitting import first_coefficients, improved
from crowd_study.trials import PastForecast

from manager_desk.engine.attendance.features import match_features
from manager_desk.engine.attendance.model import fit_crowds, shipped_coefficients
from manager_desk.engine.league.matches import tidy_matches
from tests.invented_crowds import US, grounds, league_with_crowds


def trials(seeds):
    clubs = [match_features(tidy_matches(league_with_crowds(2, seed=seed)), US, grounds()) for seed in seeds]
    return [
        PastForecast("invented", "all crowds", club, known) for club in clubs for known in range(3, len(club))
    ]


def names(coefficients):
    return {part: set(coefficients) for part, coefficients in msgspec.structs.asdict(coefficients).items()}


def test_there_is_a_shipped_coefficient_for_every_term_and_no_other():
    assert names(shipped_coefficients()) == names(first_coefficients(trials([0])[0].past))


def test_fitting_finds_the_true_causes_and_helps_with_other_clubs():
    def error(coefficients):
        means = [fit_crowds(t.past, coefficients=coefficients).demand(t.coming).mean for t in unseen]
        return np.abs(np.concatenate(means) - np.log([t.coming.crowd[0] for t in unseen])).mean()

    seen = trials(range(8))
    unseen = trials(range(8, 12))
    first = first_coefficients(seen[0].past)
    fitted = improved(improved(first, seen, 1), seen, 1)
    assert fitted.effects["midweek"] < 0 < fitted.effects["derby"]
    assert error(fitted) < 0.95 * error(first)
