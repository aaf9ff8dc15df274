"""The `import` command, from its start to stored, beside a process that only reads the file."""

import os
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from unittest.mock import patch

import numpy as np
import pandas as pd
from PySide6.QtCore import QTimer

from manager_desk.controllers.details import set_details
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.tables import MARKS
from manager_desk.records.opening import start_club
from manager_desk.sheets.writing import save_table
from tests.benchmarks.timing import Timing, once, peak_megabytes
from tests.manager import Manager


def players(count):
    """Sixty columns, of which fourteen are of no use to the club."""
    random = np.random.default_rng(1)
    words = {
        "name": [f"Player {number}" for number in range(count)],
        "club": [f"Club {number % 700}" for number in range(count)],
        "position": random.choice(["GK", "CB", "LB,LWB", "CM,CDM", "ST,LW"], count),
        "wage": [f"€{wage}K" for wage in random.integers(1, 300, count)],
        **{f"note {number}": random.choice(["Left", "Right", "High", "Low"], count) for number in range(6)},
    }
    numbers = {"age": random.integers(16, 40, count)}
    for name in ("overall", *MARKS, *(f"other {number}" for number in range(8))):
        numbers[name] = random.integers(1, 100, count)
    return pd.DataFrame(words | numbers).rename(columns=lambda name: name.replace("_", " ").capitalize())


