"""What about the fans needs the manager's attention."""

from manager_desk.charts.mood.scale import titled
from manager_desk.controllers.answers import Notice
from manager_desk.controllers.mood.ahead import coming_fixtures, likely_path
from manager_desk.controllers.mood.model import has_recent_votes, today, tracker
from manager_desk.controllers.mood.now import mood_now
from manager_desk.controllers.mood.reasons import spelt
from manager_desk.controllers.pages import PageId
from manager_desk.engine.mood.results import decay_after, season_slices
from manager_desk.engine.mood.scale import ANGRY
from manager_desk.engine.mood.trends import (
    CALMED,
    SLIDE_MATCHES,
    anger_will_last,
    letdowns_in_slide,
    unexplained_shortfall,
)
from manager_desk.engine.tables import MOODS
from manager_desk.errors import NeedsData
from manager_desk.records.club import Club, remembered


@remembered
def attention(club: Club) -> list[Notice]:
    try:
        tracker(club)
    except NeedsData:
        return []
    return [notice for check in (_slide, _angry_home_match, _gloom) if (notice := check(club))]


def _slide(club: Club) -> Notice | None:
    model = tracker(club).surprise
    if not (letdowns := letdowns_in_slide(model, today(club))):
        return None
    matches = min(len(season_slices(model.days)[-1]), SLIDE_MATCHES)
    share = "all" if letdowns == matches else spelt(letdowns)
    danger = "The good mood may not last" if mood_now(club).figure.tone == "good" else "The mood is sliding"
    text = f"{danger}: {share} of the last {spelt(matches)} results let the fans down"
    return Notice(f"{titled(text, has_recent_votes(club))}.", "warning", PageId.MOOD_SEASON)


def _angry_home_match(club: Club) -> Notice | None:
    """The next competitive one is played in the mood that the match before it leaves."""
    fitted = tracker(club)
    coming = coming_fixtures(club)
    at_home = (coming.at_home & (coming.kind != "friendly")).to_numpy()
    if not at_home.any():
        return None
    place = int(at_home.argmax())
    match = coming.iloc[place]
    since = coming.day.iloc[place - 1] if place else today(club)
    if decay_after(match.day - since) < CALMED:
        return None
    chances = likely_path(club)[list(MOODS)].to_numpy()[place - 1] if place else fitted.on(today(club))[1]
    if not anger_will_last(fitted.surprise, angry := chances[ANGRY:].sum()):
        return None
    formats = club.formats
    from_votes = has_recent_votes(club)
    text = f"The home match with {match.opponent} on {formats.day(match.date, weekday=True, year=False)} "
    text += "is likely to be played in a bad mood"
    text += f" ({formats.chance(angry)})" if from_votes else ""
    return Notice(f"{titled(text, from_votes)}.", "warning", PageId.MOOD_AHEAD)


def _gloom(club: Club) -> Notice | None:
    fitted = tracker(club)
    if fitted.fans.played.empty or not (gloom := unexplained_shortfall(fitted.surprise, today(club))):
        return None
    polls = gloom[0]
    steps = round(gloom[1])
    gap = f"about {spelt(steps)} {'mood' if steps == 1 else 'moods'}"
    text = f"The last {spelt(polls)} polls are {gap} worse than results explain. Is something else wrong?"
    return Notice(text, "warning", PageId.VOTES)
