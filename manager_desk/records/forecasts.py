"""What was expected of a match when its result was entered."""

import pandas as pd

from manager_desk.storage.documents import Document


class KeptForecast(Document, frozen=True, tag="match_forecast"):
    """Who was missing, and the side that was picked, could not be told afterwards. See `forecast_key`."""

    chances: tuple[float, ...] = ()  # of a win, a draw and a defeat
    crowd: tuple[float, ...] = ()  # expected, low and high


def forecast_key(match: pd.Series) -> str:
    """With the day, so that it passes neither to a match that has been moved nor to a new one of that id."""
    return f"{match.name} {match.date:%Y-%m-%d}"
