import pandas as pd
import pytest

from manager_desk.controllers.finance.budget import budget_view
from manager_desk.controllers.finance.management_accounts import accounts_view
from manager_desk.controllers.finance.month import month_view
from manager_desk.controllers.finance.sources import sources
from manager_desk.engine.tables import GROUP_SEPARATOR
from manager_desk.records.bank import TRANSACTIONS
from manager_desk.records.closing import reopen, sign_off
from manager_desk.records.edits import RowEdits, amend
from manager_desk.records.finance import FinanceSettings
from manager_desk.records.ledger import LEDGER, LINES
from manager_desk.records.ratios import SpendingLimit
from tests.importing.conftest import Importer
from tests.invented_books import budget, ledger

DECEMBER = 2026 * 12 + 11
STEADY = {"Sponsorship": [1000] * 24, "Wages": [800] * 24}


def statement(last_day="2026-12-31"):
    days = pd.date_range("2026-07-01", last_day)
    takings = pd.DataFrame({"date": days, "value": 10.0, "description": "TILL", "line": "Bar"})
    rent = pd.DataFrame(
        {"date": days[days.day == 25], "value": -90.0, "description": "LANDLORD", "line": "Rent"}
    )
    rows = pd.concat([takings, rent]).sort_values("date", kind="stable", ignore_index=True)
    return rows.assign(account="Current", balance=500 + rows.value.cumsum())


def row_called(club, name):
    rows = accounts_view(club, DECEMBER).statement.rows
    return rows[rows.line == name].iloc[0]


def closing(club, month=DECEMBER):
    return month_view(club, "closing", month).content


def failures(club):
    return [check.text for check in closing(club).checks if not check.passed]


def sign(club, month):
    view = closing(club, month)
    club.desk.apply(sign_off(month, "The treasurer", club.today, view.amounts, view.unaccepted))


def test_the_month_leads_with_its_result_and_the_year_to_dates_variance(club, add):
    add(LEDGER, pd.concat([ledger(STEADY), budget(Sponsors=13_200, Wage=9600)]))
    found = month_view(club)
    assert found.content.headline.sentence == (
        "Dec 2026 made a profit of £200. The year to date shows a profit of £1,200, £600 worse than budget."
    )


def test_only_a_budget_by_the_month_shows_when_the_year_starts(club, add):
    add(LEDGER, pd.concat([ledger(STEADY), budget(Sponsors=13_200)]))
    assert "start in July?" in month_view(club).year_question
    months = pd.date_range("2026-07-01", periods=12, freq="MS")
    add(LEDGER, pd.DataFrame({"indicator": "Kit", "period": months, "months": 1, "budget": 50.0}))
    assert not month_view(club).year_question


def test_the_years_start_is_asked_for_until_it_is_given(club, add):
    add(LEDGER, ledger(STEADY))
    assert "start in July?" in month_view(club).year_question
    club.desk.apply(amend(FinanceSettings, "", {"year_starts": 10}))
    assert not month_view(club).year_question
    assert row_called(club, "Wages").to_date_actual == 2400


def test_a_comment_stays_with_its_month_and_its_line(club, add):
    add(LEDGER, ledger(STEADY))
    key = row_called(club, "Wages").name
    edits = accounts_view(club, DECEMBER).edits
    club.desk.apply(edits.edit({key: {"comment": "A loan player"}}))
    club.desk.apply(RowEdits(LINES).edit({2: {"indicator": "Salaries"}}))
    assert row_called(club, "Salaries").comment == "A loan player"
    assert accounts_view(club, DECEMBER - 1).statement.rows.comment.isna().all()
    club.desk.apply(edits.edit({key: {"comment": None}}))
    assert pd.isna(row_called(club, "Salaries").comment)


def test_every_figure_is_the_sum_of_the_rows_behind_it(club, add):
    accounts = ledger({"Bar": [300] * 22, "Rent": [-90] * 22}, "2026-10-01")
    add(LEDGER, pd.concat([accounts, budget(**{"Bar takings": 2400, "Rent": -1200})]))
    add(TRANSACTIONS, statement())
    view = accounts_view(club, DECEMBER)
    assert "Nov 2026 to Dec 2026 come from bank statements" in view.headline.notices[0].text
    figures = view.statement.rows[~view.statement.rows.is_heading].filter(regex="^(period|to_date)_")
    for (key, column), figure in figures.stack().items():
        measure = column.rpartition("_")[2].replace("year", "actual")
        assert sources(club, DECEMBER, key, column).sheet.rows[measure].sum() == pytest.approx(figure), key
    assert len(sources(club, DECEMBER, "result", "period_actual").sheet.rows) == 32


