"""Reading accounts: profit and loss, budgets, trial balances and balance sheets.

`titles` and `headers` say what a sheet and its columns are for, and `columns` gives each column its period.
`statements` turns the rows into `entries`. `outline` and `totals` tell lines from headings and sums, `sides`
tells income from costs, and `checks` holds the outcome against the sheet's own totals. `proof` chooses the
reading that agrees, `verdict` says so, and `profit_and_loss` makes rows of it.
"""
