"""The team sheet for a match, on the pitch and as a list."""

from dataclasses import dataclass

import pandas as pd

from manager_desk.charts.canvas import Chart
from manager_desk.charts.squad.pitch import Shirt, pitch
from manager_desk.controllers.answers import Figure, Headline, Notice, Tone
from manager_desk.controllers.league.wording import opponent_and_place
from manager_desk.controllers.pages import PageId
from manager_desk.controllers.sections import TitledTable
from manager_desk.controllers.squad.absences import in_words, yet_to_join
from manager_desk.controllers.squad.wording import labels
from manager_desk.engine.columns import Column, Table
from manager_desk.engine.squad.football import BENCH, FORMATIONS, KEEPER, PLACES, POSITION_NAMES
from manager_desk.engine.squad.lineup import PositionFit
from manager_desk.engine.squad.ratings import RATING
from manager_desk.engine.squad.shirts import empty_places, starters, unable_to_play
from manager_desk.engine.squad.team import PickedTeam
from manager_desk.errors import DeskError
from manager_desk.formats import counted, is_blank, listed
from manager_desk.queries.league.own_log import own_log
from manager_desk.queries.squad.assessment import assess
from manager_desk.queries.squad.team import MatchTeam, matches_to_pick_for, next_team, team_for
from manager_desk.records.club import Club
from manager_desk.records.edits import Edit
from manager_desk.records.squad import Judging
from manager_desk.records.team_sheets import Selection, pin

NAMES = Table("team sheet", (Column("place"), Column("name")))
PICKS = Table("team", (*NAMES.columns, RATING, Column("note")), "player")
SUBSTITUTE = "Sub"
_FIT_NOTES = {PositionFit.NATURAL: "", PositionFit.NEIGHBOURING: "Covering"}


@dataclass(frozen=True)
class TeamSheet:
    """The chart and the sheet hold names alone, so that they can go on the dressing-room wall."""

    match: int | None
    day: pd.Timestamp
    occasion: str  # such as "Eastby (home), Sat 9 Jan"; blank with no fixture
    formation: str
    saved: bool
    shirts: pd.DataFrame  # as SHIRTS, in the order of the chart's hover points
    chart: Chart
    sheet: TitledTable
    problems: tuple[Notice, ...]
    picked: PickedTeam
    out: dict[int, str]  # why, by player

    def pin(self, player: int, place: str) -> Edit:
        if self.saved:
            raise DeskError("This team sheet is saved. Discard it to pick again.")
        if player not in self.picked.available.ids:
            raise DeskError(f"That player cannot be picked: {self.out.get(player, 'not at the club')}.")
        return pin(player, place, self.formation)


@dataclass(frozen=True)
class TeamView:
    team: TeamSheet
    headline: Headline
    rows: pd.DataFrame  # as PICKS, by player
    selection: Selection
    keep_positions: bool
    matches: dict[int | None, str]
    formations: dict[str | None, str]
    players: dict[int, str]  # who can be pinned
    places: dict[str, str]


def next_team_sheet(club: Club) -> TeamSheet:
    """For the next match, or for today if there is none. Raises NeedsData without players."""
    return _team_sheet(club, next_team(club))


def team_page(club: Club, match_id: int | None) -> TeamView:
    everyone = assess(club).everyone
    matches = _match_names(club)
    team = _team_sheet(
        club, team_for(club, match_id) if match_id and match_id in matches else next_team(club)
    )
    picked = team.picked
    formations: dict[str | None, str] = {None: f"The best: {picked.formations[0].formation}"}
    for name, behind in picked.points_behind.items():
        formations[name] = f"{name}  ({club.formats.number(-behind, 1)} points)" if round(behind, 1) else name
    places = FORMATIONS[picked.lineup.formation]
    return TeamView(
        team,
        team_headline(club, team),
        _rows(team, everyone),
        club.document(Selection),
        club.document(Judging).keep_positions,
        matches,
        formations,
        labels(everyone.loc[picked.available.ids]),
        {place: f"{place}: {POSITION_NAMES[PLACES[place].position]}" for place in places}
        | {BENCH: "The bench"},
    )


