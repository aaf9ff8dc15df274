"""The names of clubs, grounds, ledger lines and bank accounts, with those that may be one."""

from collections import Counter
from dataclasses import dataclass

import pandas as pd

from manager_desk.controllers.answers import Headline
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.errors import NeedsData
from manager_desk.formats import counted
from manager_desk.importing.names import NAMED
from manager_desk.importing.spellings import describe, similar_clubs
from manager_desk.records.bank import TRANSACTIONS
from manager_desk.records.club import Club
from manager_desk.records.ledger import LEDGER, line_labels
from manager_desk.records.matches import GROUNDS, MATCHES
from manager_desk.storage.identities import (
    ACCOUNT_NAMES,
    CLUB_NAMES,
    LINE_NAMES,
    VENUE_NAMES,
    Identities,
    Label,
)

KINDS = {
    CLUB_NAMES: "Clubs",
    VENUE_NAMES: "Grounds",
    LINE_NAMES: "Ledger lines",
    ACCOUNT_NAMES: "Bank accounts",
}
_USED_BY = {LINE_NAMES: "Entries", ACCOUNT_NAMES: "Transactions"}


@dataclass(frozen=True)
class Names:
    names: Identities
    headline: Headline
    table: Table
    rows: pd.DataFrame  # indexed by place in `labels`
    labels: list[Label]
    twins: dict[Label, Label]  # another that each may be a spelling of


def list_names(club: Club, names: Identities) -> Names:
    if not any(club.names(each) for each in KINDS):
        raise NeedsData("Names appear here once there are matches, grounds or accounts.", "matches")
    spellings = Counter(club.names(names).values())
    labels = sorted(spellings, key=lambda label: describe(label).casefold())
    uses = dict.fromkeys(labels, 0) | _uses(club, names)
    twins = _twins(club, uses) if names is CLUB_NAMES else {}
    rows = pd.DataFrame(
        {
            "name": [label[-1] for label in labels],
            "under": [", ".join(filter(None, label[:-1])).capitalize() or None for label in labels],
            "uses": [uses[label] for label in labels],
            "others": [spellings[label] - 1 or None for label in labels],
            "twin": [describe(twins[label]) if label in twins else None for label in labels],
            "tone": ["warning" if label in twins else None for label in labels],
        }
    )
    columns = (
        Column("name"),
        *([Column("under")] if names is LINE_NAMES else []),
        Column("uses", Kind.INTEGER, _USED_BY.get(names, "Matches")),
        Column("others", Kind.INTEGER, "Other spellings", "Earlier names that imports still recognise"),
        *([Column("twin", label="May be the same as")] if twins else []),
    )
    advice = (
        f"{counted(len(twins), 'name')} may be another's spelling."
        if twins
        else "Merge any that are really one."
    )
    headline = Headline(f"The club file knows {counted(len(labels), NAMED[names])}. {advice}")
    return Names(names, headline, Table("names", columns), rows, labels, twins)


def _uses(club: Club, names: Identities) -> dict[Label, int]:
    if names is LINE_NAMES:
        paid = club.stored(TRANSACTIONS).rename(columns={"line": "indicator"})
        return Counter(line_labels(club.stored(LEDGER)) + line_labels(paid))
    if names is ACCOUNT_NAMES:
        return Counter((name,) for name in club.stored(TRANSACTIONS).account.dropna().tolist())
    matches = club.stored(MATCHES)
    used = matches.venue if names is VENUE_NAMES else pd.concat([matches.home, matches.away])
    return Counter((name,) for name in used.dropna().tolist())


def _twins(club: Club, uses: dict[Label, int]) -> dict[Label, Label]:
    """The more used name is kept. Clubs known only from a scouting list are too many to offer."""
    matches = club.stored(MATCHES)
    involved = {club.name, *matches.home, *matches.away, *club.stored(GROUNDS).club}
    clubs = [str(name) for (name,) in sorted(uses, key=uses.__getitem__, reverse=True) if name in involved]
    return {each.drop: each.keep for each in similar_clubs([], clubs, matches)}
