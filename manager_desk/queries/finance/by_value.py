"""An argument for a remembered query that is told apart by its contents."""

from typing import Generic, TypeVar

import numpy as np
import pandas as pd

T = TypeVar("T", np.ndarray, pd.DataFrame)


class ByValue(Generic[T]):
    """Most edits of the books leave a slow step's input as it was, though the query that gives it ran again.

    Given this in place of reading the input itself, the slow step is not repeated.
    """

    def __init__(self, value: T) -> None:
        self.value: T = value
        if isinstance(value, pd.DataFrame):
            self._key: tuple[object, bytes] = (
                tuple(value.columns),
                pd.util.hash_pandas_object(value).to_numpy().tobytes(),
            )
        else:
            self._key = value.shape, value.tobytes()

    def __hash__(self) -> int:
        return hash(self._key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ByValue) and self._key == other._key
