"""The form for one player, whose verdict follows what is typed."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from manager_desk.controllers.squad.form import (
    CONTRACT,
    DETAILS,
    KEEPERS_PAGE,
    MARK_PAGES,
    PlayerDraft,
    player_draft,
    verdict_figure,
)
from manager_desk.controllers.squad.players import mark_column
from manager_desk.engine.squad.football import ALL_MARKS, KEEPER
from manager_desk.errors import BadValue, DeskError
from manager_desk.queries.squad.player import TrialRating, trial_rating
from manager_desk.records.club import Club
from manager_desk.records.players import PLAYERS
from manager_desk.ui.jobs import Worker
from manager_desk.ui.page import Page
from manager_desk.ui.parts.basics import STRETCH, Card, button, column, holder, label, row, tab_through
from manager_desk.ui.parts.dialogs import Dialog
from manager_desk.ui.parts.fields import Entry, Picker
from manager_desk.ui.parts.form import InputForm
from manager_desk.ui.parts.headline import FigureCard
from manager_desk.ui.session import Session
from manager_desk.ui.tabs.squad.marks import MarkEntry, marks_panel

POOLS = {"squad": "My squad", "scouted": "Scouting list"}
ABOUT = ("positions", "age", "born", "status")  # what bears on the verdict besides the marks
HINTS = {"age": "Or give the date of birth", "left": "Blank while at the club"}


def open_player(page: Page[Any], player: int | None = None, pool: str = "squad", field: str = "name") -> None:
    """At that field. With no id, a new player."""

    def show(start: PlayerDraft) -> None:
        form = PlayerForm(page, page.session, player, start)
        form.go_to(field)
        form.open()

    page.run("Opening", partial(player_draft, player=player, pool=pool), show)


class PlayerForm(Dialog):
    def __init__(self, parent: QWidget, session: Session, player: int | None, start: PlayerDraft) -> None:
        super().__init__(parent, "Add a player" if player is None else "Edit a player")
        self._session = session
        self._player = player
        self._edits = start.edits
        self._worker = Worker(self)
        self._wanted: str | None = None
        self._positions = Entry(session, PLAYERS["positions"])
        self._positions.setPlaceholderText("Such as CB or ST, LW")
        self.marks = {name: MarkEntry(session, mark_column(name, start.edits.scale)) for name in ALL_MARKS}
        self.form = InputForm(session, [PLAYERS["name"]])
        self.form.add(PLAYERS["positions"], self._positions)
        details = {spec.name: Entry(session, spec) for spec in DETAILS if not spec.choices}
        for spec in DETAILS:
            self.form.add(spec, details.get(spec.name))
        for name, hint in HINTS.items():
            details[name].setPlaceholderText(hint)
        # A date of birth decides the age, so one typed beside it would be ignored.
        details["born"].textChanged.connect(lambda born: details["age"].setEnabled(not born))
        self.form.add(replace(PLAYERS["pool"], label="List", help=""), Picker("List", POOLS))
        self._contract = InputForm(session, CONTRACT)
        self.form.fields.update(self.marks | self._contract.fields)
        self._sides = QTabBar(expanding=False, drawBase=False)
        self.verdict = FigureCard()
        self._next = button("", lambda: self.go_to(self._wanted), "link")
        self._bar = QTabBar(expanding=False, drawBase=False)
        self._pages = QStackedWidget()
        self._lay_out()
        self.form.set_values(start.values)
        self._opened_with = self._texts()
        for entry in (self._positions, *self.marks.values()):
            entry.textChanged.connect(self._ask_verdict)
        for name in ABOUT[1:]:
            self.form.fields[name].edited.connect(self._ask_verdict)
        self._positions.textChanged.connect(self._follow_position)
        self._follow_position()
        self._ask_verdict()

    def _lay_out(self) -> None:
        self._bar.setAccessibleName("Kinds of mark")
        self._bar.currentChanged.connect(self._pages.setCurrentIndex)
        for title, names in MARK_PAGES.items():
            self._pages.addWidget(marks_panel([self.marks[name] for name in names]))
            self._bar.addTab(title)
        hint = label("Leave blank what you do not know. ≈ marks an estimate.", "muted", wrap=False)
        sides = QStackedWidget()
        sides.addWidget(
            holder(column(hint, marks_panel([self.marks["overall"]]), self._bar, (self._pages, 1), gap=8))
        )
        sides.addWidget(holder(column(self._contract, STRETCH)))
        self._sides.setAccessibleName("Marks or contract")
        self._sides.addTab(f"Marks out of {'10 or 100' if self._edits.is_scale_open else self._edits.scale}")
        self._sides.addTab("Contract and notes")
        self._sides.currentChanged.connect(sides.setCurrentIndex)
        marks = Card(self._sides, (sides, 1))
        marks.setMinimumWidth(620)
        self.form.setFixedWidth(300)
        save = button("Save", self._finish, "primary")
        another = button("Save and add another", self._go_on)
        save.setDefault(True)
        details = column(self.verdict, row(self._next, STRETCH), self.form, STRETCH, gap=6)
        buttons = row(
            STRETCH, button("Cancel", self.reject), *([] if self._player else [another]), save, gap=8
        )
        self.setLayout(column(row(details, (marks, 1), gap=18), buttons, margin=20))
        fields = self.form.fields
        about = (field for name, field in fields.items() if name not in self.marks | self._contract.fields)
        paged = (self.marks[name] for names in MARK_PAGES.values() for name in names)
        tab_through(
            self._next,
            *about,
            self.marks["overall"],
            self._bar,
            *paged,
            self._sides,
            *self._contract.fields.values(),
        )

    def _texts(self) -> dict[str, Any]:
        return {name: f.text() if isinstance(f, Entry) else f.value() for name, f in self.form.fields.items()}

    def _follow_position(self) -> None:
        keeps = self._positions.text().strip().upper().startswith(KEEPER)
        if keeps != (self._bar.currentIndex() == KEEPERS_PAGE):
            self._bar.setCurrentIndex(KEEPERS_PAGE if keeps else 0)

    def go_to(self, name: str | None) -> None:
        """Bring that field into view, ready for typing."""
        self._sides.setCurrentIndex(name in self._contract.fields)
        for number, names in enumerate(MARK_PAGES.values()):
            if name in names:
                self._bar.setCurrentIndex(number)
        if name in self.form.fields:
            self.form.fields[name].setFocus()

    def _ask_verdict(self) -> None:
        try:
            values = {name: self.form.fields[name].value() for name in (*self.marks, *ABOUT)}
        except BadValue as error:
            half_typed = error.column in ABOUT and self.form.fields[error.column].hasFocus()
            self.form.refuse(None if half_typed else error)
            return
        self.form.refuse(None)
        desk = self._session.desk
        scale = self._edits.scale_of(values)
        self._worker.run(
            lambda progress: trial_rating(Club(desk, progress), values, scale), self._show_verdict
        )

    def _show_verdict(self, seen: TrialRating) -> None:
        self.verdict.show_figure(verdict_figure(seen.own, self._session.formats))
        self._wanted = seen.next_mark
        self._next.setEnabled(bool(seen.next_mark))
        wanted = seen.next_mark and f"Fill in next: {self.marks[seen.next_mark].title}"
        self._next.setText(wanted or "The marks that matter are filled in")
        for name, entry in self.marks.items():
            entry.show_estimate(seen.estimates.get(name))

    def _save(self) -> bool:
        """Only what was touched is saved, so an untouched mark keeps its date and its decimals."""
        edits = self._edits
        texts = self._texts()
        try:
            values = self.form.values()
            if self._player is None:
                self._session.apply(edits.edit({}, [values]))
            elif touched := {name: values[name] for name in values if texts[name] != self._opened_with[name]}:
                self._session.apply(edits.edit({self._player: touched}))
        except DeskError as error:
            self.go_to(error.column if isinstance(error, BadValue) else None)
            self.form.refuse(error)
            return False
        return True

    def _finish(self) -> None:
        if self._save():
            self.accept()

    def _go_on(self) -> None:
        if self._save():
            saved = self._texts()["name"]
            for field in self.form.fields.values():
                if isinstance(field, Entry):
                    field.setText("")
            self.form.set_values({"foot": None, "status": None})
            self.go_to("name")
            self.form.message.say(f"Saved {saved}.", "good")
