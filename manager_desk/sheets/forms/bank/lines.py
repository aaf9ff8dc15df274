"""The line of the books that a description points to: one payee or purpose, one line.

A line depends on its own description alone, so that next month's statement gives the same one.
"""

import re
from functools import cache, partial

import pandas as pd

from manager_desk.engine.columns import map_distinct
from manager_desk.sheets import vocabulary

UNDESCRIBED = "Other"
LONGEST_METHOD = 7  # in words
_NUMBERED = re.compile(r"(?<![^\s,])[^\s\d,]*\d\S*")
_WHOLE_WORD = re.compile(r"\b[^\W\d]{3,}\b")  # as in "ATM-5123-LEEDS"
_SHORT_NAME = re.compile(r"(?![QqWwHh])[A-Za-z]\d{1,2}\b|\d[A-Za-z]\b")  # O2, U12 and 3G, but not Q3
_NUMBERED_NAME = re.compile(  # a club's lottery, or a kind of football
    r"(\b(?:[1-9]\d?[05]0|50|50[-/]50) (?:club|draw|lotto|lottery)\b|\bclub [1-9]\d?[05]0(?!\S)"
    r"|^[1-9]\d{1,3} club$|\b\d\d?[- ]a[- ]side\b)",
    re.IGNORECASE,
)
_TO_AN_ACCOUNT = re.compile(r"(?i)^((?:TFR|TRF|XFER|TRANSFER) (?:TO|FROM) [\d -]*\d{8})[\d\W]*$")
_REFERENCE_BETWEEN = re.compile(r"\bREF\b.*\b(?=FROM\b)")  # "RECEIPT REF.SUBS FROM J SMITH"
_REFERENCE_AFTER = re.compile(
    r"(?<=\w)[ ,]+(?:REF\b(?! FEE)|[A-Z]{3}, RATE\b|DES:|(?i:ref ?:|reference\b|mandate\b)).*"
)
_EDGES = " -–:;,#*/."


def without_numbers(descriptions: pd.Series) -> pd.Series:
    """Invoice numbers, dates and the like change from one payment to the next."""

    def stem(description: str) -> str:
        name = _SHORT_NAME.match(description)
        kept = name.end() if name else 0
        parts = _NUMBERED_NAME.split(description[kept:].replace("*", " "))
        parts[::2] = [_NUMBERED.sub("", part) for part in parts[::2]]
        left = description[:kept] + "".join(parts)
        return left if left.strip() else " ".join(_WHOLE_WORD.findall(description))

    return pd.Series(map_distinct(descriptions, stem, None), descriptions.index, dtype=object)


def guess_lines(descriptions: pd.Series, stems: pd.Series, language: str) -> pd.Series:
    """`stems` are the descriptions without their numbers. One that then names nobody is kept whole."""
    lines = pd.Series(
        map_distinct(stems, partial(_payee, language=language), None), stems.index, dtype=object
    )
    accounts = descriptions.astype("str").str.extract(_TO_AN_ACCOUNT, expand=False)
    lines = lines.mask(accounts.notna(), accounts)  # here the number is the payee
    return _in_one_spelling(lines.fillna(descriptions).fillna(UNDESCRIBED))


def _payee(stem: str, language: str) -> str | None:
    """What is left without the way of paying, the reference and the month."""
    text = _REFERENCE_AFTER.sub("", _REFERENCE_BETWEEN.sub("", stem))
    words = [word for word in text.split() if word.strip(_EDGES)]
    words = [word for word in words if vocabulary.key_of(word) not in _months(language)]
    keys = [vocabulary.key_of(word) for word in words]
    start = _after_method(keys)
    end = len(words)
    while end > start and keys[end - 1] in _phrases("loose_end"):
        end -= 1
    return " ".join(words[start:end]).strip(_EDGES) or None


def _after_method(keys: list[str]) -> int:
    """How many of the first words only say how it was paid, as "CARD PAYMENT TO" does, if more follow."""
    lengths = range(min(len(keys), LONGEST_METHOD), 0, -1)
    start = next((count for count in lengths if "".join(keys[:count]) in _phrases("method")), 0)
    return 0 if _phrases("loose_end").issuperset(keys[start:]) else start


def _in_one_spelling(lines: pd.Series) -> pd.Series:
    first: dict[str, str] = {}
    spelled = map_distinct(lines, lambda line: first.setdefault(vocabulary.key_of(line) or line, line), None)
    return pd.Series(spelled, lines.index, dtype=object)


@cache
def _phrases(name: str) -> frozenset[str]:
    return frozenset(vocabulary.keys("narrative", name))


@cache
def _months(language: str) -> frozenset[str]:
    """In one language, since "out" and "set" are months only in Portuguese."""
    months = (vocabulary.keys("month", str(month), (language,)) for month in range(1, 13))
    return frozenset(key for keys in months for key in keys)
