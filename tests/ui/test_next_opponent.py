from manager_desk.records.club import Club


def test_any_coming_opponent_has_a_record_a_reverse_fixture_and_past_meetings(manager):
    page = manager.visit("Matches", "Next opponent")
    manager.pick("Match", page.match.itemText(2))
    club = Club(manager.session.desk)
    fixture = club.matches.loc[page.match.value()]
    name = fixture.away if fixture.home == club.name else fixture.home
    played = club.matches[club.matches.played]
    meetings = played[played.home.isin([name, club.name]) & played.away.isin([name, club.name])]
    assert f"In {len(meetings)} meetings with {name}" in manager.words
    at_home = played[(played.season == fixture.season) & (played.home == name)]
    record = page.answer.records.set_index("whose").loc["Them at home"]
    assert (record.won, record.scored) == ((at_home.outcome == 1).sum(), at_home.home_goals.sum())
    assert club.formats.day(meetings.date.max(), year=False) in page.answer.headline.figures[-1].note


def test_meetings_with_us_alone_are_not_passed_off_as_their_form(newcomer):
    table = newcomer.visit("Matches").table
    newcomer.type_cells(table, -1, "date", "1 Aug 2026", "Home Town", "Eastby", "2")
    newcomer.type_cells(table, 0, "away_goals", "0")
    newcomer.type_cells(table, -1, "date", "1 Aug 2030", "Eastby", "Home Town")
    page = newcomer.visit("Matches", "Next opponent")
    assert "You have met Eastby once, and won." in newcomer.words
    assert not page.answer.headline.figures[2].is_known
    assert page.answer.records.whose.tolist() == ["Us", "Us at home", "Us away"]
