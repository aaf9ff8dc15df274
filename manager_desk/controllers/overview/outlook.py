"""The Season outlook page: as things stand, or if some results go one way or the other."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pandas as pd

from manager_desk.charts.canvas import Chart
from manager_desk.charts.outlook import POINTS_MARGINS, POSITIONS_MARGINS, draw_points, draw_positions
from manager_desk.controllers.answers import Figure, Headline, Notice
from manager_desk.controllers.league.matches import opponent_and_place
from manager_desk.controllers.league.table import left_out_of_table, rivals_missing, standing
from manager_desk.controllers.overview.enquiry import Enquiry
from manager_desk.controllers.overview.measures import Measure, measures, zone_places
from manager_desk.controllers.overview.prospects import Supposition, finish, mood_after, this_season
from manager_desk.controllers.pages import PageId, TabId
from manager_desk.controllers.sections import Sheet
from manager_desk.engine.columns import Column, Table
from manager_desk.engine.league.matches import club_log
from manager_desk.engine.league.standings import Results
from manager_desk.errors import NeedsData
from manager_desk.formats import counted, listed
from manager_desk.queries.league.calendar import postponed_matches, remaining_fixtures, season_length
from manager_desk.queries.league.seasons import current_season, require_season
from manager_desk.records.club import Club, remembered
from manager_desk.records.league import SeasonSettings

RUN = 3
ZONES = {
    "promotion": "promotion",
    "title": "the title",
    "play-offs": "the play-offs",
    "relegation": "relegation",
}
AS_IT_STANDS = "As things stand"
QUESTIONS = {
    "stands": AS_IT_STANDS,
    "win": "What if we win the next three?",
    "lose": "What if we lose the next three?",
    "worth": "What is this match worth?",
}
_PHRASES = {
    "position": ("a finish {} higher", "a finish {} lower"),
    "points": ("{} more points", "{} fewer points"),
    "crowd": ("{} more spectators", "{} fewer spectators"),
    "result": ("{} more on the year", "{} less on the year"),
}
Cases = Mapping[str, Supposition]
"""What is compared, under its heading. The first is the subject, and the last its yardstick."""


@dataclass(frozen=True)
class Outlook:
    headline: Headline
    charts: tuple[Chart, ...]
    sheet: Sheet
    matches: dict[int, str]  # the fixtures that can be asked about


def season_outlook(club: Club, question: str = "stands", match_id: int | None = None) -> Outlook:
    require_league_matches(club)
    enquiry, coming = Enquiry(club), _coming(club)
    names = {
        number: f"{opponent_and_place(match)}, {club.formats.day(match.date, year=False)}"
        for number, match in coming.iterrows()
    }
    match_id = match_id if match_id in names else next(iter(names), None)
    cases = _cases(question, list(names)[:RUN], match_id)
    found = {name: measures(enquiry, each) | _mood(enquiry, each, cases) for name, each in cases.items()}
    subject, *others = found.values()
    if not others:
        sentence, figures = verdict(club, subject), tuple(subject[name].figure for name in _leading(subject))
    else:
        sentence, figures = _comparison(coming.opponent[match_id] if question == "worth" else "", found)
    notices = (*enquiry.failures.values(), *cautions(club))[:2]
    return Outlook(Headline(sentence, figures, notices), outlook_charts(club, cases), _sheet(found), names)


def require_league_matches(club: Club) -> None:
    require_season(club, current_season(club))
    if not season_length(club):
        raise NeedsData("The outlook needs this season's league fixtures or results.", "matches")


def is_over(club: Club) -> bool:
    return len(finish(club, ()).path) == 1


def verdict(club: Club, found: Mapping[str, Measure]) -> str:
    if is_over(club):
        return f"The {current_season(club)} season is over. {standing(club, this_season(club))}"
    points = f"about {counted(int(finish(club, ()).clubs.points[club.name]), 'point')}"
    if "position" not in found:
        length = counted(season_length(club), "match")
        return f"{club.name} should end {current_season(club)} with {points} from {length}."
    zone = _likeliest_zone(found)
    chance = f"The chance of {ZONES[zone]} is {found[zone].figure.value}."
    place = found["position"].figure.value
    where = "top" if place == "1st" else f"around {place}"
    return f"{club.name} should finish {where}, on {points}. {chance}"


def outlook_charts(club: Club, cases: Cases) -> tuple[Chart, ...]:
    """The chances of each position, where they are known and still open, then the path of the points."""
    season, (first, *others) = this_season(club), cases
    ends = {name: finish(club, cases[name]) for name in (first, *others[-1:])}
    margins = Results.played(season.matches).margins(club.name)[0]
    earned = np.r_[0, season.rules.points(margins).cumsum()]
    # It ends on the table's figures, which also count deductions and any results that are not listed.
    so_far = pd.Series(
        earned - earned[-1] + season.own.points, np.arange(-len(margins), 1) + int(season.own.played)
    )
    paths = {name if others else "Likely": end.path for name, end in ends.items() if len(end.path) > 1}
    points = Chart("Points through the season", partial(draw_points, so_far, paths), POINTS_MARGINS)
    if season.rivals != "known" or not paths:
        return (points,)
    chances = {name: end.chances.loc[club.name].to_numpy() for name, end in ends.items()}
    draw = partial(draw_positions, chances, zone_places(season))
    return Chart("Chance of each final position", draw, POSITIONS_MARGINS), points


def cautions(club: Club) -> list[Notice]:
    """What the outlook lacks, or has had to assume."""
    season, name, rest = this_season(club), current_season(club), remaining_fixtures(club)
    missing = rivals_missing(club, season)
    notices = (
        [Notice(missing, "warning" if season.rivals == "stale" else "plain", PageId.LEAGUE_TABLE)]
        if missing
        else []
    )
    if left_out := left_out_of_table(club, season, name or ""):
        notices.append(Notice(left_out, "warning", PageId.LEAGUE_TABLE))
    if len(waiting := postponed_matches(club)):
        which = listed([opponent_and_place(match) for _, match in waiting.iterrows()])
        notices.append(
            Notice(f"Counted as still to be played, with no new date: {which}.", "plain", PageId.FIXTURES)
        )
    if unlisted := len(club_log(rest[rest.index < 0], club.name)):
        assumed = f"{counted(season_length(club), 'match')}, half of them at home"
        notices.append(
            Notice(
                f"{name} is taken to have {assumed}; {unlisted} not yet listed.", "plain", PageId.LEAGUE_TABLE
            )
        )
    if season.rivals == "known" and not club.documents(SeasonSettings) and not is_over(club):
        rules = season.rules
        places = f"{rules.promotion_places or 'no'} promotion and {rules.relegation_places} relegation places"
        notices.append(
            Notice(f"The outlook assumes {places}, until the rules are set.", "plain", PageId.LEAGUE_TABLE)
        )
    return notices


@remembered
def _coming(club: Club) -> pd.DataFrame:
    log = club_log(this_season(club).fixtures, club.name)
    return log[log.status.isna() & (log.date >= club.today)]


def _cases(question: str, next_ids: list[int], match_id: int | None) -> Cases:
    if question == "stands" or match_id is None:
        return {AS_IT_STANDS: ()}
    if question == "worth":
        return {
            f"If we {verb}": ((match_id, sign),) for verb, sign in (("win", 1), ("draw", 0), ("lose", -1))
        }
    run = tuple((number, 1 if question == "win" else -1) for number in next_ids)
    return {f"If we {question} {('it', 'both', 'all three')[len(run) - 1]}": run, AS_IT_STANDS: ()}


def _mood(enquiry: Enquiry, supposed: Supposition, cases: Cases) -> dict[str, Measure]:
    """After the last match that any case supposes, or else the season's last."""
    days = _coming(enquiry.club).date
    asked = days[days.index.isin([match for case in cases.values() for match, _ in case])]
    last = (asked if len(asked) else days).tail(1)
    if last.empty or not (figure := enquiry.ask(TabId.MOOD, mood_after, supposed, last.index[0])):
        return {}
    day = enquiry.club.formats.day(last.iloc[0], year=False)
    return {"mood": Measure(replace(figure, label=f"{figure.label}, {day}"))}


