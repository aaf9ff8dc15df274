"""The season outlook: as things stand, or if some results go one way or the other."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial

import pandas as pd

from manager_desk.charts.canvas import Chart
from manager_desk.charts.outlook import POINTS_MARGINS, POSITIONS_MARGINS, draw_points, draw_positions
from manager_desk.controllers.answers import Figure, Headline, Notice
from manager_desk.controllers.league.table import (
    assumed_places,
    guessed_split,
    left_out_of_table,
    rivals_missing,
    standing,
)
from manager_desk.controllers.league.topics import Topic
from manager_desk.controllers.league.wording import opponent_and_place
from manager_desk.controllers.mood import mood_figure, mood_now
from manager_desk.controllers.overview.cups import cup_prospects
from manager_desk.controllers.overview.enquiry import Enquiry
from manager_desk.controllers.overview.measures import Measure, measures
from manager_desk.controllers.overview.questions import AS_IT_STANDS
from manager_desk.controllers.pages import PageId, TabId
from manager_desk.controllers.sections import TitledTable
from manager_desk.engine.columns import Column, Table
from manager_desk.engine.league.matches import matches_of
from manager_desk.engine.league.simulation import AssumedResults
from manager_desk.engine.outlook.finish import PLAY_OFFS_FOR, points_so_far
from manager_desk.formats import counted, listed
from manager_desk.queries.league.calendar import postponed_matches, remaining_fixtures, season_length
from manager_desk.queries.league.finish import (
    coming_league_matches,
    finish,
    open_play_offs,
    require_league_matches,
)
from manager_desk.queries.league.movement import division_changes, season_years
from manager_desk.queries.league.next_season import following_season, season_is_over
from manager_desk.queries.league.seasons import current_season
from manager_desk.queries.league.table import this_season
from manager_desk.queries.outlook.supporters import mood_after
from manager_desk.records.club import Club

RUN = 3
SETTLING_IN = 10  # matches in a new division, until which the move is pointed out
ZONES = {
    "promotion": "promotion",
    "title": "the title",
    "play-offs": "the play-offs",
    "relegation": "relegation",
    "relegation play-offs": "the relegation play-offs",
}
_PHRASES = {
    "position": ("an average finish {} higher", "an average finish {} lower"),
    "points": ("{} more points", "{} fewer points"),
    "crowd": ("{} more spectators", "{} fewer spectators"),
    "result": ("{} more on the year", "{} less on the year"),
}
Cases = Mapping[str, AssumedResults]
"""What is compared, under its heading. The first is the subject, and the last its yardstick."""


@dataclass(frozen=True)
class Outlook:
    headline: Headline
    charts: tuple[Chart, ...]
    sheet: TitledTable
    matches: dict[int, str]  # the fixtures that can be asked about
    questions: tuple[str, ...] = ()  # those on offer
    assumptions: str = ""


def season_outlook(club: Club, question: str = "stands", match_id: int | None = None) -> Outlook:
    require_league_matches(club)
    enquiry = Enquiry(club)
    coming = coming_league_matches(club)
    names = {
        int(str(number)): f"{opponent_and_place(match)}, {club.formats.day(match.date, year=False)}"
        for number, match in coming.iterrows()
    }
    match_id = match_id if match_id in names else next(iter(names), None)
    cases = _cases(question, list(names)[:RUN], match_id)
    found = {name: measures(enquiry, each) | _mood(enquiry, each, cases) for name, each in cases.items()}
    subject, *others = found.values()
    if not others:
        sentence = verdict(club, subject)
        figures = tuple(subject[name].figure for name in _leading(subject))
    else:
        sentence, figures = _comparison(
            str(coming.opponent.get(match_id)) if question == "worth" else "", found
        )
    lacking = cautions(club)
    cups = [] if season_is_over(club) else cup_prospects(club)
    notices = (*enquiry.failures.values(), *rules_wanted(club), *lacking[:1], *cups, *lacking[1:])[:2]
    return Outlook(Headline(sentence, figures, notices), outlook_charts(club, cases), _sheet(found), names)


def verdict(club: Club, found: Mapping[str, Measure]) -> str:
    end = finish(club, ())
    if end.is_over:
        return _closing_verdict(club, found)
    points = counted(int(end.points.expected), "point")
    if "position" not in found:
        length = counted(season_length(club), "match")
        return f"{club.name} should end {current_season(club)} with about {points} from {length}."
    zone = _likeliest_zone(found)
    chance = f"The chance of {ZONES[zone]} is {found[zone].figure.value}."
    if prize := next((each for each in PLAY_OFFS_FOR if PLAY_OFFS_FOR[each] == zone and each in found), None):
        chance = f"{chance[:-1]}, and of {prize} {found[prize].figure.value}."
    if end.position.expected == 1:
        return f"{club.name} should finish top, on about {points}. {chance}"
    return f"{club.name} should finish around {found['position'].figure.value}, on about {points}. {chance}"


def _closing_verdict(club: Club, found: Mapping[str, Measure]) -> str:
    """Once the club has played all its league matches."""
    season = this_season(club)
    if prize := open_play_offs(club):
        return f"{club.name} are in the play-offs. The chance of {prize} is {found[prize].figure.value}."
    move = following_season(club).moved
    if season.own_ties and move is not None:
        fate = {1: "went up by", -1: "went down in"}.get(move)
        fate = fate or (
            "played in"
            if season.is_top_division
            else "lost in"
            if season.own_ties[0].for_promotion
            else "stayed up by"
        )
        return f"The {current_season(club)} season is over. {club.name} {fate} the play-offs."
    return f"The {current_season(club)} season is over. {standing(club, season)}"


def outlook_charts(club: Club, cases: Cases) -> tuple[Chart, ...]:
    """The chances of each position, where they are known and still open, then the path of the points."""
    season = this_season(club)
    first, *others = cases
    ends = {name: finish(club, cases[name]) for name in (first, *others[-1:])}
    paths = {name if others else "Likely": end.path for name, end in ends.items() if not end.is_over}
    points = Chart(
        "Points through the season", partial(draw_points, points_so_far(season), paths), POINTS_MARGINS
    )
    if season.rivals != "known" or not paths:
        return (points,)
    chances = {name: end.chances.loc[club.name].to_numpy() for name, end in ends.items()}
    draw = partial(draw_positions, chances, ends[first].zones)
    return Chart("Chance of each final position", draw, POSITIONS_MARGINS), points


def cautions(club: Club) -> list[Notice]:
    """What the outlook lacks, or has had to assume."""
    season = this_season(club)
    name = current_season(club) or ""
    notices = [
        Notice(
            rivals_missing(season), "warning" if season.rivals == "stale" else "plain", PageId.LEAGUE_TABLE
        ),
        Notice(left_out_of_table(club, name), "warning", PageId.LEAGUE_TABLE),
        Notice(guessed_split(club, name), "plain", PageId.LEAGUE_TABLE),
    ]
    move = division_changes(club).get(season_years(club).get(name, 0))
    if move and season.own.played < SETTLING_IN:
        change = "promotion" if move > 0 else "relegation"
        text = f"The points, crowds and money allow for last season's {change}."
        notices.append(Notice(text, "plain", PageId.LEAGUE_TABLE))
    if len(waiting := postponed_matches(club)):
        which = listed([opponent_and_place(match) for _, match in waiting.iterrows()])
        text = f"Counted as still to be played, with no new date: {which}."
        notices.append(Notice(text, "plain", PageId.FIXTURES))
    if unlisted := (matches_of(remaining_fixtures(club), [club.name]).index < 0).sum():
        length = counted(season_length(club), "match")
        text = f"{name} is taken to have {length}, half of them at home; {unlisted} not yet listed."
        notices.append(Notice(text, "plain", PageId.LEAGUE_TABLE))
    return [notice for notice in notices if notice.text]


def rules_wanted(club: Club) -> tuple[Notice, ...]:
    """To stand beside any chance of promotion or relegation that rests on assumed places."""
    text = assumed_places(club, current_season(club))
    if not text or finish(club, ()).is_over:
        return ()
    return (Notice(text, "plain", PageId.LEAGUE_TABLE, Topic.LEAGUE),)


def _cases(question: str, next_ids: list[int], match_id: int | None) -> Cases:
    if question == "stands" or match_id is None:
        return {AS_IT_STANDS: ()}
    if question == "worth":
        return {
            f"If we {verb}": ((match_id, sign),) for verb, sign in (("win", 1), ("draw", 0), ("lose", -1))
        }
    run = tuple((number, 1 if question == "win" else -1) for number in next_ids)
    return {f"If we {question} {('it', 'both', 'all three')[len(run) - 1]}": run, AS_IT_STANDS: ()}


def _mood(enquiry: Enquiry, assumed: AssumedResults, cases: Cases) -> dict[str, Measure]:
    """After the last match that any case assumes, or else the season's last."""
    days = coming_league_matches(enquiry.club).date
    asked = days[days.index.isin([match for case in cases.values() for match, _ in case])]
    last = (asked if len(asked) else days).tail(1)
    if last.empty or not (figure := enquiry.ask(TabId.MOOD, _mood_figure, assumed, last.index[0])):
        return {}
    day = enquiry.club.formats.day(last.iloc[0], year=False)
    return {"mood": Measure(replace(figure, label=f"{figure.label}, {day}"))}


