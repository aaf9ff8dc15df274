"""The rows of TRANSACTIONS that a trial stands for."""

import numpy as np
import pandas as pd

from manager_desk.engine.columns import map_distinct
from manager_desk.engine.tables import GROUP_SEPARATOR
from manager_desk.sheets import vocabulary
from manager_desk.sheets.cells.text import text_of
from manager_desk.sheets.forms.bank.descriptions import name_lines, read_texts
from manager_desk.sheets.forms.bank.entries import Entries
from manager_desk.sheets.forms.bank.lines import UNDESCRIBED
from manager_desk.sheets.forms.bank.money import is_same
from manager_desk.sheets.forms.bank.reconciling import Trial
from manager_desk.sheets.forms.bank.roles import WORDS
from manager_desk.sheets.sheet import Sheet

FEES = "Fees"


def transactions(sheet: Sheet, entries: Entries, trial: Trial) -> pd.DataFrame:
    """Oldest first. A row with a fee, or with amounts under several lines, gives several."""
    paid = trial.paid
    named = _named_after_payers(sheet, entries, trial)
    names, parts = _parts(sheet, entries, trial)
    rows_at, parts_at = np.nonzero(parts[paid])
    rows = named.iloc[paid[rows_at]]
    values = parts[paid[rows_at], parts_at]
    own_lines = np.array(names, object)[parts_at]
    is_fee = parts_at == len(names) - 1
    descriptions = rows.description.to_numpy(object, copy=True)
    descriptions[is_fee] = [f"Fee: {text}" if pd.notna(text) else "Fee" for text in descriptions[is_fee]]
    still_to_come = pd.Series(values[::-1]).groupby(rows_at[::-1]).cumsum().to_numpy()[::-1] - values
    found = pd.DataFrame(
        {
            "date": rows.date.to_numpy(),
            "value": (values * entries.scale).round(6),
            "account": rows.account.to_numpy(),
            "description": descriptions,
            "balance": ((trial.balances[trial.is_payment][rows_at] - still_to_come) * entries.scale).round(6),
            "line": np.where(pd.isna(own_lines), rows.line, own_lines),
            "side": np.where(is_fee, "cost", rows.direction.where(rows.direction.isin(["income", "cost"]))),
            "group": sheet.text("group").to_numpy()[paid[rows_at]],
        },
        rows.index,
    )
    return _by_date(_with_sides(found), has_gaps=bool(len(trial.gaps)))


def _named_after_payers(sheet: Sheet, entries: Entries, trial: Trial) -> pd.DataFrame:
    """Where a sheet names both parties, the club is one of them: money in is named after the payer."""
    if "payer" not in sheet:
        return entries.rows
    payers, payees = (read_texts(sheet, role) for role in ("payer", "payee"))
    others = payers.where(trial.interpretation.flows > 0, payees)
    texts = [others, *(read_texts(sheet, role) for role in WORDS if role in sheet and role != "payee")]
    named = name_lines(sheet, texts, entries.rows.category)
    return entries.rows.assign(description=named.description, line=named.line)


def _parts(sheet: Sheet, entries: Entries, trial: Trial) -> tuple[list[str | None], np.ndarray]:
    """Each row's money in columns, and each column's line: None for the row's own, and lastly the fees."""
    interpretation = trial.interpretation
    columns = sheet.columns("line_figures")
    whole = interpretation.parts.sum(axis=1, keepdims=True)
    if columns == interpretation.amounts.columns:
        parts = interpretation.parts
    else:
        written = np.nan_to_num([entries.money[column].figures for column in columns])
        written = written.reshape(len(columns), len(whole)).T
        summed = written.sum(axis=1, keepdims=True)
        parts = written * np.sign(summed * whole) * is_same(np.abs(summed), np.abs(whole))
    rest = (whole - parts.sum(axis=1, keepdims=True)).round(6)
    names = [None, *(text_of(sheet.layout.own[column]) for column in columns), FEES]
    return names, np.column_stack([rest, parts, -interpretation.fees])


def _with_sides(rows: pd.DataFrame) -> pd.DataFrame:
    """A line is on the side that most of its money is, so that a refund is taken off it."""
    lines = rows.line.to_numpy()
    nets = np.where(lines == UNDESCRIBED, rows.value, rows.value.groupby(lines).transform("sum"))
    sides = np.where(rows.side.isna(), np.where(nets.round(6) < 0, "cost", "income"), rows.side)
    groups = map_distinct(
        rows.group, lambda group: None if vocabulary.meaning("side", group) else group, None
    )
    return rows.assign(
        side=sides, group=np.where(pd.isna(groups), map_distinct(rows.line, _group_in, None), groups)
    )


def _group_in(line: str) -> str | None:
    """The group in a name such as "Expenses:Marketing:Adverts"."""
    first, *rest = (part.strip() for part in line.split(":"))
    return GROUP_SEPARATOR.join(rest[:-1]) or None if rest and vocabulary.meaning("side", first) else None


def _by_date(rows: pd.DataFrame, *, has_gaps: bool) -> pd.DataFrame:
    """Where rows were entered late, the balances are worked out again, so that the last is the latest."""
    order = np.argsort(rows.date.to_numpy(), kind="stable")
    accounts = pd.factorize(rows.account)[0]
    is_late = (rows.date.groupby(accounts).diff() < pd.Timedelta(0)).any()
    if not is_late or has_gaps:
        return rows.iloc[order]
    openings = (rows.balance - rows.value).groupby(accounts).transform("first").to_numpy()[order]
    rows = rows.iloc[order]
    return rows.assign(balance=(openings + rows.value.groupby(accounts[order]).cumsum().to_numpy()).round(6))
