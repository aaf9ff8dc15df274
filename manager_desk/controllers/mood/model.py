"""The club's mood settings, and the one fitted model that every page and tab reads."""

import numpy as np
import pandas as pd

from manager_desk.charts.mood.scale import ESTIMATED, MIXED, WORDS
from manager_desk.controllers.league.matches import opponent_and_place
from manager_desk.engine.mood.fans import Fans, MoodOptions
from manager_desk.engine.mood.polls import Votes
from manager_desk.engine.mood.results import day_number
from manager_desk.engine.mood.scale import is_mixed, median_mood
from manager_desk.engine.mood.tracking import MoodTracker
from manager_desk.engine.tables import MOODS
from manager_desk.errors import NeedsData
from manager_desk.queries.league.own_log import own_matches
from manager_desk.queries.league.seasons import current_season, league_rules
from manager_desk.records.club import Club, remembered
from manager_desk.records.mood import MoodSettings

TAB = "Fan mood"
LIKELY = (0.1, 0.9)  # the range in which the mood lies at least eight times in ten


@remembered
def fans_of(club: Club, name: str) -> Fans:
    chosen = club.document(MoodSettings)
    rules = league_rules(club, current_season(club) or "")
    settings = MoodOptions(
        chosen.model,
        chosen.rout,
        chosen.top_zone or max(rules.promotion_places + rules.play_off_places, 1),
        chosen.bottom_zone or rules.relegation_places,
        rules.points_for_win,
        chosen.allow_for_wins,
    )
    votes = club.votes
    known = votes[(votes.club == name) & (votes.date <= club.today)]
    return Fans(club.matches, name, Votes.of(known, name), settings)


@remembered
def tracker(club: Club) -> MoodTracker:
    """NeedsData unless the club has a result or a recent vote."""
    fans = fans_of(club, club.name)
    if fans.played.empty and not has_recent_votes(club):
        own_matches(club)
        raise NeedsData("The mood follows results. Enter the score of at least one match.", "matches")
    return MoodTracker.fit(fans)


def today(club: Club) -> int:
    return int(day_number(club.today))


def has_recent_votes(club: Club) -> bool:
    return bool(fans_of(club, club.name).votes.are_recent(today(club)))


@remembered
def played_moods(club: Club) -> pd.DataFrame:
    """The matches played, as `in_words` leaves them, with the reaction and the trend."""
    fitted = tracker(club)
    played = fitted.fans.played
    if played.empty:
        raise NeedsData("This page follows the results. Enter the score of at least one match.", "matches")
    score = played.goals_for.astype(int).astype(str) + "–" + played.goals_against.astype(int).astype(str)
    moods = fitted.timeline.assign(
        opponent=played.opponent,
        season=played.season,
        played=True,
        score=score,
        letter=played.result.map({1: "W", 0: "D", -1: "L"}),
    )
    moods["match"] = match_names(played)
    tie = played.through.map({1: ", and through", 0: "", -1: ", and out"})
    return in_words(moods.assign(label=score + " v " + moods.match + tie))


def match_names(log: pd.DataFrame) -> pd.Series:
    return log.apply(opponent_and_place, axis="columns")


def in_words(moods: pd.DataFrame) -> pd.DataFrame:
    """Adds to rows of chances and `from_votes` the middle `step`, the `mood`, `likely` and `basis`."""
    chances = moods[list(MOODS)].to_numpy()
    return moods.assign(
        step=median_mood(chances),
        mood=[summed_up(each) for each in chances],
        likely=[likely_range(each) for each in chances],
        basis=np.where(moods.from_votes, "Votes and results", ESTIMATED.capitalize()),
    )


def summed_up(chances: np.ndarray) -> str:
    """The middle mood, and also the likeliest if that is another, so that the words agree with the bars."""
    if is_mixed(chances):
        return MIXED
    middle = WORDS[median_mood(chances)]
    likeliest = WORDS[chances.argmax()]
    return middle if middle == likeliest else f"{middle} or {likeliest.lower()}"


def likely_range(chances: np.ndarray) -> str:
    """Such as "Good to sad"."""
    best, worst = (WORDS[median_mood(chances, share)] for share in LIKELY)
    return best if best == worst else f"{best} to {worst.lower()}"


@remembered
def poll_rows(club: Club) -> pd.DataFrame:
    """A row for each of the club's polls: its last day, the most voted `step`, and each mood's votes."""
    polls = fans_of(club, club.name).polls
    counts = pd.DataFrame(polls.counts, columns=MOODS)
    return counts.assign(date=polls.days.astype("datetime64[D]").astype("datetime64[us]"), step=polls.moods)
