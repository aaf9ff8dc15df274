import numpy as np
import pytest

from manager_desk.engine import rate_players
from manager_desk.engine.squad.football import SCORES
from manager_desk.engine.squad.paper import group_means
from manager_desk.engine.squad.ratings import RatingMethod
from manager_desk.engine.squad.rules import CONCLUSIONS, class_of, paper_rules
from manager_desk.engine.tables import MARKS
from tests.invented_players import invent_players

CLASSES = "BAVE"
PRINTED_RULES = """
    BBBB:B BBBV:B BBVB:B BVBB:B VBBB:B BBBA:B BBAB:B BABB:B ABBB:B BBBE:B BBEB:B BEBB:B
    EBBB:B BBVV:A BVVB:A VVBB:A VVVB:V BAAA:A EEAB:V AABB:B ABBA:B BBBE:B BBAB:B EEBE:E
"""
# Base, physical, mental and skill, as printed. The paper calls all five very good, but its own rules
# make Falcao and Di María exceptional.
PRINTED_PLAYERS = {
    "Rooney": (77, 79, 82, 69, "V"),
    "Van Persie": (82, 73, 77, 75, "V"),
    "Falcao": (84, 85, 80, 84, "E"),
    "Di María": (74, 86, 84, 90, "E"),
    "Mata": (70, 75, 86, 87, "V"),
}


def test_the_256_rules_include_the_24_that_are_printed():
    assert (CONCLUSIONS.size, len(PRINTED_RULES.split())) == (256, 24)
    for rule in PRINTED_RULES.split():
        ranks = tuple(map(CLASSES.index, rule[:4]))
        middles = np.array([[25, 57, 72, 90]])[:, ranks]
        assert CLASSES[CONCLUSIONS[ranks]] == CLASSES[class_of(paper_rules().infer(middles))[0]] == rule[-1]


@pytest.mark.parametrize("name", PRINTED_PLAYERS)
def test_the_papers_five_players_are_classed_by_its_rules_and_selected(name):
    base, physical, mental, skill, expected = PRINTED_PLAYERS[name]
    rating = paper_rules().infer(np.array([[base, skill, mental, physical]]))
    assert CLASSES[class_of(rating)[0]] == expected
    assert rating[0] >= 65


def test_no_score_falls_between_two_sets():
    scores = np.repeat([[0], [49.5], [64.5], [79.5], [100]], 4, axis=1)
    assert (np.diff(paper_rules().infer(scores)) > 0).all()


def test_the_papers_network_learns_the_four_statistics():
    players = invent_players(200)
    rated = rate_players(players, method=RatingMethod(paper=True))
    assert np.abs(rated[SCORES] - group_means(players[list(MARKS)].to_numpy())).mean(axis=None) < 2.5
    assert rated.rating.to_numpy() == pytest.approx(paper_rules().infer(rated[SCORES].to_numpy()))
