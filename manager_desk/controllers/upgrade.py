"""Telling the user that an upgrade has changed their figures."""

from manager_desk.formats import counted
from manager_desk.records.club import Club
from manager_desk.records.upgrade import UpgradeNote


def upgrade_notice(club: Club) -> str:
    """Blank if there is nothing to tell."""
    note = club.document(UpgradeNote)
    if not note.months_counted_twice:
        return ""
    return (
        f"Your income and costs have changed. For {counted(note.months_counted_twice, 'month')}, the last "
        "version added your bank statements to your accounts, and so counted the same money twice. Now the "
        f"accounts give the result, and your {counted(note.transactions, 'transaction')} give the cash."
    )
