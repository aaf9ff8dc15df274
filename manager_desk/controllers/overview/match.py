"""The Match page: what to expect of a match, or what happened beside what was expected."""

from dataclasses import dataclass, replace
from enum import Enum

import pandas as pd

from manager_desk.controllers import mood, squad
from manager_desk.controllers.answers import Figure, Headline
from manager_desk.controllers.attendance.plan import plan_view
from manager_desk.controllers.finance.wording import about
from manager_desk.controllers.league import opponent as scouting
from manager_desk.controllers.league.banner import Banner, banner
from manager_desk.controllers.league.scorers import scorers_text
from manager_desk.controllers.league.wording import (
    opponent_and_place,
    result_against,
    result_in_short,
    result_tone,
)
from manager_desk.controllers.overview.enquiry import Enquiry
from manager_desk.controllers.overview.gate import crowd_figure, profit_figure
from manager_desk.controllers.overview.match_day import MatchForecast, forecast
from manager_desk.controllers.pages import Link, PageId, TabId
from manager_desk.controllers.sections import TitledTable
from manager_desk.controllers.squad.record import line_up
from manager_desk.formats import is_blank
from manager_desk.queries.attendance.forecasts import crowds_in_view
from manager_desk.queries.league.match_day import chances_at_kickoff
from manager_desk.queries.league.opponent import Opponent, coming_matches, opponent
from manager_desk.queries.own_log import own_matches
from manager_desk.records.club import Club


class MatchView(Enum):
    LINE_UP = "Line-up"
    MEETINGS = "Past meetings"
    THEIR_RESULTS = "Their results"
    RECORDS = "Home and away"


@dataclass(frozen=True)
class MatchReport:
    banner: Banner
    matches: dict[int, str]  # the season's, to choose from
    neighbours: dict[int, int | None]  # the match before, at −1, and the one after, at 1
    is_coming: bool
    is_played: bool
    headline: Headline
    chances: tuple[float, ...]  # of a win, a draw and a defeat, while it is to come
    team: squad.TeamSheet | None
    sheets: dict[MatchView, TitledTable]
    lists: dict[str, tuple[Figure, ...]]  # under their headings


def match_report(club: Club, wanted: int | None) -> MatchReport:
    """Of that match, or else of the next, or else of the last."""
    log = own_matches(club)
    ids = log.index.tolist()
    coming = coming_matches(club).index.tolist()
    match_id = wanted if wanted is not None and wanted in ids else next(iter(coming), ids[-1])
    found = opponent(club, match_id)
    match = found.match
    enquiry = Enquiry(club)
    expected = forecast(enquiry, match)
    is_coming = match_id in coming
    team = enquiry.ask(TabId.SQUAD, squad.team_sheet, match_id) if is_coming else None
    if pd.notna(match.outcome):
        review = _review(enquiry, expected)
        headline = Headline(review.sentence)
        reaction = enquiry.ask(TabId.MOOD, mood.match_reaction, match_id)
        lists = {"Beside the forecast": review.figures, "Reaction": (reaction,) if reaction else ()}
    else:
        headline = _preview(enquiry, found, expected)
        lists = {
            "Missing": _missing(team),
            "Match-day plan": _plan(enquiry, match_id) if is_coming and expected.crowd else (),
            "Money": _money(club, expected) if is_coming else (),
        }
    padded = [None, *ids, None]
    return MatchReport(
        banner=banner(club, match_id, scorers_text(club).get(match_id, "")),
        matches=_names(club, log[log.season == match.season]),
        neighbours={step: padded[padded.index(match_id) + step] for step in (-1, 1)},
        is_coming=is_coming,
        is_played=bool(match.played),
        headline=replace(headline, notices=(*enquiry.failures.values(), *headline.notices)[:1]),
        chances=() if expected.chances is None or not is_coming else tuple(expected.chances),
        team=team,
        sheets=_sheets(club, found),
        lists={title: figures for title, figures in lists.items() if figures},
    )


def _names(club: Club, log: pd.DataFrame) -> dict[int, str]:
    day = club.formats.day
    return {
        int(str(number)): "   ".join(
            filter(None, [day(match.date, year=False), opponent_and_place(match), result_in_short(match)])
        )
        for number, match in log.iterrows()
    }


