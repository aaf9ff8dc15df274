"""The terms of the crowd model: what moves any club's crowd, and which matches tend to miss together.

The numbers here set each term's shape and a handy unit. Its size is a shipped coefficient of the same name.
"""

from collections.abc import Callable, Mapping
from enum import Enum, auto
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from manager_desk.engine.attendance.occasions import Occasions

USUAL_SPREAD = 0.18  # of log crowds within a season, at a middling club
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
    LIMIT = auto()


Named = dict[str, np.ndarray]
Terms = dict[Cause, Named]


class Scale(NamedTuple):
    """What fits the terms to one club. A ground that is always full hardly feels a derby or a Tuesday."""

    spread: float
    crowd: float
    capacity: float  # stands in for an unknown one


def in_pandemic(day: np.ndarray) -> np.ndarray:
    return (day >= LOCKDOWN) & (day < RECOVERY)


def form_effects(o: Occasions, scale: Scale) -> Named:
    """Apart from the rest, because imagined results change these alone. Form may be scenarios × matches."""
    own, rival, late = o.own_form / FORM_UNIT, o.rival_form / FORM_UNIT, o.progress**2
    leading, rival_leading = _above(own, 0.4), _above(rival, 0.4)
    terms = {
        "own form": own,
        "own form, late": own * late,
        "run of results": o.run / FORM_UNIT,
        "title race": leading * late,
        "cut adrift": _above(-own, 0.3) * late,
        "visitors' form": rival,
        "leading visitors": rival_leading,
        "top-of-table clash": np.sqrt(leading * rival_leading) * o.progress,
    }
    return _times(terms, scale.spread)


def effects(o: Occasions, scale: Scale) -> Terms:
    """Changes in the log of the crowd."""
    weekday, working, date = o.weekday, o.working, o.day % 365.2425
    standing, unseen, pull = o.rival_standing / FORM_UNIT, 1 - o.pull_known, o.pull / USUAL_SPREAD
    last_season = o.own_standing / FORM_UNIT * (o.climb == 0)
    match_day = {
        Cause.OPPONENT: {
            "visitors' standing": standing * unseen * o.rival_known,
            "famous visitors": _above(standing, 0.5) * unseen,
            "visitors' ground": o.rival_size * unseen,
            "visitors' large ground": _above(o.rival_size, 0.3) * unseen,
            "visitors came down": o.rival_dropped,
            "pull elsewhere": pull,
            "great pull elsewhere": _above(pull, 0.5),
            "visitors' own crowds": o.rival_following,
            "visitors' large crowds": _above(o.rival_following, 0.5),
        },
        Cause.DAY: {
            "midweek": working & (weekday != 4),
            "Monday": working & (weekday == 0),
            "Friday": working & (weekday == 4),
            "Sunday night": (weekday == 6) & ~working & (o.hour >= 19.5),
            "working hours": working & (o.hour < 19.25),
            "public holiday": o.holiday,
            "Christmas": (date >= 357.5) | (date < 1.5),
            "days after the last": o.rest < 6,
            "a week after the last": o.rest < 10,
            "weekday elsewhere": o.weekday_elsewhere / USUAL_SPREAD,
        },
        Cause.LEVEL: {
            "last season's form": last_season,
            "after the pandemic": _recovery(o),
        },
        Cause.DISTANCE: {  # an unknown distance is a middling one
            "derby": np.nan_to_num(np.exp(o.km / -25), nan=0.03),
            "nearness": np.nan_to_num(np.exp(o.km / -150), nan=0.25),
            "reach": np.nan_to_num(np.exp(o.km / -600), nan=0.6),
        },
        Cause.SEASON: {
            "first home match": o.opener,
            "first home match of spring": o.opener * (date < 135),
            "last home match": o.finale == 1,
            "run-in": o.finale,
            "progress": o.progress,
            "promotion fever": (o.climb > 0) * (1 - o.progress) ** 2,
            "date elsewhere": o.date_elsewhere / USUAL_SPREAD,
            "lately elsewhere": o.lately_elsewhere / USUAL_SPREAD,
        },
    }
    level = {
        "division": o.level,
        "top division": o.tier == 1,
        "unstated division": o.level * np.isnan(o.tier),
        "just promoted": o.climb > 0,
        "last season's standing": last_season,
    }
    unscaled = {"room in the ground": _room(o, scale), "lockdown": _lockdown(o), "reopening": _reopening(o)}
    terms = {cause: _times(group, scale.spread) for cause, group in match_day.items()}
    terms[Cause.LEVEL] |= _times(level, np.sqrt(scale.spread * USUAL_SPREAD)) | _times(unscaled, 1)
    terms[Cause.COMPETITION] = _times({"cup": o.cup, "friendly": o.friendly}, 1)
    return terms | {Cause.FORM: form_effects(o, scale)}


