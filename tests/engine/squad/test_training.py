import fit_squad
import numpy as np
import pandas as pd
import pytest

from manager_desk.engine import rate_players
from manager_desk.engine.squad.football import ROLES
from manager_desk.engine.squad.network import shipped_network
from manager_desk.engine.squad.ratings import RatingMethod, rate
from manager_desk.engine.squad.training import agreement, fit_coach_weights
from manager_desk.engine.tables import MARKS
from manager_desk.errors import NeedsData
from tests.invented_players import invent_players


def test_backpropagation_through_the_fuzzy_stage_gives_the_true_gradient():
    random = np.random.default_rng(0)
    marks = invent_players(13).iloc[1:][list(MARKS)].to_numpy()
    network = shipped_network().moved(random.uniform(0.001, 0.01, shipped_network().parameters.shape))
    direction = random.normal(size=network.parameters.shape[1])
    wanted = np.full(len(marks), 60)
    error, gradient = network.backward(marks, 0, wanted)
    nudged, _ = network.moved(1e-8 * direction[None]).backward(marks, 0, wanted)
    assert (nudged - error) / 1e-8 == pytest.approx(gradient @ direction, rel=1e-4)


def test_a_coach_who_marks_high_and_loves_stamina_is_learnt():
    def marked(players):
        return players.assign(overall=rate_players(players).rating + 6 + 0.2 * (players.stamina - 60))

    trial = fit_coach_weights(marked(invent_players(30)))
    strangers = marked(invent_players(60, seed=1))
    method = RatingMethod(coach_steps=trial.coach_steps)
    blind = strangers.drop(columns="overall")
    ours, shipped = (
        agreement(rate_players(blind, method=m).rating, strangers.overall) for m in (method, RatingMethod())
    )
    assert trial.wins
    assert ours.mean_error < shipped.mean_error / 2
    only_overall = pd.DataFrame({"positions": ["CM"], "overall": [70]})
    assert rate_players(only_overall, method=method).rating.item() == pytest.approx(70, abs=3)


def test_noise_around_the_shipped_ratings_does_not_win():
    players = invent_players(20)
    noisy = rate_players(players).rating + np.resize([2, -2, -2, 2], len(players))
    assert not fit_coach_weights(players.assign(overall=noisy)).wins


def test_too_few_ratings_are_named():
    with pytest.raises(NeedsData, match="So far 9 have both"):
        fit_coach_weights(invent_players(9, overall=True))


def test_agreement_is_mean_error_mse_and_r():
    fit = agreement(pd.Series([1.0, 2, 3, np.nan]), pd.Series([2.0, 4, 6, 8]))
    assert (fit.players, fit.mean_error, fit.mse, fit.r) == pytest.approx((3, 2, 14 / 3, 1))
    assert np.isnan(agreement(pd.Series([1.0, 1]), pd.Series([2.0, 3])).r)


def test_the_script_refits_a_network_from_a_table():
    players = invent_players(650, overall=True)
    by_role = rate(players).by_role - fit_squad.OVERALL_BONUS
    table = players.join(by_role.rename(columns=lambda role: f"rating_{role.lower()}"))
    network = fit_squad.fit_network(table)
    marks = invent_players(13, seed=1).iloc[1:][list(MARKS)].to_numpy()
    refitted = network.rules[0].infer(network.scores(marks, 0))
    assert refitted == pytest.approx(RatingMethod().apply(marks)[1][0], abs=1.2)
    assert fit_squad.typical_marks(table)["means"][ROLES.index("GK"), MARKS.index("gk_diving")] > 60


def test_the_monotone_precision_keeps_positive_ties_and_drops_negative_ones():
    chain = np.array([[2.0, -1, 0], [-1, 2, -1], [0, -1, 2]])
    assert fit_squad.monotone_precision(np.linalg.inv(chain)) == pytest.approx(chain)
    assert fit_squad.monotone_precision(np.array([[4.0, -1], [-1, 2]])) == pytest.approx(np.diag([0.25, 0.5]))
