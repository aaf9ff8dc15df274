"""What a plan says, and what it refuses."""

from datetime import date

import pandas as pd
import pytest

from manager_desk.controllers.plans.answer import plan_headline
from manager_desk.controllers.plans.caveats import assumptions
from manager_desk.controllers.plans.chain import chain_table
from manager_desk.controllers.plans.descriptions import describe
from manager_desk.controllers.plans.forms import new_change_form
from manager_desk.controllers.plans.page import plans_view
from manager_desk.engine.plans.changes import (
    Borrow,
    Build,
    Crowds,
    CupRun,
    Lose,
    Sign,
    Sponsor,
)
from manager_desk.errors import BadValue
from manager_desk.queries.plans.outcomes import division_worth
from manager_desk.queries.squad.team import strongest_team
from manager_desk.records.club import Club
from manager_desk.records.plans import add_changes, add_plan
from tests.planning import LOAN_SPELL, TODAY
from tests.shown import amounts


def test_weeks_that_go_unpaid_are_pointed_out(steady):
    def is_said(weeks_paid):
        said = assumptions(steady, (Sign(wage=400, weeks_paid=weeks_paid, until=date(2027, 6, 30)),))
        return "A new player is not paid in the close season." in said

    assert is_said(40)
    assert not is_said(None)


def test_the_chain_leaves_out_the_football_that_a_plan_does_not_change(sample_desk):
    steps = chain_table(Club(sample_desk), {"Kit": (Sponsor(amount=5000),)}).rows.link.tolist()
    assert steps[0] == "Direct effect on profit"


def test_a_building_plan_leads_with_what_it_spends(steady):
    changes = Build(cost=9000, grant=3000), Borrow(amount=6000, months=12)
    assert plan_headline(steady, changes).sentence.startswith(
        "By Jun 2028 this plan spends £9,000 on building, gets £3,000 in grants, "
        "borrows £6,000 and repays £6,000."
    )


def test_losing_more_sponsorship_than_there_is_gets_a_warning(steady):
    def warnings(amount):
        return plan_headline(steady, (Sponsor(amount=amount, every="month", is_lost=True),)).notices

    assert not warnings(1000)
    assert warnings(2000)[0].text == "This loses £36,000 of sponsorship, but the forecast has only £18,000."


@pytest.mark.parametrize(
    ("kind", "typed", "field"), [(Build, {"cost": 100, "grant": 500}, "grant"), (CupRun, {}, "home_ties")]
)
def test_terms_that_make_no_sense_are_refused_at_their_fields(steady, kind, typed, field):
    with pytest.raises(BadValue) as refusal:
        new_change_form(steady, kind).change(typed)
    assert refusal.value.column == field


def test_a_share_is_refused_in_per_cent(steady):
    rise = new_change_form(steady, Crowds).columns[0]
    rules = [rule for is_broken, rule in rise.faults(pd.Series([-1.5])) if is_broken.any()]
    assert rules == ["Change in % cannot be less than -100%."]


def test_an_end_before_the_start_and_a_player_signed_twice_are_refused_at_their_fields(desk):
    with pytest.raises(BadValue) as refusal:
        add_plan("Backwards", [Sign(since=TODAY, until=date(2027, 1, 3))])
    assert refusal.value.column == "until"
    name = desk.apply(add_plan("Twice", [Sign(player=1, **LOAN_SPELL)]))
    desk.apply(add_changes(name, [Sign(player=1, since=date(2027, 5, 3))]))
    with pytest.raises(BadValue) as refusal:
        desk.apply(add_changes(name, [Sign(player=1)]))
    assert refusal.value.column == "player"


def test_compared_plans_each_list_their_assumptions(steady):
    steady.desk.apply(add_plan("Stand", [Build(cost=5000)]))
    steady.desk.apply(add_plan("Crowds", [Crowds(rise=0.1)]))
    assert plans_view(steady, "Stand", ["Crowds"]).assumptions == {
        "“Stand” assumes": "Building work is not depreciated.",
        "“Crowds” assumes": "The change in crowds is assumed.",
        "Each assumes": "Sums are without VAT, and reach the bank when they fall due.",
    }


def test_a_loan_is_told_as_what_is_borrowed_repaid_owed_and_paid_in_interest(steady):
    loan = Borrow(amount=12_000, interest=0.12, months=24)
    terms = "repaid at £564.88 a month for 24 months with 12% interest, taken out now"
    assert describe(steady, loan) == ("Borrow £12,000", terms)
    assert plan_headline(steady, (loan,)).sentence.startswith(
        "By Jun 2028 this plan borrows £12,000 and repays £8,199, leaving £3,801 owed. "
        "On top of that it pays £1,404 in interest."
    )


def test_a_plans_parts_come_to_its_effect_and_to_the_change_in_the_results(sample_desk):
    club = Club(sample_desk)
    changes = (
        Sign(positions="ST", steps=2, wage=333.33),
        Crowds(rise=0.037),
        Borrow(amount=999, interest=0.07, months=20),
    )
    rows = chain_table(club, {"Plan": changes}).rows.set_index("link")
    before, after = (rows[name].map(lambda cell: sum(amounts(cell))) for name in ("plan_0", "plan_1"))
    parts = after[["Takings from form", "Play-off gates, on average", "Direct effect on profit"]]
    [effect] = amounts(plan_headline(club, changes).figures[0].value)
    assert parts.sum() == after["Effect on profit in all"] == effect
    assert (after - before)[["Result 2026-27", "Result 2027-28"]].sum() == effect


def test_a_results_tile_is_rounded_from_the_figure_in_the_table(sample_desk, monkeypatch):
    monkeypatch.setattr("manager_desk.controllers.finance.wording.roughly", float)  # as for a small result
    club = Club(sample_desk)
    for rise in (0.011, 0.023, 0.037):
        changes = (Crowds(rise=rise),)
        table = chain_table(club, {"Plan": changes}).rows.set_index("link").plan_1
        tiles = {figure.label: figure.value for figure in plan_headline(club, changes).figures}
        for label in ("Result 2026-27", "Result 2027-28"):
            assert tiles[label] == table[label]


def test_a_loss_is_said_in_words_and_not_with_a_minus_sign(sample_desk):
    club = Club(sample_desk)
    changes = tuple(Lose(player=player) for player in strongest_team(club)[1].picks.values())
    assert division_worth(club, changes) < 0
    assert "going up or down cost £" in " ".join(assumptions(club, changes))
