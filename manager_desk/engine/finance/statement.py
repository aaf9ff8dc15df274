"""Lines set out as accounts are read: under their headings and above their totals."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

import numpy as np
import pandas as pd

from manager_desk.engine.finance.accounting_terms import says
from manager_desk.engine.tables import GROUP_SEPARATOR


class RowRole(StrEnum):
    HEADING = auto()
    LINE = auto()
    POOL = auto()  # the sum of lines that have one budget between them
    SUBTOTAL = auto()  # of a heading
    GROSS_PROFIT = auto()
    TOTAL = auto()  # of a side
    RESULT = auto()


class AccountsBlock(StrEnum):
    """A run of rows with a total of its own."""

    INCOME = auto()
    COST = auto()
    TURNOVER = auto()
    COST_OF_SALES = auto()
    OTHER_INCOME = auto()
    OVERHEADS = auto()


@dataclass(frozen=True)
class AccountsRow:
    key: str  # the same from month to month, so that a comment can be kept under it
    role: RowRole
    name: str  # the club's own word for it, if it has one
    side: str  # blank for a profit
    depth: int
    lines: tuple[int, ...]  # those that it adds up
    block: AccountsBlock | None = None  # of which it is the heading or the total

    @property
    def is_profit(self) -> bool:
        """Whether its costs are taken from its income."""
        return self.role in (RowRole.GROSS_PROFIT, RowRole.RESULT)


Paths = dict[int, tuple[str, ...]]  # each line's headings, the outermost first


def headings_of(group: object) -> tuple[str, ...]:
    return tuple(group.split(GROUP_SEPARATOR)) if isinstance(group, str) else ()


def line_keys(lines: pd.DataFrame) -> pd.Series:
    """A lasting name for each line: its id if it is stored, and otherwise its side and name."""
    named = lines.side.fillna("") + ":" + lines.indicator
    return "line " + named.where(lines.index < 0, lines.index.astype(str))


def lay_out(lines: pd.DataFrame, pools: Mapping[str, Sequence[int]] | None = None) -> list[AccountsRow]:
    """Income and then costs or, if the books have a cost of sales, a trading account with gross profit.

    Lines and headings keep the order in which they first appear.
    `pools` names sets of lines that need a sum of their own. Each follows the last of its lines.
    """
    names = pd.DataFrame({"name": lines.indicator, "key": line_keys(lines)})
    income = _paths(lines[lines.side == "income"])
    costs = _paths(lines[lines.side == "cost"])
    other_income, turnover = _split(income, "other_income")
    cost_of_sales, overheads = _split(costs, "cost_of_sales")
    if turnover and cost_of_sales:
        traded = (*turnover, *cost_of_sales)
        rows = [
            *_block(AccountsBlock.TURNOVER, "income", turnover, names),
            *_block(AccountsBlock.COST_OF_SALES, "cost", cost_of_sales, names),
            AccountsRow("gross profit", RowRole.GROSS_PROFIT, "", "", 0, traded),
            *_block(AccountsBlock.OTHER_INCOME, "income", other_income, names),
            *_block(AccountsBlock.OVERHEADS, "cost", overheads, names),
            _side_total("income", income),
            _side_total("cost", costs),
        ]
    else:
        rows = [*_side("income", income, names), *_side("cost", costs, names)]
    rows.append(AccountsRow("result", RowRole.RESULT, "", "", 0, tuple(lines.index)))
    for name, pooled in (pools or {}).items():
        _insert_pool(rows, name, tuple(pooled))
    return rows


def add_up(rows: Sequence[AccountsRow], lines: pd.DataFrame, figures: pd.DataFrame) -> pd.DataFrame:
    """Each row's sum of its lines' figures, by key. A sum is blank if all of its lines are."""
    weights = np.zeros((len(rows), len(lines)))
    signs = np.where(lines.side == "cost", -1, 1)
    position = {line: number for number, line in enumerate(lines.index)}
    for number, row in enumerate(rows):
        members = [position[line] for line in row.lines]
        weights[number, members] = signs[members] if row.is_profit else 1
    given = figures.reindex(lines.index).to_numpy(float)
    sums = np.where(np.abs(weights) @ ~np.isnan(given), weights @ np.nan_to_num(given), np.nan)
    return pd.DataFrame(sums.round(2) + 0.0, [row.key for row in rows], figures.columns)  # never −0


def _paths(lines: pd.DataFrame) -> Paths:
    """Without any heading over the whole of a side, which would only repeat the side's total."""
    paths = dict(zip(lines.index, map(headings_of, lines.group), strict=True))
    while _shared_heading(paths):
        paths = _inside(paths)
    return paths


def _shared_heading(paths: Paths) -> str:
    outermost = {path[0] if path else "" for path in paths.values()}
    return outermost.pop() if len(outermost) == 1 else ""


def _inside(paths: Paths) -> Paths:
    return {line: path[1:] for line, path in paths.items()}


def _split(paths: Paths, topic: str) -> tuple[Paths, Paths]:
    """The lines whose outermost heading is a term for that topic, and the rest."""
    named = {line: path for line, path in paths.items() if path and says(topic, path[0])}
    return named, {line: path for line, path in paths.items() if line not in named}


def _side(side: str, paths: Paths, names: pd.DataFrame) -> Iterator[AccountsRow]:
    if paths:
        yield AccountsRow(f"heading {side}", RowRole.HEADING, "", side, 0, (), AccountsBlock(side))
        yield from _under_heading((), paths, names, side, side)
        yield _side_total(side, paths)


def _side_total(side: str, paths: Paths) -> AccountsRow:
    return AccountsRow(side, RowRole.TOTAL, "", side, 0, tuple(paths), AccountsBlock(side))


def _block(block: AccountsBlock, side: str, paths: Paths, names: pd.DataFrame) -> Iterator[AccountsRow]:
    """Under the club's own heading, if one covers it all."""
    if paths:
        name = _shared_heading(paths)
        yield AccountsRow(f"heading {block}", RowRole.HEADING, name, side, 0, (), block)
        yield from _under_heading((), _inside(paths) if name else paths, names, side, block)
        yield AccountsRow(f"total {block}", RowRole.SUBTOTAL, name, side, 1, tuple(paths), block)


def _under_heading(
    heading: tuple[str, ...], paths: Paths, names: pd.DataFrame, side: str, key_prefix: str
) -> Iterator[AccountsRow]:
    depth = len(heading)
    for line, path in paths.items():
        if path == heading:
            yield AccountsRow(names.key[line], RowRole.LINE, names.name[line], side, depth + 1, (line,))
    for name in dict.fromkeys(path[depth] for path in paths.values() if path != heading):
        inner = (*heading, name)
        inside = {line: path for line, path in paths.items() if path[: depth + 1] == inner}
        key = f"{key_prefix}:{GROUP_SEPARATOR.join(inner)}"
        yield AccountsRow(f"heading {key}", RowRole.HEADING, name, side, depth + 1, ())
        yield from _under_heading(inner, inside, names, side, key_prefix)
        yield AccountsRow(f"total {key}", RowRole.SUBTOTAL, name, side, depth + 1, tuple(inside))


def _insert_pool(rows: list[AccountsRow], name: str, pooled: tuple[int, ...]) -> None:
    places = [at for at, row in enumerate(rows) if row.role is RowRole.LINE and row.lines[0] in pooled]
    has_total = any(set(row.lines) == set(pooled) for row in rows)
    if places and not has_total:
        last = rows[places[-1]]
        pool = AccountsRow(f"pool {last.side}:{name}", RowRole.POOL, name, last.side, last.depth, pooled)
        rows.insert(places[-1] + 1, pool)
