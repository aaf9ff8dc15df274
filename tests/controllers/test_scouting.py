from datetime import date

import pytest

from manager_desk.controllers.squad.scouting import shortlist
from manager_desk.engine.squad.scouting import ScoutingLimits
from manager_desk.records.club import Club
from manager_desk.records.edits import Edit
from manager_desk.records.players import PLAYERS
from tests.invented_players import invent_players


def load(desk, players):
    desk.as_of = date(2027, 1, 3)
    desk.apply(Edit("Load", lambda change: change.add(PLAYERS, players)))
    return Club(desk)


def test_without_a_squad_the_list_is_ranked_by_rating_and_claims_no_points(desk):
    found = shortlist(load(desk, invent_players(30).assign(pool="scouted")), ScoutingLimits("ST", wage=500))
    assert found.rows.rating.is_monotonic_decreasing
    assert 0 < len(found.rows) == (found.rows.positions.str.contains("ST") & (found.rows.wage <= 500)).sum()
    assert "points" not in found.table.names


def test_a_signing_costs_the_fee_and_the_weeks_to_the_seasons_end(desk):
    load(desk, invent_players(20))
    club = load(desk, invent_players(30, seed=1).assign(pool="scouted", wage=400, value=1000))
    found = shortlist(club)
    assert set(found.rows.cost) == {1000 + 17 * 400}
    assert found.advice.summary.startswith("Type what you can spend")
    best = found.rows.iloc[0]
    assert best.cost_a_point == pytest.approx(7800 / best.points)
    assert best.points < 5  # a whole season of one player is worth little
    assert list(shortlist(club, money=15_000).advice.signings) == [best.name]
