"""The papers, pictures and exports that the menus and the pages offer."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from manager_desk.controllers import reports
from manager_desk.controllers.reports.posters import PictureKind
from manager_desk.progress import Progress
from manager_desk.records.club import Club
from manager_desk.ui.parts import exporting
from manager_desk.ui.parts.dialogs import ask_folder, ask_save_path
from manager_desk.ui.reports.papers import BoardPackDialog, PaperDialog, SeasonReviewDialog
from manager_desk.ui.reports.pictures import PictureDialog
from manager_desk.ui.session import Session


def preview(parent: QWidget, session: Session, title: str, make: Callable[[Club], reports.Printout]) -> None:
    """Show any paper, and offer to save it."""
    PaperDialog(parent, session, title, make).open()


def export_board_pack(parent: QWidget, session: Session) -> None:
    BoardPackDialog(parent, session).open()


def export_brief(parent: QWidget, session: Session, match_id: int | None = None) -> None:
    preview(parent, session, "Match-day brief", partial(reports.match_day_brief, match_id=match_id))


def export_season_review(parent: QWidget, session: Session, season: str | None = None) -> None:
    SeasonReviewDialog(parent, session, season).open()


def export_plan(parent: QWidget, session: Session, name: str) -> None:
    preview(parent, session, "Plan for the board", partial(reports.plan_paper, name=name))


def post_line_up(parent: QWidget, session: Session, match_id: int | None = None) -> None:
    PictureDialog(parent, session, PictureKind.LINE_UP, match_id).open()


def post_result(parent: QWidget, session: Session, match_id: int | None = None) -> None:
    PictureDialog(parent, session, PictureKind.RESULT, match_id).open()


def post_fixtures(parent: QWidget, session: Session) -> None:
    PictureDialog(parent, session, PictureKind.FIXTURES).open()


def post_table(parent: QWidget, session: Session) -> None:
    PictureDialog(parent, session, PictureKind.TABLE).open()


def export_workbook(parent: QWidget, session: Session) -> None:
    def write(path: Path, progress: Progress) -> str:
        reports.write_workbook(Club(session.desk, progress), path)
        return ""

    name = f"{Club(session.desk).name} tables {session.today}"
    if path := ask_save_path(parent, "Export the tables", name, {".xlsx": "Excel workbook"}):
        exporting.write_to(session, parent, path, write)


def export_charts(parent: QWidget, session: Session) -> None:
    def write(folder: Path, progress: Progress) -> str:
        return reports.unprintable_in_words(reports.write_charts(Club(session.desk, progress), folder))

    if folder := ask_folder(parent, "Export all charts to a folder"):
        exporting.write_to(session, parent, folder, write)
