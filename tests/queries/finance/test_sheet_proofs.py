import pandas as pd

from manager_desk.engine.finance.books import month_number
from manager_desk.queries.finance.closing import sheet_proofs
from manager_desk.records.club import Club
from tests.importing.conftest import Importer


def accounts(title, rent):
    return (
        f"{title}\nAccount,Jan 2021,Feb 2021\nIncome\nBar,500,600\nGate,300,200\nTotal income,800,800\n"
        f"Costs\nRent,100,{rent}\nTotal costs,100,{rent}\nNet profit,700,{800 - rent}\n"
    )


def test_corrected_accounts_take_the_place_of_the_first_in_the_checks(desk, tmp_path):
    importer = Importer(desk, tmp_path)
    importer.take(accounts("Profit and loss", 100), "first.csv")
    importer.take(accounts("Profit and loss", 120), "corrected.csv")
    importer.take(accounts("Budget", 90), "budget.csv")
    proofs = sheet_proofs(Club(desk), month_number(pd.Timestamp("2021-02-01")))
    assert {proof.sheet for proof in proofs} == {"corrected.csv", "budget.csv"}
