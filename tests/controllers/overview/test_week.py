import pandas as pd

from manager_desk.controllers.answers import Notice
from manager_desk.controllers.attendance.coming import Aspect, coming_view
from manager_desk.controllers.overview.agenda import Priority, Week, combined, tasks
from manager_desk.controllers.overview.next_season import propose, start_season
from manager_desk.queries.attendance import usual_crowd
from manager_desk.records.club import Club
from tests.controllers.overview.test_play_offs import END, LADDER
from tests.half_a_season import loaded


def test_tasks_keep_the_order_of_a_managers_week_whenever_they_arrive():
    parts = [
        Week(attention=tasks([Notice("mood")], Priority.OTHER)),
        Week(attention=tasks([Notice("close the month"), Notice("overdrawn", "bad")], Priority.MONEY)),
        Week(attention=tasks([Notice("who is out"), Notice("pick the team")], Priority.SQUAD)),
        Week("Next", attention=tasks([Notice("record it", "warning")], Priority.MATCHES)),
    ]
    week = combined(parts)
    order = ["record it", "overdrawn", "who is out", "pick the team", "close the month", "mood"]
    assert [task.text for task in week.attention] == order
    assert week.sentence == "Next"


def test_a_promotion_has_its_reasons_before_any_fixture_is_listed(desk):
    club = loaded(desk, LADDER, END + pd.Timedelta(weeks=2))
    asked = propose(club)
    desk.apply(start_season(club, asked, asked.values | {"moved": 1}, [], [], ""))
    view = coming_view(Club(desk), None, Aspect.WHY, {})
    steps = view.detail.sheet.rows
    assert steps.step.tolist() == ["Usual crowd", "Promotion", "Forecast"]
    assert steps.crowd.iloc[0] < steps.crowd.iloc[-1] == usual_crowd(Club(desk)).expected
