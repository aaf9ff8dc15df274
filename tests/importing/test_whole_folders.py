"""What else a club's folder holds: old copies, rotas, subs and a second record of the money."""

from datetime import date, timedelta

import pytest

from manager_desk.controllers.importing.preview import preview
from manager_desk.importing.plan import Choices
from manager_desk.importing.sources import open_files
from manager_desk.importing.vintages import Vintage, vintage_of
from manager_desk.records.appearances import APPEARANCES
from manager_desk.records.bank import TRANSACTIONS
from manager_desk.records.club import Club
from manager_desk.records.ledger import LEDGER
from manager_desk.records.matches import MATCHES
from manager_desk.records.players import PLAYERS
from tests.importing.conftest import table

NAMES = ["Tom Ash", "Ben Birch", "Cal Cedar", "Dev Elm", "Eli Fir", "Gus Hazel"]
OPPONENTS = ["Eastby", "Westby", "Northam", "Sutton", "Midford", "Overton"]
DAYS = [date(2025, 8, 9) + timedelta(7 * week) for week in range(6)]
PAYMENTS = [  # the day in August, who, the line and the amount
    (1, "Town Council", "Pitch hire", -120),
    (4, "Ash Motors", "Sponsorship", 250),
    (6, "J Whistle", "Referees", -40),
    (11, "Stripe", "Subscriptions", 310),
    (13, "J Whistle", "Referees", -40),
    (15, "Ash Motors", "Sponsorship", 75),
    (18, "Town Council", "Pitch hire", -135),
    (20, "Stripe", "Subscriptions", 95),
    (22, "J Whistle", "Referees", -45),
]


def squad(first_shirt=1, names=NAMES):
    return table("Shirt,Name,Position", [(first_shirt + n, name, "CM") for n, name in enumerate(names)])


RESULTS = table(
    "Date,Opponent,H/A,Result", [(day, OPPONENTS[n], "HA"[n % 2], "W 2-1") for n, day in enumerate(DAYS)]
)


def book(payments, *, days_late=0, spelt=str):
    balance, rows = 1000, []
    for day, who, _, amount in payments:
        balance += amount
        rows.append((date(2025, 8, day + days_late), spelt(who), amount, balance))
    return table("Date,Description,Amount,Balance", rows)


STATEMENT = book(PAYMENTS, days_late=2, spelt=lambda who: f"FPS {who.upper()}")


def page(sign, lines):
    rows = [
        (date(2025, 8, day), who, abs(amount), *(abs(amount) if line == each else "" for each in lines))
        for day, who, line, amount in PAYMENTS
        if amount * sign > 0
    ]
    return table(f"Date,Who,Total,{','.join(lines)}", rows)


PAGES = {
    "receipts.csv": page(1, ["Sponsorship", "Subscriptions"]),
    "payments.csv": page(-1, ["Pitch hire", "Referees"]),
}


@pytest.mark.parametrize(
    ("names", "vintage"),
    [
        (["Squad 2026-27.xlsx"], (0, 0)),
        (["25-26", "Squad.xlsx"], (-1, 0)),
        (["Archive", "Squad 2024.xlsx"], (-2, -1)),
        (["Started 2019.xlsx", "2026_2027"], (0, 0)),
        (["Copy of squad.xlsx"], (0, -1)),
    ],
)
def test_names_say_how_old_a_sheet_is(names, vintage):
    assert vintage_of(names, date(2027, 1, 2)) == Vintage(*vintage)


@pytest.mark.parametrize("old", ["Copy of squad.csv", "last season/squad.csv", "squad 2019-20.csv"])
def test_an_older_squad_list_changes_nobody(folder, old):
    folder.drop({"squad.csv": squad(), old: squad(21, [*NAMES[1:], "Hal Gone"])})
    assert folder.stored(PLAYERS)[["name", "shirt"]].to_numpy().tolist() == [
        [name, shirt] for shirt, name in enumerate(NAMES, 1)
    ]
    assert any("older version of" in note for note in folder.notes)


def test_of_two_lists_of_the_same_matches_the_copy_gives_way(folder):
    folder.drop({"a.csv": RESULTS, "old a.csv": RESULTS.replace("2-1", "3-1")})
    assert folder.stored(MATCHES).home_goals.tolist() == [2, 1] * 3


@pytest.mark.parametrize(
    ("name", "header"),
    [
        ("subs.csv", "Name,9 Aug 2025,16 Aug 2025,23 Aug 2025"),
        ("subs.csv", "Player,Aug,Sep,Oct"),
        ("who owes.csv", ",Aug 2025,Sep 2025,Oct 2025"),
    ],
)
def test_what_each_player_has_paid_is_neither_accounts_nor_appearances(folder, name, header):
    paid = table(header, [(player, 20, 15 + n, 20) for n, player in enumerate(NAMES)])
    assert folder.drop({"squad.csv": squad(), name: paid}) == "Added 6 players."
    assert folder.stored(LEDGER).empty


