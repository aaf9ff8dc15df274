"""Formulas whose results were never saved."""

import re
import zipfile
from html import escape

import openpyxl
import pytest
import xlsxwriter

from manager_desk.sheets.opening.formulas import constant_value
from tests.sheets.test_opening import open_document, zipped


def write_with_openpyxl(path, rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(path)


def write_with_zeros(path, rows):
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)


def write_with_prefixes(path, rows):
    write_with_openpyxl(path, rows)
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    name = "xl/worksheets/sheet1.xml"
    sheet = parts[name].replace("xmlns=", "xmlns:x=").replace("<c r=", '<c s="0" r=')
    path.write_bytes(zipped(**parts | {name: re.sub("<(/?)(?=[a-z])", r"<\1x:", sheet)}))


def write_open_document(path, rows, result=""):
    def cell(value):
        if str(value).startswith("="):
            return f'<table:table-cell table:formula="of:{escape(value)}" {result}/>'
        kind, holds = ("string", "string-value") if isinstance(value, str) else ("float", "value")
        return f'<table:table-cell office:value-type="{kind}" office:{holds}="{value}"/>'

    body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    path.write_bytes(open_document(body))


def write_open_document_with_zeros(path, rows):
    write_open_document(path, rows, 'office:value-type="float" office:value="0"')


each_writer = pytest.mark.parametrize(
    "write",
    [
        write_with_openpyxl,
        write_with_zeros,
        write_with_prefixes,
        write_open_document,
        write_open_document_with_zeros,
    ],
)


@each_writer
def test_amounts_that_are_written_as_formulas_are_worked_out(read, tmp_path, write):
    rows = [("Line", "Jul 2025", "Aug 2025"), ("Gate", "=3120.50", "=0.1+0.2"), ("Bar", "=-12", "=(6+4)*3/2")]
    write(tmp_path / "books.xlsx", rows)
    assert read(tmp_path / "books.xlsx").lines("value") == ["3120.5", "0.3", "-12", "15"]


@pytest.mark.parametrize("formula", [b"1/0", b"2**9999", b"1+", b"()", b"...", b"(" * 300, b"9" * 399, b"A1"])
def test_any_other_formula_is_not(formula):
    assert constant_value(formula) is None


@each_writer
def test_a_formula_with_no_saved_result_is_never_zero(read, tmp_path, write):
    rows = [
        ("Line", "Jul 2025", "Aug 2025"),
        ("Gate", 100, "=B2+30"),
        ("Bar", 0, 5),
        ("Takings", "=SUM(B2:B3)", "=SUM(C2:C3)"),
    ]
    write(tmp_path / "books.xlsx", [*rows, ("Total", "=IF(B4>0,B4)", "=C4")])
    assert "3 formulas" in read(tmp_path / "books.xlsx").asks["unreadable"].text
    sheet = read(tmp_path / "books.xlsx", unreadable="skip")
    assert sheet.lines("indicator value") == ["Gate|100", "Bar|0", "Bar|5"]
    assert (sheet.doubts[0].row, sheet.doubts[0].column) == (2, "Aug 2025")
    assert "no saved result" in sheet.doubts[0].reason


def test_a_zero_is_believed_if_any_sheet_was_calculated(read, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "books.xlsx") as book:
        for year, result in ((2024, 7), (2025, 0)):
            sheet = book.add_worksheet()
            sheet.write_row(0, 0, ["Line", f"Jul {year}", f"Aug {year}"])
            sheet.write_row(1, 0, ["Gate", 5])
            sheet.write_formula(1, 2, "=Z1", value=result)
    assert read(tmp_path / "books.xlsx").lines("value") == ["5", "7", "5", "0"]
