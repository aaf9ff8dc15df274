"""The forms that each table takes in real spreadsheets."""

from manager_desk.sheets.forms import (
    balances,
    bank,
    grounds,
    league_table,
    ledger,
    matches,
    players,
    survey,
    votes,
)
from manager_desk.sheets.forms.playing import absences, appearances, scorers, season_totals, training

# Of two forms with the same weight, the earlier is taken.
_MODULES = (matches, players, survey, votes, grounds, league_table, bank, ledger, balances)
_PLAYING = (appearances, training, scorers, season_totals, absences)
FORMS = {module.FORM.table.name: module.FORM for module in (*_MODULES, *_PLAYING)}
