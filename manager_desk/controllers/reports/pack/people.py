"""The board pack's squad and supporters."""

from typing import TYPE_CHECKING

from manager_desk.controllers import mood, squad
from manager_desk.controllers.reports.contents import CHART_HEIGHT, opening, printed_table, side_by_side
from manager_desk.controllers.reports.football import latest_season, top_scorers
from manager_desk.controllers.reports.pack.chapter import Chapter, PackSection
from manager_desk.controllers.squad.report import confidential_sheets
from manager_desk.engine.squad.availability import at_the_club
from manager_desk.formats import counted
from manager_desk.records.club import Club

if TYPE_CHECKING:
    from manager_desk.charts.pdf.paper import Paper

MOST_SCORERS = 6


def squad_chapter(club: Club, paper: "Paper", *, confidential: bool) -> Chapter:
    """Named players' ratings, verdicts and wages are in it only if `confidential`."""
    team = squad.next_team_sheet(club)
    size = counted(int(at_the_club(club.squad, club.today).sum()), "player")
    sentence = f"The squad has {size}, all available."
    if team.out:
        sentence = f"The squad has {size}, with {len(team.out)} out."
    parts = opening(paper, PackSection.SQUAD.value, sentence)
    parts += side_by_side(paper, top_scorers(club, latest_season(club), MOST_SCORERS), None)
    for sheet in confidential_sheets(club) if confidential else ():
        parts += printed_table(paper, sheet)
    parts[-1].keepWithNext = False
    return Chapter(parts)


def fans_chapter(club: Club, paper: "Paper") -> Chapter:
    section = mood.section(club)
    headline = section.headline
    parts = opening(paper, PackSection.FANS.value, headline.sentence, headline.figures)
    parts += paper.with_note(paper.chart(section.charts[0], CHART_HEIGHT), section.basis)
    for sheet in section.sheets:
        parts += printed_table(paper, sheet)
    return Chapter(parts, headline.sentence)
