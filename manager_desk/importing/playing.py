"""A sheet of who played, scored or trained, held against the squad and the stored record."""

from dataclasses import replace

import pandas as pd

from manager_desk.engine.appearances import is_bare_card
from manager_desk.engine.names import name_key
from manager_desk.formats import listed
from manager_desk.importing.comparing import compare
from manager_desk.importing.comparison import NEW, Comparison, Offer, Terms
from manager_desk.importing.naming import Roster
from manager_desk.importing.player_names import is_fuller, meant_by
from manager_desk.records.appearances import APPEARANCES, OWN_SCORERS, SCORERS, SEASON_TOTALS
from manager_desk.records.imports import IMPORTS, origins_of
from manager_desk.records.players import PLAYERS
from manager_desk.records.training import TRAINING
from manager_desk.sheets.cells.nicknames import keeping_nicknames, nicknames_in
from manager_desk.sheets.sheet import Doubt, Question
from manager_desk.storage.change import Reader

RECORD_TABLES = (APPEARANCES, TRAINING, SEASON_TOTALS, SCORERS)  # in the order in which they are stored
NEWCOMERS = "newcomers"  # the key of the question
LATELY = pd.Timedelta(days=90)  # someone who has not played for longer has probably left
A_SEASON = pd.Timedelta(days=365)
HIGHEST_SHIRT = 99  # a larger number is a registration's
_NOT_IN_SQUAD = "This is not the name of one player in the squad."
_TYPED = "The scorers that you entered for this match are kept."


def compare_record(offer: Offer, reader: Reader, terms: Terms) -> Comparison:
    roster = Roster.read(reader, offer.source.answers)
    rows = terms.labels.respell(offer.table, offer.rows).reset_index(names="row")
    is_ours = rows.club.isna() | (rows.club == terms.club)
    written = rows.player.copy()
    if offer.table is SCORERS:
        stored = reader.read(OWN_SCORERS)
        rows.loc[is_ours, "player"] = roster.scorers_of(rows[is_ours], stored)
        rows, doubts = _without_typed_days(_one_for_each_scorer(rows), stored, reader)
    elif offer.table is APPEARANCES:
        rows.loc[is_ours, "player"] = roster.appearances_of(rows[is_ours])
        rows, doubts = _with_cards_joined(rows), []
    else:
        rows.loc[is_ours, "player"] = roster.players_of(rows[is_ours])
        doubts = []
    renamed = dict(zip(written[rows.index], rows.player, strict=True)) if is_ours.any() else {}
    named = offer._replace(rows=rows.set_index("row").rename_axis(None), doubts=(*offer.doubts, *doubts))
    comparison = replace(
        compare(named, reader, terms),
        offer=offer,
        read_as={
            name: player for name, player in renamed.items() if isinstance(name, str) and name != player
        },
    )
    comparison = replace(comparison, questions=(*roster.questions, *comparison.questions))
    if offer.table is SCORERS:
        return _replacing_other_scorers(comparison, stored, terms)
    return _with_shirts(_with_newcomers(comparison, roster.squad, reader, terms), roster.squad, terms)


def compare_players(offer: Offer, reader: Reader, terms: Terms) -> Comparison:
    """A list's "Taylor" is asked about if the squad has two, and a nickname is no new player."""
    roster = Roster(reader.read(PLAYERS, "squad"), APPEARANCES.conform(pd.DataFrame()), offer.source.answers)
    rows = offer.rows
    names = rows.name[rows.pool == "squad"]
    if offer.is_exported or roster.squad.empty or names.empty:
        return compare(offer, reader, terms)
    candidates = {name: meant_by(name, roster.squad.name) for name in names}
    doubtful = [name for name, each in candidates.items() if len(each) > 1 and is_fuller(each[0], name)]
    doubtful += filter(roster.nicknamed, names)
    if doubtful:
        players = roster.players_of(names.to_frame("player"))
        rows = rows.assign(name=players[names.isin(doubtful)].reindex(rows.index).fillna(rows.name))
    rows = _with_nicknames_kept(rows, roster.squad)
    comparison = compare(offer._replace(rows=rows), reader, terms)
    return replace(comparison, offer=offer, questions=(*roster.questions, *comparison.questions))


def _with_nicknames_kept(rows: pd.DataFrame, squad: pd.DataFrame) -> pd.DataFrame:
    """Other sheets go on using a nickname after a list of contracts has brought notes of its own."""
    earlier = dict(zip(squad.name, squad.notes.fillna(""), strict=True))
    if not any(map(nicknames_in, earlier.values())):
        return rows
    notes = rows.notes.copy()
    for row in rows.index[(rows.pool == "squad") & notes.notna()]:
        if len(players := meant_by(rows.name[row], earlier)) == 1:
            notes[row] = keeping_nicknames(notes[row], earlier[players[0]])
    return rows.assign(notes=notes)


