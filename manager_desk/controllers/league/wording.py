"""Matches and results in words. Unless it is said otherwise, each match is a row of a `club_log`."""

from collections.abc import Iterable

import pandas as pd

from manager_desk.controllers.answers import Tone
from manager_desk.engine.league.guessing.knockouts import is_play_off
from manager_desk.engine.league.matches import KICKS
from manager_desk.engine.league.record import FORM_MATCHES
from manager_desk.engine.league.tallies import outcomes
from manager_desk.formats import Formats, ordinal

_LETTERS = {1: "W", 0: "D", -1: "L"}
_VERBS = {1: "Won", 0: "Drew", -1: "Lost"}
_UNNAMED = {"league": "League", "cup": "Cup", "friendly": "Friendlies", "play-off": "Play-offs"}


def opponent_and_place(match: pd.Series) -> str:
    """Such as "Eastby (home)"."""
    return f"{match.opponent} ({'home' if match.at_home else 'away'})"


def name_matches(matches: pd.DataFrame, formats: Formats) -> str:
    """Such as "Eastby v Westby on 9 Jan 2027, and 2 more"."""
    first = matches.iloc[0]
    name = f"{first.home} v {first.away} on {formats.day(first.date)}"
    return f"{name}, and {len(matches) - 1} more" if len(matches) > 1 else name


def competition_name(match: pd.Series) -> str:
    """Play-offs in a league's name are told apart from that league."""
    if pd.isna(match.competition):
        return _UNNAMED[match.kind]
    is_in_disguise = match.kind == "play-off" and not is_play_off(match.competition)
    return f"{match.competition} play-offs" if is_in_disguise else match.competition


def place_in_words(row: pd.Series) -> str:
    """Such as "3rd" or "joint 3rd", from a row of a league table."""
    return "joint " * bool(row.is_joint) + ordinal(int(row.position))


def form_of(log: pd.DataFrame) -> str:
    """The last few results in letters."""
    return form_in_letters(outcomes(log)[-FORM_MATCHES:])


def form_in_letters(results: Iterable[int]) -> str:
    return " ".join(_LETTERS[each] for each in results)


def score_in_words(match: pd.Series) -> str:
    """Such as "Won 2–1", of a match that has a result."""
    verb = _VERBS[int(match.outcome if match.at_home else -match.outcome)]
    return f"{verb} {match.goals_for:.0f}–{match.goals_against:.0f}" if match.played else f"{verb} (awarded)"


def result_in_words(match: pd.Series) -> str:
    """The score, and any extra time or shoot-out."""
    score = score_in_words(match)
    is_shoot_out = match.decided == "penalties" or (match.played and match.outcome == 0)
    if pd.notna(match.advanced) and is_shoot_out:
        has_lost = match.advanced == match.opponent
        if match.decided == "penalties":
            return f"{score}, {'lost' if has_lost else 'won'} {on_penalties(match)}"
        return f"{score}, and {'went out' if has_lost else 'went through'}"
    return f"{score} after extra time" if match.decided == "extra time" else score


def on_penalties(match: pd.Series) -> str:
    """Such as "4–2 on penalties", with the winners' kicks first if they are known."""
    won, lost = match[KICKS].tolist()[:: 1 if match.advanced == match.home else -1]
    return f"{won:.0f}–{lost:.0f} on penalties" if won > lost else "on penalties"


def result_against(match: pd.Series) -> str:
    """The `result_in_words`, with the opponent named before any shoot-out."""
    score = score_in_words(match)
    return result_in_words(match).replace(score, f"{score} against {match.opponent}", 1)


def result_in_short(match: pd.Series) -> str:
    """Such as "W 2–1" or "Postponed". It is blank for a match that is still to be played."""
    if pd.isna(match.outcome):
        return "" if pd.isna(match.status) else match.status.capitalize()
    letter = _LETTERS[int(match.outcome if match.at_home else -match.outcome)]
    return (
        f"{letter} {match.goals_for:.0f}–{match.goals_against:.0f}" if match.played else f"{letter} awarded"
    )


def result_tone(match: pd.Series) -> Tone:
    outcome = match.outcome if match.at_home else -match.outcome
    return "good" if outcome > 0 else "bad" if outcome < 0 else "plain"


def beyond_the_score(match: pd.Series) -> str:
    """What the score does not tell of any tidy match, such as "Eastby won on penalties", or blank."""
    has_winner = pd.notna(match.advanced)
    if match.status == "awarded" and has_winner:
        return f"Awarded to {match.advanced}"
    if pd.notna(match.status):
        return match.status.capitalize()
    if has_winner and match.decided == "penalties":
        return f"{match.advanced} won {on_penalties(match)}"
    if has_winner and match.outcome == 0:
        return f"{match.advanced} went through"
    return "After extra time" if match.decided == "extra time" else ""


def match_in_words(match: pd.Series, day: str = "") -> str:
    """Such as "Eastby, at home on Saturday 9 January at 15:00". `day` takes the place of the date."""
    day = day or f"on {match.date:%A} {match.date.day} {match.date:%B}"
    time = "" if pd.isna(match.kickoff) else f" at {match.kickoff}"
    cup = "cup" if pd.isna(match.competition) else match.competition
    kind = {"cup": f" in the {cup}", "friendly": " in a friendly", "play-off": " in the play-offs"}.get(
        match.kind, ""
    )
    return f"{match.opponent}{kind}, {'at home' if match.at_home else 'away'} {day}{time}"
