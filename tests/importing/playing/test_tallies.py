"""A line that counts a grid's players is no player."""

import pytest

from tests.importing.conftest import table
from tests.importing.playing.conftest import DAYS, NAMES, record

ELEVEN = NAMES[:11]


@pytest.mark.parametrize(
    ("mark", "tally", "is_turned"),
    [("X", 11, False), ("X", 11, True), (1, 11, False), (90, 990, False), (90, 990, True)],
)
def test_a_tally_is_known_by_its_figures(season, mark, tally, is_turned):
    rows = [["Date" if is_turned else "Player", *DAYS], *([name, *[mark] * 3] for name in ELEVEN)]
    rows.append(["On the pitch", *[tally] * 3])
    header, *body = zip(*rows, strict=True) if is_turned else rows
    season.take(table(",".join(header), body), "appearances.csv")
    assert set(record(season).index) == {(day, name) for day in DAYS for name in ELEVEN}


def test_the_number_eleven_is_a_player(season):
    rows = [[name, *[shirt] * 3] for shirt, name in enumerate(NAMES, 1)]
    season.take(table(",".join(["Player", *DAYS]), rows), "appearances.csv")
    assert len(record(season)) == 3 * len(NAMES)
