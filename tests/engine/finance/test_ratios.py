from math import isnan

import pandas as pd
import pytest

from manager_desk.engine.finance.ratios import StaffCosts, ratio_roles


def role_of(name, side="cost", group=None, chosen=None):
    lines = pd.DataFrame({"indicator": [name], "group": [group], "side": side, "kind": "ordinary"})
    return ratio_roles(lines, pd.Series({0: chosen}))[0]


@pytest.mark.parametrize(
    ("role", "side", "names"),
    [
        (
            "playing staff",
            "cost",
            ["Players' Wages", "Playing budget", "First team wages", "Appearance money"],
        ),
        ("other staff", "cost", ["Management & Coaching", "Office and bar wages", "Non-playing salaries"]),
        ("contributions", "cost", ["Employers National Insurance", "Employer's NIC", "Pensions Costs"]),
        (
            "left out",
            "cost",
            ["Transfer fees paid", "Travel - Team Coach", "Staff travel", "Player insurance"],
        ),
        (
            "left out",
            "cost",
            ["Insurance", "Amortisation of player registrations", "Management charges", "ASH COACHES"],
        ),
        ("left out", "income", ["Transfer Fees Received", "Sell-on fee", "Player sales", "Interest Income"]),
        ("turnover", "income", ["Gate receipts", "Player sponsorship", "FA Cup Prize Money"]),
    ],
)
def test_what_a_line_counts_as_is_guessed_from_its_name(role, side, names):
    assert [role_of(name, side) for name in names] == [role] * len(names)


def test_a_heading_helps_and_the_users_choice_wins_where_it_suits_the_side():
    assert role_of("Smith", group="Player wages") == "playing staff"
    assert role_of("Donations", "income", "Other Income") == "left out"
    assert role_of("Physio", chosen="other staff") == "other staff"
    assert role_of("Bar", "income", chosen="other staff") == "turnover"


def test_players_bear_their_part_of_the_contributions():
    costs = StaffCosts(turnover=1000, playing_wages=450, other_wages=150, contributions=60)
    assert (costs.playing_ratio, costs.total_ratio) == pytest.approx((0.495, 0.66))
    assert costs.headroom(0.6, playing_only=True) == pytest.approx(105)
    assert costs.headroom(0.6, playing_only=False) == pytest.approx(-60)
    assert isnan(StaffCosts(0, 450, 0, 0).total_ratio)
