"""A change that is tried out on a private copy of the club file, and then thrown away."""

from datetime import date

from manager_desk.storage import database
from manager_desk.storage.change import Change, Reader


class Rehearsal(Change):
    def __init__(self, original: Reader, today: date) -> None:
        super().__init__(database.in_memory(original._db), today)
        self._db.execute("BEGIN")

    def close(self) -> None:
        self._db.close()
