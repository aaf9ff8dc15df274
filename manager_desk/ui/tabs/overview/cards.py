"""The cards of This week. Each leads to the page that explains it, and is rebuilt only if it has changed."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

import pandas as pd
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QGridLayout, QSizePolicy

from manager_desk.controllers.answers import Figure, Headline
from manager_desk.controllers.league.topics import Topic
from manager_desk.controllers.overview.agenda import Task
from manager_desk.controllers.pages import Link, PageId
from manager_desk.ui.parts.banner import FormStrip
from manager_desk.ui.parts.basics import (
    STRETCH,
    Card,
    button,
    clear,
    column,
    holder,
    label,
    row,
    scrolling,
    set_tone,
)
from manager_desk.ui.parts.facts import FactList, link_button
from manager_desk.ui.session import Session
from manager_desk.ui.tabs.overview.first_steps import step_button

if TYPE_CHECKING:
    from manager_desk.controllers.overview.checklist import SetupStep

LATEST_RESULTS = 3  # all that a narrow card has room for
NUMBER_SIZE = 22  # pixels


class TaskCard(Card):
    def __init__(self, session: Session, carry_out: Callable[[Task], object]) -> None:
        self._session = session
        self._carry_out = carry_out
        self._shown: tuple[object, ...] = ()
        self._items = column(gap=10)
        super().__init__(label("To do", "heading"), (scrolling(holder(column(self._items, STRETCH))), 1))

    def show_tasks(self, tasks: Sequence[Task], steps: Sequence["SetupStep"], *, is_whole: bool) -> None:
        """`steps` are offered underneath. Until the list `is_whole`, an empty one promises nothing."""
        is_clear = is_whole and not tasks
        if self._shown == (tasks, steps, is_clear):
            return
        self._shown = (tasks, steps, is_clear)
        clear(self._items)
        for number, task in enumerate(tasks, 1):
            self._items.addLayout(self._line(number, task))
        if is_clear:
            self._items.addWidget(label("Nothing needs your attention.", "muted"))
        if steps:
            self._items.addSpacing(6)
            self._items.addWidget(label("To get more", "heading"))
        for step in steps:
            words = column(label(step.title), label(step.unlocks, "muted"), gap=0)
            self._items.addLayout(row((words, 1), step_button(self._session, step, "Add ›"), gap=2))

    def _line(self, number: int, task: Task) -> QBoxLayout:
        mark = label(str(number), "step", wrap=False)
        mark.setAlignment(Qt.AlignmentFlag.AlignCenter)
        mark.setFixedSize(NUMBER_SIZE, NUMBER_SIZE)
        set_tone(mark, task.tone)
        line = row(mark, (label(task.text), 1), gap=8)
        if action := task.action or (task.page and task.page.title):
            act = button(f"{action} ›", partial(self._carry_out, task), "link")
            act.setAccessibleName(f"{action}: {task.text}")
            line.addWidget(act)
        return line


class FixturesCard(Card):
    def __init__(self, session: Session) -> None:
        self._matches = FactList(session)
        heading = row((label("Last and next", "heading"), 1), link_button(session, Link(PageId.FIXTURES)))
        super().__init__(heading, self._matches, gap=4)

    def show_matches(self, matches: Sequence[Figure]) -> None:
        self._matches.show_figures(matches)
        self.setVisible(bool(matches))


class SeasonCard(Card):
    def __init__(self, session: Session) -> None:
        self._shown: Headline | None = None
        self._sentence = label()
        self._assumed = link_button(
            session, Link(PageId.LEAGUE_TABLE, Topic.LEAGUE), "Places assumed: set them"
        )
        self._assumed.hide()
        self._figures = FactList(session)
        heading = row((label("The season's end", "heading"), 1), link_button(session, Link(PageId.OUTLOOK)))
        super().__init__(heading, self._sentence, row(self._assumed, STRETCH), self._figures, STRETCH, gap=6)

    def show_season(self, season: Headline | None) -> None:
        if season and season != self._shown:
            self._shown = season
            self._sentence.setText(season.sentence)
            self._assumed.setVisible(bool(season.notices))
            self._figures.show_figures(season.figures)


class NeighboursCard(Card):
    """The part of the league table that the club is in."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._grid = QGridLayout()
        self._grid.setHorizontalSpacing(8)
        self._grid.setVerticalSpacing(5)
        self._grid.setColumnStretch(1, 1)
        table = link_button(session, Link(PageId.LEAGUE_TABLE, Topic.LEAGUE))
        super().__init__(row((label("Around us", "heading"), 1), table), self._grid, gap=4)

    def show_rows(self, rows: pd.DataFrame | None) -> None:
        clear(self._grid)
        self.setVisible(rows is not None)
        if rows is None:
            return
        self._add_line(0, ("", "", "P", "Pts", "League"), "muted")
        for line, (name, club) in enumerate(rows.iterrows(), 1):
            position, played, points = map(
                self._session.formats.number, (club.position, club.played, club.points)
            )
            self._add_line(line, (position, str(name), played, points), "heading" if club.is_ours else "")
            form = FormStrip(self._session)
            form.show_form(" ".join(club.form.split()[-LATEST_RESULTS:]))
            self._grid.addWidget(form, line, 4)

    def _add_line(self, line: int, texts: Sequence[str], role: str) -> None:
        for place, text in enumerate(texts):
            cell = label(text, role, wrap=place == 1)
            if place == 1:  # however long the name, the card keeps its width
                cell.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            else:
                cell.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            self._grid.addWidget(cell, line, place)
