import csv
import io
import re
import zipfile
from pathlib import Path

import pytest
import xlsxwriter

from manager_desk.errors import DeskError
from manager_desk.sheets import grid, opening
from manager_desk.sheets.opening import open_file, preflight

SAMPLES = Path(__file__).parent / "samples"
CLEAN = ["fbref_schedule_a.csv", "sofifa_a.csv", "quickbooks_a.csv", "forms_a.csv"]


def saved_again(rows, separator=",", encoding="utf-8", ending="\n", above=(), spaced=False, case=str):
    text = io.StringIO()
    rows = [[case(cell) for cell in row] for row in rows]
    rows = [each for row in rows for each in (row, [])] if spaced else rows
    csv.writer(text, delimiter=separator, lineterminator=ending).writerows([*above, *rows])
    return text.getvalue().encode(encoding)


@pytest.mark.parametrize("sample", CLEAN)
@pytest.mark.parametrize(
    "way",
    [
        {"separator": ";", "encoding": "cp1252", "ending": "\r\n"},
        {"separator": "\t", "encoding": "utf-16"},
        {"separator": "|", "encoding": "utf-8-sig", "case": str.upper},
        {"above": [["Home Town FC, confidential"], [], ["Prepared by", "the secretary"]], "spaced": True},
    ],
    ids=["continental", "unicode text", "shouting", "titles and gaps"],
)
def test_a_sample_saved_another_way_reads_the_same(read, tmp_path, sample, way):
    with (SAMPLES / sample).open(encoding="utf-8", newline="") as file:
        (tmp_path / "again.txt").write_bytes(saved_again(list(csv.reader(file)), **way))
    clean, again = read(SAMPLES / sample), read(tmp_path / "again.txt")
    names = " ".join(clean.table.names)
    assert list(map(str.upper, again.lines(names))) == list(map(str.upper, clean.lines(names)))


def test_an_accent_after_much_plain_text_is_still_read(tmp_path):
    (tmp_path / "long.csv").write_bytes(
        ("Home Town,Eastby United\n" * 10_000 + "Málaga,Leganés\n").encode("cp1252")
    )
    assert open_file(tmp_path / "long.csv")[0].cells[-1, 0] == "Málaga"


