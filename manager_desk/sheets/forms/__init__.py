"""The forms that each table takes in real spreadsheets."""

from manager_desk.sheets.forms import balances, bank, grounds, league_table, ledger, matches, players, votes

# Of two forms with the same weight, the earlier is taken.
_MODULES = (matches, players, votes, grounds, league_table, bank, ledger, balances)
FORMS = {module.FORM.table.name: module.FORM for module in _MODULES}
