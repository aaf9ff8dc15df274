"""The team sheet."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QGridLayout

from manager_desk.controllers.pages import PageId
from manager_desk.controllers.reports.referee import referee_sheet
from manager_desk.controllers.squad.picking import Picking
from manager_desk.controllers.squad.team_page import PICKS, TeamView, team_page
from manager_desk.engine.columns import Column
from manager_desk.formats import counted
from manager_desk.records.club import Club
from manager_desk.records.edits import Edit, RowEdits
from manager_desk.records.players import PLAYERS
from manager_desk.records.squad import set_judging
from manager_desk.records.team_sheets import LARGEST_BENCH
from manager_desk.ui import reports
from manager_desk.ui.page import Page
from manager_desk.ui.parts.basics import STRETCH, Card, button, column, holder, label, row
from manager_desk.ui.parts.chart_view import ChartView
from manager_desk.ui.parts.fields import Picker, Tick
from manager_desk.ui.parts.form import FormDialog
from manager_desk.ui.parts.table_view import TableView
from manager_desk.ui.session import Session
from manager_desk.ui.tabs.squad.absences import rule_out_chosen
from manager_desk.ui.tabs.squad.actions import for_chosen
from manager_desk.ui.tabs.squad.dragging import Dragging


class TeamSheetPage(Page[TeamView]):
    id = PageId.TEAM_SHEET

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._wanted: int | None = None  # until a match is chosen, whichever is next
        self.chart = ChartView(session, minimum_height=330)
        self.chart.leads_to(PageId.PLAYER)
        self.table = self._make_table()
        self._dragging = Dragging(self.chart.surface, self.table.grid)
        self._dragging.dropped.connect(lambda player, shirt: self._pick(Picking.swap, player, shirt))

        self._match = Picker("Match")
        self._formation = Picker("Formation")
        self._formation.setMinimumContentsLength(13)
        self._bench = Picker("Substitutes", {size: counted(size, "sub") for size in range(LARGEST_BENCH + 1)})
        self._keep = Tick("Keep to positions")
        self._match.edited.connect(lambda: self.show_subject(self._match.value()))
        self._formation.edited.connect(lambda: self._pick(Picking.set_formation, self._formation.value()))
        self._bench.edited.connect(lambda: self._pick(Picking.set_bench, self._bench.value()))
        self._keep.edited.connect(lambda: self.apply(set_judging("keep_positions", self._keep.value())))
        self._save = button("Save this side", partial(self._pick, Picking.save), "primary")
        self._match.setMinimumContentsLength(24)
        self.chances = label(role="muted")
        choices = row(self._match, self._formation, self._bench, self._keep, STRETCH, self._save, gap=6)
        sharing = row(
            (self.chances, 1),
            button("Copy as a message", self._copy_message, "link"),
            button("Referee's sheet…", self._preview_for_the_referee, "link"),
            button(
                "Picture to post…", lambda: reports.post_line_up(self, session, self._match.value()), "link"
            ),
            gap=2,
        )

        self._repeat = button("Same as last match", partial(self._pick, Picking.repeat_last))
        self._best = button("Best available", partial(self._pick, Picking.take_the_best))
        self.from_last = label(role="muted")
        self.to_best = label(role="muted")
        options = QGridLayout()
        options.setSpacing(8)
        for line, (choice, words) in enumerate(((self._repeat, self.from_last), (self._best, self.to_best))):
            options.addWidget(choice, line, 0, Qt.AlignmentFlag.AlignTop)
            options.addWidget(words, line, 1)
        options.setColumnStretch(1, 1)
        self._options = Card(options, margin=10)
        beside = holder(column((self.table, 1), self._options, gap=8))
        self.arrange(column(sharing, choices, gap=6), (row((self.chart, 5), (beside, 6)), 1))

    @property
    def subject(self) -> int | None:
        return self._wanted

    def show_subject(self, subject: int | None) -> None:
        self._wanted = subject
        self.refresh()

    def question(self) -> Callable[[Club], TeamView]:
        return partial(team_page, match_id=self._wanted)

    def present(self, answer: TeamView) -> None:
        team = answer.team
        self.headline.show_headline(answer.headline)
        self.chances.setText(answer.chances)
        self.table.show_rows(answer.rows, answer.table)
        self._match.set_choices(answer.matches)
        self._match.set_value(team.match)
        self._formation.set_choices(answer.formations)
        self._formation.set_value(answer.formation)
        self._bench.set_value(len(answer.picking.side.bench) if team.saved else answer.picking.bench)
        self._keep.set_value(answer.keep_positions)
        self._save.setEnabled(team.match is not None and not team.saved)
        self._save.setText("Saved" if team.saved else "Save this side")
        self._options.setVisible(answer.is_to_come)
        self._repeat.setEnabled(answer.picking.last is not None)
        self._best.setEnabled(team.saved or (team.match is None and bool(answer.picking.pins)))
        self.from_last.setText(answer.from_last)
        self.to_best.setText(answer.to_best)
        self._dragging.shirts = team.shirts
        self.chart.show_chart(team.chart)

    def _make_table(self) -> TableView:
        table = TableView(self.session, "Team", PICKS, filtered=False)
        table.link("name", PageId.PLAYER)
        table.allow(RowEdits(PLAYERS, can_add=False, can_delete=False), ["shirt"])
        actions = {
            "Swap…": for_chosen(self, table, self._ask_to_swap),
            "Captain": for_chosen(self, table, partial(self._pick, Picking.make_captain)),
            "Pin": for_chosen(
                self, table, lambda _: self._pick(Picking.toggle_pins, table.grid.selected_ids)
            ),
            "Rule out…": rule_out_chosen(self, table),
        }
        for name, action in actions.items():
            table.add_action(name, action, as_button=True)
        return table

    def _pick(self, change: Callable[..., Edit], *arguments: object) -> None:
        """Make one of `Picking`'s changes."""
        if self.answer:
            with self.message.refusals():
                self.apply(change(self.answer.picking, *arguments))

    def _ask_to_swap(self, player: int) -> None:
        """What dragging does, from the keyboard."""
        if not (answer := self.answer):
            return
        swaps = answer.swaps(player)
        title = f"Swap {answer.rows.name[player]}"
        dialog = FormDialog(
            self,
            self.session,
            title,
            (),
            lambda values: answer.picking.swap(*swaps[values["swap"]]),
            verb="Swap",
        )
        dialog.form.add(Column("swap", label="With"), Picker("With", {name: name for name in swaps}))
        dialog.open()

    def _preview_for_the_referee(self) -> None:
        reports.preview(
            self, self.session, "Referee's sheet", partial(referee_sheet, match_id=self._match.value())
        )

    def _copy_message(self) -> None:
        if self.answer:
            QGuiApplication.clipboard().setText(self.answer.message)
            self.session.said.emit("The team is copied. Paste it into your message.")
