"""The manager's choices of formation, captain and pins, as they stood on the day that is being viewed."""

import pandas as pd

from manager_desk.queries.own_log import own_log
from manager_desk.records.club import Club
from manager_desk.records.team_sheets import Pins, Selection, pins_key, selection_on


def selection(club: Club) -> Selection:
    return selection_on(club.as_of, club.documents(Selection))


def pins_for(club: Club, match_id: int | None) -> Pins:
    """Pins that were made while no fixture was listed are for the first match after them."""
    day = club.as_of
    known = {key: pins for key, pins in club.documents(Pins).items() if day is None or pins.made_on <= day}
    own = known.get(pins_key(match_id))
    loose = known.get(pins_key(None))
    if loose is None or (own and match_id):
        return own or Pins()
    log = own_log(club)
    later = log.index[(log.date >= pd.Timestamp(loose.made_on)) & log.status.isna()]
    return loose if match_id == next(iter(later), None) else Pins()
