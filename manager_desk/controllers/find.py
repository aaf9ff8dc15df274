"""Everything of a club's that can be found by name, and the search through it."""

import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pandas as pd

from manager_desk.controllers.pages import Link, PageId
from manager_desk.queries.own_log import own_log
from manager_desk.records.club import Club, remembered
from manager_desk.records.ledger import LINES
from manager_desk.records.plans import Plan

MOST_RESULTS = 40


class Target(NamedTuple):
    name: str
    kind: str  # shown beside the name, and searched with it
    destination: object  # a Link, or whatever the window gives for a command


class SearchIndex:
    """Where two targets match equally well, the earlier comes first."""

    def __init__(self, targets: Iterable[Target]) -> None:
        self.targets = list(targets)
        words = [f" {_folded(target.name)} {_folded(target.kind)}" for target in self.targets]
        self._words = np.array(words, dtype=np.dtypes.StringDType())

    def search(self, text: str) -> list[tuple[int, Target]]:
        """Those that hold every word, each with how many of the words it holds only inside a longer one."""
        has_all = np.ones(len(self.targets), bool)
        buried = np.zeros(len(self.targets), int)
        for word in _folded(text).split():
            has_all &= np.strings.find(self._words, word) >= 0
            buried += np.strings.find(self._words, f" {word}") < 0
        found = np.flatnonzero(has_all)
        best = found[np.argsort(buried[found], kind="stable")][:MOST_RESULTS]
        return [(int(buried[number]), self.targets[number]) for number in best]


def search(indexes: Iterable[SearchIndex], text: str) -> list[Target]:
    found = [match for index in indexes for match in index.search(text)]
    return [target for _, target in sorted(found, key=lambda match: match[0])][:MOST_RESULTS]


def pages() -> list[Target]:
    return [Target(page.title, f"Page in {page.tab.title}", Link(page)) for page in PageId]


@remembered
def club_index(club: Club) -> SearchIndex:
    return SearchIndex([*_players(club.squad.name, "Player"), *_matches(club), *_plans(club), *_lines(club)])


@remembered
def scouted_index(club: Club) -> SearchIndex:
    return SearchIndex(_players(club.scouted.name, "Scouted player"))


def _players(names: pd.Series, kind: str) -> list[Target]:
    return [Target(name, kind, Link(PageId.PLAYER, player)) for player, name in names.items()]


def _matches(club: Club) -> list[Target]:
    """The nearest to today first."""
    log = own_log(club)
    log = log.loc[(log.date - club.today).abs().sort_values(kind="stable").index]
    day = club.formats.day
    return [
        Target(f"{home} v {away}", f"Match on {day(date)}", Link(PageId.MATCH, match))
        for match, date, home, away in club.matches.loc[log.index, ["date", "home", "away"]].itertuples()
    ]


def _plans(club: Club) -> list[Target]:
    return [Target(name, "Plan", Link(PageId.PLANS, name)) for name in club.documents(Plan)]


def _lines(club: Club) -> list[Target]:
    names = club.table(LINES).indicator.unique()
    return [Target(name, "Line in the books", Link(PageId.BOOKS, name)) for name in names]


def _folded(text: str) -> str:
    """Without capitals or accents, so that "muller" finds Müller."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
