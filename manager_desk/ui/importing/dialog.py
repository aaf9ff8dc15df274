"""The import dialog. Opening, previewing and storing all run in the background, and can be cancelled."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from manager_desk.controllers.importing.columns import TABLE_TITLES
from manager_desk.controllers.importing.preview import Preview, preview
from manager_desk.controllers.importing.summary import outcome
from manager_desk.errors import DeskError
from manager_desk.importing.plan import Choices, ImportPlan
from manager_desk.importing.sources import Opened, Source, amended, note_files, with_code_page
from manager_desk.importing.spellings import Lookalike
from manager_desk.importing.storing import to_edit
from manager_desk.records.club import Club
from manager_desk.sheets.opening.texts import CODE_PAGES
from manager_desk.storage.failures import CannotSave
from manager_desk.ui.importing.questions import Questions
from manager_desk.ui.importing.views import PreviewPages
from manager_desk.ui.jobs import Worker
from manager_desk.ui.page import SIDE_PANEL_WIDTH
from manager_desk.ui.parts.basics import (
    GAP,
    STRETCH,
    Card,
    button,
    column,
    holder,
    label,
    row,
    scrolling,
    tab_through,
)
from manager_desk.ui.parts.dialogs import Dialog, tell
from manager_desk.ui.parts.fields import Entry, Picker
from manager_desk.ui.parts.headline import HeadlineView
from manager_desk.ui.parts.messages import Message
from manager_desk.ui.parts.progress_strip import ProgressStrip
from manager_desk.ui.session import Session

SIZE = (1200, 660)


class ImportDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        session: Session,
        open_sheets: Callable[[Club], Opened],
        *,
        is_refresh: bool = False,
    ) -> None:
        super().__init__(parent, "Refresh from my spreadsheets" if is_refresh else "Import")
        self._session = session
        self._window = parent
        self._choices = Choices((), is_refresh=is_refresh)
        self.preview: Preview | None = None
        self._storing = False
        self._stored: str | None = None  # in words, as soon as the club file has it
        self._worker = Worker(self)
        self._worker.stopped.connect(self.reject)
        self._build()
        self._run("Reading", open_sheets, self._opened, self._refuse)

    def reject(self) -> None:
        """While storing, wait to learn whether Cancel came in time."""
        if self._storing:
            self._run("Stopping", lambda _: None, self._finish)
        else:
            self._worker.cancel()
            super().reject()

    def done(self, result: int) -> None:
        """Let go of the sheets at once: the pages behind are about to need the memory."""
        self.preview = None
        self._choices = Choices(())
        self.pages.mapping.forget()
        super().done(result)

    def _build(self) -> None:
        session = self._session
        self.headline = HeadlineView(session)
        self.message = Message()
        self._refusals = Message()
        self.pages = PreviewPages(session)
        self._sheet = Picker("Sheet")
        self._table = Picker("This sheet holds")
        self._letters = Picker("Alphabet", CODE_PAGES)
        self._sheet_questions = Questions(session)
        self._questions = Questions(session)
        self._sheet_box, table_box, self._letters_box = (
            holder(column(label(text, "muted"), picker, gap=4))
            for text, picker in (
                ("Sheet", self._sheet),
                ("This sheet holds", self._table),
                ("If accents look wrong", self._letters),
            )
        )
        side = column(
            self._sheet_box,
            table_box,
            self._questions,
            self._sheet_questions,
            self._letters_box,
            STRETCH,
            margin=GAP,
        )
        panel = Card(scrolling(holder(side)), margin=0)
        panel.setFixedWidth(SIDE_PANEL_WIDTH + 2 * GAP)
        self._content = holder(
            row((column(self.headline, self._refusals, self.message, (self.pages, 1), gap=8), 1), panel)
        )
        self._content.hide()
        self._strip = ProgressStrip(self._worker)
        self._import = button("Refresh" if self._choices.is_refresh else "Import", self._store, "primary")
        self._import.setEnabled(False)
        foot = row(self._strip, STRETCH, button("Cancel", self.reject), self._import, gap=8)
        self.setLayout(column((self._content, 1000), STRETCH, foot, gap=10, margin=16))
        window = self._window.window()
        room = self.screen().availableSize() if window.width() < SIZE[0] else window.size()
        self.resize(min(SIZE[0], room.width() - 40), min(SIZE[1], room.height() - 40))

        self._sheet.edited.connect(self._show_source)
        self.pages.summary.chosen.connect(self._open_source)
        self._table.edited.connect(lambda: self._amend(self._source.as_table(self._table.value())))
        self._letters.edited.connect(self._reopen)
        self._sheet_questions.answered.connect(
            lambda key, answer: self._amend(self._source.answered(key, answer))
        )
        self._questions.answered.connect(
            lambda key, answer: self._choose(answers={**self._choices.answers, key: answer})
        )
        self.pages.mapping.role_chosen.connect(
            lambda number, role: self._amend(self._source.with_role(number, role))
        )
        self.pages.mapping.header_chosen.connect(lambda at: self._amend(self._source.with_header(at)))
        self.pages.lookalikes.decided.connect(self._decide)
        self.pages.rules.edited.connect(lambda rules: self._choose(rules=rules))

    @property
    def _source(self) -> Source:
        return self._choices.sources[self._sheet.value()]

    @property
    def _fields(self) -> list[Picker | Entry]:
        return [*self._questions.fields, *self._sheet_questions.fields]

    def _run(
        self,
        doing: str,
        work: Callable[[Club], Any],
        done: Callable[[Any], object],
        refused: Callable[[DeskError], object] | None = None,
    ) -> None:
        def failed(error: Exception) -> None:
            self._storing = False
            self._content.setEnabled(True)
            if not isinstance(error, DeskError):
                raise error
            (refused or self.message.complain)(error)

        desk = self._session.desk
        self._import.setEnabled(False)
        self._strip.doing.setText(f"{doing}…")
        self._worker.run(lambda progress: work(Club(desk, progress)), done, failed)

    def _refuse(self, error: DeskError) -> None:
        super().reject()
        tell(self._window, "Nothing was imported", str(error))

    def _opened(self, opened: Opened) -> None:
        self._refusals.say(
            " ".join((*opened.refusals, *opened.skipped)), "warning" if opened.refusals else "plain"
        )
        self._sheet.set_choices({number: source.title for number, source in enumerate(opened.sources)})
        self._sheet.set_value(next((n for n, source in enumerate(opened.sources) if source.is_wanted), 0))
        self._sheet_box.setVisible(len(opened.sources) > 1)
        self._choose(sources=opened.sources)

    def _reopen(self) -> None:
        work = partial(
            with_code_page,
            sources=self._choices.sources,
            chosen=self._source,
            code_page=self._letters.value(),
        )
        self._run("Reading", work, self._opened)

    def _decide(self, lookalike: Lookalike, is_same: bool) -> None:
        self._choose(merges={**self._choices.merges, lookalike: is_same})

    def _amend(self, source: Source) -> None:
        self._choose(sources=amended(self._choices.sources, self._source, source))

    def _choose(self, **changes: Any) -> None:
        self._choices = replace(self._choices, **changes)
        self._run("Checking", partial(preview, choices=self._choices), self._show_preview)

    def _show_preview(self, found: Preview) -> None:
        is_first = self.preview is None
        was_waiting = self.preview is None or self._sheet.value() in self.preview.waiting
        self.preview = found
        plan = found.plan
        self.headline.show_headline(found.headline)
        self._questions.show_questions(found.questions)
        self._sheet.set_choices(found.titles)
        self._sheet.view().setMinimumWidth(self._sheet.view().sizeHintForColumn(0) + 2 * GAP)
        if is_first and found.sources:
            self._sheet.set_value(found.most_changed)
        if was_waiting and found.waiting and self._sheet.value() not in found.waiting:
            self._sheet.set_value(found.waiting[0])
        self._content.show()
        self._show_source()
        self._import.setEnabled(bool(plan.readings) and not (plan.refusals or plan.open_questions))
        if is_first:
            self._next_step().setFocus()

    def _next_step(self) -> QWidget:
        """Where the keyboard starts: at Import, or else at what it waits for."""
        if self._import.isEnabled():
            return self._import
        return next(
            (field for field in self._fields if isinstance(field, Entry) or field.value() is None),
            self._table,
        )

    def _open_source(self, number: int) -> None:
        self._sheet.set_value(number)
        self._show_source()
        self.pages.show_details()

    def _show_source(self) -> None:
        if self.preview is None:
            return
        number = self._sheet.value()
        plan = self.preview.plan
        source = plan.choices.sources[number]
        self.setWindowTitle(f"{self._import.text()}: {source.title}")
        unknown = {} if source.found.table else {"": "Choose…"}
        self._table.set_choices({**unknown, **TABLE_TITLES, None: "Nothing to import"})
        self._table.set_value((source.found.table or "") if source.is_wanted else None)
        self._letters.set_value(source.code_page)
        self._letters_box.setVisible(source.found.layout.block.grid.has_code_page)
        self._sheet_questions.show_questions(plan.questions_about(number))
        tab_through(self._table, *self._fields, self._letters)
        self.message.say(plan.refusals.get(number, ""), "warning")
        self.pages.show_source(self.preview, number)

    def _store(self) -> None:
        if self.preview is None:
            return
        plan = self.preview.plan

        def store(club: Club) -> None:
            self._stored = outcome(club.desk.apply(to_edit(plan, club.progress)))
            note_files(club.desk.file.path, [plan.choices.sources[number] for number in plan.readings])

        self._storing = True
        self._content.setEnabled(False)
        self._run("Storing", store, self._finish, partial(self._not_stored, plan))

    def _not_stored(self, plan: ImportPlan, error: DeskError) -> None:
        if isinstance(error, CannotSave):
            self._session.keep_unsaved(to_edit(plan), error)
            self.accept()
        else:
            self.message.say(f"Nothing was imported. {error}", "bad")
            self._import.setEnabled(True)

    def _finish(self, _: None) -> None:
        self._storing = False
        self._session.announce()
        self._session.said.emit(self._stored or "Stopped. Nothing was imported.")
        self.accept()
