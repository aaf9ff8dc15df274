"""The tabs' sections, worded for a reader who cannot click through to the rest, and reads them days later."""

from dataclasses import replace

import numpy as np

from manager_desk.controllers import finance
from manager_desk.controllers.finance.wording import TOTALS
from manager_desk.controllers.sections import Section, Sheet
from manager_desk.engine.finance.lines import SIDES
from manager_desk.formats import counted
from manager_desk.queries.finance.books import described_lines, has_books
from manager_desk.records.club import Club


def finance_section(club: Club) -> Section:
    section = finance.section(club)
    if not has_books(club):
        return section
    unchecked = _unchecked(club)
    # The books give one caution at a time, and unchecked lines come before the others.
    cautions = [each.text for each in section.headline.notices if each.tone == "plain" and not unchecked]
    return replace(
        _saying(section, _balance(club), section.headline.sentence, unchecked),
        sheets=tuple(map(_as_accounts, section.sheets)),
        basis=" ".join([section.basis, *cautions]),
    )


def _saying(section: Section, *sentences: str) -> Section:
    return replace(section, headline=replace(section.headline, sentence=" ".join(filter(None, sentences))))


def _balance(club: Club) -> str:
    known, formats = bank(club), club.formats
    if known.balance is None:
        return f"The bank balance on {formats.day(club.today)} is not known."
    amount = f"{formats.money(abs(known.balance))}{' overdrawn' * (known.balance < 0)}"
    return f"The bank balance was {amount} on {formats.day(known.day)}."


def _unchecked(club: Club) -> str:
    if not (count := int((~described_lines(club).confirmed).sum())):
        return ""
    return (
        f"Nobody has yet checked {counted(count, 'line')} of the books, "
        "so these figures rest on a guess at what is income, cost or match money."
    )


def _as_accounts(sheet: Sheet) -> Sheet:
    """With its totals marked, and each side's total under its lines where the screen has it above them.

    A total's key is its side, followed by a heading if it adds up only the lines under that.
    """
    keys = sheet.rows.index.astype(str)
    rows = sheet.rows.assign(is_total=[key.partition(" ")[0] in TOTALS for key in keys])
    if keys[:1].isin(SIDES).any():
        rows = rows.iloc[np.lexsort([keys.isin(SIDES), keys.isin(list(TOTALS)).cumsum()])]
    return replace(sheet, rows=rows)
