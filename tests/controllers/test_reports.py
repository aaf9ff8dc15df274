import errno
import io
import itertools
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import date
from itertools import pairwise

import openpyxl
import pandas as pd
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from PIL import Image
from pypdf import PdfReader

from manager_desk.charts.canvas import Canvas, Chart
from manager_desk.charts.mood.timeline import timeline_chart
from manager_desk.charts.pdf.crest import Badge
from manager_desk.charts.pdf.paper import Paper
from manager_desk.charts.rendering import figure_for, styled
from manager_desk.charts.theme import make_theme
from manager_desk.cli import main
from manager_desk.controllers import attendance, squad
from manager_desk.controllers.details import set_details
from manager_desk.controllers.plans.report import plan_section
from manager_desk.controllers.reports import (
    PackChoices,
    PackSection,
    board_pack,
    match_day_brief,
    plan_paper,
    season_review,
    write_board_pack,
    write_charts,
    write_workbook,
)
from manager_desk.controllers.reports.pack import LONGEST_COMMENT, usual_since
from manager_desk.engine.tables import MOODS
from manager_desk.errors import DeskError, NeedsData
from manager_desk.formats import Formats
from manager_desk.progress import Cancelled
from manager_desk.queries.finance.closing import amounts_to_sign, changes_since_signing
from manager_desk.queries.finance.management_accounts import latest_period, management_accounts
from manager_desk.queries.plans.outcomes import open_plans
from manager_desk.queries.squad.availability import season_bookings
from manager_desk.records.absences import Discipline, rule_out
from manager_desk.records.bank import BALANCES
from manager_desk.records.closing import sign_off
from manager_desk.records.club import Club
from manager_desk.records.edits import Edit, RowEdits, amend
from manager_desk.records.ledger import LEDGER
from manager_desk.records.matches import MATCHES
from manager_desk.records.packs import note_pack
from tests.invented_books import US, ledger
from tests.printouts import filled_shares, pages

COLOUR = "#1d4f91"
SUNDAY = pd.Timestamp("2021-01-03")
MONEY = PackChoices((PackSection.ACCOUNTS, PackSection.FORECAST, PackSection.CASH))
PROMPTS = r"(?i)\b(click|type your|import|paste|please|edit >|on the right|page\.|tab\b)"


def blank_paper(crest=b""):
    return Paper(make_theme(COLOUR), Formats(), Badge("Home Town", COLOUR, "#ffffff", crest))


def add(desk, table, rows):
    return desk.apply(Edit("Add", lambda change: change.add(table, rows)))


def results(*scores):
    """Home and away in turn, weekly until SUNDAY, each given as our goals and theirs."""
    days = pd.date_range(end=SUNDAY, periods=len(scores), freq="7D")
    return [
        {"date": day, "kind": "league", "attendance": 100 + number}
        | (
            {"home": f"Rival {number}", "away": US, "home_goals": theirs, "away_goals": ours}
            if number % 2
            else {"home": US, "away": f"Rival {number}", "home_goals": ours, "away_goals": theirs}
        )
        for number, (day, (ours, theirs)) in enumerate(zip(days, scores, strict=True))
    ]


def test_the_command_writes_the_whole_pack_with_no_display(sample_desk, sample_file, tmp_path):
    path = tmp_path / "pack.pdf"
    before = sample_file.read_bytes()
    command = [sys.executable, "-m", "manager_desk", "report", sample_file, path]
    done = subprocess.run(
        command, capture_output=True, text=True, env=os.environ | {"QT_QPA_PLATFORM": "none"}
    )
    assert (done.returncode, done.stderr) == (0, "")
    summary, *rest = pages(path)
    subjects = (
        "Cash at the bank.*Result against budget.*League.*Average league crowd.*For the board to decide"
    )
    assert re.search(subjects, summary)
    assert re.search(".*".join(section.value for section in list(PackSection)[:-1]), " ".join(rest))
    assert "Overdraft limit" in " ".join(rest)  # a chart's legend, as text
    assert not any(page.images for page in PdfReader(path).pages)
    assert sample_file.read_bytes() == before


def test_the_pack_has_no_prompt_and_no_nearly_empty_page(sample_desk):
    pack = board_pack(Club(sample_desk))
    assert not re.search(PROMPTS, " ".join(pages(pack)))
    assert min(filled_shares(pack)) > 0.5


