"""What the club's latest matches say of each player: form, and the chance of starting the next."""

import pandas as pd

from manager_desk.engine.appearances import PlayingRecord, playing_record
from manager_desk.engine.squad.recent_form import RECENT_FORM, form_adjustments
from manager_desk.engine.squad.starters import excusing, recent_appearances, starting_chances
from manager_desk.queries.squad.availability import availability
from manager_desk.queries.squad.record import own_appearances
from manager_desk.records.club import Club, remembered

FORM_LASTS = pd.Timedelta(days=120)  # over a close season, but no longer
LATEST_MATCHES = 6


@remembered
def recent_line_ups(club: Club) -> pd.DataFrame:
    """The listed players' latest appearances, with each one's id as `player`."""
    appearances = own_appearances(club)
    known = appearances[appearances.player_id.notna() & (appearances.date <= club.today)]
    recent = recent_appearances(known)
    return recent.assign(player=recent.player_id.astype(int))


@remembered
def known_positions(club: Club) -> pd.Series:
    """By player: as listed, or else where the player last played."""
    return club.squad.positions.fillna(recent_line_ups(club).groupby("player").position.last())


@remembered
def recent_form(club: Club) -> pd.DataFrame:
    """As RECENT_FORM, by player. It is empty if the club has no recent record."""
    record = _recent_record(club)
    if record is None or record.days[-1] < club.today - FORM_LASTS:
        return RECENT_FORM.conform(pd.DataFrame())
    players = club.squad.index
    was_out = availability(club).out_on(record.days, players)
    return form_adjustments(record, recent_line_ups(club), players, was_out)


@remembered
def chances_of_starting(club: Club) -> pd.Series:
    """By player, if available: `forecast_starters`, with no known absence held against anyone."""
    record = _recent_record(club)
    if record is None:
        return pd.Series(0.0, club.squad.index)
    excused = excusing(record, availability(club).out_on(record.days, record.players))
    is_keeper = known_positions(club).reindex(record.players).str.startswith("GK").to_numpy(bool)
    return starting_chances(excused, is_keeper).reindex(club.squad.index, fill_value=0)


@remembered
def latest_starts(club: Club) -> pd.DataFrame:
    """The `PlayingRecord.starts` of the latest matches, with a column for each player."""
    record = _recent_record(club)
    if record is None:
        return pd.DataFrame()
    return pd.DataFrame(record.starts, record.days, record.players).tail(LATEST_MATCHES)


@remembered
def _recent_record(club: Club) -> PlayingRecord | None:
    line_ups = recent_line_ups(club)
    return playing_record(line_ups) if len(line_ups) else None
