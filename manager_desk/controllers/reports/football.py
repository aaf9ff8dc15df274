"""Results, the table and the players' record, as every paper sets them out."""

from typing import NamedTuple

import pandas as pd

from manager_desk.controllers.answers import Figure
from manager_desk.controllers.league.scorers import scorers_text
from manager_desk.controllers.league.table import STANDINGS, deduction_notes, standing, standings
from manager_desk.controllers.league.wording import competition_name, place_in_words, result_in_words
from manager_desk.controllers.sections import TitledTable
from manager_desk.controllers.squad.totals import TOTALS, filled_in
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.league.matches import fixtures_from
from manager_desk.engine.league.movement import settled_move
from manager_desk.engine.league.tallies import outcomes, tally
from manager_desk.formats import counted, ordinal
from manager_desk.queries.league.calendar import league_is_over
from manager_desk.queries.league.seasons import current_season, season_settings, settings_by_season
from manager_desk.queries.league.table import league_season
from manager_desk.queries.own_log import own_log
from manager_desk.queries.squad.totals import squad_totals
from manager_desk.records.club import Club

PLAYERS = TOTALS.only(
    "player", "played", "starts", "unsure_starts", "minutes", "timed", "goals", "assists", "yellow", "red"
)
RESULTS = Table(
    "results",
    (
        Column("day", label="Date"),
        Column("opponent"),
        Column("place", label="At"),
        Column("contest", label="Competition"),
        Column("result"),
        Column("scorers"),
        Column("attendance", Kind.INTEGER, "Crowd"),
    ),
)
FIXTURES = Table(
    "fixtures",
    (*RESULTS.only("day", "opponent", "place", "contest").columns, Column("kickoff", label="Kick-off")),
)


class AverageCrowd(NamedTuple):
    """Of a season's league matches at home."""

    season: str
    people: float
    matches: int


def season_log(club: Club, season: str | None) -> pd.DataFrame:
    log = own_log(club)
    return log[log.season == season]


def latest_season(club: Club) -> str | None:
    """That of the latest result: until a new season has one, there is more to say of the last."""
    log = own_log(club)
    return next(iter(log.season[log.outcome.notna()][-1:]), current_season(club))


def results_sheet(club: Club, title: str, log: pd.DataFrame) -> TitledTable:
    """Of matches that have a result. Print it with only the `result` column toned."""
    rows = _described(club, log).assign(
        result=[result_in_words(match) for _, match in log.iterrows()],
        scorers=log.index.map(scorers_text(club)),
        tone=outcomes(log).map({1: "good", -1: "bad"}),
    )
    return TitledTable(title, RESULTS, rows)


def fixtures_sheet(club: Club, title: str, log: pd.DataFrame) -> TitledTable:
    return TitledTable(title, FIXTURES, _described(club, log))


def record_in_words(log: pd.DataFrame) -> str:
    """Such as "won 3, drew 1 and lost 2, scoring 9 and conceding 7"."""
    return "won {won}, drew {drawn} and lost {lost}, scoring {scored} and conceding {conceded}".format(
        **tally(log)
    )


def league_sheet(club: Club, season: str) -> TitledTable | None:
    """None unless the other clubs' results are known. Zones need the league's own rules."""
    league = league_season(club, season)
    if league.rivals != "known" or not league.table.played.any():
        return None
    settings = season_settings(club, season)
    rows = standings(club, season).rows.drop(columns="tone")
    notes = rows.note if settings.has_rules else rows.club.map(deduction_notes(club, season).get)
    rows = rows.assign(is_ours=rows.club == club.name, note=notes)
    return TitledTable(settings.division or "The league table", STANDINGS, rows)


def is_over(club: Club, season: str) -> bool:
    """The present season's later fixtures may not be listed, so their absence does not end it."""
    has_fixtures = len(fixtures_from(season_log(club, season), club.today))
    return not has_fixtures and (season != current_season(club) or league_is_over(club))


def league_sentence(club: Club, season: str) -> str:
    league = league_season(club, season)
    own = league.own
    if not own.played:
        return f"No league result is recorded for {season}."
    if not is_over(club, season):
        return standing(club, league)
    record = f"{counted(int(own.points), 'point')} from {counted(int(own.played), 'league match')}"
    sentence = f"{club.name} ended {season} with {record}."
    if league.rivals == "known":
        place = f"{ordinal(int(own.position))} of {len(league.table)}"
        sentence = f"{club.name} finished {place} in {season}, with {record}."
    if league.own_ties and (move := settled_move(league)):
        sentence += " They went up by the play-offs." if move > 0 else " They went down in the play-offs."
    return sentence


def league_figure(club: Club, season: str) -> Figure:
    league = league_season(club, season)
    own = league.own
    points = counted(int(own.points), "point")
    matches = counted(int(own.played), "match")
    if not own.played:
        return Figure.unknown("League")
    if league.rivals != "known":
        return Figure("League", points, f"from {matches}")
    place = place_in_words(own).capitalize()
    return Figure("League", f"{place} of {len(league.table)}", f"{points} from {matches}")


def average_crowds(club: Club, season: str | None) -> tuple[AverageCrowd | None, AverageCrowd | None]:
    """Of that season and of the one before, where any crowd is recorded."""
    seasons = list(settings_by_season(club))
    before = dict(zip(seasons[1:], seasons, strict=False)).get(season or "")
    return _average_crowd(club, season), _average_crowd(club, before)


def crowd_figure(club: Club, season: str | None) -> Figure:
    now, before = average_crowds(club, season)
    if now is None:
        return Figure.unknown("Average league crowd")
    formats = club.formats
    note = f"from {counted(now.matches, 'match')}"
    if before:
        note = f"{formats.percent(now.people / before.people - 1, signed=True)} on {before.season}"
    return Figure("Average league crowd", formats.number(now.people), note)


def _average_crowd(club: Club, season: str | None) -> AverageCrowd | None:
    log = season_log(club, season)
    crowds = log.attendance[log.at_home & (log.kind == "league") & (log.attendance > 0)]
    return AverageCrowd(season or "", crowds.mean(), len(crowds)) if len(crowds) else None


def _described(club: Club, log: pd.DataFrame) -> pd.DataFrame:
    return log.assign(
        day=[club.formats.day(day, weekday=True, year=False) for day in log.date],
        place=log.at_home.map({True: "Home", False: "Away"}),
        contest=[competition_name(match) for _, match in log.iterrows()],
    )


def top_scorers(club: Club, season: str | None, count: int) -> TitledTable:
    """That many, and any who are level with the last of them."""
    rows = squad_totals(club, season).loc[lambda each: each.goals > 0].nlargest(count, "goals", keep="all")
    return TitledTable(f"Top scorers, {season}", PLAYERS.only("player", "played", "goals"), rows)


def player_totals(club: Club, season: str) -> TitledTable:
    rows = squad_totals(club, season).sort_values(["played", "goals"], ascending=False)
    return TitledTable("The players", filled_in(PLAYERS, rows), rows.replace(0, float("nan")))
