"""What becomes of the stored rows whose origins a sheet replaces: they move, go or stay."""

import numpy as np
import pandas as pd

from manager_desk.engine.columns import Table
from manager_desk.importing.comparison import Withdrawal, same_cells
from manager_desk.importing.replacing import FIGURES
from manager_desk.records.ledger import LEDGER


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
    replaced: pd.DataFrame, unpaired: pd.DataFrame, origins: pd.DataFrame, is_typed: pd.DataFrame
) -> Withdrawal:
    """A row that another sheet also gave stays, unless it has moved."""
    elsewhere = origins.row_id[~origins.is_own & ~origins.index.isin(replaced.index)]
    going = replaced.row_id[replaced.moved_to.notna() | ~replaced.row_id.isin(elsewhere)]
    gone = unpaired[unpaired.index.isin(going)]
    is_kept = is_typed.any(axis="columns")[gone.index]
    return Withdrawal(removed=gone[~is_kept], kept=gone[is_kept])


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
