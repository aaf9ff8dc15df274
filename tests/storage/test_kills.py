"""Real processes, killed at seeded moments. KILLS=60 makes it 240 in all."""

import os
import random
import shutil
import subprocess
import sys
import time
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest

from manager_desk.records.matches import MATCHES
from manager_desk.storage import database
from manager_desk.storage.backups import backups_of
from manager_desk.storage.club_file import ClubFile

KILLS = int(os.environ.get("KILLS", 2))
NEXT_FORMAT = "UPDATE matches SET attendance = attendance + 1;\nUPDATE clubs SET name = upper(name);\n"


def contents(path):
    with closing(database.connect(path)) as db:
        tables = {name: db.execute(f"SELECT * FROM {name}").fetchall() for name in database.table_names(db)}
        return database.format_of(db), tables


def run(operation, original, folder, kill_after=None):
    """Returns the club file, and for how long the change ran."""
    path = shutil.copytree(original.parent, folder) / original.name
    command = [sys.executable, Path(__file__).with_name("victim.py"), operation, path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as victim:
        assert victim.stdout.readline() == "ready\n"
        start = time.monotonic()
        if kill_after is None:
            assert victim.stdout.readline() == "done\n"
        else:
            time.sleep(kill_after)
        victim.kill()
        return path, time.monotonic() - start


@pytest.mark.parametrize("operation", ["importing", "editing", "restoring", "migrating"])
def test_a_killed_change_leaves_all_of_it_or_none(operation, sample_file, tmp_path_factory, monkeypatch):
    with closing(ClubFile(sample_file)) as file, file.change("Delete", date.today()) as change:
        change.delete(MATCHES, range(2000, 2500))  # so that there is a backup, and it differs
    schema = shutil.copytree(database.SCHEMA, sample_file.with_name("schema"))
    (schema / str(database.FORMAT + 1)).mkdir()
    (schema / str(database.FORMAT + 1) / "next.sql").write_text(NEXT_FORMAT)
    monkeypatch.setattr(database, "SCHEMA", schema)
    monkeypatch.setattr(database, "FORMAT", database.FORMAT + 1)

    scratch, moments = tmp_path_factory.mktemp("kills"), random.Random(operation)
    finished, seconds = run(operation, sample_file, scratch / "whole")
    before, after = contents(sample_file), contents(finished)
    assert before != after
    outcomes = []
    for _ in range(KILLS):
        path, _ = run(operation, sample_file, scratch / "killed", moments.uniform(0, 1.1 * seconds))
        in_transaction = path.with_name(f"{path.name}-journal").exists()
        found = contents(path)
        assert found in (before, after)
        assert all(backup.contents() for backup in backups_of(path))
        outcomes.append("mid-transaction" if in_transaction else "none" if found == before else "all")
        shutil.rmtree(path.parent)
    print(operation, {outcome: outcomes.count(outcome) for outcome in set(outcomes)})
