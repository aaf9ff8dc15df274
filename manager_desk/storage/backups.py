"""Dated copies of a club file, kept in a folder beside it."""

import sqlite3
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from manager_desk.errors import DeskError
from manager_desk.files import as_private_as, without_length_limit
from manager_desk.storage import database
from manager_desk.storage.failures import CannotSave
from manager_desk.storage.layout import table_names

_STAMP = "%Y-%m-%d %H.%M.%S.%f"
# The newest backup of each of so many latest moments, days, weeks and months is kept.
_KEPT = {_STAMP: 10, "%Y-%m-%d": 7, "%G-%V": 8, "%Y-%m": 24}
_COUNTED = ("matches", "players", "amounts", "transactions", "votes")


@dataclass(frozen=True)
class Backup:
    path: Path
    made: datetime
    reason: str

    def contents(self) -> dict[str, int] | None:
        """How many rows each main table holds, or None if the backup itself is damaged."""
        try:
            with closing(database.connect(self.path)) as db:
                held = [name for name in _COUNTED if name in table_names(db)]  # an earlier format has fewer
                return {name: db.execute(f"SELECT count(*) FROM {name}").fetchone()[0] for name in held}
        except DeskError:
            return None


def folder_of(club_file: Path) -> Path:
    return without_length_limit(club_file.with_name(f"{club_file.name} backups"))


def backups_of(club_file: Path) -> list[Backup]:
    """Newest first, and then any that a wrong clock dated in the future.

    Files that we did not name are not ours to list or delete.
    """
    found = []
    for path in folder_of(club_file).glob("*.club"):
        stamp, _, reason = path.stem.partition(" - ")
        with suppress(ValueError):
            found.append(Backup(path, datetime.strptime(stamp, _STAMP), reason))
    now = datetime.now()
    return sorted(found, key=lambda backup: (backup.made <= now, backup.made), reverse=True)


def newest_good_backup(club_file: Path) -> Backup | None:
    return next((backup for backup in backups_of(club_file) if backup.contents() is not None), None)


def back_up(db: sqlite3.Connection, club_file: Path, reason: str) -> None:
    folder = folder_of(club_file)
    try:
        folder.mkdir(exist_ok=True)
        with as_private_as(club_file):
            database.copy(db, folder / f"{datetime.now():{_STAMP}} - {reason}.club")
    except (OSError, DeskError) as error:
        cause = getattr(error, "strerror", None) or str(error).partition(": ")[2].rstrip(".")
        raise CannotSave(f"{club_file.name} could not be backed up before the change: {cause}.") from error
    for backup in surplus(backups_of(club_file), datetime.now()):
        with suppress(OSError):
            backup.path.unlink()


def surplus(backups: list[Backup], now: datetime) -> list[Backup]:
    """Which of these, newest first, thinning removes.

    Those dated after now are thinned apart, since either their clock or ours is wrong.
    """
    past = [backup for backup in backups if backup.made <= now]
    future = [backup for backup in backups if backup.made > now]
    return _thinned_out(past) + _thinned_out(future)


def _thinned_out(backups: list[Backup]) -> list[Backup]:
    kept: set[Backup] = set()
    for period, how_many in _KEPT.items():
        newest: dict[str, Backup] = {}
        for backup in backups:
            newest.setdefault(f"{backup.made:{period}}", backup)
        kept.update(list(newest.values())[:how_many])
    return [backup for backup in backups if backup not in kept]
