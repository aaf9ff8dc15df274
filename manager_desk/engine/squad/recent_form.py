"""How recent match marks and minutes adjust a rating. Over the `RECENT` matches, the latest weighing most:

    from marks = MARK_WEIGHT × Σ weight × (mark − PAR_MARK) ÷ (Σ weight + PRIOR_MATCHES), within bounds
    from minutes = MOST_FROM_MINUTES × (2 × share of the minutes − 1)

A match that a player missed while ruled out is not one of theirs, so it changes nothing.
The constants are judgements. A mark is held against a fixed par, not the squad's average, so that a better
mark for one player never lowers anyone.
"""

import numpy as np
import pandas as pd

from manager_desk.engine.appearances import PlayingRecord
from manager_desk.engine.columns import Column, Kind, Table

RECENT = 8  # matches
HALF_LIFE = 3  # matches
PAR_MARK = 6.5  # out of ten
MARK_WEIGHT = 2  # of rating for one mark out of ten
PRIOR_MATCHES = 2  # at par, so that one good afternoon counts for little
MOST_FROM_MARKS = 2
MOST_FROM_MINUTES = 1
RECENT_FORM = Table(
    "recent form",
    (
        Column(
            "adjustment", Kind.NUMBER, "Form", "What recent marks and minutes add to the rating", decimals=1
        ),
        Column("from_marks", Kind.NUMBER),
        Column("from_minutes", Kind.NUMBER),
        Column("marked", Kind.INTEGER, help="In how many of the matches the player was given a mark"),
        Column("mean_mark", Kind.NUMBER),
        Column("share", Kind.SHARE, help="Of the minutes; blank for someone ruled out throughout"),
    ),
)


def form_adjustments(
    record: PlayingRecord, marks: pd.DataFrame, players: pd.Index, was_out: np.ndarray | bool = False
) -> pd.DataFrame:
    """As RECENT_FORM, for those players. `marks` has each appearance's `date`, `player` and `rating`.

    `was_out` is the record's days × those players: who was ruled out of each match.
    """
    played = pd.DataFrame(record.time_played, record.days, record.players)
    played = played.reindex(columns=players, fill_value=0)
    counts = ~(played.eq(0) & was_out)
    matches_ago = counts[::-1].cumsum()[::-1] - 1
    weights = (0.5 ** (matches_ago / HALF_LIFE)).where(counts & (matches_ago < RECENT), 0)
    share = (weights * played).sum() / weights.sum()

    given = marks[marks.player.isin(players) & marks.rating.notna()]
    cells = record.days.get_indexer(pd.Index(given.date)), players.get_indexer(pd.Index(given.player))
    given = given.assign(weight=weights.to_numpy()[cells]).query("weight > 0")
    weight = given.weight
    terms = {
        "weight": weight,
        "above_par": weight * (given.rating - PAR_MARK),
        "mark": given.rating,
        "count": 1,
    }
    sums = pd.DataFrame(terms).groupby(given.player).sum().reindex(players, fill_value=0)

    from_marks = MARK_WEIGHT * sums.above_par / (sums.weight + PRIOR_MATCHES)
    form = pd.DataFrame(
        {
            "from_marks": from_marks.clip(-MOST_FROM_MARKS, MOST_FROM_MARKS),
            "from_minutes": MOST_FROM_MINUTES * (2 * share - 1).fillna(0),
            "marked": sums["count"],
            "mean_mark": sums.mark / sums["count"],
            "share": share,
        }
    )
    return RECENT_FORM.conform(form.assign(adjustment=form.from_marks + form.from_minutes))