def test_a_club_with_little_on_record_is_not_prompted_for_more(desk):
    desk.as_of = SUNDAY.date()
    add(desk, MATCHES, results((1, 0), (2, 2)))
    add(desk, LEDGER, ledger({"Sponsorship": [900] * 3, "Wages": [800] * 3, "Zzz": [5] * 3}, "2020-12-01"))
    pack = board_pack(Club(desk))
    assert pack.failures == ()
    assert not re.search(PROMPTS, " ".join(pages(pack)))
    assert "Left out, for want of records: cash and squad." in pages(pack)[0]


@pytest.mark.parametrize("confidential", [False, True])
def test_named_wages_and_verdicts_are_printed_only_when_ticked(sample_desk, confidential):
    choices = PackChoices((PackSection.SQUAD,), comment="Well <b>done", confidential=confidential)
    text = " ".join(pages(board_pack(Club(sample_desk), choices)))
    assert ["Wages" in text, "verdicts" in text, "Confidential" in text] == [confidential] * 3
    assert "Well <b>done" in text
    assert "Cash" not in text


def test_an_empty_clubs_pack_is_one_page_that_says_what_is_left_out(desk):
    (summary,) = pages(board_pack(Club(desk), PackChoices(comment="a word " * (LONGEST_COMMENT // 7))))
    assert "Left out, for want of records: management accounts, the year's forecast, cash," in summary


def test_results_run_from_the_day_of_the_last_pack(desk):
    desk.as_of = SUNDAY.date()
    add(desk, MATCHES, results((9, 0), (1, 0), (2, 2), (0, 3)))
    desk.apply(note_pack(date(2020, 12, 20), date(2020, 11, 1)))
    text = " ".join(pages(board_pack(Club(desk), PackChoices((PackSection.RESULTS,)))))
    assert (
        "In 3 competitive matches since 20 Dec 2020, the team won 1, drew 1 and lost 1, scoring 3 and" in text
    )
    assert "Sun 3 Jan Rival 3 Away League Lost 0–3 103" in text
    assert "Rival 0" not in text


@pytest.mark.parametrize(
    ("last_day", "since"),
    [
        (None, date(2020, 12, 3)),
        (date(2020, 12, 10), date(2020, 12, 10)),
        (date(2021, 1, 2), date(2020, 11, 1)),  # a second draft for the same meeting
        (date(2021, 2, 1), date(2020, 12, 3)),  # as of a day before that pack
    ],
)
def test_the_usual_first_day_of_the_results(desk, last_day, since):
    desk.as_of = SUNDAY.date()
    if last_day:
        desk.apply(note_pack(last_day, date(2020, 11, 1)))
    assert usual_since(Club(desk)) == since


def test_the_board_is_asked_about_a_shortfall_after_the_users_own_matters(desk):
    desk.as_of = SUNDAY.date()
    add(desk, LEDGER, ledger({"Sponsorship": [1000] * 24, "Wages": [1500] * 24}, "2020-12-01"))
    add(desk, BALANCES, [{"date": date(2020, 12, 31), "balance": 1200}])
    summary = pages(board_pack(Club(desk), replace(MONEY, to_decide="New floodlights\n\n")))[0]
    assert (
        "1. New floodlights 2. How to fund the club: it is likely to be overdrawn by the end of Mar 2021"
        in summary
    )
    assert "about £4,800 short at the worst, in Dec 2021" in summary


def test_a_plans_paper_is_one_page_with_its_answer_and_assumptions(sample_desk):
    club = Club(sample_desk)
    name = next(name for name in open_plans(club) if name.startswith("Sign"))
    plan = plan_section(club, name)
    (page,) = pages(plan_paper(club, name))
    assert all(
        words in page for words in (plan.headline.sentence, plan.basis, "With the plan", "Confidential")
    )


@pytest.mark.parametrize("confidential", [False, True])
def test_a_plan_about_a_player_is_only_in_a_confidential_pack(sample_desk, confidential):
    choices = PackChoices((PackSection.PLANS,), confidential=confidential)
    text = " ".join(pages(board_pack(Club(sample_desk), choices)))
    assert "Plan: Season tickets at £240" in text
    assert ["a week" in text, "Plan: Sign" in text, "a change to the squad" not in text] == [confidential] * 3


def test_the_brief_names_whoever_is_one_card_from_a_ban(sample_desk):
    club = Club(sample_desk)
    player = season_bookings(club).idxmax()
    bookings = int(season_bookings(club).max())
    sample_desk.apply(amend(Discipline, "Set", {"bookings": (bookings + 1,)}))
    (page,) = pages(match_day_brief(Club(sample_desk)))
    assert re.search(rf"One card from a ban .*{club.squad.name[player]} \({bookings} bookings\)", page)


def test_the_brief_gives_no_reason_that_repeats_its_heading(sample_desk):
    club = Club(sample_desk)
    player = int(season_bookings(club).idxmin())
    sample_desk.apply(rule_out(player, {"reason": "doubtful"}, sample_desk.today))
    (page,) = pages(match_day_brief(Club(sample_desk)))
    assert re.search(rf"Doubtful .*{club.squad.name[player]}", page)
    assert "(doubtful)" not in page


def test_the_season_review_finds_the_highlights(desk):
    desk.as_of = SUNDAY.date()
    add(desk, MATCHES, results((0, 1), (1, 1), (4, 1), (3, 0), (0, 2), (1, 0)))
    text = " ".join(pages(season_review(Club(desk))))
    assert "won 3, drew 1 and lost 2, scoring 9 and conceding 5" in text
    assert "Biggest win 4–1 against Rival 2 on 13 Dec 2020" in text
    assert "3 matches unbeaten, from 6 Dec 2020 to 20 Dec 2020" in text
    assert "Largest crowd 104 against Rival 4" in text


def test_the_season_review_has_the_table_and_the_players_but_no_money(sample_desk):
    text = " ".join(pages(season_review(Club(sample_desk))))
    assert all(words in text for words in ("Top scorer", "Heartland League", "The players", "Every result"))
    assert "£" not in text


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


@pytest.mark.parametrize("name", ["A<b> & $5$ 100% FC", "Łódź Göztepe", "Спартак"])
def test_names_print_as_typed_under_the_crest(desk, tmp_path, name):
    crest = io.BytesIO()
    Image.new("RGB", (40, 60), "red").save(crest, "PNG")
    desk.apply(set_details({"name": name, "crest": crest.getvalue()}))
    fixture = {"date": pd.Timestamp(desk.today), "home": name, "away": f"{name} B"}
    desk.apply(Edit("Add", lambda change: change.add(MATCHES, [fixture])))
    brief = match_day_brief(Club(desk))
    (page,) = pages(brief)
    assert f"{name} v {name} B".replace(" ", "") in page.replace(" ", "")
    assert len(PdfReader(io.BytesIO(brief.pdf)).pages[0].images) == 1
    assert brief.unprintable == ()


def test_the_command_names_what_the_fonts_cannot_draw_and_leaves_no_blank(desk, empty_file, tmp_path, capsys):
    desk.apply(set_details({"name": "FC الأهلي"}))
    assert main(["report", str(empty_file), str(tmp_path / "p.pdf")]) == 0
    assert "The fonts cannot draw “الأهلي”" in capsys.readouterr().err
    assert "FC ??????" in pages(tmp_path / "p.pdf")[0]


def test_a_name_in_a_chart_is_reported_too_but_an_invisible_mark_is_not():
    paper = blank_paper()
    chart = Chart("Crowds", lambda canvas: canvas.axes().set_xticks([0], ["מכבי חיפה"]))
    printout = paper.print(
        [paper.words("\u200eAsh\u2069 Town"), *paper.chart(chart, 100)], "Home Town", "Test"
    )
    assert printout.unprintable == ("מכבי חיפה",)
    assert "Ash Town" in pages(printout)[0]


def test_the_brief_is_one_page_with_the_team_the_record_and_the_plan_but_no_money(sample_desk):
    (page,) = pages(match_day_brief(Club(sample_desk)))
    assert all(words in page for words in ("Stewards", "Team sheet", "Our form", "Their form", "Top scorers"))
    assert re.search(r"Out .*\(injured", page)
    assert "£" not in page


@pytest.mark.parametrize("make", [match_day_brief, season_review])
def test_a_paper_says_what_it_needs(desk, make):
    with pytest.raises(NeedsData):
        make(Club(desk))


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


def test_a_damaged_crest_is_left_off(tmp_path):
    crest = io.BytesIO()
    Image.effect_noise((400, 400), 99).save(crest, "PNG")
    head, _, tail = crest.getvalue().rpartition(b"IDAT")
    paper = blank_paper(head + bytes(4) + tail)
    paper.print([paper.words("A page")], "Home Town", "Test").save(tmp_path / "p.pdf")
    assert not PdfReader(tmp_path / "p.pdf").pages[0].images


def test_reports_written_at_the_same_time_each_hold_whole_fonts(tmp_path):
    def embedded_fonts(number):
        paper = blank_paper()
        path = tmp_path / f"{number}.pdf"
        paper.print([paper.words("".join(map(chr, range(ord("À"), ord("ž")))))], "Home Town", "Test").save(
            path
        )
        used = PdfReader(path).pages[0]["/Resources"]["/Font"].values()
        return tuple(font["/FontDescriptor"]["/FontFile2"].get_data() for font in used)

    alone, usual = embedded_fonts(0), sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(3) as threads:
            assert set(threads.map(embedded_fonts, range(100))) == {alone}
    finally:
        sys.setswitchinterval(usual)


def test_the_brief_owns_up_to_a_team_that_could_not_be_worked_out(sample_desk, monkeypatch):
    monkeypatch.setattr(squad, "team_sheet", lambda *_: 1 / 0)
    brief = match_day_brief(Club(sample_desk))
    assert "The team is left out, as it could not be worked out." in pages(brief)[0]
    assert "Part of Squad could not be worked out" in brief.failures[0]


def test_the_brief_gives_the_day_of_a_match_however_near(desk):
    desk.as_of = date(2021, 1, 2)
    add(desk, MATCHES, [{"date": SUNDAY, "home": US, "away": "Ash"}])
    (page,) = pages(match_day_brief(Club(desk)))
    assert "Ash, at home on Sunday 3 January." in page
    assert "stood on Sat 2 Jan 2021" in page


@pytest.mark.parametrize(("balance", "words"), [(1234, "£1,234"), (-50, "£50 overdrawn")])
def test_the_summary_gives_the_bank_balance_and_owns_up_to_unchecked_lines(desk, balance, words):
    desk.as_of = SUNDAY.date()
    add(desk, LEDGER, ledger({"Sponsorship": [900] * 24, "Wages": [800] * 24}, "2020-12-01"))
    add(desk, BALANCES, [{"date": desk.as_of, "balance": balance}])
    summary = pages(board_pack(Club(desk), MONEY))[0]
    assert f"The bank balance was {words} on 3 Jan 2021." in summary
    assert "What is income and what is cost is unchecked in 2 lines." in summary


@pytest.mark.parametrize(("lines", "sheets"), [(25, 1), (35, 2), (70, 3)])
def test_the_accounts_keep_to_a_page_or_else_break_under_their_header_with_totals_last(desk, lines, sheets):
    desk.as_of = SUNDAY.date()
    for side in ("income", "cost"):
        add(
            desk,
            LEDGER,
            ledger({f"{side} {n}": [100 + n] * 24 for n in range(lines)}, "2020-12-01", side=side),
        )
    pack = board_pack(Club(desk), PackChoices((PackSection.ACCOUNTS,)))
    accounts = [page for page in pages(pack) if re.search(r"(income|cost) \d", page)]
    assert len(accounts) == sheets
    assert all("Year to date" in page for page in accounts)
    total = Formats().money(sum(range(100, 100 + lines)))
    assert any(re.search(rf"income {lines - 1} [£\d, ]+ Total income {total}", page) for page in accounts)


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
        standing=2.0,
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
    write_board_pack(club, tmp_path / "p.pdf", MONEY)
    summary, *rest = pages(tmp_path / "p.pdf")
    assert "Without its one-offs, it would end with a loss of £1,2" in summary
    assert "unchecked" not in summary
    assert "One-offs in 2026-27" in " ".join(rest)
    assert "Sep 2026 Wages −£1,100.00 −£1,112.00 −£12.00" in " ".join([summary, *rest])


def test_the_workbook_has_the_forecast_and_the_profit_at_each_crowd(sample_desk, tmp_path):
    write_workbook(Club(sample_desk), tmp_path / "all.xlsx")
    names = set(pd.read_excel(tmp_path / "all.xlsx", None, engine="openpyxl"))
    assert {"Management accounts", "Forecast of every line", "At each crowd"} <= names


def test_the_pack_prints_the_management_accounts_with_their_comments_and_signature(sample_desk, tmp_path):
    club = Club(sample_desk)
    december = latest_period(club)
    sign(club, december, "The <i>treasurer")
    write_board_pack(Club(sample_desk), tmp_path / "p.pdf", MONEY)
    (page,) = (page for page in pages(tmp_path / "p.pdf") if "Management accounts, Dec 2026" in page)
    assert club.formats.money(management_accounts(club, december).result.to_date_variance) in page
    assert "1. Gate receipts: Crowds have been above the budget" in page
    assert "Signed off by The <i>treasurer on 4 Jan 2027." in page
