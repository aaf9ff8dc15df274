import pandas as pd
import pytest

from manager_desk.controllers.finance.break_even import break_even, profit_in_words
from manager_desk.queries.finance.break_even import match_profit, season_break_even, underlying_season
from manager_desk.records.cups import CUP_TERMS
from manager_desk.records.edits import amend
from manager_desk.records.finance import PRICES, MatchTerms
from manager_desk.records.ledger import LEDGER
from manager_desk.records.matches import GROUNDS, MATCHES
from tests.invented_books import US, ledger, statements


def test_a_matchs_sum_comes_to_its_profit_after_rounding(club, add):
    add(MATCHES, statements([500] * 5, ticket=10.004))
    assert profit_in_words(club.formats, match_profit(club, 100)) == "£1,000 takings − £2,750 costs"
    club.desk.apply(amend(MatchTerms, "", {"spend": 1.004}))
    money = match_profit(club, 100)
    assert profit_in_words(club.formats, money) == "£1,000 takings + £101 bar and sales − £2,750 costs"
    assert round(money.profit) == 1000 + 101 - 2750


def test_break_even_comes_from_the_books_when_matches_have_only_crowds(club, add):
    days = pd.date_range("2026-01-01", periods=12, freq="MS") + pd.Timedelta(days=14)
    add(MATCHES, pd.DataFrame({"date": days, "home": US, "away": "Visitors", "attendance": 100}))
    add(LEDGER, ledger({"Gate money": [500] * 12, "Tea hut": [200] * 12, "Referees": [150] * 12}))
    assert match_profit(club, 100)[1:5] == pytest.approx((700, 150, 550, 22))
    found = break_even(club, "match")
    assert found.sheet.rows.set_index("case").profit["Break-even"] == 0
    assert found.basis.startswith("From the books' match-day lines.")
    assert found.basis.endswith("£500 takings + £200 bar and sales − £150 costs = £550.")
    club.desk.apply(amend(MatchTerms, "", {"cost_per_head": 1}))
    assert match_profit(club, 200).cost == pytest.approx(50 + 200)


def test_past_takings_are_restated_at_todays_prices(club, add):
    add(MATCHES, statements([500] * 6))
    add(PRICES, [{"ticket": "Adult", "price": 10}, {"ticket": "Adult", "price": 15, "since": "2027-01-01"}])
    assert match_profit(club, 100).income == pytest.approx(1500)


def test_break_even_says_when_it_is_out_of_reach(club, add):
    add(MATCHES, statements([500, 400, 600, 450, 550]))
    add(GROUNDS, [{"club": US, "capacity": 1000}])
    assert "236 to cover a usual home match, wages apart" in break_even(club).headline.sentence
    club.desk.apply(amend(MatchTerms, "", {"other_costs": 300_000, "matches": 20}))
    assert "2,000 to cover the season, wages included. That is more" in break_even(club).headline.sentence
    club.desk.apply(amend(MatchTerms, "", {"cost_per_head": 11}))
    assert break_even(club).headline.sentence.startswith("No crowd can cover")


def test_typing_the_tax_leaves_what_past_matches_cost(club, add):
    matches = statements([500, 400, 600, 450, 550]).assign(revenue=[5000, 4000, 6000, 5400, 4400])
    add(MATCHES, matches.assign(expenses=1000 + 0.3 * matches.revenue))
    before = match_profit(club, 500)
    club.desk.apply(amend(MatchTerms, "", {"tax": 0.2}))
    assert match_profit(club, 500)[1:3] == pytest.approx((0.8 * before.income, before.cost))


def test_there_is_no_tornado_when_nothing_moves_the_profit(club, add):
    add(MATCHES, statements([500] * 5))
    club.desk.apply(amend(MatchTerms, "", {"season_tickets": 900, "fixed_cost": 0, "gate_share": 0.5}))
    found = break_even(club, "match")
    assert found.chart is not None
    assert found.tornado is None


def test_the_bars_stock_is_a_cost_for_each_spectator(club, add):
    days = pd.date_range("2026-01-01", periods=12, freq="MS") + pd.Timedelta(days=14)
    add(MATCHES, pd.DataFrame({"date": days, "home": US, "away": "Visitors", "attendance": 100}))
    lines = {"Gate money": 500, "Tea hut": 200, "Bar stock": 80, "Referees": 150}
    add(LEDGER, ledger({name: [amount] * 12 for name, amount in lines.items()}))
    assert match_profit(club, 200).cost == pytest.approx(150 + 160)


def test_the_seasons_break_even_names_its_year_and_is_also_given_without_one_offs(club, add):
    add(MATCHES, statements([500] * 20))
    income = ledger(
        {"Sponsorship": [1000] * 30, "Player sales": [0] * 25 + [17_000] + [0] * 4}, side="income"
    )
    add(LEDGER, pd.concat([income, ledger({"Wages": [6000] * 30}, side="cost")]))
    season = season_break_even(club).model
    without = underlying_season(club).break_even
    assert without - season.break_even == pytest.approx(17_000 / season.matches / 10, abs=1)
    sentence = break_even(club).headline.sentence
    assert sentence.endswith(f"to cover 2026-27, wages included. Without one-offs, it takes {without:,}.")


def test_a_cups_own_share_of_the_gate_counts_in_its_ties_profit(club, add):
    add(MATCHES, statements([500] * 5).assign(competition="County Cup"))
    cup = int(club.matches.competition_id.iloc[0])
    add(CUP_TERMS, [{"competition_id": cup, "gate_share": 0.4}])
    assert match_profit(club, 500, True, cup).profit == match_profit(club, 500, True).profit - 2000
