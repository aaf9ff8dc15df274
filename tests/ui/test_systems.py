"""What differs between computers: regional settings, fonts, and how a club is handed over."""

import shutil
from datetime import date

import pandas as pd
import pytest
from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QMenu

from manager_desk.app import open_first_club
from manager_desk.charts.theme import FONT
from manager_desk.controllers.pages import PageId
from manager_desk.engine.columns import Column, Kind
from manager_desk.formats import Formats
from manager_desk.sheets.typed import read_typed
from manager_desk.ui import region
from manager_desk.ui.preferences import Preferences
from manager_desk.ui.self_check import check_installation


@pytest.mark.parametrize(("pattern", "month"), [("dd/MM/yyyy", 4), ("M/d/yy", 3), ("yyyy-MM-dd", 3)])
def test_a_customised_date_order_outranks_the_locales(pattern, month):
    formats = Formats("en_US", set_month_first=region.is_month_first(pattern))
    typed = read_typed(Column("day", Kind.DATE), "03/04/2027", formats, date(2027, 1, 1))
    assert pd.Timestamp(typed).month == month


def test_a_customised_decimal_mark_is_shown_and_read():
    formats = Formats("en_GB", set_marks=(",", " "))
    assert formats.money(1234.5, exact=True) == "£1 234,50"
    assert read_typed(Column("fee", Kind.MONEY), "1 234,5", formats, date(2027, 1, 1)) == 1234.5


def test_the_marks_and_the_country_come_from_the_computer():
    QLocale.setDefault(QLocale("de_AT"))
    assert Formats(**region.regional_settings()).number(0.5, 1) == "0,5"
    assert region.country() == "AT"


def test_lists_and_menus_keep_the_products_font(newcomer):
    newcomer.choose("View", "Appearance", "Dark")
    for widget in (
        newcomer.window.workspace.list,
        newcomer.window.menuBar(),
        newcomer.window.findChild(QMenu),
    ):
        assert widget.font().family() == FONT


def test_a_club_handed_over_at_the_start_is_not_displaced_by_the_last_one(sit_down, empty_file, tmp_path):
    Preferences().opened(shutil.copyfile(empty_file, tmp_path / "last.club"))
    manager = sit_down()
    manager.window.open_club(empty_file)
    open_first_club(manager.window, None)
    manager.wait()
    assert manager.session.desk.file.is_at(empty_file)


def test_the_check_of_an_installation_draws_every_page_and_leaves_the_settings(sit_down, tmp_path):
    check_installation(tmp_path)
    assert len(list(tmp_path.glob("*.png"))) == len(PageId)
    assert (tmp_path / "Board pack.pdf").exists()
    assert Preferences().recent == []
