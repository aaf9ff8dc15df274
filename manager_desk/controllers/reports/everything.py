"""Every tab's charts in one folder, and its tables in one workbook."""

import re
from dataclasses import replace
from pathlib import Path

import pandas as pd

from manager_desk.charts.theme import make_theme
from manager_desk.controllers.finance.report import further_sheets
from manager_desk.controllers.league.table import STANDINGS, standings
from manager_desk.controllers.overview.enquiry import Enquiry
from manager_desk.controllers.pages import TabId
from manager_desk.controllers.reports.contents import SECTIONS, sections
from manager_desk.engine.columns import Table
from manager_desk.errors import NeedsData
from manager_desk.records.club import Club
from manager_desk.records.tables import TABLES
from manager_desk.sheets.writing import save_workbook

LONGEST_NAME = 60  # letters, which file systems count as up to four bytes each
LONGEST_SHEET_NAME = 28  # beyond which a title would be cut in mid-word, so its detail is dropped


def write_charts(club: Club, folder: Path) -> int:
    """As pictures, named after their tabs and titles. Returns how many."""
    from manager_desk.charts.rendering import save_chart  # slow to import, so not until a job needs it

    found = sections(Enquiry(club), confidential=True)
    charts = [(SECTIONS[tab], chart) for tab, section in found.items() for chart in section.charts]
    if not charts:
        raise NeedsData("There are no charts yet. Bring in some matches, players or books.")
    for number, (title, chart) in enumerate(charts):
        club.progress(number / len(charts))
        name = re.sub(r"[^\w-]+", " ", f"{title} - {chart.title}")[:LONGEST_NAME].strip()
        save_chart(
            chart, folder / f"{number + 1:02} {name}.png", make_theme(club.profile.colour), club.formats
        )
    return len(charts)


def write_workbook(club: Club, path: Path) -> None:
    """The club's own tables as they are stored, then the league table and each tab's results."""
    enquiry = Enquiry(club)
    tables: dict[Table, pd.DataFrame] = {table: club.stored(table) for table in TABLES.values()}
    if league := enquiry.ask(TabId.MATCHES, standings):
        tables[STANDINGS] = league.rows
    results = [sheet for section in sections(enquiry, confidential=True).values() for sheet in section.sheets]
    for sheet in (*results, *(enquiry.ask(TabId.FINANCE, further_sheets) or ())):
        name = sheet.title if len(sheet.title) <= LONGEST_SHEET_NAME else sheet.title.partition(",")[0]
        tables[replace(sheet.table, name=name)] = sheet.rows
    save_workbook(tables, path)
