import re

import numpy as np
import pytest

from manager_desk.controllers import finance
from manager_desk.controllers.finance.accuracy import accuracy
from manager_desk.controllers.finance.books import VIEWS, books_view
from manager_desk.controllers.finance.break_even import break_even
from manager_desk.controllers.finance.cash_views import CASH_VIEWS, cash_view
from manager_desk.controllers.finance.forecast import forecast
from manager_desk.controllers.finance.one_offs import one_offs
from manager_desk.controllers.plans.page import plans_view
from manager_desk.errors import NeedsData
from manager_desk.records.bank import BALANCES
from manager_desk.records.club import Club
from manager_desk.records.ledger import LEDGER
from manager_desk.records.matches import MATCHES
from tests.invented_books import ledger, statements

ODD_BOOKS = {
    "one row": ledger({"Bar": [5]}),
    "all zero": ledger({"Bar": [0] * 14, "Rent": [0] * 14}),
    "only a count": ledger({"Members": [40, 42, 45]}),
    "nothing recognised": ledger({"Widgets": [1, 2, 3]}),
    "only a total": ledger({"Total": [1, 2, 3]}, side="income"),
    "huge and tiny": ledger({"Bar": [1e12, 0.01] * 9, "Rent": [0.01] * 18}),
    "quarters": ledger({"Bar": range(10, 19), "Rent": [4] * 9}, "2026-08-01", 3),
    "years": ledger({"Bar": [10, 12], "Rent": [4, 5]}, "2025-04-01", 12),
    "long ago": ledger({"Sponsorship": [1000] * 24, "Wages": [800] * 24}, "1999-05-01"),
    "still open": ledger({"Bar": [5, 6]}, "2027-06-01"),
    "only a budget": ledger({"Bar": [np.nan] * 3}, budget=5),
}


@pytest.mark.parametrize("with_matches", [False, True])
@pytest.mark.parametrize("name", ODD_BOOKS)
def test_odd_books_give_an_answer_or_a_named_error(desk, add, name, with_matches):
    club = Club(desk)
    add(LEDGER, ODD_BOOKS[name])
    if with_matches:
        add(MATCHES, statements([500, 700]))
        add(BALANCES, [{"date": "2026-12-31", "balance": 100}])
    pages = [finance.year_end, finance.cash, finance.section, forecast, break_even, plans_view, accuracy]
    pages += [one_offs, *(lambda club, view=view: cash_view(club, view) for view in CASH_VIEWS)]
    for page in pages + [lambda club, view=view: books_view(club, view) for view in VIEWS]:
        try:
            headline = page(club).headline
        except NeedsData:
            continue
        assert not re.search(r"\b(nan|inf|(?<!=)None)\b|\de\+|value=''", repr(headline))