def compare_absences(offer: Offer, reader: Reader, terms: Terms) -> Comparison:
    """Only the squad's players can be absent. One of them may be listed under several spellings."""
    roster = Roster(reader.read(PLAYERS, "squad"), APPEARANCES.conform(pd.DataFrame()), offer.source.answers)
    written = offer.rows.player
    meant = {name: roster.players_of(pd.DataFrame({"player": [name]})).item() for name in written.unique()}
    rows = offer.rows.assign(player=written.map(meant).astype("str"))
    is_known = rows.player.isin(roster.squad.name.drop_duplicates(keep=False))
    doubts = [
        Doubt(row, "", name, _NOT_IN_SQUAD, left_out=True)
        for row, name in zip(rows.index[~is_known], written[~is_known], strict=True)
    ]
    comparison = compare(offer._replace(rows=rows[is_known], doubts=(*offer.doubts, *doubts)), reader, terms)
    return replace(
        comparison,
        offer=offer,
        questions=(*roster.questions, *comparison.questions),
        read_as={name: player for name, player in meant.items() if name != player},
    )


def _one_for_each_scorer(rows: pd.DataFrame) -> pd.DataFrame:
    """A cell may spell one scorer in two ways."""
    keys = ["row", "date", "player", "club"]
    return rows.assign(goals=rows.groupby(keys, dropna=False).goals.transform("sum")).drop_duplicates(keys)


def _with_cards_joined(rows: pd.DataFrame) -> pd.DataFrame:
    """One row of a log may name a player in its line-up, and again for a card."""
    keys = ["row", "date", "player"]
    cards = rows.groupby(keys, dropna=False)[["yellow", "red"]].transform("max")
    return rows.assign(**cards)[~(is_bare_card(rows) & rows.duplicated(keys))]


def _without_typed_days(
    rows: pd.DataFrame, stored: pd.DataFrame, reader: Reader
) -> tuple[pd.DataFrame, list[Doubt]]:
    typed = stored[~stored.index.isin(reader.read(origins_of(SCORERS)).row_id)]
    keys = ["date", "player", "goals"]
    is_same = pd.MultiIndex.from_frame(rows[keys]).isin(pd.MultiIndex.from_frame(stored[keys]))
    differs = rows.date.isin(typed.date) & ~is_same
    return rows[~differs], [Doubt(row, "Scorers", "", _TYPED) for row in rows.row[differs].unique()]


def _replacing_other_scorers(comparison: Comparison, stored: pd.DataFrame, terms: Terms) -> Comparison:
    """A sheet gives all of a match's scorers, so those that another sheet named in their place go."""
    rows = comparison.rows
    is_new = (comparison.ids == NEW) & (rows.club.isna() | (rows.club == terms.club))
    outdated = stored[stored.date.isin(rows.date[is_new]) & ~stored.index.isin(comparison.ids)]
    withdrawal = comparison.withdrawal
    removed = pd.concat([withdrawal.removed, outdated.drop(withdrawal.removed.index, errors="ignore")])
    return replace(comparison, withdrawal=replace(withdrawal, removed=removed))


def _with_newcomers(comparison: Comparison, squad: pd.DataFrame, reader: Reader, terms: Terms) -> Comparison:
    """A club that keeps no list of players gains one from its record. With a list, the list is trusted."""
    if comparison.table is SEASON_TOTALS:
        return comparison
    rows = comparison.rows.iloc[comparison.added]
    rows = rows[rows.club.isna() | (rows.club == terms.club)]
    rows = rows[(rows.date >= rows.date.max() - LATELY) & (rows.date >= terms.today - A_SEASON)]
    rows = rows[~rows.player.map(name_key).isin(squad.name.map(name_key))]
    if rows.empty:
        return comparison
    names = sorted(rows.player.unique())
    who = listed(names, 4)
    has_list = len(squad) and (reader.read(IMPORTS).holds == PLAYERS.name).any()
    answer = comparison.offer.source.answers.get(NEWCOMERS, "leave" if has_list else "add")
    choices = {"add": "Yes, add them", "leave": "No, only keep their record"}
    question = Question(NEWCOMERS, f"The squad does not have {who}. Add them to it?", choices, answer)
    newcomers = pd.DataFrame({"name": names if answer == "add" else []}, dtype="str")
    if "position" in rows:
        usual = rows.groupby(["player", "position"]).size().sort_values().reset_index()
        newcomers["positions"] = newcomers.name.map(dict(zip(usual.player, usual.position, strict=True)))
    return replace(comparison, questions=(*comparison.questions, question), newcomers=newcomers)


def _with_shirts(comparison: Comparison, squad: pd.DataFrame, terms: Terms) -> Comparison:
    """A player without a number takes the one that is most often theirs lately, unless it is another's."""
    if comparison.offer.shirts is None:
        return comparison
    rows = comparison.rows.assign(shirt=comparison.offer.shirts.reindex(comparison.sheet_rows).to_numpy())
    rows = rows[(rows.club.isna() | (rows.club == terms.club)) & (rows.date >= rows.date.max() - LATELY)]
    present = squad[squad.left.isna()]
    rows = rows[rows.shirt.between(1, HIGHEST_SHIRT) & (rows.shirt % 1 == 0)]
    worn = rows.groupby(["player", "shirt"]).size().sort_values(ascending=False, kind="stable").reset_index()
    worn = worn.drop_duplicates("player").drop_duplicates("shirt")
    usual = worn[~worn.shirt.isin(present.shirt)].set_index("player").shirt
    gained = present.name[present.shirt.isna()].drop_duplicates(keep=False).map(usual).dropna()
    newcomers = comparison.newcomers
    if len(newcomers):
        newcomers = newcomers.assign(shirt=newcomers.name.map(usual))
    return replace(
        comparison, newcomers=newcomers, shirts=dict(zip(gained.index, map(int, gained), strict=True))
    )
