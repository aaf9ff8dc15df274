"""The import dialog's pages: a summary, the rows as they will be stored, and all that bears on them."""

from PySide6.QtWidgets import QStackedLayout, QTabBar, QWidget

from manager_desk.controllers.importing.changes import CHANGES
from manager_desk.controllers.importing.preview import DOUBTS, Preview
from manager_desk.records.matches import MATCHES
from manager_desk.ui.importing.lookalikes import LookalikesView
from manager_desk.ui.importing.mapping import MappingView
from manager_desk.ui.importing.rules import RulesView
from manager_desk.ui.importing.summary import SummaryView
from manager_desk.ui.parts.basics import Card, column
from manager_desk.ui.parts.table_view import TableView
from manager_desk.ui.session import Session

SUMMARY, ROWS, COLUMNS, CHANGED, DOUBTED, NAMES, RULES = range(7)
_TITLES = ("Summary", "Rows", "Columns", "Changes", "Doubtful cells", "Names", "Rules")


class PreviewPages(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.summary = SummaryView()
        self.rows = TableView(session, "The first rows, as they will be stored", MATCHES)
        self.mapping = MappingView()
        self.changes = TableView(session, "What changes, moves or goes", CHANGES)
        self.doubts = TableView(session, "Cells and rows that will not be stored as written", DOUBTS)
        self.lookalikes = LookalikesView()
        self.rules = RulesView(session)
        self.bar = QTabBar(expanding=False, drawBase=False)
        self.bar.setAccessibleName("Pages of the preview")
        pages = QStackedLayout()
        views = (
            Card(self.summary, margin=1),
            self.rows,
            Card(self.mapping, margin=1),
            self.changes,
            self.doubts,
            Card(self.lookalikes, margin=1),
            self.rules,
        )
        for title, view in zip(_TITLES, views, strict=True):
            self.bar.addTab(title)
            pages.addWidget(view)
        self.bar.currentChanged.connect(pages.setCurrentIndex)
        self.setLayout(column(self.bar, (pages, 1), gap=8))

    def show_source(self, preview: Preview, number: int) -> None:
        plan = preview.plan
        shown = preview.sources.get(number)
        self.summary.show_summaries(preview.summaries)
        self.mapping.show_mapping(plan.choices.sources[number].found)
        self.lookalikes.show_lookalikes(plan.lookalikes, plan.merges)
        uses_rules = bool(shown) and plan.readings[number].uses_rules
        if shown:
            self.rows.show_rows(shown.rows, shown.table)
            self.changes.show_rows(shown.changes)
            self.doubts.show_rows(shown.doubts)
            self.rules.show_rules(plan.rules, shown.lines if uses_rules else [])
        current = self.bar.currentIndex()
        self._offer(ROWS, bool(shown))
        self._offer(CHANGED, bool(shown and len(shown.changes)), len(shown.changes) if shown else 0)
        self._offer(DOUBTED, bool(shown and len(shown.doubts)), shown.worries if shown else 0)
        self._offer(NAMES, bool(plan.lookalikes), len(plan.lookalikes))
        self._offer(RULES, uses_rules)
        wanted = COLUMNS if number in plan.refusals else current
        self.bar.setCurrentIndex(wanted if self.bar.isTabVisible(wanted) else SUMMARY)

    def show_details(self) -> None:
        self.bar.setCurrentIndex(
            next(page for page in (CHANGED, ROWS, COLUMNS) if self.bar.isTabVisible(page))
        )

    def _offer(self, page: int, offered: bool, count: int = 0) -> None:
        self.bar.setTabVisible(page, offered)
        self.bar.setTabText(page, f"{_TITLES[page]} ({count:,})" if count else _TITLES[page])
