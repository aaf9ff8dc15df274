"""A small club with no marks, whose first eleven players have started every match."""

import pandas as pd

from manager_desk.records.appearances import APPEARANCES
from manager_desk.records.club import Club
from manager_desk.records.edits import Edit
from manager_desk.records.matches import MATCHES
from manager_desk.records.players import PLAYERS

REGULARS = ["GK", "RB", "CB", "CB", "LB", "RM", "CM", "CM", "LM", "ST", "ST"]
RESERVES = ["GK", "CB", "LB", "CM", "ST"]
FIRST_ELEVEN = set(range(1, 12))
CENTRE_BACK = 3
RESERVE_CENTRE_BACK = 13
PLAYED = 8
COMING = [9, 10, 11, 12]  # the matches' ids


def load_record(desk, cards=(), **columns):
    """`cards` holds such as (match, player, "red"), by id. `columns` are added to the players."""
    positions = REGULARS + RESERVES
    players = pd.DataFrame(
        {"name": [f"Player {n + 1}" for n in range(len(positions))], "positions": positions}
    )
    days = pd.Timestamp(desk.today) + pd.to_timedelta(
        [7 * week + 3 for week in range(-PLAYED, len(COMING))], "D"
    )
    matches = pd.DataFrame({"date": days, "kind": "league", "season": "This season"})
    rivals = "Rival " + matches.index.astype(str)
    is_home = matches.index % 2 == 0
    name = Club(desk).name
    matches = matches.assign(home=rivals.where(~is_home, name), away=rivals.where(is_home, name))
    matches.loc[: PLAYED - 1, ["home_goals", "away_goals"]] = 1
    appearances = pd.DataFrame(
        {"date": day, "player": player, "started": 1, "minutes": 90, "yellow": 0, "red": 0}
        for day in days[:PLAYED]
        for player in players.name[:11]
    )
    for match, player, card in cards:
        appearances.loc[11 * (match - 1) + player - 1, card] += 1

    def add(change):
        change.add(PLAYERS, players.assign(**columns))
        change.add(MATCHES, matches)
        change.add(APPEARANCES, appearances)

    desk.apply(Edit("Load", add))
    return Club(desk)
