"""The board pack: a page of summary, then a section for each part of the club."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from manager_desk.controllers.answers import Figure
from manager_desk.controllers.finance.closing import CHANGES
from manager_desk.controllers.finance.statement import StatementSheet
from manager_desk.controllers.overview.enquiry import Enquiry
from manager_desk.controllers.overview.week import AREAS, by_urgency
from manager_desk.controllers.pages import TabId
from manager_desk.controllers.reports.contents import (
    MOST_CARDS,
    SECTIONS,
    club_paper,
    figure_cards,
    printed_statement,
    sections,
    why_left_out,
)
from manager_desk.controllers.sections import Section, TitledTable
from manager_desk.records.club import Club

if TYPE_CHECKING:
    from manager_desk.charts.pdf.paper import Paper, Parts

LONGEST_COMMENT = 2000  # so that the summary stays one readable page
MOST_NOTICES = 4
MOST_ROWS = 60  # the workbook has every row
CHART_HEIGHT = 170  # points
DEPTH_CHART_HEIGHT = 320
SUMMARY_CHART_HEIGHT = 220
CHARTS_BEFORE_ACCOUNTS = 2  # they fill the section's first page, since accounts need most of one


@dataclass(frozen=True)
class PackChoices:
    sections: tuple[TabId, ...] = tuple(SECTIONS)
    comment: str = ""
    confidential: bool = False  # named players' wages and verdicts


USUAL = PackChoices()


def write_board_pack(club: Club, path: Path, choices: PackChoices = USUAL) -> list[str]:
    """Returns why each part that should be in it, and could not be worked out, is missing."""
    enquiry = Enquiry(club)
    paper = club_paper(club)
    found = sections(enquiry, choices.sections, confidential=choices.confidential)
    parts = [paper.one_page(_summary(paper, enquiry, found, choices))]
    for tab, section in found.items():
        parts += _section(paper, tab, section)
    subject = f"Board pack, {club.formats.day(club.today)}{'. Confidential' * choices.confidential}"
    paper.save(parts, path, club.name or "Your club", subject)
    return [failure.text for failure in enquiry.failures.values()]


def _summary(paper: "Paper", enquiry: Enquiry, found: dict[TabId, Section], choices: PackChoices) -> "Parts":
    entries = [
        (title if number == 0 else "", paragraph)
        for tab, title in SECTIONS.items()
        if tab in choices.sections
        for number, paragraph in enumerate(_sentence(enquiry, tab, found.get(tab)).splitlines())
    ]
    parts = [paper.title("Summary"), *figure_cards(paper, _leading_figures(found))]
    parts += [paper.entries(entries)] if entries else []
    if comment := choices.comment.strip():
        parts += [paper.heading("Comment"), paper.words(comment[:LONGEST_COMMENT])]
    notices = [
        notice for tab in found if tab in AREAS for notice in enquiry.ask(tab, AREAS[tab].attention) or ()
    ]
    if pressing := [notice for notice in by_urgency(notices) if notice.tone in ("bad", "warning")]:
        parts += [
            paper.heading("Needs attention"),
            *(paper.message(n.text, n.tone) for n in pressing[:MOST_NOTICES]),
        ]
    if outlook := found.get(TabId.OVERVIEW):
        parts += paper.chart(outlook.charts[0], SUMMARY_CHART_HEIGHT)
    return parts


def _leading_figures(found: dict[TabId, Section]) -> list[Figure]:
    """The first of each section but the squad's. Finance fills any room that is left."""
    figures = {tab: each.headline.figures for tab, each in found.items() if tab is not TabId.SQUAD}
    spare = max(0, MOST_CARDS - sum(map(bool, figures.values())))
    return [figure for tab, own in figures.items() for figure in own[: 1 + spare * (tab is TabId.FINANCE)]]


def _sentence(enquiry: Enquiry, tab: TabId, section: Section | None) -> str:
    return section.headline.sentence if section else f"Left out. {why_left_out(enquiry, tab)}"


def _section(paper: "Paper", tab: TabId, section: Section) -> "Parts":
    headline = section.headline
    parts = [paper.new_page(), paper.title(SECTIONS[tab])]
    parts += [paper.words(paragraph, 11.5, spaceAfter=4) for paragraph in headline.sentence.splitlines()]
    parts += figure_cards(paper, headline.figures)
    parts += [
        paper.message(notice.text, notice.tone) for notice in headline.notices if notice.tone != "plain"
    ]
    if section.basis:
        parts += [paper.gap(), paper.note(f"What this rests on. {section.basis}")]
    charts = section.charts
    sheets = [sheet for sheet in section.sheets if not _is_of_accounts(sheet)]
    if tab is TabId.MOOD:
        sheets = []  # its charts say it all
    heights = [CHART_HEIGHT] * len(charts)
    if tab is TabId.SQUAD:
        parts += [paper.line_up(charts[0], sheets[0].title, sheets[0].table, sheets[0].rows)]
        charts = charts[1:]
        sheets = sheets[1:]
        heights = [CHART_HEIGHT, DEPTH_CHART_HEIGHT, *heights]
    drawn = [paper.chart(chart, height) for chart, height in zip(charts, heights, strict=False)]
    accounts = [_printed(paper, sheet) for sheet in section.sheets if _is_of_accounts(sheet)]
    for part in (*drawn[:CHARTS_BEFORE_ACCOUNTS], *accounts, *drawn[CHARTS_BEFORE_ACCOUNTS:]):
        parts += part
    for sheet in sheets:
        parts += _printed(paper, sheet)
    return parts


def _is_of_accounts(sheet: TitledTable) -> bool:
    """The management accounts and their corrections, which are printed together."""
    return isinstance(sheet, StatementSheet) or sheet.table is CHANGES


def _printed(paper: "Paper", sheet: TitledTable) -> "Parts":
    if isinstance(sheet, StatementSheet):
        return printed_statement(paper, sheet)
    rows = sheet.rows[(np.arange(len(sheet.rows)) < MOST_ROWS) | sheet.rows.get("is_total", False)]
    parts = [paper.room_for(len(rows)), *paper.table(sheet.title, sheet.table, rows)]
    if len(sheet.rows) > len(rows):
        parts += [paper.note(f"These are {len(rows)} of {len(sheet.rows):,} rows. The rest would not fit.")]
    return parts
