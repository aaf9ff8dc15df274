"""The board pack, and a plan's own paper."""

import os
import re
import subprocess
import sys
from dataclasses import replace
from datetime import date

import pandas as pd
import pytest
from pypdf import PdfReader

from manager_desk.controllers.plans.report import plan_section
from manager_desk.controllers.reports import (
    PackChoices,
    PackSection,
    board_pack,
    plan_paper,
    write_board_pack,
)
from manager_desk.controllers.reports.pack import LONGEST_COMMENT, usual_since
from manager_desk.engine.plans.changes import Borrow, Sign
from manager_desk.formats import Formats
from manager_desk.queries.finance.closing import amounts_to_sign, changes_since_signing
from manager_desk.queries.finance.management_accounts import latest_period, management_accounts
from manager_desk.queries.plans.outcomes import open_plans
from manager_desk.records.bank import BALANCES
from manager_desk.records.closing import sign_off
from manager_desk.records.club import Club
from manager_desk.records.edits import Edit, RowEdits
from manager_desk.records.ledger import LEDGER
from manager_desk.records.matches import MATCHES
from manager_desk.records.packs import note_pack
from tests.invented_books import budget, ledger
from tests.planning import adopt
from tests.printouts import filled_shares, pages
from tests.reporting import SUNDAY, add, results

MONEY = PackChoices((PackSection.ACCOUNTS, PackSection.FORECAST, PackSection.CASH))
PROMPTS = r"(?i)\b(click|type your|import|paste|please|edit >|on the right|page\.|tab\b)"


def sign(club, month, name="The treasurer"):
    amounts = amounts_to_sign(club, month)
    club.desk.apply(sign_off(month, name, club.today, amounts, changes_since_signing(club)))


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
    assert "about £4,800 short at the low point, in Dec 2021" in summary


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


def test_the_summary_says_that_its_forecast_includes_an_adopted_signing_but_not_whose(desk):
    desk._sample_day = SUNDAY.date()
    add(desk, LEDGER, ledger({"Sponsorship": [900] * 24, "Wages": [800] * 24}, "2020-12-01"))
    adopt(desk, Sign(name="Remi Adeyemi", wage=250))
    text = " ".join(pages(board_pack(Club(desk), MONEY)))
    assert "The forecast includes a change to the squad adopted on 3 Jan 2021." in text
    assert "Adeyemi" not in text


def test_the_pack_gives_the_terms_of_an_adopted_plan(desk):
    desk._sample_day = SUNDAY.date()
    add(desk, LEDGER, ledger({"Sponsorship": [900] * 24, "Wages": [800] * 24}, "2020-12-01"))
    adopt(desk, Borrow(amount=6000, interest=0.05, months=36))
    text = " ".join(pages(board_pack(Club(desk), MONEY)))
    assert "Borrow £6,000 repaid at £179.83 a month" in text


@pytest.mark.parametrize(("sponsorship", "is_offset"), [(10_800, False), (9600, True)])
def test_a_line_further_behind_than_the_whole_year_is_said_to_be_offset(desk, sponsorship, is_offset):
    desk.as_of = date(2027, 1, 4)
    books = ledger({"Sponsorship": [900] * 24, "Wages": [800] * 24})
    add(desk, LEDGER, pd.concat([books, budget(Sponsorship=sponsorship, Wages=6000)]))
    summary = pages(board_pack(Club(desk), MONEY))[0]
    assert "Furthest behind: Wages (£3,600)." in summary
    assert ("Other lines make up some of that." in summary) == is_offset


def test_a_line_that_the_budget_lacks_is_not_said_to_have_overrun_it(desk):
    desk.as_of = date(2027, 1, 4)
    books = ledger({"Sponsorship": [900] * 24, "Wages": [500] * 24, "Insurance": [300] * 24})
    add(desk, LEDGER, pd.concat([books, budget(Sponsorship=10_800, Wages=6000)]))
    summary = pages(board_pack(Club(desk), MONEY))[0]
    assert "Furthest behind: Insurance (£3,600, with no budget of its own)." in summary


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
    assert "Without its one-offs, it would end with a loss of about £1,2" in summary
    assert "unchecked" not in summary
    assert "One-offs in 2026-27" in " ".join(rest)
    assert "Sep 2026 Wages −£1,100.00 −£1,112.00 −£12.00" in " ".join([summary, *rest])


def test_the_pack_prints_the_management_accounts_with_their_comments_and_signature(sample_desk, tmp_path):
    club = Club(sample_desk)
    december = latest_period(club)
    sign(club, december, "The <i>treasurer")
    write_board_pack(Club(sample_desk), tmp_path / "p.pdf", MONEY)
    (page,) = (page for page in pages(tmp_path / "p.pdf") if "Management accounts, Dec 2026" in page)
    assert club.formats.money(management_accounts(club, december).result.to_date_variance) in page
    assert "1. Gate receipts: Crowds have been above the budget" in page
    assert "Signed off by The <i>treasurer on 4 Jan 2027." in page


def test_the_pack_says_how_a_yearly_budget_was_phased(desk, tmp_path):
    rows = pd.concat([ledger({"Wages": [0, 900, 900] * 6}), budget(Wages=7200)])
    desk.apply(Edit("Add", lambda change: change.add(LEDGER, rows)))
    write_board_pack(Club(desk), tmp_path / "pack.pdf", PackChoices((PackSection.ACCOUNTS,)))
    assert "follow each line's pattern in 2025-26" in " ".join(pages(tmp_path / "pack.pdf"))
