"""The parts of This week that need a model. Each stands alone, to be shown as soon as it is ready."""

from dataclasses import replace

from manager_desk.controllers import attendance, finance, mood, squad
from manager_desk.controllers.answers import Figure, Headline, Notice
from manager_desk.controllers.league.wording import opponent_and_place
from manager_desk.controllers.overview import outlook
from manager_desk.controllers.overview.agenda import Priority, Task, Week, agenda, combined, is_new, tasks
from manager_desk.controllers.overview.checklist import checklist
from manager_desk.controllers.overview.enquiry import Enquiry
from manager_desk.controllers.overview.gate import crowd_figure, profit_figure
from manager_desk.controllers.overview.match_day import forecast
from manager_desk.controllers.overview.measures import measures, money_measures
from manager_desk.controllers.pages import Link, PageId, TabId
from manager_desk.controllers.squad.contracts import contract_notices
from manager_desk.queries.attendance import usual_crowd
from manager_desk.queries.finance.break_even import match_profit
from manager_desk.queries.league.finish import finish, has_evidence, require_league_matches
from manager_desk.queries.league.match_day import own_chances
from manager_desk.queries.own_log import coming_fixtures, next_match
from manager_desk.records.club import Club


def setup(club: Club) -> Week:
    return Week(steps=checklist(club))


def team(club: Club) -> Week:
    """Who is out comes before the choice of the team, and contracts after it."""
    enquiry = Enquiry(club)
    match = next_match(club)
    sheet = None if is_new(club) else enquiry.ask(TabId.SQUAD, squad.next_team_sheet)
    todo = tasks(enquiry.ask(TabId.SQUAD, squad.attention) or (), Priority.SQUAD)
    if sheet and match is not None and not sheet.saved:
        text = f"Pick the team for {opponent_and_place(match)}. An XI is ready for you to change or save."
        todo += (Task(text, "plain", PageId.TEAM_SHEET, match.name, Priority.SQUAD, "Pick the team"),)
    todo += tasks(enquiry.ask(TabId.SQUAD, contract_notices) or (), Priority.SQUAD)
    return Week(attention=todo + _failures(enquiry), team=sheet)


def chances(club: Club) -> Week:
    enquiry = Enquiry(club)
    if (match := next_match(club)) is None or not has_evidence(club):
        return Week()
    found = enquiry.ask(TabId.MATCHES, own_chances, int(str(match.name)))
    return Week(attention=_failures(enquiry), chances=() if found is None else tuple(found))


def gate(club: Club) -> Week:
    if is_new(club):
        return Week()
    enquiry = Enquiry(club)
    tiles = _gate_figures(enquiry)
    notices = enquiry.ask(TabId.ATTENDANCE, attendance.attention) or ()
    return Week(attention=tasks(notices, Priority.OTHER) + _failures(enquiry), tiles=tiles)


def fans(club: Club) -> Week:
    enquiry = Enquiry(club)
    notices = enquiry.ask(TabId.MOOD, mood.attention) or ()
    now = enquiry.ask(TabId.MOOD, mood.mood_now)
    figure = now.figure if now else Figure.unknown("", "needs a result")
    tiles = () if is_new(club) else (replace(figure, label="Fan mood", link=Link(PageId.MOOD_NOW)),)
    todo = tuple(replace(task, action=TabId.MOOD.title) for task in tasks(notices, Priority.OTHER))
    return Week(attention=todo + _failures(enquiry), tiles=tiles)


def money(club: Club) -> Week:
    enquiry = Enquiry(club)
    notices = enquiry.ask(TabId.FINANCE, finance.attention) or ()
    return Week(attention=tasks(notices, Priority.MONEY) + _failures(enquiry))


def season(club: Club) -> Week:
    """With no season to foresee, the money stands alone."""
    enquiry = Enquiry(club)
    headline, warnings = enquiry.ask(TabId.OVERVIEW, _season, enquiry) or (None, ())
    tiles = () if headline else tuple(each.figure for each in money_measures(enquiry).values())
    return Week(attention=warnings + _failures(enquiry), season=headline, tiles=tiles)


# The most wanted first. The tiles come before the team, whose pitch is drawn again if they change its size.
PARTS = (chances, gate, fans, team, setup, money, season)


def this_week(club: Club) -> Week:
    """The whole page at once."""
    return combined(part(club) for part in (agenda, *PARTS))


def _failures(enquiry: Enquiry) -> tuple[Task, ...]:
    return tasks(enquiry.failures.values(), Priority.URGENT)


def _gate_figures(enquiry: Enquiry) -> tuple[Figure, Figure]:
    """For the next match at home, or else for a usual one."""
    club = enquiry.club
    formats = club.formats
    coming = coming_fixtures(club)
    if not coming.at_home.any():
        crowd = enquiry.ask(TabId.ATTENDANCE, usual_crowd)
        profit = crowd and enquiry.ask(TabId.FINANCE, match_profit, crowd.expected)
        return crowd_figure(formats, "Usual crowd", crowd, None), profit_figure(
            formats, "Usual profit", profit
        )
    home = forecast(enquiry, coming[coming.at_home].iloc[0])
    labels = ("Expected crowd", "Match profit")
    if not coming.at_home.iloc[0]:
        labels = (f"Home crowd, {formats.day(home.match.date, year=False)}", "Its profit")
    return (
        crowd_figure(formats, labels[0], home.crowd, int(str(home.match.name))),
        profit_figure(formats, labels[1], home.money),
    )


def _season(club: Club, enquiry: Enquiry) -> tuple[Headline, tuple[Task, ...]]:
    """What the outlook has had to assume stays on its own page, except the places behind a chance."""
    require_league_matches(club)
    found = measures(enquiry)
    warnings = tasks([each for each in outlook.cautions(club) if each.tone != "plain"], Priority.URGENT)
    assumed = outlook.rules_wanted(club)
    risk = found["relegation"].figure if "relegation" in found else None
    if risk and risk.tone != "plain" and not finish(club, ()).is_over:
        warnings += (_relegation_warning(risk, assumed),)
    figures = [found[name].figure for name in ("points", "crowd", "result", "cash") if name in found]
    return Headline(outlook.verdict(club, found), tuple(figures[-3:]), assumed), warnings


def _relegation_warning(risk: Figure, assumed: tuple[Notice, ...]) -> Task:
    """On assumed places it is no alarm yet, and the thing to do is to set them."""
    text = f"The chance of relegation is {risk.value}."
    if not assumed:
        return Task(text, risk.tone, PageId.OUTLOOK)
    (rules,) = assumed
    return Task(f"{text} {rules.text}", "warning", rules.page, rules.subject, action="Set them")
