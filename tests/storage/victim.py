"""A process that makes one change to a club file, for test_kills.py to kill half-way."""

import sys
from datetime import date
from pathlib import Path

import numpy as np
import pandas as pd

from manager_desk.engine.tables import MARKS
from manager_desk.records.appearances import APPEARANCES
from manager_desk.records.matches import MATCHES
from manager_desk.records.players import PLAYERS
from manager_desk.storage import database
from manager_desk.storage.backups import backups_of
from manager_desk.storage.club_file import ClubFile

DAY = date(2027, 1, 1)


def importing(path):
    marks = np.random.default_rng(0).integers(1, 99, (12_000, len(MARKS)))  # more than SQLite's cache holds
    players = pd.DataFrame(marks, columns=MARKS).assign(name="A scouted player " * 8, pool="scouted")
    line_ups = players.head(2_000).assign(date=DAY, player=[f"Guest {number}" for number in range(2_000)])
    file = ClubFile(path)
    yield
    with file.change("Import", DAY, backup="before an import") as change:
        change.add(PLAYERS, players)
        change.add(APPEARANCES, line_ups)
        change.update(MATCHES, {1: {"attendance": 7}})


def editing(path):
    file = ClubFile(path)
    yield
    with file.change("Edit", DAY) as change:
        change.update(MATCHES, {row: {"attendance": 7} for row in range(1, 2000, 50)})


def restoring(path):
    file = ClubFile(path)
    yield
    file.restore(backups_of(path)[0])


def migrating(path):
    """To a format that the test has invented, beside the club file."""
    database.SCHEMA, database.FORMAT = path.with_name("schema"), database.FORMAT + 1
    yield
    ClubFile(path)


if __name__ == "__main__":
    work = globals()[sys.argv[1]](Path(sys.argv[2]))
    next(work)
    print("ready", flush=True)
    next(work, None)
    print("done", flush=True)
