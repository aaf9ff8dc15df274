import errno
import io
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from itertools import pairwise

import openpyxl
import pandas as pd
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from PIL import Image
from pypdf import PdfReader

from manager_desk.charts.canvas import Canvas
from manager_desk.charts.mood.timeline import timeline_chart
from manager_desk.charts.pdf import fonts
from manager_desk.charts.pdf.paper import Paper
from manager_desk.charts.rendering import figure_for, styled
from manager_desk.charts.theme import make_theme
from manager_desk.controllers import attendance, finance, squad
from manager_desk.controllers.details import set_details
from manager_desk.controllers.overview.week import this_week
from manager_desk.controllers.pages import TabId
from manager_desk.controllers.reports import (
    PackChoices,
    write_board_pack,
    write_brief,
    write_charts,
    write_workbook,
)
from manager_desk.controllers.reports.board_pack import LONGEST_COMMENT
from manager_desk.controllers.reports.contents import SECTIONS
from manager_desk.engine.tables import MOODS
from manager_desk.errors import DeskError, NeedsData
from manager_desk.formats import Formats
from manager_desk.queries.finance.closing import amounts_to_sign, changes_since_signing
from manager_desk.queries.finance.management_accounts import latest_period, management_accounts
from manager_desk.records.bank import BALANCES
from manager_desk.records.closing import sign_off
from manager_desk.records.club import Club
from manager_desk.records.edits import Edit, RowEdits
from manager_desk.records.ledger import LEDGER
from manager_desk.records.matches import MATCHES
from manager_desk.records.squad import ABSENCES
from tests.invented_books import US, ledger

COLOUR, SUNDAY = "#1d4f91", pd.Timestamp("2021-01-03")


def pages(path):
    return [" ".join(page.extract_text().split()) for page in PdfReader(path, strict=True).pages]


def test_the_command_writes_the_whole_pack_with_no_display(sample_desk, sample_file, tmp_path):
    path = tmp_path / "pack.pdf"
    command = [sys.executable, "-m", "manager_desk", "report", sample_file, path]
    done = subprocess.run(
        command, capture_output=True, text=True, env=os.environ | {"QT_QPA_PLATFORM": "none"}
    )
    assert (done.returncode, done.stderr) == (0, "")
    summary, *rest = pages(path)
    assert this_week(Club(sample_desk)).season.sentence in summary
    assert " ".join(rest).count("What this rests on") == len(SECTIONS)
    assert "Matches played" in " ".join(rest)  # a chart's axis, as text
    assert not any(page.images for page in PdfReader(path).pages)


@pytest.mark.parametrize("confidential", [False, True])
def test_named_wages_and_verdicts_are_printed_only_when_ticked(sample_desk, tmp_path, confidential):
    write_board_pack(
        Club(sample_desk), tmp_path / "p.pdf", PackChoices((TabId.SQUAD,), "Well <b>done", confidential)
    )
    text = " ".join(pages(tmp_path / "p.pdf"))
    assert ["Wages" in text, "Reject" in text, "Confidential" in text] == [confidential] * 3
    assert "Well <b>done" in text and "Finance" not in text


