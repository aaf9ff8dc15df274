"""The tables that are imported and exported, by name."""

from manager_desk.records.bank import BALANCES, TRANSACTIONS
from manager_desk.records.ledger import LEDGER
from manager_desk.records.matches import GROUNDS, MATCHES
from manager_desk.records.mood import VOTES
from manager_desk.records.players import PLAYERS

TABLES = {table.name: table for table in (MATCHES, GROUNDS, PLAYERS, LEDGER, TRANSACTIONS, BALANCES, VOTES)}
