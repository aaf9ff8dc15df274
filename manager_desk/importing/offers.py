"""What the sheets that were read have for the club file, in the order in which it is stored."""

from collections.abc import Collection, Iterator, Mapping, Sequence

import pandas as pd

from manager_desk.engine.league import pasted
from manager_desk.engine.names import name_key
from manager_desk.importing.comparison import Offer
from manager_desk.importing.sources import Source
from manager_desk.records.bank import BALANCES, TRANSACTIONS
from manager_desk.records.ledger import LEDGER
from manager_desk.records.tables import TABLES
from manager_desk.sheets.reading import Reading
from manager_desk.storage.stored import Stored, always

LEAGUE_TABLE = Stored.of(pasted.LEAGUE_TABLE, known=always)  # it is stored whole, as of the day of the import


def offers_of(
    readings: Mapping[int, Reading], sources: Sequence[Source], accounts: Collection[str]
) -> list[Offer]:
    """Of two exports of money, the later has the last word. A league table follows its fixtures.

    `accounts` are the `name_key` of each bank account that the club file knows.
    """
    offers = [offer for n, reading in readings.items() for offer in _offers(n, sources[n], reading, accounts)]

    def turn(offer: Offer) -> tuple[int, pd.Timestamp, int]:
        if len(offer.rows) and (offer.table is LEDGER or offer.table is TRANSACTIONS):
            return 1, offer.days.max(), len(offer.rows)
        return 2 if offer.table is LEAGUE_TABLE or offer.table is BALANCES else 0, pd.Timestamp.min, 0

    return sorted(offers, key=turn)


def _offers(number: int, source: Source, reading: Reading, accounts: Collection[str]) -> Iterator[Offer]:
    table = LEAGUE_TABLE if reading.table.name == LEAGUE_TABLE.name else TABLES[reading.table.name]
    rows = reading.rows
    if table is BALANCES and not reading.is_exported:
        rows = _by_known_account(rows, accounts)
    yield Offer(
        number, source, table, rows, reading.doubts, reading.proofs, reading.is_exported, reading.tickets
    )
    if reading.balances is not None and len(reading.balances):
        yield Offer(number, source, BALANCES, _by_known_account(reading.balances, accounts))


def _by_known_account(balances: pd.DataFrame, accounts: Collection[str]) -> pd.DataFrame:
    """Unknown accounts are added up, or one that the books and the bank name apart would count twice."""
    if all(name_key(name) in accounts for name in balances.account.dropna()):
        return balances
    each = balances.pivot_table("balance", "date", "account", "last").ffill().sum(axis="columns")
    stated = balances[balances.account.isna()].groupby("date").balance.last()
    days = balances[~balances.date.duplicated().to_numpy()]
    return BALANCES.conform(days[["date"]].assign(balance=days.date.map(stated.combine_first(each)).array))
