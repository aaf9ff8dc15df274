"""Every page through the window, and the board pack through the command, on clubs of four sizes."""

import itertools
import subprocess
import sys
import time

from PySide6.QtCore import QCoreApplication, Qt, QTimer

from manager_desk.controllers.pages import PageId
from manager_desk.records.club import Club
from manager_desk.records.edits import RowEdits
from manager_desk.records.players import PLAYERS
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

    def _beat(self):
        previous, self._last = self._last, time.perf_counter()
        self.longest, self.during = max((self.longest, self.during), (self._last - previous, self.doing))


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
    pulse.stop()
    yield "longest stall while the board pack and all tables are exported", pulse.longest

    everyone = Club(manager.session.desk).scouted.index.tolist()
    manager.session.apply(RowEdits(PLAYERS).delete(everyone))
    manager.wait()
    yield "undoing the deletion of every scouted player", once(manager.window.commands.undo)
    manager.leave()
    report = [sys.executable, "-m", "manager_desk", "report", path, path.with_suffix(".pdf")]
    yield "board pack, by the command", timed(lambda: subprocess.run(report, check=True), 1)
