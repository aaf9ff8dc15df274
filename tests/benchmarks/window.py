"""Every page through the window, and the board pack through the command, on clubs of four sizes."""

import itertools
import subprocess
import sys
import time
from functools import partial

from PySide6.QtCore import QCoreApplication, Qt, QTimer
from PySide6.QtTest import QTest

from manager_desk.controllers.pages import PageId
from manager_desk.ui.tab import TABS
from tests.benchmarks import clubs
from tests.benchmarks.timing import Timing, once, timed
from tests.manager import Manager


class Pulse(QTimer):
    """The longest time for which the window could not have answered the user."""

    def __init__(self):
        super().__init__(interval=2, timerType=Qt.TimerType.PreciseTimer)
        self.longest, self.during, self.doing = 0, "", ""
        self._last = time.perf_counter()
        self.timeout.connect(self._beat)
        self.start()

    def finish(self):
        self._beat()
        self.stop()
        return self.longest

    def _beat(self):
        previous, self._last = self._last, time.perf_counter()
        self.longest, self.during = max((self.longest, self.during), (self._last - previous, self.doing))


def longest_stall(manager, act):
    pulse = Pulse()
    act()
    manager.wait()
    return pulse.finish()


def measure(scratch):
    warm = Manager(clubs.sample(scratch / "warm.club"))  # start.py times the imports
    for tab, entry in TABS.items():
        for kind in entry.pages():
            warm.visit(tab.title, kind.id.title)
    warm.leave()
    for build in (clubs.small, clubs.sample, clubs.ten_times, clubs.large):
        size = build.__name__.replace("_", " ")
        for job, seconds in club_timings(build(scratch / f"{size}.club")):
            yield Timing(f"{size}: {job}", seconds)


def club_timings(path):
    manager, pulse, first_visits = Manager(), Pulse(), {}
    pulse.doing = "Overview"
    yield "open, to the Overview's answers", once(lambda: (manager.window.open_club(path), manager.wait()))
    for tab, entry in TABS.items():
        for kind in entry.pages():
            pulse.doing = f"{tab.title} > {kind.id.title}"
            first_visits[pulse.doing] = once(
                lambda tab=tab, kind=kind: manager.visit(tab.title, kind.id.title)
            )
    pulse.stop()
    ranked = sorted(first_visits, key=first_visits.get)
    yield "first visit to a page, median", first_visits[ranked[len(ranked) // 2]]
    yield f"first visit to a page, slowest ({ranked[-1]})", first_visits[ranked[-1]]
    yield f"longest stall ({pulse.during})", pulse.longest
    yield "switching tab, slowest", max(once(lambda tab=tab: manager.visit(tab.title)) for tab in TABS)

    grid, crowds = manager.visit("Matches", PageId.FIXTURES.title).table.grid, itertools.count(900)
    cell = (0, grid.rows.table.names.index("attendance"))

    def edit():
        grid.type_in({cell: str(next(crowds))})
        QCoreApplication.processEvents()

    edits = [(once(edit), manager.wait())[0] for _ in range(7)]
    yield "an edit shown in its table", sorted(edits)[3]
    yield "the day's first edit, with its backup", edits[0]

    pulse = Pulse()
    for name, suffix in (("Board pack", ".pdf"), ("All tables", ".xlsx")):
        with manager.saving_to(path.with_suffix(suffix)):
            manager.choose("File", "Export", name)
            if manager.dialog:
                manager.click("Save as PDF…")
    yield "longest stall while the board pack and all tables are exported", pulse.finish()

    yield from bulk_stalls(manager)
    for name in ("Dark", "Light"):
        change = partial(manager.window.set_appearance, name)
        yield f"longest stall on changing the appearance to {name}", longest_stall(manager, change)
    yield "closing during an export of all tables", close_during_export(manager, path.with_suffix(".xlsx"))
    manager.leave()
    report = [sys.executable, "-m", "manager_desk", "report", path, path.with_suffix(".pdf")]
    yield "board pack, by the command", timed(lambda: subprocess.run(report, check=True), 1)


def bulk_stalls(manager):
    grid = manager.visit("Squad", PageId.SCOUTING.title).table.grid
    if not grid.rows.rowCount():
        return
    players = f"{grid.rows.rowCount():,} scouted players"
    steps = {
        "selecting": grid.selectAll,
        "copying": grid.copy,
        "deleting": grid.delete_rows,
        "undoing the deletion of": manager.window.commands.undo,
    }
    for doing, act in steps.items():
        yield f"longest stall on {doing} {players}", longest_stall(manager, act)


def close_during_export(manager, path):
    with manager.saving_to(path):
        manager.window.commands.export_workbook()
        QTest.qWait(1000)
    return once(manager.window.close)
