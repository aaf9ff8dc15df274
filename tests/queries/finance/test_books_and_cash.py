"""A club whose truth is known: it breaks even, but its sponsor pays each July, with VAT, in advance."""

import numpy as np
import pandas as pd
import pytest
from invented_money import invent

from manager_desk.queries.finance.books import accounts, books_ledger, described_lines
from manager_desk.queries.finance.cash import cash_by_day, cash_outlook, cash_under_budget
from manager_desk.queries.finance.home_matches import economics
from manager_desk.queries.finance.projection import backtest, projection, underlying_amounts
from manager_desk.queries.finance.year import adjustments, missing_payroll, year_figures
from manager_desk.records.bank import BALANCES, TRANSACTIONS
from manager_desk.records.edits import amend
from manager_desk.records.forecasting import KNOWN_BILLS, KNOWN_CHANGES, CashSettings, overrule
from manager_desk.records.ledger import LEDGER
from manager_desk.records.matches import MATCHES
from tests.invented_books import ledger, statements

JANUARY = 2027 * 12
ACCOUNTS = {"Sponsorship": [1000] * 30, "Hall hire": [2000] * 30, "Wages": [3000] * 30}
TRUE_CASH = [6000, 5000, 4000, 3000, 2000, 1000, 14_400, 11_000, 10_000, 9000, 8000, 7000]


def statement(*extra):
    rows = list(extra)
    for month in pd.date_range("2024-07-01", "2026-12-01", freq="MS"):
        rows += [(month.replace(day=5), "BULK RUN", -3000), (month.replace(day=25), "SLOTBOOK", 2000)]
        rows += [(month.replace(day=10), "ACORN", 14_400)] * (month.month == 7)
        rows += [(month.replace(day=7), "TAX OFFICE", -2400)] * (month.month == 8)
    found = (
        pd.DataFrame(rows, columns=["date", "line", "value"])
        .astype({"date": "datetime64[us]"})
        .sort_values("date")
    )
    return found.assign(account="Current", balance=7000 - found.value.sum() + found.value.cumsum())


def line_id(club, name):
    lines = described_lines(club)
    return int(lines.index[lines.indicator == name][0])


def test_the_accounts_give_the_result_and_the_bank_the_cash(club, add):
    add(LEDGER, ledger(ACCOUNTS))
    add(TRANSACTIONS, statement(("2026-03-12", "HIGHWORK", -20_000)))
    year = year_figures(club)
    assert (year.income_so_far, year.result_so_far, year.result.expected) == (18_000, 0, 0)
    assert not books_ledger(club).from_statements.any()
    assert cash_outlook(club).months.expected.tolist() == TRUE_CASH
    assert adjustments(club)[["flow", "only_in_bank"]].to_numpy().tolist() == [[-20_000, True]]


def test_a_repair_that_the_bank_paid_with_vat_is_listed_once(club, add):
    repairs = np.array([900] * 20 + [9000] + [900] * 9)
    add(LEDGER, pd.concat([ledger(ACCOUNTS), ledger({"Repairs": repairs}, side="cost")], ignore_index=True))
    days = pd.date_range("2024-07-01", periods=30, freq="MS") + pd.Timedelta(days=10)
    add(TRANSACTIONS, statement(*zip(days, ["GREENSWARD"] * 30, -1.2 * repairs, strict=True)))
    assert adjustments(club)[["flow", "only_in_bank"]].to_numpy().tolist() == [[-8100, False]]


@pytest.mark.parametrize(("months_behind", "so_far", "result"), [(1, -1000, -1000), (6, 6000, 0)])
def test_statements_stand_in_for_the_months_that_the_accounts_lack(club, add, months_behind, so_far, result):
    add(LEDGER, ledger(ACCOUNTS, pd.Timestamp("2026-12-01") - pd.DateOffset(months=months_behind)))
    add(TRANSACTIONS, statement())
    assert accounts(club).stand_in.sum() == months_behind
    assert (year_figures(club).result_so_far, year_figures(club).result.expected) == (so_far, result)
    assert cash_outlook(club).months.expected.tolist() == TRUE_CASH


def test_interest_on_savings_stands_in_for_nothing(club, add):
    add(LEDGER, ledger(ACCOUNTS, "2026-09-01"))
    days = pd.date_range("2025-01-31", "2026-12-31", freq="ME")
    add(TRANSACTIONS, pd.DataFrame({"date": days, "value": 4, "line": "Interest", "account": "Savings"}))
    assert year_figures(club).income == 36_000


