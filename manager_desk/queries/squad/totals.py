"""The squad's totals, form and training, by season and competition."""

import pandas as pd

from manager_desk.engine.league.guessing.seasons import season_key
from manager_desk.engine.squad.record import player_keys, seasons_of_days
from manager_desk.engine.squad.totals import added_up, tally
from manager_desk.queries.squad.record import linked, loose_cards, own_appearances, register, scorer_rows
from manager_desk.records.appearances import OWN_SEASON_TOTALS
from manager_desk.records.club import Club, remembered
from manager_desk.records.seasons.tables import SEASONS

FORM_MATCHES = 6


@remembered
def tallies(club: Club) -> pd.DataFrame:
    """As `TALLIES`. As of an earlier day, undated totals count only for the seasons before that day's."""
    undated = linked(club, OWN_SEASON_TOTALS)
    if club.desk.as_of:
        (season,) = seasons_of_days(pd.Series([club.today]), club.stored(SEASONS))
        undated = undated.loc[[season_key(name) < season_key(season) for name in undated.season]]
    listed = pd.concat([scorer_rows(club), loose_cards(club).drop(columns="played")])
    return tally(_named(own_appearances(club)), _named(listed), undated)


def recorded_seasons(club: Club) -> list[str]:
    """The latest first."""
    return sorted(tallies(club).season.unique(), key=season_key, reverse=True)


def chosen_tallies(club: Club, season: str | None, competition: str | None) -> pd.DataFrame:
    """With no season, of all. With no competition, of all but friendlies, unless there is no other."""
    rows = tallies(club)
    rows = rows if season is None else rows[rows.season == season]
    if competition is not None:
        return rows[rows.competition == competition]
    return rows if rows.is_friendly.all() else rows[~rows.is_friendly]


@remembered
def squad_totals(club: Club, season: str | None, competition: str | None = None) -> pd.DataFrame:
    """As `added_up` gives them, with `player` and `player_id`, by `player_keys`."""
    rows = chosen_tallies(club, season, competition)
    return added_up(rows, ["key"]).join(rows.groupby("key")[["player", "player_id"]].first())


def latest_totals(club: Club) -> pd.DataFrame:
    """`squad_totals` of the latest recorded season, by player id."""
    totals = squad_totals(club, next(iter(recorded_seasons(club)), None)).dropna(subset="player_id")
    return totals.set_axis(totals.player_id.astype("int64"))


@remembered
def recent_marks(club: Club, season: str | None, competition: str | None) -> pd.Series:
    """Each player's last few marks in the matches that the totals count, as a list, by `player_keys`."""
    rows = _chosen_appearances(club, season, competition).dropna(subset="rating")
    rows = rows.assign(key=player_keys(rows)).groupby("key").tail(FORM_MATCHES)
    return rows.groupby("key").rating.agg(list)


@remembered
def recent_minutes(club: Club, season: str | None, competition: str | None) -> pd.Series:
    """Each player's minutes in the last few matches that were timed, as a list, by `player_keys`.

    An unused substitute's 0 does not make a match timed, and unknown minutes are left out of a list.
    """
    rows = _chosen_appearances(club, season, competition)
    timed = rows.date[rows.minutes > 0].drop_duplicates()
    rows = rows[rows.date.isin(timed.tail(FORM_MATCHES))]
    minutes = rows.minutes.groupby([player_keys(rows), rows.date]).max().unstack(fill_value=0)
    return pd.Series(minutes.stack()).dropna().groupby(level=0).agg(list)


@remembered
def training_shares(club: Club, season: str | None) -> pd.Series:
    """The share of that season's sessions that each player attended, by `player_keys`."""
    rows = register(club)
    rows = _of_season(rows.assign(season=seasons_of_days(rows.date, club.stored(SEASONS))), season)
    return rows.attended.groupby(player_keys(rows)).mean()


def _chosen_appearances(club: Club, season: str | None, competition: str | None) -> pd.DataFrame:
    """Those behind `chosen_tallies`."""
    rows = _named(_of_season(own_appearances(club), season))
    counted = chosen_tallies(club, season, competition).competition
    return rows[rows.competition.isin(counted)]


def _of_season(rows: pd.DataFrame, season: str | None) -> pd.DataFrame:
    return rows if season is None else rows[rows.season == season]


def _named(rows: pd.DataFrame) -> pd.DataFrame:
    """A competition without a name goes by its kind."""
    return rows.assign(competition=rows.competition.fillna(rows.kind.astype("str").str.capitalize()))
