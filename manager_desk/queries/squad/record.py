"""The club's own record: who played, who scored and who trained."""

import pandas as pd

from manager_desk.engine.appearances import is_loose_card, with_starts
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.squad.record import (
    fullest_scorers,
    seasons_of_days,
    with_dismissals,
    with_extra_time,
    with_goals,
)
from manager_desk.engine.tables import APPEARANCES, MATCHES
from manager_desk.queries.own_log import own_log
from manager_desk.records.appearances import OWN_APPEARANCES, OWN_SCORERS
from manager_desk.records.club import Club, remembered
from manager_desk.records.linking import UNLISTED, with_links
from manager_desk.records.seasons.tables import SEASONS
from manager_desk.records.training import OWN_TRAINING
from manager_desk.storage.stored import Stored

OWN_RECORD = Table(
    "own appearances",
    (
        *APPEARANCES.columns,
        *UNLISTED[APPEARANCES],
        *MATCHES.only("season", "competition", "kind").columns,
        Column("played", Kind.FLAG, help="False for a substitute who stayed on the bench"),
    ),
)


@remembered
def own_appearances(club: Club) -> pd.DataFrame:
    """The club's line-ups as `OWN_RECORD`, earliest first.

    `player_id` is blank for someone who is not on the list of players, and `match_id` if the match is not.
    """
    return OWN_RECORD.conform(with_goals(_line_ups(club), scorer_rows(club)))


@remembered
def loose_cards(club: Club) -> pd.DataFrame:
    """The cards of matches without a line-up, as `OWN_RECORD`. Like listed goals, they are no appearances."""
    rows = _listed(club)
    return OWN_RECORD.conform(rows[is_loose_card(rows)])


@remembered
def scorer_rows(club: Club) -> pd.DataFrame:
    """A row for each scorer in each match, with or without a line-up. Own goals have no `player`."""
    return fullest_scorers(_line_ups(club), _placed(club, OWN_SCORERS))


@remembered
def scorers(club: Club) -> dict[int, list[tuple[str | None, int]]]:
    """By match id, each scorer's name and goals, most goals first. None stands for own goals."""
    found: dict[int, list[tuple[str | None, int]]] = {}
    rows = scorer_rows(club).dropna(subset="match_id")
    for match, name, goals in zip(rows.match_id, rows.player, rows.goals, strict=True):
        found.setdefault(int(match), []).append((None if pd.isna(name) else name, int(goals)))
    return found


def overclaimed_matches(club: Club) -> pd.DataFrame:
    """The played matches whose scorers have `claimed` more goals than the score gives, as a `club_log`."""
    log = own_log(club)
    claimed = scorer_rows(club).groupby("match_id").goals.sum().reindex(log.index)
    return log.assign(claimed=claimed)[claimed > log.goals_for]


@remembered
def register(club: Club) -> pd.DataFrame:
    """The training register, earliest first."""
    return linked(club, OWN_TRAINING).sort_values("date", kind="stable")


def linked(club: Club, table: Stored) -> pd.DataFrame:
    """The club's rows with every id that can be found, and each player under the name on the list."""
    rows = with_links(club.table(table), club.squad, own_log(club))
    return rows.assign(player=rows.player_id.map(club.squad.name).astype("str").fillna(rows.player))


@remembered
def _listed(club: Club) -> pd.DataFrame:
    return with_dismissals(_placed(club, OWN_APPEARANCES))


@remembered
def _line_ups(club: Club) -> pd.DataFrame:
    log = own_log(club)
    rows = _listed(club)
    line_ups = with_starts(rows[~is_loose_card(rows)])
    return with_extra_time(line_ups, log.index[log.decided == "extra time"])


def _placed(club: Club, table: Stored) -> pd.DataFrame:
    """With the season, competition and opponent of each row's match, or else the season of its day."""
    rows = linked(club, table).sort_values("date", kind="stable")
    match = own_log(club).reindex(rows.match_id).set_axis(rows.index)
    return rows.assign(
        club=club.name,
        opponent=match.opponent.fillna(rows.opponent) if "opponent" in rows else match.opponent,
        season=match.season.fillna(seasons_of_days(rows.date, club.stored(SEASONS))),
        competition=match.competition,
        kind=match.kind,
    )