def _sheets(club: Club, found: Opponent) -> dict[MatchView, TitledTable]:
    """Past meetings are always on offer, so that there is something to show."""
    sheets = {
        MatchView.LINE_UP: line_up(club, int(str(found.match.name))),
        MatchView.MEETINGS: scouting.meetings(found),
        MatchView.THEIR_RESULTS: scouting.their_results(found),
        MatchView.RECORDS: scouting.league_records(found),
    }
    return {
        key: each for key, each in sheets.items() if each and (len(each.rows) or key is MatchView.MEETINGS)
    }


def _preview(enquiry: Enquiry, found: Opponent, expected: MatchForecast) -> Headline:
    club = enquiry.club
    formats = club.formats
    match = found.match
    match_id = int(str(match.name))
    figures = [scouting.position_figure(found), scouting.meeting_figure(found, formats)]
    if pd.notna(match.status):
        return Headline(f"This match was {match.status}. Its details are under Fixtures.", tuple(figures))
    if match.date < club.today:
        return Headline("No result has been entered for this match yet.", tuple(figures))
    if match.at_home:
        figures += [crowd_figure(formats, "Expected crowd", expected.crowd, match_id)]
        figures += [profit_figure(formats, "Match profit", expected.money)]
    news = enquiry.ask(TabId.SQUAD, squad.team_news, match_id)
    sentence = news or scouting.past_meetings_in_words(found)
    return Headline(sentence, tuple(figures), scouting.notices(club, found))


def _review(enquiry: Enquiry, expected: MatchForecast) -> Headline:
    """Every forecast is made from what was known before the match."""
    formats = enquiry.club.formats
    match = expected.match
    figures = [Figure("Result", result_in_short(match), _odds(enquiry, expected), result_tone(match))]
    sentence = f"{result_against(match)}."
    if not is_blank(match.attendance):
        note = ""
        if crowd := expected.crowd:
            note = "forecast {}, likely {} to {}".format(*map(formats.number, crowd))
            side = (
                "below"
                if match.attendance < crowd.low
                else "above"
                if match.attendance > crowd.high
                else "inside"
            )
            sentence += f" The crowd was {side} its likely range."
        link = Link(PageId.PAST_CROWDS, int(str(match.name))) if match.at_home else None
        figures.append(Figure("Crowd", formats.number(match.attendance), note, link=link))
    money = expected.money
    for label, amount, usual in (
        ("Takings", match.revenue, expected.takings),
        ("Costs", match.expenses, money and money.cost),
    ):
        if not is_blank(amount):
            note = f"usually {about(formats, usual)} at the forecast crowd" if usual else ""
            figures.append(Figure(label, formats.money(amount), note))
    return Headline(sentence, tuple(figures))


def _odds(enquiry: Enquiry, expected: MatchForecast) -> str:
    """Those that stood when the result was entered, or else those that the earlier results give."""
    match = expected.match
    if not match.played:
        return ""
    chances, basis = expected.chances, "beforehand"
    if chances is None:
        chances, basis = (
            enquiry.ask(TabId.MATCHES, chances_at_kickoff, int(str(match.name))),
            "at full strength",
        )
    if chances is None:
        return ""
    return "{}: win {}, draw {}, defeat {}".format(basis, *map(enquiry.club.formats.chance, chances))


def _missing(team: squad.TeamSheet | None) -> tuple[Figure, ...]:
    if team is None:
        return ()
    return tuple(
        Figure(name, "", why, link=Link(PageId.PLAYER, player))
        for player, name, why in team.missing.rows[["name", "why"]].itertuples()
    )


def _plan(enquiry: Enquiry, match_id: int) -> tuple[Figure, ...]:
    if match_id not in crowds_in_view(enquiry.club).index:
        return ()
    plan = enquiry.ask(TabId.ATTENDANCE, plan_view, match_id)
    return tuple(Figure(each.label, each.value) for each in plan.headline.figures) if plan else ()


def _money(club: Club, expected: MatchForecast) -> tuple[Figure, ...]:
    if (money := expected.money) is None:
        return ()
    amounts = {"Gate": money.takings, "Bar, food and programmes": money.sales, "Costs": -money.cost}
    return tuple(Figure(name, about(club.formats, each)) for name, each in amounts.items() if round(each))
