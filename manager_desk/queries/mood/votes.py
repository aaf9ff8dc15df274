"""Counted votes and surveys' replies together, as the mood models take them."""

import pandas as pd

from manager_desk.engine.mood.polls import RECENT_DAYS, Votes
from manager_desk.engine.mood.results import day_number
from manager_desk.engine.surveys.questions import MOOD_OF
from manager_desk.engine.tables import MOODS
from manager_desk.queries.mood.surveys import Survey, stored_surveys, surveys
from manager_desk.records.club import Club
from manager_desk.records.mood import VOTES

MOST_UNKNOWN = 0.2  # with more of its answers unexplained, the rest of a survey would mislead


def votes_of(club: Club, name: str) -> Votes:
    """Those up to today. Only the club's own fans have surveys."""
    counted = club.votes
    counted = counted[(counted.club == name) & (counted.date <= club.today)]
    usable = _usable(surveys(club)) if name == club.name else []
    rolling = [_by_day(survey) for survey in usable if survey.is_rolling]
    votes = Votes.of(pd.concat([_without_repeats(counted, usable, name), *rolling], ignore_index=True), name)
    for survey in usable:
        if not survey.is_rolling:
            counts = _by_day(survey).groupby("mood").votes.sum().reindex(MOODS, fill_value=0)
            votes = votes.with_survey(int(day_number(survey.last_day)), counts.to_numpy())
    return votes


def closed_surveys(club: Club) -> list[Survey]:
    """Those that are each one poll to the models, the earliest first."""
    return [survey for survey in _usable(surveys(club)) if not survey.is_rolling]


def has_neutral_votes(club: Club) -> bool:
    """Whether a survey of the last few weeks had any. The models' worry then stands for them too."""
    moods = (each.mood for each in _usable(surveys(club)) if (club.today - each.last_day).days <= RECENT_DAYS)
    return any(
        mood.stances.get(answer) == "neutral" for mood in moods if mood for answer in mood.counts.index
    )


def votes_by_day(club: Club) -> pd.DataFrame:
    """As VOTES, with the surveys' replies, whatever As of says."""
    usable = _usable(stored_surveys(club))
    counted = _without_repeats(club.stored(VOTES), usable, club.name)
    if not usable:
        return counted
    every = pd.concat([counted, *map(_by_day, usable)], ignore_index=True)
    every["club"] = every.club.mask(every.club == club.name)
    return VOTES.conform(every.groupby(["date", "mood", "club"], dropna=False).votes.sum().reset_index())


def _usable(held: list[Survey]) -> list[Survey]:
    return [
        survey
        for survey in held
        if (mood := survey.mood)
        and mood.unknown.sum() <= MOST_UNKNOWN * len(mood.answers)
        and any(share.some for share in mood.leaning)
    ]


def _by_day(survey: Survey, *, neutral: bool = True) -> pd.DataFrame:
    assert survey.mood is not None
    stances = survey.mood.answers.map(survey.mood.stances)
    replies = pd.DataFrame(
        {"date": survey.dates, "mood": stances[neutral | (stances != "neutral")].map(MOOD_OF)}
    )
    return VOTES.conform(replies.value_counts().rename("votes").reset_index())


def _without_repeats(counted: pd.DataFrame, held: list[Survey], name: str) -> pd.DataFrame:
    """A day's counts that are just those of a survey's replies are the same votes.

    They were exported and imported again, or were imported before replies were kept, less the neutral ones.
    The last such day may have had further replies since.
    """
    ours = counted[counted.club.fillna(name) == name]
    for survey in held:
        during = ours[ours.date.isin(survey.dates)]
        for neutral in (True, False) if len(during) else ():
            both = during.merge(_by_day(survey, neutral=neutral), "outer", ["date", "mood"])
            surplus = (both.votes_x.fillna(0) - both.votes_y.fillna(0)).groupby(both.date)
            is_same = (surplus.min() == 0) & (surplus.max() == 0)
            is_same[during.date.max()] |= is_same.any() and surplus.max()[during.date.max()] <= 0
            counted = counted.drop(during.index[during.date.map(is_same)], errors="ignore")
    return counted
