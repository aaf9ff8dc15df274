"""Who can play in each of the coming matches."""

from collections.abc import Callable
from functools import partial
from itertools import accumulate

from PySide6.QtCore import QEvent, QObject, QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QButtonGroup

from manager_desk.charts.theme import Theme
from manager_desk.controllers.pages import PageId
from manager_desk.controllers.squad.availability import (
    CAN_PLAY,
    ELSEWHERE,
    LISTED,
    PLAYER_COLUMNS,
    WORDS,
    AvailabilityView,
    Cell,
    availability_page,
)
from manager_desk.engine.columns import Table
from manager_desk.engine.squad.availability import DOUBTFUL, OUT
from manager_desk.formats import is_blank
from manager_desk.records.absences import clear_absence, confirm_ban
from manager_desk.records.club import Club
from manager_desk.ui.page import Page
from manager_desk.ui.parts.basics import STRETCH, button, label, row
from manager_desk.ui.parts.cell_art import CellArt
from manager_desk.ui.parts.column_widths import CELL_PADDING
from manager_desk.ui.parts.table_view import TableView
from manager_desk.ui.session import Session
from manager_desk.ui.tabs.squad.absences import ask_for_rules, ask_to_change, rule_out_chosen

FEWEST_MATCHES = 2

# In pixels.
CHIP_HEIGHT = 21
CHIP_WIDTH = 62
BESIDE_A_NAME = 190  # its position and cards, with the margins of the page and the card
LIST_WIDTH = 370


def _paint_answer(painter: QPainter, cell: QRectF, word: str, theme: Theme) -> None:
    colour = {CAN_PLAY: theme.good, WORDS[DOUBTFUL]: theme.warning, ELSEWHERE: theme.muted}.get(
        word, theme.bad
    )
    chip = QRectF(cell.left(), cell.center().y() - CHIP_HEIGHT / 2, cell.width(), CHIP_HEIGHT)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(theme.tint(colour, 0.08 if word == CAN_PLAY else 0.2)))
    painter.drawRoundedRect(chip, 4, 4)
    painter.setPen(QColor(colour))
    painter.drawText(chip, Qt.AlignmentFlag.AlignCenter, word)


_ANSWER = CellArt(_paint_answer, lambda _, word: CHIP_WIDTH)


