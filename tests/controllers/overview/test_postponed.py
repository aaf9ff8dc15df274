import pandas as pd
import pytest

from manager_desk.controllers import attendance
from manager_desk.controllers.overview.outlook import cautions
from manager_desk.queries.attendance import season_crowd
from manager_desk.queries.finance.year import year_figures
from manager_desk.queries.league.calendar import unlisted_home_matches
from manager_desk.queries.league.finish import finish
from manager_desk.records.club import Club
from manager_desk.records.edits import Edit
from manager_desk.records.ledger import LEDGER
from manager_desk.records.matches import MATCHES
from tests.invented_books import US, ledger

CROWD, TICKET = 300, 10
TODAY = pd.Timestamp("2021-01-02")


def season(year):
    """Ten fortnightly rounds from October, the odd ones at home."""
    rivals = [f"Rival {name}" for name in "ABCDE"] * 2
    return pd.DataFrame(
        {"date": pd.Timestamp(year, 10, 3) + pd.Timedelta(weeks=2 * n), "home_goals": 1, "away_goals": 1}
        | ({"home": rival, "away": US} if n % 2 else {"home": US, "away": rival})
        | ({} if n % 2 else {"attendance": CROWD, "revenue": CROWD * TICKET, "expenses": 0})
        for n, rival in enumerate(rivals)
    )


def loaded(desk, matches, day=TODAY):
    months = pd.period_range(end="2020-12", periods=24, freq="M")
    gates = matches.groupby(matches.date.dt.to_period("M")).revenue.sum().reindex(months, fill_value=0)
    books = ledger({"Gate receipts": gates, "Wages": [500] * 24}, "2020-12-01")
    desk.as_of = day.date()
    desk.apply(Edit("Load", lambda change: (change.add(MATCHES, matches), change.add(LEDGER, books))))
    return Club(desk)


def called_off(matches, row, status):
    matches.loc[row, ["home_goals", "away_goals", "attendance", "revenue", "expenses"]] = None
    return matches.assign(status=pd.Series(status, [row]))


@pytest.mark.parametrize("status", ["postponed", "abandoned"])
@pytest.mark.parametrize("row", [2, 8], ids=["in the past", "in advance"])
@pytest.mark.parametrize("relisted", [False, True])
def test_a_home_match_that_is_called_off_counts_once_everywhere(desk, status, row, relisted):
    matches = called_off(season(2020), row, status)
    again = matches.loc[[row] * relisted].assign(date=pd.Timestamp("2021-02-20"), status=None)
    day = pd.Timestamp("2021-01-18")  # within a week of the later match, so that its postponement is known
    club = loaded(desk, pd.concat([season(2019), matches, again], ignore_index=True), day)
    assert finish(club, ()).path.index[-1] == 10
    assert season_crowd(club).expected == pytest.approx(5 * CROWD, abs=CROWD / 3)
    assert year_figures(club).totals.year["income"] == pytest.approx(
        5 * CROWD * TICKET, abs=CROWD * TICKET / 3
    )
    told = [*(notice.text for notice in cautions(club)), attendance.section(club).basis]
    is_known = status == "postponed" or row == 2  # nobody knows that a later match will be abandoned
    notices = sum("no new date" in text or "no date yet" in text for text in told)
    assert notices == 2 * (is_known and not relisted)


def test_a_postponed_away_match_brings_no_crowd(desk):
    assert unlisted_home_matches(loaded(desk, called_off(season(2020), 3, "postponed"))).empty


def test_a_match_that_was_never_rearranged_lapses_with_its_season(desk):
    club = loaded(desk, called_off(season(2020), 2, "postponed"), pd.Timestamp("2021-06-01"))
    assert finish(club, ()).is_over
    assert season_crowd(club).expected == 4 * CROWD


def test_the_unlisted_matches_of_a_late_season_fall_in_its_financial_year(desk):
    matches = pd.concat([season(2019), season(2020)], ignore_index=True)
    matches["date"] += pd.Timedelta(weeks=4)
    club = loaded(desk, matches[matches.date < TODAY])
    assert len(unlisted_home_matches(club)) == 2
    assert year_figures(club).totals.year["income"] == pytest.approx(
        5 * CROWD * TICKET, abs=CROWD * TICKET / 3
    )
