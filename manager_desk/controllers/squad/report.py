"""What the squad tells the Overview and the board pack."""

from dataclasses import replace

from manager_desk.controllers.answers import Figure, Notice
from manager_desk.controllers.pages import PageId
from manager_desk.controllers.sections import Section, Sheet
from manager_desk.controllers.squad.accuracy import BASIS
from manager_desk.controllers.squad.assessment import assess
from manager_desk.controllers.squad.planning import WAGES, age_plan, depth_plan, positions_with, wage_plan
from manager_desk.controllers.squad.players import VERDICTS, verdicts
from manager_desk.controllers.squad.team import next_team_sheet, team_headline
from manager_desk.engine.squad.planning import Cover
from manager_desk.formats import counted, listed
from manager_desk.records.club import Club


def attention(club: Club) -> list[Notice]:
    if club.squad.empty:
        return []
    squad = assess(club)
    notices = list(next_team_sheet(club).problems)
    if not notices and (bare := positions_with(club, Cover.NONE)):
        notices.append(Notice(f"Nobody could step in at {listed(bare)}.", "warning", PageId.PLANNING))
    if unrated := len(squad.players) - len(squad.rated):
        notices.append(
            Notice(f"{counted(unrated, 'player')} cannot be rated without marks.", "plain", PageId.PLAYERS)
        )
    return notices


def section(club: Club, confidential: bool = False) -> Section:
    """Named players' ratings, verdicts and wages are in it only if `confidential`."""
    squad = assess(club)
    team = next_team_sheet(club)
    headline = team_headline(club, team)
    size = Figure("Squad", club.formats.number(len(squad.players)), "players")
    headline = replace(headline, figures=(size, *headline.figures[:3]))
    charts = [team.chart, age_plan(club).chart]
    sheets = [team.sheet]
    if confidential:
        rows = verdicts(club).rows
        wages = wage_plan(club)
        charts += [depth_plan(club).chart, wages.chart]
        sheets += [Sheet("Ratings and verdicts", VERDICTS, rows.loc[rows.here, VERDICTS.names])]
        sheets += [Sheet("Wages", WAGES, wages.rows[WAGES.names])] if wages.chart else []
    return Section("Squad", headline, tuple(filter(None, charts)), tuple(sheets), BASIS)
