"""Finding lists of takings or payments whose money may have gone through the bank in other sums."""

from collections.abc import Iterator

import pandas as pd

from manager_desk.importing.same_money.sheets import NO_SHEET, MoneySheet, Repeat


def repeats_in_lists(sheets: list[MoneySheet]) -> Iterator[Repeat]:
    """No figures can prove one. A list is in doubt only for the days that the statements cover."""
    statements = [sheet for sheet in sheets if _has_balances(sheet)]
    lists = [sheet for sheet in sheets if _is_list(sheet)]
    if not statements or not lists:
        return
    banked = pd.concat(map(_all_rows, statements))
    first, last = banked.date.min(), banked.date.max()
    for sheet in lists:
        new, stored = (rows[rows.date.between(first, last)] for rows in (sheet.new, sheet.stored))
        rows = stored if new.empty else new
        fuller = [each for each in statements if (sheet.number, each.number) != (None, None)]
        # Sums that the bank has too are paired one by one, as those of a cash book are.
        if fuller and len(rows) and rows.value.abs().isin(banked.value.abs()).mean() < 1 / 2:
            yield Repeat(sheet, fuller, new.index, stored.index, rows.value.abs().sum())


def _all_rows(sheet: MoneySheet) -> pd.DataFrame:
    return pd.concat([sheet.new, sheet.stored])


def _has_balances(sheet: MoneySheet) -> bool:
    return bool(sheet.new.balance.notna().any() or sheet.stored.balance.notna().any())


def _is_list(sheet: MoneySheet) -> bool:
    """Whether it names no account, gives no balance and runs one way."""
    if sheet.title == NO_SHEET or _has_balances(sheet) or sheet.new.account.notna().any():
        return False
    values = _all_rows(sheet).value
    return bool((values >= 0).all() or (values <= 0).all())