def test_a_line_left_out_of_the_sums_is_named(club, add):
    add(LEDGER, ledger(STEADY | {"Widgets": [70] * 24}))
    assert accounts_view(club, DECEMBER).headline.notices[0].text.endswith("other: Widgets.")
    assert "Widgets" in failures(club)[0]


def test_an_account_whose_statements_stop_early_is_only_taken_to_be_unchanged(club, add):
    add(LEDGER, ledger(STEADY))
    savings = statement().head(1).assign(account="Savings", balance=8000)
    add(TRANSACTIONS, pd.concat([statement(), savings]))
    assert (
        "Savings: no transaction is known, so it is taken to stay at £8,000.00. "
        "Its statements run to 1 Jul 2026."
    ) in [check.text for check in closing(club).checks]


def test_closing_waits_for_the_statements_and_for_comments_on_large_variances(club, add):
    add(LEDGER, pd.concat([ledger(STEADY), budget(Sponsorship=12_000, Wages=6000)]))
    add(TRANSACTIONS, statement("2026-12-20"))
    assert failures(club) == [
        "Large variances for the year to date with no comment: Wages.",
        "Current: its last transaction was on 20 Dec 2026. Import any that came later.",
    ]
    add(TRANSACTIONS, statement()[lambda rows: rows.date > "2026-12-20"])
    club.desk.apply(
        accounts_view(club, DECEMBER).edits.edit({row_called(club, "Wages").name: {"comment": "Why"}})
    )
    assert closing(club).headline.sentence == "Dec 2026 is ready to be signed off."


def test_what_changes_after_a_signature_is_shown_until_it_is_signed_again(club, add):
    ids = add(LEDGER, ledger(STEADY))
    sign(club, DECEMBER - 1)
    assert closing(club).about_changes == "Nothing has changed since Nov 2026 was signed off."
    club.desk.apply(RowEdits(LEDGER).edit({ids[-3]: {"value": 950}, ids[-1]: {"value": 1}}))
    rows = closing(club).changes.rows
    assert rows[["when", "name", "before", "after"]].to_numpy().tolist() == [
        ["Oct 2026", "Wages", -800, -950]
    ]
    assert "the result by −£150.00" in closing(club).about_changes
    assert "1 amount" in accounts_view(club, DECEMBER).headline.notices[-1].text
    assert failures(club) == ["Changed since they were signed off: 1 amount. Signing accepts them."]
    assert accounts_view(club, DECEMBER - 1).statement.signature.endswith("and changed since.")
    sign(club, DECEMBER)
    assert not failures(club)
    assert closing(club).changes.rows.change.tolist() == [-150]
    assert accounts_view(club, DECEMBER - 1).statement.signature.endswith("and changed since.")
    assert accounts_view(club, DECEMBER).statement.signature == "Signed off by The treasurer on 4 Jan 2027."
    club.desk.apply(reopen(DECEMBER))
    assert not closing(club).is_signed
    assert closing(club).unaccepted.empty


def test_earlier_years_that_arrive_after_a_signature_change_nothing_that_was_signed(club, add):
    add(LEDGER, ledger(STEADY))
    sign(club, DECEMBER)
    add(LEDGER, ledger(STEADY, "2024-12-01"))
    assert closing(club).changes.rows.empty


def test_a_comment_stands_in_later_months_only_while_they_add_little_to_its_variance(club, add):
    accounts = ledger({"Sponsorship": [1000] * 4 + [5000, 1000], "Wages": [900] * 6})
    add(LEDGER, pd.concat([accounts, budget(Sponsorship=12_000, Wages=6000)]))
    written = {row_called(club, name).name: {"comment": "Why"} for name in ("Sponsorship", "Wages")}
    club.desk.apply(accounts_view(club, DECEMBER - 1).edits.edit(written))
    assert row_called(club, "Sponsorship").comment == "(Nov 2026) Why"
    assert failures(club) == ["Large variances for the year to date with no comment: Wages."]


def test_a_year_with_no_budget_is_not_said_to_match_the_accounts(club, add):
    add(LEDGER, ledger(STEADY))
    assert budget_view(club, "matches").content.headline.sentence.startswith("There is no budget for 2026-27")


def test_a_month_cannot_be_signed_before_it_ends(club, add):
    add(TRANSACTIONS, statement("2027-01-03"))
    assert month_view(club).month == DECEMBER
    assert closing(club, DECEMBER + 1).amounts is None


