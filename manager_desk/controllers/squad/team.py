"""The team sheet for a match: as it was saved, or else the best that can be picked."""

from dataclasses import dataclass

import pandas as pd

from manager_desk.charts.canvas import Chart
from manager_desk.charts.squad.pitch import Shirt, pitch
from manager_desk.controllers.answers import Figure, Headline, Notice, Tone
from manager_desk.controllers.league.matches import opponent_and_place
from manager_desk.controllers.pages import PageId
from manager_desk.controllers.sections import Sheet
from manager_desk.controllers.squad.absences import yet_to_join
from manager_desk.controllers.squad.assessment import assess, labels
from manager_desk.controllers.squad.selection import Choice, choose_team, pin
from manager_desk.engine.columns import Column, Table
from manager_desk.engine.league.matches import fixtures_from
from manager_desk.engine.squad.football import FORMATIONS, KEEPER, PLACES, POSITION_NAMES
from manager_desk.engine.squad.lineup import PositionFit
from manager_desk.errors import DeskError
from manager_desk.formats import Formats, counted, is_blank, listed
from manager_desk.queries.league.own_log import next_match, own_log
from manager_desk.records.club import Club, remembered
from manager_desk.records.edits import Edit
from manager_desk.records.squad import BENCH, RATING, TEAM_SHEETS, Judging, Selection

NAMES = Table("team sheet", (Column("place"), Column("name")))
PICKS = Table("team", (*NAMES.columns, RATING, Column("note")), "player")
_FIT_NOTES = {PositionFit.NATURAL: "", PositionFit.NEIGHBOURING: "Covering"}


@dataclass(frozen=True)
class TeamSheet:
    """The chart and the sheet hold names alone, so that they can go on the dressing-room wall."""

    match: int | None
    occasion: str  # such as "Eastby (home), Sat 9 Jan"; blank with no fixture
    formation: str
    saved: bool
    shirts: pd.DataFrame  # as TEAM_SHEETS, in the order of the chart's hover points
    chart: Chart
    sheet: Sheet
    problems: tuple[Notice, ...]
    choice: Choice

    def pin(self, player: int, place: str) -> Edit:
        if self.saved:
            raise DeskError("This team sheet is saved. Discard it to pick again.")
        if player not in self.choice.available.ids:
            raise DeskError(
                f"That player cannot be picked: {self.choice.out.get(player, 'not at the club')}."
            )
        return pin(player, place, self.formation)


@dataclass(frozen=True)
class TeamPage:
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
    match = next_match(club)
    return team_sheet(club, None if match is None else int(match.name))


@remembered
def team_sheet(club: Club, match_id: int | None) -> TeamSheet:
    match = None if match_id is None else own_log(club).loc[match_id]
    day, cup = (club.today, False) if match is None else (match.date, match.kind == "cup")
    choice = choose_team(club, day, cup)
    saved = club.table(TEAM_SHEETS)
    saved = saved[saved.match_id == match_id]
    shirts = saved if len(saved) else choice.shirts
    occasion = "" if match is None else _occasion(match, club.formats)
    formation = shirts.formation.iloc[0]
    title = (
        f"{club.name} v {occasion}, {formation}" if occasion else f"{club.name} best XI, {formation}".strip()
    )
    drawn = tuple(_shirt(place, name) for place, name in shirts[NAMES.names].to_numpy())
    sheet = Sheet("Team sheet", NAMES, shirts[NAMES.names].fillna({"place": BENCH}))
    problems = _problems(shirts, choice) if day >= club.today else ()
    return TeamSheet(
        match_id, occasion, formation, len(saved) > 0, shirts, pitch(title, drawn), sheet, problems, choice
    )


def team_page(club: Club, match_id: int | None) -> TeamPage:
    everyone = assess(club).everyone
    matches = _pickable_matches(club)
    team = team_sheet(club, match_id) if match_id and match_id in matches else next_team_sheet(club)
    choice = team.choice
    best = team.choice.formations[0]
    formations: dict[str | None, str] = {
        lineup.formation: lineup.formation + _behind(lineup.total - best.total, club.formats)
        for lineup in choice.formations
    }
    shirts = FORMATIONS[choice.lineup.formation]
    places = {place: f"{place}: {POSITION_NAMES[PLACES[place].position]}" for place in shirts}
    return TeamPage(
        team,
        team_headline(club, team),
        _rows(team, everyone),
        club.document(Selection),
        club.document(Judging).keep_positions,
        matches,
        {None: f"The best: {best.formation}", **formations},
        labels(everyone.loc[choice.available.ids]),
        places | {BENCH: "The bench"},
    )


