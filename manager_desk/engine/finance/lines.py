"""What each line of the books is: its side, its kind, and whether it belongs in a sum."""

from dataclasses import replace

import numpy as np
import pandas as pd

from manager_desk.engine.finance.books import Books
from manager_desk.engine.finance.indicators import AGREEMENT
from manager_desk.engine.finance.line_words import guess_kind, guess_side, plain_words, says

CLEAR_SIGN = 0.5  # of the usual period's costs: enough to show which way they were printed
SIDES = ("income", "cost")
MATCH_DAY_KINDS = ("gate", "match sales", "match cost")
KINDS = (
    "ordinary",
    *MATCH_DAY_KINDS,
    "stock",
    "season tickets",
    "sponsorship",
    "wages",
    "non-cash",
    "cash only",
    "transfer",
    "level",
)
_KIND_SIDES = dict.fromkeys(("gate", "match sales", "season tickets", "sponsorship"), "income")
_KIND_SIDES |= dict.fromkeys(("match cost", "stock", "wages"), "cost") | {"level": "other"}


def describe_lines(lines: pd.DataFrame, values: np.ndarray, kinds: pd.Series) -> pd.DataFrame:
    """The lines with `kind`, `side` and `is_total` guessed, except for those confirmed in `kinds`.

    A side that cannot be told stays blank, and its line stays out of every sum.
    """
    names = lines.indicator.map(plain_words)
    paths = line_paths(lines)
    confirmed = lines.index.isin(kinds.index)
    guesses = map(guess_side, names, paths, lines.unit.notna(), np.nansum(values, axis=1))
    sides = lines.side.fillna(pd.Series(list(guesses), lines.index, "str"))
    has_company = sides.duplicated(keep=False)
    is_total = says(names, "total") | says(names, "result") | (says(names, "whole_side") & has_company)
    is_total |= _adds_up_namesakes(names, values)
    guessed = pd.Series(list(map(guess_kind, paths, sides)), lines.index, "str")
    outlets = names.map(lambda name: name.partition(" ")[0])  # "Tea hut supplies" goes with "Tea hut"
    is_stock = says(names, "bought_in") & outlets.isin(outlets[guessed == "match sales"]) & (sides == "cost")
    guessed = guessed.mask(is_stock & (guessed == "ordinary"), "stock")
    return _with_kinds(
        lines.assign(side=sides, is_total=lines.is_total | (is_total & ~confirmed)), guessed, kinds
    )


def describe_payees(
    lines: pd.DataFrame, net_flows: pd.Series, kinds: pd.Series, internal: pd.Index
) -> pd.DataFrame:
    """The same for lines that only bank statements have. Money did move, so none is a total or non-cash.

    The `internal` lines have only ever moved money between the club's own accounts.
    """
    is_paid_in = net_flows.reindex(lines.index) >= 0
    sides = lines.side.fillna(is_paid_in.map({True: "income", False: "cost"}).astype("str"))
    guessed = pd.Series(list(map(guess_kind, line_paths(lines), sides)), lines.index, "str")
    guessed = guessed.mask(lines.index.isin(internal) & says(line_paths(lines), "moved"), "transfer")
    return _with_kinds(lines.assign(side=sides), guessed.replace("non-cash", "cash only"), kinds)


def _with_kinds(lines: pd.DataFrame, guessed: pd.Series, confirmed: pd.Series) -> pd.DataFrame:
    kind = confirmed.reindex(lines.index).fillna(guessed)
    return lines.assign(
        kind=kind.where(suits_side(kind, lines.side), "ordinary"), confirmed=lines.index.isin(confirmed.index)
    )


def line_paths(lines: pd.DataFrame) -> pd.Series:
    """Each line's headings and name, in plain words."""
    return (lines.group.fillna("") + " " + lines.indicator).map(plain_words)


def suits_side(kinds: pd.Series, sides: pd.Series) -> pd.Series:
    """Wages cannot be income, for one."""
    return ~kinds.isin(_KIND_SIDES) | (kinds.map(_KIND_SIDES) == sides)


def side_of(lines: pd.DataFrame, side: str) -> np.ndarray:
    """Which lines are added up on that side: never a total or a count."""
    return (lines.side.to_numpy() == side) & ~lines.is_total.to_numpy(bool) & pd.isna(lines.unit.to_numpy())


def is_money(lines: pd.DataFrame) -> np.ndarray:
    return side_of(lines, "income") | side_of(lines, "cost")


def may_be_money(lines: pd.DataFrame) -> pd.Series:
    """Which lines are neither counts nor balances, whether or not their side is known."""
    return (lines.side != "other") & lines.unit.isna()


def weights(lines: pd.DataFrame, total: str) -> np.ndarray:
    """What each line counts for in the "income", "cost", "result" or "cash" total, or in one kind's."""
    kinds = lines.kind.to_numpy()
    income, cost = (side_of(lines, side) * (kinds != "transfer") * 1.0 for side in SIDES)
    is_earned = kinds != "cash only"
    totals = {
        "income": income * is_earned,
        "cost": cost * is_earned,
        "result": (income - cost) * is_earned,
        "cash": (income - cost) * (kinds != "non-cash"),
    }
    return totals.get(total, (income + cost) * (kinds == total))


