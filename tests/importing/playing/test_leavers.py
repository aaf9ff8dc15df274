"""A squad list that notes when a player left."""

import pandas as pd
import pytest

from manager_desk.records.appearances import SCORERS
from manager_desk.records.players import PLAYERS
from tests.importing.conftest import table

LOG = "Date,Opponent,H/A,Result,Scorers\n2025-08-09,Bton,H,W 1-0,Noble\n2025-08-16,Cton,A,W 1-0,Ash"


@pytest.mark.parametrize("note", ["Left 31/10/25", "Released 31st Oct 2025 - moved away", "Left 31/10"])
@pytest.mark.parametrize("is_log_first", [True, False])
def test_a_leaver_keeps_his_whole_name_in_the_record(folder, note, is_log_first):
    squad = table("Name,Position,Notes", [("Tom Ash", "GK", "Back 14/11"), ("Craig Noble", "CM", note)])
    sheets = [{"squad.csv": squad}, {"log.csv": LOG}]
    for each in sheets[:: -1 if is_log_first else 1]:
        folder.drop(each)
    assert folder.stored(SCORERS).player.tolist() == ["Craig Noble", "Tom Ash"]
    stays, left = folder.stored(PLAYERS).left
    assert pd.isna(stays)
    assert (left.day, left.month) == (31, 10)
