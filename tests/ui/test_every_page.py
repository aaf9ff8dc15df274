"""The contract that every page of every tab keeps."""

import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QAbstractSpinBox,
    QComboBox,
    QHeaderView,
    QLabel,
    QLineEdit,
    QScrollBar,
    QWidget,
)

from manager_desk.controllers.pages import PageId, TabId
from manager_desk.shipped import MANUAL
from manager_desk.ui.parts.chart_view import ChartView
from manager_desk.ui.parts.table_view import TableView
from manager_desk.ui.tab import TABS
from tests.clipping import clipped, visible

UNFIT_FOR_A_MANAGER = re.compile(r"\b(nan|NaN|NaT|None|inf|Traceback)\b(?! of)|\de[+-]\d")
CONTROLS = (QAbstractButton, QAbstractItemView, QAbstractSlider, QAbstractSpinBox, QComboBox, QLineEdit)

each_tab = pytest.mark.parametrize("tab", [tab.title for tab in TABS])


def pages(manager, tab):
    return (manager.visit(tab, kind.id.title) for kind in TABS[TabId(tab)].pages())


def all_text(page):
    texts = [label.text() for label in visible(page, QLabel)]
    for view in visible(page, ChartView):
        texts += view.surface.picture.hover_texts if view.surface.picture else []
    for rows in (table.grid.rows for table in visible(page, TableView)):
        texts += [rows.text(r, c) for r in range(min(rows.rowCount(), 40)) for c in range(rows.columnCount())]
    return "\n".join(texts)


def unnamed_controls(page):
    def is_part_of_another(widget):
        return isinstance(widget, QScrollBar | QHeaderView) or isinstance(widget.parent(), CONTROLS)

    controls = [w for w in visible(page, QWidget) if isinstance(w, CONTROLS) and not is_part_of_another(w)]
    return [
        control
        for control in controls
        if not (control.accessibleName() or (isinstance(control, QAbstractButton) and control.text()))
        or not control.focusPolicy() & Qt.FocusPolicy.TabFocus
    ]


@each_tab
def test_the_sample_club_fills_every_page_and_it_fits_a_small_screen(manager, tab, tmp_path):
    for page in pages(manager, tab):
        assert page.answer is not None, page.id.title
        assert not UNFIT_FOR_A_MANAGER.search(all_text(page)), page.id.title
        assert not unnamed_controls(page), page.id.title
        assert (manager.window.width(), manager.window.height()) == (1366, 768), page.id.title
        assert not clipped(page), page.id.title
        for number, view in enumerate(visible(page, ChartView) + visible(page, TableView)):
            path = tmp_path / f"{number}.{'svg' if isinstance(view, ChartView) else 'xlsx'}"
            path.unlink(missing_ok=True)
            with manager.saving_to(path):
                manager.click("Export…", within=view)
            assert path.stat().st_size > 1000, page.id.title


@each_tab
def test_an_empty_club_is_told_what_each_page_needs(newcomer, tab):
    for page in pages(newcomer, tab):
        assert not page.failure, page.id.title
        assert page.answer is not None or page.empty.text, page.id.title
        assert not UNFIT_FOR_A_MANAGER.search(all_text(page)), page.id.title


@each_tab
def test_f1_opens_the_tabs_page_of_the_manual(newcomer, tab):
    newcomer.visit(tab)
    newcomer.choose("Help", "Manual")
    assert newcomer.dialog.browser.toPlainText().startswith(tab)


def test_every_link_in_the_manual_leads_somewhere():
    for page in [*MANUAL.rglob("*.md"), MANUAL.parent / "README.md"]:
        for target in re.findall(r"]\((?!http)([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"


def test_the_window_has_at_most_thirty_pages_and_each_has_an_id_of_its_own():
    ids = [kind.id for entry in TABS.values() for kind in entry.pages()]
    assert sorted(ids, key=list(PageId).index) == list(PageId)
    assert len(ids) <= 30
