"""The share of the fans who say that they will renew."""

from typing import NamedTuple

import pandas as pd

from manager_desk.engine.interval import Interval
from manager_desk.engine.surveys.shares import renewing
from manager_desk.queries.mood.surveys import Survey, surveys
from manager_desk.records.club import Club

LONGEST_AGO = pd.DateOffset(years=1)


class Renewal(NamedTuple):
    share: Interval[float]
    replies: int
    date: pd.Timestamp  # of the last reply
    survey: str


def renewal_share(club: Club) -> Renewal | None:
    """From the latest survey of the last year that asked."""
    recent = (survey for survey in reversed(surveys(club)) if survey.last_day >= club.today - LONGEST_AGO)
    return next(filter(None, map(renewal_in, recent)), None)


def renewal_in(survey: Survey) -> Renewal | None:
    question = survey.asking("renew")
    if question is None or (share := renewing(question.leaning)) is None:
        return None
    return Renewal(share, sum(each.some for each in question.leaning), survey.last_day, survey.name)
