"""Grounds, with a row ready for the club and for each opponent that has none yet."""

from dataclasses import dataclass

import pandas as pd

from manager_desk.controllers.answers import Headline
from manager_desk.queries.league.seasons import current_season
from manager_desk.queries.own_log import own_log
from manager_desk.records.club import Club
from manager_desk.records.matches import GROUNDS, GroundEdits


@dataclass(frozen=True)
class Grounds:
    headline: Headline
    rows: pd.DataFrame
    edits: GroundEdits


def grounds(club: Club) -> Grounds:
    log = own_log(club)
    wanted = sorted({club.name, *log.opponent[log.season == current_season(club)]} - {""})
    stored = set(club.grounds.club)
    unlisted = {-number: name for number, name in enumerate(wanted, 1) if name not in stored}
    blanks = GROUNDS.conform(pd.Series(unlisted, name="club", dtype="str").to_frame())
    rows = pd.concat([club.grounds, blanks]).sort_values(
        "club", kind="stable", key=lambda names: names.mask(names == club.name, "")
    )
    sentence = "Give your capacity, and each opponent's distance: near neighbours draw bigger crowds."
    return Grounds(Headline(sentence), rows, GroundEdits(unlisted=unlisted))
