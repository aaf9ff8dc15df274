"""What the squad gives the exports and the board pack."""

from manager_desk.controllers.answers import Headline
from manager_desk.controllers.pages import TabId
from manager_desk.controllers.sections import Section, TitledTable
from manager_desk.controllers.squad.planning import age_plan, depth_plan, wage_plan
from manager_desk.controllers.squad.players import VERDICTS, verdicts
from manager_desk.controllers.squad.team import next_team_sheet
from manager_desk.queries.squad.planning import WAGES
from manager_desk.records.club import Club


def section(club: Club) -> Section:
    """For the exports of every chart and table, with named players' ratings, verdicts and wages."""
    team = next_team_sheet(club)
    charts = (team.chart, age_plan(club).chart, depth_plan(club).chart, wage_plan(club).chart)
    sheets = (team.sheet, *confidential_sheets(club))
    return Section(TabId.SQUAD.title, Headline(""), tuple(filter(None, charts)), sheets)


def confidential_sheets(club: Club) -> list[TitledTable]:
    rows = verdicts(club).rows
    wages = wage_plan(club)
    sheets = [TitledTable("Ratings and verdicts", VERDICTS, rows.loc[rows.here, VERDICTS.names])]
    if wages.chart:
        sheets.append(TitledTable("Wages", WAGES, wages.sheet.rows[WAGES.names]))
    return sheets
