"""Monday morning's screen, or for a new club its first ten minutes.

It is the first thing drawn, so whatever needs a model is imported only when it is wanted.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import zip_longest

from manager_desk.controllers.answers import Figure
from manager_desk.controllers.overview.agenda import Command, Task, Week, agenda, combined
from manager_desk.controllers.pages import PageId
from manager_desk.records.club import Club
from manager_desk.ui.loading import load, load_ahead, with_module, with_reports
from manager_desk.ui.page import Page
from manager_desk.ui.parts.banner import BannerView
from manager_desk.ui.parts.basics import button, column, holder, label, row
from manager_desk.ui.parts.headline import FigureCard
from manager_desk.ui.parts.team_card import TeamCard
from manager_desk.ui.session import Session
from manager_desk.ui.tabs.overview.cards import FixturesCard, NeighboursCard, SeasonCard, TaskCard
from manager_desk.ui.tabs.overview.first_steps import FirstSteps
from manager_desk.ui.tabs.overview.instalments import Instalments
from manager_desk.ui.tabs.overview.review import review_button

USUAL_TILES = 3  # the crowd, the profit and the mood, whose places are kept until they arrive
MOST_TILES = 5


class WeekPage(Page[Week]):
    id = PageId.THIS_WEEK

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._agenda = Week()
        self._later = Instalments(self, session, _later_parts)
        self._later.arrived.connect(self._show_week)
        self._later.completed.connect(lambda: load_ahead(self, "charts.rendering"))
        self.sentence = label(role="sentence")
        self._brief = button("Match-day brief…", self._export_brief)
        self._review = review_button(self)
        pack = button("Board pack…", self._export_pack)
        self._after_match = button("After the match…", self._enter_match, "primary")
        self._next_season = button("Start next season…", self._start_season, "primary")
        self._actions = holder(
            row(self._brief, self._review, pack, self._after_match, self._next_season, gap=8)
        )
        self.banner = BannerView(session, "heading")
        open_match = button("›", self._open_match)
        open_match.setAccessibleName("Open the next match")
        self.banner.frame.addWidget(open_match)
        self._tiles = [FigureCard() for _ in range(MOST_TILES)]
        for tile in self._tiles:
            tile.followed.connect(session.page_wanted)
        self.tasks = TaskCard(session, self._carry_out)
        self.fixtures = FixturesCard(session)
        self._lists = holder(column((self.tasks, 1), self.fixtures))
        self.first_steps = FirstSteps(session)
        self.team = TeamCard(session)
        self.neighbours = NeighboursCard(session)
        self.season = SeasonCard(session)
        self._aside = holder(column(self.neighbours, (self.season, 1)))
        self.arrange(
            row((self.sentence, 1), self._actions),
            row((self.banner, 15), *((tile, 7) for tile in self._tiles)),
            (row((self.first_steps, 40), (self._lists, 15), (self.team, 11), (self._aside, 11)), 1),
        )

    @property
    def is_whole(self) -> bool:
        return self._later.is_whole

    def question(self) -> Callable[[Club], Week]:
        return agenda

    def present(self, answer: Week) -> None:
        self._agenda = answer
        self.sentence.setText(answer.sentence)
        self._actions.setVisible(not answer.is_new)
        for control in (self._brief, self._after_match):
            control.setVisible(not answer.is_season_over)
        for control in (self._review, self._next_season):
            control.setVisible(answer.is_season_over)
        self.banner.setVisible(answer.banner is not None)
        if answer.banner:
            self.banner.show_banner(answer.banner)
        self.fixtures.show_matches(answer.fixtures)
        self.neighbours.show_rows(answer.neighbours)
        self._show_week()
        self._later.start()

    def _show_week(self) -> None:
        """Until every part is in, the cards keep their places, so that nothing moves under the pointer."""
        week = self.answer = combined([self._agenda, *self._later.answers])
        is_awaited = not (self.is_whole or week.is_new)
        self.banner.chances.show_chances(week.chances)
        self._show_tiles(week.tiles, USUAL_TILES * is_awaited)
        self.first_steps.setVisible(week.is_new)
        self.first_steps.show_steps(week.steps if week.is_new else ())
        self._lists.setVisible(bool(week.attention) or not week.is_new)
        self.tasks.show_tasks(week.attention, [] if week.is_new else week.next_steps, is_whole=not is_awaited)
        self.team.show_team(week.team)
        self.team.setVisible(is_awaited or week.team is not None)
        self.season.show_season(week.season)
        self.season.setVisible(is_awaited or week.season is not None)
        self._aside.setVisible(is_awaited or week.season is not None or week.neighbours is not None)

    def _show_tiles(self, figures: Sequence[Figure], places: int) -> None:
        for number, (tile, figure) in enumerate(zip_longest(self._tiles, figures)):
            tile.setVisible(figure is not None or number < places)
            tile.show_figure(figure or Figure("", ""))

    def _carry_out(self, task: Task) -> None:
        if task.command is Command.RECORD_MATCH:
            self._enter_match(int(str(task.subject)))
        elif task.command is Command.START_SEASON:
            self._start_season()
        elif task.page:
            self.session.go_to(task.page, task.subject)

    def _open_match(self) -> None:
        if self._agenda.banner:
            self.session.go_to(PageId.MATCH, self._agenda.banner.match_id)

    def _enter_match(self, match_id: int | None = None) -> None:
        with_module(self, "ui.tabs.matches.after_match", lambda form: form.open_after_match(self, match_id))

    def _start_season(self) -> None:
        with_module(self, "ui.tabs.matches.next_season", lambda form: form.start_next_season(self))

    def _export_brief(self) -> None:
        with_reports(self, lambda reports: reports.export_brief(self, self.session))

    def _export_pack(self) -> None:
        with_reports(self, lambda reports: reports.export_board_pack(self, self.session))


def _later_parts() -> Iterable[Callable[[Club], Week]]:
    return load("controllers.overview.week").PARTS
