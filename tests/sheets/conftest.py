import textwrap
from datetime import date

import pandas as pd
import pytest

from manager_desk.sheets.finding import find_tables
from manager_desk.sheets.opening import open_file, open_pasted
from manager_desk.sheets.reading import read_table
from manager_desk.sheets.sheet import Context
from manager_desk.sheets.writing import _texts


class Read:
    """All that a file or a text holds, for the club Home Town in January 2026."""

    def __init__(self, source, rules=None, **answers):
        grids = (
            open_pasted(textwrap.dedent(source).lstrip("\n"))
            if isinstance(source, str)
            else open_file(source)
        )
        context = Context(date(2026, 1, 15), "Home Town", False, "Home Town".__eq__, answers, rules or {})
        readings = [
            read_table(found, context) for grid in grids for found in find_tables(grid) if found.table
        ]
        assert readings, "no table was recognised"
        self.table = readings[0].table
        self.tables = [reading.table.name for reading in readings]
        self.rows = pd.concat(reading.rows for reading in readings if reading.table is self.table)
        self.doubts = [doubt for reading in readings for doubt in reading.doubts]
        self.worries = [doubt for doubt in self.doubts if not doubt.is_expected]
        self.proofs = [proof for reading in readings for proof in reading.proofs]
        self.unused = [column.name for reading in readings for column in reading.unused]
        self.questions = [question.key for reading in readings for question in reading.questions]
        self.asks = {q.key: q for reading in readings for q in reading.questions if q.answer is None}

    def lines(self, names):
        """Those columns of each row, as an export writes them. No question may be open."""
        assert not self.asks
        columns = [_texts(self.table[name], self.rows[name]) for name in names.split()]
        return ["|".join(cells) for cells in zip(*columns, strict=True)]


@pytest.fixture
def read():
    return Read
