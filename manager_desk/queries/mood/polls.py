"""What the fans' polls have said."""

from typing import NamedTuple

import pandas as pd

from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.mood.scale import happy_share, unhappy_share
from manager_desk.engine.tables import MOODS
from manager_desk.queries.mood.tracking import own_fans, today
from manager_desk.queries.mood.votes import closed_surveys
from manager_desk.records.club import Club, remembered
from manager_desk.records.mood import VOTES, with_poll_ids

POLLS_FOR_TURNOUT = 6
DAILY_VOTES = Table(
    "polls",
    (
        VOTES["date"],
        *(Column(mood, Kind.NUMBER, low=0, high=VOTES["votes"].high) for mood in MOODS),
        VOTES["club"],
    ),
    "poll",
)


class PollResult(NamedTuple):
    date: pd.Timestamp  # of its last vote
    replies: float
    happy: float  # shares of the replies
    unhappy: float


@remembered
def poll_rows(club: Club) -> pd.DataFrame:
    """The club's own, as POLLS."""
    return own_fans(club).polls.frame()


def latest_poll(club: Club) -> PollResult | None:
    polls = own_fans(club).polls
    if not len(polls.days):
        return None
    if polls.is_survey[-1]:  # its shares are also of those whose answers are no mood
        survey = closed_surveys(club)[-1]
        assert survey.mood is not None
        happy, _, unhappy = survey.mood.leaning
        return PollResult(survey.last_day, happy.of, happy.value, unhappy.value)
    shares = polls.shares[-1]
    replies = float(polls.counts[-1].sum())
    return PollResult(poll_rows(club).date.iloc[-1], replies, happy_share(shares), unhappy_share(shares))


def voted_this_week(club: Club) -> list[int]:
    """The paper's mood on a day: the most voted of the last seven. Several in a tie, and maybe none."""
    return own_fans(club).voted_moods(today(club))


def turnout_after_wins(club: Club) -> float | None:
    """Votes after a win for each one after a defeat, once there are enough polls to say."""
    fans = own_fans(club)
    defeat, _, win = fans.turnout
    return win / defeat if fans.polled.sum() >= POLLS_FOR_TURNOUT else None


def daily_votes(club: Club) -> pd.DataFrame:
    """Every club's, as DAILY_VOTES, by the ids that `PollEdits` takes. The latest come first."""
    votes = with_poll_ids(club.table(VOTES))
    counts = votes.pivot(index="poll", columns="mood", values="votes")
    return DAILY_VOTES.conform(counts.join(votes[["date", "club"]])).sort_values("date", ascending=False)
