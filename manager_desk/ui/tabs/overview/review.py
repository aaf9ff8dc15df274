"""The button that both This week and Season have for the season review."""

from typing import Any

from PySide6.QtWidgets import QPushButton

from manager_desk.ui.loading import with_reports
from manager_desk.ui.page import Page
from manager_desk.ui.parts.basics import button


def review_button(page: Page[Any]) -> QPushButton:
    def open_review() -> None:
        with_reports(page, lambda reports: reports.export_season_review(page, page.session))

    return button("Season review…", open_review)
