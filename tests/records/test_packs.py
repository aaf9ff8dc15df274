from datetime import date

from manager_desk.records.club import Club
from manager_desk.records.edits import Edit, amend
from manager_desk.records.forecasting import CashSettings
from manager_desk.records.packs import LastPack, note_pack

DAY = date(2027, 1, 4)


def test_undo_and_redo_pass_over_the_note_of_a_pack(desk):
    for limit in (100, 200):
        desk.apply(amend(CashSettings, f"Limit {limit}", {"overdraft_limit": limit}))
    desk.file.undo()
    desk.apply(note_pack(DAY, DAY))
    assert (desk.file.undo_label, desk.file.redo_label) == ("Limit 100", "Limit 200")
    desk.file.undo()
    assert Club(desk).document(CashSettings).overdraft_limit is None
    assert Club(desk).document(LastPack).day == DAY


def test_a_step_that_removed_an_earlier_note_can_still_be_undone(desk):
    desk.apply(note_pack(DAY, DAY))
    desk.apply(Edit("Restore", lambda change: change.discard(LastPack)))
    desk.apply(note_pack(date(2027, 2, 1), DAY))
    desk.file.undo()
    assert Club(desk).document(LastPack).day == DAY
