"""How the fans feel today, which way it is moving, and why."""

import math
from dataclasses import dataclass, replace

import numpy as np

from manager_desk.charts.mood.scale import ESTIMATED, MIXED, WORDS, titled
from manager_desk.controllers.answers import Figure, Headline, Tone
from manager_desk.controllers.mood.places import SurveyPlace, SurveyView
from manager_desk.controllers.mood.reasons import reasons_for
from manager_desk.controllers.mood.wording import (
    TONES,
    likely_range,
    reaction_to,
    replies_text,
    results_in_words,
    summed_up,
    tone_of,
)
from manager_desk.controllers.pages import Link, PageId
from manager_desk.engine.mood.polls import FULL_POLL
from manager_desk.engine.mood.scale import summarise
from manager_desk.engine.mood.trends import TrendDirection
from manager_desk.formats import counted
from manager_desk.queries.mood.polls import latest_poll, poll_rows
from manager_desk.queries.mood.surveys import surveys
from manager_desk.queries.mood.tracking import (
    CurrentMood,
    current_mood,
    has_recent_votes,
    own_fans,
    played_moods,
)
from manager_desk.records.club import Club

_LATELY = "in the last three results"
TRENDS = {
    TrendDirection.RISING: Figure("Longer trend", "Rising", _LATELY, "good"),
    TrendDirection.RECOVERING: Figure("Longer trend", "Recovering", _LATELY),
    TrendDirection.TURNING_UP: Figure("Longer trend", "Turning up", _LATELY),
    TrendDirection.STEADY: Figure("Longer trend", "Steady", _LATELY),
    TrendDirection.TURNING_DOWN: Figure("Longer trend", "Turning down", _LATELY),
    TrendDirection.EASING: Figure("Longer trend", "Easing", _LATELY),
    TrendDirection.FALLING: Figure("Longer trend", "Falling", _LATELY, "bad"),
    TrendDirection.CALMING: Figure("Longer trend", "Calming", "while there is no football"),
}


@dataclass(frozen=True)
class MoodNow:
    """Unless it is `from_votes`, say that it is estimated from results, and show no percentages."""

    word: str
    from_votes: bool
    reason: str  # the chief one
    figure: Figure
    headline: Headline


def mood_now(club: Club, *, dated: bool = False) -> MoodNow:
    """`dated` labels name the day, for a reader who sees them later."""
    mood = current_mood(club)
    from_votes = has_recent_votes(club)
    word, sentence = _feeling(mood)
    basis = "from votes and results" if mood.results else "from votes alone"
    figure = Figure(
        f"Fan mood, {club.formats.day(club.today, year=False)}" if dated else "Mood now",
        word,
        basis if from_votes else ESTIMATED,
        "plain" if mood.is_mixed else TONES[mood.step],
        link=Link(PageId.MOOD_NOW),
    )
    figures = [replace(figure, link=None)]
    if mood.results:
        figures += [_last_match(club), replace(TRENDS[mood.direction], link=Link(PageId.MOOD_SEASON))]
    reasons = reasons_for(mood)
    text = ". ".join([titled(sentence, from_votes), *reasons])
    return MoodNow(word, from_votes, reasons[0], figure, Headline(f"{text}.", (*figures, _latest_poll(club))))


def mood_figure(club: Club, label: str, chances: np.ndarray) -> Figure:
    """Any six chances as a figure, which says so if it is only estimated from results."""
    mood = summarise(chances)
    return Figure(label, summed_up(mood), titled(likely_range(mood), has_recent_votes(club)), tone_of(mood))


def match_reaction(club: Club, match_id: int) -> Figure | None:
    """How the fans took a match, as they voted or else as its result suggests. None until it is played."""
    if match_id not in own_fans(club).played.index:
        return None
    word, tone, is_voted = _reaction(club, match_id)
    note = "as they voted that week" if is_voted else "estimated from the result"
    link = Link(PageId.MOOD_SEASON, played_moods(club).season[match_id])
    return Figure("The fans", word, note, tone, link=link)


def _last_match(club: Club) -> Figure:
    last = results_in_words(played_moods(club).tail(1))
    match_id = int(last.index[0])
    word, tone, is_voted = _reaction(club, match_id)
    label = "Their vote on the last match" if is_voted else "Reaction to the last match"
    return Figure(label, word, last.label.iloc[0], tone, link=Link(PageId.MATCH, match_id))


def _reaction(club: Club, match_id: int) -> tuple[str, Tone, bool]:
    """In a word, and whether that is the fans' own. A full poll outranks what the result suggests."""
    fans = own_fans(club)
    position = fans.played.index.tolist().index(match_id)
    match = played_moods(club).iloc[position]
    if fans.votes_after(position).sum() < FULL_POLL:
        return *reaction_to(match, fans.settings.rout), False
    return WORDS[int(match.voted)], TONES[int(match.voted)], True


def _latest_poll(club: Club) -> Figure:
    formats = club.formats
    if not (poll := latest_poll(club)):
        return replace(Figure.unknown("Latest poll", "ask the fans"), link=Link(PageId.SURVEYS))
    is_survey = poll_rows(club).is_survey.iloc[-1]
    replied = any(survey.last_day == poll.date for survey in surveys(club))
    link = Link(PageId.SURVEYS, SurveyPlace(SurveyView.ANSWERS if replied else SurveyView.POLLS))
    label = f"{'Survey' if is_survey else 'Poll'} of {formats.day(poll.date)}"
    if poll.replies < FULL_POLL:
        return Figure(label, counted(math.ceil(poll.replies), "vote"), "too few to go by", link=link)
    note = f"{formats.percent(poll.unhappy)} unhappy, of {replies_text(round(poll.replies))}"
    return Figure(label, f"{formats.percent(poll.happy)} happy", note, link=link)


def _feeling(mood: CurrentMood) -> tuple[str, str]:
    """In a word, and in a sentence. A fresh poll speaks for itself."""
    if mood.poll is None:
        word = summed_up(summarise(mood.chances))
        return word, "The mood is mixed" if mood.is_mixed else f"The fans feel {word.lower()}"
    word = MIXED if mood.is_mixed else WORDS[mood.step]
    feeling = "The fans are divided" if mood.is_mixed else f"The fans feel {word.lower()}"
    if mood.poll.steps_below_expected > 0:
        return word, f"{feeling}, and gloomier than results would suggest"
    if mood.poll.steps_below_expected < 0:
        return word, f"{feeling}, and brighter than results would suggest"
    return word, feeling
