"""The upgrade of transactions."""

import sqlite3


def upgrade(db: sqlite3.Connection) -> None:
    pass
