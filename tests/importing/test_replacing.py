"""A sheet imported again replaces what it gave before, and nothing else."""

from random import Random

import pandas as pd
import pytest

from manager_desk.queries.imports import origins
from manager_desk.records.bank import BALANCES
from manager_desk.records.club import Club
from manager_desk.records.imports import RESTATEMENTS
from manager_desk.records.ledger import LEDGER, LINES
from manager_desk.records.matches import MATCHES
from manager_desk.records.mood import VOTES
from tests.importing.conftest import answering

RESULTS = [
    "2025-08-16,Home Town,Eastby,2-1",
    "2025-08-23,Westby,Home Town,0-3",
    "2025-09-13,Home Town,Upby,1-1",
    "2025-09-20,Northam,Home Town,4-0",
    "2025-10-18,Home Town,Southam,1-0",
]


def results(*rows):
    return "\n".join(["Date,Home,Away,Score", *rows])


def stored_results(club):
    return [
        f"{row.date:%Y-%m-%d},{row.home},{row.away},{row.home_goals:.0f}-{row.away_goals:.0f}"
        for row in club.stored(MATCHES).itertuples()
    ]


@pytest.mark.parametrize(
    ("place", "mistake"),
    [
        (2, "2025-09-14,Home Town,Upby,1-1"),
        (2, "2025-09-13,Upby,Home Town,1-1"),
        (1, "2025-08-30,Home Town,Westby,3-0"),
        (2, "2025-09-13,Home Town,Downby,1-1"),
        (0, "2025-07-16,Home Town,Eastby,2-1"),
        (4, "2024-10-18,Home Town,Southam,1-0"),
        (4, "2025-12-18,Home Town,Southam,1-0"),
    ],
    ids=["day", "venue", "day and venue", "opponent", "first month", "last year", "last month"],
)
def test_a_corrected_match_moves_and_keeps_its_id(club, place, mistake):
    club.take(results(*RESULTS[:place], mistake, *RESULTS[place + 1 :]))
    ids = club.stored(MATCHES).index
    assert club.take(results(*RESULTS)) == [0, 1, 4, 0]
    assert stored_results(club) == RESULTS
    assert club.stored(MATCHES).index.equals(ids)


@pytest.mark.parametrize("mistake", ["2025-09-27,Home Town,Upby,1-1", "2025-09-13,Upby,Home Town,1-1"])
def test_a_correction_under_a_new_name_moves_it_too(club, mistake):
    club.take(results(*RESULTS[:2], mistake, *RESULTS[3:]))
    club.take(results(*RESULTS), "corrected.csv")
    assert stored_results(club) == RESULTS


def test_a_score_from_another_sheet_changes_ends_with_the_venue(club):
    club.take("Date,Home,Away\n2025-08-16,Eastby,Home Town")
    club.take(results("2025-08-16,Eastby,Home Town,1-2"), "scores.csv")
    club.take("Date,Home,Away\n2025-08-16,Home Town,Eastby")
    assert stored_results(club) == RESULTS[:1]


@pytest.mark.parametrize("place", [2, 4])
def test_a_match_that_has_left_the_sheet_goes_and_is_shown(club, place):
    club.take(results(*RESULTS))
    shorter = results(*RESULTS[:place], *RESULTS[place + 1 :])
    assert club.look(shorter).sources[0].changes.outcome.tolist() == ["Removed"]
    club.take(shorter)
    assert len(stored_results(club)) == 4
    club.take(results(*RESULTS))
    assert sorted(stored_results(club)) == RESULTS


def test_a_match_stays_if_it_was_edited_or_is_on_another_sheet_or_is_unreadable(club):
    extra = ["2025-08-19,Home Town,Aby,0-0", "2025-08-26,Home Town,Bby,0-0", "2025-08-27,Home Town,Cby,0-0"]
    club.take(results(*RESULTS, *extra))
    club.take("Date,Home,Away,Crowd\n2025-08-26,Home Town,Bby,90", "gates.csv")
    club.edit(lambda change: change.update(MATCHES, {club.stored(MATCHES).index[5]: {"attendance": 70}}))
    club.take(results(*RESULTS, "", "", "2025-08-72,Home Town,Cby,0-0"))
    assert stored_results(club) == RESULTS + extra


@pytest.mark.parametrize("kept", [0, 2, 4], ids=["the next season", "a window", "a long window"])
def test_a_rolling_export_of_matches_deletes_no_history(club, kept):
    club.take(results(*RESULTS))
    later = ["2026-08-15,Home Town,Eastby,2-1", "2026-08-22,Westby,Home Town,0-3"]
    club.take(results(*RESULTS[5 - kept :], *later))
    assert stored_results(club) == RESULTS + later


