"""Asking whether a side sheet's money is in a fuller one, and leaving it out if so."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from manager_desk.formats import listed
from manager_desk.importing.comparison import Offer
from manager_desk.importing.same_money.accounts import repeats_in_accounts
from manager_desk.importing.same_money.lists import repeats_in_lists
from manager_desk.importing.same_money.sheets import NO_SHEET, Repeat, money_sheets
from manager_desk.importing.sources import Source
from manager_desk.records.bank import TRANSACTIONS
from manager_desk.records.club import Club
from manager_desk.records.imports import SameMoney
from manager_desk.records.ledger import LEDGER
from manager_desk.sheets.reading import Reading
from manager_desk.sheets.sheet import Doubt, Question
from manager_desk.storage.change import Change
from manager_desk.storage.stored import Stored

SAME_MONEY = "same_money"  # the key of the question; about a stored sheet, a colon and its title follow
_CHOICES = {"once": "Yes, so count it once", "both": "No, it is other money, so add it"}


class _Asked(NamedTuple):
    repeat: Repeat
    table: Stored
    number: int  # the source that the question is put with
    question: Question


class SameMoneyCheck:
    """The side sheets of an import, or of earlier ones, and what the answers about them come to."""

    def __init__(self, club: Club, readings: Mapping[int, Reading], sources: Sequence[Source]) -> None:
        self._asked = [
            _ask(club, repeat, table, sources)
            for table, find in ((LEDGER, repeats_in_accounts), (TRANSACTIONS, repeats_in_lists))
            for repeat in find(money_sheets(club, table, readings, sources))
        ]

    @property
    def unanswered(self) -> set[int]:
        """The sources that have an open question."""
        return {each.number for each in self._asked if each.question.answer is None}

    @property
    def compared(self) -> set[int]:
        """The ids of the stored accounts that came from an earlier sheet in a question."""
        sheets = (sheet for each in self._asked if each.table is LEDGER for sheet in each.repeat.sheets)
        return {row for sheet in sheets if sheet.number is None for row in sheet.stored.index}

    def sifted(self, readings: Mapping[int, Reading]) -> dict[int, Reading]:
        """With their questions, and without the money that counts elsewhere."""
        sifted = dict(readings)
        for repeat, _, number, question in self._asked:
            reading = _without(sifted[number], repeat) if question.answer == "once" else sifted[number]
            sifted[number] = replace(reading, questions=(*reading.questions, question))
        return sifted

    def marked(self, offer: Offer) -> Offer:
        """With the stored rows that give way to it, and the sheets that it was found to overlap."""
        asked = [each for each in self._asked if each.table is offer.table]
        going = [each for each in asked if each.number == offer.number and each.question.answer == "once"]
        groups = ([sheet.title for sheet in each.repeat.sheets] for each in asked)
        return offer._replace(
            superseded=tuple(row for each in going for row in each.repeat.ids),
            overlaps=frozenset(title for group in groups if offer.source.title in group for title in group),
        )


def remember_same_money(change: Change, source: Source, reading: Reading) -> None:
    """Next month's sheets get the same answer in advance."""
    for question in reading.questions:
        key, _, stored_title = question.key.partition(":")
        if key == SAME_MONEY and (stored_title or source.path):
            change.save(SameMoney(answer=question.answer), stored_title or source.title)


def _ask(club: Club, repeat: Repeat, table: Stored, sources: Sequence[Source]) -> _Asked:
    """A stored sheet is asked about with the new one that has its money."""
    number = next(sheet.number for sheet in repeat.sheets if sheet.number is not None)
    answers = sources[number].answers
    title = repeat.sheet.title
    is_stored = repeat.sheet.number is None
    key = f"{SAME_MONEY}:{title}" if is_stored else SAME_MONEY
    usual = club.document(SameMoney, title).answer or ("once" if repeat.is_proved else None)
    sheet = f"“{title}”, which you imported earlier," if is_stored else f"“{title}”"
    if table is TRANSACTIONS:
        asked = f"Did that money go through the bank, and is it in {_fuller(repeat)} in other sums?"
    else:
        asked = f"Is that money already in {_fuller(repeat)}, under other names?"
    total = club.formats.money(repeat.total, exact=True)
    text = f"{sheet} has {total} that could be counted twice. {asked}"
    answer = answers.get(key, answers.get(SAME_MONEY, usual))
    return _Asked(repeat, table, number, Question(key, text, _CHOICES, answer))


def _fuller(repeat: Repeat) -> str:
    return listed(
        ["your books" if each.title == NO_SHEET else f"“{each.title}”" for each in repeat.fuller], 3
    )


def _without(reading: Reading, repeat: Repeat) -> Reading:
    """Its budgets stay, and so do the periods that the fuller sheets lack."""
    is_repeated = np.isin(np.arange(len(reading.rows)), repeat.places)
    has_budget = reading.rows.filter(["budget"]).notna().any(axis="columns").to_numpy()
    rows = reading.rows.assign(value=reading.rows.value.mask(is_repeated).to_numpy())
    rows = rows[~is_repeated | has_budget]
    reason = f"This money is in {_fuller(repeat)} already."
    sheet_rows = pd.unique(reading.rows.index[is_repeated])
    doubts = (Doubt(row, "", "", reason, left_out=row not in rows.index) for row in sheet_rows)
    return replace(reading, rows=rows, doubts=(*reading.doubts, *doubts))