def team_headline(club: Club, team: TeamSheet) -> Headline:
    number = club.formats.number
    choice = team.choice
    starters = team.shirts[team.shirts.place.notna()]
    best = choice.formations[0]
    against = f" against {team.occasion}" if team.occasion else ""
    strength = Figure("Average rating", number(starters.rating.mean(), 1) or "–", "of the starters")
    notices = tuple(Notice(problem.text, problem.tone) for problem in team.problems)
    if team.saved:
        kept = Figure("Formation", team.formation, "as saved; later edits leave it alone")
        return Headline(f"You saved this {team.formation}{against}.", (kept, strength), notices)
    notices += yet_to_join(club, choice.day)
    if unrated := starters.name.count() - starters.rating.count():
        notices += (Notice(f"With no marks to go on, {counted(unrated, 'place')} went by position alone."),)
    behind = number(best.total - choice.unpinned.total, 1)
    suits = (
        "the best for these players" if behind == number(0, 1) else f"{behind} points behind {best.formation}"
    )
    figures = [
        Figure("Formation", team.formation, suits),
        strength,
        Figure("Unavailable", number(len(choice.out)), f"{number(len(choice.available.ids))} to pick from"),
    ]
    if choice.pins:
        cost = choice.unpinned.total - choice.lineup.total
        title = f"Cost of {counted(len(choice.pins), 'pin')}"
        tone: Tone = "warning" if round(cost, 1) > 0 else "plain"
        figures.append(Figure(title, number(cost, 1), "points, for rating and position", tone))
    around = ", around your pins" if choice.pins else ""
    sentence = f"This is your strongest {team.formation}{against}{around}."
    return Headline(sentence, tuple(figures), notices)


@remembered
def _pickable_matches(club: Club) -> dict[int | None, str]:
    """The fixtures, then the earlier matches that have a saved sheet."""
    log = own_log(club)
    saved = set(club.table(TEAM_SHEETS).match_id)
    formats = club.formats
    coming = fixtures_from(log, club.today)
    earlier = log[log.index.isin(saved) & ~log.index.isin(coming.index)][::-1]
    named: dict[int | None, str] = {} if len(coming) else {None: "No fixture is listed"}
    for match in pd.concat([coming, earlier]).itertuples():
        day = formats.day(match.date, year=match.date < club.today)
        named[match.Index] = f"{day}: {match.opponent}{' (saved)' if match.Index in saved else ''}"
    return named


def _occasion(match: pd.Series, formats: Formats) -> str:
    return f"{opponent_and_place(match)}, {formats.day(match.date, weekday=True, year=False)}"


def _behind(points: float, formats: Formats) -> str:
    return f"  ({formats.number(points, 1)} points)" if round(points, 1) else ""


def _shirt(place: str, name: str) -> Shirt:
    if is_blank(place):
        return Shirt(None, BENCH, (name,), f"{name}, substitute")
    position = PLACES[place].position
    names = () if is_blank(name) else (name,)
    return Shirt(place, position, names, f"{name if names else 'Nobody'} at {POSITION_NAMES[position]}")


def _problems(shirts: pd.DataFrame, choice: Choice) -> tuple[Notice, ...]:
    empty = shirts.place[shirts.name.isna()].tolist()
    gone = shirts.name[shirts.name.notna() & ~shirts.player_id.isin(choice.available.ids)].tolist()
    problems = []
    if empty == [KEEPER]:
        problems.append("No goalkeeper is available, so that place is empty.")
    elif empty:
        problems.append(f"Too few players are available. Empty: {listed(empty)}.")
    if gone:
        problems.append(f"The saved team sheet names {listed(gone)}, who cannot play.")
    return tuple(Notice(problem, "bad", PageId.TEAM_SHEET) for problem in problems)


def _rows(team: TeamSheet, everyone: pd.DataFrame) -> pd.DataFrame:
    """The team, then everyone who was left out, and why."""
    choice = team.choice
    picked = team.shirts.dropna(subset=["player_id", "name"])
    picked = picked.set_index(picked.player_id.astype(int)).fillna({"place": BENCH})
    if team.saved:
        return picked
    fits = {player: choice.available.at(player, place)[1] for place, player in choice.lineup.picks.items()}
    notes = {player: _FIT_NOTES.get(fit, "Out of position") for player, fit in fits.items()}
    notes |= dict.fromkeys(choice.pins, "Pinned")
    left_out = choice.available.ids.difference(picked.index)
    rest = everyone.loc[left_out, ["name", "rating"]].sort_values("rating", ascending=False, kind="stable")
    out = everyone.loc[choice.out.index, ["name", "rating"]].assign(place="Out", note=choice.out, tone="bad")
    return pd.concat([picked.assign(note=pd.Series(notes, dtype="str")), out, rest.assign(tone="muted")])