def matches(count):
    random = np.random.default_rng(1)
    number = np.arange(count)
    return pd.DataFrame(
        {
            "date": pd.Timestamp("1990-01-06") + pd.to_timedelta(number // 100, "D"),
            "home": [f"{chr(65 + n % 26)}{n}by Town" for n in number % 100],
            "away": [f"{chr(65 + n % 26)}{n}ton City" for n in (number + number // 100) % 100],
            **{side: random.poisson(1.4, count) for side in ("home_goals", "away_goals")},
            "attendance": random.integers(100, 40_000, count),
        }
    )


def statement(count):
    """Ten years as a bank lists them: newest first, with references and a running balance to prove."""
    random = np.random.default_rng(1)
    payees = ["".join(random.choice(list("ABCDEHILMNORSTU"), 9)) for _ in range(400)]
    pennies = random.integers(-50_000, 50_500, count)
    days = pd.Timestamp("2016-07-01") + pd.to_timedelta(np.sort(random.integers(0, 3650, count)), "D")
    rows = {
        "Date": days.strftime("%d/%m/%Y"),
        "Description": [f"{payees[n % 400]} REF {n:06}" for n in random.permutation(count)],
        "Paid out": np.where(pennies < 0, -pennies / 100, np.nan),
        "Paid in": np.where(pennies >= 0, pennies / 100, np.nan),
        "Balance": (500_000 + pennies.cumsum()) / 100,
    }
    return pd.DataFrame(rows).iloc[::-1]


def appearances(count):
    """A league of twenty clubs, each of which uses fourteen of its sixty players in a match."""
    random = np.random.default_rng(1)
    side, place = np.divmod(np.arange(count), 14)
    week, club = np.divmod(side, 20)
    surnames = np.array(["".join(random.choice(list("abcdehilmnorstu"), 7)).title() for _ in range(1200)])
    return pd.DataFrame(
        {
            "date": pd.Timestamp("2020-09-12") + pd.to_timedelta(7 * week, "D"),
            "club": [f"Club {number}" for number in club],
            "player": np.char.add("Sam ", surnames[60 * club + (place + week // 4) % 60]),
            "position": random.choice(["GK", "DF", "MF", "FW"], count),
            "minutes": np.where(place < 11, 90, random.integers(1, 45, count)),
            **{name: random.binomial(1, 0.1, count) for name in ("goals", "assists", "yellow")},
        }
    )


def save(frame, path):
    if path.suffix == ".csv":
        frame.to_csv(path, index=False, float_format="%.2f")
    else:
        frame.to_excel(path, index=False, engine="xlsxwriter")
    return path


def with_stray_cell(path):
    """A few players, and one cell typed by accident in the last row of the sheet."""
    with pd.ExcelWriter(path, engine="xlsxwriter") as book:
        players(5).iloc[:, :4].to_excel(book, index=False)
        book.sheets["Sheet1"].write("AU1048576", "x")
    return path


def process(scratch, *arguments):
    """Its seconds and its peak megabytes."""
    private = dict.fromkeys(("HOME", "XDG_DATA_HOME"), str(scratch))
    start = time.perf_counter()
    child = subprocess.Popen(
        [sys.executable, *arguments],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        env=os.environ | private,
    )
    peak = 0
    while child.poll() is None:  # the usual count would include this process's own size at the fork
        peak = max(peak, peak_megabytes(child.pid))
        time.sleep(0.02)
    assert child.returncode == 0
    return time.perf_counter() - start, peak or None


def longest_pause(scratch):
    start_club(scratch / "live.club", set_details({"name": "Club 1"})).file.close()
    manager, ticks = Manager(scratch / "live.club"), []
    manager.visit("Matches")
    timer = QTimer(interval=10)
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    timer.start()
    with manager.opening(scratch / "20000.xlsx"), patch("platformdirs.user_data_path", return_value=scratch):
        manager.choose("File", "Import…")
        manager.click("Import")
    timer.stop()
    manager.leave()
    return np.diff(ticks).max()


def imported(scratch, sheet, table, count, *options):
    """A time counts only if every row was stored."""
    club = sheet.with_suffix(".club")
    measured = process(scratch, "-m", "manager_desk", "import", club, sheet, *options)
    with closing(sqlite3.connect(club)) as db:
        assert db.execute(f"SELECT count(*) FROM {table}").fetchone() == (count,)
    return measured


def measure(scratch):
    for job, count in (
        ("25 players", 25),
        ("2,000 players × 60 columns", 2000),
        ("20,000 players × 60 columns", 20_000),
    ):
        sheet = save(players(count), scratch / f"{count}.xlsx")
        seconds, megabytes = imported(scratch, sheet, "players", count)
        peer = process(
            scratch, "-c", "import sys, pandas; pandas.read_excel(sys.argv[1], engine='openpyxl')", sheet
        )
        yield Timing(
            f"Import a workbook of {job}", seconds, "pandas.read_excel alone", peer[0], megabytes, peer[1]
        )
    bank = save(statement(100_000), scratch / "statement.csv")
    stray = with_stray_cell(scratch / "stray.xlsx")
    results = {count: save(matches(count), scratch / f"{count}.csv") for count in (100_000, 1_000_000)}
    record = save(appearances(55_000), scratch / "apps.csv")
    for job, *run in (
        ("a workbook with a stray cell at AU1048576", stray, "players", 5),
        ("a statement of 100,000 transactions, with its proof", bank, "transactions", 100_000),
        ("that statement again", bank, "transactions", 100_000),
        *((f"a CSV file of {count:,} matches", sheet, "matches", count) for count, sheet in results.items()),
        ("a CSV file of 55,000 appearances", record, "appearances", 55_000, "--club", "Club 1"),
    ):
        seconds, megabytes = imported(scratch, *run)
        yield Timing(f"Import {job}", seconds, megabytes=megabytes)
    yield Timing("The window's longest pause while it imports 20,000 players", longest_pause(scratch))
    frame = players(20_000)
    kinds = {name: Kind.INTEGER if frame[name].dtype.kind == "i" else Kind.TEXT for name in frame}
    table = Table("players", tuple(Column(name, kind) for name, kind in kinds.items()))
    ours = once(lambda: save_table(table, frame, scratch / "ours.xlsx"))
    theirs = once(lambda: save(frame, scratch / "theirs.xlsx"))
    yield Timing("Export 20,000 players × 60 columns to xlsx", ours, "DataFrame.to_excel", theirs)
