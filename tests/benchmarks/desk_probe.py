"""The real program, for start.py. It prints each stage of its start as it reaches it, with its memory.

python -m tests.benchmarks.desk_probe CLUB_FILE [every-page | WORKBOOK]
"""

import sys
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QDialog, QPushButton

from manager_desk import cli
from manager_desk.controllers.pages import PageId
from manager_desk.ui import jobs
from tests.benchmarks.timing import peak_megabytes
from tests.folders import private_folders


def report(stage):
    print(stage, peak_megabytes(), flush=True)


def at_rest():
    for _ in range(3):
        yield
        while not jobs.all_quiet():
            yield


def is_drawn(week):
    """A club with no players has no pitch to wait for."""
    return week.is_whole and (week.team.isHidden() or week.team.surface.picture)


def scout(window, workbook):
    report("asked")
    window.commands.import_files([workbook])
    yield from at_rest()
    dialog = next(each for each in window.findChildren(QDialog) if each.isVisible())
    next(each for each in dialog.findChildren(QPushButton) if each.text() == "Import").click()
    yield from at_rest()
    window.workspace.session.go_to(PageId.SCOUTING)
    yield from at_rest()
    assert window.workspace.page.answer
    report("imported")


def watch(errand):
    window = next(widget for widget in QApplication.topLevelWidgets() if widget.isVisible())
    while not window.windowHandle().isExposed():
        yield
    report("visible")
    while not (window.workspace and window.workspace.page and window.workspace.page.answer):
        yield
    window.repaint()
    report("figures")
    while not is_drawn(window.workspace.page):
        yield
    window.repaint()
    report("answers")
    yield from at_rest()
    if errand == "every-page":
        from manager_desk.ui.tab import TABS

        for entry in TABS.values():
            for kind in entry.pages():
                window.workspace.session.go_to(kind.id)
                yield from at_rest()
        report("toured")
    elif errand:
        yield from scout(window, Path(errand))
    window.close()


steps = watch("".join(sys.argv[2:]))
run = QApplication.exec


def exec_watched(app):
    timer = QTimer(app, interval=3, timeout=lambda: next(steps, None))
    timer.start()
    return run()


QApplication.exec = exec_watched
with private_folders(Path(sys.argv[1]).parent):
    cli.main(sys.argv[1:2])
