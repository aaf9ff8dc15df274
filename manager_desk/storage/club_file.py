"""An open club file. Every change takes one route: one transaction, one undo step, one new revision."""

import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import date
from os.path import samestat
from pathlib import Path
from typing import Self, TypeVar

from manager_desk.errors import DeskError
from manager_desk.files import as_private_as
from manager_desk.progress import Progress, unwatched
from manager_desk.storage import database, lineage
from manager_desk.storage.backups import Backup, back_up, backups_of
from manager_desk.storage.change import Change, Reader
from manager_desk.storage.failures import CannotSave, Damaged, Replaced, explained, is_about_access
from manager_desk.storage.history import EVERYTHING, History, NoHistory, Step
from manager_desk.storage.layout import column_names, table_names
from manager_desk.storage.own_version import OwnVersion
from manager_desk.storage.upgrading import upgrade_file

SUFFIX = ".club"
A = TypeVar("A")


class ClubFile:
    """Safe to use from several threads, and beside other programs that have the same file open."""

    def __init__(self, path: Path, *, undoable: bool = True) -> None:
        """A command has no use for Undo, and stores many rows sooner without it."""
        self.path = path
        self._lock = threading.RLock()
        self._writers: set[int] = set()  # the threads that are saving, or waiting to
        self._db = database.connect(path)
        self._identity = path.stat()
        self._damaged = False
        self._closed = False
        self._detached: CannotSave | None = None  # why we show a copy in memory, and save nothing
        self._backed_up_on: date | None = None
        self._revision = 0
        self._reloaded_at = 0
        self._noticed_at = 0
        self._changed_at: dict[str, int] = {}
        self._version: OwnVersion
        try:
            with self._using(saving=True):
                if database.format_of(self._db) < database.FORMAT:
                    self._upgrade_or_detach()
                self._history = History(self._db) if undoable else NoHistory(self._db)
                self._note_state()
        except BaseException:
            self._db.close()
            raise

    @classmethod
    def create(cls, path: Path, *, undoable: bool = True) -> Self:
        if path.exists():
            raise DeskError(f"{path.name} already exists. Choose another name.")
        database.create(path)
        created = cls(path, undoable=undoable)
        created._backed_up_on = date.today()  # an empty file is not worth a backup
        return created

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._db.close()

    def revision(self, source: str) -> int:
        """A number that grows whenever that table, or part of a table, may have changed."""
        return max(self._changed_at.get(source, 0), self._changed_at.get(EVERYTHING, 0), self._reloaded_at)

    @contextmanager
    def reading(self) -> Iterator[Reader]:
        """One consistent view, which no change interrupts."""
        with self._using():
            if self._db.in_transaction:
                yield Reader(self._db)
                return
            self._catch_up()
            self._db.execute("BEGIN")
            try:
                yield Reader(self._db)
            finally:
                self._db.rollback()

    def read_patiently(self, read: Callable[[Reader], A], progress: Progress = unwatched) -> A:
        """A long read, which gives way to any change and then starts again, so that typing never waits."""

        def is_in_the_way() -> bool:
            progress(0)  # SQLite swallows a cancellation, but abandons the read, so it is raised again below
            return bool(self._writers) and threading.get_ident() not in self._writers

        while True:
            with self.reading() as reader, database.abandoned_when(self._db, is_in_the_way):
                return read(reader)
            progress(0)
            time.sleep(0.002)  # for the writer to take the lock

    @contextmanager
    def change(self, label: str, today: date, *, backup: str = "", undoable: bool = True) -> Iterator[Change]:
        """Save the block as one step. `backup` gives a reason to back the file up first.

        Unless the step is `undoable`, Undo and Redo pass over it.
        """
        with self._using(saving=True):
            self._require_own_file()
            self._back_up(backup)
            with self._step(label) as (step, touched):
                yield Change(self._db, today)
            if not undoable:
                self._history.forget([step])
            elif touched:
                self._history.forget(self._history.undone)
                self._history.undone.clear()
                self._history.done.append(step)

    @property
    def undo_label(self) -> str | None:
        return self._history.done[-1].label if self._history.done else None

    @property
    def redo_label(self) -> str | None:
        return self._history.undone[-1].label if self._history.undone else None

    def rows_to_revert(self, *, redo: bool) -> int:
        """How many rows the next undo, or redo, would change."""
        steps = self._history.undone if redo else self._history.done
        with self._using(saving=True):
            return self._history.size(steps[-1]) if steps else 0

    def undo(self) -> None:
        self._revert(self._history.done, self._history.undone)

    def redo(self) -> None:
        self._revert(self._history.undone, self._history.done)

    def forget_history(self) -> None:
        self._history.done.clear()
        self._history.undone.clear()

    def notice_outside_changes(self) -> bool:
        """Whether another program has written since we last looked. It never waits for anyone."""
        if self._closed or not self._lock.acquire(blocking=False):
            return False
        try:
            self._db.execute("PRAGMA busy_timeout = 0")
            with suppress(sqlite3.DatabaseError):  # busy or unreadable: the next read or change says so
                if not self._db.in_transaction:
                    self._catch_up()
            self._db.execute(f"PRAGMA busy_timeout = {database.PATIENCE_SECONDS * 1000}")
            is_news = self._reloaded_at > self._noticed_at
            self._noticed_at = self._reloaded_at
            return is_news
        finally:
            self._lock.release()

    def is_at(self, path: Path) -> bool:
        """Whether that is this very file, and not another that has taken its name."""
        return path.exists() and samestat(path.stat(), self._identity)

    @property
    def is_replaced(self) -> bool:
        return isinstance(self._detached, Replaced)

    @property
    def is_sound(self) -> bool:
        return not (self._damaged or self._detached) and self.is_at(self.path)

    def save_copy(self, path: Path) -> None:
        if self.is_at(path):
            raise DeskError("That is the open club file. Choose another name for the copy.")
        with self._using(saving=True), as_private_as(self.path):
            self._catch_up()
            database.copy(self._db, path)

    def restore(self, backup: Backup) -> None:
        """Replace everything with the backup's contents, as one undo step."""
        with (
            closing(database.connect(backup.path)) as stored,
            closing(database.in_memory(stored)) as past,
            self.change("Restore a backup", date.today(), backup="before a restore"),
        ):
            self._db.execute("PRAGMA defer_foreign_keys = ON")
            tables = table_names(past)
            for table in tables:
                self._db.execute(f"DELETE FROM {table}")
            for table in tables:
                slots = ", ".join("?" * len(column_names(past, table)))
                rows = past.execute(f"SELECT * FROM {table}")
                self._db.executemany(f"INSERT INTO {table} VALUES ({slots})", rows)

    def _upgrade_or_detach(self) -> None:
        """An earlier format that cannot be upgraded where it lies, as on a read-only disk, still opens."""
        try:
            with explained(self.path, saving=True):
                upgrade_file(self._db, self.path)
        except CannotSave as error:
            with closing(self._db) as on_disk:
                self._db = database.in_memory(on_disk)
            self._detached = error

    @contextmanager
    def _using(self, *, saving: bool = False) -> Iterator[None]:
        writer = {threading.get_ident()} if saving else set()
        self._writers |= writer
        try:
            with self._lock, explained(self.path, saving=saving):
                if self._closed:
                    raise DeskError(f"{self.path.name} has been closed.")
                yield
        except Damaged as error:
            self._damaged |= error.path == self.path
            raise
        finally:
            self._writers -= writer

    @contextmanager
    def _step(self, label: str) -> Iterator[tuple[Step, set[str]]]:
        """One recorded transaction. The set holds what it touched, once it is over."""
        touched: set[str] = set()
        with database.transaction(self._db):
            self._reload_if_changed()  # a write that came while we waited for the lock
            step = self._history.record(label)
            yield step, touched
            touched |= self._history.touched(step)
            if touched:
                lineage.mark_save(self._db)
                mark = lineage.latest_mark(self._db)
                version = self._version.after(self._db, self._history.changed_ids(step))
        if touched:
            self._mark = mark
            self._version = version
        self._revision += 1
        self._changed_at |= dict.fromkeys(touched, self._revision)

    def _revert(self, source: list[Step], target: list[Step]) -> None:
        with self._using(saving=True):
            if not source:
                return
            label = source[-1].label
            self._require_own_file()
            self._db.execute("PRAGMA foreign_keys = OFF")
            try:
                with self._step(label) as (opposite, _):
                    if not source:
                        raise DeskError("The club was changed in another window, so that step is final.")
                    self._history.revert(source[-1])
                    self._history.forget(source[-1:])
            finally:
                self._db.execute("PRAGMA foreign_keys = ON")
            source.pop()
            target.append(opposite)

    def _catch_up(self) -> None:
        """Look for what other programs have done to the file. Call it between transactions."""
        if self._detached:
            return
        database.forget_cached_pages(self._db)
        if self._holds_our_changes():
            self._reload_if_changed()
        else:
            self._keep_our_version()

    def _holds_our_changes(self) -> bool:
        if self.path.exists() and not self.is_at(self.path):
            return False
        try:
            is_our_format = database.format_of(self._db) == database.FORMAT
            return is_our_format and lineage.descends_from(self._db, self._mark)
        except sqlite3.DatabaseError as error:
            if is_about_access(error):
                raise
            return False

    def _keep_our_version(self) -> None:
        """Go on from our own version of the file, and back that up, since no other file holds it now."""
        self._db.close()
        self._db = self._version.opened()
        self._detached = Replaced(self.path)
        self._reload()
        with suppress(CannotSave):  # the window still offers to save a copy
            back_up(self._db, self.path, "before it was replaced")

    def _reload_if_changed(self) -> None:
        if (self._read_data_version(), lineage.latest_mark(self._db)) != (self._data_version, self._mark):
            self._reload()

    def _reload(self) -> None:
        """Every answer is now stale. Undoing across another program's write could lose its work."""
        self._note_state()
        self._revision += 1
        self._reloaded_at = self._revision
        self.forget_history()

    def _note_state(self) -> None:
        self._data_version = self._read_data_version()
        self._mark = lineage.latest_mark(self._db)
        self._version = OwnVersion.of(self._db)

    def _read_data_version(self) -> int:
        return self._db.execute("PRAGMA data_version").fetchone()[0]

    def _back_up(self, reason: str) -> None:
        today = date.today()
        if not reason and self._backed_up_on != today:
            done = any(backup.made.date() == today for backup in backups_of(self.path))
            reason = "" if done else "start of the day"
        if reason and self._db.execute("SELECT 1 FROM sqlite_sequence").fetchone():
            back_up(self._db, self.path, reason)
        self._backed_up_on = today

    def _require_own_file(self) -> None:
        if self._damaged:
            raise Damaged(self.path)
        self._catch_up()
        if self._detached:
            raise self._detached
        if not self.path.exists():
            raise CannotSave(f"{self.path.name} could not be saved: it has been moved or deleted.")
