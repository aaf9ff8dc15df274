"""What an upgrade of the club file changed in its figures, until the user has read it."""

from manager_desk.records.edits import Edit
from manager_desk.storage.documents import Document


class UpgradeNote(Document, frozen=True, tag="upgrade note"):
    months_counted_twice: int = 0  # in which format 1 added statements to the accounts
    transactions: int = 0


def acknowledge_upgrade() -> Edit:
    return Edit("Dismiss the note on the upgrade", lambda change: change.discard(UpgradeNote))
