"""A cup's terms and prizes, and the edits that add a tie or settle a drawn one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import get_args

import pandas as pd

from manager_desk.engine.columns import Column, Kind
from manager_desk.engine.league.rounds import plain_round, round_key
from manager_desk.engine.league.ties import AfterADraw, Tie
from manager_desk.errors import BadValue
from manager_desk.records.edits import Edit, RowEdits
from manager_desk.records.matches import MATCHES
from manager_desk.records.shoot_outs import OUR_KICKS_FIRST, kick_cells, with_shoot_out
from manager_desk.storage.change import Change, Record
from manager_desk.storage.stored import Stored, always

_COMPETITION_ID = Column("competition_id", Kind.INTEGER, required=True)
CUP_TERMS = Stored(
    "cup_terms",
    (
        _COMPETITION_ID,
        Column(
            "gate_share",
            Kind.SHARE,
            "Visitors' share of the gate (%)",
            "You pay it at home, and receive it away",
            low=0,
            high=1,
        ),
        Column("after_a_draw", Kind.CHOICE, choices=get_args(AfterADraw)),
    ),
    known=always,
)
CUP_ROUNDS = Stored(
    "cup_rounds",
    (
        _COMPETITION_ID,
        Column("round", help="Such as Second round or Semi-final", required=True),
        Column("winners_prize", Kind.MONEY, "Winners' prize", low=0, decimals=0),
        Column("losers_prize", Kind.MONEY, "Losers' prize", low=0, decimals=0),
        Column(
            "divisions_above",
            Kind.INTEGER,
            "Their division",
            "It sets the chances of the tie",
            low=-5,
            high=5,
        ),
    ),
    "round",
    known=always,
)
NEXT_DAY = replace(MATCHES["date"], label="On", help="The day of the next match", required=False)
AFTER_EXTRA_TIME = tuple(
    replace(MATCHES["home_goals"], name=name, label=label, help="In all, after extra time")
    for name, label in (("goals_for", "Our goals in all"), ("goals_against", "Their goals in all"))
)


def set_cup_terms(competition_id: int, cells: Record) -> Edit:
    def save(change: Change) -> None:
        terms = change.read(CUP_TERMS)
        if rows := terms.index[terms.competition_id == competition_id].tolist():
            change.update(CUP_TERMS, {rows[0]: cells})
        else:
            change.add(CUP_TERMS, [{"competition_id": competition_id, **cells}])

    return Edit("Change the cup's terms", save)


@dataclass(frozen=True)
class PrizeEdits(RowEdits):
    """`unlisted` names the round of each row that is on screen but not stored. Their ids are negative.

    `matches` holds the ids of each row's matches, which take any new name of their round.
    """

    table: Stored = CUP_ROUNDS
    unlisted: Mapping[int, str] = field(default_factory=dict)
    matches: Mapping[int, list[int]] = field(default_factory=dict)

    def save(self, change: Change, changed: Mapping[int, Record], added: Sequence[Record]) -> list[int]:
        stored = {self._stored_row(change, row): cells for row, cells in changed.items()}
        ids = super().save(change, stored, added)
        for row, cells in changed.items():
            if "round" in cells and row in self.matches:
                change.update(MATCHES, {each: {"round": cells["round"]} for each in self.matches[row]})
        if self._round_keys(change).duplicated().any():
            raise BadValue("That round is listed already.", "round")
        return ids

    def delete(self, ids: Sequence[int]) -> Edit:
        return super().delete([row for row in ids if row > 0])

    def _stored_row(self, change: Change, row: int) -> int:
        if row > 0:
            return row
        name = self.unlisted[row]
        keys = self._round_keys(change)
        found = keys.index[keys == round_key(name)].tolist()
        return (found or change.add(CUP_ROUNDS, [{**self.defaults, "round": name}]))[0]

    def _round_keys(self, change: Change) -> pd.Series:
        rounds = change.read(CUP_ROUNDS)
        return rounds["round"][rounds.competition_id == self.defaults["competition_id"]].map(round_key)


def place_opponent(competition_id: int, round_name: str, divisions_above: int | None) -> Edit:
    edits = PrizeEdits(defaults={"competition_id": competition_id}, unlisted={-1: round_name})
    return replace(edits.edit({-1: {"divisions_above": divisions_above}}), label="Set their division")


def add_tie(club: str, values: Record) -> Edit:
    """`values` holds the `kind`, `competition`, `round`, `date`, `kickoff` and `opponent`, and `at_home`."""
    if values["kind"] == "cup" and not values["competition"]:
        raise BadValue("Name the cup.", "competition")
    sides = (club, values["opponent"]) if values["at_home"] else (values["opponent"], club)
    match = {name: values[name] for name in ("kind", "competition", "round", "date", "kickoff")}
    match |= {"home": sides[0], "away": sides[1]}
    return Edit("Add a tie", lambda change: change.add(MATCHES, [match]))


def settle_by_shoot_out(tie: Tie, values: Record, *, has_won: bool) -> Edit:
    """`values` holds `OUR_KICKS_FIRST`, which may be blank."""
    last = tie.last
    winner = last.home if has_won == last.at_home else last.away
    cells = with_shoot_out(
        dict(last), {"advanced": winner, "decided": "penalties", **kick_cells(last, values)}
    )
    if cells["advanced"] != winner:
        raise BadValue(f"By those penalties you {'lost' if has_won else 'won'}.", OUR_KICKS_FIRST[0].name)
    return _settle(tie, cells)


def settle_in_extra_time(tie: Tie, goals_for: float | None, goals_against: float | None) -> Edit:
    last = tie.last
    gained = []
    for column, goals in zip(AFTER_EXTRA_TIME, (goals_for, goals_against), strict=True):
        if goals is None or goals < last[column.name]:
            raise BadValue("Give the whole score, with the goals of the ninety minutes.", column.name)
        gained.append(goals - last[column.name])
    if gained[0] == gained[1]:
        raise BadValue("That is still level. Correct the score, and say who won the shoot-out.", "goals_for")
    home, away = (goals_for, goals_against) if last.at_home else (goals_against, goals_for)
    return _settle(tie, {"home_goals": home, "away_goals": away, "decided": "extra time"})


def play_again(tie: Tie, day: pd.Timestamp | None, *, is_replay: bool) -> Edit:
    """Add the replay or the second leg, at the other ground."""
    last = tie.last
    if day is None or day <= last.date:
        raise BadValue("Give a day after the drawn match.", NEXT_DAY.name)
    match = {name: last[name] for name in ("season", "competition", "kind", "round")}
    if pd.notna(last["round"]):
        match["round"] = f"{plain_round(last['round'])} {'replay' if is_replay else 'second leg'}".strip()
    match |= {"date": day, "home": last.away, "away": last.home}
    label = "Add the replay" if is_replay else "Add the second leg"
    return Edit(label, lambda change: change.add(MATCHES, [match]))


def _settle(tie: Tie, cells: Record) -> Edit:
    return Edit("Settle the tie", lambda change: change.update(MATCHES, {int(tie.matches.index[-1]): cells}))
