"""A team as rows, one to a shirt: the places of the formation in order, and then the bench."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count

import numpy as np
import pandas as pd

from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.squad.football import BENCH, FORMATIONS, NUMBER_ORDER, PLACE_NUMBERS, PLACES
from manager_desk.engine.squad.lineup import Candidates
from manager_desk.engine.squad.ratings import RATING
from manager_desk.engine.squad.team import Side

SHIRTS = Table(
    "team sheet",
    (
        Column("formation", required=True),
        Column("place", Kind.CHOICE, choices=tuple(PLACES)),  # blank on the bench
        Column("player_id", Kind.INTEGER),  # blank, like the name, where a place is empty
        Column("name"),
        Column("number", Kind.INTEGER, "No.", low=0, high=999),
        Column("captain", Kind.FLAG),
        RATING,
    ),
)


def shirts_of(side: Side, players: pd.DataFrame, rated: Candidates, captains: Sequence[int]) -> pd.DataFrame:
    """As SHIRTS. The armband goes to the first of `captains` who starts.

    `players` gives each one's `name`, own `shirt` and `rating`. A starter has the rating at that place.
    """
    places = [*FORMATIONS[side.formation], *[None] * len(side.bench)]
    wearers = [*map(side.picks.get, FORMATIONS[side.formation]), *side.bench]
    captain = next((player for player in captains if player in side.picks.values()), np.nan)
    ratings = players.rating.to_dict() | {who: rated.at(who, place)[0] for place, who in side.picks.items()}
    names = players.name.to_dict()
    numbers = shirt_numbers(side, players.shirt)
    rows = {
        "formation": pd.array([side.formation] * len(places), "str"),
        "place": pd.array(places, "str"),
        "player_id": np.array(wearers, float),
        "name": pd.array([names.get(player) for player in wearers], "str"),
        "number": np.array([None if player is None else numbers[player] for player in wearers], float),
        "captain": [player == captain for player in wearers],
        "rating": np.array([ratings.get(player) for player in wearers], float),
    }
    return pd.DataFrame(rows)


def shirt_numbers(side: Side, own_numbers: pd.Series) -> dict[int, int]:
    """A player keeps their own number. The others take their place's if it is free, or else a spare."""
    owned = dict(zip(own_numbers.dropna().index, own_numbers.dropna().astype(int), strict=True))
    places = side.places
    in_order = sorted(places, key=lambda player: [*NUMBER_ORDER, BENCH].index(places[player]))
    for player in in_order:
        usual = PLACE_NUMBERS.get(places[player])
        if usual and usual not in owned.values():
            owned.setdefault(player, usual)
    spare = (number for number in count(1) if number not in owned.values())
    return {player: owned[player] if player in owned else next(spare) for player in in_order}


def sides_by_match(sheets: pd.DataFrame) -> dict[int, Side]:
    """From rows as SHIRTS, each with its `match_id`."""
    worn: defaultdict[tuple[int, str], dict[int, str]] = defaultdict(dict)
    for match, formation, place, player in sheets[["match_id", "formation", "place", "player_id"]].to_numpy():
        places = worn[int(match), formation]
        if pd.notna(player):
            places[int(player)] = place if place in PLACES else BENCH
    return {
        match: Side.of(
            formation,
            {place: player for player, place in places.items()},
            [player for player, place in places.items() if place == BENCH],
        )
        for (match, formation), places in worn.items()
    }


def starters(shirts: pd.DataFrame) -> pd.DataFrame:
    return shirts[shirts.place.notna() & shirts.name.notna()]


def empty_places(shirts: pd.DataFrame) -> list[str]:
    return shirts.place[shirts.name.isna()].tolist()
