"""Each player's totals by season and competition. A blank count was never recorded, and is not nought."""

import pandas as pd

from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.league.guessing.seasons import season_key
from manager_desk.engine.squad.record import player_keys
from manager_desk.engine.tables import SEASON_TOTALS

COUNTS = ["played", "starts", "minutes", "goals", "assists", "yellow", "red"]
TALLIES = Table(
    "tallies",
    (
        Column("key", help="As `player_keys` gives it"),
        Column("player_id", Kind.INTEGER),
        *SEASON_TOTALS.only("player", "season", "competition", *COUNTS).columns,
        Column("unsure_starts", Kind.INTEGER, help="In how many matches the player may have started"),
        Column("timed", Kind.INTEGER, help="In how many matches the minutes are known"),
        Column("marked", Kind.INTEGER, help="In how many matches a mark was given"),
        Column("marks", Kind.NUMBER, help="Their sum"),
        Column("is_friendly", Kind.FLAG),
        Column("is_undated", Kind.FLAG, help="It comes from a season's totals, and not from its matches"),
    ),
)
_SUMS = [*COUNTS, "unsure_starts", "timed", "marked", "marks"]


def tally(line_ups: pd.DataFrame, deeds: pd.DataFrame, undated: pd.DataFrame) -> pd.DataFrame:
    """`TALLIES` from the club's own appearances, its `deeds` and its `SEASON_TOTALS`.

    The deeds are its `fullest_scorers`, and the cards of matches without a line-up.
    A player's season comes from its matches or from its totals, whichever counts more matches, never both.
    """
    played = line_ups[line_ups.played]
    by_match = [
        played.assign(
            played=1,
            starts=played.started,
            unsure_starts=played.started.isna(),
            goals=played.goals * 0,  # which the scorers have, along with those of matches without a line-up
            marked=played.rating.notna(),
            marks=played.rating,
        ),
        deeds.dropna(subset="player"),
    ]
    dated = pd.concat([_tallies(rows.assign(is_friendly=rows.kind == "friendly")) for rows in by_match])
    spellings = {season_key(name): name for name in dated.season.unique()}
    listed = _tallies(undated.assign(is_undated=True))
    listed["season"] = listed.season.map(season_key).replace(spellings).astype("str")
    sources = (
        dated[~dated.is_friendly],
        listed[listed.competition.notna()],
        listed[listed.competition.isna()],
    )
    every = pd.concat([_fullest(*sources), dated[dated.is_friendly]])
    labels = [name for name in TALLIES.names if name not in _SUMS]
    return TALLIES.conform(every.groupby(labels, dropna=False, as_index=False)[_SUMS].sum(min_count=1))


def added_up(tallies: pd.DataFrame, by: list[str]) -> pd.DataFrame:
    """The `COUNTS` for each value of those columns, with the mean `rating` of the matches `marked`.

    `timed` is blank throughout unless the minutes leave out some match that was played.
    `unsure_starts` is blank where there are none, and throughout if no start at all is known.
    """
    sums = tallies.groupby(by, dropna=False)[_SUMS].sum(min_count=1)
    is_partial = bool((sums.timed < sums.played).any())
    return sums[[*COUNTS, "marked"]].assign(
        unsure_starts=sums.unsure_starts.where((sums.unsure_starts > 0) & bool(sums.starts.any())),
        timed=sums.timed.where(sums.minutes.notna() & is_partial),
        rating=sums.marks / sums.marked,
    )


def _tallies(rows: pd.DataFrame) -> pd.DataFrame:
    tallies = TALLIES.conform(rows.assign(key=player_keys(rows)))
    return tallies.assign(timed=tallies.played.where(tallies.minutes.notna(), 0))


def _fullest(*sources: pd.DataFrame) -> pd.DataFrame:
    """For each player and season, the rows of the source with most matches, or else most goals."""
    rows = pd.concat([each.assign(source=number) for number, each in enumerate(sources)], ignore_index=True)
    sizes = rows.groupby(["key", "season", "source"], as_index=False)[["played", "goals"]].sum()
    best = sizes.sort_values(["played", "goals", "source"], ascending=[False, False, True])
    return rows.merge(best.drop_duplicates(["key", "season"])[["key", "season", "source"]])
