"""formats/N.club was saved in format N, and is never changed once that format is released."""

import shutil
import sqlite3
from contextlib import closing
from datetime import date
from importlib import import_module
from pathlib import Path

import pytest

from manager_desk.controllers.overview.week import this_week
from manager_desk.controllers.plans.page import plans_view
from manager_desk.engine.plans.changes import ChangeLine, CupRun, Division
from manager_desk.records import opening
from manager_desk.records.bank import TRANSACTIONS
from manager_desk.records.club import Club
from manager_desk.records.matches import MATCHES
from manager_desk.records.plans import Plan
from manager_desk.storage import database
from manager_desk.storage.documents import Document, tag_of
from manager_desk.storage.layout import table_names
from manager_desk.ui.tab import TABS

NOW_ROWS = {"season", "import rows", "import payments"}  # each upgrade has tests of its own


def row_counts(path):
    with closing(sqlite3.connect(path)) as db:
        return {table: db.execute(f"SELECT count(*) FROM {table}").fetchone()[0] for table in table_names(db)}


def settings(path):
    with closing(sqlite3.connect(path)) as db:
        return {kind for (kind,) in db.execute("SELECT kind FROM documents")}


@pytest.mark.parametrize("version", range(1, database.FORMAT + 1))
def test_a_club_file_of_every_format_opens_whole(version, tmp_path):
    path = Path(shutil.copy(Path(__file__).with_name("formats") / f"{version}.club", tmp_path))
    saved = row_counts(path)
    saved_settings = settings(path)
    desk = opening.open_club(path)
    club = Club(desk)

    now = row_counts(path)
    paid = club.table(TRANSACTIONS).value  # in format 1, each was an amount of its own
    assert all(
        now[table] >= count
        for table, count in saved.items()
        if table not in ("documents", "amounts", "scenarios")
    )
    assert now["amounts"] + len(paid) == 500
    assert (club.name, club.profile.currency) == ("Wrenfield Town", "GBP")
    assert (club.table(MATCHES).attendance.sum(), round(club.ledger.value.sum() + paid.sum(), 2)) == (
        34_942,
        2_189_880.59,
    )
    assert (club.squad.finishing.sum(), club.votes.votes.sum()) == (922.0, 1_106)
    for part in ("commands", "importing", "reports"):
        import_module(f"manager_desk.ui.{part}")
    for entry in TABS.values():
        entry.pages()  # which declares their documents
    kinds = {tag_of(kind): kind for kind in Document.__subclasses__()}
    assert sum(len(club.documents(kind)) for kind in kinds.values()) == now["documents"]
    assert settings(path) >= saved_settings - NOW_ROWS
    assert all(tile.is_known for tile in this_week(club).tiles)
    desk.file.close()


def test_scenarios_become_plans(tmp_path):
    desk = opening.open_club(Path(shutil.copy(Path(__file__).with_name("formats") / "1.club", tmp_path)))
    plans = Club(desk).documents(Plan)
    assert list(plans) == ["Promotion", "Relegation", "A cup run", "A lost sponsor"]
    assert plans["Promotion"].changes[0] == Division(move=1, rise=0.45, since=date(2027, 7, 1))
    assert plans["A cup run"].changes == (CupRun(home_ties=2),)
    assert plans["A lost sponsor"].changes == (ChangeLine(line="sponsorship", rise=-0.25),)
    assert all(plans_view(Club(desk), name).headline.figures for name in plans)
    desk.file.close()


def test_the_shipped_sample_club_is_what_its_script_invents(sample_file, tmp_path):
    desk = opening.open_sample(tmp_path)
    desk.file.close()
    assert row_counts(desk.file.path) == row_counts(sample_file)
