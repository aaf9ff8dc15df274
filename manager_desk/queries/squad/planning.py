"""The squad beyond the next match: its depth, its ages, its wages and its progress."""

import pandas as pd

from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.squad.football import PLACES
from manager_desk.engine.squad.planning import RATING_HISTORY, Cover, Depth, depth_chart, going_wage
from manager_desk.engine.squad.ranking import RankingBasis
from manager_desk.engine.squad.ratings import RATING, rate
from manager_desk.queries.squad.assessment import assess
from manager_desk.queries.squad.ranking import ranking
from manager_desk.queries.squad.team import strongest_team
from manager_desk.records.club import Club, remembered
from manager_desk.records.players import PAST_MARKS

_WAGE = Column("wage", Kind.MONEY, decimals=0)
WAGES = Table(
    "wages",
    (
        Column("name"),
        RATING,
        _WAGE,
        Column(
            "going", Kind.MONEY, "Going rate", "What such a rating is usually paid in this squad", decimals=0
        ),
    ),
)


@remembered
def depths(club: Club) -> list[Depth]:
    squad = assess(club)
    ranked, lineup = strongest_team(club)
    if ranking(club).basis is RankingBasis.MARKS:
        return depth_chart(squad.candidates.among(ranked.ids), lineup, squad.standard.threshold)
    return depth_chart(ranked, lineup, None)


def positions_with(club: Club, *covers: Cover) -> list[str]:
    """Each once, in the order of the formation."""
    return list(
        dict.fromkeys(PLACES[depth.place].position for depth in depths(club) if depth.cover in covers)
    )


def players_by_age(club: Club) -> pd.DataFrame:
    """The assessed players whose age is known, with whether each `starts` in the strongest team."""
    players = assess(club).players.dropna(subset="age")
    return players.assign(starts=players.index.isin(strongest_team(club)[1].picks.values()))


def paid_players(club: Club) -> pd.DataFrame:
    """As WAGES: those who have both a rating and a wage."""
    players = assess(club).rated.loc[lambda rated: rated.wage > 0]
    return WAGES.conform(
        players.assign(going=going_wage(players.rating, players.wage)) if len(players) else players
    )


@remembered
def rating_history(club: Club) -> pd.DataFrame:
    """As RATING_HISTORY: every dated set of marks, rated at the present position by the present method."""
    squad = assess(club)
    past = club.table(PAST_MARKS).astype({"player_id": int})
    past = past.join(squad.rated[["name", "positions"]], on="player_id", how="inner")
    past["rating"] = rate(past, squad.standard.method).own.rating
    present = squad.rated.assign(player_id=squad.rated.index).fillna({"marked_on": club.today})
    if (
        club.desk.as_of
    ):  # the marks of that day may be among the past ones, or be standing in from a later day
        present["marked_on"] = present.marked_on.mask(present.marked_on > club.today, club.today)
    history = pd.concat([past[RATING_HISTORY.names], present[RATING_HISTORY.names]]).dropna()
    return history.drop_duplicates(["player_id", "marked_on"], keep="last").sort_values(
        "marked_on", kind="stable"
    )
