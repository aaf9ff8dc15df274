"""One page for the staff, about the next match."""

from pathlib import Path

from manager_desk.controllers import attendance, squad
from manager_desk.controllers.overview.enquiry import Enquiry
from manager_desk.controllers.overview.week import match_in_words, match_tiles
from manager_desk.controllers.pages import TabId
from manager_desk.controllers.reports.contents import club_paper, figure_cards, why_left_out
from manager_desk.errors import NeedsData
from manager_desk.queries.league.own_log import next_match
from manager_desk.records.club import Club


def write_brief(club: Club, path: Path) -> None:
    """It holds no money, rating or wage, so it can go on a wall."""
    if (match := next_match(club)) is None:
        raise NeedsData("There is no coming match to write a brief for. Add the next fixture.", "matches")
    enquiry = Enquiry(club)
    paper = club_paper(club)
    result, crowd, _, feeling = match_tiles(enquiry)
    figures = [
        tile.figure for tile in (result, *[crowd] * bool(match.at_home), feeling) if tile.figure.is_known
    ]
    parts = [paper.title(f"{match.home} v {match.away}"), paper.words(f"{match_in_words(match)}.", 11.5)]
    parts += figure_cards(paper, figures)
    if plan := match.at_home and enquiry.ask(TabId.ATTENDANCE, attendance.match_day_plan, match.name):
        parts += paper.table("Match-day plan", plan.table, plan.rows)
    if team := enquiry.ask(TabId.SQUAD, squad.next_team_sheet):
        parts += [paper.line_up(team.chart, team.sheet.title, team.sheet.table, team.sheet.rows)]
        parts += [paper.message(problem.text, problem.tone) for problem in team.problems]
        if not team.saved:
            parts += [paper.note("This team is a suggestion: its sheet has not been saved.")]
    else:
        parts += [paper.gap(), paper.note(f"The team is left out. {why_left_out(enquiry, TabId.SQUAD)}")]
    parts += [paper.gap(), paper.note(f"As things stood on {club.formats.day(club.today, weekday=True)}.")]
    subject = f"Match-day brief, {club.formats.day(match.date, weekday=True)}"
    paper.save([paper.one_page(parts)], path, club.name, subject)
