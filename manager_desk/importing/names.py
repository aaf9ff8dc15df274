"""Correcting, after an import, what it took a name to stand for."""

from manager_desk.importing.pairing import pair_transactions
from manager_desk.records.bank import TRANSACTIONS
from manager_desk.records.edits import Edit
from manager_desk.records.seasons.grouping import regroup
from manager_desk.storage.change import Change
from manager_desk.storage.identities import (
    ACCOUNT_NAMES,
    CLUB_NAMES,
    LINE_NAMES,
    VENUE_NAMES,
    Identities,
    Label,
)

NAMED = {CLUB_NAMES: "club", VENUE_NAMES: "ground", LINE_NAMES: "ledger line", ACCOUNT_NAMES: "bank account"}


def rename(names: Identities, old: Label, name: str) -> Edit:
    return Edit(f"Rename {NAMED[names]}", lambda change: change.rename(names, old, (*old[:-1], name)))


def merge(names: Identities, keep: Label, drop: Label) -> Edit:
    def join(change: Change) -> None:
        if names is ACCOUNT_NAMES:
            _delete_repeats(change, keep, drop)
        change.merge(names, keep, drop)
        if names is CLUB_NAMES:  # a misspelt club's one match will have looked like a cup tie
            regroup(change)

    return Edit(f"Merge {NAMED[names]}s", join)


def _delete_repeats(change: Change, keep: Label, drop: Label) -> None:
    """Where two statements of one account overlap, each transaction counts once."""
    rows = change.read(TRANSACTIONS)
    repeats = pair_transactions(rows[rows.account == drop[0]], rows[rows.account == keep[0]])
    change.delete(TRANSACTIONS, repeats.index)
