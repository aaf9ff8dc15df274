"""Who played and who scored. For the ids that the frames carry, see `linking`."""

from dataclasses import replace

import pandas as pd

from manager_desk.engine import tables
from manager_desk.engine.names import name_key
from manager_desk.records.linking import LinkedRows, OwnRows
from manager_desk.records.training import OWN_TRAINING
from manager_desk.storage.change import Change
from manager_desk.storage.stored import Stored, always, from_day

APPEARANCES = Stored.of(tables.APPEARANCES, known=from_day("date"), rows=LinkedRows)
"""Line-ups, of any club. An unused substitute has no minutes and did not start."""

SCORERS = Stored.of(tables.SCORERS, known=from_day("date"), rows=LinkedRows)
"""Goals that are known without a line-up, and the opponents' own goals."""

SEASON_TOTALS = Stored.of(tables.SEASON_TOTALS, known=always, rows=LinkedRows)
"""Totals without dates. They stand in for a season's appearances, and are never added to them."""

OWN_APPEARANCES = replace(APPEARANCES, rows=OwnRows)
OWN_SCORERS = replace(SCORERS, rows=OwnRows)
OWN_SEASON_TOTALS = replace(SEASON_TOTALS, rows=OwnRows)


def transfer_record(change: Change, names: pd.Series, *, keep: int, drop: int) -> None:
    """Give one player's record to another. `names` has both players' names, by id.

    Where both have a row for one day or season, `drop`'s only fills the blanks of `keep`'s.
    """
    for table in (OWN_APPEARANCES, OWN_SCORERS, OWN_SEASON_TOTALS, OWN_TRAINING):
        rows = change.read(table)
        by_name = (
            rows.player.fillna("").map(name_key).map({name_key(names[who]): who for who in (drop, keep)})
        )
        owner = rows.player_id.fillna(by_name.astype("float64"))
        both = pd.concat([rows[owner == keep], rows[owner == drop]])
        occasion = both.groupby(list(both.filter(["date", "season", "competition"])), dropna=False).ngroup()
        merged = both.groupby(occasion).bfill()[~occasion.duplicated()]
        change.delete(table, both.index.difference(merged.index))
        change.update(table, merged.assign(player_id=keep, player=names[keep]))
    line_ups = change.read(OWN_APPEARANCES)
    change.update(APPEARANCES, line_ups.loc[line_ups.replaced_id == drop, []].assign(replaced_id=keep))
