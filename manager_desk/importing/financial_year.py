"""When the club's financial year starts, by the sheets of one import."""

from collections import Counter
from collections.abc import Iterable, Mapping

import pandas as pd

from manager_desk.engine.tables import LEDGER
from manager_desk.importing.sources import Source
from manager_desk.sheets.forms.accounts.periods import month_choices
from manager_desk.sheets.reading import Reading
from manager_desk.sheets.sheet import Question

YEAR_STARTS = "year_starts"
RECENT = pd.DateOffset(years=2)  # the club may have changed its year since older accounts


def answered_start(sources: Iterable[Source]) -> int | None:
    """The month that the user gave when a sheet had to ask."""
    return next((int(each.answers[YEAR_STARTS]) for each in sources if YEAR_STARTS in each.answers), None)


def needs_year(source: Source, reading: Reading) -> bool:
    """Whether these are accounts or a budget whose periods may rest on when the year starts."""
    return reading.table is LEDGER and reading.year_began is None and YEAR_STARTS not in source.answers


def year_question(
    readings: Iterable[Reading], answers: Mapping[str, str], today: pd.Timestamp
) -> Question | None:
    """It is answered in advance by the sheets with most amounts, since a bar may keep a year of its own."""
    amounts: Counter[int] = Counter()
    for reading in readings:
        if reading.year_began and reading.year_began >= today - RECENT:
            amounts[reading.year_began.month] += len(reading.rows)
    if not amounts:
        return None
    shown = str(amounts.most_common(1)[0][0])
    text = "In which month does the club's financial year start?"
    return Question(YEAR_STARTS, text, month_choices(), answers.get(YEAR_STARTS, shown))
