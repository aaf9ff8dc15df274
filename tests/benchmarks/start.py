"""Whole processes beside Orange 3's, on Linux. ORANGE_PYTHON names the Python that has Orange."""

import compileall
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

from tests.benchmarks import clubs
from tests.benchmarks.importing import players, save
from tests.benchmarks.timing import Timing

HERE = Path(__file__).parent
RUNS = 5


def stages(*command, home):
    """For each stage that the probe prints: the seconds since its start, and its peak megabytes."""
    private = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"), str(home))
    env = {name: value for name, value in os.environ.items() if name != "OPENBLAS_NUM_THREADS"} | private
    reached, start = {}, time.perf_counter()
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True, env=env
    ) as probe:
        for line in probe.stdout:
            stage, megabytes = line.split()
            reached[stage] = time.perf_counter() - start, float(megabytes)
    return reached


def middle(runs, stage, since=None):
    seconds = (run[stage][0] - (run[since][0] if since else 0) for run in runs)
    return statistics.median(seconds), statistics.median(run[stage][1] for run in runs)


def measure(scratch):
    compileall.compile_dir(HERE.parents[1] / "manager_desk", quiet=1)
    workbook = save(players(20_000), scratch / "players.xlsx")

    def desk(name, *errand):
        club = scratch / f"{name}.club"
        club = club if club.exists() else clubs.sample(club)
        return stages(sys.executable, "-m", "tests.benchmarks.desk_probe", club, *errand, home=scratch)

    def orange(count, *errand):
        command = (os.environ.get("ORANGE_PYTHON"), HERE / "orange_probe.py", *errand)
        return [stages(*command, home=scratch) for _ in range(count + 1)][1:] if command[0] else []

    def timing(job, ours, peer, theirs):
        return Timing(job, ours[0], peer, theirs[0], ours[1], theirs[1])

    toured = [desk("tour", "every-page") for _ in range(2)][1:]  # the first run of each fills its caches
    fresh = [desk(f"fresh {run}") for run in range(RUNS)]
    imports = [desk(f"import {run}", workbook) for run in range(3)]
    windows, loads = orange(RUNS), orange(2, workbook)
    window = "Orange's empty window", middle(windows, "visible") if windows else (None, None)
    load = "Orange", middle(loads, "imported", "asked") if loads else (None, None)
    yield timing("Window visible", middle(fresh, "visible"), *window)
    yield timing("Sample club open: first figures, and it takes clicks", middle(fresh, "figures"), *window)
    yield timing("Sample club open: the whole of This week", middle(fresh, "answers"), *window)
    yield timing("Every page of every tab visited", middle(toured, "toured"), *window)
    yield timing(
        "20,000 × 60 workbook imported, rated and shown", middle(imports, "imported", "asked"), *load
    )
