"""The team sheet for a match: on the pitch, as a list and as a message, with what it does to the chances."""

from dataclasses import dataclass

import pandas as pd

from manager_desk.charts.canvas import Chart
from manager_desk.charts.squad.pitch import Shirt, pitch
from manager_desk.controllers.answers import Headline, Notice
from manager_desk.controllers.league.wording import competition_name, opponent_and_place
from manager_desk.controllers.pages import PageId
from manager_desk.controllers.sections import TitledTable
from manager_desk.controllers.squad.absences import in_words, yet_to_join
from manager_desk.engine.columns import Column, Table
from manager_desk.engine.league.goals import result_chances
from manager_desk.engine.squad.football import BENCH, KEEPER, PLACES, POSITION_NAMES
from manager_desk.engine.squad.ranking import RankingBasis
from manager_desk.engine.squad.shirts import SHIRTS, empty_places, starters
from manager_desk.engine.squad.team import replacements
from manager_desk.formats import counted, is_blank, listed
from manager_desk.queries.league.chances import full_strength_chances, score_chances
from manager_desk.queries.league.finish import has_evidence
from manager_desk.queries.own_log import coming_fixtures, is_to_come, next_match_id, own_log
from manager_desk.queries.squad.ranking import ranking
from manager_desk.queries.squad.recent import known_positions
from manager_desk.queries.squad.selection import pins_for
from manager_desk.queries.squad.team import MatchTeam, best_side, strongest_team, team_for
from manager_desk.records.club import Club, remembered

NAMES = Table("team sheet", (SHIRTS["number"], Column("name"), Column("place")))
MISSING = Table("missing players", (Column("name"), Column("why")), "player")
MOST_NAMED = 3  # missing players in a sentence
_ON_A_SHIRT = ["place", "name", "number", "captain", "player_id"]
_PICKED = {
    RankingBasis.MARKS: "This is your strongest {formation}{against}",
    RankingBasis.RECORD: "Going by who has been playing, this is your {formation}{against}",
    RankingBasis.POSITIONS: "Going by positions alone, this is your {formation}{against}",
}
_has_evidence = remembered(has_evidence)


@dataclass(frozen=True)
class TeamSheet:
    """The chart and the sheet hold names and numbers alone, so that they can go on the dressing-room wall."""

    match: int | None
    day: pd.Timestamp
    occasion: str  # such as "Eastby (home), Sat 9 Jan"; blank with no fixture
    formation: str
    saved: bool
    shirts: pd.DataFrame  # as SHIRTS, in the order of the chart's hover points
    chart: Chart
    sheet: TitledTable
    problems: tuple[Notice, ...]
    out: dict[int, str]  # why, by player
    doubtful: dict[int, str]
    missing: TitledTable  # both, by player


def next_team_sheet(club: Club) -> TeamSheet:
    """For the next match, or for today if there is none. Raises NeedsData without players."""
    return team_sheet(club, next_match_id(club))


@remembered
def team_sheet(club: Club, match_id: int | None) -> TeamSheet:
    team = team_for(club, match_id)
    shirts = team.shirts
    formation = team.side.formation
    occasion = "" if match_id is None else occasion_of(club, match_id)
    title = f"{_billing(club, match_id)}, {formation}"
    names = shirts.name.mask(shirts.captain, shirts.name + " (c)")
    listing = pd.DataFrame({"number": shirts.number, "name": names, "place": shirts.place.fillna(BENCH)})
    out = in_words(club, team.absences, team.day)
    doubtful = in_words(club, team.doubts, team.day)
    why = pd.Series(out | doubtful, dtype="str")
    return TeamSheet(
        match=match_id,
        day=team.day,
        occasion=occasion,
        formation=formation,
        saved=team.saved,
        shirts=shirts,
        chart=pitch(title.strip(), tuple(_shirt(*row) for row in shirts[_ON_A_SHIRT].to_numpy())),
        sheet=TitledTable("Team sheet", NAMES, listing),
        problems=_problems(club, team) if is_to_come(club, match_id) else (),
        out=out,
        doubtful=doubtful,
        missing=TitledTable(
            "Missing", MISSING, pd.DataFrame({"name": club.squad.name.reindex(why.index), "why": why})
        ),
    )


@remembered
def _billing(club: Club, match_id: int | None) -> str:
    if match_id is None:
        return f"{club.name} best XI"
    match = _match(club, match_id)
    return f"{match.home} v {match.away}, {club.formats.day(match.date, weekday=True, year=False)}"


def occasion_of(club: Club, match_id: int) -> str:
    match = _match(club, match_id)
    return f"{opponent_and_place(match)}, {club.formats.day(match.date, weekday=True, year=False)}"


def team_headline(club: Club, team: TeamSheet) -> Headline:
    against = f" against {team.occasion}" if team.occasion else ""
    notices = tuple(Notice(problem.text, problem.tone) for problem in team.problems)
    if team.saved:
        sentence = f"This is your own {team.formation}{against}."
    else:
        sentence = _PICKED[ranking(club).basis].format(formation=team.formation, against=against)
        sentence += ", around your pins." if pins_for(club, team.match).places else "."
        notices += yet_to_join(club, team.day) + _guessed_places(club, team)
    return Headline(sentence, notices=notices)


