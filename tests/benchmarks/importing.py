"""The `import` command, from its start to stored, beside a process that only reads the file."""

import os
import subprocess
import sys
import time
from unittest.mock import patch

import numpy as np
import pandas as pd
from PySide6.QtCore import QTimer

from manager_desk.controllers.details import set_details
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.tables import MARKS
from manager_desk.records.matches import MATCHES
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
    columns = (*map(Column, words), *(Column(name, Kind.INTEGER) for name in numbers))
    return Table("players", columns), pd.DataFrame(words | numbers)


def matches(count):
    random, number = np.random.default_rng(1), np.arange(count)
    frame = pd.DataFrame(
        {
            "date": pd.Timestamp("1990-01-06") + pd.to_timedelta(number // 100, "D"),
            "home": [f"{chr(65 + n % 26)}{n}by Town" for n in number % 100],
            "away": [f"{chr(65 + n % 26)}{n}ton City" for n in (number + number // 100) % 100],
            **{side: random.poisson(1.4, count) for side in ("home_goals", "away_goals")},
            "attendance": random.integers(100, 40_000, count),
        }
    )
    return MATCHES.only(*frame), frame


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


def measure(scratch):
    for job, make, count, suffix in (
        ("a workbook of 25 players", players, 25, ".xlsx"),
        ("a workbook of 2,000 players × 60 columns", players, 2000, ".xlsx"),
        ("a workbook of 20,000 players × 60 columns", players, 20_000, ".xlsx"),
        ("a CSV file of 100,000 matches", matches, 100_000, ".csv"),
        ("a CSV file of 1,000,000 matches", matches, 1_000_000, ".csv"),
    ):
        sheet = scratch / f"{count}{suffix}"
        save_table(*make(count), sheet)
        seconds, megabytes = process(
            scratch, "-m", "manager_desk", "import", scratch / f"{count}.club", sheet
        )
        if suffix == ".csv":
            yield Timing(f"Import {job}", seconds, megabytes=megabytes)
            continue
        peer = process(
            scratch, "-c", "import sys, pandas; pandas.read_excel(sys.argv[1], engine='openpyxl')", sheet
        )
        yield Timing(f"Import {job}", seconds, "pandas.read_excel alone", peer[0], megabytes, peer[1])
    yield Timing("The window's longest pause while it imports 20,000 players", longest_pause(scratch))
    table, frame = players(20_000)
    ours = once(lambda: save_table(table, frame, scratch / "ours.xlsx"))
    theirs = once(lambda: frame.to_excel(scratch / "theirs.xlsx", engine="xlsxwriter", index=False))
    yield Timing("Export 20,000 players × 60 columns to xlsx", ours, "DataFrame.to_excel", theirs)
