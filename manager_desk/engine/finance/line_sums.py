"""A line, or a weighted sum of lines, by month, quarter or year."""

import numpy as np
import pandas as pd

from manager_desk.engine.finance.projection import Projection


def sum_path(projection: Projection, weights: np.ndarray, starts: np.ndarray, length: int) -> pd.DataFrame:
    """Expected, low and high, by the first month of each span. Blank where the books skip all of it."""
    books = projection.books
    spans = projection.spans(starts, starts + length)
    path = pd.DataFrame(projection.interval(_averaging(projection, weights, length), spans)._asdict(), starts)
    is_skipped = np.isnan(books.values[weights != 0, : books.closed]).all(axis=0)
    path[is_skipped @ spans[: books.closed] >= length / books.step] = np.nan
    return path


def expected_by_span(
    projection: Projection, weights: np.ndarray, starts: np.ndarray, length: int
) -> np.ndarray:
    """Sums × spans, for weights of sums × lines."""
    spans = projection.spans(starts, starts + length)
    return projection.expected(_averaging(projection, weights, length), spans).round(2)


def is_idle(projection: Projection) -> np.ndarray:
    """The lines with nothing in the last two years and nothing to come, unless all are so."""
    books = projection.books
    idle = ~projection.amounts[:, max(0, books.closed - 2 * books.season) :].any(axis=1)
    return np.asarray(idle & ~idle.all())


def _averaging(projection: Projection, weights: np.ndarray, length: int) -> np.ndarray:
    """A level, such as the number of members, is averaged over a span where anything else is added up."""
    return weights * np.where(projection.books.lines.kind == "level", projection.books.step / length, 1)