def test_another_list_under_the_same_name_or_a_new_one_removes_nothing(club):
    club.take(results(*RESULTS))
    club.take(results(*RESULTS[:2], *RESULTS[3:]), "league only.csv")
    cups = results("2025-08-13,Home Town,Aby,0-1", "2025-10-28,Home Town,Bby,2-0")
    assert club.asked(cups) == {"replaces": "no"}
    club.take(cups)
    assert len(stored_results(club)) == 7


def accounts(first, months, **lines):
    """Lines are costs, but for Sponsors and Bar. A number is the same every month."""
    days = pd.date_range(first, periods=months, freq="MS")

    def row(name):
        figures = lines[name] if isinstance(lines[name], list) else [lines[name]] * months
        return ",".join([name, *map(str, figures)])

    income = [name for name in lines if name in ("Sponsors", "Bar")]
    costs = [name for name in lines if name not in income]
    return "\n".join(
        [
            ",".join(["Account", *days.strftime("%b %Y")]),
            "Income",
            *map(row, income),
            "Expenses",
            *map(row, costs),
        ]
    )


def sums(club, figure="value"):
    return club.stored(LEDGER).dropna(subset=figure).groupby("indicator")[figure].sum().to_dict()


BEFORE = accounts("2025-07", 3, Sponsors=1000, Wages=800, Suspense=[0, 500, 0], Repairs=50)
RECODED = accounts("2025-07", 4, Sponsors=1000, Wages=800, Repairs=[50, 550, 50, 50])
AFTER = {"Sponsors": 4000, "Wages": 3200, "Repairs": 700}


@pytest.mark.parametrize("name", ["sheet.csv", "October.csv"])
def test_a_recoded_amount_counts_once_and_is_restated(club, name):
    club.take(BEFORE)
    club.take(RECODED, name)
    assert sums(club) == AFTER
    assert "Suspense" not in club.stored(LINES).indicator.tolist()
    restated = club.stored(RESTATEMENTS).fillna({"after": 0})
    assert restated[["line", "before", "after"]].to_numpy().tolist() == [
        ["Repairs", 50, 550],
        ["Suspense", 500, 0],
    ]
    assert set(origins(Club(club.desk), LEDGER).sheet[club.stored(LEDGER).index]) == {name}


def test_a_refresh_does_not_bring_back_an_export_that_was_replaced(club):
    club.take(BEFORE, "September.csv")
    club.take(RECODED, "October.csv")
    assert club.refresh(RECODED, "October.csv").headline.sentence == "Your spreadsheets have not changed."
    assert sums(club) == AFTER


def test_the_older_export_imported_on_purpose_stands_again(club):
    club.take(BEFORE, "September.csv")
    club.take(RECODED, "October.csv")
    club.take(BEFORE, "September.csv")
    assert sums(club) == {**AFTER, "Repairs": 200, "Suspense": 500}


def test_a_budget_and_a_correction_outlive_the_line_on_the_sheet(club):
    club.take(BEFORE)
    club.take("Budget\n" + accounts("2025-07", 3, Sponsors=900, Suspense=10), "budget.csv")
    wages = club.stored(LEDGER).query("indicator == 'Wages'").index[0]
    club.edit(lambda change: change.update(LEDGER, {wages: {"value": 801}}))
    club.take(RECODED, "October.csv")
    assert sums(club) == {**AFTER, "Wages": 3201}
    assert sums(club, "budget") == {"Sponsors": 2700, "Suspense": 30}


def test_the_same_months_under_a_new_chart_of_accounts_are_not_doubled(club):
    club.take(BEFORE)
    club.take(accounts("2025-07", 3, Bar=1000, Payroll=800, Premises=[50, 550, 50]), "new program.csv")
    assert sum(sums(club).values()) == 3000 + 2400 + 650


@pytest.mark.parametrize(
    "other",
    [
        accounts("2025-07", 3, Bar=300, Stock=100),
        accounts("2025-07", 3, Sponsors=1000, Wages=800, Repairs=50),
    ],
    ids=["the bar's own accounts", "an extract"],
)
def test_other_accounts_for_the_same_months_remove_nothing_unasked(club, other):
    club.take(BEFORE)
    assert club.asked(other, "other.csv") == {"replaces": "no"}
    club.take(other, "other.csv")
    assert sums(club)["Suspense"] == 500
    club.take(other, "other.csv", answering(replaces="yes"))
    assert "Suspense" not in sums(club)


