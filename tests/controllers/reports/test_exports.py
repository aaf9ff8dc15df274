"""Saving reports, every chart and the workbook."""

import errno
import itertools
import os

import openpyxl
import pandas as pd
import pytest
from PIL import Image

from manager_desk.controllers.reports import (
    write_board_pack,
    write_charts,
    write_workbook,
)
from manager_desk.errors import DeskError
from manager_desk.progress import Cancelled
from manager_desk.records.club import Club


@pytest.mark.parametrize("write", [write_board_pack, write_charts, write_workbook])
def test_an_export_that_is_given_up_leaves_no_file(sample_desk, tmp_path_factory, write):
    folder = tmp_path_factory.mktemp("out")
    reports = itertools.count()

    def progress(_):
        if next(reports) == 12:
            raise Cancelled

    with pytest.raises(Cancelled):
        write(Club(sample_desk, progress), folder if write is write_charts else folder / "report")
    assert not list(folder.iterdir())


def test_every_chart_is_saved_as_a_picture(sample_desk, tmp_path_factory):
    folder = tmp_path_factory.mktemp("out")
    assert write_charts(Club(sample_desk), folder) == ()
    sizes = []
    for path in folder.iterdir():
        with Image.open(path) as picture:
            sizes.append(picture.size)
    assert len(sizes) > 8
    assert set(sizes) == {(1600, 900)}


@pytest.mark.parametrize("write", [write_board_pack, write_workbook])
def test_a_full_disk_leaves_the_earlier_file_whole(desk, tmp_path_factory, monkeypatch, write):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    path = tmp_path_factory.mktemp("out") / "report"
    path.write_bytes(b"last month's")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(DeskError, match="could not be saved: No space left"):
        write(Club(desk), path)
    assert [each.read_bytes() for each in path.parent.iterdir()] == [b"last month's"]


def test_the_workbook_holds_the_clubs_tables_and_the_results(sample_desk, tmp_path):
    write_workbook(Club(sample_desk), tmp_path / "all.xlsx")
    book = openpyxl.load_workbook(tmp_path / "all.xlsx", read_only=True)
    assert {"Matches", "Players", "Ledger", "League table", "The likely final table"} <= set(book.sheetnames)
    assert book["Matches"].max_row == len(Club(sample_desk).matches) + 1
    book.close()


def test_the_workbook_has_the_forecast_and_the_profit_at_each_crowd(sample_desk, tmp_path):
    write_workbook(Club(sample_desk), tmp_path / "all.xlsx")
    names = set(pd.read_excel(tmp_path / "all.xlsx", None, engine="openpyxl"))
    assert {"Management accounts", "Forecast of every line", "At each crowd"} <= names