def test_an_empty_clubs_pack_is_one_page_that_says_what_is_left_out(desk, tmp_path):
    write_board_pack(Club(desk), tmp_path / "p.pdf", PackChoices(comment="a line\n" * (LONGEST_COMMENT // 7)))
    (summary,) = pages(tmp_path / "p.pdf")
    assert summary.count("Left out") == len(SECTIONS)


@pytest.mark.parametrize("name", ["A<b> & $5$ 100% FC", "Łódź Göztepe", "Спартак", "名古屋 グランパス 울산"])
def test_names_print_as_typed_under_the_crest(desk, tmp_path, name):
    crest = io.BytesIO()
    Image.new("RGB", (40, 60), "red").save(crest, "PNG")
    desk.apply(set_details({"name": name, "crest": crest.getvalue()}))
    fixture = {"date": pd.Timestamp(desk.today), "home": name, "away": f"{name} B"}
    desk.apply(Edit("Add", lambda change: change.add(MATCHES, [fixture])))
    write_brief(Club(desk), tmp_path / "brief.pdf")
    (page,) = pages(tmp_path / "brief.pdf")
    assert f"{name} v {name} B".replace(" ", "") in page.replace(" ", "")
    assert len(PdfReader(tmp_path / "brief.pdf").pages[0].images) == 1


def test_without_an_east_asian_font_the_readers_own_is_named(monkeypatch):
    fonts.own_font()
    monkeypatch.setattr(fonts, "font_families", lambda: ["Roboto"])
    named = [fonts._font_for.__wrapped__(letter, False) for letter in "グ们울"]
    assert named == ["HeiseiKakuGo-W5", "STSong-Light", "HYGothic-Medium"]


def test_the_brief_is_one_page_with_the_team_and_the_plan_but_no_money(sample_desk, tmp_path):
    write_brief(Club(sample_desk), tmp_path / "brief.pdf")
    (page,) = pages(tmp_path / "brief.pdf")
    assert "Stewards" in page and "Team sheet" in page and "£" not in page


@pytest.mark.parametrize("write", [write_brief, write_charts])
def test_with_nothing_to_print_no_file_is_made(desk, tmp_path_factory, write):
    folder = tmp_path_factory.mktemp("out")
    with pytest.raises(NeedsData):
        write(Club(desk), folder)
    assert not list(folder.iterdir())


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


def test_a_damaged_crest_is_left_off(tmp_path):
    crest = io.BytesIO()
    Image.effect_noise((400, 400), 99).save(crest, "PNG")
    head, _, tail = crest.getvalue().rpartition(b"IDAT")
    paper = Paper(make_theme(COLOUR), Formats(), COLOUR, head + bytes(4) + tail)
    paper.save([paper.words("A page")], tmp_path / "p.pdf", "Home Town", "Test")
    assert not PdfReader(tmp_path / "p.pdf").pages[0].images


def test_reports_written_at_the_same_time_each_hold_whole_fonts(tmp_path):
    def embedded_fonts(number):
        paper, path = Paper(make_theme(COLOUR), Formats(), COLOUR), tmp_path / f"{number}.pdf"
        paper.save([paper.words("".join(map(chr, range(ord("À"), ord("ž")))))], path, "Home Town", "Test")
        used = PdfReader(path).pages[0]["/Resources"]["/Font"].values()
        return tuple(font["/FontDescriptor"]["/FontFile2"].get_data() for font in used)

    alone, usual = embedded_fonts(0), sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(3) as threads:
            assert set(threads.map(embedded_fonts, range(100))) == {alone}
    finally:
        sys.setswitchinterval(usual)


def test_the_brief_does_not_blame_missing_players_for_a_failure(sample_desk, tmp_path, monkeypatch):
    monkeypatch.setattr(squad, "next_team_sheet", lambda club: 1 / 0)
    write_brief(Club(sample_desk), tmp_path / "brief.pdf")
    assert "The team is left out. Part of Squad could not be worked out" in pages(tmp_path / "brief.pdf")[0]


def test_the_brief_gives_the_day_of_a_match_however_near(desk, tmp_path):
    desk.as_of = date(2021, 1, 2)
    desk.apply(Edit("Add", lambda change: change.add(MATCHES, [{"date": SUNDAY, "home": US, "away": "Ash"}])))
    assert "tomorrow" in this_week(Club(desk)).sentence
    write_brief(Club(desk), tmp_path / "brief.pdf")
    (page,) = pages(tmp_path / "brief.pdf")
    assert "Ash, at home on Sunday 3 January." in page and "stood on Sat 2 Jan 2021" in page


@pytest.mark.parametrize(("balance", "words"), [(1234, "£1,234"), (-50, "£50 overdrawn")])
def test_the_summary_gives_the_bank_balance_and_owns_up_to_unchecked_lines(desk, tmp_path, balance, words):
    desk.as_of = SUNDAY.date()
    books = ledger({"Sponsorship": [900] * 24, "Wages": [800] * 24}, "2020-12-01")
    desk.apply(Edit("Add", lambda change: change.add(LEDGER, books)))
    assert "balance on 3 Jan 2021 is not known" in finance.section(Club(desk)).headline.sentence
    desk.apply(Edit("Set", lambda change: change.add(BALANCES, [{"date": desk.as_of, "balance": balance}])))
    write_board_pack(Club(desk), tmp_path / "p.pdf", PackChoices((TabId.FINANCE,)))
    summary = pages(tmp_path / "p.pdf")[0]
    assert f"The bank balance was {words} on 3 Jan 2021." in summary
    assert "Nobody has yet checked 2 lines of the books" in summary


def test_the_summary_names_who_cannot_play_and_dates_the_mood(sample_desk, tmp_path):
    club = Club(sample_desk)
    absence = {"player_id": club.squad.index[0], "reason": "injured", "since": club.today}
    sample_desk.apply(Edit("Add", lambda change: change.add(ABSENCES, [absence])))
    write_board_pack(Club(sample_desk), tmp_path / "p.pdf", PackChoices((TabId.SQUAD, TabId.MOOD)))
    printed = pages(tmp_path / "p.pdf")
    assert f"{club.squad.name.iloc[0]} (injured)" in printed[0]
    assert not re.search("Mood now|this week", " ".join(printed))


def test_totals_are_bold_under_their_lines_however_many_lines_there_are(desk, tmp_path):
    desk.as_of = SUNDAY.date()
    sides = (
        ledger({f"{side} {n}": [100 + n] * 24 for n in range(35)}, "2020-12-01", side=side)
        for side in ("income", "cost")
    )
    books, bold = pd.concat(sides, ignore_index=True), []
    desk.apply(Edit("Add", lambda change: change.add(LEDGER, books)))
    for sheet in finance.section(Club(desk)).sheets:
        if "line" in sheet.rows:
            assert sheet.rows.dropna(subset=sheet.table.names[2]).is_total.to_numpy().nonzero()[
                0
            ].tolist() == [35, 71, 72]
    write_board_pack(Club(desk), tmp_path / "p.pdf", PackChoices((TabId.FINANCE,)))

    def note(text, _, __, font, ___):
        bold.extend([text.strip()] if font and "Bold" in font["/BaseFont"] else [])

    for page in PdfReader(tmp_path / "p.pdf").pages:
        page.extract_text(visitor_text=note)
    assert [bold.count(line) for line in ("Total income", "All costs", "income 3")] == [1, 1, 0]


@pytest.mark.parametrize("inches", [5, 8.8, 14])
def test_opponents_names_keep_apart_under_the_mood(inches):
    matches = pd.DataFrame(dict.fromkeys(MOODS, 1 / 6), range(12)).assign(
        date=pd.date_range(SUNDAY, periods=12),
        opponent=["Wolverhampton Wanderers Women", "Mönchengladbach", "Ash"] * 4,
        label="",
        letter="W",
        result=1,
        played=True,
        from_votes=True,
    )
    chart, theme = timeline_chart("Mood", matches), make_theme(COLOUR)
    with styled(theme):
        figure = figure_for(chart, (inches, 3), 96)
        FigureCanvasAgg(figure)
        chart.draw(Canvas(figure, theme, Formats("en_GB", "GBP")))
        names = figure.axes[0].get_xticklabels()
        assert all(a.get_window_extent().x1 < b.get_window_extent().x0 for a, b in pairwise(names))
    assert names[2].get_text() == "Ash"


def test_the_plans_ratios_do_not_read_as_ranges(sample_desk):
    ratios = attendance.match_day_plan(Club(sample_desk)).rows.set_index("item").ratio
    assert (ratios.Stewards, ratios.Turnstiles) == ("1 per 100 fans, at least 2", "1 per 500 fans")


def sign(club, month, name="The treasurer"):
    amounts = amounts_to_sign(club, month)
    club.desk.apply(sign_off(month, name, club.today, amounts, changes_since_signing(club)))


def test_the_pack_tells_the_board_of_one_offs_and_of_corrections_to_signed_months(desk, tmp_path):
    desk.as_of = date(2027, 1, 4)
    club = Club(desk)
    income = ledger({"Sponsorship": [1000] * 30, "Player sales": [0] * 25 + [9000] + [0] * 4}, side="income")
    rows = pd.concat([income, ledger({"Wages": [1100] * 30}, side="cost")])
    ids = desk.apply(Edit("Add", lambda change: change.add(LEDGER, rows)))
    december = latest_period(club)
    sign(club, december - 1)
    desk.apply(RowEdits(LEDGER).edit({ids[-4]: {"value": 1112}}))
    sign(club, december)
    write_board_pack(club, tmp_path / "p.pdf", PackChoices((TabId.FINANCE,)))
    summary, *rest = pages(tmp_path / "p.pdf")
    assert "Without its one-offs, it would end with a loss of £1,2" in summary
    assert "guess" not in summary
    assert "One-offs in 2026-27" in " ".join(rest)
    assert "Sep 2026 Wages −£1,100.00 −£1,112.00 −£12.00" in " ".join(rest)


def test_the_workbook_has_the_forecast_and_the_profit_at_each_crowd(sample_desk, tmp_path):
    write_workbook(Club(sample_desk), tmp_path / "all.xlsx")
    names = set(pd.read_excel(tmp_path / "all.xlsx", None, engine="openpyxl"))
    assert {"Management accounts", "Forecast of every line", "At each crowd"} <= names


def test_the_pack_prints_the_management_accounts_with_their_comments_and_signature(sample_desk, tmp_path):
    club = Club(sample_desk)
    december = latest_period(club)
    sign(club, december, "The <i>treasurer")
    write_board_pack(Club(sample_desk), tmp_path / "p.pdf", PackChoices((TabId.FINANCE,)))
    (page,) = (page for page in pages(tmp_path / "p.pdf") if "Management accounts, Dec 2026" in page)
    assert club.formats.money(management_accounts(club, december).result.to_date_variance) in page
    assert "1. Gate receipts: Crowds have been above the budget" in page
    assert "Signed off by The <i>treasurer on 4 Jan 2027." in page
