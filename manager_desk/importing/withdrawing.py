"""What becomes of the stored rows whose origins a sheet replaces: they move, go or stay."""

from dataclasses import replace

import numpy as np
import pandas as pd

from manager_desk.engine.columns import Table
from manager_desk.engine.squad.match_record import COUNTS
from manager_desk.importing.comparison import Withdrawal, same_cells
from manager_desk.importing.replacing import FIGURES
from manager_desk.records.appearances import APPEARANCES
from manager_desk.records.ledger import LEDGER

FEW_COUNTS = 2  # cells; if more go and leave none, their column has probably been taken out


def with_lapsed_counts(rows: pd.DataFrame, ids: pd.Series, origins: pd.DataFrame) -> pd.DataFrame:
    """A blank is nil where this sheet once had a goal or a card, as when it was given to the wrong player."""
    counts = rows[list(COUNTS)]
    said = origins[origins.is_own].groupby("row_id")[list(COUNTS)].last().reindex(ids).set_axis(ids.index)
    has_lapsed = (said.reindex(rows.index) > 0) & counts.isna()
    has_lapsed &= counts.notna().any() | (has_lapsed.sum() <= FEW_COUNTS)
    return rows.assign(**{name: counts[name].mask(has_lapsed[name], 0) for name in COUNTS})


def moving_rows(
    table: Table, replaced: pd.DataFrame, unpaired: pd.DataFrame, stored: pd.DataFrame, taken: pd.Series
) -> pd.Series:
    """The ids of the stored rows that move. An amount that shares its row with another sheet's cannot."""
    moving = replaced[replaced.moved_to.isin(unpaired.index) & ~replaced.row_id.isin(taken)]
    moving = moving.drop_duplicates("row_id").drop_duplicates("moved_to")
    ids = pd.Series(moving.row_id.to_numpy(), moving.moved_to.to_numpy("int64"))
    if table is not LEDGER:
        return ids
    held = stored.loc[pd.Index(ids)].filter(FIGURES)
    given = unpaired.loc[ids.index].filter(FIGURES)
    return ids[~(held.notna().to_numpy() & given.isna().to_numpy()).any(axis=1)]


def withdrawn_rows(
    table: Table,
    replaced: pd.DataFrame,
    unpaired: pd.DataFrame,
    origins: pd.DataFrame,
    is_typed: pd.DataFrame,
) -> Withdrawal:
    """A row that another sheet also gave stays, unless it has moved."""
    elsewhere = origins[~origins.is_own & ~origins.index.isin(replaced.index)]
    going = replaced.row_id[replaced.moved_to.notna() | ~replaced.row_id.isin(elsewhere.row_id)]
    gone = unpaired[unpaired.index.isin(going)]
    is_kept = is_typed.any(axis="columns")[gone.index]
    withdrawal = Withdrawal(removed=gone[~is_kept], kept=gone[is_kept])
    if table is not APPEARANCES:
        return withdrawal
    staying = unpaired[unpaired.index.isin(replaced.row_id)].drop(gone.index)
    return replace(withdrawal, cleared=_unsupported_counts(staying, elsewhere, is_typed))


def _unsupported_counts(
    staying: pd.DataFrame, elsewhere: pd.DataFrame, is_typed: pd.DataFrame
) -> pd.DataFrame:
    """The goals and cards that neither the user nor any other sheet gave."""
    cleared = []
    for name in COUNTS:
        is_given = staying.index.isin(elsewhere.row_id[elsewhere[name] > 0]) | is_typed[name][staying.index]
        cleared.append(staying[(staying[name] > 0) & ~is_given].assign(figure=name))
    return pd.concat(cleared)


def withdrawn_figures(
    replaced: pd.DataFrame, stored: pd.DataFrame, ids: pd.Series, after: pd.DataFrame, is_typed: pd.DataFrame
) -> Withdrawal:
    """A figure goes if it still stands as the sheet gave it. Its row goes with the last of its figures."""
    replaced = replaced[replaced.row_id.to_numpy() != ids.reindex(replaced.moved_to).to_numpy()]
    left = stored[list(FIGURES)].copy()
    left.update(after[list(FIGURES)])
    cleared = []
    kept = []
    for figure in FIGURES:
        said = replaced[replaced.figure == figure].set_index("row_id")[figure]
        is_as_said = same_cells(LEDGER[figure], said, stored[figure][said.index])
        going = said.index[is_as_said].unique()
        left.loc[going, figure] = np.nan
        cleared.append(stored.loc[going].assign(figure=figure))
        kept += said.index[is_typed[figure][said.index]].tolist()
    touched = pd.concat(cleared)
    is_empty = left.loc[touched.index].isna().all(axis="columns").to_numpy()
    return Withdrawal(
        stored.loc[touched.index[is_empty].unique()], touched[~is_empty], stored.loc[sorted(set(kept))]
    )
