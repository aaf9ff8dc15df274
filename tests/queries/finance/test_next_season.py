"""What the club has said of its future: its prices and its budget."""

import numpy as np
import pandas as pd
import pytest

from manager_desk.controllers.finance.budget import draft_view
from manager_desk.queries.finance.books import calendar, described_lines
from manager_desk.queries.finance.cash import cash_flow
from manager_desk.queries.finance.prices import ticket_types
from manager_desk.queries.finance.projection import projection, projection_at_prices
from manager_desk.queries.finance.year import year_figures
from manager_desk.records.bank import BALANCES
from manager_desk.records.budget import BUDGET_CHANGES
from manager_desk.records.club import Club
from manager_desk.records.edits import Edit, amend
from manager_desk.records.finance import PRICES, MatchTerms, new_prices
from manager_desk.records.ledger import LEDGER
from manager_desk.records.matches import MATCHES
from manager_desk.records.tickets import store_imported_tickets
from tests.controllers.finance.test_money import play_a_year

MONTHS = pd.date_range("2025-01-01", "2026-12-01", freq="MS")
JUNE = pd.Timestamp("2027-06-01")


def book(add, **lines):
    for name, values in lines.items():
        add(LEDGER, pd.DataFrame({"indicator": name.replace("_", " "), "period": MONTHS, "value": values}))


def line(club, name):
    lines = described_lines(club)
    return int(lines.index[lines.indicator == name][0])


def next_year(desk, name):
    club = Club(desk)
    return year_figures(club, calendar(club).year + 12).lines.year[line(club, name)]


def test_a_dearer_season_ticket_brings_in_more_and_leaves_the_gate_alone(desk, club, add):
    book(add, Season_tickets=(MONTHS.month == 7) * 21_000, Wages=1000)
    add(PRICES, [{"ticket": "Adult", "price": 10}, {"ticket": "Season ticket", "price": 210}])
    desk.apply(new_prices(JUNE, pd.DataFrame({"ticket": ["Season ticket"], "price": [240]})))
    assert next_year(desk, "Season tickets") == pytest.approx(24_000)
    assert ticket_types(Club(desk)).to_numpy().tolist() == [[10, 1, False], [210, 1, True]]


@pytest.mark.parametrize("since", ["2027-01-04", "2027-03-01"])
def test_new_prices_give_the_forecast_that_was_promised(desk, club, add, since):
    play_a_year(add)
    add(PRICES, [{"ticket": "Adult", "price": 10}])
    desk.apply(amend(MatchTerms, "Assume", {"crowd_lost": 0.03}))
    rows = pd.DataFrame({"ticket": ["Adult"], "price": [11], "since": pd.Timestamp(since)})
    before = projection(Club(desk)).amounts
    promised = projection_at_prices(Club(desk), rows).amounts
    desk.apply(new_prices(pd.Timestamp(since), rows))
    assert projection(Club(desk)).amounts == pytest.approx(promised, abs=1)
    assert promised[0, -12:].sum() / before[0, -12:].sum() == pytest.approx(1.1 * 0.97, rel=0.002)


@pytest.mark.parametrize("since", ["2027-01-04", "2027-03-01"])
def test_free_entry_leaves_no_gate(desk, club, add, since):
    play_a_year(add)
    add(PRICES, [{"ticket": "Adult", "price": 10}])
    desk.apply(amend(MatchTerms, "Assume", {"crowd_lost": 0.03}))
    rows = pd.DataFrame({"ticket": ["Adult"], "price": [0], "since": pd.Timestamp(since)})
    promised = projection_at_prices(Club(desk), rows).amounts
    desk.apply(new_prices(pd.Timestamp(since), rows))
    assert projection(Club(desk)).amounts == pytest.approx(promised)
    assert not promised[0, -12:].any()


def test_a_gate_log_gives_the_prices_and_the_share_sold_of_each(desk, club, add):
    play_a_year(add)
    first, second = Club(desk).table(MATCHES).index[:2]
    rows = [
        (first, "Adults", 75, 10),
        (first, "U16", 25, 2),
        (second, "Adults", 75, 12),
        (second, "U16", 25, 2),
    ]
    tickets = pd.DataFrame(rows, columns=["match_id", "ticket", "people", "price"]).assign(admission="paid")
    for _ in range(2):
        desk.apply(Edit("Import", lambda change: store_imported_tickets(change, tickets)))
    assert len(Club(desk).table(PRICES)) == 3
    assert ticket_types(Club(desk))[["price", "share"]].to_numpy().tolist() == [[12, 0.75], [2, 0.25]]


def test_a_saved_budget_is_the_forecast_and_the_draft_stays_as_it_was(desk, club, add):
    book(add, Sponsorship=9000, Wages=5000)
    year = calendar(Club(desk)).year + 12
    add(BUDGET_CHANGES, [{"year": "2027-07-01", "line_id": line(Club(desk), "Wages"), "share": 0.1}])
    assert next_year(desk, "Wages") == 12 * 5000
    desk.apply(draft_view(Club(desk), year).save)
    assert next_year(desk, "Wages") == 12 * 5500
    assert draft_view(Club(desk), year).save is None


def test_next_years_cash_follows_its_budget(desk, club, add):
    book(add, Sponsorship=9000, Wages=5000)
    add(BALANCES, [{"date": "2026-12-31", "balance": 0}])
    months = pd.date_range("2027-07-01", periods=12, freq="MS")
    add(LEDGER, pd.DataFrame({"indicator": "Wages", "period": months, "budget": 8000}))
    flow = cash_flow(Club(desk))
    assert np.diff(flow.expected(flow.times[1:])).tolist() == [4000] * 5 + [1000] * 6
