"""One player's record: by season and competition, and match by match."""

from dataclasses import dataclass, replace

import pandas as pd

from manager_desk.charts.canvas import Chart
from manager_desk.charts.squad.record import recent_matches
from manager_desk.controllers.sections import TitledTable
from manager_desk.controllers.squad.record import LINE_UP, in_words
from manager_desk.controllers.squad.totals import COUNTED, filled_in
from manager_desk.engine.columns import Column, Table
from manager_desk.engine.squad.totals import added_up
from manager_desk.engine.tables import APPEARANCES
from manager_desk.formats import counted
from manager_desk.queries.squad.record import own_appearances
from manager_desk.queries.squad.totals import recorded_seasons, tallies
from manager_desk.records.club import Club

CHARTED_MATCHES = 20
SEASONS = Table("player's seasons", (Column("season"), Column("competition"), *COUNTED))
MATCHES = Table(
    "player's matches",
    (
        replace(APPEARANCES["date"], help=""),
        APPEARANCES["opponent"],
        *LINE_UP.only("part", "minutes", "goals", "assists", "cards", "rating").columns,
    ),
    "appearance",
)


@dataclass(frozen=True)
class Career:
    chart: Chart | None
    seasons: TitledTable
    matches: TitledTable  # indexed by the stored appearances' ids, with `match_id`


def career(club: Club, player: int) -> Career:
    every = own_appearances(club)
    own = in_words(every[every.player_id == player], club.squad.name)
    latest_first = own.assign(match_id=own.match_id.astype("Int64"))[::-1]
    return Career(
        _chart(every, own) if len(own) else None,
        _seasons(club, player),
        TitledTable("Every match", filled_in(MATCHES, latest_first), latest_first),
    )


def _seasons(club: Club, player: int) -> TitledTable:
    """The latest first. Several lines are added up in a last, which leaves out friendlies."""
    own = tallies(club)
    own = own[own.player_id == player]
    order = {season: number for number, season in enumerate(recorded_seasons(club))}
    rows = added_up(own, ["season", "competition"]).reset_index()
    rows = rows.assign(order=rows.season.map(order)).sort_values(["order", "played"], ascending=[True, False])
    if len(rows) > 1 and not own.is_friendly.all():
        total = added_up(own[~own.is_friendly], ["key"])
        note = "Without friendlies" if own.is_friendly.any() else None
        rows = pd.concat([rows, total.assign(season="In all", competition=note)], ignore_index=True)
    return TitledTable("By season and competition", filled_in(SEASONS, rows), rows)


def _chart(every: pd.DataFrame, own: pd.DataFrame) -> Chart:
    """Of the club's matches since the player's first, so that those missed show as gaps."""
    matches = every.drop_duplicates("date").set_index("date")[["opponent", "match_id"]]
    matches = matches[matches.index >= own.date.min()].tail(CHARTED_MATCHES)
    parts = own.drop_duplicates("date").set_index("date")
    summaries = pd.Series([_summary(row) for _, row in parts.iterrows()], parts.index, "str")
    shown = matches.join(parts[["minutes", "goals", "rating"]])
    shown["played"] = parts.played.reindex(shown.index, fill_value=False)
    return recent_matches(
        shown.assign(summary=summaries.reindex(shown.index).fillna("Did not play")).reset_index()
    )


def _summary(row: pd.Series) -> str:
    counts = {"minutes": "minute", "goals": "goal", "assists": "assist"}
    deeds = [counted(int(row[name]), word) for name, word in counts.items() if row[name] > 0]
    return ", ".join(filter(None, [row.part, *deeds, row.cards.lower()]))
