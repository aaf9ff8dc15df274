"""When the board last had a pack."""

from dataclasses import replace
from datetime import date

from manager_desk.records.edits import Edit, amend
from manager_desk.storage.documents import Document


class LastPack(Document, frozen=True, tag="last pack"):
    day: date | None = None
    since: date | None = None  # the day from which it gave results


def note_pack(day: date, since: date) -> Edit:
    """Undo could not take the pack back, so it leaves this note alone too."""
    note = amend(LastPack, "Note the day of the board pack", {"day": day, "since": since})
    return replace(note, undoable=False)
