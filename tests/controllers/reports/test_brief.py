"""The match-day brief."""

import re
from datetime import date

import pytest

from manager_desk.controllers import attendance, squad
from manager_desk.controllers.reports import (
    match_day_brief,
    season_review,
)
from manager_desk.errors import NeedsData
from manager_desk.queries.squad.availability import season_bookings
from manager_desk.records.absences import Discipline, rule_out
from manager_desk.records.club import Club
from manager_desk.records.edits import amend
from manager_desk.records.matches import MATCHES
from tests.invented_books import US
from tests.printouts import pages
from tests.reporting import SUNDAY, add


def test_the_brief_names_whoever_is_one_card_from_a_ban(sample_desk):
    club = Club(sample_desk)
    player = season_bookings(club).idxmax()
    bookings = int(season_bookings(club).max())
    sample_desk.apply(amend(Discipline, "Set", {"bookings": (bookings + 1,)}))
    (page,) = pages(match_day_brief(Club(sample_desk)))
    assert re.search(rf"One card from a ban .*{club.squad.name[player]} \({bookings} bookings\)", page)


def test_the_brief_gives_no_reason_that_repeats_its_heading(sample_desk):
    club = Club(sample_desk)
    player = int(season_bookings(club).idxmin())
    sample_desk.apply(rule_out(player, {"reason": "doubtful"}, sample_desk.today))
    (page,) = pages(match_day_brief(Club(sample_desk)))
    assert re.search(rf"Doubtful .*{club.squad.name[player]}", page)
    assert "(doubtful)" not in page


def test_the_brief_is_one_page_with_the_team_the_record_and_the_plan_but_no_money(sample_desk):
    (page,) = pages(match_day_brief(Club(sample_desk)))
    assert all(words in page for words in ("Stewards", "Team sheet", "Our form", "Their form", "Top scorers"))
    assert re.search(r"Out .*\(injured", page)
    assert "£" not in page


@pytest.mark.parametrize("make", [match_day_brief, season_review])
def test_a_paper_says_what_it_needs(desk, make):
    with pytest.raises(NeedsData):
        make(Club(desk))


def test_the_brief_owns_up_to_a_team_that_could_not_be_worked_out(sample_desk, monkeypatch):
    monkeypatch.setattr(squad, "team_sheet", lambda *_: 1 / 0)
    brief = match_day_brief(Club(sample_desk))
    assert "The team is left out, as it could not be worked out." in pages(brief)[0]
    assert "Part of Squad could not be worked out" in brief.failures[0]


def test_the_brief_gives_the_day_of_a_match_however_near(desk):
    desk.as_of = date(2021, 1, 2)
    add(desk, MATCHES, [{"date": SUNDAY, "home": US, "away": "Ash"}])
    (page,) = pages(match_day_brief(Club(desk)))
    assert "Ash, at home on Sunday 3 January." in page
    assert "stood on Sat 2 Jan 2021" in page


def test_the_plans_ratios_do_not_read_as_ranges(sample_desk):
    ratios = attendance.match_day_plan(Club(sample_desk)).rows.set_index("item").ratio
    assert (ratios.Stewards, ratios.Turnstiles) == ("1 per 100 fans, at least 2", "1 per 500 fans")


def test_nobody_seems_to_share_the_reason_of_the_next_player_who_is_out(sample_desk):
    names = Club(sample_desk).squad.name
    first, second = season_bookings(Club(sample_desk)).nsmallest(2).index.tolist()
    sample_desk.apply(rule_out(first, {"reason": "out"}, sample_desk.today))
    sample_desk.apply(rule_out(second, {"reason": "injured"}, sample_desk.today))
    (page,) = pages(match_day_brief(Club(sample_desk)))
    assert f") and {names[first]}" in " ".join(page.split())
