"""Who is at the club on a day, how old they are, and who can play."""

import pandas as pd

CUP_TIED = "cup-tied"
YEAR = 365.25  # days


def ages(players: pd.DataFrame, day: pd.Timestamp) -> pd.Series:
    """From the date of birth, or else from the age given and the whole years since.

    An age is not wound back before the day on which it was recorded: the list itself may be an old one.
    """

    def years_since(dates: pd.Series) -> pd.Series:
        return day.year - dates.dt.year - (dates.dt.month * 32 + dates.dt.day > day.month * 32 + day.day)

    return years_since(players.born).fillna(
        players.age + ((day - players.age_on).dt.days / YEAR).fillna(0).clip(lower=0).astype(int)
    )


def at_the_club(players: pd.DataFrame, day: pd.Timestamp) -> pd.Series:
    return ~(players.left <= day) & ~(players.joined > day)


def not_over(absences: pd.DataFrame, day: pd.Timestamp) -> pd.DataFrame:
    """An absence ends when the player is due `back` or, if that is sooner, at `ended_on`."""
    return absences[~(absences.back <= day) & ~(absences.ended_on <= day)]


def missing(absences: pd.DataFrame, day: pd.Timestamp, *, cup: bool) -> pd.DataFrame:
    """The absences that rule a player out of a match on that day."""
    current = not_over(absences, day)
    return current[~(current.since > day) & (cup | (current.reason != CUP_TIED))]
