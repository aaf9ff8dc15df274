"""Whether a row adds up other rows."""

from collections.abc import Iterable

import numpy as np

from manager_desk.sheets.forms.bank.money import is_same

MOST_SUBTOTALS = 60  # that one total may take in


def adds_up(figures: np.ndarray, at: np.ndarray, columns: Iterable[np.ndarray], least: int = 1) -> np.ndarray:
    """For the rows `at`, whether each of the `figures` is a sum of at least `least` rows of some column.

    It may be the column's net, its money in or its money out. It may cover the rows since an earlier
    total, those up to the next one, all those above, or the whole sheet. Signs are ignored.
    """
    found = np.zeros(len(at), bool)
    for column in columns:
        amounts = np.nan_to_num(column)
        amounts[at] = 0
        for part in (amounts, amounts.clip(min=0), amounts.clip(max=0)):
            is_sum = is_same(np.abs(_spans(part, at)), np.abs(figures))
            found |= (is_sum & (_spans(part != 0, at) >= least)).any(axis=0)
    return found


def _spans(amounts: np.ndarray, at: np.ndarray) -> np.ndarray:
    """For each span that a total may cover, the sum at each total. Totals in a block share their spans."""
    running = np.cumsum(amounts, dtype=float)
    block = np.cumsum(np.diff(at, prepend=-2) > 1) - 1
    above = running[at]
    edges = np.concatenate([[0], above[np.unique(block, return_index=True)[1]], running[-1:]])
    whole = np.full(len(at), running[-1])
    since = [above - edges[(block - back).clip(0)] for back in range(min(block[-1] + 1, MOST_SUBTOTALS))]
    return np.array([*since, edges[block + 2] - above, above, whole])
