"""The box that finds any player, match, line, page or command by a few letters of its name."""

import re
from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QColor, QKeyEvent
from PySide6.QtWidgets import QHeaderView, QLineEdit, QMenu, QTreeWidget, QTreeWidgetItem, QWidget

from manager_desk.controllers import find
from manager_desk.controllers.find import SearchIndex, Target
from manager_desk.records.club import Club
from manager_desk.ui.jobs import Worker
from manager_desk.ui.parts.basics import column, label
from manager_desk.ui.parts.dialogs import Dialog
from manager_desk.ui.session import Session

_MOVES = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class FindDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, menu_bar: QWidget) -> None:
        super().__init__(parent, "Find")
        self._session = session
        self._indexes = [SearchIndex([*find.pages(), *_commands(menu_bar)])]
        self.found: list[Target] = []
        self.entry = QLineEdit(placeholderText="A player, match, line of the books, page or command")
        self.entry.setAccessibleName("Find")
        self.results = QTreeWidget(columnCount=2)
        self.results.setHeaderHidden(True)
        self.results.setRootIsDecorated(False)
        self.results.setAccessibleName("Results")
        self.results.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.results.header().setStretchLastSection(False)
        self.results.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.results.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        self._nothing = label("Nothing has that name.", "muted")
        self.setLayout(column(self.entry, self._nothing, (self.results, 1), gap=8, margin=12))
        self.resize(600, 420)
        self.entry.textChanged.connect(self._search)
        self.entry.returnPressed.connect(self._open)
        self.results.itemClicked.connect(self._open)
        club = Club(session.desk)
        Worker(self).run(lambda _: (find.club_index(club), find.scouted_index(club)), self._take_in)
        self._search()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _MOVES:
            self.results.keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def _take_in(self, indexes: tuple[SearchIndex, SearchIndex]) -> None:
        self._indexes += indexes
        self._search()

    def _search(self) -> None:
        self.found = find.search(self._indexes, self.entry.text())
        self.results.clear()
        for target in self.found:
            item = QTreeWidgetItem(self.results, [target.name, target.kind])
            item.setForeground(1, QColor(self._session.theme.muted))
        self.results.setCurrentIndex(self.results.model().index(0, 0))
        self._nothing.setHidden(bool(self.found))

    def _open(self) -> None:
        if not self.found:
            return
        destination = self.found[self.results.currentIndex().row()].destination
        self.accept()
        if isinstance(destination, QAction):
            destination.trigger()
        else:
            self._session.page_wanted.emit(destination)


def _commands(menu: QWidget, path: tuple[str, ...] = ()) -> Iterator[Target]:
    submenus = {each.menuAction(): each for each in menu.findChildren(QMenu)}
    for action in menu.actions():
        name = re.sub("&(.)", r"\1", action.text())
        if action in submenus:
            yield from _commands(submenus[action], (*path, name))
        elif action.isEnabled() and not action.isSeparator():
            yield Target(name, " › ".join(path), action)
