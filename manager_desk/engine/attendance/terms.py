"""The terms of the crowd model: what moves any club's crowd, and which matches tend to miss together.

The numbers here set each term's shape and a handy unit. Its size is a shipped coefficient of the same name.
"""

from collections.abc import Callable, Mapping
from enum import Enum, auto
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from manager_desk.engine.attendance.features import MatchFeatures

USUAL_SPREAD = 0.18  # of log crowds within a season, at a middling club
SMALL_CROWD = 1500
LARGE_CROWD = 4000  # nearly all clubs on which the coefficients were fitted draw more
USUAL_ROOM = 3  # a ground of unknown size is taken to hold this many times its crowd
FORM_UNIT = 0.2  # of the points on offer: about the gap from mid-table to the top four

# Most countries barred or capped crowds from the first day to the second, and many at times until the third.
_PANDEMIC = np.array(["2020-03-08", "2021-07-01", "2022-03-15"], "datetime64[D]")
LOCKDOWN, REOPENING, RECOVERY = _PANDEMIC.astype(int)


class Cause(Enum):
    LEVEL = auto()
    OPPONENT = auto()
    DAY = auto()
    FORM = auto()
    DISTANCE = auto()
    SEASON = auto()
    COMPETITION = auto()
    GROUND = auto()
    DIVISION = auto()
    LIMIT = auto()


NamedTerms = dict[str, np.ndarray]
TermsByCause = dict[Cause, NamedTerms]


class ClubScale(NamedTuple):
    """Scales the terms to one club. A ground that is always full hardly feels a derby or a Tuesday."""

    spread: float
    crowd: float
    capacity: float  # stands in for an unknown one
    volatility: float = 1.0  # multiplies the variances of the `drift_kernels`

    @property
    def smallness(self) -> float:
        """1 up to a SMALL_CROWD, falling with the log of the crowd to 0 at a LARGE_CROWD."""
        return float(np.clip(np.log(LARGE_CROWD / self.crowd) / np.log(LARGE_CROWD / SMALL_CROWD), 0, 1))


def in_pandemic(day: np.ndarray) -> np.ndarray:
    return (day >= LOCKDOWN) & (day < RECOVERY)


def form_effects(m: MatchFeatures, scale: ClubScale) -> NamedTerms:
    """The only effects that simulated results change. The form features may be scenarios × matches."""
    own = m.own_form / FORM_UNIT
    opponent = m.opponent_form / FORM_UNIT
    late = m.progress**2
    leading = _above(own, 0.4)
    opponent_leading = _above(opponent, 0.4)
    terms = {
        "own form": own,
        "own form, late": own * late,
        "run of results": m.run / FORM_UNIT,
        "title race": leading * late,
        "cut adrift": _above(-own, 0.3) * late,
        "visitors' form": opponent,
        "leading visitors": opponent_leading,
        "top-of-table clash": np.sqrt(leading * opponent_leading) * m.progress,
    }
    return _times(terms, scale.spread)


