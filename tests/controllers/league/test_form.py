"""A club has a form in the league and another with its cup ties, and each says which it is."""

import pandas as pd

from manager_desk.controllers.league.matches import fixtures
from manager_desk.controllers.league.table import ON_SCREEN, standings
from tests.half_a_season import LEAGUE, TODAY, US, loaded

WON = LEAGUE.assign(
    home_goals=(LEAGUE.home == US).where(LEAGUE.home_goals.notna()).astype(float),
    away_goals=(LEAGUE.away == US).where(LEAGUE.home_goals.notna()).astype(float),
)


def test_a_cup_defeat_is_in_the_form_that_says_so_and_not_in_the_leagues(desk):
    tie = {"date": TODAY, "home": US, "away": "Vale", "home_goals": 0, "away_goals": 1, "kind": "cup"}
    club = loaded(desk, pd.concat([WON, pd.DataFrame([tie])], ignore_index=True))
    _, form, crowd = fixtures(club, None, own_only=True).headline.figures
    assert (form.label, form.value) == ("Form, with cups", "W W W W L")
    assert crowd.note.endswith("with cups")
    assert ON_SCREEN["form"].title == "League form"
    assert standings(club).rows.set_index("club").form[US] == "W W W W W"


def test_without_cups_there_is_one_form(desk):
    _, form, _ = fixtures(loaded(desk, WON), None, own_only=True).headline.figures
    assert (form.label, form.value) == ("Form", "W W W W W")
