"""Retake the pictures in docs/pictures/ from the real window and the sample club."""

import os
import sys
import tempfile
from pathlib import Path

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
sys.path.append(str(Path(__file__).parent.parent))

from PySide6.QtWidgets import QApplication

from manager_desk.app import keep_the_window_live
from manager_desk.controllers.pages import PageId
from manager_desk.shipped import MANUAL
from manager_desk.ui.tab import TABS
from tests.folders import private_folders
from tests.manager import Manager


def main() -> None:
    keep_the_window_live(QApplication([]))
    with tempfile.TemporaryDirectory() as home, private_folders(Path(home)):
        manager = Manager()
        manager.click("Try the sample club")
        for tab, entry in TABS.items():
            manager.visit(tab.title)
            manager.screenshot(MANUAL / "pictures" / f"{entry.package}.png")
        manager.visit(PageId.PLANS.tab.title, PageId.PLANS.title)
        manager.screenshot(MANUAL / "pictures" / "plans.png")
        manager.leave()


if __name__ == "__main__":
    main()
