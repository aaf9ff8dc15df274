"""What the treasurer adds to a month: comments on its variances, and a signature."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from manager_desk.engine.columns import Column, Kind
from manager_desk.engine.finance.books import first_day
from manager_desk.engine.finance.closing import AMOUNTS_IN_RESULT, RESTATEMENTS
from manager_desk.records.edits import Edit, RowEdits
from manager_desk.storage.change import Change, Record
from manager_desk.storage.stored import Stored, from_day

_PERIOD = Column("period", Kind.DATE, required=True)

COMMENTS = Stored(
    "variance_comments",
    (
        _PERIOD,
        Column("subject", required=True),  # the key of a row of the management accounts
        Column("comment", help="Why it differs from the budget. It goes into the board pack.", required=True),
    ),
    "comment",
    known=from_day("period"),
)
SIGN_OFFS = Stored(
    "sign_offs",
    (_PERIOD, Column("signed_by", required=True), Column("signed_on", Kind.DATE, required=True)),
    "sign-off",
    known=from_day("signed_on"),
)
SIGNED_AMOUNTS = Stored("signed_amounts", AMOUNTS_IN_RESULT.columns, "amount", known=from_day("period"))
ACCEPTED_CHANGES = Stored(
    "accepted_changes",
    (
        *RESTATEMENTS.columns,
        Column("signed_period", Kind.DATE, required=True),  # whose signature accepted it
        SIGN_OFFS["signed_on"],
    ),
    "change",
    known=from_day("signed_on"),
)


@dataclass(frozen=True)
class CommentEdits(RowEdits):
    """Rows are known by their subjects. A blank removes the comment."""

    month: int = 0
    can_add: bool = False
    can_delete: bool = False

    def save(self, change: Change, changed: Mapping[Any, Record], added: Sequence[Record]) -> list[int]:
        period = first_day(self.month)
        stored = change.read(COMMENTS)
        change.delete(COMMENTS, stored.index[(stored.period == period) & stored.subject.isin(changed)])
        written = {subject: cells["comment"] for subject, cells in changed.items() if cells["comment"]}
        change.add(COMMENTS, [{"period": period, "subject": key, "comment": written[key]} for key in written])
        return []


def sign_off(
    month: int, signed_by: str, signed_on: pd.Timestamp, amounts: pd.DataFrame, changes: pd.DataFrame
) -> Edit:
    """`amounts` are the books to the end of that period.

    Signing accepts the `changes` in periods that were already signed, which are kept for the board to see.
    """
    period = first_day(month)

    def save(change: Change) -> None:
        change.delete_where(SIGN_OFFS, "period", period)
        change.add(SIGN_OFFS, [{"period": period, "signed_by": signed_by, "signed_on": signed_on}])
        earlier = change.read(SIGNED_AMOUNTS)
        change.delete(SIGNED_AMOUNTS, earlier.index[earlier.period <= period])
        change.add(SIGNED_AMOUNTS, amounts)
        accepted = changes[changes.period <= period]
        change.add(ACCEPTED_CHANGES, accepted.assign(signed_period=period, signed_on=signed_on))

    return Edit("Sign off the accounts", save)


def reopen(month: int) -> Edit:
    return Edit(
        "Reopen the accounts", lambda change: change.delete_where(SIGN_OFFS, "period", first_day(month))
    )
