"""Asking whether a side sheet's money is in a fuller one, and leaving it out if so."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from manager_desk.formats import listed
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

SAME_MONEY = "same_money"  # the key of the question; about a stored sheet, a colon and its title follow
_CHOICES = {"once": "Yes, so count it once", "both": "No, it is other money, so add it"}


@dataclass
class Settled:
    """Sources are known by their places among the choices, and stored rows by their ids."""

    readings: dict[int, Reading]
    superseded: dict[int, list[int]] = field(default_factory=dict)  # stored rows whose money goes
    unanswered: set[int] = field(default_factory=set)
    compared: set[int] = field(default_factory=set)  # stored rows of accounts whose sheets were in question


def settle_same_money(club: Club, readings: Mapping[int, Reading], sources: Sequence[Source]) -> Settled:
    settled = Settled(dict(readings))
    for table, find in ((LEDGER, repeats_in_accounts), (TRANSACTIONS, repeats_in_lists)):
        for repeat in find(money_sheets(club, table, readings, sources)):
            # A stored sheet is asked about with the one that has its money.
            number = next(each.number for each in (repeat.sheet, *repeat.fuller) if each.number is not None)
            question = _question(club, repeat, sources[number], is_banked=table is TRANSACTIONS)
            reading = settled.readings[number]
            if question.answer is None:
                settled.unanswered.add(number)
            elif question.answer == "once":
                reading = _without(reading, repeat)
                settled.superseded.setdefault(number, []).extend(repeat.ids)
            settled.readings[number] = replace(reading, questions=(*reading.questions, question))
            if table is LEDGER:
                earlier = [each for each in (repeat.sheet, *repeat.fuller) if each.number is None]
                settled.compared.update(row for each in earlier for row in each.stored.index)
    return settled


def remember_same_money(change: Change, source: Source, reading: Reading) -> None:
    """Next month's sheets get the same answer in advance."""
    for question in reading.questions:
        key, _, stored_title = question.key.partition(":")
        if key == SAME_MONEY and (stored_title or source.path):
            change.save(SameMoney(answer=question.answer), stored_title or source.title)


def _question(club: Club, repeat: Repeat, source: Source, *, is_banked: bool) -> Question:
    title = repeat.sheet.title
    is_stored = repeat.sheet.number is None
    key = f"{SAME_MONEY}:{title}" if is_stored else SAME_MONEY
    usual = club.document(SameMoney, title).answer or ("once" if repeat.is_proved else None)
    sheet = f"“{title}”, which you imported earlier," if is_stored else f"“{title}”"
    if is_banked:
        asked = f"Did that money go through the bank in other sums, and so is in {_fuller(repeat)}?"
    else:
        asked = f"Is that money already in {_fuller(repeat)}, under other names?"
    total = club.formats.money(repeat.total, exact=True)
    text = f"{sheet} has {total} that could be counted twice. {asked}"
    return Question(key, text, _CHOICES, source.answers.get(key, source.answers.get(SAME_MONEY, usual)))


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
