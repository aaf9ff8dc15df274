"""One page for the staff, about a coming match."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import pandas as pd

from manager_desk.charts.pdf.printout import Printout
from manager_desk.controllers import attendance, squad
from manager_desk.controllers.answers import Figure
from manager_desk.controllers.attendance.view import likely
from manager_desk.controllers.league.opponent import past_meetings_in_words, position_figure
from manager_desk.controllers.league.scorers import scorers_text
from manager_desk.controllers.league.wording import form_of, match_in_words, result_in_words
from manager_desk.controllers.overview.enquiry import Enquiry
from manager_desk.controllers.pages import TabId
from manager_desk.controllers.reports.contents import club_paper, opening, printed, printed_table
from manager_desk.controllers.reports.football import league_figure, results_sheet, top_scorers
from manager_desk.controllers.squad.absences import reason_in_a_word
from manager_desk.engine.squad.availability import DOUBTFUL, OUT
from manager_desk.errors import NeedsData
from manager_desk.formats import counted, listed
from manager_desk.queries.attendance import match_crowd
from manager_desk.queries.league.finish import has_evidence
from manager_desk.queries.league.match_day import own_chances
from manager_desk.queries.league.opponent import opponent
from manager_desk.queries.own_log import coming_fixtures, own_log
from manager_desk.queries.squad.availability import close_to_a_ban
from manager_desk.records.club import Club

if TYPE_CHECKING:
    from reportlab.platypus import Flowable

    from manager_desk.charts.pdf.flow import Parts
    from manager_desk.charts.pdf.paper import Paper

MOST_SCORERS = 4
RECENT_RESULTS = 10  # which take the place of a team
PITCH_WIDTH = 290  # points
PITCH_HEIGHT = 330


def match_day_brief(club: Club, match_id: int | None = None) -> Printout:
    """Of that coming match, or else the next. It holds no money, rating or wage, so it can go on a wall."""
    coming = coming_fixtures(club)
    if coming.empty:
        raise NeedsData("There is no coming match to write a brief for. Add the next fixture.", "matches")
    key = match_id if match_id and match_id in coming.index else int(coming.index[0])
    match = coming.loc[[key]].iloc[0]
    enquiry = Enquiry(club)
    paper = club_paper(club)
    team = enquiry.ask(TabId.SQUAD, squad.team_sheet, key)
    parts = opening(
        paper, f"{match.home} v {match.away}", f"{match_in_words(match)}.", _figures(enquiry, key)
    )
    entries = [*_form(club, paper, key), *(_team_news(club, team) if team else ())]
    if match.at_home and (plan := enquiry.ask(TabId.ATTENDANCE, attendance.match_day_plan, key)):
        orders = [
            f"{item} {club.formats.number(order)}" for item, order in plan.rows[["item", "order"]].to_numpy()
        ]
        entries.append(("Plan for", " · ".join(orders)))
    parts += [paper.entries(entries)] if entries else []
    notes = [f"As things stood on {club.formats.day(club.today, weekday=True)}."]
    if team:
        parts += _line_up(paper, team)
        notes += [] if team.saved else ["The team is a suggestion, and not yet the manager's choice."]
    else:
        parts += _recent_results(club, paper)
    if TabId.SQUAD in enquiry.failures:
        notes.append("The team is left out, as it could not be worked out.")
    parts = paper.one_page(paper.with_note(parts, " ".join(notes)))
    return printed(paper, parts, enquiry, f"Match-day brief, {club.formats.day(match.date, weekday=True)}")


def _figures(enquiry: Enquiry, match_id: int) -> list[Figure]:
    club = enquiry.club
    formats = club.formats
    found = opponent(club, match_id)
    figures = [league_figure(club, found.match.season), position_figure(found)]
    chances = enquiry.ask(TabId.MATCHES, own_chances, match_id) if has_evidence(club) else None
    if chances is not None:
        win, draw, defeat = map(formats.chance, chances)
        figures.append(Figure("Chance of a win", win, f"draw {draw}, defeat {defeat}"))
    if found.match.at_home and (crowd := enquiry.ask(TabId.ATTENDANCE, match_crowd, match_id)):
        figures.append(Figure("Expected crowd", formats.number(crowd.expected), likely(formats, crowd)))
    return figures


def _form(club: Club, paper: "Paper", match_id: int) -> "list[tuple[str, str | Flowable]]":
    found = opponent(club, match_id)
    ours = found.our_results
    entries: list[tuple[str, str | Flowable]] = []
    if len(ours):
        goals = scorers_text(club).get(ours.index[-1])
        caption = _last_time(ours) + (f" ({goals})" if goals else "")
        entries.append(("Our form", paper.form(form_of(ours).replace(" ", ""), caption)))
    if len(found.results):
        entries.append(
            ("Their form", paper.form(form_of(found.results).replace(" ", ""), _last_time(found.results)))
        )
    if len(found.meetings):
        entries.append(("Meetings", past_meetings_in_words(found)))
    if len(best := top_scorers(club, found.match.season, MOST_SCORERS).rows):
        tallies = (f"{name} {goals:.0f}" for name, goals in zip(best.player, best.goals, strict=True))
        entries.append(("Top scorers", ", ".join(tallies)))
    return entries


def _recent_results(club: Club, paper: "Paper") -> "Parts":
    log = own_log(club)
    sheet = results_sheet(club, "Our last results", log[log.outcome.notna()].tail(RECENT_RESULTS))
    return printed_table(paper, sheet, toned=["result"])


def _last_time(log: pd.DataFrame) -> str:
    last = log.iloc[-1]
    return f"{result_in_words(last)} {'against' if last.at_home else 'at'} {last.opponent}"


def _team_news(club: Club, team: squad.TeamSheet) -> list[tuple[str, str]]:
    names = club.squad.name

    def with_reasons(reasons: Mapping[Any, str], obvious: str = "") -> list[str]:
        """Bare names come last, so that none seems to share the next player's reason."""
        plain = {player: why.replace(" (", ", ").replace(")", "") for player, why in reasons.items()}
        return [
            names[player] if why == obvious else f"{names[player]} ({why[:1].lower()}{why[1:]})"
            for player, why in sorted(plain.items(), key=lambda each: each[1] == obvious)
        ]

    bookings = {player: counted(count, "booking") for player, count in close_to_a_ban(club).to_dict().items()}
    news = {
        "Out": with_reasons(team.out, obvious=reason_in_a_word(OUT)),
        "Doubtful": with_reasons(team.doubtful, obvious=reason_in_a_word(DOUBTFUL)),
        "One card from a ban": with_reasons(bookings),
    }
    return [(subject, listed(players)) for subject, players in news.items() if players]


def _line_up(paper: "Paper", team: squad.TeamSheet) -> "Parts":
    sheet = team.sheet
    pitch = paper.chart(replace(team.chart, title=f"Lining up {team.formation}"), PITCH_HEIGHT, PITCH_WIDTH)
    return [
        paper.beside(
            pitch,
            paper.table(sheet.title, sheet.table, sheet.rows, paper.room_beside(PITCH_WIDTH)),
            PITCH_WIDTH,
        )
    ]
