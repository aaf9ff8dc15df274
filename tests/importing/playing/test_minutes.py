"""Minutes that a sheet does not give are not nought."""

from manager_desk.queries.squad.totals import recent_minutes
from manager_desk.records.club import Club
from tests.importing.playing.conftest import DAYS, grid

TOP = ",".join(["Player", *DAYS])


def test_an_unused_substitute_does_not_make_a_match_timed(season):
    season.take(grid(TOP, "X", "X,U,X", "X,X,X", "U,X,U"))
    assert recent_minutes(Club(season.desk), None, None).empty


def test_a_match_with_unknown_minutes_is_not_in_a_players_trend(season):
    season.take(grid(TOP, "90", "70,90,90", "90,90,90", "sub,U,"))
    trends = recent_minutes(Club(season.desk), None, None).tolist()
    assert [70, 90, 90] in trends
    assert [0, 0] in trends
