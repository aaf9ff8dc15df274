"""What the Surveys page can be asked to show."""

from enum import Enum
from typing import NamedTuple


class SurveyView(Enum):
    ANSWERS = "Answers"
    COMMENTS = "Comments"
    POLLS = "Quick polls"


class SurveyPlace(NamedTuple):
    """The page's subject. What is left blank is the latest survey, its mood and every topic."""

    view: SurveyView = SurveyView.ANSWERS
    survey: int | None = None
    question: int | None = None
    topic: str | None = None