class AvailabilityPage(Page[AvailabilityView]):
    """A click, or a drag over several cells, gives them the chosen state. So does the space bar."""

    id = PageId.AVAILABILITY

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._first = 0
        self._count = FEWEST_MATCHES
        self._state = OUT
        self.table = TableView(session, "Who can play", Table("availability", PLAYER_COLUMNS), filtered=False)
        self.table.link("name", PageId.PLAYER)
        self.table.grid.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectItems)
        self.table.grid.installEventFilter(self)
        self.table.grid.viewport().installEventFilter(self)
        self._earlier = button("Earlier", partial(self._turn, -1), "link")
        self._later = button("Later", partial(self._turn, 1), "link")
        self.table.tools.add(self._earlier, self._later)
        self.table.add_action("Rule out…", rule_out_chosen(self, self.table))

        self.absences = TableView(session, "Absences", LISTED, filtered=False)
        self.absences.setFixedWidth(LIST_WIDTH)
        self.absences.add_action("Change…", partial(self._on_chosen_absence, self._change), as_button=True)
        self.absences.add_action("Clear", partial(self._on_chosen_absence, self._clear), as_button=True)
        self.absences.grid.row_activated.connect(partial(self._on_chosen_absence, self._change))

        states = QButtonGroup(self)
        for state, word in WORDS.items():
            choice = button(word, partial(self._choose_state, state))
            choice.setCheckable(True)
            choice.setChecked(state == self._state)
            states.addButton(choice)
        self._confirm = button("Confirm a ban…", self._confirm_first, "primary")
        tools = row(
            label("Click or drag over the grid to mark players", "muted", wrap=False),
            *states.buttons(),
            STRETCH,
            self._confirm,
            button("Rule out for longer…", rule_out_chosen(self, self.table)),
            button("Rules for bans…", self._set_rules),
            gap=6,
        )
        self.arrange(tools, (row((self.table, 1), self.absences), 1))

    def question(self) -> Callable[[Club], AvailabilityView]:
        return partial(availability_page, first=self._first, count=self._count)

    def present(self, answer: AvailabilityView) -> None:
        self._first = answer.first
        self.headline.show_headline(answer.headline)
        for match in answer.days:
            self.table.draw(str(match), _ANSWER)
        self.table.show_rows(answer.rows, answer.table)
        self.absences.show_rows(answer.absences)
        self._earlier.setEnabled(answer.first > 0)
        self._later.setEnabled(answer.has_later)
        self._confirm.setVisible(bool((answer.absences.index < 0).any()))
        self._fit_matches(answer)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.answer:
            self._fit_matches(self.answer)

    def _fit_matches(self, answer: AvailabilityView) -> None:
        """As many show as there is room for beside the longest name, with every heading whole."""
        width_of = self.table.grid.fontMetrics().horizontalAdvance
        room = self.width() - max(map(width_of, answer.rows.name)) - BESIDE_A_NAME - LIST_WIDTH
        widths = (
            max(CHIP_WIDTH, *map(width_of, heading.split(" "))) + CELL_PADDING
            for heading in answer.headings[answer.first :]
        )
        count = max(FEWEST_MATCHES, sum(taken <= room for taken in accumulate(widths)))
        if count != self._count:
            self._count = count
            self.refresh()

    def eventFilter(self, source: QObject, event: QEvent) -> bool:
        grid = self.table.grid
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            return event.key() == Qt.Key.Key_Space and self._mark(
                self._selected_cells() or self._current_cell()
            )
        if isinstance(event, QMouseEvent) and event.type() == QEvent.Type.MouseButtonRelease:
            is_plain = event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
            if is_plain and source is grid.viewport() and self._current_cell():
                self._mark(self._selected_cells())
        return False

    def _choose_state(self, state: str) -> None:
        """Cells that were gathered with Ctrl or Shift take it at once."""
        self._state = state
        self._mark(self._selected_cells())

    def _mark(self, cells: list[Cell]) -> bool:
        if self.answer and cells:
            self.table.grid.clearSelection()
            with self.message.refusals():
                self.apply(self.answer.mark(cells, self._state, self.session.desk.today))
        return bool(cells)

    def _selected_cells(self) -> list[Cell]:
        return self._cells([(index.row(), index.column()) for index in self.table.grid.selectedIndexes()])

    def _current_cell(self) -> list[Cell]:
        index = self.table.grid.currentIndex()
        return self._cells([(index.row(), index.column())])

    def _cells(self, places: list[tuple[int, int]]) -> list[Cell]:
        players = self.table.grid.rows.ids.tolist()
        matches = dict(enumerate(self.answer.days if self.answer else (), len(PLAYER_COLUMNS)))
        return [(players[line], matches[column]) for line, column in places if column in matches]

    def _turn(self, direction: int) -> None:
        self._first = max(0, self._first + direction * self._count)
        self.refresh()

    def _on_chosen_absence(self, action: Callable[[AvailabilityView, int], None]) -> None:
        if self.answer and (absence := self.absences.grid.current_id) is not None:
            action(self.answer, absence)
        else:
            self.message.say("Click an absence in the list first.", "plain", {"Dismiss": self.message.hide})

    def _change(self, answer: AvailabilityView, absence: int) -> None:
        ask_to_change(self, absence, answer.absences.loc[[absence]].iloc[0])

    def _clear(self, answer: AvailabilityView, absence_id: int) -> None:
        """A ban for a card is cut to what has been served, or the card would suggest it again."""
        absence = answer.absences.loc[[absence_id]].iloc[0]
        if is_blank(absence.card_on):
            self.apply(clear_absence(absence_id, self.session.desk.today))
        else:
            self.apply(
                confirm_ban(int(absence.player_id), absence.card_on, absence.matches - absence.still_to_serve)
            )

    def _confirm_first(self) -> None:
        if self.answer:
            self._change(self.answer, int(self.answer.absences.index.min()))

    def _set_rules(self) -> None:
        if self.answer:
            ask_for_rules(self, self.answer.rules)
