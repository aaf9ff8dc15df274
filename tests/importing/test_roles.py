"""The roles that `--column` took in version 1.1.0 still give the same figures."""

import csv
import io

import pytest

from manager_desk import cli

UNKNOWN = "Aa,Bb,Cc,Dd,Ee,Ff\n14/09/2025,Gate,500,,12345678,7\n15/09/2025,Wages,,340,12345678,9\n"
STATEMENT = "Date,Details,Amount,Ee\n14/09/2025,Gate,500,600\n15/09/2025,Wages,-340,260\n"
MONTHS = "Aa,Bb,Cc,Dd\nSep 2025,Gate,500,450\nSep 2025,Wages,-340,-300\n"
DATED = "A=period B=description C=money_in D=money_out"


@pytest.mark.parametrize(
    ("text", "roles", "table", "column", "wanted"),
    [
        (UNKNOWN, DATED, "transactions", "value", ["500", "-340"]),
        (UNKNOWN, f"{DATED} E=bank_account F=code", "transactions", "account", ["12345678"] * 2),
        (STATEMENT, "A=period B=indicator C=value D=bank_balance", "transactions", "balance", ["600", "260"]),
        (STATEMENT, "A=period B=indicator C=value D=budget", "ledger", "budget", ["600", "260"]),
        (MONTHS, "A=period B=indicator C=value D=budget", "ledger", "budget", ["450", "-300"]),
        (MONTHS, "A=period B=description C=value D=", "ledger", "value", ["500", "-340"]),
    ],
)
def test_the_roles_of_a_ledger(tmp_path, capsys, text, roles, table, column, wanted):
    sheet = tmp_path / "money.csv"
    sheet.write_text(text)
    club_file = str(tmp_path / "town.club")
    options = [f"--column={role}" for role in roles.split()]
    assert cli.main(["import", club_file, str(sheet), "--table", "ledger", *options]) == 0
    capsys.readouterr()
    cli.main(["export", club_file, table])
    assert [row[column] for row in csv.DictReader(io.StringIO(capsys.readouterr().out))] == wanted