def is_unplaced(lines: pd.DataFrame) -> pd.Series:
    """Which lines may be money that no sum holds."""
    return lines.side.isna() & ~lines.is_total & (lines.kind != "transfer")


def is_bank_balance(lines: pd.DataFrame) -> pd.Series:
    return says(lines.indicator.map(plain_words), "bank") & (lines.side == "other")


def closing_balances(lines: pd.DataFrame) -> pd.Index:
    """The lines that add up to what is in the bank at the end of a period: their total, if they have one."""
    closing = lines[is_bank_balance(lines) & ~says(lines.indicator.map(plain_words), "opening")]
    return closing.index[closing.is_total][:1] if closing.is_total.any() else closing.index


def as_accounts(books: Books, lines: pd.DataFrame) -> Books:
    """The books under their described lines, with costs positive and without their own totals.

    What the books' total for a side has beyond its lines becomes a line, with a negative id.
    """
    values = _costs_positive(books.values, lines)
    budget = pd.DataFrame(_costs_positive(books.budget.to_numpy(), lines), lines.index, books.budget.columns)
    kept = (~lines.is_total | ~lines.side.isin(SIDES) | bool(lines.is_total.all())).to_numpy()
    described = [lines[kept]]
    rows = [values[kept]]
    for side, rest in _not_itemised(lines, values).items():
        line = {"indicator": f"Not itemised ({side})", "side": side, "kind": "ordinary", "is_total": False}
        described.append(pd.DataFrame(line, [-len(described)]))
        rows.append(rest)
    lines = pd.concat(described).astype(lines.dtypes.drop("confirmed"))
    return replace(books, lines=lines, values=np.vstack(rows), budget=budget.reindex(lines.index))


def with_lines(books: Books, more: pd.DataFrame) -> Books:
    """With further lines, in which nothing is booked."""
    lines = pd.concat([books.lines, more.assign(is_total=False)])
    nothing = np.where(np.isnan(books.values).all(axis=0), np.nan, np.zeros((len(more), 1)))
    return replace(
        books,
        lines=lines,
        values=np.vstack([books.values, nothing]),
        budget=books.budget.reindex(lines.index),
    )


def _costs_positive(figures: np.ndarray, lines: pd.DataFrame) -> np.ndarray:
    """Each period is turned on its own, since only some years' sheets may print costs as negatives.

    A period of next to nothing, or with one large refund, goes the way of the period before it.
    """
    figures = figures.copy()
    for rows in (side_of(lines, "cost"), ((lines.side == "cost") & lines.is_total).to_numpy()):
        sums = np.nansum(figures[rows], axis=0)
        if sums.any():
            is_clear = np.sign(sums) * np.nansum(np.sign(figures[rows]), axis=0) > 0
            is_clear &= np.abs(sums) >= CLEAR_SIGN * np.median(np.abs(sums[sums != 0]))
            signs = pd.Series(np.sign(sums)).where(is_clear).ffill().bfill().fillna(np.sign(sums.sum()) or 1)
            figures[rows] *= signs.to_numpy()
    return figures + 0.0  # never −0


def _not_itemised(lines: pd.DataFrame, values: np.ndarray) -> dict[str, np.ndarray]:
    """By side, its stated total less its lines.

    Lines that exceed their total are trusted, since "Total expenses" often leaves out the cost of sales,
    unless a stated result confirms that the two totals are complete.
    """
    whole = lines.is_total & says(lines.indicator.map(plain_words), "whole_side")
    totals = {side: total for side in SIDES for total in values[whole & (lines.side == side)][:1]}
    results = values[lines.is_total & (lines.side == "other")]
    is_complete = len(totals) == 2 and any(
        np.nansum(np.abs(totals["income"] - totals["cost"] - result))
        <= AGREEMENT * np.nansum(totals["income"])
        for result in results
        if not np.isnan(result).all()
    )
    rests = {}
    for side, total in totals.items():
        rest = np.where(total == 0, 0, total - np.nansum(values[side_of(lines, side)], axis=0))
        rest = rest if is_complete else rest.clip(0)
        if np.nansum(np.abs(rest)) > AGREEMENT * np.nansum(total):
            rests[side] = rest
    return rests


def _adds_up_namesakes(names: pd.Series, values: np.ndarray) -> np.ndarray:
    """Such as "Transfers" beside "Transfers home" and "Transfers abroad", wherever those are given."""
    spelt = names.to_numpy(str)
    values = np.nan_to_num(values)
    found = np.zeros(len(names), bool)
    for row, name in enumerate(spelt):
        parts = values[np.strings.startswith(spelt, f"{name} ")]
        given = parts.any(axis=0)
        gap = np.abs(parts.sum(axis=0) - values[row])[given].sum()
        found[row] = len(parts) > 1 and given.any() and gap <= AGREEMENT * np.abs(values[row]).sum()
    return found
