"""The sheets that would pass for a table alone, but that the club's other sheets show to be something else.

Each is left out with its reason, and the user can still ask for it.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from manager_desk.importing.vintages import Vintage
from manager_desk.records.bank import TRANSACTIONS
from manager_desk.records.club import Club
from manager_desk.records.players import PLAYERS
from manager_desk.sheets.cells.fixtures import other_side
from manager_desk.sheets.cells.text import is_wording, text_of
from manager_desk.sheets.finding import Found
from manager_desk.sheets.forms import FORMS
from manager_desk.sheets.forms.playing.grids import PERSON
from manager_desk.sheets.layout import SAMPLE_ROWS
from manager_desk.sheets.vocabulary import words_of

Name = frozenset[str]  # its words, in any order

MOST = 0.6  # of a list's names
FEWEST_NAMES = 5
BY_PLAYER = "Left out: this is money by player, such as subs or wages, which the books count already."
ROTA = "Left out: it only names matches that another sheet lists in full."
OTHER_SIDE = "Left out: by its name, these matches are not the first team's."
OLDER = "Left out: it looks like an older version of {}."
_ONLY_NAMES_A_MATCH = {"date", "weekday", "opponent", "kickoff", "notes"}
_SIDES = ("opponent", "home", "away")
_NAME_ROLES = ("name", "player", "first_name", "surname")


class Candidate(NamedTuple):
    title: str
    found: Found
    vintage: Vintage


def reasons_to_leave_out(club: Club, candidates: Sequence[Candidate]) -> dict[str, str]:
    """By the sheets' titles."""
    sheets = _Sheets(club, candidates)
    return {each.title: reason for each in candidates if (reason := sheets.against(each))}


class _Sheets:
    def __init__(self, club: Club, wanted: Sequence[Candidate]) -> None:
        self.club = club
        self.wanted = wanted

    def against(self, sheet: Candidate) -> str | None:
        """Why it is better left out, if it is."""
        found = sheet.found
        match found.table:
            case "players":
                newer = (other for other in self._holding("players") if _supersedes(other, sheet))
                return next((OLDER.format(other.title) for other in newer), None)
            case "matches" if _is_of_other_side(sheet):
                firsts = (other.found for other in self._holding("matches") if not _is_of_other_side(other))
                return OTHER_SIDE if any(_has_other_matches(found, first) for first in firsts) else None
            case "matches" if _is_bare(found):
                fuller = (other.found for other in self._holding("matches") if not _is_bare(other.found))
                is_listed = (_are_among(_names(found, "opponent"), _names(f, *_SIDES)) for f in fuller)
                return ROTA if any(is_listed) else None
            case "ledger" if self._lists_players(found):
                return BY_PLAYER
            case "transactions" if not _has_balance(found) and self._lists_players(found):
                return BY_PLAYER if self._has_statement() else None
        return None

    def _holding(self, table: str) -> Iterator[Candidate]:
        return (sheet for sheet in self.wanted if sheet.found.table == table)

    def _has_statement(self) -> bool:
        is_offered = any(_has_balance(sheet.found) for sheet in self._holding("transactions"))
        return is_offered or bool(self.club.stored(TRANSACTIONS).balance.notna().any())

    def _lists_players(self, found: Found) -> bool:
        """Whether one of the first columns, or two together, hold mostly the players' names."""
        columns = [[c] for c in range(min(4, found.layout.width))]
        pairs = [first + second for first, second in pairwise(columns)]
        return bool(self._players) and any(
            _are_among(set(map(self._in_full, _joined(found, each))), self._players)
            for each in (*columns, *pairs)
        )

    def _in_full(self, name: Name) -> Name:
        """The player whom "J Smith" stands for, if any."""
        words = {word for word in name if len(word) > 1}
        return next((player for player in self._players if words and words <= player), name)

    @cached_property
    def _players(self) -> set[Name]:
        names = set(map(_name, self.club.stored(PLAYERS, "squad").name))
        for found in (sheet.found for sheet in self.wanted):
            if found.table == "players" or FORMS[found.table or ""].is_of_players:
                names |= _people(found)
                names |= {_name(found.layout.headers[c]) for c in _columns(found, PERSON)}
        return names


def _supersedes(newer: Candidate, older: Candidate) -> bool:
    """Whether it is a later list of much the same players, which says all that the older says."""
    if newer.vintage <= older.vintage or not set(older.found.roles.values()) <= set(
        newer.found.roles.values()
    ):
        return False
    return _are_among(_people(older.found), _people(newer.found), share=1 - MOST)


def _is_of_other_side(sheet: Candidate) -> bool:
    """Whether it is a log called "Reserves" or "U18 results". Its own side is not named, so would be ours."""
    roles = set(sheet.found.roles.values())
    words = (word for word in words_of(sheet.title) if len(word) > 2 and word != "res")  # or is it results?
    return "opponent" in roles and "team" not in roles and any(map(other_side, words))


def _has_other_matches(log: Found, other: Found) -> bool:
    """A women's club may say so in one file's name and not in the next, and both are then of one side."""
    opponents = _names(log, "opponent")
    is_twin = log.layout.headers == other.layout.headers and log.layout.block.grid.name != ""
    return is_twin or opponents.isdisjoint(_names(other, *_SIDES))


def _is_bare(matches: Found) -> bool:
    """As in a rota for the kit or the teas."""
    if not set(matches.roles.values()) <= _ONLY_NAMES_A_MATCH:
        return False
    return len(matches.roles) < matches.layout.width


def _has_balance(found: Found) -> bool:
    return "balance" in found.roles.values()


def _are_among(names: set[Name], others: set[Name], share: float = MOST) -> bool:
    return len(names & others) >= max(FEWEST_NAMES, share * len(names))


def _people(found: Found) -> set[Name]:
    return _joined(found, _columns(found, *_NAME_ROLES))


def _names(found: Found, *roles: str) -> set[Name]:
    return {name for column in _columns(found, *roles) for name in _joined(found, [column])}


def _columns(found: Found, *roles: str) -> list[int]:
    return [column for column, role in found.roles.items() if role in roles]


def _joined(found: Found, columns: list[int]) -> set[Name]:
    """The name that those columns spell between them, in each of the first rows."""
    rows = found.layout.block.cells[found.layout.at + 1 :][:SAMPLE_ROWS, columns]
    return {_name(" ".join(text_of(cell) for cell in row if is_wording(cell))) for row in rows} - {Name()}


def _name(text: str) -> Name:
    return frozenset(words_of(text))