def test_a_payroll_may_give_initials(folder):
    paid = table("Name,Aug 2025,Sep 2025", [(f"{name[0]} {name.split()[1]}", 200, 240) for name in NAMES])
    assert folder.drop({"squad.csv": squad(), "monthly.csv": paid}) == "Added 6 players."


def test_a_list_of_subs_is_not_added_to_the_bank_statement(folder):
    subs = table("Date,Name,Paid in", [(day, name, 5) for day, name in zip(DAYS, NAMES, strict=True)])
    folder.drop({"squad.csv": squad(), "subs.csv": subs, "bank.csv": STATEMENT})
    assert len(folder.stored(TRANSACTIONS)) == len(PAYMENTS)


def test_a_rota_and_a_list_of_cards_are_no_fixtures(folder):
    matches = list(zip(DAYS, OPPONENTS, NAMES, strict=True))
    rota = table("Date,Opponent,Kit wash", matches)
    cards = table("Date,Opponent,Player,Card", [(*match, "Yellow") for match in matches])
    folder.drop({"squad.csv": squad(), "results.csv": RESULTS, "rota.csv": rota, "cards.csv": cards})
    assert (folder.stored(MATCHES).home == "Home Town").tolist() == [True, False] * 3
    assert folder.stored(APPEARANCES).yellow.tolist() == [1] * 6


@pytest.mark.parametrize("first", [{}, PAGES, {"bank.csv": STATEMENT}])
def test_a_cash_book_gives_its_lines_to_the_payments_that_the_bank_cleared_later(folder, first):
    if first:
        folder.drop(first)
    folder.drop({"bank.csv": STATEMENT, **PAGES})
    rows = folder.stored(TRANSACTIONS).sort_values("date")
    assert list(zip(rows.date.dt.day - 2, rows.line, rows.value, strict=True)) == [
        (day, line, amount) for day, _, line, amount in PAYMENTS
    ]
    assert (rows.account.nunique(), rows.balance.iloc[-1]) == (1, 1350)
    assert folder.drop({}) == "Nothing was new."


def test_a_cash_book_with_its_own_balance_counts_once_as_it_grows(folder):
    for count in (6, 7, 9):
        paid = PAYMENTS[:count]
        folder.drop({"kitty.csv": book(paid), "bank.csv": book(paid, days_late=2, spelt=str.upper)})
        assert sorted(folder.stored(TRANSACTIONS).value) == sorted(amount for *_, amount in paid)
    assert folder.drop({}) == "Nothing was new."


def test_a_weekly_fee_on_the_next_statement_is_another_payment(folder):
    lines = STATEMENT.splitlines()
    folder.drop({"bank 1.csv": "\n".join(lines[:5]), "bank 2.csv": "\n".join([lines[0], *lines[5:]])})
    assert len(folder.stored(TRANSACTIONS)) == len(PAYMENTS)


def test_a_payment_that_clears_on_the_next_statement_counts_once(folder):
    header, *lines = STATEMENT.splitlines()
    folder.drop({"bank 1.csv": "\n".join([header, *lines[:-1]]), **PAGES})
    folder.drop({"bank 2.csv": "\n".join([header, lines[-1], "2025-08-29,FPS STRIPE,50,1400"])})
    assert sorted(folder.stored(TRANSACTIONS).value) == sorted([50, *(amount for *_, amount in PAYMENTS)])


def test_a_row_on_two_sheets_is_found_once_when_they_are_dropped_again(club):
    for name in ("a.csv", "b.csv"):
        club.take(RESULTS, name)
    sources = open_files(Club(club.desk), {club.folder / name: "" for name in ("a.csv", "b.csv")}).sources
    assert preview(Club(club.desk), Choices(sources)).headline.sentence == "Found 6 matches. Nothing is new."


def test_a_whole_sheet_that_is_left_out_is_counted_beside_the_rows(club):
    sheets = {
        club.folder / "results.csv": RESULTS,
        club.folder / "kit.csv": "Item,Where\nBibs,Shed\nCones,Van",
    }
    for path, text in sheets.items():
        path.write_text(text)
    sources = open_files(Club(club.desk), dict.fromkeys(sheets, "")).sources
    assert preview(Club(club.desk), Choices(sources)).headline.figures[-1].note == "and 1 whole sheet"


def test_a_fixture_that_loses_its_future_score_loses_its_extra_time_too(club):
    club.take(f"Date,Home,Score,Away\n{date.today() + timedelta(30)},Home Town,3-2 (AET),Eastby")
    assert club.stored(MATCHES)[["home_goals", "decided"]].isna().all(axis=None)
