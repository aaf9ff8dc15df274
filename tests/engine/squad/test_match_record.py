import pandas as pd
import pytest

from manager_desk.engine.squad.match_record import MatchRecord, MatchRole, Part, stored_record
from manager_desk.errors import BadValue
from manager_desk.queries.squad.record import OWN_RECORD


@pytest.fixture
def record():
    starters = [Part(f"Starter {number}", role=MatchRole.STARTED) for number in range(11)]
    return MatchRecord([*starters, Part("First"), Part("Second")])


def test_a_substitute_can_be_substituted_and_the_place_still_lasts_the_match(record):
    starter, *_, first, second = record.parts
    record.bring_on(first, starter)
    record.bring_on(second, first)
    first.came_on = 20
    second.came_on = 75
    assert [record.minutes(part) for part in (starter, first, second)] == [20, 55, 15]


def test_a_shorter_match_has_earlier_substitutions(record):
    record.length = 60
    record.bring_on(record.parts[11], record.parts[0])
    assert sum(map(record.minutes, record.players)) == 11 * 60
    assert record.parts[11].came_on < 60


def test_taking_a_substitute_out_gives_the_starter_the_whole_match(record):
    record.bring_on(record.parts[11], record.parts[0])
    record.take_out(record.parts[11])
    assert record.minutes(record.parts[0]) == 90


def test_nobody_replaces_a_player_who_was_sent_off(record):
    starter = record.parts[0]
    starter.red = 1
    starter.sent_off_in = 30
    record.bring_on(record.parts[11], starter)
    with pytest.raises(BadValue, match="was sent off"):
        record.check_line_up()


def test_a_stored_line_up_keeps_its_minutes_and_knows_its_length():
    rows = {"player": list("ABCD"), "started": [1, 1, 1, 0], "minutes": [80, 80, 50, 30], "played": True}
    record = stored_record(OWN_RECORD.conform(pd.DataFrame(rows).assign(date="2025-01-04")))
    assert (record.length, [record.minutes(part) for part in record.parts]) == (80, [80, 80, 50, 30])
