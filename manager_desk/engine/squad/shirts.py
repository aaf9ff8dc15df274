"""A team as rows, one to a shirt: the places of the formation in order, and then the bench."""

import pandas as pd

from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.squad.football import PLACES
from manager_desk.engine.squad.ratings import RATING

SHIRTS = Table(
    "team sheet",
    (
        Column("formation", required=True),
        Column("place", Kind.CHOICE, choices=tuple(PLACES)),  # blank on the bench
        Column("player_id", Kind.INTEGER),  # blank, like the name, where a place is empty
        Column("name"),
        RATING,
    ),
)


def starters(shirts: pd.DataFrame) -> pd.DataFrame:
    return shirts[shirts.place.notna() & shirts.name.notna()]


def empty_places(shirts: pd.DataFrame) -> list[str]:
    return shirts.place[shirts.name.isna()].tolist()


def unable_to_play(shirts: pd.DataFrame, available: pd.Index) -> list[str]:
    """The names on the sheet of those who are not among the `available` ids."""
    return shirts.name[shirts.name.notna() & ~shirts.player_id.isin(available)].tolist()