def test_true_is_not_one_and_an_error_is_text(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(2, 1, [1, True, "a "])
        sheet.write_formula(2, 4, "=1/0", value="#DIV/0!")
    (found,) = open_file(tmp_path / "a.xlsx")
    assert (found.top, found.left, found.cells.tolist()) == (2, 1, [[1, "True", "a", "#DIV/0!"]])


def zipped(**parts):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return packed.getvalue()


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (b"", "is empty"),
        (b"\xef\xbb\xbf \r\n", "is empty"),
        (b"%PDF-1.7 ...", "is a PDF"),
        (b"\x89PNG\r\n\x1a\n", "is a picture"),
        (b"\xff\xd8\xff\xe0", "is a picture"),
        (bytes(range(256)), "not a spreadsheet"),
        ((SAMPLES / "xero_a.xlsx").read_bytes()[:3000], "is damaged"),
        ((SAMPLES / "coach_a.xls").read_bytes()[:1000], "is damaged"),
        (zipped(letter="Dear sir"), "not a workbook"),
        (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "is encrypted"),
        (b'Date,Home\n2025-08-16,"Aby\n2025-08-17,Bby\n', "line 2"),
        (b"<html><p>Please log in</p></html>", "no table"),
        (b'<?xml version="1.0"?><Workbook><Table><Row><Cell>1</Cell></Row></Table></Workbook>', "is XML"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(tmp_path, raw, cause):
    (tmp_path / "file.xlsx").write_bytes(raw)
    with pytest.raises(DeskError, match=cause):
        open_file(tmp_path / "file.xlsx")


def open_document(rows):
    with zipfile.ZipFile(SAMPLES / "tally_a.ods") as sample:
        parts = {name: sample.read(name).decode() for name in sample.namelist()}
    before = parts["content.xml"].split("<table:table-row")[0]
    after = parts["content.xml"].split("</table:table-row>")[-1]
    return zipped(**parts | {"content.xml": before + rows + after})


def write_table(path, rows, columns):
    if path.suffix == ".xlsx":
        with xlsxwriter.Workbook(path) as book:
            sheet = book.add_worksheet()
            sheet.write(0, 0, "a")
            sheet.write(rows - 1, columns - 1, "z")
    elif path.suffix == ".ods":
        figure = 'office:value-type="float" office:value="1"'
        cell = f'<table:table-cell table:number-columns-repeated="{columns}" {figure}/>'
        row = f'<table:table-row table:number-rows-repeated="{rows}">{cell}</table:table-row>'
        path.write_bytes(open_document(row))
    elif path.suffix == ".html":
        path.write_text("<table>" + f"<tr><td colspan={columns}>a" * rows)
    else:
        path.write_text((",".join("a" * columns) + "\n") * rows)
    return path


@pytest.mark.parametrize("suffix", [".xlsx", ".ods", ".csv", ".html"])
@pytest.mark.parametrize(
    ("limit", "fits", "too_much"),
    [("MOST_ROWS", (30, 2), (31, 2)), ("MOST_COLUMNS", (2, 30), (2, 31)), ("MOST_CELLS", (10, 3), (11, 3))],
)
def test_each_limit_just_below_and_above(tmp_path, monkeypatch, suffix, limit, fits, too_much):
    monkeypatch.setattr(grid, limit, 30)
    assert open_file(write_table(tmp_path / f"a{suffix}", *fits))[0].cells.shape == fits
    with pytest.raises(DeskError, match="more than 30"):
        open_file(write_table(tmp_path / f"b{suffix}", *too_much))


def test_a_cell_of_a_web_page_spans_no_more_columns_than_in_a_browser(tmp_path):
    assert open_file(write_table(tmp_path / "a.html", 1, 999_999))[0].cells.shape == (1, 1_000)


@pytest.mark.parametrize(("module", "limit"), [(opening, "LARGEST_FILE"), (preflight, "LARGEST_UNPACKED")])
def test_the_limits_on_bytes_just_below_and_above(monkeypatch, module, limit):
    path = SAMPLES / "xero_a.xlsx"
    with zipfile.ZipFile(path) as archive:
        size = (
            path.stat().st_size if module is opening else sum(part.file_size for part in archive.infolist())
        )
    monkeypatch.setattr(module, limit, size)
    assert open_file(path)
    monkeypatch.setattr(module, limit, size - 1)
    with pytest.raises(DeskError, match="too large"):
        open_file(path)


def test_a_small_file_that_claims_a_vast_sheet_is_refused_before_memory_is_taken(tmp_path):
    with pytest.raises(DeskError, match="cells"):
        open_file(write_table(tmp_path / "vast.ods", 1_048_576, 16_384))


@pytest.mark.parametrize("stray", [(1_048_575, 46), (1_048_575, 16_383), (4000, 16_383)])
@pytest.mark.parametrize("hides_it", [False, True], ids=["stated size", "understated size"])
def test_a_stray_cell_far_away_costs_one_row_and_one_column(read, tmp_path, stray, hides_it):
    path = tmp_path / "stray.xlsx"
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        sheet.write_row(2, 1, ["Date", "Home", "Away", "Crowd"])
        sheet.write_row(3, 1, ["2025-08-16", "Aby", "Bby", "=200+50"])
        sheet.write_blank(5, 7, None, book.add_format({"bold": True}))
        sheet.write(*stray, "x")
    if hides_it:
        with zipfile.ZipFile(path) as archive:
            parts = {name: archive.read(name) for name in archive.namelist()}
        path.write_bytes(
            zipped(**{n: re.sub(rb'ref="B3:\w+"', b'ref="B3:E4"', xml) for n, xml in parts.items()})
        )
    (found,) = open_file(path)
    assert found.rows.tolist() == [3, 4, stray[0] + 1]
    assert found.columns.tolist() == [1, 2, 3, 4, stray[1]]
    assert read(path).lines("home attendance") == ["Aby|250"]
    assert [(doubt.row, doubt.cell) for doubt in read(path).doubts] == [(stray[0] + 1, "x")]


def test_a_stray_cell_far_down_an_open_document_costs_two_rows(tmp_path):
    figure = '<table:table-cell office:value-type="float" office:value="1"/>'
    blanks = '<table:table-cell table:number-columns-repeated="46"/>'
    rows = [("", figure), (' table:number-rows-repeated="1048574"', blanks), ("", blanks + figure)]
    body = "".join(f"<table:table-row{repeats}>{cells}</table:table-row>" for repeats, cells in rows)
    (tmp_path / "stray.ods").write_bytes(open_document(body))
    assert open_file(tmp_path / "stray.ods")[0].rows.tolist() == [1, 2, 1_048_576]


@pytest.mark.parametrize(
    ("country", "code_page", "names"),
    [
        ("PL", "cp1250", "Śląsk Wrocław;Łódź"),
        ("TR", "cp1254", "Beşiktaş;İstanbul Başakşehir"),
        ("LT", "cp1257", "Žalgiris;Sūduva"),
        ("ES", "cp1252", "Logroñés;Coruña"),
    ],
)
def test_the_country_or_the_computer_gives_the_latin_code_page(
    tmp_path, monkeypatch, country, code_page, names
):
    (tmp_path / "a.csv").write_bytes(f"Home;Away\r\n{names}\r\n".encode(code_page))
    assert open_file(tmp_path / "a.csv", country=country)[0].cells[1].tolist() == names.split(";")
    monkeypatch.setattr("locale.getencoding", lambda: code_page)
    assert open_file(tmp_path / "a.csv")[0].cells[1].tolist() == names.split(";")
