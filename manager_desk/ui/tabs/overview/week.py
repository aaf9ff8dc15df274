"""Monday morning's screen, or for a new club the list of what to load."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QPushButton

from manager_desk.controllers.overview.match_day import matches_to_enter
from manager_desk.controllers.overview.week import Tile, Week, this_week
from manager_desk.controllers.pages import PageId
from manager_desk.records.club import Club
from manager_desk.ui import reports
from manager_desk.ui.page import Page
from manager_desk.ui.parts.basics import button, clear, column, holder, label, row, tab_through
from manager_desk.ui.session import Session
from manager_desk.ui.tabs.matches.next_season import start_next_season
from manager_desk.ui.tabs.overview.after_match import AfterMatchDialog
from manager_desk.ui.tabs.overview.cards import (
    AttentionCard,
    ChecklistCard,
    LinkedChart,
    NeighboursCard,
    tile_card,
)


class WeekPage(Page[Week]):
    id = PageId.THIS_WEEK

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.sentence = label(role="sentence")
        self._tiles = row()
        self.team = LinkedChart(session, PageId.TEAM_SHEET)
        self.season = LinkedChart(session, PageId.OUTLOOK)
        self.checklist = ChecklistCard(session)
        self.attention = AttentionCard(session)
        self._import = button("Import a spreadsheet…", session.import_wanted.emit, "primary")
        contents = button("Contents…", lambda: reports.choose_board_pack(self, session), "link")
        contents.setAccessibleName("Choose the board pack's contents")
        contents.setToolTip("Choose the board pack's sections, and add a comment")
        self._after_match = button("After the match…", self._enter_match, "primary")
        self._next_season = button("Start next season…", lambda: start_next_season(self), "primary")
        self._actions = holder(
            row(
                button("Match-day brief…", lambda: reports.export_brief(self, session)),
                row(button("Board pack…", lambda: reports.export_board_pack(self, session)), contents, gap=0),
                self._after_match,
                self._next_season,
                gap=8,
            )
        )
        self.neighbours = NeighboursCard(session)
        self._aside = holder(column((self.attention, 1), self.neighbours))
        cards = row((self.checklist, 20), (self.team, 9), (self.season, 12), (self._aside, 8))
        self.arrange(row((self.sentence, 1), self._actions, self._import), self._tiles, (cards, 1))

    def question(self) -> Callable[[Club], Week]:
        return this_week

    def present(self, answer: Week) -> None:
        is_new = not answer.has_matches
        self.sentence.setText(answer.sentence)
        self._actions.setVisible(not is_new)
        self._import.setVisible(is_new)
        self._after_match.setVisible(not answer.is_season_over)
        self._next_season.setVisible(answer.is_season_over)
        self._show_tiles(answer.tiles)
        self.team.show_answer(answer.team.chart if answer.team else None)
        if answer.team:
            self.team.set_heading(f"The XI: {answer.team.formation}")
        self.season.show_answer(answer.season_chart, answer.season)
        self.checklist.setVisible(is_new)
        self.checklist.show_steps(answer.steps if is_new else ())
        self.neighbours.show_rows(answer.neighbours)
        self._aside.setVisible(bool(answer.attention) or not is_new)
        self.attention.show_items(answer.attention, [] if is_new else answer.next_steps)

    def _show_tiles(self, tiles: Sequence[Tile]) -> None:
        """Tab reaches their links where they stand, though they are made last."""
        clear(self._tiles)
        cards = [tile_card(self.session, tile) for tile in tiles]
        for card in cards:
            self._tiles.addWidget(card, 1)
        links = [link for card in cards for link in card.findChildren(QPushButton)]
        tab_through(self._import, *links)

    def _enter_match(self) -> None:
        self.run(
            "Finding the match",
            matches_to_enter,
            lambda found: AfterMatchDialog(self, self.session, found).open(),
        )
