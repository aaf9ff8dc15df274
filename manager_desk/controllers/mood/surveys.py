"""The Surveys page: one survey's answers or comments, or the quick polls."""

from dataclasses import dataclass

from manager_desk.controllers.mood.answers import SurveyAnswers, survey_answers
from manager_desk.controllers.mood.comments import SurveyComments, survey_comments
from manager_desk.controllers.mood.places import SurveyPlace, SurveyView
from manager_desk.controllers.mood.polls import Voting, voting
from manager_desk.queries.mood.surveys import Survey, surveys
from manager_desk.records.club import Club


@dataclass(frozen=True)
class Surveying:
    view: SurveyView
    names: dict[int, str]  # of every survey, the latest first
    survey: Survey | None
    shown: SurveyAnswers | SurveyComments | Voting


def surveying(club: Club, place: SurveyPlace, search: str = "") -> Surveying:
    """A club with no survey has only the polls."""
    held = {survey.id: survey for survey in reversed(surveys(club))}
    names = {number: survey.name for number, survey in held.items()}
    survey = held.get(place.survey or 0) or next(iter(held.values()), None)
    if survey is None or place.view is SurveyView.POLLS:
        return Surveying(SurveyView.POLLS, names, survey, voting(club))
    if place.view is SurveyView.COMMENTS:
        return Surveying(place.view, names, survey, survey_comments(club, survey, place.topic, search))
    return Surveying(place.view, names, survey, survey_answers(club, survey, place.question))
