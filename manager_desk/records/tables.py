"""The tables that are imported and exported, by name."""

from manager_desk.records.appearances import APPEARANCES, SCORERS, SEASON_TOTALS
from manager_desk.records.bank import BALANCES, TRANSACTIONS
from manager_desk.records.ledger import LEDGER
from manager_desk.records.matches import GROUNDS, MATCHES
from manager_desk.records.mood import VOTES
from manager_desk.records.players import PLAYERS
from manager_desk.records.training import TRAINING

TABLES = {
    table.name: table
    for table in (
        *(MATCHES, GROUNDS, PLAYERS, APPEARANCES, SCORERS, SEASON_TOTALS, TRAINING),
        *(LEDGER, TRANSACTIONS, BALANCES, VOTES),
    )
}
