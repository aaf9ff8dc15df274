"""Starting the window."""

import builtins
import ctypes
import gc
import locale
import os
import sys
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from manager_desk import APPLICATION
from manager_desk.ui.crashes import catch_errors
from manager_desk.ui.jobs import all_quiet
from manager_desk.ui.window import MainWindow

COLLECT_EVERY_MS = 100  # often, so that each collection is short
MIDDLE_GENERATION_EVERY = 5  # collections
WHOLE_HEAP_AFTER = 50  # collections, if no job is running; it takes tens of milliseconds
WHOLE_HEAP_AT_THE_LATEST = 600
MODULES_IN_A_LIBRARY = 20
M_ARENA_MAX = -8  # from glibc's malloc.h


def run(club_file: Path | None) -> int:
    """Show the window with that club, or else the last one, until the user quits."""
    app = start_qt()
    window = MainWindow()
    catch_errors(window)
    if sys.platform == "darwin":
        app.installEventFilter(_FinderOpener(window))
    window.show()
    app.processEvents()  # paint, before the imports compete for the interpreter
    open_first_club(window, club_file)
    return app.exec()


def start_qt() -> QApplication:
    app = QApplication(sys.argv[:1])
    keep_words_english()
    app.setApplicationName(APPLICATION)
    app.setDesktopFileName("manager-desk")
    keep_the_window_live(app)
    return app


def open_first_club(window: MainWindow, club_file: Path | None) -> None:
    path = club_file or next(iter(window.preferences.recent), None)
    if path is None or window.is_taken:  # by a club that was double-clicked in macOS's Finder
        return
    if os.path.exists(path):  # noqa: PTH110 - Path.exists raises for a name that Windows forbids
        window.open_club(path)
    else:
        window.welcome.message.say(
            f"{path} is not there. If it has moved, open it from its new place.", "warning"
        )


def keep_words_english() -> None:
    """On Unix, Qt hands the user's region to the C library, which would put its months into our sentences."""
    for category in (locale.LC_NUMERIC, locale.LC_TIME):
        locale.setlocale(category, "C")


def keep_the_window_live(app: QObject) -> None:
    """Set the interpreter up for a window with workers behind it."""
    # Our matrices are small: more BLAS threads only compete with the window.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Huge pages round each array up to 2 MB, and stay so when it is freed.
    os.environ.setdefault("NUMPY_MADVISE_HUGEPAGE", "0")
    # Painting a table asks Python for every cell, and each call waits this long for a busy worker.
    sys.setswitchinterval(0.00005)
    if sys.platform == "linux":  # one heap for all threads, so that each job reuses what the last one freed
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)
    _drop_import_hook()
    _Collector(app)


def _drop_import_hook() -> None:
    """PySide reads and keeps the source of every module imported after it, for its `__feature__` switches.

    We use none of them, and it costs a third of each import's time and 60 MB in all.
    """
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)


class _FinderOpener(QObject):
    """macOS hands over a double-clicked file as an event, not as an argument."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file().endswith(".club"):
            self._window.open_club(Path(event.file()))
        return False


class _Collector(QTimer):
    """Collects garbage on the main thread alone. Freeing a widget on a worker's would crash Qt."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent, interval=COLLECT_EVERY_MS)
        self._modules = 0
        self._ticks = 0  # since the whole heap was last collected
        self._is_loading = True
        gc.disable()
        self.timeout.connect(self._collect)
        self.start()

    def _collect(self) -> None:
        self._ticks += 1
        was_loading = self._is_loading
        self._is_loading = len(sys.modules) - self._modules >= MODULES_IN_A_LIBRARY
        if not self._is_loading:
            gc.collect(self._generation_due())
            return
        if not was_loading:
            gc.collect(1)  # or what pages have just left would be kept with the library
        self._modules = len(sys.modules)
        gc.freeze()  # libraries live for ever, so never scan them

    def _generation_due(self) -> int:
        if self._ticks >= (WHOLE_HEAP_AFTER if all_quiet() else WHOLE_HEAP_AT_THE_LATEST):
            self._ticks = 0
            return 2
        return int(self._ticks % MIDDLE_GENERATION_EVERY == 0)
