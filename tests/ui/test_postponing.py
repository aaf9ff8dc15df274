import pandas as pd

from manager_desk.records.club import Club


def match(manager, match_id):
    return Club(manager.session.desk).matches.loc[match_id]


def test_one_click_postpones_and_a_date_rearranges(manager):
    page = manager.visit("Matches")
    coming = page.table.grid.current_id
    manager.click("Postpone")
    assert match(manager, coming).status == "postponed"
    manager.click("Rearrange…")
    manager.fill("New date", "16 Mar 2027")
    manager.click("Save")
    assert match(manager, coming).date == pd.Timestamp("2027-03-16")
    assert pd.isna(match(manager, coming).status)


def test_p_as_the_score_postpones(manager):
    page = manager.visit("Matches")
    coming = page.table.grid.current_id
    manager.type_cells(page.table, page.table.grid.currentIndex().row(), "away_goals", "P")
    assert match(manager, coming).status == "postponed"


def test_a_played_match_is_not_postponed_by_a_stray_click(manager):
    page = manager.visit("Matches")
    page.table.grid.go_to(0)
    manager.click("Postpone")
    assert "has a result" in page.table.message.text
    assert match(manager, page.table.grid.current_id).played


def test_the_after_match_form_postpones_by_its_button_or_by_p(manager):
    def open_next_match():
        manager.click("After the match…")
        picker = manager.control("Match")
        manager.pick("Match", picker.itemText(picker.count() - 1))

    open_next_match()
    manager.click("It was postponed")
    open_next_match()
    manager.fill("Our goals", "P")
    manager.click("Save")
    assert manager.dialog is None
    assert (Club(manager.session.desk).matches.status == "postponed").sum() == 2