def likenesses(a: Occasions, b: Occasions, scale: Scale) -> Terms:
    """Covariances of log crowds, `a` × `b`. Each "taste" is the club's own slope on some of the effects."""

    def both(facts: Callable[[Occasions], ArrayLike]) -> np.ndarray:
        return np.atleast_2d(np.asarray(facts(a), float)).T @ np.atleast_2d(facts(b))

    def fame(o: Occasions) -> list[np.ndarray]:
        standing = o.rival_standing / FORM_UNIT
        return [standing, _above(standing, 0.5), o.rival_size, o.pull / USUAL_SPREAD]

    days, seasons = np.abs(a.day[:, None] - b.day), np.abs(a.year[:, None] - b.year)
    calendar, hours = np.abs((days + 182) % 365 - 182), np.nan_to_num(np.abs(a.hour[:, None] - b.hour))
    weeks, months, years = np.exp(days / -45), np.exp(days / -400), np.exp(days / -1500)
    rival, ground = a.rival[:, None] == b.rival, a.venue[:, None] == b.venue
    match_day: Terms = {
        Cause.LEVEL: {"drift": months, "after the pandemic": both(_recovery)},
        Cause.OPPONENT: {
            "same visitors": rival,
            "same visitors lately": rival * years,
            "same visitors, unknown distance": rival * both(lambda o: np.isnan(o.km)),
            "taste for fame": both(fame) * years,
        },
        Cause.DAY: {
            "same hour": np.exp(hours / -2),
            "same slot": (a.weekday[:, None] == b.weekday) * np.exp(hours / -3) * years,
            "taste for weekends": both(lambda o: o.working) * years,
        },
        Cause.FORM: {
            "taste for form": both(lambda o: [o.own_form / FORM_UNIT, o.rival_form / FORM_UNIT]),
            "results to come": (seasons == 0) * np.minimum(a.unplayed[:, None], b.unplayed) / 30,
        },
        Cause.DISTANCE: {"taste for derbies": both(lambda o: np.nan_to_num(np.exp(o.km / -100)))},
        Cause.SEASON: {
            "last few weeks": weeks,
            "time of year": np.exp(calendar / -20),
            "season of the year": np.exp(calendar / -70) * years,
            "taste for occasions": both(lambda o: [o.opener, o.finale]),
        },
    }
    level = {
        "seasons": np.exp(seasons / -6),
        "ground": ground,
        "ground lately": ground * years,
        "division": a.level[:, None] == b.level,
    }
    unscaled = {
        "room in the ground": both(lambda o: _room(o, scale)),
        "lockdown": both(_lockdown) * months,
        "reopening": both(_reopening) * weeks,
    }
    terms = {cause: _times(group, scale.spread**2) for cause, group in match_day.items()}
    terms[Cause.LEVEL] |= _times(level, scale.spread * USUAL_SPREAD) | unscaled
    terms[Cause.COMPETITION] = {"cup": both(lambda o: o.cup), "friendly": both(lambda o: o.friendly)}
    return terms


def noises(o: Occasions, scale: Scale) -> Named:
    """Variances that a match shares with no other."""
    scaled = {
        "any match": np.ones(len(o)),
        "unknown visitors": 1 - o.rival_known,
        "big occasion": o.opener + o.finale,
    }
    unscaled = {
        "counting": np.ones(len(o)),
        "pandemic match": in_pandemic(o.day),
        "cup tie": o.cup,
        "friendly match": o.friendly,
    }
    return _times(scaled, scale.spread**2) | _times(unscaled, 1)


def _lockdown(o: Occasions) -> np.ndarray:
    return in_pandemic(o.day) & (o.day < REOPENING)


def _reopening(o: Occasions) -> np.ndarray:
    return in_pandemic(o.day) & (o.day >= REOPENING)


def _recovery(o: Occasions) -> np.ndarray:
    return (o.day >= RECOVERY) * np.exp(_above(o.day, RECOVERY) / -300)


def _room(o: Occasions, scale: Scale) -> np.ndarray:
    """The log of the capacity, up to twice the crowd: more room matters only to a club that fills it."""
    capacity = np.where(np.isnan(o.capacity) | o.restricted, scale.capacity, o.capacity)
    here, usually = np.clip(capacity / scale.crowd, 0.25, 2), np.clip(scale.capacity / scale.crowd, 0.25, 2)
    return np.nan_to_num(np.log(here / usually))


def _above(values: np.ndarray, threshold: float) -> np.ndarray:
    return np.maximum(values - threshold, 0)


def _times(terms: Mapping[str, np.ndarray], factor: float) -> Named:
    return {name: values * float(factor) for name, values in terms.items()}