def effects(m: MatchFeatures, scale: ClubScale) -> TermsByCause:
    """Changes in the log of the crowd."""
    weekday = m.weekday
    working = m.working
    date = m.day % 365.2425
    standing = m.opponent_standing / FORM_UNIT
    unseen = 1 - m.visitor_lift_known
    visitor_lift = m.visitor_lift / USUAL_SPREAD
    last_season = m.own_standing / FORM_UNIT * (m.climb == 0)
    match_day = {
        Cause.OPPONENT: {
            "visitors' standing": standing * unseen * m.opponent_known,
            "famous visitors": _above(standing, 0.5) * unseen,
            "visitors' ground": m.opponent_size * unseen,
            "visitors' large ground": _above(m.opponent_size, 0.3) * unseen,
            "visitors came down": m.opponent_dropped,
            "pull elsewhere": visitor_lift,
            "great pull elsewhere": _above(visitor_lift, 0.5),
            "visitors' own crowds": m.opponent_following,
            "visitors' large crowds": _above(m.opponent_following, 0.5),
        },
        Cause.DAY: {
            "midweek": working & (weekday != 4),
            "Monday": working & (weekday == 0),
            "Friday": working & (weekday == 4),
            "Sunday night": (weekday == 6) & ~working & (m.hour >= 19.5),
            "working hours": working & (m.hour < 19.25),
            "public holiday": m.holiday,
            "Christmas": (date >= 357.5) | (date < 1.5),
            "days after the last": m.rest < 6,
            "a week after the last": m.rest < 10,
            "weekday elsewhere": m.weekday_elsewhere / USUAL_SPREAD,
        },
        Cause.LEVEL: {
            "last season's form": last_season,
            "after the pandemic": _recovery(m),
        },
        Cause.DISTANCE: {  # an unknown distance is a middling one
            "derby": np.nan_to_num(np.exp(m.km / -25), nan=0.03),
            "nearness": np.nan_to_num(np.exp(m.km / -150), nan=0.25),
            "reach": np.nan_to_num(np.exp(m.km / -600), nan=0.6),
        },
        Cause.SEASON: {
            "first home match": m.opener,
            "first home match of spring": m.opener * (date < 135),
            "last home match": m.finale == 1,
            "run-in": m.finale,
            "progress": m.progress,
            "promotion fever": (m.climb > 0) * (1 - m.progress) ** 2,
            "date elsewhere": m.date_elsewhere / USUAL_SPREAD,
            "lately elsewhere": m.lately_elsewhere / USUAL_SPREAD,
        },
    }
    level = {
        "division": m.level,
        "top division": m.tier == 1,
        "unstated division": m.level * np.isnan(m.tier) * (1 - scale.smallness),  # it may be the top one
        "just promoted": m.climb > 0,
        "last season's standing": last_season,
    }
    unscaled = {"room in the ground": _room(m, scale), "lockdown": _lockdown(m), "reopening": _reopening(m)}
    terms = {cause: _times(group, scale.spread) for cause, group in match_day.items()}
    terms[Cause.LEVEL] |= _times(level, np.sqrt(scale.spread * USUAL_SPREAD)) | _times(unscaled, 1)
    competition = {
        "cup": m.cup,
        "major cup": m.major_cup,
        "minor cup": m.minor_cup,
        "cup run": m.cup_run,
        "play-off": m.play_off,
        "final": m.final,
        "friendly": m.friendly,
    }
    terms[Cause.COMPETITION] = _times(competition, 1)
    terms[Cause.GROUND] = {
        "bigger stadium": _bigger_stadium(m, scale),
        "moved, size unknown": _unsized_move(m, scale),
    }
    return terms | {Cause.FORM: form_effects(m, scale)}


def kernels(a: MatchFeatures, b: MatchFeatures, scale: ClubScale) -> TermsByCause:
    """Covariances of log crowds, `a` × `b`. Each "slope" is a linear kernel on some of the effects."""

    def both(facts: Callable[[MatchFeatures], ArrayLike]) -> np.ndarray:
        return np.atleast_2d(np.asarray(facts(a), float)).T @ np.atleast_2d(facts(b))

    def fame(m: MatchFeatures) -> list[np.ndarray]:
        standing = m.opponent_standing / FORM_UNIT
        return [standing, _above(standing, 0.5), m.opponent_size, m.visitor_lift / USUAL_SPREAD]

    days = np.abs(a.day[:, None] - b.day)
    seasons = np.abs(a.year[:, None] - b.year)
    calendar = np.abs((days + 182) % 365 - 182)
    hours = np.nan_to_num(np.abs(a.hour[:, None] - b.hour))
    weeks = np.exp(days / -45)
    years = np.exp(days / -1500)
    opponent = a.opponent[:, None] == b.opponent
    ground = a.venue[:, None] == b.venue
    match_day: TermsByCause = {
        Cause.LEVEL: {"after the pandemic": both(_recovery)},
        Cause.OPPONENT: {
            "same visitors": opponent,
            "same visitors lately": opponent * years,
            "same visitors, unknown distance": opponent * both(lambda m: np.isnan(m.km)),
            "slope on standing": both(fame) * years,
        },
        Cause.DAY: {
            "same hour": np.exp(hours / -2),
            "same slot": (a.weekday[:, None] == b.weekday) * np.exp(hours / -3) * years,
            "slope on weekends": both(lambda m: m.working) * years,
        },
        Cause.FORM: {
            "slope on form": both(lambda m: [m.own_form / FORM_UNIT, m.opponent_form / FORM_UNIT]),
            "results to come": (seasons == 0) * np.minimum(a.unplayed[:, None], b.unplayed) / 30,
        },
        Cause.DISTANCE: {"slope on derbies": both(lambda m: np.nan_to_num(np.exp(m.km / -100)))},
        Cause.SEASON: {
            "last few weeks": weeks,
            "time of year": np.exp(calendar / -20),
            "season of the year": np.exp(calendar / -70) * years,
            "slope on openers and finales": both(lambda m: [m.opener, m.finale]),
        },
    }
    level = {
        "ground": ground,
        "ground lately": ground * years,
        "division": a.level[:, None] == b.level,
    }
    unscaled = {
        "room in the ground": both(lambda m: _room(m, scale)),
        "lockdown": both(_lockdown) * np.exp(days / -400),
        "reopening": both(_reopening) * weeks,
    }
    terms = {cause: _times(group, scale.spread**2) for cause, group in match_day.items()}
    terms[Cause.LEVEL] |= _times(level, scale.spread * USUAL_SPREAD) | unscaled
    terms[Cause.LEVEL] |= _times(drift_kernels(a, b, scale), scale.volatility)
    cups = both(lambda m: m.cup)
    terms[Cause.COMPETITION] = {
        "cup": cups,
        "kind of cup": both(lambda m: [m.major_cup, m.minor_cup]),
        "same cup": cups * (a.competition[:, None] == b.competition),
        "slope on cup runs": both(lambda m: m.cup_run),
        "play-off": both(lambda m: m.play_off),
        "friendly": both(lambda m: m.friendly),
    }
    moves = both(lambda m: _showcase(m, scale))
    terms[Cause.GROUND] = {"moves": moves, "same stadium": moves * ground}
    return terms