def _mood_figure(club: Club, assumed: AssumedResults, match_id: int) -> Figure:
    label = "Fan mood" if mood_now(club).from_votes else "Estimated mood"
    return mood_figure(club, label, mood_after(club, assumed, match_id))


def _leading(found: Mapping[str, Measure]) -> list[str]:
    """The four figures that say most, of those that there are."""
    zone = _likeliest_zone(found)
    prizes = [prize for prize, play_offs in PLAY_OFFS_FOR.items() if play_offs == zone and prize in found]
    wanted = ("position", *(prizes or [zone]), "crowd", "result", "points", "cash", *ZONES)
    return sorted(
        [name for name in dict.fromkeys(wanted) if name in found][:4], key=["position", *found].index
    )


def _likeliest_zone(found: Mapping[str, Measure]) -> str:
    return max(
        (zone for zone in ZONES if zone in found), key=lambda zone: found[zone].amount or 0, default=""
    )


def _comparison(match: str, found: Mapping[str, Mapping[str, Measure]]) -> tuple[str, tuple[Figure, ...]]:
    """`match` names the one whose worth is asked, or is blank."""
    (heading, subject), *_, (other, yardstick) = found.items()
    gains = _gains(subject, yardstick)
    told = ("position" if "position" in gains else "points", "crowd", "result")
    moved = {name: gains[name] for name in told if gains.get(name)}
    worth = listed(
        [_PHRASES[name][int(by < 0)].format(subject[name].written(abs(by))) for name, by in moved.items()]
    )
    cause = f"Beating {match}, rather than losing, is worth" if match else f"{heading}, expect"
    return f"{cause} {worth or 'little change'}.", tuple(
        replace(subject[name].figure, note=f"{yardstick[name].figure.value} {other.lower()}")
        for name in _leading(subject)
        if name in yardstick
    )