def test_a_history_of_balances_teaches_how_cash_differs_from_profit(club, add):
    add(LEDGER, ledger(ACCOUNTS))
    with_a_loan = statement(("2026-03-12", "LOAN", 9000))
    closing = with_a_loan.set_index("date").balance.resample("ME").last().reset_index()
    add(BALANCES, closing.tail(1))
    assert cash_outlook(club).chance_below_zero is None
    add(BALANCES, closing[:-1])
    assert cash_outlook(club).months.expected.tolist() == TRUE_CASH
    assert 0 < cash_outlook(club).chance_below_zero < 0.5


def test_a_receipt_that_the_balances_show_to_be_overdue_is_still_expected(club, add):
    add(LEDGER, ledger(ACCOUNTS, "2026-07-01"))
    rows = statement().query("date < '2026-08-01' and not (line == 'ACORN' and date > '2026-01-01')")
    add(BALANCES, rows.set_index("date").value.cumsum().resample("ME").last().rename("balance").reset_index())
    club.desk.as_of = pd.Timestamp("2026-08-02").date()
    found = cash_outlook(club)
    assert found.months.expected.iloc[0] - found.balance == 14_400 - 2400 - 1000


def test_the_days_show_a_dip_that_no_months_end_does(club, add):
    add(TRANSACTIONS, statement())
    days = cash_by_day(club).expected
    assert days[["2027-03-04", "2027-03-05", "2027-03-31"]].tolist() == [5000, 2000, 4000]
    assert len(days) == 91


def test_what_is_known_reaches_the_bank_once(club, add):
    add(LEDGER, ledger(ACCOUNTS))
    add(TRANSACTIONS, statement())
    add(
        KNOWN_CHANGES,
        [{"line_id": line_id(club, "Wages"), "change": "set", "since": "2027-03-01", "amount": 3500}],
    )
    add(KNOWN_BILLS, [{"date": "2027-08-07", "value": -3000, "line_id": line_id(club, "TAX OFFICE")}])
    add(KNOWN_BILLS, [{"date": "2026-12-01", "value": -9999}])
    club.desk.apply(amend(CashSettings, "", {"overdraft_limit": 500}))
    found = cash_outlook(club)
    month = np.arange(12)
    assert (found.months.expected - TRUE_CASH).tolist() == (
        -500 * (month - 1).clip(0) - 600 * (month >= 7)
    ).tolist()
    assert (found.first_overdrawn, found.first_past_limit) == (JANUARY + 5, JANUARY + 5)
    assert found.chance_past_limit <= found.chance_below_zero


def test_a_draft_budget_moves_the_cash_by_its_differences(club, add):
    add(LEDGER, ledger(ACCOUNTS))
    add(TRANSACTIONS, statement())
    draft = underlying_amounts(club, JANUARY + 6)
    draft.loc[line_id(club, "Wages")] += 100
    path = cash_under_budget(club, draft)
    assert (path.as_forecast - path.expected).tolist() == [0] * 6 + list(range(100, 1300, 100))


def test_a_missing_payroll_is_no_profit_unless_none_was_due(club, add):
    add(LEDGER, ledger(ACCOUNTS | {"Wages": [3000] * 29 + [np.nan]}))
    assert (missing_payroll(club), year_figures(club).result.expected) == ({JANUARY - 1: 3000}, 0)
    club.desk.apply(overrule(line_id(club, "Wages"), pd.Timestamp("2026-12-01")))
    assert (missing_payroll(club), year_figures(club).result.expected) == ({}, 3000)


