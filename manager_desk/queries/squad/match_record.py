"""What After the match opens with: the record of a match as it is stored, or else as it was meant to be."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

import pandas as pd

from manager_desk.engine.appearances import FULL_MATCH
from manager_desk.engine.squad.availability import at_the_club
from manager_desk.engine.squad.football import PLACES
from manager_desk.engine.squad.match_record import MatchRecord, MatchRole, Part, match_length, stored_record
from manager_desk.errors import NeedsData
from manager_desk.formats import is_blank
from manager_desk.queries.own_log import own_log
from manager_desk.queries.squad.availability import banned_by_hand, cost_of_a_booking, settled_bans
from manager_desk.queries.squad.record import loose_cards, own_appearances, scorer_rows
from manager_desk.queries.squad.team import team_for
from manager_desk.records.absences import Discipline
from manager_desk.records.club import Club


class LineUpSource(Enum):
    RECORD = auto()
    SAVED_SHEET = auto()
    EXPECTED = auto()  # a guess, which is never stored unless the user takes it up


@dataclass(frozen=True)
class RecordDraft:
    record: MatchRecord
    source: LineUpSource


def record_draft(club: Club, match_id: int) -> RecordDraft:
    """Made anew each time, since the form alters it."""
    fixtures = own_log(club)
    day = fixtures.date[match_id]
    line_ups = own_appearances(club)
    stored = line_ups[line_ups.match_id == match_id]
    if len(stored):
        draft = RecordDraft(stored_record(stored), LineUpSource.RECORD)
    else:
        earlier = line_ups[line_ups.date < day]
        last_length = match_length(earlier[earlier.date == earlier.date.max()])
        draft = _planned(club, match_id, min(last_length, FULL_MATCH))
    _add_the_rest(draft.record, club.squad, day)
    scorers = scorer_rows(club)
    _add_scorers(draft.record, scorers[scorers.match_id == match_id])
    cards = loose_cards(club)
    _add_cards(draft.record, cards[cards.match_id == match_id])
    if fixtures.kind[match_id] != "friendly":
        _add_bans(draft.record, club, match_id)
    return draft


def _planned(club: Club, match_id: int, length: int) -> RecordDraft:
    try:
        team = team_for(club, match_id)
    except NeedsData:
        return RecordDraft(MatchRecord(length=length), LineUpSource.EXPECTED)
    names = club.squad.name.to_dict()
    unused = MatchRole.BENCH if team.saved else MatchRole.OUT
    parts = [
        Part(
            names.get(shirt["player_id"], shirt["name"]),
            int(shirt["player_id"]) if shirt["player_id"] in names else None,
            position=None if is_blank(shirt["place"]) else PLACES[shirt["place"]].position,
            role=unused if is_blank(shirt["place"]) else MatchRole.STARTED,
            captain=bool(shirt.get("captain")),
        )
        for shirt in team.shirts.dropna(subset="name").to_dict("records")
    ]
    source = LineUpSource.SAVED_SHEET if team.saved else LineUpSource.EXPECTED
    return RecordDraft(MatchRecord(parts, length), source)


def _add_the_rest(record: MatchRecord, squad: pd.DataFrame, day: pd.Timestamp) -> None:
    """Everyone else who was at the club that day, with shirt numbers and usual positions."""
    named = [part.player_id for part in record.parts]
    rest = squad[at_the_club(squad, day) & ~squad.index.isin(named)].sort_values(["shirt", "name"])
    record.parts += [Part(name, player) for player, name in zip(rest.index.tolist(), rest.name, strict=True)]
    shirts = squad.shirt.dropna().astype(int).to_dict()
    positions = squad.positions.dropna().str.replace(",.*", "", regex=True).to_dict()
    for part in record.parts:
        part.shirt = shirts.get(part.player_id)
        if part.row_id is None:
            part.position = part.position or positions.get(part.player_id)


def _add_bans(record: MatchRecord, club: Club, match_id: int) -> None:
    """What each player's cards would cost. One stored ban covers a red card and a booking together."""
    day = own_log(club).date[match_id]
    settled = settled_bans(club, day)
    already_banned = banned_by_hand(club, day)
    costs = cost_of_a_booking(club, match_id)
    for part in record.parts:
        if part.player_id is None or part.player_id in already_banned:
            continue
        part.ban = club.document(Discipline).red_card_matches
        part.booking_ban = costs.get(part.player_id, 0)
        if (matches := settled.get(part.player_id)) is None:
            continue
        if part.red:
            if part.yellow == 1:
                part.booking_ban = min(part.booking_ban, matches)
            part.ban = matches - part.matches_for_booking
        elif part.yellow:
            part.booking_ban = matches


def _add_scorers(record: MatchRecord, scorers: pd.DataFrame) -> None:
    record.own_goals = int(scorers.goals[scorers.player.isna()].sum())
    for scorer in scorers.dropna(subset="player").to_dict("records"):
        _taking_part(record, scorer).goals = int(scorer["goals"])


def _add_cards(record: MatchRecord, cards: pd.DataFrame) -> None:
    for card in cards.fillna({"yellow": 0, "red": 0}).to_dict("records"):
        part = _taking_part(record, card)
        part.yellow = int(card["yellow"])
        part.red = bool(card["red"])


def _taking_part(record: MatchRecord, row: dict[Any, Any]) -> Part:
    """The row's player. One who is not in the line-up must have come on, at a time that nobody knows."""
    player = None if is_blank(row["player_id"]) else int(row["player_id"])
    same = (part for part in record.parts if (part.player_id, part.name) == (player, row["player"]))
    part = next(same, None) or Part(row["player"], player)
    if part not in record.parts:
        record.parts.append(part)
    part.role = part.role if part.played else MatchRole.CAME_ON
    return part
