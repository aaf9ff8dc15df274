"""formats/1-with-statements.club was saved by 1.1.0.

It has accounts for October and November 2026, to which two unnumbered accounts' statements for October to
December were added. The current account's lists the newest first.
"""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from manager_desk.controllers.upgrade import upgrade_notice
from manager_desk.records import opening
from manager_desk.records.bank import BALANCES, TRANSACTIONS
from manager_desk.records.club import Club
from manager_desk.records.ledger import LEDGER
from manager_desk.records.upgrade import acknowledge_upgrade
from manager_desk.storage.backups import folder_of
from manager_desk.storage.failures import CannotSave, Damaged

SAVED = Path(__file__).with_name("formats") / "1-with-statements.club"
ACCOUNTS = {
    (month, line): value for month in (10, 11) for line, value in (("Sponsorship", 10_000), ("Wages", 8000))
}


@pytest.fixture
def upgraded(tmp_path):
    """Open the file, after doing to it in SQL what a user of 1.1.0 might have done."""
    desks = []

    def upgrade(script=""):
        path = Path(shutil.copy(SAVED, tmp_path))
        with closing(sqlite3.connect(path)) as db:
            db.executescript(f"PRAGMA foreign_keys = ON; {script}")
        desks.append(opening.open_club(path))
        return Club(desks[-1])

    yield upgrade
    desks[0].file.close()


def amounts(club):
    return {(row.period.month, row.indicator): row.value for row in club.table(LEDGER).itertuples()}


def set_amount(line, month, value):
    return f"""UPDATE amounts SET value = {value * 100}
        WHERE period = '2026-{month}-01' AND line_id = (SELECT id FROM lines WHERE indicator = '{line}');"""


def test_every_transaction_becomes_a_row_of_its_account_in_the_banks_order(upgraded):
    club = upgraded()
    rows = club.table(TRANSACTIONS)
    assert rows.groupby("account").value.apply(list).to_dict() == {
        "current.csv": [12_000, -8000, 12_000, -8000, 12_000, 15, -8000],
        "savings.csv": [50, 50],
    }
    assert rows.groupby("account").balance.last().sum() == 67_115
    assert club.table(BALANCES).empty


def test_the_double_count_ends_and_the_user_is_told_until_they_have_read_it(upgraded):
    club = upgraded()
    assert amounts(club) == ACCOUNTS
    assert "For 2 months" in upgrade_notice(club)
    club.desk.apply(acknowledge_upgrade())
    assert not upgrade_notice(Club(club.desk))


@pytest.mark.parametrize(("saved", "wages"), [(16_000, 8000), (7500, 7500)], ids=["added to", "typed over"])
def test_a_line_of_both_the_accounts_and_the_bank_keeps_the_accounts_figure(upgraded, saved, wages):
    assert amounts(upgraded(set_amount("Wages", 11, saved))) == ACCOUNTS | {(11, "Wages"): wages}


def test_accounts_that_were_typed_or_pasted_are_known_by_their_size(upgraded):
    september = """INSERT INTO amounts (line_id, period, months, value)
        SELECT id, '2026-09-01', 1, 800000 FROM lines WHERE indicator = 'Wages';"""
    club = upgraded(
        "DELETE FROM documents WHERE kind = 'import rows';" + september + set_amount("Wages", 11, 16_000)
    )
    assert amounts(club) == ACCOUNTS | {(9, "Wages"): 8000}


def test_a_corrected_month_without_accounts_stays_as_the_user_left_it(upgraded):
    december = {"Wages": 8100, "Bar": 15, "QUILLAN MOTORS": 12_000, "INTEREST": 50}
    kept = amounts(upgraded(set_amount("Wages", 12, 8100)))
    assert kept == ACCOUNTS | {(12, line): value for line, value in december.items()}


def test_the_transactions_of_a_deleted_line_stay_deleted(upgraded):
    club = upgraded("DELETE FROM lines WHERE indicator = 'Bar';")
    assert 15 not in club.table(TRANSACTIONS).value.tolist()


def test_a_typed_balance_becomes_a_row(upgraded):
    typed = "json_set(body, '$.balance', 123.45, '$.balance_on', '2026-12-31')"
    (row,) = (
        upgraded(f"UPDATE documents SET body = {typed} WHERE kind = 'finance';").table(BALANCES).itertuples()
    )
    assert (f"{row.date:%F}", row.balance) == ("2026-12-31", 123.45)


def test_a_file_whose_transactions_are_garbled_is_damaged_and_left_alone(tmp_path):
    path = tmp_path / "garbled.club"
    garbled = SAVED.read_bytes().replace(b'"columns":{"side"', b'"columns":["side"')
    path.write_bytes(garbled)
    with pytest.raises(Damaged):
        opening.open_club(path)
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], garbled)


def test_a_file_that_cannot_be_upgraded_where_it_lies_still_opens_and_a_copy_takes_changes(tmp_path):
    path = Path(shutil.copy(SAVED, tmp_path))
    folder_of(path).touch()  # so that it cannot be backed up
    with closing((desk := opening.open_club(path)).file):
        assert amounts(Club(desk)) == ACCOUNTS
        with pytest.raises(CannotSave):
            desk.apply(acknowledge_upgrade())
        with closing(
            (copy := opening.move_to_copy(desk, tmp_path / "copy.club", [acknowledge_upgrade()])).file
        ):
            assert (amounts(Club(copy)), upgrade_notice(Club(copy))) == (ACCOUNTS, "")
    assert path.read_bytes() == SAVED.read_bytes()
