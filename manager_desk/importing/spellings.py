"""Names that may be other spellings of a club or a ledger line. Only the user merges them."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import pandas as pd
from rapidfuzz import fuzz

from manager_desk.engine.names import name_key
from manager_desk.records.ledger import line_labels
from manager_desk.sheets import vocabulary
from manager_desk.sheets.cells.fixtures import other_side
from manager_desk.storage.identities import CLUB_NAMES, LINE_NAMES, Identities, Label, label_key

SLIP_OF_THE_PEN = 88  # rapidfuzz's ratio for one wrong letter in nine
REWORDED = 70  # lines are renamed more freely than clubs are misspelt
MOST_COMPARED = 300  # earlier names that one new name is held against


class Lookalike(NamedTuple):
    names: Identities
    keep: Label
    drop: Label
    is_likely: bool  # so likely that nothing is stored until the user has said
    is_sure: bool = False  # the name is the same, so the command need not ask


class _Club(NamedTuple):
    words: tuple[str, ...]  # with "Utd" spelt out
    forms: frozenset[str]  # such as "fc"
    side: frozenset[str]  # such as "women" and "u21"


def similar_clubs(known: Sequence[str], new: Sequence[str], matches: pd.DataFrame) -> Iterator[Lookalike]:
    """For each new name, the earlier one that it may stand for. `matches` are all those known and new."""
    earlier: dict[str, list[str]] = defaultdict(list)
    fixtures = _Fixtures(matches)
    for name in known:
        earlier[_initials(name)].append(name)
    for name in new:
        alike = {
            other: likeness(name, other) or _likeness_in_one_match(name, other, fixtures)
            for other in earlier[_initials(name)][:MOST_COMPARED]
        }
        alike = {
            other: n + bool(fixtures.shared(name, other))
            for other, n in alike.items()
            if n and not fixtures.clash(name, other)
        }
        if alike:
            best = max(alike, key=alike.__getitem__)
            yield Lookalike(CLUB_NAMES, (best,), (name,), alike[best] > 1)
        if max(alike.values(), default=0) < 2:
            earlier[_initials(name)].append(name)


def _likeness_in_one_match(first: str, second: str, fixtures: "_Fixtures") -> int:
    """A log may leave out any word but the first, such as "United" or "Ladies", of a match on both lists.

    Neighbours share a first word too, and one's cup tie may take the day of the other's fixture.
    So names that go on differently have to share a second match.
    """
    a = _club(first)
    b = _club(second)
    shared = fixtures.shared(first, second)
    if not (shared and a.words and b.words and (a.side <= b.side or b.side <= a.side)):
        return 0
    if _abridges(a.words, b.words) or _abridges(b.words, a.words):
        return 1
    if shared > 1 and a.words[0] == b.words[0]:
        return 1
    return likeness(" ".join(a.words), " ".join(b.words))


def _abridges(short: Sequence[str], full: Sequence[str]) -> bool:
    """Whether it is the full name with words cut short, or with later ones left out."""
    rest = iter(full[1:])
    return full[0].startswith(short[0]) and all(
        any(word.startswith(part) for word in rest) for part in short[1:]
    )


def likeness(first: str, second: str) -> int:
    """2 for "Eastby Utd" and "Eastby United FC", 1 for "Man City" and "Manchester City", else 0."""
    a = _club(first)
    b = _club(second)
    if a.side != b.side or not (a.words and b.words):
        return 0
    if "".join(a.words) == "".join(b.words) or _contracts(first, b) or _contracts(second, a):
        return 2 if a.forms <= b.forms or b.forms <= a.forms else 1
    as_many = len(a.words) == len(b.words)  # words are cut short or left out, but seldom both
    pairs = zip(a.words, b.words, strict=False)
    shortened = all(x == y or (as_many and (x.startswith(y) or y.startswith(x))) for x, y in pairs)
    return int(shortened or fuzz.ratio(" ".join(a.words), " ".join(b.words)) >= SLIP_OF_THE_PEN)


def similar_lines(
    stored: pd.DataFrame, new: pd.DataFrame, settled: Collection[Label] = ()
) -> Iterator[Lookalike]:
    """A new line may be a stored one that the sheet no longer has: by its name, or by its figures."""
    before = _figures_by_line(stored)
    now = _figures_by_line(new)
    gone = {label: figures for label, figures in before.items() if label not in now and label not in settled}
    for label in (label for label in now if label not in before and label not in settled):
        evidence = {
            other: _line_likeness(label, now[label], other, gone[other])
            for other in list(gone)[:MOST_COMPARED]
            if None in (label[0], other[0]) or label[0] == other[0]
        }
        if max(evidence.values(), default=0) >= REWORDED:
            best = max(evidence, key=evidence.__getitem__)
            yield Lookalike(LINE_NAMES, label, best, evidence[best] > 100)  # the sheet's name is the newer
            del gone[best]


def describe(label: Label) -> str:
    """A club's name, or a line's with where it stands."""
    where = ", ".join(filter(None, label[:-1]))
    return f"{label[-1]} ({where})" if where else str(label[-1])


def _line_likeness(label: Label, figures: dict, other: Label, other_figures: dict) -> float:
    shared = [
        period for period in figures.keys() & other_figures.keys() if figures[period] or other_figures[period]
    ]
    if any(abs(figures[period] - other_figures[period]) > 0.01 for period in shared):
        return 0
    by_name = fuzz.token_set_ratio(
        *(" ".join(vocabulary.words_of(each[-1] or "")) for each in (label, other))
    )
    repeats = len({figures[period] for period in shared}) > 1 or (shared and by_name >= REWORDED)
    is_namesake = label_key(label[-1:]) == label_key(other[-1:])
    is_same_kind = bool(figures) == bool(other_figures)  # a budget does not rename the accounts' lines
    return by_name + 101 * bool(repeats or (is_namesake and is_same_kind))


def _figures_by_line(ledger: pd.DataFrame) -> dict[Label, dict]:
    lines: dict[Label, dict] = defaultdict(dict)
    for label, period, value in zip(line_labels(ledger), ledger.period.to_numpy(), ledger.value, strict=True):
        lines[label].update({period: value} if value == value else {})
    return dict(lines)


@lru_cache(maxsize=10_000)
def _club(name: str) -> _Club:
    words = []
    forms = set()
    side = set()
    for word in vocabulary.words_of(
        re.sub(r"(?i)\b(u|sub|under)[- ]?(?=\d\d\b)", "u", name.replace(".", ""))
    ):
        if other := other_side(word):
            side.add(other)
        elif (meant := vocabulary.meaning("club_word", word)) == "form":
            forms.add(word)
        else:
            words.append(meant or word)
    return _Club(tuple(words), frozenset(forms - {"and"}), frozenset(side))


def _contracts(name: str, other: _Club) -> bool:
    """Whether an apostrophe stands for letters of the other, as in "Nott'm Forest"."""
    head, apostrophe, tail = name_key(name).partition("'")
    whole = "".join(other.words)
    tail = "".join(_club(name).words).removeprefix(head)
    return bool(apostrophe) and len(head) > 2 and whole.startswith(head) and whole[len(head) :].endswith(tail)


def _initials(name: str) -> str:
    return "".join(_club(name).words)[:3]


class _Fixtures:
    """Two names that met, or that faced different sides on one day, are two clubs."""

    def __init__(self, matches: pd.DataFrame) -> None:
        self._opponents: dict[str, dict[object, str]] = defaultdict(dict)
        for day, home, away in zip(matches.date.to_numpy().tolist(), matches.home, matches.away, strict=True):
            self._opponents[home][day] = away
            self._opponents[away][day] = home

    def clash(self, first: str, second: str) -> bool:
        met = second in self._opponents[first].values()
        return met or any(a != b and not likeness(a, b) for a, b in self._same_days(first, second))

    def shared(self, first: str, second: str) -> int:
        """How many matches are listed under both."""
        return len(self._same_days(first, second))

    def _same_days(self, first: str, second: str) -> list[tuple[str, str]]:
        a = self._opponents[first]
        b = self._opponents[second]
        return [(a[day], b[day]) for day in a.keys() & b.keys()]
