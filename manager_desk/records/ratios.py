"""What each line counts as in the ratios, and the limit that the club's league sets on them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any

from msgspec import Meta

from manager_desk.engine.columns import Column, Kind
from manager_desk.engine.finance.ratios import RATIO_ROLES, ROLES_BY_SIDE
from manager_desk.errors import BadValue
from manager_desk.records.edits import RowEdits
from manager_desk.storage.change import Change, Record
from manager_desk.storage.documents import Document
from manager_desk.storage.stored import Stored, always

HIGHEST_LIMIT = 2


class SpendingLimit(Document, frozen=True, tag="spending limit"):
    share: Annotated[float, Meta(ge=0.01, le=HIGHEST_LIMIT)] | None = None  # of turnover
    all_staff: bool = False  # otherwise it is on playing costs


SPENDING_LIMIT = (
    Column(
        "share", Kind.SHARE, "League's limit (% of turnover)", "Blank for none", low=0.01, high=HIGHEST_LIMIT
    ),
    Column("all_staff", Kind.FLAG, "It covers all staff", "Otherwise it is on playing costs alone"),
)

LINE_ROLES = Stored(
    "ratio_roles",
    (
        Column("line_id", Kind.INTEGER, required=True),
        Column("role", Kind.CHOICE, "Counts as", required=True, choices=RATIO_ROLES),
    ),
    "line",
    known=always,
)


@dataclass(frozen=True)
class RoleEdits(RowEdits):
    """Rows are those of the ratios' workings, of which only the lines have a role."""

    lines: Mapping[str, int] = field(default_factory=dict)  # by a row's key
    sides: Mapping[int, str] = field(default_factory=dict)  # by line
    can_add: bool = False
    can_delete: bool = False

    def save(self, change: Change, changed: Mapping[Any, Record], added: Sequence[Record]) -> list[int]:
        if not all(key in self.lines for key in changed):
            raise BadValue("Choose what a line counts as. A total follows from its lines.", "role")
        roles = {self.lines[key]: cells["role"] for key, cells in changed.items()}
        for line, role in roles.items():
            allowed = ROLES_BY_SIDE[self.sides[line]]
            if role and role not in allowed:
                raise BadValue(f"That line can count as one of these: {', '.join(allowed)}.", "role")
        stored = change.read(LINE_ROLES)
        change.delete(LINE_ROLES, stored.index[stored.line_id.isin(roles)])
        change.add(LINE_ROLES, [{"line_id": line, "role": role} for line, role in roles.items() if role])
        return []
