"""The season review."""

from manager_desk.controllers.reports import (
    season_review,
)
from manager_desk.records.club import Club
from manager_desk.records.matches import MATCHES
from tests.printouts import pages
from tests.reporting import SUNDAY, add, results


def test_the_season_review_finds_the_highlights(desk):
    desk.as_of = SUNDAY.date()
    add(desk, MATCHES, results((0, 1), (1, 1), (4, 1), (3, 0), (0, 2), (1, 0)))
    text = " ".join(pages(season_review(Club(desk))))
    assert "won 3, drew 1 and lost 2, scoring 9 and conceding 5" in text
    assert "Biggest win 4–1 against Rival 2 on 13 Dec 2020" in text
    assert "3 matches unbeaten, from 6 Dec 2020 to 20 Dec 2020" in text
    assert "Largest crowd 104 against Rival 4" in text


def test_the_season_review_has_the_table_and_the_players_but_no_money(sample_desk):
    text = " ".join(pages(season_review(Club(sample_desk))))
    assert all(words in text for words in ("Top scorer", "Heartland League", "The players", "Every result"))
    assert "£" not in text
