"""An argument for a remembered query that is told apart by its contents."""

from typing import Generic, TypeVar

import numpy as np
import pandas as pd

T = TypeVar("T")


class ByValue(Generic[T]):
    """Most edits of the books leave a slow step's input as it was, though the query that gives it ran again.

    Given this in place of reading the input itself, the slow step is not repeated.
    """

    def __init__(self, value: T, *parts: object) -> None:
        """`parts` are the frames, arrays and hashable things that a compound value is compared by."""
        self.value: T = value
        self._key = tuple(map(_fingerprint, parts or (value,)))

    def __hash__(self) -> int:
        return hash(self._key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ByValue) and self._key == other._key


def _fingerprint(part: object) -> object:
    if isinstance(part, pd.DataFrame):
        return tuple(part.columns), pd.util.hash_pandas_object(part).to_numpy().tobytes()
    if isinstance(part, np.ndarray):
        return part.shape, part.tobytes()
    return part
