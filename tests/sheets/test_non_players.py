"""What else a squad list holds."""

import pytest

SQUAD = "#,Name,Position,Wage,Notes\n1,Tom Ash,GK,65,Left foot\n9,Kit Oak,ST,82,Released by Eastby\n"


@pytest.mark.parametrize(
    "more",
    [
        ",Weekly total,,147,",
        ",Mick Boss,Manager,150,",
        "Staff\n,Sue Knee,,60,",
        "Left the club\n4,Al Fox,CB,80,",
        "4,Al Fox,CB,80,Left Oct 25 - moved away",
        "4,Al Fox (released),CB,80,",
        "Triallists\n,Al Fox,CB,80,",
        ",Manager: Mick Boss. Physio: Sue,,,",
        ",Players in bold are on contract,,,",
        ",Updated by Sue,,,",
    ],
)
def test_only_todays_players_are_the_squad(read, more):
    assert read(SQUAD + more).lines("shirt name wage") == ["1|Tom Ash|65", "9|Kit Oak|82"]


@pytest.mark.parametrize(("other", "squad"), [("Right", ["Tom Ash", "Kit Oak"]), ("Captain", ["Kit Oak"])])
def test_left_is_a_side_where_others_are_noted_as_right(read, other, squad):
    text = f"Name,Position,Notes\nTom Ash,CB,Left\nKit Oak,CB,{other}\nAl Fox,ST,Released"
    assert read(text).lines("name") == squad


def test_of_two_seasons_on_one_sheet_the_later_is_the_squad(read):
    text = "2024/25\nName,Position,Wage\nTom Ash,GK,50\nAl Fox,CB,40\n2025/26\nTom Ash,GK,65\nKit Oak,ST,82"
    assert read(text).lines("name wage") == ["Tom Ash|65", "Kit Oak|82"]


def test_a_column_may_say_what_each_wage_is_for(read):
    assert read("Name,Wage,Per\nTom Ash,65,week\nKit Oak,260,month").lines("wage") == ["65", "60"]


@pytest.mark.parametrize("name", ["Al Fox", "al fox", "Jan van der Berg", "Gethin ap Siôn", "A. J. O'Neil"])
def test_a_name_alone_is_a_player(read, name):
    assert read(f"{SQUAD},{name},,,").lines("name") == ["Tom Ash", "Kit Oak", name]


def test_the_header_of_the_squad_numbers_may_be_shortened(read):
    assert read(SQUAD.replace("#", "Sq No")).lines("shirt") == ["1", "9"]
