"""A club's results counted up: at home and away, and in each competition."""

import pandas as pd

from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.league.season import is_rearranged

TALLY = Table(
    "tally",
    (
        *(Column(name, Kind.INTEGER) for name in ("played", "won", "drawn", "lost")),
        Column("scored", Kind.INTEGER, "For"),
        Column("conceded", Kind.INTEGER, "Against"),
    ),
)


def outcomes(log: pd.DataFrame) -> pd.Series:
    """1, 0 or −1 for the club, in each match of a `club_log` that has a result. A shoot-out is a draw."""
    return log.outcome.where(log.at_home, -log.outcome).dropna().astype(int)


def tally(log: pd.DataFrame) -> dict[str, int]:
    """A row of `TALLY`. As in the table, it counts a score that the league has set."""
    results = outcomes(log)
    home = log.home_goals.fillna(log.awarded_home_goals)
    away = log.away_goals.fillna(log.awarded_away_goals)
    return {
        "played": len(results),
        "won": int((results == 1).sum()),
        "drawn": int((results == 0).sum()),
        "lost": int((results == -1).sum()),
        "scored": int(home.where(log.at_home, away).sum()),
        "conceded": int(away.where(log.at_home, home).sum()),
    }


def home_and_away(log: pd.DataFrame) -> pd.DataFrame:
    """`TALLY`, with the rows "all", "home" and "away"."""
    parts = {"all": log, "home": log[log.at_home], "away": log[~log.at_home]}
    return pd.DataFrame([tally(part) for part in parts.values()], list(parts))


def by_competition(log: pd.DataFrame) -> pd.DataFrame:
    """By competition id, the league first: its `competition`, `kind`, `TALLY` and mean home `crowd`."""
    groups = dict(list(log.groupby("competition_id", sort=False)))
    counts = pd.DataFrame([tally(each) for each in groups.values()], list(groups), TALLY.names)
    crowds = log[log.at_home & (log.attendance > 0)].groupby("competition_id").attendance.mean()
    names = log.drop_duplicates("competition_id").set_index("competition_id")[["competition", "kind"]]
    rows = names.join(counts).assign(crowd=crowds.reindex(names.index))
    order = (rows.kind == "friendly").astype(int) - (rows.kind == "league")
    return rows.loc[order.sort_values(kind="stable").index]


def other_meetings(log: pd.DataFrame, match: pd.Series) -> pd.DataFrame:
    """With the same side in the same competition. A match that was put off and listed again counts once."""
    competition = log[log.competition_id == match.competition_id]
    listed = competition[~is_rearranged(competition)]
    return listed[(listed.opponent == match.opponent) & (listed.index != match.name)]
