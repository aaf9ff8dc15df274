"""A club file as a SQLite database: recognising, checking, migrating and copying it.

Format n is the result of running the scripts in schema/1 to schema/n, each format's followed by its steps.
A released script never changes.
"""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path

from manager_desk.errors import DeskError
from manager_desk.files import replacing
from manager_desk.storage import format_2
from manager_desk.storage.failures import Damaged, NotAClubFile, explained
from manager_desk.storage.layout import layout_of, table_names

FORMAT = 2
_STEPS = {2: format_2.STEPS}  # what each upgrade does to the rows
SCHEMA = Path(__file__).parent / "schema"
APPLICATION_ID = b"MDsk"
PATIENCE_SECONDS = 5  # how long to wait for another program's write
STEPS_BETWEEN_LOOKS = 20_000  # of SQLite's own: some hundreds of rows


def create(path: Path) -> None:
    """Write an empty club file, which appears whole or not at all."""
    with closing(_blank(FORMAT)) as blank:
        copy(blank, path)


def connect(path: Path) -> sqlite3.Connection:
    """Open a sound club file of this or an earlier format, or say why it is not one."""
    _recognise(path)
    with explained(path):
        db = _configured(path.absolute())
        try:
            _verify(db, path)
        except BaseException:
            db.close()
            raise
    return db


def in_memory(db: sqlite3.Connection) -> sqlite3.Connection:
    """A private copy in the current format."""
    private = _configured(":memory:")
    _pour(db, private)
    with transaction(private):
        upgrade(private, FORMAT)
    return private


def from_image(image: bytes) -> sqlite3.Connection:
    """A private database with the contents that `Connection.serialize` gave."""
    private = _configured(":memory:")
    private.deserialize(image)
    return private


def forget_cached_pages(db: sqlite3.Connection) -> None:
    """SQLite trusts its cache while the file's count of changes stands, and two copies can share a count."""
    db.execute("PRAGMA shrink_memory")


def copy(db: sqlite3.Connection, path: Path) -> None:
    with replacing(path) as draft, explained(path, saving=True), closing(sqlite3.connect(draft)) as target:
        target.execute("PRAGMA journal_mode = OFF")  # the draft is thrown away if anything fails
        _pour(db, target)
        # SQLite would roll the journal of an earlier file of this name back into the copy.
        path.with_name(f"{path.name}-journal").unlink(missing_ok=True)


def format_of(db: sqlite3.Connection) -> int:
    return db.execute("PRAGMA user_version").fetchone()[0]


def upgrade(db: sqlite3.Connection, target: int) -> None:
    """Bring the database up to a format. Call it inside a transaction."""
    for version in range(format_of(db) + 1, target + 1):
        for script in sorted((SCHEMA / str(version)).glob("*.sql")):
            for statement in script.read_text(encoding="utf-8").split(";\n"):
                db.execute(statement)
        for step in _STEPS.get(version, ()):
            step(db)
        db.execute(f"PRAGMA user_version = {version}")


@contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    """All of the block or none of it. Other writers wait from its start."""
    db.execute("BEGIN IMMEDIATE")
    try:
        yield
        db.commit()
    except BaseException:
        db.rollback()
        raise


@contextmanager
def abandoned_when(db: sqlite3.Connection, condition: Callable[[], bool]) -> Iterator[None]:
    """Leave the block, silently, if the condition comes true during one of its statements."""
    db.set_progress_handler(condition, STEPS_BETWEEN_LOOKS)
    try:
        yield
    except sqlite3.OperationalError as error:
        if getattr(error, "sqlite_errorname", "") != "SQLITE_INTERRUPT":
            raise
    finally:
        db.set_progress_handler(None, 0)


def _configured(place: Path | str) -> sqlite3.Connection:
    db = sqlite3.connect(place, timeout=PATIENCE_SECONDS, isolation_level=None, check_same_thread=False)
    db.execute("PRAGMA trusted_schema = OFF")
    db.execute("PRAGMA foreign_keys = ON")
    db.execute("PRAGMA secure_delete = ON")  # or what was deleted would linger in the file, as on Windows
    db.execute("PRAGMA fullfsync = ON")  # macOS would otherwise leave a save in the drive's cache
    return db


def _pour(db: sqlite3.Connection, target: sqlite3.Connection) -> None:
    """Take the read lock first, which gives up in time. A backup left to take it would try for ever."""
    db.execute("SAVEPOINT pouring")
    try:
        format_of(db)
        db.backup(target)
    finally:
        db.execute("RELEASE pouring")


def _blank(version: int) -> sqlite3.Connection:
    db = _configured(":memory:")
    db.execute(f"PRAGMA application_id = {int.from_bytes(APPLICATION_ID)}")
    with transaction(db):
        upgrade(db, version)
    return db


def _recognise(path: Path) -> None:
    """Judge by the header alone, because SQLite may write to a stranger's database just by opening it."""
    try:
        with path.open("rb") as file:
            header = file.read(100)
    except OSError as error:
        raise DeskError(f"{path.name} could not be opened: {error.strerror}.") from error
    if header[68:72] != APPLICATION_ID:
        raise NotAClubFile(f"{path.name} is not a Manager Desk club file.")


def _verify(db: sqlite3.Connection, path: Path) -> None:
    version = format_of(db)
    if version > FORMAT:
        raise NotAClubFile(f"{path.name} was saved by a newer Manager Desk. Update this one to open it.")
    try:
        # An exact layout leaves a stranger no room for a trigger, a view or an expression that would run.
        sound = version > 0 and layout_of(db) == _expected_layout(version)
        sound = sound and db.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",)
        sound = sound and not db.execute("PRAGMA foreign_key_check").fetchone()
        if sound:
            _decode_all_text(db)
    except (sqlite3.OperationalError, UnicodeDecodeError) as error:
        if getattr(error, "sqlite_errorname", "SQLITE_ERROR") != "SQLITE_ERROR":
            raise
        sound = False
    if not sound:
        raise Damaged(path)


def _decode_all_text(db: sqlite3.Connection) -> None:
    """SQLite's own check never looks inside a text, so it passes one that is no longer UTF-8."""
    for table in table_names(db):
        texts = db.execute("SELECT name FROM pragma_table_info(?) WHERE type = 'TEXT'", [table])
        joined = ", ".join(f'group_concat("{name}")' for (name,) in texts)
        if joined:
            db.execute(f"SELECT {joined} FROM {table}").fetchone()


@cache
def _expected_layout(version: int) -> list[tuple[str, str, str]]:
    with closing(_blank(version)) as blank:
        return layout_of(blank)
