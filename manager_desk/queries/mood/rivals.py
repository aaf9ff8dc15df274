"""The clubs with which a match is a derby."""

from manager_desk.engine.attendance.grounds import kilometres_between
from manager_desk.records.club import Club
from manager_desk.records.mood import Derbies
from manager_desk.storage.identities import CLUB_NAMES, label_key

DERBY_KM = 15  # by judgement
MOST_NEIGHBOURS = 2  # in a city or a district league, every club is that near


def rivals(club: Club) -> frozenset[str]:
    """Those that the user has named, as they are spelt now, or else the nearest neighbours."""
    named = club.document(Derbies).rivals
    if named is None:
        return _neighbours(club)
    spellings = club.names(CLUB_NAMES)
    return frozenset(spellings.get(label_key((name,)), (name,))[0] or name for name in named)


def _neighbours(club: Club) -> frozenset[str]:
    grounds = club.grounds.sort_values("since", na_position="first").groupby("club").last()
    ours = grounds.reindex([club.name] * len(grounds))
    places = (each[name].to_numpy() for each in (ours, grounds) for name in ("latitude", "longitude"))
    km = grounds.distance.where(grounds.distance.notna(), kilometres_between(*places))
    return frozenset(km[(km <= DERBY_KM) & (km.index != club.name)].nsmallest(MOST_NEIGHBOURS).index)
