"""One match: before it, what to expect and prepare; after it, the record beside the forecast."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QPushButton

from manager_desk.controllers.overview.match import MatchReport, MatchView, match_report
from manager_desk.controllers.pages import PageId
from manager_desk.engine.columns import Table
from manager_desk.records.club import Club
from manager_desk.ui import reports
from manager_desk.ui.page import Page
from manager_desk.ui.parts.banner import BannerView
from manager_desk.ui.parts.basics import GAP, STRETCH, Card, button, clear, column, holder, row, scrolling
from manager_desk.ui.parts.cell_art import result_badge
from manager_desk.ui.parts.facts import FactList
from manager_desk.ui.parts.fields import Picker
from manager_desk.ui.parts.headline import HeadlineView
from manager_desk.ui.parts.switch import Switch
from manager_desk.ui.parts.table_view import TableView
from manager_desk.ui.parts.team_card import TeamCard
from manager_desk.ui.session import Session
from manager_desk.ui.tabs.matches.after_match import open_after_match


class MatchPage(Page[MatchReport]):
    id = PageId.MATCH

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._wanted: int | None = None  # until one is chosen, the page follows the next match
        self.match = Picker("Match")
        self.match.setMinimumWidth(340)
        self.match.edited.connect(lambda: self.show_subject(self.match.value()))
        self._previous = self._stepper("‹", "Previous match", -1)
        self._next = self._stepper("›", "Next match", 1)
        self._record = button("After the match…", self._enter_match, "primary")
        self._brief = button("Match-day brief…", lambda: reports.export_brief(self, session, self.subject))
        self._picture = button("Picture to post…", self._post)
        steps = row(self._previous, self.match, self._next, gap=4)
        self.banner = BannerView(session, "figure")
        self.summary = HeadlineView(session)
        self.team = TeamCard(session)
        self._offered: list[MatchView] = []
        self._sheet = Switch({sheet: sheet.value for sheet in MatchView})
        self._sheet.edited.connect(self._show_sheet)
        self.table = TableView(session, "Past meetings", Table("match", ()), filtered=False)
        self.table.draw("result", result_badge)
        self.table.link("date", PageId.MATCH, by="match_id")
        self.table.link("player", PageId.PLAYER)
        self._lists = column()
        self._aside = Card(scrolling(holder(column(self._lists, STRETCH, margin=GAP))), margin=0)
        tables = column(row(self._sheet, STRETCH), (self.table, 1), gap=6)
        details = column(self.summary, (row((tables, 2), (self._aside, 1)), 1))
        self.arrange(
            row(steps, STRETCH, self._picture, self._brief, self._record, gap=8),
            self.banner,
            (row((details, 8), (self.team, 3)), 1),
        )

    @property
    def subject(self) -> int | None:
        return self.answer.banner.match_id if self.answer else self._wanted

    def show_subject(self, subject: int) -> None:
        self._wanted = int(subject)
        self.refresh()

    def question(self) -> Callable[[Club], MatchReport]:
        return partial(match_report, wanted=self._wanted)

    def present(self, answer: MatchReport) -> None:
        self.match.set_choices(answer.matches)
        self.match.set_value(answer.banner.match_id)
        self._previous.setEnabled(answer.neighbours[-1] is not None)
        self._next.setEnabled(answer.neighbours[1] is not None)
        self._brief.setVisible(answer.is_coming)
        self._picture.setVisible(answer.is_played or answer.team is not None)
        self.banner.show_banner(answer.banner)
        self.banner.chances.show_chances(answer.chances)
        self.banner.chances.setVisible(bool(answer.chances))
        self.summary.show_headline(answer.headline)
        self.team.show_team(answer.team)
        self.team.setVisible(answer.team is not None)
        self._offer(list(answer.sheets))
        clear(self._lists)
        for title, figures in answer.lists.items():
            facts = FactList(self.session, title)
            self._lists.addWidget(facts)
            facts.show_figures(figures)
        self._aside.setVisible(bool(answer.lists))

    def _offer(self, sheets: list[MatchView]) -> None:
        """The sheet on show stays, unless this match lacks it, or has a line-up where the last had none."""
        if self._sheet.value() not in sheets or sheets[0] not in self._offered:
            self._sheet.set_value(sheets[0])
        self._offered = sheets
        for sheet in MatchView:
            self._sheet.set_offered(sheet, sheet in sheets)
        self._show_sheet()

    def _show_sheet(self) -> None:
        if self.answer:
            sheet = self.answer.sheets[self._sheet.value()]
            self.table.title.setText(sheet.title)
            self.table.show_rows(sheet.rows, sheet.table)

    def _stepper(self, arrow: str, name: str, step: int) -> QPushButton:
        def take_step() -> None:
            if self.answer and (match_id := self.answer.neighbours[step]) is not None:
                self.show_subject(match_id)

        made = button(arrow, take_step)
        made.setAccessibleName(name)
        made.setToolTip(name)
        return made

    def _post(self) -> None:
        post = reports.post_result if self.answer and self.answer.is_played else reports.post_line_up
        post(self, self.session, self.subject)

    def _enter_match(self) -> None:
        open_after_match(self, self.subject)
