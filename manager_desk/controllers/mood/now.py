"""How the fans feel today, how sure that is, which way it is moving, and why."""

from dataclasses import dataclass

import numpy as np

from manager_desk.charts.mood.scale import ESTIMATED, MIXED, WORDS, titled
from manager_desk.controllers.answers import Figure, Headline, Tone
from manager_desk.controllers.mood.model import (
    fans_of,
    has_recent_votes,
    likely_range,
    poll_rows,
    summed_up,
    today,
    tracker,
)
from manager_desk.controllers.mood.reasons import latest_results, long_wait
from manager_desk.engine.mood.results import season_slices
from manager_desk.engine.mood.scale import is_mixed, median_mood
from manager_desk.engine.mood.trends import direction, has_calmed
from manager_desk.formats import counted, listed
from manager_desk.records.club import Club, remembered

TONES: tuple[Tone, ...] = ("good", "good", "plain", "warning", "bad", "bad")
_DIRECTION_TONES: dict[str, Tone] = {"rising": "good", "falling": "bad"}


@dataclass(frozen=True)
class MoodNow:
    """Unless it is `from_votes`, say that it is estimated from results, and show no percentages."""

    word: str
    chances: np.ndarray  # from great to terrible
    from_votes: bool
    direction: str
    reason: str
    figure: Figure
    headline: Headline


@remembered
def mood_now(club: Club) -> MoodNow:
    fitted = tracker(club)
    day = today(club)
    from_votes = has_recent_votes(club)
    step, chances = fitted.on(day)
    moving = direction(fitted.surprise, day)
    reason = _reason(club)
    word, feeling = _feeling(club, step, chances)
    has_results = not fitted.fans.played.empty
    basis = "from votes and results" if has_results else "from votes alone"
    figure = Figure("Mood now", word, basis if from_votes else ESTIMATED, _tone(word, step))
    likeliest = f"{WORDS[chances.argmax()].lower()} is likeliest, at {club.formats.chance(chances.max())}"
    spread = Figure(
        "Likely range", likely_range(chances), likeliest if from_votes else "a poll would narrow it"
    )
    when = "while there is no football" if moving == "calming" else "in the last three results"
    trend = Figure("Longer trend", moving.capitalize(), when, _DIRECTION_TONES.get(moving, "plain"))
    figures = (figure, spread, *([trend] if has_results else []), week_figure(club))
    headline = Headline(f"{titled(feeling, from_votes)}. {reason}.", figures)
    return MoodNow(word, chances, from_votes, moving, reason, figure, headline)


def mood_figure(club: Club, label: str, chances: np.ndarray) -> Figure:
    """Any six chances as a figure, which says so if it is only estimated from results."""
    word = summed_up(chances)
    note = titled(f"likely {likely_range(chances).lower()}", has_recent_votes(club))
    return Figure(label, word, note, _tone(word, int(median_mood(chances))))


def week_figure(club: Club) -> Figure:
    """The paper's mood on a day: the most voted of the last seven."""
    fans = fans_of(club, club.name)
    day = today(club)
    label = "Most voted this week"
    steps = fans.voted_moods(day)
    votes = counted(round(fans.votes.counts[fans.votes.in_week_to(day)].sum()), "vote")
    if not steps and len(fans.polls.days):
        last = poll_rows(club).iloc[-1]
        return Figure(
            "Most voted last time", WORDS[last.step], f"in the poll of {club.formats.day(last.date)}"
        )
    if not steps:
        return Figure(label, "No poll", "in the last seven days")
    if len(steps) > 1:
        return Figure(label, "A tie", listed([WORDS[step].lower() for step in steps]))
    return Figure(label, WORDS[steps[0]], f"of {votes} in seven days", TONES[steps[0]])


def _feeling(club: Club, step: int, chances: np.ndarray) -> tuple[str, str]:
    """In a word, and in a sentence. A fresh poll speaks for itself."""
    fitted = tracker(club)
    day = today(club)
    votes = fitted.fans.fresh_votes(day)
    voted = WORDS[step].lower()
    if not votes.any():
        word = summed_up(chances)
        return word, "The mood is mixed" if word == MIXED else f"The fans feel {word.lower()}"
    if is_mixed(votes / votes.sum()):
        return MIXED, f"The fans are divided, with {voted} the most voted"
    if len(fitted.fans.days) and (gloom := step - median_mood(fitted.model.on(day))):
        return WORDS[step], f"The fans voted {voted}, {'gloomier' if gloom > 0 else 'brighter'} than expected"
    return WORDS[step], f"The fans feel {voted}"


def _tone(word: str, step: int) -> Tone:
    return "plain" if word == MIXED else TONES[step]


def _reason(club: Club) -> str:
    fitted = tracker(club)
    day = today(club)
    fans = fitted.fans
    if fans.played.empty:
        return "That is from their votes alone, until there is a result"
    if has_calmed(fitted.surprise, day):
        return f"{long_wait(day - int(fans.days[-1]))}, so feelings have cooled"
    return latest_results(fans.played.iloc[season_slices(fans.days)[-1]], fans.settings.rout)
