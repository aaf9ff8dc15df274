"""Forecasts beside AutoETS (in the Python that STATSFORECAST_PYTHON names), the answers, and the sliders."""

import os
import statistics
import subprocess
import time
from contextlib import closing
from functools import partial
from pathlib import Path

from PySide6.QtCore import QCoreApplication

from manager_desk.controllers import finance
from manager_desk.controllers.finance.accuracy import tune_trees
from manager_desk.engine import forecast_indicators
from manager_desk.queries.finance.home_matches import crowds
from manager_desk.records.club import Club
from manager_desk.records.opening import open_club
from tests.benchmarks import clubs
from tests.benchmarks.timing import Timing, once, timed
from tests.invented_books import ledger, numbered, seasonal
from tests.manager import Manager


def measure(scratch):
    for lines in (8, 40, 400):
        yield _forecast(scratch, lines)
    for build in (clubs.sample, clubs.large, clubs.ten_times):
        desk = open_club(build(scratch / f"{build.__name__}.club"))
        with closing(desk.file):
            yield from _answers(Club(desk), f"{build.__name__.replace('_', '-')} club")
    yield _slider(scratch / "sample.club")


def _forecast(scratch, lines):
    books, python = ledger(numbered(seasonal(lines, 60))), os.environ.get("STATSFORECAST_PYTHON")
    job = f"Forecast {lines} lines × 60 months, with ranges from three backtests"
    seconds = timed(partial(forecast_indicators, books, 12))
    if not python or lines > 40:  # the peer would take minutes
        return Timing(job, seconds)
    books.to_csv(scratch / "books.csv", index=False)
    peer = subprocess.check_output(
        [python, Path(__file__).with_name("statsforecast_probe.py"), scratch / "books.csv"]
    )
    return Timing(job, seconds, "statsforecast AutoETS", float(peer))


def _answers(club, name):
    draws = crowds(club).draws  # the Attendance tab's work, which also reads the matches
    yield Timing(f"Year end and cash, {name}", once(partial(finance.attention, club)))
    yield Timing(f"The money in 10,000 seasons, {name}", timed(partial(finance.money_draws, club, draws, 0)))
    yield Timing(f"Tune LightGBM, {name}", once(partial(tune_trees, club)))


def _slider(club_file):
    """From the slider's move until the new chart has reached the window."""
    manager = Manager(club_file)
    page = manager.visit("Finance", "Break-even")

    def move(value):
        before = page.chart.surface.picture
        page.sliders["price"].setValue(value)
        while page.chart.surface.picture is before:
            QCoreApplication.processEvents()
            time.sleep(0.001)

    seconds = statistics.median(once(partial(move, value)) for value in range(1, 22))
    manager.leave()
    return Timing("Redraw the break-even chart after a slider moves", seconds)