def _leading(found: Mapping[str, Measure]) -> list[str]:
    """The four figures that say most, of those that there are."""
    wanted = ("position", _likeliest_zone(found), "crowd", "result", "points", "cash", *ZONES)
    return sorted(
        [name for name in dict.fromkeys(wanted) if name in found][:4], key=["position", *found].index
    )


def _likeliest_zone(found: Mapping[str, Measure]) -> str:
    return max((zone for zone in ZONES if zone in found), key=lambda zone: found[zone].amount, default="")


def _comparison(match: str, found: Mapping[str, Mapping[str, Measure]]) -> tuple[str, tuple[Figure, ...]]:
    """`match` names the one whose worth is asked, or is blank."""
    (heading, subject), *_, (other, yardstick) = found.items()
    gains = _differences(subject, yardstick)
    told = ("position" if "position" in gains else "points", "crowd", "result")
    moved = {name: gains[name] for name in told if gains.get(name, "").startswith(("+", "−"))}
    worth = listed([_PHRASES[name][gain[0] == "−"].format(gain[1:]) for name, gain in moved.items()])
    cause = f"Beating {match}, rather than losing, is worth" if match else f"{heading}, expect"
    return f"{cause} {worth or 'little change'}.", tuple(
        replace(subject[name].figure, note=f"{yardstick[name].figure.value} {other.lower()}")
        for name in _leading(subject)
        if name in yardstick
    )


def _differences(subject: Mapping[str, Measure], yardstick: Mapping[str, Measure]) -> dict[str, str]:
    return {
        name: new.difference(new.amount - yardstick[name].amount)
        for name, new in subject.items()
        if name in yardstick
    }


def _sheet(found: Mapping[str, Mapping[str, Measure]]) -> Sheet:
    subject, *others = found.values()
    columns = {"Figure": {name: each.figure.label for name, each in subject.items()}}
    for heading, case in found.items():
        columns[heading] = {name: each.figure.value for name, each in case.items()}
    if others:
        columns["Win less defeat" if len(others) > 1 else "Difference"] = _differences(subject, others[-1])
    else:
        columns["Range"] = {name: each.figure.note for name, each in subject.items()}
    rows = pd.DataFrame(columns).loc[list(subject)]
    if others:
        rows = _with_ranges(rows, found)
    return Sheet("The season's end", Table("season outlook", tuple(map(Column, columns))), rows)


def _with_ranges(rows: pd.DataFrame, found: Mapping[str, Mapping[str, Measure]]) -> pd.DataFrame:
    """Under the crowd and each sum of money, a row with its range in every case."""
    ranges = {
        f"{name} range": {"Figure": "Likely range"}
        | {heading: case[name].figure.note.removeprefix("likely ") for heading, case in found.items()}
        for name in ("crowd", "result", "cash")
        if all(name in case and case[name].figure.note.startswith("likely") for case in found.values())
    }
    order = [row for name in rows.index for row in (name, f"{name} range") if row == name or row in ranges]
    return pd.concat([rows, pd.DataFrame.from_dict(ranges, orient="index")]).loc[order].fillna("")