def test_ratios_count_contributions_leave_out_transfer_fees_and_give_the_headroom(club, add):
    amounts = {
        "Sponsorship": 1000,
        "Transfer fees received": 500,
        "Player wages": 450,
        "Office salaries": 150,
    }
    sides = ["income", "income", "cost", "cost", "cost", "cost"]
    lines = (amounts | {"Employer's NIC": 60, "Physio": 40}).items()
    add(
        LEDGER,
        pd.concat(
            ledger({name: [each] * 24}, side=side) for (name, each), side in zip(lines, sides, strict=True)
        ),
    )
    club.desk.apply(amend(FinanceSettings, "", {"year_starts": 1}))
    club.desk.apply(amend(SpendingLimit, "", {"share": 0.6}))
    found = month_view(club, "ratios").content
    assert found.headline.sentence == (
        "Staff costs took 66% of turnover in 2026. Playing costs are £1,260 under the league's limit."
    )
    physio = found.workings.rows.index[found.workings.rows.line == "Physio"][0]
    club.desk.apply(found.edits.edit({physio: {"role": "other staff"}}))
    assert month_view(club, "ratios").content.by_year.rows.staff[2026 * 12] == pytest.approx(0.7)


def test_the_rows_behind_a_variance_pair_each_amount_with_its_budget(club, tmp_path):
    importer = Importer(club.desk, tmp_path)
    importer.take("Period,Line,Side,Amount\n2026-11,Bar,income,90\n2026-12,Bar,income,100\n", "accounts.csv")
    importer.take("Period,Line,Side,Budget\n2026-11,Bar,income,80\n2026-12,Bar,income,80\n", "budget.csv")
    club.desk.apply(RowEdits(LEDGER).edit({int(club.ledger.period.idxmin()): {"value": 95}}))
    rows = sources(club, DECEMBER, row_called(club, "Bar").name, "to_date_variance").sheet.rows
    assert rows[["actual", "budget", "variance", "source"]].to_numpy().tolist() == [
        [95, 80, 15, "The books"],
        [100, 80, 20, "Row 3 of accounts.csv"],
    ]


def test_before_any_signature_closing_shows_what_the_latest_import_restated(club, tmp_path):
    importer = Importer(club.desk, tmp_path)
    importer.take("Period,Line,Side,Amount\n2026-10,Bar,income,80\n2026-11,Bar,income,90\n")
    importer.take(
        "Period,Line,Side,Amount\n2026-10,Bar,income,80\n2026-11,Bar,income,70\n2026-12,Bar,income,5\n"
    )
    assert closing(club).changes.rows[["when", "name", "change"]].to_numpy().tolist() == [
        ["Nov 2026", "Bar", -20]
    ]


@pytest.mark.parametrize(("step", "name"), [(3, "Oct–Dec 2026"), (12, "2026")])
def test_quarterly_and_yearly_accounts_have_every_view(club, add, step, name):
    add(LEDGER, ledger({"Sponsorship": [900] * 5, "Wages": [600] * 5}, f"2026-{13 - step:02}-01", step))
    assert month_view(club).content.headline.sentence.startswith(f"{name} made a profit of £300")
    assert month_view(club, "closing").content.headline.sentence == f"{name} is ready to be signed off."
    assert "67%" in month_view(club, "ratios").content.headline.sentence
    club.desk.apply(budget_view(club).content.save)
    assert budget_view(club).content.save is None


def test_as_of_shows_an_occasional_lines_amount_once_its_month_ends(club, add):
    add(LEDGER, pd.concat([ledger(STEADY), ledger({"Grants": [50, 70]}, "2026-11-01", 8)]))
    assert row_called(club, "Grants").to_date_actual == 70


def test_the_year_to_date_is_not_said_to_miss_a_budget_that_covers_only_part_of_it(club, add):
    add(LEDGER, pd.concat([ledger(STEADY), budget(Sponsorship=12_000, Wages=9600)]))
    club.desk.apply(amend(FinanceSettings, "", {"year_starts": 6}))
    assert month_view(club).content.headline.sentence.endswith("£1,400, the same as last year.")


def test_totals_of_one_name_are_told_apart(club, add):
    sections = {
        "Takings": ("income", ["BAR"]),
        "Subs": ("income", ["CLUB"]),
        "Stock": ("cost", ["BAR"]),
        "Coach": ("cost", ["Men", "Staff"]),
        "Physio": ("cost", ["Women", "Staff"]),
    }
    for name, (side, headings) in sections.items():
        add(LEDGER, ledger({name: [100] * 6}, side=side, group=GROUP_SEPARATOR.join(headings)))
    rows = accounts_view(club, DECEMBER).statement.rows
    totals = rows.line[rows.is_total]
    assert totals.tolist() == [
        *("Total BAR income", "Total CLUB", "Total income", "Total BAR costs"),
        *("Total Staff (Men)", "Total Men", "Total Staff (Women)", "Total Women"),
        *("Total costs", "Profit or loss"),
    ]
    assert sources(club, DECEMBER, totals.index[3], "period_actual").sentence.startswith("Total BAR costs, ")
