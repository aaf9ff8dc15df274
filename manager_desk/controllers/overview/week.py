"""Monday morning's screen: the next match, the season, and what needs attention."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import pandas as pd

from manager_desk.charts.canvas import Chart
from manager_desk.controllers import attendance, finance, mood, squad
from manager_desk.controllers.answers import Figure, Headline, Notice
from manager_desk.controllers.finance.wording import about
from manager_desk.controllers.league.matches import doubts
from manager_desk.controllers.overview import outlook
from manager_desk.controllers.overview.checklist import SetupStep, checklist
from manager_desk.controllers.overview.enquiry import Enquiry
from manager_desk.controllers.overview.match_day import MatchForecast, forecast
from manager_desk.controllers.overview.measures import measures, money_measures
from manager_desk.controllers.pages import PageId, TabId
from manager_desk.controllers.squad.team import TeamSheet
from manager_desk.engine.league.matches import fixtures_from
from manager_desk.formats import Formats, counted
from manager_desk.queries.attendance import usual_crowd
from manager_desk.queries.finance.break_even import match_profit
from manager_desk.queries.league.calendar import league_is_over
from manager_desk.queries.league.finish import finish, has_evidence, require_league_matches
from manager_desk.queries.league.next_season import season_is_over
from manager_desk.queries.league.own_log import next_match, own_log
from manager_desk.queries.league.seasons import overdue_matches, seasons_without_fixtures
from manager_desk.queries.league.table import this_season
from manager_desk.records.club import Club

AREAS = {TabId.SQUAD: squad, TabId.ATTENDANCE: attendance, TabId.FINANCE: finance, TabId.MOOD: mood}
NEIGHBOURS = 7
MOST_STEPS = 3
URGENCY = ("bad", "warning", "good", "plain")


class Tile(NamedTuple):
    """A figure, and the page that explains it."""

    figure: Figure
    page: PageId


@dataclass(frozen=True)
class Week:
    """A club with no matches has only a sentence, what needs attention, its steps and tiles for any money."""

    sentence: str
    attention: tuple[Notice, ...]
    steps: tuple[SetupStep, ...]
    tiles: tuple[Tile, ...] = ()
    team: TeamSheet | None = None
    season: Headline | None = None
    season_chart: Chart | None = None
    neighbours: pd.DataFrame | None = None  # the league table around the club, indexed by club
    is_season_over: bool = False
    has_matches: bool = True

    @property
    def next_steps(self) -> list[SetupStep]:
        """A few that no notice already asks for."""
        asked = {notice.page for notice in self.attention if notice.page}
        return [step for step in self.steps if not step.done and step.page not in asked][:MOST_STEPS]


def this_week(club: Club) -> Week:
    enquiry = Enquiry(club)
    notices = [notice for tab, area in AREAS.items() for notice in enquiry.ask(tab, area.attention) or ()]
    if own_log(club).empty and not seasons_without_fixtures(club):
        if len(club.matches):
            notices = [
                Notice("None of the matches is your club's. Choose its name in Edit > Club details.", "bad")
            ]
        sentence = "Start with a spreadsheet that you already keep. Any one of these is enough to begin."
        if money := _money_tiles(enquiry):
            sentence = "Here is where the money is heading. Add your matches to see the season too."
        attention = by_urgency([*enquiry.failures.values(), *notices])
        return Week(sentence, attention, checklist(club), money, has_matches=False)
    tiles: tuple[Tile, ...] = match_tiles(enquiry)
    if not has_evidence(club):  # no result or mood can be foreseen, and there is no season to hold the money
        tiles = (*tiles[1:3], *_money_tiles(enquiry))
    team = enquiry.ask(TabId.SQUAD, squad.next_team_sheet)
    season, chart, cautions = enquiry.ask(TabId.OVERVIEW, _season, enquiry) or (None, None, [])
    notices = [*enquiry.failures.values(), *doubts(club), *_unentered(club), *notices, *cautions]
    return Week(
        next_in_words(club),
        by_urgency(notices),
        checklist(club),
        tiles,
        team,
        season,
        chart,
        _neighbours(club),
        season_is_over(club),
    )


def match_tiles(enquiry: Enquiry) -> tuple[Tile, Tile, Tile, Tile]:
    """The result, the crowd, the profit and the mood. A dash stands for what cannot be had."""
    club = enquiry.club
    coming = fixtures_from(own_log(club), club.today)
    first, home = (
        forecast(enquiry, each.iloc[0]) if len(each) else None for each in (coming, coming[coming.at_home])
    )
    return _result_tile(club, first), *_gate_tiles(enquiry, first, home), _mood_tile(enquiry)


def next_in_words(club: Club) -> str:
    if (match := next_match(club)) is None:
        if season_is_over(club):
            return "The season is over. Start the next one when you are ready."
        if league_is_over(club):
            return "Add your play-off tie under Matches > Cups and record."
        return "No match is coming up. Add the next fixtures."
    days = (match.date - club.today).days
    return f"Next: {match_in_words(match, ('today', 'tomorrow')[days] if days < 2 else '')}."


def match_in_words(match: pd.Series, day: str = "") -> str:
    """Such as "Eastby, at home on Saturday 9 January at 15:00". `day` takes the place of the date."""
    day = day or f"on {match.date:%A} {match.date.day} {match.date:%B}"
    time = "" if pd.isna(match.kickoff) else f" at {match.kickoff}"
    cup = "cup" if pd.isna(match.competition) else match.competition
    kind = {"cup": f" in the {cup}", "friendly": " in a friendly", "play-off": " in the play-offs"}.get(
        match.kind, ""
    )
    return f"{match.opponent}{kind}, {'at home' if match.at_home else 'away'} {day}{time}"


def _season(club: Club, enquiry: Enquiry) -> tuple[Headline, Chart, list[Notice]]:
    require_league_matches(club)
    found = measures(enquiry)
    names = [name for name in ("crowd", "result", "cash") if name in found]
    figures = tuple(found[name].figure for name in ["points", *names][-3:])
    cautions = outlook.cautions(club)
    risk = found["relegation"].figure if "relegation" in found else None
    if risk and risk.tone != "plain" and not finish(club, ()).is_over:
        cautions.append(Notice(f"The chance of relegation is {risk.value}.", risk.tone, PageId.OUTLOOK))
    chart = outlook.outlook_charts(club, {outlook.AS_IT_STANDS: ()})[0]
    return Headline(outlook.verdict(club, found), figures), chart, cautions


def _neighbours(club: Club) -> pd.DataFrame | None:
    season = this_season(club)
    if season.rivals != "known" or not season.own.played:
        return None
    top = max(0, min(int(season.own.position) - 1 - NEIGHBOURS // 2, len(season.table) - NEIGHBOURS))
    rows = season.table.iloc[top : top + NEIGHBOURS]
    return rows.assign(is_ours=rows.index == club.name)


def _result_tile(club: Club, first: MatchForecast | None) -> Tile:
    if first is None or first.chances is None:
        return Tile(Figure.unknown("Chance of a win", "needs the next fixture"), PageId.FIXTURES)
    win, draw, defeat = map(club.formats.chance, first.chances)
    return Tile(Figure("Chance of a win", win, f"draw {draw}, defeat {defeat}"), PageId.NEXT_OPPONENT)


def _gate_tiles(
    enquiry: Enquiry, first: MatchForecast | None, home: MatchForecast | None
) -> tuple[Tile, Tile]:
    """For the next match at home, or else for a usual one."""
    formats = enquiry.club.formats
    crowd = home.crowd if home else enquiry.ask(TabId.ATTENDANCE, usual_crowd)
    money = home.money if home else crowd and enquiry.ask(TabId.FINANCE, match_profit, crowd.expected)
    labels = _gate_labels(formats, first, home)
    people = Figure.unknown(labels[0], "needs a past crowd")
    profit = Figure.unknown(labels[1], "needs takings and costs")
    if crowd:
        middle, low, high = map(formats.number, crowd)
        people = Figure(labels[0], middle, f"likely {low} to {high}")
    if money:
        point = money.match_break_even
        note = (
            "no crowd would break even"
            if point is None
            else f"breaks even at a crowd of {formats.number(point)}"
        )
        label = labels[1] + (", with the bar" if round(money.sales) else "")
        profit = Figure(label, about(formats, money.profit), note, "good" if money.profit >= 0 else "bad")
    return Tile(people, PageId.COMING_MATCHES), Tile(profit, PageId.BREAK_EVEN)


def _gate_labels(
    formats: Formats, first: MatchForecast | None, home: MatchForecast | None
) -> tuple[str, str]:
    if home is None or first is None:
        return "Usual crowd", "Usual match profit"
    if first.match.at_home:
        return "Expected crowd", "Match profit"
    return f"Next home crowd, {formats.day(home.match.date, year=False)}", "Its match profit"


def _money_tiles(enquiry: Enquiry) -> tuple[Tile, ...]:
    pages = {"result": PageId.YEAR_END, "cash": PageId.CASH}
    return tuple(Tile(each.figure, pages[name]) for name, each in money_measures(enquiry).items())


def _mood_tile(enquiry: Enquiry) -> Tile:
    now = enquiry.ask(TabId.MOOD, mood.mood_now)
    return Tile(
        replace(now.figure, label="Fan mood") if now else Figure.unknown("Fan mood", "needs a result"),
        PageId.MOOD_NOW,
    )


def _unentered(club: Club) -> list[Notice]:
    waiting = overdue_matches(club)
    if waiting.empty:
        return []
    which = (
        f"the match with {waiting.opponent.iloc[0]}"
        if len(waiting) == 1
        else counted(len(waiting), "past match")
    )
    return [Notice(f"No result has been entered for {which}.", "warning", PageId.FIXTURES)]


def by_urgency(notices: list[Notice]) -> tuple[Notice, ...]:
    return tuple(sorted(dict.fromkeys(notices), key=lambda notice: URGENCY.index(notice.tone)))
