"""What the sheets that were read have for the club file, in the order in which it is stored."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

import pandas as pd

from manager_desk.engine.appearances import is_bare_card
from manager_desk.engine.league import pasted
from manager_desk.engine.names import name_key
from manager_desk.engine.surveys.questions import SHEET_REPLIES
from manager_desk.importing.comparison import Offer
from manager_desk.importing.playing import RECORD_TABLES
from manager_desk.importing.sources import Source
from manager_desk.importing.vintages import Vintage
from manager_desk.records.absence_lists import LISTED_ABSENCES
from manager_desk.records.appearances import APPEARANCES, SCORERS
from manager_desk.records.bank import BALANCES, TRANSACTIONS
from manager_desk.records.ledger import LEDGER
from manager_desk.records.matches import MATCHES
from manager_desk.records.players import PLAYERS
from manager_desk.records.tables import TABLES
from manager_desk.sheets.reading import Reading
from manager_desk.storage.stored import Stored, always

LEAGUE_TABLE = Stored.of(pasted.LEAGUE_TABLE, known=always)  # it is stored whole, as of the day of the import
SURVEY_REPLIES = Stored.of(SHEET_REPLIES, known=always)  # each is stored under its survey
_STORED = TABLES | {table.name: table for table in (LEAGUE_TABLE, LISTED_ABSENCES)}
_STAGES = (
    MATCHES,
    PLAYERS,
    *RECORD_TABLES,
    LISTED_ABSENCES,
    LEDGER,
    LEAGUE_TABLE,
    BALANCES,
)  # any other goes with the players


def offers_of(
    readings: Mapping[int, Reading], sources: Sequence[Source], accounts: Collection[str]
) -> list[Offer]:
    """`accounts` are the `name_key` of each bank account that the club file knows."""
    return [offer for n, reading in readings.items() for offer in _offers(n, sources[n], reading, accounts)]


def in_turn(offers: Iterable[Offer]) -> list[Offer]:
    """An order that does not depend on that of the files. Of two exports, the later has the last word.

    A league table follows its fixtures, and the record of who played follows the squad. A list of payments
    follows the statements with a balance, since it may repeat part of one. Cards follow the line-ups.
    """

    def turn(offer: Offer) -> tuple[int, bool, pd.Timestamp, Vintage, float, str]:
        rows = offer.rows
        table = LEDGER if offer.table is TRANSACTIONS else offer.table
        stage = _STAGES.index(table) if table in _STAGES else 1
        days = offer.days[rows.home_goals.notna().to_numpy()] if offer.table is MATCHES else offer.days
        size = len(rows)
        if offer.table is LEAGUE_TABLE:
            size = rows.played.sum()
        elif offer.table is PLAYERS:  # the list with the fullest names says who there is
            size = -rows.name.str.len().sum() - rows.positions.count()
        comes_last = offer.table is TRANSACTIONS and bool(rows.balance.isna().all())
        comes_last |= offer.table is APPEARANCES and bool(is_bare_card(rows).all())
        last_day = pd.Timestamp.min if days.isna().all() else days.max()
        return stage, comes_last, last_day, offer.source.vintage, size, offer.source.title

    return sorted(offers, key=turn)


def _offers(number: int, source: Source, reading: Reading, accounts: Collection[str]) -> Iterator[Offer]:
    if reading.table is SHEET_REPLIES:
        yield Offer(number, source, SURVEY_REPLIES, reading.rows, reading.doubts, survey=reading.survey)
        return
    table = _STORED[reading.table.name]
    rows = reading.rows
    if table is BALANCES and not reading.is_exported:
        rows = _by_known_account(rows, accounts)
    table, rows = _as_scorers(table, rows)
    yield Offer(
        number,
        source,
        table,
        rows,
        reading.doubts,
        reading.proofs,
        reading.is_exported,
        reading.tickets,
        shirts=reading.shirts,
    )
    if reading.balances is not None and len(reading.balances):
        yield Offer(number, source, BALANCES, _by_known_account(reading.balances, accounts))
    for beside, each in reading.beside.items():
        if len(each):
            yield Offer(number, source, *_as_scorers(_STORED[beside.name], each))


def _as_scorers(table: Stored, rows: pd.DataFrame) -> tuple[Stored, pd.DataFrame]:
    """A grid of goals alone says who scored, and not who played."""
    if table is not APPEARANCES or rows.empty or not (rows.goals > 0).all():
        return table, rows
    says_more = rows[["started", "minutes", "assists", "yellow", "red", "rating"]].notna().any(axis=None)
    return (table, rows) if says_more else (SCORERS, SCORERS.conform(rows))


def _by_known_account(balances: pd.DataFrame, accounts: Collection[str]) -> pd.DataFrame:
    """Unknown accounts are added up, or one that the books and the bank name apart would count twice."""
    if all(name_key(name) in accounts for name in balances.account.dropna()):
        return balances
    each = balances.pivot_table("balance", "date", "account", "last").ffill().sum(axis="columns")
    stated = balances[balances.account.isna()].groupby("date").balance.last()
    days = balances[~balances.date.duplicated().to_numpy()]
    return BALANCES.conform(days[["date"]].assign(balance=days.date.map(stated.combine_first(each)).array))
