"""The checks before a month is signed, the changes since, and the signature."""

from collections.abc import Callable
from itertools import groupby

import pandas as pd
from PySide6.QtWidgets import QWidget

from manager_desk.controllers.finance.closing import ClosingView
from manager_desk.records.closing import SIGN_OFFS, reopen, sign_off
from manager_desk.records.edits import Edit
from manager_desk.ui.parts.basics import STRETCH, Card, button, clear, column, holder, label, row, scrolling
from manager_desk.ui.parts.form import FormDialog
from manager_desk.ui.parts.messages import Message
from manager_desk.ui.session import Session
from manager_desk.ui.tabs.finance.parts import SheetView

_SIGNING = (
    "The books are kept as they now stand, up to the end of this period. "
    "If an import or a correction changes them later, you will be shown what moved."
)


class ClosingPanel(QWidget):
    def __init__(self, session: Session, apply: Callable[[Edit], bool]) -> None:
        super().__init__()
        self._session = session
        self._month = 0
        self._shown: ClosingView | None = None
        self._checks = column(gap=6)
        self._sign = button("Sign off…", self._ask_for_signature, "primary")
        self._reopen = button("Reopen", lambda: apply(reopen(self._month)))
        self.changes = SheetView(session, "Changes to earlier figures")
        self._about_changes = label(role="muted")
        self.changes.body.insertWidget(1, self._about_changes)
        checks = Card(
            label("Checks", "heading"),
            label("Drop the month's accounts and bank statements on this window, and these follow.", "muted"),
            (scrolling(holder(column(self._checks, STRETCH))), 1),
            row(button("Import…", session.import_wanted.emit), STRETCH, self._reopen, self._sign, gap=8),
            margin=10,
        )
        self.setLayout(row((checks, 1), (self.changes, 1)))

    def show_closing(self, month: int, closing: ClosingView) -> None:
        self._month = month
        self._shown = closing
        clear(self._checks)
        for passed, checks in groupby(closing.checks, lambda check: check.passed):
            self._checks.addWidget(label("In order" if passed else "To look at", "muted"))
            for check in checks:
                message = Message()
                self._checks.addWidget(message)
                message.say(check.text, "good" if passed else "warning")
        self._about_changes.setText(closing.about_changes)
        self.changes.show_sheet(closing.changes)
        self._reopen.setVisible(closing.is_signed)
        self._sign.setText("Sign off again…" if closing.is_signed else "Sign off…")
        self._sign.setEnabled(closing.amounts is not None)

    def _ask_for_signature(self) -> None:
        if not self._shown or (amounts := self._shown.amounts) is None:
            return
        month = self._month
        changes = self._shown.unaccepted
        today = pd.Timestamp(self._session.today)
        FormDialog(
            self,
            self._session,
            "Sign off the accounts",
            [SIGN_OFFS["signed_by"]],
            lambda values: sign_off(month, values["signed_by"], today, amounts, changes),
            values={"signed_by": self._shown.last_signer or None},
            introduction=_SIGNING,
            verb="Sign off",
        ).open()
