"""The previews of the board pack, the season review and any other paper."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QGridLayout, QPlainTextEdit, QWidget

from manager_desk.controllers.reports import PackChoices, PackSection, Printout, board_pack, season_review
from manager_desk.controllers.reports.pack import LONGEST_COMMENT, usual_since
from manager_desk.controllers.reports.review import seasons_to_review
from manager_desk.engine.columns import Column, Kind
from manager_desk.errors import DeskError
from manager_desk.records.club import Club
from manager_desk.records.packs import LastPack, note_pack
from manager_desk.ui.parts.basics import label, row
from manager_desk.ui.parts.fields import Entry, Picker, Tick
from manager_desk.ui.reports.preview import Draft, PreviewDialog, Recipe
from manager_desk.ui.session import Session

SINCE = Column("since", Kind.DATE, "Results since", required=True)
TYPING_PAUSE_MS = 700


class PaperDialog(PreviewDialog):
    def __init__(
        self, parent: QWidget, session: Session, title: str, make: Callable[[Club], Printout]
    ) -> None:
        super().__init__(parent, session, title)
        self._make = make
        self.lay_out()

    def recipe(self) -> Recipe:
        make = self._make
        name = f"{self.windowTitle().lower()} {self.session.today}"
        return lambda club: Draft(make(club), name)


class SeasonReviewDialog(PreviewDialog):
    def __init__(self, parent: QWidget, session: Session, season: str | None) -> None:
        super().__init__(parent, session, "Season review")
        self._season = Picker("Season", [season] if season else [])
        self._season.edited.connect(self.refresh)
        self.lay_out(label("It holds no money, ratings or reasons for absence.", "muted"), self._season)

    def recipe(self) -> Recipe:
        wanted = self._season.value()

        def draft(club: Club) -> Draft:
            printout = season_review(club, wanted)
            seasons = seasons_to_review(club)
            return Draft(
                printout, f"season review {wanted if wanted in seasons else seasons[0]}", extra=seasons
            )

        return draft

    def show_draft(self, draft: Draft) -> None:
        self._season.set_choices(draft.extra)


class BoardPackDialog(PreviewDialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, session, "Board pack")
        self._pause = QTimer(self, singleShot=True, interval=TYPING_PAUSE_MS)
        self._pause.timeout.connect(self.refresh)
        self.save_button.pressed.connect(self._pause.stop)  # a later preview would clear a refusal
        self._sections = {section: Tick(section.value) for section in PackSection}
        ticks = QGridLayout()
        for number, tick in enumerate(self._sections.values()):
            tick.set_value(True)
            ticks.addWidget(tick, number % 4, number // 4)
        self._since = Entry(session, SINCE)
        self._since.set_value(usual_since(Club(session.desk)))
        self._to_decide = self._text_box("For the board to decide", "Your own matters, one a line")
        self._comment = self._text_box("Comment", "It goes on the first page")
        self._confidential = Tick("Include players' wages and verdicts")
        self._since.edited.connect(self.refresh)
        for tick in (*self._sections.values(), self._confidential):
            tick.edited.connect(self.refresh)
        self.finished.connect(self._pause.stop)
        self.lay_out(
            ticks,
            row(label(SINCE.title, "muted", wrap=False), (self._since, 1)),
            label(self._to_decide.accessibleName(), "muted"),
            self._to_decide,
            label(self._comment.accessibleName(), "muted"),
            self._comment,
            self._confidential,
        )

    def recipe(self) -> Recipe:
        choices = self._choices()
        name = f"board pack {self.session.today}"
        return lambda club: Draft(board_pack(club, choices), name)

    def saved(self) -> None:
        """A pack of an earlier day, made with View > As of, is not the last that the board has had."""
        today = self.session.today
        last = Club(self.session.desk).document(LastPack).day
        with self.message.refusals():
            if last is None or last <= today:
                self.session.apply(note_pack(today, self._since.value().date()))
            self.accept()

    def _text_box(self, name: str, hint: str) -> QPlainTextEdit:
        box = QPlainTextEdit(placeholderText=hint, tabChangesFocus=True)
        box.setAccessibleName(name)
        box.setMinimumHeight(50)
        box.setMaximumHeight(100)
        box.textChanged.connect(self._pause.start)
        return box

    def _choices(self) -> PackChoices:
        for box in (self._to_decide, self._comment):
            if len(box.toPlainText()) > LONGEST_COMMENT:
                raise DeskError(f"“{box.accessibleName()}” can have up to {LONGEST_COMMENT:,} characters.")
        since = self._since.value().date()
        if since > self.session.today:
            raise DeskError(f"“{SINCE.title}” cannot be a day that is still to come.")
        return PackChoices(
            tuple(section for section, tick in self._sections.items() if tick.value()),
            since,
            self._to_decide.toPlainText(),
            self._comment.toPlainText(),
            self._confidential.value(),
        )
