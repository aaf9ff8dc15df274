"""Asking the other tabs, so that one with no answer leaves the rest standing."""

import logging
from collections.abc import Callable
from typing import Any, TypeVar

from manager_desk.controllers.answers import Notice
from manager_desk.controllers.pages import TabId
from manager_desk.errors import DeskError, NeedsData
from manager_desk.records.club import Club

A = TypeVar("A")
log = logging.getLogger(__name__)


class Enquiry:
    """By tab, `needs` says what data it lacked, and `failures` what else went wrong."""

    def __init__(self, club: Club) -> None:
        self.club = club
        self.needs: dict[TabId, str] = {}
        self.failures: dict[TabId, Notice] = {}

    def ask(self, tab: TabId, question: Callable[..., A], *arguments: Any) -> A | None:
        """The answer to `question(club, *arguments)`, or None."""
        self.club.progress(0)
        try:
            return question(self.club, *arguments)
        except NeedsData as need:
            self.needs[tab] = str(need)
        except DeskError as error:
            self.failures[tab] = Notice(str(error), "bad", tab.first_page)
        except Exception:
            log.exception("%s could not answer the Overview", tab.title)
            self.failures[tab] = Notice(
                f"Part of {tab.title} could not be worked out. Your data is safe.", "bad", tab.first_page
            )
        return None
