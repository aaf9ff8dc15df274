"""What the manager should know about the crowd forecasts: what they rest on, and what needs attention."""

import numpy as np
import pandas as pd

from manager_desk.controllers.answers import Notice
from manager_desk.controllers.attendance.past import suspect_crowds
from manager_desk.controllers.attendance.view import against
from manager_desk.controllers.pages import PageId
from manager_desk.engine.attendance.alternatives import FEWEST_CROWDS
from manager_desk.engine.attendance.form import WELL_KNOWN
from manager_desk.errors import NeedsData
from manager_desk.formats import counted, is_blank, listed
from manager_desk.queries.attendance.forecasts import coming, coming_crowds, forecaster, homes
from manager_desk.queries.league.calendar import unlisted_home_matches
from manager_desk.queries.league.seasons import current_season
from manager_desk.records.club import Club

LIKELY_SELL_OUT = 0.5
MOST_CAVEATS = 2  # more would push the chart off a small screen
NO_FIXTURES = Notice("Add the next fixtures to get a forecast for each.", "plain", PageId.FIXTURES)
NO_CAPACITY = Notice("Give your ground's capacity to see how full it will be.", "plain", PageId.GROUNDS)
OTHER_METHOD = Notice(
    "These figures come from the method that you chose.", "plain", PageId.ATTENDANCE_ACCURACY
)


def attention(club: Club) -> list[Notice]:
    try:
        ahead = coming_crowds(club)
    except NeedsData:
        return []
    notices, matches = _suspects(club), homes(club)
    played = matches[matches.played & (matches.season == current_season(club))]
    if missing := int((played.attendance.isna() & played.special.isna()).sum()):
        text = f"No crowd is recorded for {counted(missing, 'home match')} this season."
        notices.append(Notice(text, "plain", PageId.PAST_CROWDS))
    if len(ahead) and ahead.sell_out.iloc[0] >= LIKELY_SELL_OUT:
        text = f"The ground is likely to sell out {against(club, ahead.iloc[0])}."
        notices.append(Notice(text, "good", PageId.MATCH_DAY_PLAN))
    return notices


def caveats(club: Club, match: pd.Series | None) -> tuple[Notice, ...]:
    """Those that matter most to the forecast of the next home match, a row of `coming_crowds`."""
    if match is None:
        return (NO_FIXTURES, *_suspects(club), *undated(club))[:MOST_CAVEATS]
    fitted, notices = forecaster(club), _suspects(club)
    notices += over_the_limit(club, match)
    unusual = match.special in ("free entry", "restricted")
    if unusual and match.modelled != match.limit and is_blank(match.own):
        text = f"This match is marked {match.special}, but forecast as an ordinary one. Give your figure."
        notices.append(Notice(text, "warning"))
    if fitted.alternative:
        notices.append(OTHER_METHOD)
    if len(fitted.model.past) < FEWEST_CROWDS:
        notices.append(Notice(basis(club)))
    notices += undated(club)
    if is_blank(match.limit):
        notices.append(NO_CAPACITY)
    return tuple(notices[:MOST_CAVEATS])


def undated(club: Club) -> tuple[Notice, ...]:
    """Why the season's total is more than the matches on the page add up to."""
    count = len(unlisted_home_matches(club))
    text = f"The total includes a usual crowd for {counted(count, 'home match')} with no date yet."
    return (Notice(text),) if count else ()


def over_the_limit(club: Club, match: pd.Series) -> tuple[Notice, ...]:
    """The manager's own figure is taken as given, even where the ground would not hold it."""
    ahead = coming(club)
    limit = ahead.modelled.limit[ahead.fixtures.index.get_loc(match.name)]
    text = f"Your figure is more than the {club.formats.number(limit)} that the ground admits for this match."
    return (Notice(text, "warning"),) if match.own > limit else ()


def basis(club: Club) -> str:
    """What the forecasts rest on."""
    past, matches = forecaster(club).model.past, coming(club).occasions
    known = {
        f"the last {counted(len(past), 'home crowd')}" if len(past) > 1 else "one home crowd": len(past),
        "your typical crowd": not len(past),
        "your results": club.matches.played.any(),
        "the other clubs' results": (matches.rival_known > WELL_KNOWN).any(),
        "their crowds": matches.pull_known.any(),
        "the distances between grounds": np.isfinite(matches.km).any(),
        "what moves crowds in other leagues": not forecaster(club).alternative,
    }
    sources = listed([source for source, used in known.items() if used])
    return f"The forecasts rest on {sources}. Four crowds in five should fall inside their range."


def _suspects(club: Club) -> list[Notice]:
    """Only the last year's. Older ones hardly bear on the forecast, and some are simply true."""
    count = int(((club.today - homes(club).date[suspect_crowds(club).index]).dt.days < 365).sum())
    text = f"{counted(count, 'recent crowd looks', 'recent crowds look')} mistyped or special."
    return [Notice(text, "warning", PageId.PAST_CROWDS)] if count else []