def _gains(subject: Mapping[str, Measure], yardstick: Mapping[str, Measure]) -> dict[str, float]:
    gains = {name: each.gain_over(yardstick[name]) for name, each in subject.items() if name in yardstick}
    return {name: gain for name, gain in gains.items() if gain is not None}


def _sheet(found: Mapping[str, Mapping[str, Measure]]) -> TitledTable:
    subject, *others = found.values()
    columns = {"Figure": {name: each.figure.label for name, each in subject.items()}}
    for heading, case in found.items():
        columns[heading] = {name: each.figure.value for name, each in case.items()}
    if others:
        columns["A win is worth" if len(others) > 1 else "Difference"] = {
            name: subject[name].written(gain, signed=True)
            for name, gain in _gains(subject, others[-1]).items()
        }
    else:
        columns["Range"] = {name: each.figure.note for name, each in subject.items()}
    rows = pd.DataFrame(columns).loc[list(subject)]
    if others:
        rows = _with_ranges(rows, found)
    return TitledTable("The season's end", Table("season outlook", tuple(map(Column, columns))), rows)


def _with_ranges(rows: pd.DataFrame, found: Mapping[str, Mapping[str, Measure]]) -> pd.DataFrame:
    """Under the crowd and each sum of money, a row with its range in every case."""
    ranges = {
        f"{name} range": {"Figure": "Likely range"}
        | {heading: case[name].span for heading, case in found.items()}
        for name in ("crowd", "result", "cash")
        if all(name in case and case[name].span for case in found.values())
    }
    order = [row for name in rows.index for row in (name, f"{name} range") if row == name or row in ranges]
    return pd.concat([rows, pd.DataFrame.from_dict(ranges, orient="index")]).loc[order].fillna("")
