"""The chapters in their order, behind a first page that a chair could read alone."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from manager_desk.charts.pdf.printout import Printout
from manager_desk.controllers.answers import Notice
from manager_desk.controllers.overview.enquiry import Enquiry
from manager_desk.controllers.pages import TabId
from manager_desk.controllers.reports.contents import club_paper, figure_cards, printed
from manager_desk.controllers.reports.pack import accounts, cash, matches, people, plans
from manager_desk.controllers.reports.pack.chapter import Chapter, PackChoices, PackSection, usual_since
from manager_desk.formats import listed
from manager_desk.records.club import Club

if TYPE_CHECKING:
    from manager_desk.charts.pdf.flow import Parts
    from manager_desk.charts.pdf.paper import Paper

USUAL = PackChoices()
CHART_HEIGHT = 140  # points
MOST_BESIDE_A_CHART = 5  # matters to decide
URGENCY = ("bad", "warning", "good", "plain")
SUBJECTS = {  # of the first page, in its order
    PackSection.CASH: "Cash",
    PackSection.ACCOUNTS: "Result",
    PackSection.FORECAST: "Year end",
    PackSection.RESULTS: "League",
    PackSection.CROWDS: "Crowds",
    PackSection.SQUAD: "Squad",
    PackSection.FANS: "Supporters",
    PackSection.PLANS: "Plans",
}


def board_pack(club: Club, choices: PackChoices = USUAL) -> Printout:
    enquiry = Enquiry(club)
    paper = club_paper(club)
    writers: dict[PackSection, tuple[TabId, Callable[[Club, Paper], Chapter]]] = {
        PackSection.ACCOUNTS: (TabId.FINANCE, accounts.accounts_chapter),
        PackSection.FORECAST: (TabId.FINANCE, accounts.forecast_chapter),
        PackSection.CASH: (TabId.FINANCE, cash.cash_chapter),
        PackSection.RESULTS: (
            TabId.MATCHES,
            partial(matches.results_chapter, since=choices.since or usual_since(club)),
        ),
        PackSection.CROWDS: (TabId.ATTENDANCE, matches.crowds_chapter),
        PackSection.SQUAD: (TabId.SQUAD, partial(people.squad_chapter, confidential=choices.confidential)),
        PackSection.FANS: (TabId.MOOD, people.fans_chapter),
        PackSection.PLANS: (TabId.OVERVIEW, partial(plans.plans_chapter, confidential=choices.confidential)),
    }
    chapters = {}
    left_out = []
    for section, (tab, write) in writers.items():
        if section in choices.sections:
            if chapter := enquiry.ask(tab, write, paper):
                chapters[section] = chapter
            elif section is not PackSection.PLANS or tab in enquiry.failures:  # most months have no plan
                left_out.append(section)
    parts = _first_page(paper, chapters, choices)
    parts = paper.with_note(parts, _left_out(left_out, has_failed=bool(enquiry.failures)))
    parts += [part for chapter in chapters.values() for part in chapter.parts]
    subject = f"Board pack, {club.formats.day(club.today)}{'. Confidential' * choices.confidential}"
    return printed(paper, parts, enquiry, subject)


def write_board_pack(club: Club, path: Path, choices: PackChoices = USUAL) -> Printout:
    printout = board_pack(club, choices)
    printout.save(path)
    return printout


def _first_page(paper: "Paper", chapters: dict[PackSection, Chapter], choices: PackChoices) -> "Parts":
    found = {subject: chapters[section] for section, subject in SUBJECTS.items() if section in chapters}
    parts = [paper.title("Summary")]
    parts += figure_cards(paper, (chapter.figure for chapter in found.values() if chapter.figure))
    if entries := [(subject, chapter.summary) for subject, chapter in found.items() if chapter.summary]:
        parts.append(paper.entries(entries))
    own = [Notice(line) for line in _lines(choices.to_decide)]
    raised = [notice for chapter in found.values() for notice in chapter.to_decide]
    matters = [*own, *sorted(raised, key=lambda notice: URGENCY.index(notice.tone))]
    parts.append(paper.heading("For the board to decide"))
    parts += [paper.message(f"{number}.  {each.text}", each.tone) for number, each in enumerate(matters, 1)]
    if not matters:
        parts.append(paper.words("Nothing in the club's records calls for a decision."))
    charts = [chapter.chart for chapter in found.values() if chapter.chart]
    if comment := _lines(choices.comment):
        parts += [paper.heading("Comment"), *(paper.words(line, spaceAfter=3) for line in comment)]
    elif charts and len(matters) <= MOST_BESIDE_A_CHART:
        parts = paper.one_page([*parts, *paper.chart(charts[0], CHART_HEIGHT)])
    return parts


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]


def _left_out(sections: list[PackSection], *, has_failed: bool) -> str:
    if not sections:
        return ""
    why = "as they could not be worked out" if has_failed else "for want of records"
    return f"Left out, {why}: {listed([section.value.lower() for section in sections])}."
