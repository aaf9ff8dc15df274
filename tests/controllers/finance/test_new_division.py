"""The money after a promotion or a relegation."""

import numpy as np
import pandas as pd
import pytest

from manager_desk.controllers.finance.break_even import break_even
from manager_desk.controllers.finance.budget import budget_view, draft_budget
from manager_desk.controllers.finance.financial_year import year_end
from manager_desk.controllers.pages import PageId
from manager_desk.controllers.plans.answer import plan_headline
from manager_desk.engine.finance.books import first_day
from manager_desk.queries.attendance import usual_mean
from manager_desk.queries.attendance.forecasts import crowd_had_it_stayed
from manager_desk.queries.finance.books import calendar, described_lines
from manager_desk.queries.finance.projection import underlying_amounts
from manager_desk.queries.plans.circumstances import new_division_changes
from manager_desk.queries.plans.outcomes import plan_outcome
from manager_desk.records.club import Club
from manager_desk.records.ledger import LEDGER
from manager_desk.records.matches import MATCHES
from tests.controllers.overview.test_play_offs import END, LADDER, TIES, after
from tests.half_a_season import SEASON, US, change_rules

PRICE = 10
MONTHS = pd.date_range("2020-01-01", "2020-12-01", freq="MS")


def play(add, matches):
    """A season of league crowds of 500, with books that have their gates exactly."""
    crowds = np.where(matches.date > END, 1500, 500)
    matches = matches.assign(attendance=crowds, revenue=crowds * PRICE, expenses=300)
    gates = matches[matches.home == US].set_index("date").resample("MS").revenue.sum()
    lines = {
        "Gate receipts": gates.reindex(MONTHS, fill_value=0).to_numpy(),
        "Wages": 4000,
        "Rent": 500,
        "Sponsorship": 1000,
    }
    add(MATCHES, matches)
    for name, values in lines.items():
        add(LEDGER, pd.DataFrame({"indicator": name, "period": MONTHS, "value": values}))


def next_year(club, line):
    """From August, when the season starts."""
    lines = described_lines(club)
    amounts = underlying_amounts(club, calendar(club).year + 12)
    return amounts.loc[lines.index[lines.indicator == line][0]].iloc[1:].sum()


@pytest.fixture
def promoted(desk, add):
    play(add, pd.concat([LADDER, TIES], ignore_index=True))
    return after(desk, 9)


def test_next_years_gates_follow_promotion_from_the_day_of_the_final(desk, promoted):
    crowd = usual_mean(promoted)
    assert crowd > crowd_had_it_stayed(promoted)
    assert crowd == pytest.approx(500, rel=0.05)  # whatever the final drew
    assert next_year(promoted, "Gate receipts") == pytest.approx(11 * crowd * PRICE, rel=0.01)
    assert next_year(promoted, "Wages") == 11 * 5520
    assert next_year(promoted, "Sponsorship") == 11 * 1220
    assert next_year(promoted, "Rent") == 11 * 500
    waiting = after(desk, 5)
    assert next_year(waiting, "Gate receipts") == pytest.approx(11 * 500 * PRICE, rel=0.01)
    assert not budget_view(waiting).content.headline.notices


def test_next_years_gates_follow_relegation(desk, add):
    play(add, LADDER.replace({US: "Club 11", "Club 11": US}))
    change_rules(after(desk, 1), SEASON, {"relegation_places": 2})
    club = Club(desk)
    assert usual_mean(club) < 480
    assert next_year(club, "Gate receipts") == pytest.approx(11 * usual_mean(club) * PRICE, rel=0.01)
    assert budget_view(club).content.headline.notices[0].text.startswith("Relegation is counted")
    assert (next_year(club, "Wages"), next_year(club, "Rent")) == (11 * 3400, 11 * 500)


def test_next_year_says_what_it_assumes_and_leads_to_the_budget(promoted):
    notice = year_end(promoted, calendar(promoted).year + 12).headline.notices[-1]
    assert "Wages +38% and Sponsorship +22%" in notice.text
    assert notice.page is PageId.BUDGET


def test_a_budget_takes_the_place_of_the_usual_rises_and_nothing_is_yet_better_than_it(desk, promoted):
    year = calendar(promoted).year + 12
    desk.apply(draft_budget(promoted, first_day(year), 0, 0.1))
    found = year_end(Club(desk), year)
    rows = found.sheet.rows.set_index("line")
    assert rows.year["Wages"] == rows.budget["Wages"] != next_year(Club(desk), "Wages") * 12 / 11
    assert rows.year["Rent"] == 12 * 550
    assert found.headline.sentence.startswith("Nothing is booked for")
    assert "than budget" not in found.headline.sentence


def test_a_supposed_promotion_that_has_happened_is_not_counted_twice(promoted):
    changes = tuple(new_division_changes(promoted, 1))
    assert plan_outcome(promoted, changes).gain == (0, 0, 0)
    assert plan_headline(promoted, changes).notices[0].text.startswith("Left out")


def test_a_season_that_is_over_has_no_range_of_crowds(promoted):
    found = break_even(promoted)
    assert found.headline.figures[1].label == "Average at 12 home matches"
    assert not found.headline.figures[1].note
    assert "Low crowd" not in found.sheet.rows.case.tolist()
