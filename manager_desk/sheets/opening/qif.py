"""Quicken's QIF. Each line is a letter and its value, "^" ends a record, and "!" heads a list of them."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from manager_desk.sheets.cells.numbers import read_number

_LISTS_OF_PAYMENTS = re.compile(r"(?i)!Type: *(?:Bank|Cash|CCard|Oth [AL])")  # not shares or categories

Fields = list[tuple[str, str]]


class Payment(NamedTuple):
    account: str
    day: str  # in the file's own order of day and month, which only all its dates together can tell
    amount: Decimal
    payee: str
    memo: str
    category: str


def payments(text: str) -> Iterator[Payment]:
    account = ""
    for heading, fields in _records(text):
        if heading.casefold() == "!account":
            account = dict(fields).get("N", "")
        elif _LISTS_OF_PAYMENTS.match(heading):
            yield from _parts(account, fields)


def _records(text: str) -> Iterator[tuple[str, Fields]]:
    heading = ""
    fields: Fields = []
    for line in filter(None, map(str.strip, f"{text}\n^".split("\n"))):
        if line[0] not in "!^":
            fields.append((line[0], line[1:].strip()))
            continue
        if fields:
            yield heading, fields
        fields = []
        if re.match(r"(?i)!Type|!Account", line):  # the rest are options
            heading = line


def _parts(account: str, fields: Fields) -> list[Payment]:
    """A payment's splits, if they add up to it, or else the whole."""
    record = dict(fields)
    if "D" not in record or not (total := record.get("T") or record.get("U")):
        raise ValueError("a transaction lacks its date or its amount")
    day = record["D"].replace("'", "/").replace("/ ", "/0")
    whole = Payment(
        account, day, _amount(total), record.get("P", ""), record.get("M", ""), _category(record.get("L", ""))
    )
    splits: list[Payment] = []
    for letter, value in fields:
        if letter == "S":
            splits.append(whole._replace(amount=Decimal(0), category=_category(value)))
        elif letter == "E" and splits:
            splits[-1] = splits[-1]._replace(memo=value)
        elif letter == "$" and splits:
            splits[-1] = splits[-1]._replace(amount=_amount(value))
    return splits if splits and sum(split.amount for split in splits) == whole.amount else [whole]


def _amount(text: str) -> Decimal:
    mark = "," if re.search(r",\d\d?$", text) else "."
    return Decimal(str(read_number(text, mark)))


def _category(text: str) -> str:
    """Without its class, which follows a slash. Square brackets name another account instead."""
    return "" if text.startswith("[") else text.partition("/")[0]
