"""How the fans feel today, how sure that is, which way it is moving, and why."""

from dataclasses import dataclass

import numpy as np

from manager_desk.charts.mood.scale import ESTIMATED, MIXED, WORDS, titled
from manager_desk.controllers.answers import Figure, Headline, Tone
from manager_desk.controllers.mood.reasons import reason_for
from manager_desk.controllers.mood.wording import TONES, likely_range, summed_up, tone_of
from manager_desk.engine.mood.scale import summarise
from manager_desk.engine.mood.trends import TrendDirection
from manager_desk.formats import counted, listed
from manager_desk.queries.mood.polls import poll_rows, this_weeks_votes
from manager_desk.queries.mood.tracking import CurrentMood, current_mood, has_recent_votes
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
    reason: str
    figure: Figure
    headline: Headline


def mood_now(club: Club, *, dated: bool = False) -> MoodNow:
    """`dated` labels name the day, for a reader who sees them later."""
    mood = current_mood(club)
    from_votes = has_recent_votes(club)
    summary = summarise(mood.chances)
    word, sentence = _feeling(mood)
    day = club.formats.day(club.today, year=False)
    basis = "from votes and results" if mood.results else "from votes alone"
    tone: Tone = "plain" if mood.is_mixed else TONES[mood.step]
    figure = Figure(
        f"Fan mood, {day}" if dated else "Mood now", word, basis if from_votes else ESTIMATED, tone
    )
    likeliest = f"{WORDS[summary.mode].lower()} is likeliest, at {club.formats.chance(mood.chances.max())}"
    figures = (
        figure,
        Figure("Likely range", likely_range(summary), likeliest if from_votes else "a poll would narrow it"),
        *([TRENDS[mood.direction]] if mood.results else []),
        week_figure(club, f"Most voted, week to {day}") if dated else week_figure(club),
    )
    reason = reason_for(mood)
    headline = Headline(f"{titled(sentence, from_votes)}. {reason}.", figures)
    return MoodNow(word, from_votes, reason, figure, headline)


def mood_figure(club: Club, label: str, chances: np.ndarray) -> Figure:
    """Any six chances as a figure, which says so if it is only estimated from results."""
    mood = summarise(chances)
    note = titled(f"likely {likely_range(mood).lower()}", has_recent_votes(club))
    return Figure(label, summed_up(mood), note, tone_of(mood))


def week_figure(club: Club, label: str = "Most voted this week") -> Figure:
    """The paper's mood on a day: the most voted of the last seven."""
    leaders, votes = this_weeks_votes(club)
    if len(leaders) > 1:
        return Figure(label, "A tie", listed([WORDS[step].lower() for step in leaders]))
    if leaders:
        return Figure(
            label, WORDS[leaders[0]], f"of {counted(votes, 'vote')} in seven days", TONES[leaders[0]]
        )
    if poll_rows(club).empty:
        return Figure(label, "No poll", "in the last seven days")
    last = poll_rows(club).iloc[-1]
    return Figure("Most voted last time", WORDS[last.step], f"in the poll of {club.formats.day(last.date)}")


def _feeling(mood: CurrentMood) -> tuple[str, str]:
    """In a word, and in a sentence. A fresh poll speaks for itself."""
    if mood.poll is None:
        word = summed_up(summarise(mood.chances))
        return word, "The mood is mixed" if mood.is_mixed else f"The fans feel {word.lower()}"
    word = WORDS[mood.step]
    if mood.is_mixed:
        return MIXED, f"The fans are divided, with {word.lower()} the most voted"
    if mood.poll.steps_below_expected > 0:
        return word, f"The fans voted {word.lower()}, gloomier than expected"
    if mood.poll.steps_below_expected < 0:
        return word, f"The fans voted {word.lower()}, brighter than expected"
    return word, f"The fans feel {word.lower()}"
