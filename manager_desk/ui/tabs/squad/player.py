"""Everything about one player."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QStackedWidget, QWidget

from manager_desk.controllers.pages import PageId
from manager_desk.controllers.squad.career import MATCHES, SEASONS, Career, career
from manager_desk.controllers.squad.comparison import ComparisonStyle, PlayersCompared, comparison
from manager_desk.controllers.squad.player import PlayerProfile, profile
from manager_desk.controllers.squad.reasons import VerdictReasons, reasons
from manager_desk.controllers.squad.views import PlayerView
from manager_desk.records.appearances import APPEARANCES
from manager_desk.records.club import Club
from manager_desk.records.edits import RowEdits
from manager_desk.ui.page import Page
from manager_desk.ui.parts.basics import STRETCH, Card, button, column, holder, label, row, scrolling
from manager_desk.ui.parts.chart_view import ChartView
from manager_desk.ui.parts.fields import Picker
from manager_desk.ui.parts.grid import ROW_HEIGHT
from manager_desk.ui.parts.switch import Switch
from manager_desk.ui.parts.table_view import TableView
from manager_desk.ui.session import Session
from manager_desk.ui.tabs.squad.comparison import ComparisonView
from manager_desk.ui.tabs.squad.fact_card import FactCard
from manager_desk.ui.tabs.squad.form import open_player
from manager_desk.ui.tabs.squad.reasons import ReasonsView
from manager_desk.ui.tabs.squad.register import open_register

FACTS_WIDTH = 280
SEASONS_IN_VIEW = 6
NOTHING_TO_SHOW = {
    PlayerView.RECORD: "No matches are on record. Use After the match, or import a sheet of appearances.",
    PlayerView.MATCHES: "No line-up on record has this player in it.",
    PlayerView.REASONS: "Reasons need more than one overall mark. Edit the player to give some others.",
}


class PlayerAnswer(NamedTuple):
    profile: PlayerProfile
    view: PlayerView
    detail: Career | VerdictReasons | PlayersCompared | None


def ask(
    club: Club, player: int | None, view: PlayerView | None, others: list[int], style: ComparisonStyle
) -> PlayerAnswer:
    """Until a view is chosen, the record; or for a player who has none, the reasons if there are any."""
    about = profile(club, player)
    if view is PlayerView.REASONS:
        return PlayerAnswer(about, view, reasons(club, about.player))
    if view is PlayerView.COMPARISON:
        return PlayerAnswer(about, view, comparison(club, [about.player, *others], style))
    record = career(club, about.player)
    if view is None and record.seasons.rows.empty and (why := reasons(club, about.player)):
        return PlayerAnswer(about, PlayerView.REASONS, why)
    return PlayerAnswer(about, view or PlayerView.RECORD, record)


class PlayerPage(Page[PlayerAnswer]):
    id = PageId.PLAYER

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._wanted: int | None = None
        self._view: PlayerView | None = None
        self.player = Picker("Player")
        self.player.setSizeAdjustPolicy(Picker.SizeAdjustPolicy.AdjustToContents)
        self.player.setMaximumWidth(300)
        self.player.edited.connect(lambda: self.show_subject(self.player.value()))
        self._about = label(role="muted")
        self.views = Switch({view: view.value for view in PlayerView})
        self.views.edited.connect(self._choose_view)
        self.chart = ChartView(session, minimum_height=110)
        self.chart.leads_to(PageId.MATCH)
        self.seasons = TableView(session, "By season and competition", SEASONS, filtered=False)
        self.matches = TableView(session, "Every match", MATCHES)
        self.matches.link("opponent", PageId.MATCH, by="match_id")
        self.matches.allow(RowEdits(APPEARANCES, can_add=False), ["rating"])
        self.reasons = ReasonsView(session)
        self.comparison = ComparisonView(session)
        self.comparison.edited.connect(self.refresh)
        self._contract = FactCard(
            "Contract", self._link("Edit", "Edit the contract", partial(self._edit, "status"))
        )
        self._training = FactCard("Training", button("Register…", partial(open_register, self), "link"))
        self._absences = FactCard("Absences", button("Availability", self._open_availability, "link"))
        self._notes = FactCard("Notes", self._link("Edit", "Edit the notes", partial(self._edit, "notes")))
        self._nothing = label(role="muted")
        self._lay_out()

    @property
    def subject(self) -> int | None:
        return self._wanted

    def show_subject(self, subject: int | None) -> None:
        if subject is not None and subject != self._wanted:
            self._wanted = int(subject)
            self.comparison.forget()
            self.refresh()

    def question(self) -> Callable[[Club], PlayerAnswer]:
        others = self.comparison.others
        return partial(
            ask, player=self._wanted, view=self._view, others=others, style=self.comparison.styles.value()
        )

    def present(self, answer: PlayerAnswer) -> None:
        about, view, detail = answer
        self._wanted = about.player
        self.headline.show_headline(about.headline)
        self.views.set_value(view)
        self.player.set_choices(about.choices)
        self.player.set_value(about.player)
        self._about.setText(about.about)
        self._contract.show_facts(about.terms, "No terms are given.")
        self._training.show_facts(about.training, "No register has been taken.")
        self._absences.show_lines(about.absences, "No absence is on record.")
        self._notes.show_lines([about.notes] if about.notes else [], "Nothing is noted.")
        self._training.setVisible(about.pool == "squad")
        self._absences.setVisible(about.pool == "squad")
        self._facts.setVisible(isinstance(detail, Career))
        self._nothing.setText(NOTHING_TO_SHOW.get(view, ""))
        self._details.setCurrentWidget(self._filled(answer) or self._blank)

    def _filled(self, answer: PlayerAnswer) -> QWidget | None:
        """The view that shows the answer's detail, or None if there is nothing to put in it."""
        match answer.detail:
            case VerdictReasons():
                self.reasons.show_reasons(answer.detail)
                return self.reasons
            case PlayersCompared():
                self.comparison.show_comparison(answer.detail, answer.profile.choices)
                return self.comparison
            case Career(matches=matches) if answer.view is PlayerView.MATCHES and len(matches.rows):
                self.matches.show_rows(matches.rows, matches.table)
                return self.matches
            case Career(chart, seasons) if answer.view is PlayerView.RECORD and len(seasons.rows):
                self.chart.show_chart(chart)
                self.seasons.show_rows(seasons.rows, seasons.table)
                grid = self.seasons.grid
                rows = min(len(seasons.rows), SEASONS_IN_VIEW)
                grid.setFixedHeight(grid.horizontalHeader().sizeHint().height() + rows * ROW_HEIGHT + 2)
                return self._record
        return None

    def _lay_out(self) -> None:
        self._record = holder(column((self.chart, 1000), self.seasons, STRETCH))
        self._blank = Card(self._nothing, STRETCH)
        self._details = QStackedWidget()
        for each in (self._blank, self._record, self.matches, self.reasons, self.comparison):
            self._details.addWidget(each)
        cards = column(self._contract, self._training, self._absences, self._notes, STRETCH, gap=8)
        self._facts = scrolling(holder(cards))
        self._facts.setFixedWidth(FACTS_WIDTH)
        choice = row(self.player, button("Edit…", self._edit), (self._about, 1), self.views, gap=8)
        self.arrange(choice, (row((self._details, 1), self._facts), 1))

    def _choose_view(self) -> None:
        self._view = self.views.value()
        self.refresh()

    def _edit(self, field: str = "name") -> None:
        if self.answer:
            open_player(self, self.answer.profile.player, self.answer.profile.pool, field)

    def _open_availability(self) -> None:
        self.session.go_to(PageId.AVAILABILITY)

    @staticmethod
    def _link(text: str, name: str, pressed: Callable[[], None]) -> QWidget:
        made = button(text, pressed, "link")
        made.setAccessibleName(name)
        return made
