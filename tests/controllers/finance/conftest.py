from datetime import date

import pytest

from manager_desk.records.club import Club
from manager_desk.records.edits import Edit


@pytest.fixture
def club(desk):
    """Home Town on 4 January 2027."""
    desk.as_of = date(2027, 1, 4)
    return Club(desk)


@pytest.fixture
def add(desk):
    return lambda table, rows: desk.apply(Edit("Add", lambda change: change.add(table, rows)))
