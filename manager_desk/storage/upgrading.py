"""Bringing a club file of an earlier format up to the present one."""

import sqlite3
from contextlib import closing
from pathlib import Path

from manager_desk.storage import database
from manager_desk.storage.backups import back_up
from manager_desk.storage.failures import Damaged


def upgrade_file(db: sqlite3.Connection, path: Path) -> None:
    """In one transaction. It is backed up last, so that a garbled file is never offered as its own remedy."""
    with database.transaction(db), closing(database.from_image(db.serialize())) as before:
        try:
            database.upgrade(db, database.FORMAT)
        except (ValueError, LookupError, TypeError, AttributeError) as error:  # in the JSON that it holds
            raise Damaged(path) from error
        back_up(before, path, "before an upgrade")
