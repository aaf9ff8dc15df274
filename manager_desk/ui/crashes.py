"""An unexpected error is logged and explained, and the program goes on."""

import logging
import platform
import sys
import traceback
from logging.handlers import RotatingFileHandler
from types import TracebackType

from PySide6.QtCore import qVersion
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from manager_desk.errors import DeskError
from manager_desk.ui.parts.basics import STRETCH, button, column, label, row
from manager_desk.ui.parts.dialogs import Dialog, tell
from manager_desk.ui.preferences import log_folder

log = logging.getLogger("manager_desk")


def catch_errors(window: QWidget) -> None:
    path = log_folder() / "manager-desk.log"
    handler = RotatingFileHandler(path, maxBytes=1_000_000, backupCount=3, encoding="utf-8", delay=True)
    handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
    logging.getLogger().addHandler(handler)
    logging.captureWarnings(True)

    def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if isinstance(error, KeyboardInterrupt):
            window.close()
        elif isinstance(error, DeskError):
            tell(window, "That could not be done", str(error))
        else:
            log.error("Unexpected error", exc_info=(kind, error, trace))
            if not any(dialog.isVisible() for dialog in window.findChildren(ErrorDialog)):
                ErrorDialog(window, "".join(traceback.format_exception(error)), str(path)).open()

    sys.excepthook = report


class ErrorDialog(Dialog):
    def __init__(self, parent: QWidget, trace: str, log_file: str) -> None:
        super().__init__(parent, "Something went wrong")
        details = f"{platform.platform()}, Python {platform.python_version()}, Qt {qVersion()}\n\n{trace}"
        shown = QPlainTextEdit(details, readOnly=True)
        shown.setAccessibleName("Details")
        shown.setFixedHeight(240)
        text = (
            "That step did not work, but everything saved in your club file is safe and you can carry on. "
            f"The details are in {log_file}. Nothing is sent anywhere."
        )
        buttons = row(
            button("Show details", shown.show),
            button("Copy details", lambda: QGuiApplication.clipboard().setText(details)),
            STRETCH,
            button("Carry on", self.accept, "primary"),
            gap=8,
        )
        self.setLayout(
            column(label("Something went wrong", "sentence"), label(text), shown, buttons, margin=20)
        )
        shown.hide()
        self.setMinimumWidth(560)
