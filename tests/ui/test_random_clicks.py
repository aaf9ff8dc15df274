"""A seeded monkey at the window. CLICKS=10000 is the long run, and SEED picks another walk."""

import gc
import os
import random
import sys
from itertools import count
from unittest.mock import patch

from PySide6.QtCore import QCoreApplication, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QFileDialog,
    QLineEdit,
    QMenu,
    QScrollBar,
    QSlider,
    QTabBar,
    QWidget,
)

from manager_desk.ui.tab import TABS

CLICKS, SEED = int(os.environ.get("CLICKS", 150)), int(os.environ.get("SEED", 1))
LEFT = Qt.MouseButton.LeftButton
TEXTS = (
    *("", "0", "1", "2", "7", "45", "80", "1500", "-3", "0.5", "250000", "9999999999", "1e400", "nan"),
    *(
        "9 Jan 2027",
        "1 Mar 2027",
        "1/9/2025",
        "1 Jan 1900",
        "31/2/2027",
        "19:45",
        "ST",
        "GK,CB",
        "cup",
        "good",
    ),
    *("Harnsea", "Wrenfield Town", "<b>R&D</b> $5% $x_", "=1+1", "浦和", "postponed", "income"),
)
KEYS = [
    getattr(Qt.Key, f"Key_{name}") for name in ("Return", "Escape", "Delete", "Tab", "Down", "Right", "F2")
]
MENU_ITEMS = (
    "Undo",
    "Undo",
    "Undo",
    "Redo",
    "As of",
    "Club details",
    "Restore",
    "Dark",
    "Light",
    "Match-day",
)


class Monkey:
    def __init__(self, manager):
        self.manager, self.random = manager, random.Random(SEED)

    def act(self):
        dice, dialog = self.random.random(), self.manager.dialog
        if popup := QApplication.activePopupWidget():
            popup.close()
        elif dialog and dice < 0.12:
            dialog.reject()
        elif not dialog and dice < 0.08:
            self.manager.window.workspace.open_tab(self.random.choice(list(TABS)))
        elif not dialog and dice < 0.14:
            self.use_menu()
        else:
            self.use_control(dialog or self.manager.window.workspace)

    def use_menu(self):
        name = self.random.choice(MENU_ITEMS)
        actions = (
            action for menu in self.manager.window.menuBar().findChildren(QMenu) for action in menu.actions()
        )
        next(action for action in actions if action.text().replace("&", "").startswith(name)).trigger()

    def use_control(self, within):
        controls = [
            widget
            for widget in within.findChildren(QWidget)
            if widget.isVisible()
            and widget.isEnabled()
            and not isinstance(widget, QScrollBar)
            and (widget.focusPolicy() != Qt.FocusPolicy.NoFocus or widget.hasMouseTracking())
        ]
        if not controls:
            return
        control = self.random.choices(controls, [4 if isinstance(c, QTabBar) else 1 for c in controls])[0]
        if isinstance(control, QLineEdit):
            self.type_into(control)
        elif isinstance(control, QComboBox) and control.count():
            control.setCurrentIndex(self.random.randrange(control.count()))
            control.activated.emit(control.currentIndex())
        elif isinstance(control, QSlider):
            control.setValue(self.random.randint(control.minimum(), control.maximum()))
        elif isinstance(control, QTabBar):
            control.setCurrentIndex(self.random.randrange(control.count()))
        elif isinstance(control, QAbstractButton):
            control.click()
        else:
            self.poke(control)

    def type_into(self, entry):
        entry.setFocus()
        entry.selectAll()
        entry.insert(self.random.choice(TEXTS))
        QTest.keyClick(entry, self.random.choice([Qt.Key.Key_Return, Qt.Key.Key_Tab]))

    def poke(self, control):
        surface = control.viewport() if isinstance(control, QAbstractItemView) else control
        here, there = (
            QPoint(*(self.random.randint(1, max(side, 1)) for side in surface.size().toTuple())) for _ in "ab"
        )
        QTest.mousePress(surface, LEFT, pos=here)
        end = self.random.choice([here, here, there])
        QTest.mouseMove(surface, end)
        QTest.mouseRelease(surface, LEFT, pos=end)
        QTest.keyClick(control, self.random.choice(KEYS))
        if isinstance(editor := QApplication.focusWidget(), QLineEdit):
            self.type_into(editor)


def test_random_clicks_raise_nothing_and_leak_nothing(manager, tmp_path):
    monkey, blocks = Monkey(manager), []
    exports = ((str(tmp_path / f"export {number}"), "") for number in count())
    with (
        patch.object(QFileDialog, "getSaveFileName", side_effect=exports),
        manager.opening(),
        patch.object(QFileDialog, "getExistingDirectory", return_value=""),
    ):
        for click in range(1, CLICKS + 1):
            monkey.act()
            QCoreApplication.processEvents()
            if monkey.random.random() < 0.6:  # otherwise the next click lands while jobs are running
                manager.wait()
            if click % 50 == 0:
                gc.collect()
            if click % (CLICKS // 10) == 0:
                manager.wait()
                gc.collect()
                blocks.append(sys.getallocatedblocks())
    print("allocated blocks:", blocks)
    assert manager.window.isVisible()
    assert blocks[-1] < (1.15 if CLICKS >= 5000 else 2) * blocks[4]  # a short run is still opening pages
