"""What the squad tells the Overview and the board pack."""

from manager_desk.controllers.answers import Figure, Headline, Notice
from manager_desk.controllers.pages import PageId, TabId
from manager_desk.controllers.sections import Section, TitledTable
from manager_desk.controllers.squad.accuracy import BASIS
from manager_desk.controllers.squad.planning import age_plan, depth_plan, position_list, wage_plan
from manager_desk.controllers.squad.players import VERDICTS, verdicts
from manager_desk.controllers.squad.team import TeamSheet, next_team_sheet, team_headline
from manager_desk.engine.squad.planning import Cover
from manager_desk.formats import counted, listed
from manager_desk.queries.squad.assessment import assess
from manager_desk.queries.squad.planning import WAGES, positions_with
from manager_desk.records.club import Club


def attention(club: Club) -> list[Notice]:
    if club.squad.empty:
        return []
    squad = assess(club)
    notices = list(next_team_sheet(club).problems)
    if not notices and (bare := positions_with(club, Cover.NONE)):
        notices.append(Notice(f"Nobody could step in at {position_list(bare)}.", "warning", PageId.PLANNING))
    if unrated := len(squad.players) - len(squad.rated):
        text = f"{counted(unrated, 'player')} cannot be rated without marks."
        notices.append(Notice(text, "plain", PageId.PLAYERS))
    return notices


def section(club: Club, confidential: bool = False) -> Section:
    """Named players' ratings, verdicts and wages are in it only if `confidential`."""
    team = next_team_sheet(club)
    charts = [team.chart, age_plan(club).chart]
    sheets = [team.sheet]
    if confidential:
        rows = verdicts(club).rows
        wages = wage_plan(club)
        charts += [depth_plan(club).chart, wages.chart]
        sheets += [TitledTable("Ratings and verdicts", VERDICTS, rows.loc[rows.here, VERDICTS.names])]
        sheets += [TitledTable("Wages", WAGES, wages.sheet.rows[WAGES.names])] if wages.chart else []
    return Section(
        TabId.SQUAD.title, _headline(club, team), tuple(filter(None, charts)), tuple(sheets), BASIS
    )


def _headline(club: Club, team: TeamSheet) -> Headline:
    """The team sheet's own sentence points at the pitch, which a summary does not have."""
    size = club.formats.number(len(assess(club).players))
    against = f" against {team.occasion}" if team.occasion else ""
    sentence = f"The squad numbers {size}, and lines up {team.formation}{against}."
    if out := [f"{club.squad.name[who]} ({why[:1].lower()}{why[1:]})" for who, why in team.out.items()]:
        sentence += f" Unavailable: {listed(out)}."
    on_screen = team_headline(club, team)
    return Headline(sentence, (Figure("Squad", size, "players"), *on_screen.figures[:3]), on_screen.notices)
