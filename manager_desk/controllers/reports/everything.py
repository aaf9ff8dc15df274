"""Every tab's charts in one folder, and its tables in one workbook."""

import re
from dataclasses import replace
from pathlib import Path

import pandas as pd

from manager_desk.charts.theme import make_theme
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
    for section in sections(enquiry, confidential=True).values():
        tables |= {replace(sheet.table, name=sheet.title): sheet.rows for sheet in section.sheets}
    save_workbook(tables, path)
