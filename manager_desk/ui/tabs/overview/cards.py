"""The cards of the Overview's first page. Each leads to the page that explains it."""

from collections.abc import Sequence
from functools import partial

import pandas as pd
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QPushButton, QSizePolicy

from manager_desk.charts.canvas import Chart
from manager_desk.controllers.answers import Figure, Headline, Notice
from manager_desk.controllers.overview.checklist import SetupStep
from manager_desk.controllers.overview.week import Tile
from manager_desk.controllers.pages import PageId
from manager_desk.ui.parts.basics import (
    STRETCH,
    Card,
    Item,
    button,
    clear,
    column,
    holder,
    label,
    row,
    scrolling,
    set_tone,
)
from manager_desk.ui.parts.chart_view import ChartView
from manager_desk.ui.parts.messages import Message
from manager_desk.ui.session import Session


def link(session: Session, page: PageId, text: str = "") -> QPushButton:
    made = button(f"{text or page.title} ›", partial(session.go_to, page), "link")
    made.setAccessibleName(f"Open {page.title}")
    return made


def figure_lines(figure: Figure, *beside_label: Item) -> Item:
    value = label(figure.value, "figure", wrap=False)
    set_tone(value, figure.tone)
    heading = row((label(figure.label, "muted"), 1), *beside_label, gap=0)
    return column(heading, value, label(figure.note, "muted"), STRETCH, gap=0)


def tile_card(session: Session, tile: Tile) -> Card:
    more = link(session, tile.page, "More")
    more.setAccessibleName(f"{more.accessibleName()}: {tile.figure.label}")
    card = Card(figure_lines(tile.figure, more))
    card.body.setContentsMargins(14, 7, 6, 9)
    card.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)  # equal widths
    card.setAccessibleName(f"{tile.figure.label}: {tile.figure.value}. {tile.figure.note}")
    return card


class LinkedChart(ChartView):
    """A chart that stands in for another page, under a sentence and over some figures."""

    def __init__(self, session: Session, page: PageId) -> None:
        super().__init__(session)
        clear(self.tools)
        export = button("Export…", self.export, "link")
        export.setAccessibleName(f"Export the {page.title} chart")
        self.tools.addWidget(export)
        self.tools.addWidget(link(session, page))
        self._sentence = label()
        self._figures = row()
        self._figures.setContentsMargins(4, 6, 0, 0)
        self.body.insertWidget(1, self._sentence)
        self.body.addLayout(self._figures)

    def set_heading(self, text: str) -> None:
        """For the screen alone. An export keeps the chart's own title."""
        self._title.setText(text)

    def show_answer(self, chart: Chart | None, headline: Headline | None = None) -> None:
        self.show_chart(chart)
        self._sentence.setText(headline.sentence if headline else "")
        self._sentence.setVisible(headline is not None)
        clear(self._figures)
        for figure in headline.figures if headline else ():
            self._figures.addWidget(holder(column(figure_lines(figure))), 1)


class AttentionCard(Card):
    def __init__(self, session: Session) -> None:
        self._session = session
        self._items = column(gap=6)
        super().__init__(
            label("Needs attention", "heading"), (scrolling(holder(column(self._items, STRETCH))), 1)
        )

    def show_items(self, notices: Sequence[Notice], steps: Sequence[SetupStep]) -> None:
        """`steps` are offered underneath."""
        clear(self._items)
        for notice in notices or [Notice("Nothing needs your attention.", "good")]:
            message = Message()
            self._items.addWidget(message)
            actions = {"Open": partial(self._session.go_to, notice.page)} if notice.page else None
            message.say(notice.text, notice.tone, actions)
            for opener in message.findChildren(QPushButton):
                opener.setAccessibleName(f"Open {notice.page.title if notice.page else ''}: {notice.text}")
        if steps:
            self._items.addSpacing(6)
            self._items.addWidget(label("To get more", "heading"))
        for step in steps:
            words = column(label(step.title), label(step.unlocks, "muted"), gap=0)
            self._items.addLayout(row((words, 1), _take(self._session, step, "Add", "link"), gap=2))


class NeighboursCard(Card):
    """The part of the league table that the club is in."""

    def __init__(self, session: Session) -> None:
        self._formats = session.formats
        self._grid = QGridLayout()
        self._grid.setHorizontalSpacing(12)
        self._grid.setVerticalSpacing(5)
        self._grid.setColumnStretch(1, 1)
        super().__init__(
            row((label("Around us", "heading"), 1), link(session, PageId.LEAGUE_TABLE)), self._grid, gap=4
        )

    def show_rows(self, rows: pd.DataFrame | None) -> None:
        clear(self._grid)
        self.setVisible(rows is not None)
        if rows is None:
            return
        self._add_line(0, ("", "", "Played", "Points"), "muted")
        for line, (name, club) in enumerate(rows.iterrows(), 1):
            position, played, points = map(self._formats.number, (club.position, club.played, club.points))
            self._add_line(line, (position, str(name), played, points), "heading" if club.is_ours else "")

    def _add_line(self, line: int, texts: Sequence[str], role: str) -> None:
        for place, text in enumerate(texts):
            cell = label(text, role, wrap=False)
            if place == 1:  # however long the name, the card keeps its width
                cell.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            else:
                cell.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            self._grid.addWidget(cell, line, place)


class ChecklistCard(Card):
    def __init__(self, session: Session) -> None:
        self._session = session
        self._steps = column(gap=0)
        self._done = label(role="muted", wrap=False)
        heading = row(label("Set up your club", "heading", wrap=False), (self._done, 1))
        super().__init__(heading, (self._steps, 1), margin=18)

    def show_steps(self, steps: Sequence[SetupStep]) -> None:
        session = self._session
        self._done.setText(f"{sum(step.done for step in steps)} of {len(steps)} done")
        clear(self._steps)
        for number, step in enumerate(steps, 1):
            mark = label("✓" if step.done else str(number), "figure")
            mark.setFixedWidth(30)
            mark.setEnabled(step.done)
            set_tone(mark, "good" if step.done else "plain")
            words = column(
                STRETCH, label(step.title, "heading"), label(step.unlocks, "muted"), STRETCH, gap=1
            )
            actions = [] if step.done else [_take(session, step, "Type it in" if step.table else "Paste it")]
            if step.table and not step.done:
                actions.insert(
                    0, button("Save a template…", partial(session.template_wanted.emit, step.table), "link")
                )
            self._steps.addLayout(row(mark, (words, 1), *actions, gap=8), 1)


def _take(session: Session, step: SetupStep, text: str, role: str = "") -> QPushButton:
    go = partial(session.go_to, step.page) if step.page else partial(session.typing_wanted.emit, step.table)
    made = button(text, go, role)
    made.setAccessibleName(f"{text}: {step.title}")
    return made