@pytest.mark.parametrize(
    ("first", "months", "count"), [("2025-08", 3, 4), ("2026-07", 3, 6), ("2025-05", 3, 5), ("2025-07", 2, 3)]
)
def test_a_rolling_export_of_the_accounts_deletes_no_history(club, first, months, count):
    club.take(accounts("2025-07", 3, Sponsors=1000, Wages=812.5, Rent=77))
    club.take(accounts(first, months, Sponsors=1000, Wages=812.5, Rent=77))
    assert sums(club) == {"Sponsors": 1000 * count, "Wages": 812.5 * count, "Rent": 77 * count}


@pytest.mark.parametrize(("wages", "months"), [(812.34, [8]), (800, [7, 8])], ids=["corrected", "round sums"])
def test_the_same_figures_under_the_next_month_are_a_correction_unless_they_are_round(club, wages, months):
    for month in ("2025-07", "2025-08"):
        club.take(accounts(month, 1, Sponsors=1000, Wages=wages, Rent=50))
    assert club.stored(LEDGER).period.dt.month.unique().tolist() == months


@pytest.mark.parametrize(
    "mistake",
    [
        "Mar 2025,Transfer fee,88000,income",
        "Aug 2025,Transfer fee,88000,cost",
        "Dec 2025,Transfer fee,88000,income",
    ],
)
def test_an_amount_with_a_corrected_month_or_side_moves(club, mistake):
    text = "Month,Line,Amount,Side\nJul 2025,Gate,5,income\nAug 2025,Gate,6,income\n{}"
    club.take(text.format(mistake))
    ids = club.stored(LEDGER).index
    club.take(text.format("Aug 2025,Transfer fee,88000,income"))
    ledger = club.stored(LEDGER)
    assert ledger.index.equals(ids)
    assert (ledger.period.iloc[-1].month, ledger.side.iloc[-1], len(club.stored(LINES))) == (8, "income", 2)


def test_an_amount_moved_between_columns_leaves_its_old_month(club):
    club.take(accounts("2025-07", 3, Sponsors=1000, Wages=800, Signing=["", 88000, ""]))
    club.take(accounts("2025-07", 3, Sponsors=1000, Wages=800, Signing=["", "", 88000]))
    assert club.stored(LEDGER).query("indicator == 'Signing'").period.dt.month.tolist() == [9]


def test_a_poll_with_a_corrected_day_counts_once(club):
    text = "Date,Mood,Votes\n2025-09-13,Good,3\n2025-09-13,Sad,1\n{0},Good,7\n{0},Sad,9"
    club.take(text.format("2025-09-29"))
    club.take(text.format("2025-09-20"))
    assert club.stored(VOTES).date.dt.day.tolist() == [13, 13, 20, 20]


def test_balances_under_the_books_own_names_are_one_total(club):
    text = "Balance Sheet\nAccount,31 Jul 2025\nFixed Assets\nStand,900\nCash at bank\nCurrent,{}\nSavings,50"
    for amount in (100, 120):
        club.take(text.format(amount))
    balances = club.stored(BALANCES)
    assert (balances.balance.tolist(), balances.account.isna().all()) == ([170], True)


def test_a_reversed_match_is_not_taken_for_the_return_match_that_has_rolled_off(club):
    club.take(results(*RESULTS, "2025-12-13,Eastby,Home Town,1-2"))
    club.take(results(*RESULTS[2:], "2025-12-13,Home Town,Eastby,2-1"))
    assert stored_results(club) == [*RESULTS, "2025-12-13,Home Town,Eastby,2-1"]


@pytest.mark.parametrize("seed", range(3))
def test_any_run_of_exports_leaves_each_month_as_the_latest_one_gave_it(club, seed):
    random = Random(seed)
    months = pd.date_range("2025-01", periods=9, freq="MS")
    books = pd.DataFrame({"Sponsors": 900, "Wages": 700, "Suspense": 0}, months)
    books[["Bar", "Kit"]] = [[random.randint(1, 999), random.randint(1, 999)] for _ in months]
    for end in range(4, 10):
        exported = months[random.choice([0, end - 4, end - 1]) : end] if end > 4 else months[:end]
        if end % 2:
            books.loc[exported, "Kit"] += books.Suspense[exported]
            books.loc[exported, "Suspense"] = 0
        else:
            books.loc[random.choice(exported), "Suspense"] += 321
        lines = {name: figures.tolist() for name, figures in books.loc[exported].items() if figures.any()}
        club.take(accounts(exported[0], len(exported), **lines), random.choice(["books.csv", f"{end}.csv"]))
    stored = club.stored(LEDGER).pivot_table("value", "period", "indicator", "sum")
    assert stored.reindex(columns=books.columns).fillna(0).to_numpy().tolist() == books.to_numpy().tolist()
