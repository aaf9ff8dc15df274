"""Proof that an installation works: the real window draws every page of the sample club, and its pack."""

import shutil
import sys
import tempfile
import traceback
from pathlib import Path

from manager_desk.controllers.pages import PageId
from manager_desk.controllers.reports import write_board_pack
from manager_desk.errors import DeskError
from manager_desk.records.club import Club
from manager_desk.records.opening import SAMPLE_CLUB
from manager_desk.ui import jobs
from manager_desk.ui.preferences import Preferences
from manager_desk.ui.window import USUAL_SIZE, MainWindow


def check_installation(folder: Path) -> None:
    """Save a picture of each page, and the board pack, in the folder. No club or setting is touched."""
    folder.mkdir(parents=True, exist_ok=True)
    faults: list[str] = []
    usual_hook = sys.excepthook
    sys.excepthook = lambda _, error, __: faults.append("".join(traceback.format_exception(error)))
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        window = MainWindow(Preferences(Path(scratch)))
        try:
            window.showNormal()
            window.resize(USUAL_SIZE)
            window.open_club(Path(shutil.copy(SAMPLE_CLUB, scratch)))
            faults += _draw_everything(window, folder)
        finally:
            window.close()
            sys.excepthook = usual_hook
    if faults:
        raise DeskError("\n".join(faults))


def _draw_everything(window: MainWindow, folder: Path) -> list[str]:
    jobs.wait_until_quiet()
    workspace = window.workspace
    if workspace is None:
        return ["The sample club did not open."]
    faults = []
    for page in PageId:
        workspace.session.go_to(page)
        jobs.wait_until_quiet()
        window.grab().save(str(folder / f"{page.tab.title} - {page.title.rstrip('?')}.png"))
        if workspace.page is None or workspace.page.answer is None:
            faults.append(f"{page.tab.title} > {page.title} gave no answer.")
    return [*faults, *write_board_pack(Club(workspace.session.desk), folder / "Board pack.pdf").failures]