def drift_kernels(a: MatchFeatures, b: MatchFeatures, scale: ClubScale) -> NamedTerms:
    """The `kernels` by which the club's level moves over the months, and from season to season."""
    days = np.abs(a.day[:, None] - b.day)
    growth = np.exp(-((days / 1500) ** 2) / 2) * scale.spread**2  # smooth, so a long rise goes on for a while
    return {
        "drift": np.exp(days / -400) * scale.spread**2,
        "seasons": np.exp(np.abs(a.year[:, None] - b.year) / -6) * scale.spread * USUAL_SPREAD,
        "growth": growth,
        "growth of a small club": growth * scale.smallness,
    }


def noises(m: MatchFeatures, scale: ClubScale) -> NamedTerms:
    """Variances that a match shares with no other."""
    scaled = {
        "any match": np.ones(len(m)),
        "unknown visitors": 1 - m.opponent_known,
        "big occasion": m.opener + m.finale,
    }
    unscaled = {
        "counting": np.ones(len(m)),
        "pandemic match": in_pandemic(m.day),
        "cup tie": m.cup,
        "play-off match": m.play_off,
        "friendly match": m.friendly,
        "moved match": _showcase(m, scale) ** 2,
    }
    return _times(scaled, scale.spread**2) | _times(unscaled, 1)


def _lockdown(m: MatchFeatures) -> np.ndarray:
    return in_pandemic(m.day) & (m.day < REOPENING)


def _reopening(m: MatchFeatures) -> np.ndarray:
    return in_pandemic(m.day) & (m.day >= REOPENING)


def _recovery(m: MatchFeatures) -> np.ndarray:
    return (m.day >= RECOVERY) * np.exp(_above(m.day, RECOVERY) / -300)


def _room(m: MatchFeatures, scale: ClubScale) -> np.ndarray:
    """The log of the capacity, up to twice the crowd: more room matters only to a club that fills it."""
    capacity = np.where(np.isnan(m.capacity) | m.restricted, scale.capacity, m.capacity)
    here = np.clip(capacity / scale.crowd, 0.25, 2)
    usually = np.clip(scale.capacity / scale.crowd, 0.25, 2)
    return np.nan_to_num(np.log(here / usually))


def _bigger_stadium(m: MatchFeatures, scale: ClubScale) -> np.ndarray:
    """For a moved match, the log of how far its ground holds more than twice what the usual one does."""
    usual = scale.capacity if scale.capacity > 0 else USUAL_ROOM * scale.crowd
    return m.moved * np.log(np.fmax(m.capacity / (2 * usual), 1))


def _unsized_move(m: MatchFeatures, scale: ClubScale) -> np.ndarray:
    """A move to a ground of unknown size. The smaller the club, the likelier that it is far bigger."""
    return (m.moved & np.isnan(m.capacity)) * scale.smallness


def _showcase(m: MatchFeatures, scale: ClubScale) -> np.ndarray:
    """From 0 to 1, how far a match is an occasion in a stadium that may draw a crowd of its own."""
    return np.minimum(_bigger_stadium(m, scale) + _unsized_move(m, scale), 1)


def _above(values: np.ndarray, threshold: float) -> np.ndarray:
    return np.maximum(values - threshold, 0)


def _times(terms: Mapping[str, np.ndarray], factor: float) -> NamedTerms:
    return {name: values * float(factor) for name, values in terms.items()}
