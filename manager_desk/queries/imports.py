"""Which sheet each imported row came from."""

import pandas as pd

from manager_desk.records.bank import TRANSACTIONS
from manager_desk.records.club import Club, remembered
from manager_desk.records.imports import IMPORTS, origins_of
from manager_desk.storage.stored import Stored


@remembered
def origins(club: Club, table: Stored) -> pd.DataFrame:
    """By row id: the import_id, sheet, imported_on and sheet_row of the latest import that gave the row.

    A row that was typed is absent. A transaction belongs to the first statement that listed it.
    """
    if table is TRANSACTIONS:
        places = club.stored(table).dropna(subset="import_id").astype({"import_id": "int64"})
    else:
        places = club.stored(origins_of(table)).drop_duplicates("row_id", keep="last").set_index("row_id")
    sheets = club.stored(IMPORTS).rename(columns={"title": "sheet"})
    return places[["import_id", "sheet_row"]].join(sheets[["sheet", "imported_on"]], on="import_id")
