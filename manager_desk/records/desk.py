"""The open club: its file, the day on which it is viewed, and the answers worked out so far."""

import threading
from collections.abc import Hashable, Mapping
from datetime import date
from typing import Any

from manager_desk.errors import DeskError
from manager_desk.formats import DEFAULT_FORMATS, Formats
from manager_desk.records.edits import Edit
from manager_desk.records.profile import Profile
from manager_desk.storage.club_file import ClubFile
from manager_desk.storage.failures import CannotSave

Stamps = Mapping[str, Hashable]
"""For each source that an answer was worked out from, the state that it was in."""

VIEW = "view"  # the source that stands for the day and As of
REMEMBERED_ANSWERS = 200


class Desk:
    def __init__(self, file: ClubFile, formats: Formats = DEFAULT_FORMATS) -> None:
        self.file = file
        self.formats = formats  # the computer's; `Club.formats` adds the club's currency
        self.as_of: date | None = None
        with file.reading() as reader:
            self._sample_day = reader.document(Profile).sample_day
        self._answers: dict[Hashable, tuple[Stamps, Any]] = {}
        self._lock = threading.Lock()

    @property
    def today(self) -> date:
        return self.as_of or self._sample_day or date.today()

    def apply(self, edit: Edit) -> Any:
        """Save the edit, and return what its action returned."""
        day = self._sample_day or date.today()
        with self.file.change(edit.label, day, backup=edit.backup, undoable=edit.undoable) as change:
            return edit.action(change)

    def catch_up_on(self, unsaved: list[Edit]) -> None:
        """Apply, in order, edits that could not be saved earlier, taking each off the list."""
        while unsaved:
            try:
                self.apply(unsaved[0])
            except CannotSave:
                raise
            except DeskError:
                pass  # a second attempt at something that an earlier one has now added
            del unsaved[0]

    def stamp(self, source: str) -> Hashable:
        return (self.today, self.as_of) if source == VIEW else self.file.revision(source)

    def is_current(self, stamps: Stamps) -> bool:
        return all(self.stamp(source) == stamp for source, stamp in stamps.items())

    def recall(self, question: Hashable) -> tuple[Stamps, Any] | None:
        """The remembered answer, unless anything that it rests on has changed."""
        with self._lock:
            remembered = self._answers.pop(question, None)
            if remembered is None or not self.is_current(remembered[0]):
                return None
            self._answers[question] = remembered
            return remembered

    def remember(self, question: Hashable, stamps: Stamps, answer: Any) -> None:
        with self._lock:
            self._answers[question] = stamps, answer
            while len(self._answers) > REMEMBERED_ANSWERS:
                del self._answers[next(iter(self._answers))]
