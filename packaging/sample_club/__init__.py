"""An invented lower-league club. Every name and figure comes from a seeded generator."""

from pathlib import Path

import numpy as np

from manager_desk.records.desk import Desk
from manager_desk.records.profile import Profile
from manager_desk.storage.club_file import ClubFile
from sample_club import books, cup, league, plans, record, squad, surveys, votes

SEED = 4


def build(path: Path) -> None:
    file = ClubFile.create(path)
    with file.change("Invent the club", league.TODAY.date()) as change:
        change.save(Profile(name=league.CLUB, country="GB", colour="#1d4f91", sample_day=league.TODAY.date()))
        parts = (league, squad, books, votes, surveys)  # each reads what the earlier ones have written
        for part, random in zip(parts, np.random.default_rng(SEED).spawn(len(parts)), strict=True):
            part.invent(change, random)
        cup.invent(change)
        record.invent(change)
    plans.invent(Desk(file))
    file.close()
