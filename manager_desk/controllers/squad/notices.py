"""What the squad asks the manager to see to this week."""

from manager_desk.controllers.answers import Notice
from manager_desk.controllers.pages import PageId
from manager_desk.controllers.squad.planning import position_list
from manager_desk.controllers.squad.team import next_team_sheet
from manager_desk.engine.squad.planning import Cover
from manager_desk.formats import listed
from manager_desk.queries.league.seasons import current_season
from manager_desk.queries.squad.availability import close_to_a_ban, open_absences
from manager_desk.queries.squad.planning import positions_with
from manager_desk.queries.squad.record import overclaimed_matches
from manager_desk.records.club import Club

MOST_NAMED = 5  # players in a sentence


def attention(club: Club) -> list[Notice]:
    if club.squad.empty:
        return []
    team = next_team_sheet(club)
    notices = [*team.problems, *bans_to_confirm(club)]
    for title, players in (("Out of", team.out), ("Doubtful for", team.doubtful)):
        if players and team.match:
            text = f"{title} the next match: {_named(club, list(players))}."
            notices.append(Notice(text, "warning", PageId.AVAILABILITY))
    notices += booking_warnings(club) + _too_many_scorers(club)
    if not team.problems and (bare := positions_with(club, Cover.NONE)):
        notices.append(Notice(f"Nobody could step in at {position_list(bare)}.", "warning", PageId.PLANNING))
    return notices


def bans_to_confirm(club: Club) -> list[Notice]:
    absences = open_absences(club)
    players = absences.player_id[absences.index < 0].astype(int).unique().tolist()
    if not players:
        return []
    text = f"Cards suggest a ban for {_named(club, players)}. It counts for now: confirm its length."
    return [Notice(text, "warning", PageId.AVAILABILITY)]


def booking_warnings(club: Club) -> list[Notice]:
    squad = club.squad
    players = close_to_a_ban(club).index.intersection(squad.index[~(squad.left <= club.today)]).tolist()
    if not players:
        return []
    return [Notice(f"One booking from a ban: {_named(club, players)}.", "warning", PageId.AVAILABILITY)]


def _too_many_scorers(club: Club) -> list[Notice]:
    """This season's latest case, as an import or a score that was corrected in Fixtures can leave."""
    matches = overclaimed_matches(club)
    return [
        Notice(
            f"The scorers against {match.opponent} on {club.formats.day(match.date, year=False)} have"
            f" {match.claimed:.0f} between them, but the score says {match.goals_for:.0f}.",
            "warning",
            PageId.MATCH,
            match_id,
        )
        for match_id, match in matches[matches.season == current_season(club)].tail(1).iterrows()
    ]


def _named(club: Club, players: list[int]) -> str:
    return listed(club.squad.name[players].tolist(), MOST_NAMED)
