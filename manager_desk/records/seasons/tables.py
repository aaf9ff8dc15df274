"""The stored seasons and competitions, and what hangs on them."""

from dataclasses import replace
from typing import get_args

import pandas as pd

from manager_desk.engine.columns import Column, Kind
from manager_desk.engine.league.pasted import LEAGUE_TABLE
from manager_desk.engine.league.rules import PlayOffShape, SplitPoints, TieBreaker
from manager_desk.engine.tables import MATCHES
from manager_desk.storage.stored import Stored, always, from_day

_ALIAS = Column("alias", help="The name by which sheets know it")
_SEASON_ID = Column("season_id", Kind.INTEGER, required=True)

SEASONS = Stored(
    "seasons",
    (
        Column("name", label="Season", help="Give two seasons one name to join them", required=True),
        Column("begins", Kind.DATE, help="Matches from this day on are moved into it", required=True),
        Column("ends", Kind.DATE, help="Matches up to this day are moved into it", required=True),
        _ALIAS,  # blank while the name is only a guess
    ),
    "season",
    known=always,
)

RULES = (
    Column("points_for_win", Kind.INTEGER, "Points for a win", low=1, high=10),
    Column("promotion_places", Kind.INTEGER, low=0, high=40),
    Column("play_off_places", Kind.INTEGER, "Play-off places", low=0, high=40),
    Column("relegation_places", Kind.INTEGER, low=0, high=40),
    Column(
        "home_matches",
        Kind.INTEGER,
        help="League matches at home in the whole season. Leave it blank once all the fixtures are listed.",
        low=1,
        high=60,
    ),
    Column(
        "tie_breakers", Kind.CHOICES, "Level on points", "What separates clubs", choices=get_args(TieBreaker)
    ),
    Column(
        "play_off_shape",
        Kind.CHOICE,
        "Play-off ties",
        "The higher-placed club is at home last",
        choices=get_args(PlayOffShape),
    ),
    Column(
        "play_off_guests",
        Kind.INTEGER,
        "Play-off clubs from the division above",
        "From the division above",
        low=0,
        high=8,
    ),
    Column(
        "relegation_play_off_places",
        Kind.INTEGER,
        "Relegation play-off places",
        "Directly above the relegation places",
        low=0,
        high=40,
    ),
    Column(
        "relegation_guests",
        Kind.INTEGER,
        "Play-off clubs from the division below",
        "From the division below",
        low=0,
        high=8,
    ),
    Column(
        "meetings",
        Kind.INTEGER,
        "Times each pair meets",
        "Before any split. Blank goes by the fixtures",
        low=1,
        high=6,
    ),
    Column(
        "top_group",
        Kind.INTEGER,
        "Split: clubs in the upper group",
        "0 if the league does not split",
        low=0,
        high=40,
    ),
    Column("group_meetings", Kind.INTEGER, "Split: meetings in each group", low=1, high=2),
    Column("split_points", Kind.CHOICE, "Split: points are", choices=get_args(SplitPoints)),
)
RULE_NAMES = [column.name for column in RULES]
OPTIONAL_RULES = ("home_matches", "tie_breakers", "meetings")

COMPETITIONS = Stored(
    "competitions",
    (
        _SEASON_ID,
        Column("name", label="Competition", help="Give two competitions one name to join them"),
        replace(MATCHES["kind"], help="Only league matches count in the table", required=True),
        MATCHES["tier"],
        _ALIAS,
        *RULES,
        Column(
            "moved",
            Kind.INTEGER,
            help="1 if the club came up into it, −1 if down, 0 if it stayed",
            low=-1,
            high=1,
        ),
    ),
    "competition",
    known=always,
)

PLACEMENTS = Stored(
    "matches",
    (
        *MATCHES.only("date", "round").columns,
        *(Column(name, Kind.INTEGER) for name in ("home_id", "away_id", "competition_id")),
        replace(MATCHES["kind"], name="stated_kind"),
    ),
    "match",
    known=always,
)
"""The columns of the stored matches that decide, and record, where each belongs."""

PASTED_TABLES = Stored(
    "pasted_tables",
    (
        _SEASON_ID,
        Column("date", Kind.DATE, "Date of the table", "It counts the matches of that day", required=True),
        *LEAGUE_TABLE.columns,
    ),
    known=from_day("date"),
)


def _deductions_known(deductions: pd.DataFrame, day: pd.Timestamp) -> pd.DataFrame:
    return deductions[~(deductions.date.fillna(deductions.entered_on) > day)]


DEDUCTIONS = Stored(
    "deductions",
    (
        _SEASON_ID,
        Column("club", Kind.CLUB, required=True),
        Column("points", Kind.INTEGER, "Points taken", required=True, low=-200, high=200),
        Column("date", Kind.DATE, "From", "A table pasted on or after this day already shows the deduction"),
        Column("entered_on", Kind.DATE, help="Or its season's last day, if it was entered after that"),
    ),
    "deduction",
    known=_deductions_known,
)


def labels_of(competition_ids: pd.Series, competitions: pd.DataFrame, seasons: pd.DataFrame) -> pd.DataFrame:
    """The `season`, `competition`, `kind` and `tier` that go with each of the ids."""
    labels = competitions[["kind", "tier"]].assign(
        competition=competitions.name, season=seasons.name.reindex(competitions.season_id).array
    )
    return labels.reindex(competition_ids).set_axis(competition_ids.index)
