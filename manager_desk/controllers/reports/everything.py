"""Every tab's charts in one folder, and its tables in one workbook."""

import re
from dataclasses import replace
from pathlib import Path

import pandas as pd

from manager_desk.controllers import attendance, finance, mood, squad
from manager_desk.controllers.league.table import STANDINGS, standings
from manager_desk.controllers.overview import final_table
from manager_desk.controllers.overview.enquiry import Enquiry
from manager_desk.controllers.pages import TabId
from manager_desk.controllers.reports.contents import club_paper
from manager_desk.controllers.sections import Section
from manager_desk.engine.columns import Table
from manager_desk.errors import NeedsData
from manager_desk.records.club import Club
from manager_desk.records.tables import TABLES
from manager_desk.sheets.writing import save_workbook

LONGEST_NAME = 60  # letters, which file systems count as up to four bytes each
LONGEST_SHEET_NAME = 28  # beyond which a title would be cut in mid-word, so its detail is dropped
CHART_SIZE = (640, 360)  # points
PIXELS_A_POINT = 2.5
SECTIONS = {
    TabId.SQUAD: squad.section,
    TabId.ATTENDANCE: attendance.section,
    TabId.FINANCE: finance.section,
    TabId.MOOD: mood.section,
    TabId.OVERVIEW: final_table.section,
}


def write_charts(club: Club, folder: Path) -> tuple[str, ...]:
    """As pictures, named after their tabs and titles. Returns the names that the fonts could not draw."""
    charts = [(section.title, chart) for section in _sections(Enquiry(club)) for chart in section.charts]
    if not charts:
        raise NeedsData("There are no charts yet. Bring in some matches, players or books.")
    paper = club_paper(club)
    for number, (title, chart) in enumerate(charts, 1):
        name = re.sub(r"[^\w-]+", " ", f"{title} - {chart.title}")[:LONGEST_NAME].strip()
        picture = paper.picture(chart, *CHART_SIZE, PIXELS_A_POINT)
        picture.save(folder / f"{number:02} {name}.png")
    return picture.unprintable  # the paper's, and so of all the charts


def write_workbook(club: Club, path: Path) -> None:
    """The club's own tables as they are stored, then the league table and each tab's results."""
    enquiry = Enquiry(club)
    tables: dict[Table, pd.DataFrame] = {table: club.stored(table) for table in TABLES.values()}
    if league := enquiry.ask(TabId.MATCHES, standings):
        tables[STANDINGS] = league.rows
    for sheet in (sheet for section in _sections(enquiry) for sheet in section.sheets):
        name = sheet.title if len(sheet.title) <= LONGEST_SHEET_NAME else sheet.title.partition(",")[0]
        tables[replace(sheet.table, name=name)] = sheet.rows
    save_workbook(tables, path, club.progress)


def _sections(enquiry: Enquiry) -> list[Section]:
    """Those that can be had."""
    return list(filter(None, (enquiry.ask(tab, section) for tab, section in SECTIONS.items())))
