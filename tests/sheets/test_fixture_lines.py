import pytest

from manager_desk.sheets.opening.fixture_lines import as_fixtures


@pytest.mark.parametrize(
    "text",
    [
        "Sun 13 Dec 2026 Old Boys 2-1 Eastby\nSun 10 Jan 2027 10:30 St Marys v Eastby",
        "Sun 13 Dec 2026 - Old Boys 2-1 Eastby\nSun 10 Jan 2027 St Marys 10:30 Eastby",
        "Sun 13 Dec 2026\nOld Boys\n2\n-\n1\nEastby\nFT\n\nSun 10 Jan 2027\nSt Marys\n10:30\nEastby",
        "Sun 13 Dec 2026\nOld Boys\nOld Boys\n2-1\n(HT 1-0)\nEastby\n"
        "Sun 10 Jan 2027 10:30\nSt Marys\nVS\nEastby",
    ],
)
def test_fixtures_are_the_same_however_a_site_breaks_its_lines(text):
    assert as_fixtures(text) == [
        ["Date", "Kick-off", "Fixture"],
        ["Sun 13 Dec 2026", "", "Old Boys 2-1 Eastby"],
        ["Sun 10 Jan 2027", "10:30", "St Marys v Eastby"],
    ]


@pytest.mark.parametrize("pattern", ["{0}\n{1}\n{2}\n{3}", "{1}\n{0}\n{3}\n{2}"])
def test_a_competition_may_stand_above_its_match_or_below(pattern):
    text = pattern.format("Division Two", "10 Jan Eastby v Westby", "Junior Cup", "17 Jan Sutton v Eastby")
    assert [row[-1] for row in as_fixtures(text)] == ["Competition", "Division Two", "Junior Cup"]


def test_a_message_names_only_the_opponents():
    assert as_fixtures("Bring boots\n10 Jan - Red Lion (H) W 2-1\n24 Jan - St Marys (A)") == [
        ["Date", "Opponent", "Result"],
        ["10 Jan", "Red Lion (H)", "W 2-1"],
        ["24 Jan", "St Marys (A)", ""],
        ["Bring boots"],
    ]


@pytest.mark.parametrize(
    "text", ["10 Jan 2027,Eastby v Westby,200", "1 Eastby 21 14 4 3 46", "Tom Ash\nBo Lind"]
)
def test_other_text_is_left_to_other_readers(text):
    assert as_fixtures(text) is None
