"""The names of clubs, grounds, ledger lines and bank accounts, to rename or to merge."""

from collections.abc import Callable
from functools import partial
from typing import Any

from manager_desk.controllers.league.names import KINDS, Names, list_names
from manager_desk.controllers.league.topics import Topic
from manager_desk.engine.columns import Column, Table
from manager_desk.importing.names import merge, rename
from manager_desk.importing.spellings import describe
from manager_desk.records.club import Club
from manager_desk.storage.identities import Label
from manager_desk.ui.page import Page
from manager_desk.ui.parts.basics import button, label
from manager_desk.ui.parts.fields import Entry, Picker
from manager_desk.ui.parts.table_view import TableView
from manager_desk.ui.tabs.matches.views import View

_NEW_NAME = Column("name", label="New name", required=True)


class NamesView(View[Names]):
    topic = Topic.NAMES

    def __init__(self, page: Page[Any]) -> None:
        super().__init__(page)
        session = page.session
        self.kind = Picker("Names of", KINDS)
        self.kind.setMinimumWidth(140)
        self.kind.edited.connect(self.page.refresh)
        self.table = TableView(session, "Names", Table("names", (_NEW_NAME,)))
        self.table.tools.add(self.kind)
        self.table.grid.row_changed.connect(self._show_chosen)
        self._chosen_name = label(role="heading")
        self._new_name = Entry(session, _NEW_NAME)
        self._other = Picker("Merge into")
        self._rename = button("Rename", self._save_name)
        self._merge = button("Merge", self._save_merge)
        self._new_name.returnPressed.connect(self._rename.click)
        side = (
            self._chosen_name,
            label("New name", "muted"),
            self._new_name,
            self._rename,
            label("Or merge it into", "muted"),
            self._other,
            self._merge,
            label("Its records move to that name. Imports still recognise the old one.", "muted"),
        )
        self.arrange((self.table, 1), side=side)

    def question(self) -> Callable[[Club], Names]:
        return partial(list_names, names=self.kind.value())

    def present(self, answer: Names) -> None:
        self.table.show_rows(answer.rows, answer.table)
        if self.table.grid.current_id is None and answer.labels:
            self.table.select(answer.labels.index(next(iter(answer.twins), answer.labels[0])))
        self._show_chosen()

    @property
    def _chosen(self) -> Label | None:
        number = self.table.grid.current_id
        labels = self.answer.labels if self.answer else []
        return labels[number] if number is not None and number < len(labels) else None

    def _show_chosen(self) -> None:
        chosen = self._chosen
        labels = self.answer.labels if self.answer else []
        self._chosen_name.setText(describe(chosen) if chosen else "Choose a name")
        self._new_name.set_value(chosen and chosen[-1])
        self._other.set_choices(
            {None: "Choose…", **{each: describe(each) for each in labels if each != chosen}}
        )
        self._other.set_value(self.answer.twins.get(chosen) if self.answer and chosen else None)
        for control in (self._new_name, self._rename, self._other, self._merge):
            control.setEnabled(chosen is not None)

    def _save_name(self) -> None:
        if self.answer and self._chosen:
            with self.page.message.refusals():
                self.page.apply(rename(self.answer.names, self._chosen, self._new_name.value()))

    def _save_merge(self) -> None:
        if self._other.value() is None:
            self.page.message.say("Choose the name to merge it into.", "warning")
        elif self.answer and self._chosen:
            self.page.apply(merge(self.answer.names, self._other.value(), self._chosen))
