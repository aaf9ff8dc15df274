"""A new club's way in: with spreadsheets, or with none."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QPushButton, QWidget

from manager_desk.records.players import PLAYERS
from manager_desk.ui.loading import with_importer
from manager_desk.ui.parts.basics import STRETCH, Card, button, clear, column, label, row, set_tone
from manager_desk.ui.session import Session

if TYPE_CHECKING:
    from manager_desk.controllers.overview.checklist import SetupStep


class FirstSteps(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._shown: Sequence[SetupStep] = ()
        with_sheets = _way_in(
            "If you keep spreadsheets",
            "Drop their folder anywhere on this window, just as they are: fixtures, gates, squad, accounts "
            "and bank statements. You check one summary before anything is saved.",
            button("Choose a folder…", partial(_choose_folder, self, session), "primary"),
            button("Import a spreadsheet…", session.import_wanted.emit),
        )
        without = _way_in(
            "If you don't",
            "Select the fixtures and results on your league's site, copy them, and paste them here. "
            "Then type your players' names.",
            button("Paste the fixtures…", partial(_paste_fixtures, self, session), "primary"),
            button("Type the squad…", partial(_type_squad, self, session)),
        )
        self._steps = column(gap=0)
        self._done = label(role="muted", wrap=False)
        heading = row(label("What each step brings", "heading", wrap=False), (self._done, 1))
        checklist = Card(heading, (self._steps, 1), margin=16)
        self.setLayout(column(row((with_sheets, 1), (without, 1)), (checklist, 1)))

    def show_steps(self, steps: Sequence["SetupStep"]) -> None:
        if steps == self._shown:
            return
        self._shown = steps
        session = self._session
        self._done.setText(f"{sum(step.done for step in steps)} of {len(steps)} done")
        clear(self._steps)
        for step in steps:
            mark = label("✓" if step.done else "○", "heading")
            mark.setFixedWidth(20)
            set_tone(mark, "good" if step.done else "plain")
            words = column(STRETCH, label(step.title), label(step.unlocks, "muted"), STRETCH, gap=1)
            actions = (
                [] if step.done else [step_button(session, step, "Type it in" if step.table else "Paste it")]
            )
            if step.table and not step.done:
                template = button(
                    "Save a template…", partial(session.template_wanted.emit, step.table), "link"
                )
                actions.insert(0, template)
            self._steps.addLayout(row(mark, (words, 1), *actions, gap=8), 1)


def _choose_folder(widget: QWidget, session: Session) -> None:
    with_importer(widget, lambda importer: importer.choose_folder(widget.window(), session))


def _paste_fixtures(widget: QWidget, session: Session) -> None:
    with_importer(widget, lambda importer: importer.paste_fixtures(widget.window(), session))


def _type_squad(widget: QWidget, session: Session) -> None:
    with_importer(widget, lambda importer: importer.type_squad(widget.window(), session))


def step_button(session: Session, step: "SetupStep", text: str) -> QPushButton:
    def take() -> None:
        if step.link:
            session.go_to(*step.link)
        elif step.table == PLAYERS.name:
            _type_squad(made, session)
        else:
            session.typing_wanted.emit(step.table)

    made = button(text, take, "link")
    made.setAccessibleName(f"{text}: {step.title}")
    return made


def _way_in(title: str, words: str, *buttons: QPushButton) -> Card:
    return Card(label(title, "heading"), label(words), STRETCH, row(*buttons, STRETCH, gap=8), margin=16)
