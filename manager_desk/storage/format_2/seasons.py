"""The upgrade of seasons."""

import sqlite3


def upgrade(db: sqlite3.Connection) -> None:
    pass
