"""A league table as somebody else has published it."""

from manager_desk.engine.columns import Column, Kind, Table

MOST_MATCHES = 120

LEAGUE_TABLE = Table(
    "league_table",
    (
        Column("club", Kind.CLUB, required=True),
        Column("played", Kind.INTEGER, required=True, low=0, high=MOST_MATCHES),
        *(Column(name, Kind.INTEGER, low=0, high=MOST_MATCHES) for name in ("won", "drawn", "lost")),
        *(Column(name, Kind.INTEGER, low=0, high=9999) for name in ("scored", "conceded")),
        Column("difference", Kind.INTEGER, "Goal difference", low=-9999, high=9999),
        Column("points", Kind.INTEGER, required=True, low=-9999, high=9999),
    ),
    "club",
)
