"""Players against the coming fixtures, and the absences behind the grid."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date

import numpy as np
import pandas as pd

from manager_desk.controllers.answers import Headline, Notice
from manager_desk.controllers.squad.absences import described, reason_in_a_word
from manager_desk.controllers.squad.notices import bans_to_confirm, booking_warnings
from manager_desk.controllers.squad.team import occasion_of
from manager_desk.engine.appearances import ELEVEN
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.squad.availability import AVAILABLE, BINDING, DOUBTFUL, OUT, can_be_picked, is_reply
from manager_desk.engine.squad.football import POSITION_NAMES, positions_in
from manager_desk.errors import DeskError, NeedsData
from manager_desk.formats import counted
from manager_desk.queries.own_log import coming_fixtures
from manager_desk.queries.squad.availability import TODAY, availability, open_absences, season_bookings
from manager_desk.queries.squad.recent import known_positions
from manager_desk.records.absences import Discipline, note_replies
from manager_desk.records.club import Club, remembered
from manager_desk.records.edits import Edit

WORDS = {OUT: "Out", DOUBTFUL: "Doubtful", AVAILABLE: "Available"}
CAN_PLAY = "In"
ELSEWHERE = "–"  # not at the club on that day
PLAYER_COLUMNS = (
    Column("name"),
    Column("position", label="Pos."),
    Column("bookings", Kind.INTEGER, "Cards", "This season's bookings that count towards a ban"),
)
LISTED = Table("absences", (Column("name"), Column("why")), "absence")

Cell = tuple[int, int]  # a player and a match


@dataclass(frozen=True)
class PlayerState:
    """Whether one player can play in one match."""

    state: str  # OUT, DOUBTFUL or AVAILABLE
    word: str  # for the cell
    unreplied: str  # the state if the player had said nothing of that day
    is_fixed: bool  # by a ban or a cup tie, or by not being at the club


_FREE = PlayerState(AVAILABLE, CAN_PLAY, AVAILABLE, False)
_ELSEWHERE = PlayerState(OUT, ELSEWHERE, OUT, True)


@dataclass(frozen=True)
class AvailabilityView:
    headline: Headline
    table: Table  # PLAYER_COLUMNS, and one for each match that is named by its id
    rows: pd.DataFrame  # by player
    days: dict[int, pd.Timestamp]  # by match
    answers: dict[Cell, PlayerState]
    first: int  # the place of the first match on show among the coming ones
    has_later: bool
    headings: list[str]  # of every coming match, on show or not
    absences: pd.DataFrame  # the open ones, with the columns of LISTED too
    rules: Discipline

    def mark(self, cells: Collection[Cell], state: str, today: date) -> Edit:
        """Give the cells that state or, if they all have it already, take back what was said of them."""
        answers = {cell: self.answers[cell] for cell in cells if not self.answers[cell].is_fixed}
        if not answers:
            raise DeskError(
                "Change a ban or a cup tie in the list of absences, and a signing or a loan under Players."
            )
        if all(answer.state == state for answer in answers.values()):
            state = AVAILABLE
        replies = {
            (player, self.days[match]): None if answer.unreplied == state else state
            for (player, match), answer in answers.items()
        }
        return note_replies(replies, today)


def availability_page(club: Club, first: int, count: int) -> AvailabilityView:
    """The grid has so many of the coming matches, from that place among them."""
    players = _players(club)
    if players.empty:
        raise NeedsData("Bring in your players to note who can play. Their names are enough.", "players")
    coming = coming_fixtures(club)
    first = first if first < len(coming) else 0
    shown = coming[first : first + count]
    days = dict(zip(shown.index, shown.date, strict=True)) or {TODAY: club.today}
    answers = {
        (player, match): answer
        for match, day in days.items()
        for player, answer in _answers(club, match, day).items()
    }
    cells = {str(match): [answers[player, match].word for player in players.index] for match in days}
    return AvailabilityView(
        headline=_headline(club),
        table=Table("availability", (*PLAYER_COLUMNS, *_match_columns(club, shown)), "player"),
        rows=players.assign(bookings=season_bookings(club), **cells),
        days=days,
        answers=answers,
        first=first,
        has_later=first + count < len(coming),
        headings=[column.title for column in _match_columns(club, coming)],
        absences=_listed(club),
        rules=club.document(Discipline),
    )


@remembered
def _players(club: Club) -> pd.DataFrame:
    """Those who have not left, from the keepers forwards."""
    squad = club.squad[~(club.squad.left <= club.today)]
    position = known_positions(club)[squad.index].str.replace(",.*", "", regex=True)
    order = list(POSITION_NAMES)
    rank = position.map(lambda listed: order.index(positions_in(listed)[0]), na_action="ignore")
    players = squad[["name"]].assign(position=position, rank=rank)
    return players.sort_values(["rank", "name"], kind="stable")


def _answers(club: Club, match: int, day: pd.Timestamp) -> dict[int, PlayerState]:
    known = availability(club)
    column = known.column_of(match)
    reasons = known.absences.reason.to_numpy()
    replied = is_reply(known.absences)
    here = _here(club, day)
    answers = {player: _FREE if player in here else _ELSEWHERE for player in _players(club).index.tolist()}
    for player in here.intersection(known.players[known.applies[:, column]].tolist()):
        is_own = known.players == player
        holding = reasons[is_own & known.holds[:, column]]
        binding = holding[np.isin(holding, BINDING)]
        causes = [*binding, *holding[~np.isin(holding, (DOUBTFUL, AVAILABLE))], *holding[holding == DOUBTFUL]]
        word = WORDS.get(causes[0]) or reason_in_a_word(causes[0]) if causes else CAN_PLAY
        unreplied = _state(reasons[is_own & known.applies[:, column] & ~replied])
        answers[player] = PlayerState(_state(holding), word, unreplied, len(binding) > 0)
    return answers


@remembered
def _here(club: Club, day: pd.Timestamp) -> set[int]:
    return set(club.squad.index[can_be_picked(club.squad, day)].tolist())


def _state(reasons: np.ndarray) -> str:
    if set(reasons) - {DOUBTFUL, AVAILABLE}:
        return OUT
    return DOUBTFUL if DOUBTFUL in reasons else AVAILABLE


def _match_columns(club: Club, matches: pd.DataFrame) -> list[Column]:
    fixtures = zip(matches.index, matches.date, matches.opponent, matches.at_home, strict=True)
    columns = [
        Column(str(match), label=_match_heading(club, day, opponent, at_home))
        for match, day, opponent, at_home in fixtures
    ]
    return columns or [Column(str(TODAY), label="Today")]


def _match_heading(club: Club, day: pd.Timestamp, opponent: str, at_home: bool) -> str:
    """It can only wrap between the day and the opponent."""
    lines = f"{club.formats.day(day, weekday=True, year=False)} ({'H' if at_home else 'A'})", opponent
    return " ".join(line.replace(" ", "\N{NO-BREAK SPACE}") for line in lines)


def _listed(club: Club) -> pd.DataFrame:
    absences = open_absences(club)
    listed = absences.assign(
        name=absences.player_id.map(club.squad.name),
        why=described(club, absences, club.today),
        tone=np.where(absences.index < 0, "warning", "plain"),
    )
    return listed.sort_values(["name", "since"], kind="stable")


def _headline(club: Club) -> Headline:
    coming = coming_fixtures(club)
    match = coming.index[0] if len(coming) else None
    day = coming.date.iloc[0] if len(coming) else club.today
    here = _here(club, day)
    out = len(here & availability(club).out_of(match or TODAY))
    doubtful = len(here.intersection(availability(club).doubts(match or TODAY).player_id))
    when = f"against {occasion_of(club, match)}" if match else "today"
    sentence = f"You have {counted(len(here) - out, 'player')} to pick from {when}"
    sentence += f", with {doubtful} of them doubtful." if doubtful else "."
    notices = [Notice(each.text, each.tone) for each in (*bans_to_confirm(club), *booking_warnings(club))]
    if len(here) - out < ELEVEN <= len(here):
        notices.insert(0, Notice("That is too few for a team.", "bad"))
    return Headline(sentence, notices=tuple(notices))
