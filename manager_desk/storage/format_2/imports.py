"""The upgrade of imports."""

import sqlite3


def upgrade(db: sqlite3.Connection) -> None:
    pass
