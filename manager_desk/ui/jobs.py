"""Background work. This is the only module that starts threads."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from functools import cache
from typing import Any

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt, Signal
from shiboken6 import isValid

from manager_desk.progress import Cancelled, Progress

THREADS = 4  # a page, its charts, and one long search, with one to spare


@dataclass(eq=False)
class _Job:
    worker: "Worker"
    work: Callable[[Progress], Any]
    done: Callable[[Any], object]
    failed: Callable[[Exception], object] | None
    cancelled: bool = False
    share_done: float = 0
    result: Any = None
    error: Exception | None = None

    def report(self, share_done: float) -> None:
        if self.cancelled:
            raise Cancelled
        self.share_done = max(self.share_done, share_done)
        time.sleep(0)  # lets the window have the interpreter


class Worker(QObject):
    """Runs one job at a time, and the newest request wins: an earlier one is cancelled and never answers."""

    busy_changed = Signal()
    stopped = Signal()  # the user gave up

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._running: _Job | None = None
        self._wanted: _Job | None = None

    @property
    def busy(self) -> bool:
        return self._wanted is not None

    @property
    def share_done(self) -> float:
        return self._wanted.share_done if self._wanted else 0

    def run(
        self,
        work: Callable[[Progress], Any],
        done: Callable[[Any], object],
        failed: Callable[[Exception], object] | None = None,
    ) -> None:
        """`work` runs on another thread and must touch no widget; `done` or `failed` runs on this one."""
        if self._wanted:
            self._wanted.cancelled = True
        self._wanted = _Job(self, work, done, failed)
        self._advance()
        self.busy_changed.emit()

    def cancel(self) -> None:
        if self._wanted:
            self._wanted.cancelled = True
            self._wanted = None
            self.busy_changed.emit()

    def stop(self) -> None:
        """Cancel at the user's request."""
        self.cancel()
        self.stopped.emit()

    def _advance(self) -> None:
        if self._wanted and not self._running:
            self._running = self._wanted
            _pool().start(self._running)

    def _finish(self, job: _Job) -> None:
        self._running = None
        if job.cancelled:
            if self._wanted is job:
                self.cancel()
            self._advance()
            return
        self._wanted = None
        self.busy_changed.emit()
        if job.error is None:
            job.done(job.result)
        elif job.failed:
            job.failed(job.error)
        else:
            raise job.error


class _Pool(QObject):
    _finished = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._threads = ThreadPoolExecutor(THREADS, "job")
        self.jobs: dict[_Job, Any] = {}  # held here so that no widget's last reference dies on a thread
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def start(self, job: _Job) -> None:
        self.jobs[job] = self._threads.submit(self._work, job)

    def _work(self, job: _Job) -> None:
        try:
            job.report(0)
            job.result = job.work(job.report)
        except Cancelled:
            job.cancelled = True
        except Exception as error:  # noqa: BLE001 - it is raised again on the main thread
            job.error = error
        except BaseException as error:  # noqa: BLE001 - a panic in a Rust library is not an Exception
            job.error = RuntimeError(repr(error))
        finally:
            self._finished.emit(job)

    def _deliver(self, job: _Job) -> None:
        del self.jobs[job]
        try:
            if isValid(job.worker):
                job.worker._finish(job)
        finally:
            vars(job).clear()


@cache
def _pool() -> _Pool:
    return _Pool()


def all_quiet() -> bool:
    """Whether every job has run and been answered."""
    return not _pool().jobs


def wait_until_quiet(patience_seconds: float = 180) -> None:
    """Keep the window going until every job has answered and started no other. For checks and tests."""
    deadline = time.monotonic() + patience_seconds
    quiet_turns = 0
    while quiet_turns < 3:
        if time.monotonic() > deadline:
            raise TimeoutError("The window never came to rest.")
        QCoreApplication.processEvents()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        quiet_turns = quiet_turns + 1 if all_quiet() else 0
        time.sleep(0 if quiet_turns else 0.002)


def cancel_all() -> None:
    """Give up every job and wait for its thread, as closing a club must."""
    for job in list(_pool().jobs):
        job.cancelled = True
        if isValid(job.worker):
            job.worker.cancel()
    wait(_pool().jobs.values())
