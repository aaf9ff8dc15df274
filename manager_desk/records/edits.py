"""A change that the user asks for, and those that any table or setting allows."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from manager_desk.formats import counted
from manager_desk.storage.change import Change, Record
from manager_desk.storage.documents import Document
from manager_desk.storage.stored import Stored


@dataclass(frozen=True)
class Edit:
    """A change that the user has asked for. `label` follows "Undo" in the Edit menu.

    It can be applied again later, to a copy of a file that would not take it.
    """

    label: str
    action: Callable[[Change], Any]
    backup: str = ""  # why to back up first, such as "before an import"
    undoable: bool = True  # false for a note that the program keeps for itself


@dataclass(frozen=True)
class RowEdits:
    """How a table on screen is saved. Override `save` where its columns are not the stored ones."""

    table: Stored
    defaults: Record = field(default_factory=dict)  # what a new row holds besides what is typed
    can_add: bool = True
    can_delete: bool = True

    def edit(self, changed: Mapping[int, Record], added: Sequence[Record] = ()) -> Edit:
        """Set cells of the rows with these ids, and add new rows, as one step."""
        verb, count = ("Edit", len(changed) + len(added)) if changed else ("Add", len(added))
        return Edit(f"{verb} {self._rows(count)}", lambda change: self.save(change, changed, added))

    def delete(self, ids: Sequence[int]) -> Edit:
        return Edit(f"Delete {self._rows(len(ids))}", lambda change: change.delete(self.table, ids))

    def save(self, change: Change, changed: Mapping[int, Record], added: Sequence[Record]) -> list[int]:
        """Returns the ids of the added rows."""
        change.update(self.table, changed)
        return change.add(self.table, [{**self.defaults, **row} for row in added])

    def _rows(self, count: int) -> str:
        return self.table.row_name if count == 1 else counted(count, self.table.row_name)


def amend(kind: type[Document], label: str, fields: dict[str, Any]) -> Edit:
    return Edit(label, lambda change: change.amend(kind, **fields))
