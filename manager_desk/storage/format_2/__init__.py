"""What the upgrade to format 2 does to a file's rows, once the scripts in schema/2 have run."""

from manager_desk.storage.format_2 import imports, plans, seasons, transactions

STEPS = (seasons.upgrade, transactions.upgrade, imports.upgrade, plans.upgrade)
