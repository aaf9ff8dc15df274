import datetime
import errno
import gc
import tempfile
import zipfile
from unittest.mock import Mock

import openpyxl
import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.tables import APPEARANCES, GROUNDS, SCORERS, SEASON_TOTALS, TABLES, TRAINING
from manager_desk.errors import DeskError
from manager_desk.sheets.templates import save_template
from manager_desk.sheets.writing import save_table, save_workbook

AWKWARD = [
    "=1+1",
    "+44 7700",
    "-",
    "@home",
    "'=quoted",
    "NA",
    "Total",
    "1860",
    "007",
    "2025-26",
    'a "b", c',
    "Ñ 名",
    "----",
    "<r>a & b</r>",
    "a\nb",
]
WORDS = st.sampled_from(AWKWARD) | st.text(
    st.characters(categories=["L", "N", "P", "S"]), min_size=1, max_size=8
)


def values(column):
    if column.kind.is_numeric:
        may_be_thousands = column.kind is Kind.MONEY or column.name == "votes"  # so 1.001 is asked about
        scale = 1 if column.kind is Kind.INTEGER else 100 if may_be_thousands else 1000
        given = st.integers(int(max(column.low, -1e9) * scale), int(min(column.high, 1e9) * scale)).map(
            lambda n: n / scale
        )
    else:
        given = {
            Kind.DATE: st.dates(datetime.date(1880, 1, 1), datetime.date(2100, 1, 1)).map(str),
            Kind.TIME: st.times().map(lambda time: f"{time:%H:%M}"),
            Kind.FLAG: st.booleans(),
            Kind.CHOICE: st.sampled_from(column.choices or [""]),
            Kind.CHOICES: st.lists(
                st.sampled_from(column.choices or [""]), min_size=1, max_size=3, unique=True
            ).map(",".join),
        }.get(column.kind, WORDS)
    return given if column.required else st.none() | given


@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
@settings(max_examples=10, suppress_health_check=list(HealthCheck))
@given(st.data(), st.sampled_from([".csv", ".xlsx"]))
def test_any_exported_table_imports_again_unchanged(read, tmp_path, table, data, suffix):
    record = st.fixed_dictionaries({column.name: values(column) for column in table.columns})
    rows = data.draw(st.lists(record, min_size=1, max_size=4, unique_by=lambda row: row[table.names[0]]))
    frame = table.check(pd.DataFrame(rows))
    save_table(table, frame, tmp_path / f"table{suffix}")
    sheet = read(tmp_path / f"table{suffix}")
    assert not sheet.asks and not sheet.doubts
    pd.testing.assert_frame_equal(sheet.rows.reset_index(drop=True), frame)


def test_an_exported_distance_of_three_decimals_is_not_in_doubt(read, tmp_path):
    save_table(GROUNDS, pd.DataFrame({"club": ["Aby"], "distance": 1.001}), tmp_path / "a.csv")
    assert read(tmp_path / "a.csv").lines("distance") == ["1.001"]


def test_text_never_becomes_a_formula(tmp_path):
    frame = GROUNDS.conform(pd.DataFrame({"club": AWKWARD[:4], "longitude": -1.5}))
    save_table(GROUNDS, frame, tmp_path / "a.xlsx")
    cells = openpyxl.load_workbook(tmp_path / "a.xlsx").active["A"][1:]
    assert [(cell.value, cell.data_type) for cell in cells] == [(text, "s") for text in AWKWARD[:4]]
    save_table(GROUNDS, frame, tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_text().splitlines()[1:] == [f"'{text},,,,,-1.5," for text in AWKWARD[:4]]


def test_results_are_formatted_for_reading(tmp_path):
    columns = (
        Column("day", Kind.DATE),
        Column("profit", Kind.MONEY, decimals=0),
        Column("chance", Kind.SHARE),
    )
    frame = pd.DataFrame(
        {"day": pd.to_datetime(["2026-08-15", None]), "profit": [1234.5, float("inf")], "chance": 0.25}
    )
    save_workbook(
        {Table("what if: a/b", columns): frame, Table("What if: a/b", columns): frame}, tmp_path / "a.xlsx"
    )
    book = openpyxl.load_workbook(tmp_path / "a.xlsx")
    assert book.sheetnames == ["What if a b", "What if a b 2"]
    assert book.active.freeze_panes == "A2"
    assert [(cell.value, cell.number_format) for cell in book.active[2][:3]] == [
        (datetime.datetime(2026, 8, 15), "d mmm yyyy"),
        (1234.5, "#,##0"),
        (0.25, "0%"),
    ]
    assert [cell.value for cell in book.active[3]] == [None, None, 0.25, None]


@pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")
def test_a_full_disk_is_explained_and_leaves_nothing_behind(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(zipfile.ZipFile, "write", Mock(side_effect=OSError(errno.ENOSPC, "No space left")))
    with pytest.raises(DeskError, match="No space left"):
        save_table(GROUNDS, GROUNDS.conform(pd.DataFrame()), tmp_path / "a.xlsx")
    monkeypatch.undo()
    gc.collect()
    assert not list(tmp_path.iterdir())


def test_a_folder_that_is_not_there_is_explained(tmp_path):
    with pytest.raises(DeskError, match="could not be saved"):
        save_table(GROUNDS, GROUNDS.conform(pd.DataFrame()), tmp_path / "absent" / "a.xlsx")


TEMPLATES = {**TABLES, **{table.name: table for table in (APPEARANCES, SCORERS, SEASON_TOTALS, TRAINING)}}


@pytest.mark.parametrize("table", TEMPLATES.values(), ids=TEMPLATES)
def test_a_template_has_help_and_an_example_that_are_not_imported(read, tmp_path, table):
    save_template(table, tmp_path / "template.xlsx")
    book = openpyxl.load_workbook(tmp_path / "template.xlsx")
    _, advice, example = book.active.values
    assert list(advice) == [column.help for column in table.columns]
    book.active.append(
        [cell.replace("Example", "Real") if isinstance(cell, str) else cell for cell in example]
    )
    book.save(tmp_path / "filled.xlsx")
    assert read(tmp_path / "filled.xlsx").rows.index.tolist() == [4]
