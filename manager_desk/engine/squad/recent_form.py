"""How recent match marks and minutes adjust a rating. Over the `RECENT` matches, the latest weighing most:

    from marks = MARK_WEIGHT × Σ weight × (mark − PAR_MARK) ÷ (Σ weight + PRIOR_MATCHES), within bounds
    from minutes = MOST_FROM_MINUTES × (2 × share of the minutes − 1)

The constants are judgements. A mark is held against a fixed par, not the squad's average, so that a better
mark for one player never lowers anyone.
"""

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
        Column("share", Kind.SHARE, help="Of the minutes"),
    ),
)


def form_adjustments(record: PlayingRecord, marks: pd.DataFrame, players: pd.Index) -> pd.DataFrame:
    """As RECENT_FORM, for those players. `marks` has each appearance's `date`, `player` and `rating`."""
    days = record.days[-RECENT:]
    weights = pd.Series([0.5 ** (ago / HALF_LIFE) for ago in reversed(range(len(days)))], days)
    share = pd.Series(weights.to_numpy() @ record.time_played[-RECENT:] / weights.sum(), record.players)
    share = share.reindex(players, fill_value=0)

    given = marks[marks.date.isin(days) & marks.rating.notna()]
    weight = given.date.map(weights).astype(float)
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
            "from_minutes": MOST_FROM_MINUTES * (2 * share - 1),
            "marked": sums["count"],
            "mean_mark": sums.mark / sums["count"],
            "share": share,
        }
    )
    return RECENT_FORM.conform(form.assign(adjustment=form.from_marks + form.from_minutes))
