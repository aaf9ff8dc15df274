"""Which stored row each row of a sheet is. Every function returns stored ids by the new rows' labels."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator

import pandas as pd
from rapidfuzz import fuzz

from manager_desk.engine.league.matches import tidy_matches
from manager_desk.engine.names import name_key
from manager_desk.importing.player_names import meant_by
from manager_desk.sheets.vocabulary import words_of

Pass = tuple[list[str], Callable[[pd.DataFrame, pd.DataFrame], pd.Series]]
"""The columns on which two rows must agree, and a test of such pairs: the new rows, then the stored."""

# What makes two rows one, as in the club file's unique indexes.
IDENTITY = {
    "matches": ["date", "home", "away"],
    "grounds": ["club", "venue", "since"],
    "ledger": ["side", "group", "indicator", "period", "months"],
    "votes": ["date", "mood", "club"],
    "balances": ["date", "account"],
    **{table: ["date", "club", "player"] for table in ("appearances", "scorers", "training")},
    "absences": ["player", "since"],
    "season_totals": ["season", "competition", "club", "player"],
    "players": ["source_id", "name", "born"],  # at best; see `_pair_players`
}
ONE_WEEKEND = pd.Timedelta(days=2)  # by which two sheets may differ about the day of a match
NEARBY = pd.Timedelta(days=14)  # beyond its first and last dates, how far a sheet speaks for the calendar
CLEARING = pd.Timedelta(days=7)  # by which a cash book and the bank may differ about the day of a payment
SAME_FIRST_NAME = 80  # rapidfuzz's partial ratio for "Jon" and "John"
AGES_APART = 3  # years by which two lists may differ about one player
MOST_NAME_PAIRS = 40_000  # two lists that differ by more are not of one squad
_TELL_PLAYERS_APART = ["source_id", "name", "born", "age", "club", "positions", "pool"]
_BESIDE_THE_NAME = (("club", "age", "positions"), ("positions",), ("age",), ("club",), ("pool",), ())


def pair(table: str, new: pd.DataFrame, stored: pd.DataFrame) -> pd.Series:
    if table == "players":
        return _pair_players(new, stored)
    passes: list[Pass] = [(IDENTITY[table], always)]
    if optional := {"grounds": "venue", "ledger": "months"}.get(table):
        others = [name for name in IDENTITY[table] if name != optional]
        passes.append((others, lambda a, b: a[optional].isna() | b[optional].isna()))
    return pair_in_passes(new, stored, passes)


def pair_rescheduled(
    new: pd.DataFrame, stored: pd.DataFrame, listed: pd.Series, today: pd.Timestamp
) -> pd.Series:
    """The same match as another sheet gave it: the other way round, or with its result on a day close by.

    A stored match not yet played has moved if the sheet has the same meeting on another day that season.

    Two clubs may meet twice at one ground, so there must be a sign that the stored day no longer holds:
    it is among the sheet's `listed` dates but not listed, or has passed, or the match was called off.
    """

    def is_close_by(a: pd.DataFrame, b: pd.DataFrame) -> pd.Series:
        is_alike = ~differ(a, b, "home_goals", "away_goals", "attendance")
        return is_alike & ((a.date - b.date).abs() <= ONE_WEEKEND)

    if stored.empty or new.empty:
        return pd.Series(dtype="int64")
    ids = pair_in_passes(with_both_clubs(new), with_both_clubs(stored), [(["date", "clubs"], always)])
    met = (
        new.drop(ids.index)
        .reset_index(names="new")
        .merge(stored.drop(ids).reset_index(names="stored")[["stored", "home", "away"]])
    )
    met = (
        met[is_close_by(met, stored.loc[met.stored].reset_index())]
        .drop_duplicates("new")
        .drop_duplicates("stored")
    )
    ids = pd.concat([ids, pd.Series(met.stored.to_numpy(), met.new.to_numpy())])
    return pd.concat([ids, _pair_unplayed(new.drop(ids.index), stored.drop(ids), listed, today)])


def with_both_clubs(matches: pd.DataFrame) -> pd.DataFrame:
    """With `clubs`, which is the same whichever of the two is at home."""
    home = matches.home
    away = matches.away
    return matches.assign(clubs=(home + "\n" + away).where(home < away, away + "\n" + home))


def pair_transactions(new: pd.DataFrame, stored: pd.DataFrame) -> pd.Series:
    """By day and amount. Two kinds of export may describe one payment differently."""
    columns = ["date", "value", "description", "balance"]
    new = new.loc[new.date.isin(stored.date), columns].round({"value": 2, "balance": 2})
    stored = stored.loc[stored.date.isin(new.date), columns]
    passes: list[Pass] = [
        (columns, always),
        (["date", "value", "description"], always),
        (["date", "value"], lambda a, b: ~differ(a, b, "balance")),
    ]
    return pair_in_passes(new, stored, passes)


def pair_cleared(new: pd.DataFrame, stored: pd.DataFrame) -> pd.Series:
    """Equal amounts a few days apart, in order. A bank dates a payment later than a cash book."""
    waiting: dict[float, deque[tuple[int, pd.Timestamp]]] = defaultdict(deque)
    stored = stored[stored.date.between(new.date.min() - CLEARING, new.date.max() + CLEARING)]
    new = new[new.date.between(stored.date.min() - CLEARING, stored.date.max() + CLEARING)]
    for row, day, value in _in_order(stored):
        waiting[value].append((row, day))
    ids = {}
    for row, day, value in _in_order(new):
        equals = waiting[value]
        while equals and equals[0][1] < day - CLEARING:
            equals.popleft()
        if equals and equals[0][1] <= day + CLEARING:
            ids[row] = equals.popleft()[0]
    return pd.Series(list(ids.values()), pd.Index(ids, dtype="int64"), "int64")


def _in_order(transactions: pd.DataFrame) -> Iterator[tuple[int, pd.Timestamp, float]]:
    rows = transactions.sort_values("date", kind="stable")
    return zip(rows.index, rows.date, rows.value.round(2), strict=True)


def _pair_unplayed(
    new: pd.DataFrame, stored: pd.DataFrame, listed: pd.Series, today: pd.Timestamp
) -> pd.Series:
    unplayed = stored[["home_goals", "attendance", "revenue"]].isna().all(axis="columns")
    covered = stored.date.between(listed.min() - NEARBY, listed.max() + NEARBY)
    waiting = stored.assign(gone=covered | stored.status.notna() | (stored.date < today))[unplayed]
    if waiting.empty or new.empty:
        return pd.Series(dtype="int64")
    both = tidy_matches(pd.concat([new.set_axis(-1 - new.index), stored]))
    new, waiting = (
        rows.assign(year=both.year[labels].array, kind=both.kind[labels].array).sort_values("date")
        for rows, labels in ((new, -1 - new.index), (waiting, waiting.index))
    )

    def is_same_match(a: pd.DataFrame, b: pd.DataFrame) -> pd.Series:
        is_earlier_result = a.home_goals.notna() & (a.date < b.date - 4 * NEARBY) & (a["round"] != b["round"])
        return (b.gone | (a["round"] == b["round"])) & ~is_earlier_result & ~differ(a, b, "competition")

    return pair_in_passes(new, waiting, [(["home", "away", "year", "kind"], is_same_match)])


def _pair_players(new: pd.DataFrame, stored: pd.DataFrame) -> pd.Series:
    """Two players may share a name, so the surer signs go first."""

    def by_id(a: pd.DataFrame, b: pd.DataFrame) -> pd.Series:
        return a.source_id.notna()

    def by_birthday(a: pd.DataFrame, b: pd.DataFrame) -> pd.Series:
        return a.born.notna() & ~(differ(a, b, "source_id") & differ(a, b, "club"))

    def by_name(a: pd.DataFrame, b: pd.DataFrame) -> pd.Series:
        is_other = differ(a, b, "source_id", "born", "club") | ((a.age - b.age).abs() > AGES_APART)
        return ~is_other & ((a.pool == b.pool) | (a.club == b.club))

    def renamed(a: pd.DataFrame, b: pd.DataFrame) -> pd.Series:
        """Only in a squad, where a shared birthday is rare. Twins are told apart by their first names."""
        may_be = by_birthday(a, b) & (a.pool == "squad") & ~differ(a, b, "source_id", "club")
        return may_be & pd.Series(list(map(_first_names_agree, a.written, b.written)), a.index, bool)

    if new.empty or stored.empty:
        return pd.Series(dtype="int64")
    passes: list[Pass] = [
        (["source_id", "name"], by_id),
        (["source_id", "born"], lambda a, b: by_id(a, b) & a.born.notna()),
        (["name", "born"], by_birthday),
        *((["name", *others], by_name) for others in _BESIDE_THE_NAME),
        (["born", "pool"], renamed),
    ]
    new, stored = (
        rows[_TELL_PLAYERS_APART]
        .assign(name=rows.name.map(name_key), written=rows.name)
        .fillna({"pool": "squad"})
        for rows in (new, stored)
    )
    could_pair = new.name.isin(stored.name) | new.born.isin(stored.born.dropna())  # few, in a long list
    ids = pair_in_passes(new[could_pair], stored, passes)
    new, stored = (rows[rows.pool == "squad"] for rows in (new, stored))
    new = new.assign(meant=_only_meant(new.written, stored.written, ids)).dropna(subset="meant")
    stored = stored.assign(meant=stored.written).drop(ids, errors="ignore")
    return pd.concat([ids, pair_in_passes(new, stored, [(["meant"], by_name)])])


def _only_meant(names: pd.Series, squad: pd.Series, paired: pd.Series) -> pd.Series:
    """ "J. Smith" is John Smith where neither list has another whom that could be."""
    free = squad.drop(paired, errors="ignore")
    names = names.drop(paired.index, errors="ignore")
    if len(names) * len(free) > MOST_NAME_PAIRS:
        return pd.Series(dtype="str")
    meant = names.map(lambda name: each[0] if len(each := meant_by(name, free)) == 1 else None).astype("str")
    return meant[~meant.duplicated(keep=False) & meant.isin(free.drop_duplicates(keep=False))]


def _first_names_agree(first: str, second: str) -> bool:
    """As in "Tash Green", "N. Green", "Natasha Cole" and "Green, Natasha" beside "Natasha Green"."""
    a = words_of(first) or ("",)
    b = words_of(second) or ("",)
    if min(len(a[0]), len(b[0])) < 3:
        return a[0][:1] == b[0][:1] and a[-1] == b[-1]
    return set(a) == set(b) or fuzz.partial_ratio(a[0], b[0]) >= SAME_FIRST_NAME


def pair_in_passes(new: pd.DataFrame, stored: pd.DataFrame, passes: list[Pass]) -> pd.Series:
    """In each pass, rows that agree on its columns pair off in order, if the pass allows that pair."""
    found = [pd.Series(dtype="int64")]
    for keys, allowed in passes:
        if new.empty or stored.empty:
            break
        candidates = _numbered(_met_in(stored, new, keys), keys, "new")
        pairs = candidates.merge(_numbered(stored, keys, "stored"), on=[*keys, "nth"])
        pairs = pairs[allowed(new.loc[pairs.new].reset_index(), stored.loc[pairs.stored].reset_index())]
        found.append(pd.Series(pairs.stored.to_numpy(), pairs.new.to_numpy()))
        new = new.drop(pairs.new)
        stored = stored.drop(pairs.stored)
    return pd.concat(found)


def _met_in(stored: pd.DataFrame, new: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    """The new rows that could agree with a stored one. In a long list they are few, and sorting is slow."""
    for key in keys:
        new = new[new[key].isin(stored[key]) | (new[key].isna() & stored[key].hasnans)]
    return new


def _numbered(rows: pd.DataFrame, keys: list[str], label: str) -> pd.DataFrame:
    """The keys, each row's place among those that share them, and its label."""
    return rows[keys].assign(nth=rows.groupby(keys, dropna=False).cumcount()).reset_index(names=label)


def always(a: pd.DataFrame, b: pd.DataFrame) -> pd.Series:
    return pd.Series(True, a.index)


def differ(a: pd.DataFrame, b: pd.DataFrame, *columns: str) -> pd.Series:
    """Whether, in any of the columns, both rows have a value and not the same one."""
    first = a[list(columns)]
    second = b[list(columns)]
    return (first.notna() & second.notna() & (first != second)).any(axis="columns")
