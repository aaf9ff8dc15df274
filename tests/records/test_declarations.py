"""Whatever a club file stores is declared in records, once."""

import pkgutil
from importlib import import_module

import pandas as pd
import pytest

from manager_desk import records
from manager_desk.records.club import Club
from manager_desk.records.imports import origins_of
from manager_desk.records.matches import MATCHES
from manager_desk.storage.change import sources
from manager_desk.storage.documents import Document, tag_of
from manager_desk.storage.identities import ACCOUNT_NAMES, CLUB_NAMES, LINE_NAMES, VENUE_NAMES
from manager_desk.storage.layout import table_names
from manager_desk.storage.stored import Stored
from manager_desk.ui.tab import TABS

MODULES = [
    import_module(each.name) for each in pkgutil.walk_packages(records.__path__, f"{records.__name__}.")
]
STORED = {each for module in MODULES for each in vars(module).values() if isinstance(each, Stored)}


def test_every_table_of_the_file_is_declared(desk):
    of_names = {names.aliases for names in (ACCOUNT_NAMES, CLUB_NAMES, LINE_NAMES, VENUE_NAMES)}
    declared = {name for table in (*STORED, origins_of(MATCHES)) for name in sources(table)}
    assert set(table_names(desk.file._db)) <= declared | of_names | {CLUB_NAMES.table, "documents"}


def test_every_setting_is_declared_there_under_its_own_tag():
    for entry in TABS.values():
        entry.pages()
    kinds = [kind for kind in Document.__subclasses__() if kind.__module__.startswith("manager_desk")]
    assert [kind for kind in kinds if not kind.__module__.startswith(records.__name__)] == []
    assert len({tag_of(kind) for kind in kinds}) == len(kinds)


@pytest.mark.parametrize("table", sorted(STORED, key=lambda table: table.name), ids=lambda table: table.name)
def test_what_is_known_only_grows_and_ends_as_the_whole_table(sample_desk, table):
    rows = Club(sample_desk).stored(table)
    known = [table.known(rows, pd.Timestamp(day)) for day in ("1990-01-01", "2026-10-15", "2199-01-01")]
    assert set(known[0].index) <= set(known[1].index) <= set(known[2].index)
    pd.testing.assert_frame_equal(known[-1][table.names], rows[table.names], check_like=True)
