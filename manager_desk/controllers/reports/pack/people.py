"""The board pack's squad and supporters."""

from contextlib import suppress
from typing import TYPE_CHECKING

from manager_desk.controllers import mood, squad
from manager_desk.controllers.answers import Notice
from manager_desk.controllers.mood.answers import CHANGE_NOTE
from manager_desk.controllers.reports.contents import CHART_HEIGHT, opening, printed_table, side_by_side
from manager_desk.controllers.reports.football import latest_season, top_scorers
from manager_desk.controllers.reports.pack.chapter import Chapter, PackSection
from manager_desk.controllers.squad.report import confidential_sheets
from manager_desk.engine.squad.availability import at_the_club
from manager_desk.engine.squad.contracts import ending_soon
from manager_desk.errors import NeedsData
from manager_desk.formats import counted, listed
from manager_desk.queries.mood.polls import latest_poll
from manager_desk.queries.mood.tracking import has_recent_votes
from manager_desk.records.club import Club

if TYPE_CHECKING:
    from manager_desk.charts.pdf.paper import Paper

MOST_SCORERS = 6


def squad_chapter(club: Club, paper: "Paper", *, confidential: bool) -> Chapter:
    """Named players' ratings, verdicts and wages are in it only if `confidential`."""
    team = squad.next_team_sheet(club)
    size = counted(int(at_the_club(club.squad, club.today).sum()), "player")
    counts = {"out": len(team.out), "in doubt": len(team.doubtful)}
    missing = listed([f"{count} {state}" for state, count in counts.items() if count])
    sentence = f"The squad has {size}, with {missing or 'nobody recorded as out'}."
    tables = side_by_side(paper, top_scorers(club, latest_season(club), MOST_SCORERS), team.missing)
    if confidential:
        with suppress(NeedsData):
            tables += [part for sheet in confidential_sheets(club) for part in printed_table(paper, sheet)]
    matters = []
    if len(ending := club.squad.contract_ends[ending_soon(club.squad, club.today)]):
        last = club.formats.day(ending.max())
        text = f"Which to keep of the {len(ending)} players whose contracts end by {last}."
        if len(ending) == 1:
            text = f"Whether to keep the player whose contract ends on {last}."
        matters.append(Notice(text))
    if not tables:  # one sentence makes no chapter
        return Chapter([], sentence, to_decide=tuple(matters))
    return Chapter([*opening(paper, PackSection.SQUAD.value, sentence), *tables], to_decide=tuple(matters))


def fans_chapter(club: Club, paper: "Paper") -> Chapter:
    section = mood.section(club)
    headline = section.headline
    parts = opening(paper, PackSection.FANS.value, headline.sentence, headline.figures)
    parts += paper.with_note(paper.chart(section.charts[0], CHART_HEIGHT), section.basis)
    parts += [paper.message(notice.text, notice.tone) for notice in headline.notices]
    for sheet in section.sheets:
        parts += printed_table(paper, sheet)
    if section.sheets:
        parts = paper.with_note(parts, CHANGE_NOTE)
    summary = headline.sentence
    if (poll := latest_poll(club)) and has_recent_votes(club):
        formats = club.formats
        happy, unhappy = map(formats.percent, (poll.happy, poll.unhappy))
        replies = counted(round(poll.replies), "reply", "replies")
        summary += f" Of {replies} to {formats.day(poll.date)}, {happy} were happy and {unhappy} unhappy."
    return Chapter(parts, summary)