def team_news(club: Club, match_id: int) -> str:
    """How the side moves the chance of a win. Blank if it does not."""
    chances = _win_chances(club, match_id)
    if not chances or chances[0] == chances[1]:
        return ""
    team = team_for(club, match_id)
    missed = [
        player for player in strongest_team(club)[1].picks.values() if player in set(team.absences.player_id)
    ]
    names = club.squad.name[missed].tolist()
    is_their_doing = (
        team.side.picks == best_side(club, match_id).picks and not pins_for(club, match_id).places
    )
    cause = (
        f"Without {listed(names)}" if is_their_doing and 0 < len(names) <= MOST_NAMED else "With this side"
    )
    return f"{cause}, the chance of a win is {chances[0]}, against {chances[1]} at full strength."


def chances_in_words(club: Club, match_id: int | None) -> str:
    """The `team_news`, or else the bare chance of a win. Blank if there is nothing to go on."""
    if match_id is None or not (chances := _win_chances(club, match_id)):
        return ""
    return team_news(club, match_id) or f"The chance of a win is {chances[0]}."


def team_message(club: Club, team: TeamSheet) -> str:
    """Plain text for the players' group chat. It gives no ratings and no reasons."""
    heading = [f"{club.name} team".strip()]
    if team.match is not None:
        match = _match(club, team.match)
        day = club.formats.day(match.date, weekday=True, year=False)
        kick_off = "" if is_blank(match.kickoff) else f"kick-off {match.kickoff}"
        details = (day, kick_off, "" if is_blank(match.venue) else match.venue, competition_name(match))
        heading = [f"{match.home} v {match.away}", ", ".join(filter(None, details))]
    rows = team.sheet.rows.dropna(subset="name")
    lines = rows.number.map(club.formats.number).astype("str").str.cat(rows.name, " ").str.strip()
    bench = lines[rows.place == BENCH].tolist()
    blocks = (heading, lines[rows.place != BENCH].tolist(), bench and ["Substitutes", *bench])
    return "\n\n".join("\n".join(block) for block in blocks if block)


def _shirt(place: str, name: str, number: float, is_captain: bool, player: float) -> Shirt:
    position = BENCH if is_blank(place) else PLACES[place].position
    role = "substitute" if is_blank(place) else POSITION_NAMES[position]
    if is_blank(name):
        return Shirt(place, position, (), f"Nobody at {role}")
    return Shirt(
        place=None if is_blank(place) else place,
        badge=position if is_blank(number) else f"{number:.0f}",
        names=(name,),
        hover=f"{name}, {role} and captain" if is_captain else f"{name}, {role}",
        player=None if is_blank(player) else int(player),
        is_captain=bool(is_captain),
    )


def _guessed_places(club: Club, team: TeamSheet) -> tuple[Notice, ...]:
    eleven = starters(team.shirts)
    is_guessed = eleven.player_id.map(known_positions(club)).isna() & eleven.rating.isna()
    if not is_guessed.any():
        return ()
    text = (
        f"With no position to go on, {counted(int(is_guessed.sum()), 'starter')} could be in the wrong place."
    )
    return (Notice(text, "warning", PageId.PLAYERS),)


def _win_chances(club: Club, match_id: int) -> tuple[str, str] | None:
    """With the side as it is, and at full strength."""
    coming = coming_fixtures(club)
    if match_id not in coming.index or not _has_evidence(club):
        return None
    win = 0 if coming.at_home[match_id] else -1
    now, at_best = (
        result_chances(ask(club, match_id))[win] for ask in (score_chances, full_strength_chances)
    )
    return club.formats.chance(now), club.formats.chance(at_best)


def _problems(club: Club, team: MatchTeam) -> tuple[Notice, ...]:
    empty = empty_places(team.shirts)
    problems = []
    if empty == [KEEPER]:
        problems.append("No goalkeeper is available, so that place is empty.")
    elif empty:
        problems.append(f"Too few players are available. Empty: {listed(empty)}.")
    notices = [Notice(problem, "bad", PageId.TEAM_SHEET, team.match_id) for problem in problems]
    names = club.squad.name
    stand_ins = [
        f"{names[change.comes_in]} for {names.get(change.goes_out, 'a deleted player')}"
        for change in replacements(team.as_saved or team.side, team.side)
        if change.comes_in and change.goes_out
    ]
    if stand_ins:
        text = f"Your saved side names someone who cannot play. Standing in: {listed(stand_ins)}."
        notices.append(Notice(text, "warning", PageId.TEAM_SHEET, team.match_id))
    return tuple(notices)


@remembered
def _match(club: Club, match_id: int) -> pd.Series:
    return own_log(club).loc[[match_id]].iloc[0]
