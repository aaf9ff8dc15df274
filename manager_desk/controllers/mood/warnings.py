"""What about the fans needs the manager's attention."""

from manager_desk.charts.mood.scale import first_line, titled
from manager_desk.controllers.answers import Notice
from manager_desk.controllers.mood.places import SurveyPlace, SurveyView
from manager_desk.controllers.mood.reasons import spelt
from manager_desk.controllers.mood.wording import pleased_and_let_down, replies_text
from manager_desk.controllers.pages import PageId
from manager_desk.errors import NeedsData
from manager_desk.formats import listed
from manager_desk.queries.mood.surveys import Survey, surveys
from manager_desk.queries.mood.tracking import current_mood, has_recent_votes, own_fans, tracker
from manager_desk.queries.mood.warnings import angry_home_match, sliding_matches, unrest
from manager_desk.records.club import Club

MOST_NAMED = 3
LONGEST_ANSWER = 30


def attention(club: Club) -> list[Notice]:
    return [*troubles(club), *filter(None, map(unknown_answers, surveys(club)[-1:]))]


def troubles(club: Club) -> list[Notice]:
    try:
        tracker(club)
    except NeedsData:
        return []
    return [notice for check in (_slide, _angry_home_match, _unrest) if (notice := check(club))]


def unknown_answers(survey: Survey) -> Notice | None:
    """About the first question that has any, the mood before all."""
    questions = sorted(survey.questions, key=lambda question: question.kind != "mood")
    question = next((each for each in questions if len(each.unknown)), None)
    if question is None:
        return None
    answers = [f"“{first_line(answer, LONGEST_ANSWER)}”" for answer in question.unknown.index]
    replies = replies_text(question.unknown.sum())
    text = f"Say what {listed(answers, MOST_NAMED)} should count as: {replies} to the survey said so."
    return Notice(text, "warning", PageId.SURVEYS, SurveyPlace(survey=survey.id, question=question.id))


def _slide(club: Club) -> Notice | None:
    recent = sliding_matches(club)
    _, letdowns = pleased_and_let_down(recent, own_fans(club).settings.rout)
    if not letdowns:
        return None
    share = "all" if letdowns == len(recent) else spelt(letdowns)
    danger = "The good mood may not last" if current_mood(club).is_happy else "The mood is sliding"
    text = f"{danger}: {share} of the last {spelt(len(recent))} results were worse than expected"
    return Notice(f"{titled(text, has_recent_votes(club))}.", "warning", PageId.MOOD_SEASON)


def _angry_home_match(club: Club) -> Notice | None:
    if not (match := angry_home_match(club)):
        return None
    day = club.formats.day(match.date, weekday=True, year=False)
    text = f"The home match with {match.opponent} on {day} is likely to be played in a bad mood"
    text = f"{text} ({club.formats.chance(match.chance)})" if has_recent_votes(club) else titled(text, False)
    return Notice(f"{text}.", "warning", PageId.MOOD_NOW)


def _unrest(club: Club) -> Notice | None:
    if not (found := unrest(club)):
        return None
    steps = round(found.steps)
    gap = "one mood" if steps == 1 else f"{spelt(steps)} moods"
    text = f"The last {spelt(found.polls)} polls are about {gap} worse than results explain."
    return Notice(
        f"{text} Is something else wrong?", "warning", PageId.SURVEYS, SurveyPlace(SurveyView.COMMENTS)
    )