@pytest.mark.parametrize(
    ("booked", "expected"),
    [
        ([200] * 29 + [np.nan], [200] * 12),
        ([200] * 28 + [0, 200], [200] * 12),
        ([200] * 28 + [0, 400], [200] * 12),
        ([200] * 22 + [0] + [200] * 6 + [0], [200] * 12),
        ([0] * 16 + [200] * 13 + [0], [200] * 12),
        ([200] * 28 + [0, 0], [0] * 12),
        ([200] * 26 + [0] * 4, [0] * 12),
        ([200] * 5 + ([0] + [200] * 11) * 2 + [0], [200] * 11 + [0]),
    ],
    ids=["missed", "resumed", "caught up", "twice", "newer line", "just ended", "ended", "never in December"],
)
def test_a_steady_line_outlasts_one_missed_month_but_not_several(club, add, booked, expected):
    add(
        LEDGER, pd.concat([ledger(ACCOUNTS), ledger({"Accountancy": booked}, side="cost")], ignore_index=True)
    )
    projected = projection(club)
    row = projected.books.lines.index.get_loc(line_id(club, "Accountancy"))
    assert projected.amounts[row, 30:42].tolist() == pytest.approx(expected, abs=10)


def test_takings_are_net_of_vat_and_only_part_of_a_bar_follows_the_crowd(club, add):
    crowds = 500 + 150 * np.sin(np.arange(26))
    matches = statements(crowds.round(), ticket=12).assign(home_goals=1, away_goals=0)
    matches = matches[~matches.date.dt.month.isin([6, 7])]
    is_free = matches.date == matches.date.iloc[-3]
    matches = matches.assign(special=is_free.map({True: "free entry"}), revenue=matches.revenue.mask(is_free))
    heads, takings = matches.set_index("date")[["attendance", "revenue"]].resample("MS").sum().to_numpy().T
    add(MATCHES, matches)
    add(
        LEDGER,
        ledger(
            {"Gate receipts": takings / 1.2, "Social club income": 800 + 3 * heads, "Wet goods cost": heads}
        ),
    )
    assert economics(club).gate(1) == pytest.approx(10, abs=0.01)
    drivers = projection(club).drivers
    assert drivers.base.tolist() == [0, 800, 0]
    assert drivers.rate.tolist() == pytest.approx([1, 3, 1], abs=0.001)


def test_the_backtest_scores_what_the_pages_would_have_shown(club, add):
    booked = (
        pd.DataFrame(invent(0).booked).groupby(["period", "indicator", "side"], as_index=False).value.sum()
    )
    add(LEDGER, booked[booked.period.between("2023-01-01", "2025-12-01")])
    tried = backtest(club)
    club.desk.as_of = pd.Timestamp("2025-09-02").date()
    assert projection(club).amounts[:, 32:36] == pytest.approx(tried.forecasts["blend"][:, -4:], rel=0.03)


def test_a_cups_gates_are_not_expected_of_league_matches(club, add):
    matches = statements([500] * 26).assign(home_goals=1, away_goals=0)
    takings = matches.set_index("date").resample("MS").revenue.sum()
    add(MATCHES, matches)
    add(LEDGER, ledger({"Gate receipts": takings, "Cup gate receipts": [0] * 8 + [4000, 9000, 0, 0]}))
    assert not underlying_amounts(club, JANUARY).loc[line_id(club, "Cup gate receipts")].any()


def months_of(club, name, year):
    return underlying_amounts(club, year).loc[line_id(club, name)].to_numpy()


@pytest.mark.parametrize("played", [10, 8, 5])
def test_under_a_year_of_records_gives_no_gate_in_the_close_season(club, add, played):
    days = pd.date_range("2026-08-15", "2027-04-24", freq="14D")[10 - played :]
    matches = statements([500] * len(days)).assign(date=days, away=[f"Side {day:%j}" for day in days])
    past = matches[:played].assign(home_goals=1, away_goals=0)
    booked = past.set_index("date").resample("MS")[["revenue", "expenses"]].sum()
    add(MATCHES, pd.concat([past, matches[played:][["date", "home", "away"]]]))
    add(LEDGER, ledger({"Gate receipts": booked.revenue, "Match officials": booked.expenses}))
    for name in ("Gate receipts", "Match officials"):
        for year in (JANUARY, JANUARY + 12):
            amounts = months_of(club, name, year)
            assert amounts[5:7].tolist() == [0, 0]
            assert amounts[8:].all()


def test_the_backtest_of_a_second_year_starts_from_a_whole_first_one(club, add):
    sponsor = [1500, 22_000, 9000, *[1500] * 4, 14_000, *[1500] * 4]
    add(LEDGER, ledger({"Sponsorship": (sponsor * 2)[:19]}))
    tried = backtest(club)
    assert (tried.periods - tried.ahead + 1).min() == 12
    assert tried.forecasts["blend"] == pytest.approx(tried.actual)