def team_headline(club: Club, team: TeamSheet) -> Headline:
    number = club.formats.number
    picked = team.picked
    ratings = starters(team.shirts).rating
    against = f" against {team.occasion}" if team.occasion else ""
    strength = Figure.unknown("Average rating", "of the starters")
    if ratings.count():
        strength = Figure("Average rating", number(ratings.mean(), 1), "of the starters")
    notices = tuple(Notice(problem.text, problem.tone) for problem in team.problems)
    if team.saved:
        kept = Figure("Formation", team.formation, "as saved; later edits leave it alone")
        return Headline(f"You saved this {team.formation}{against}.", (kept, strength), notices)
    notices += yet_to_join(club, team.day)
    if unrated := int(ratings.isna().sum()):
        notices += (Notice(f"With no marks to go on, {counted(unrated, 'place')} went by position alone."),)
    suits = "the best for these players"
    if round(behind := picked.points_behind[team.formation], 1):
        suits = f"{number(behind, 1)} points behind {picked.formations[0].formation}"
    figures = [
        Figure("Formation", team.formation, suits),
        strength,
        Figure("Unavailable", number(len(team.out)), f"{number(len(picked.available.ids))} to pick from"),
    ]
    if picked.pins:
        title = f"Cost of {counted(len(picked.pins), 'pin')}"
        tone: Tone = "warning" if round(picked.cost_of_pins, 1) > 0 else "plain"
        figures.append(Figure(title, number(picked.cost_of_pins, 1), "points, for rating and position", tone))
    around = ", around your pins" if picked.pins else ""
    return Headline(f"This is your strongest {team.formation}{against}{around}.", tuple(figures), notices)


def _team_sheet(club: Club, team: MatchTeam) -> TeamSheet:
    formation = team.shirts.formation.iloc[0]
    occasion = ""
    title = f"{club.name} best XI, {formation}".strip()
    if team.match_id is not None:
        match = own_log(club).loc[[team.match_id]].iloc[0]
        occasion = f"{opponent_and_place(match)}, {club.formats.day(team.day, weekday=True, year=False)}"
        title = f"{club.name} v {occasion}, {formation}"
    names = team.shirts[NAMES.names]
    return TeamSheet(
        match=team.match_id,
        day=team.day,
        occasion=occasion,
        formation=formation,
        saved=team.saved,
        shirts=team.shirts,
        chart=pitch(title, tuple(_shirt(place, name) for place, name in names.to_numpy())),
        sheet=TitledTable("Team sheet", NAMES, names.fillna({"place": SUBSTITUTE})),
        problems=_problems(team) if team.day >= club.today else (),
        picked=team.picked,
        out=in_words(team.absences, club.formats, team.day),
    )


def _match_names(club: Club) -> dict[int | None, str]:
    log = matches_to_pick_for(club)
    named: dict[int | None, str] = {} if log.is_coming.any() else {None: "No fixture is listed"}
    for match_id, date, opponent, saved in zip(log.index, log.date, log.opponent, log.saved, strict=True):
        day = club.formats.day(date, year=date < club.today)
        named[match_id] = f"{day}: {opponent} (saved)" if saved else f"{day}: {opponent}"
    return named


def _shirt(place: str, name: str) -> Shirt:
    if is_blank(place):
        return Shirt(None, SUBSTITUTE, (name,), f"{name}, substitute")
    position = PLACES[place].position
    names = () if is_blank(name) else (name,)
    return Shirt(place, position, names, f"{name if names else 'Nobody'} at {POSITION_NAMES[position]}")


def _problems(team: MatchTeam) -> tuple[Notice, ...]:
    empty = empty_places(team.shirts)
    problems = []
    if empty == [KEEPER]:
        problems.append("No goalkeeper is available, so that place is empty.")
    elif empty:
        problems.append(f"Too few players are available. Empty: {listed(empty)}.")
    if gone := unable_to_play(team.shirts, team.picked.available.ids):
        problems.append(f"The saved team sheet names {listed(gone)}, who cannot play.")
    return tuple(Notice(problem, "bad", PageId.TEAM_SHEET) for problem in problems)


def _rows(team: TeamSheet, everyone: pd.DataFrame) -> pd.DataFrame:
    """The team, then everyone who was left out, and why."""
    rows = team.shirts.dropna(subset=["player_id", "name"])
    rows = rows.set_index(rows.player_id.astype(int)).fillna({"place": SUBSTITUTE})
    if team.saved:
        return rows
    available = team.picked.available
    fits = {player: available.at(player, place)[1] for place, player in team.picked.lineup.picks.items()}
    notes = {player: _FIT_NOTES.get(fit, "Out of position") for player, fit in fits.items()}
    notes |= dict.fromkeys(team.picked.pins, "Pinned")
    players = everyone[["name", "rating"]]
    rest = players.loc[available.ids.difference(rows.index)].sort_values(
        "rating", ascending=False, kind="stable"
    )
    out = players.loc[list(team.out)].assign(place="Out", note=list(team.out.values()), tone="bad")
    return pd.concat([rows.assign(note=pd.Series(notes, dtype="str")), out, rest.assign(tone="muted")])
