"""Lines set out as accounts are read: income, then costs, under their headings and above their totals."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

import numpy as np
import pandas as pd

from manager_desk.engine.tables import GROUP_SEPARATOR


class RowRole(StrEnum):
    HEADING = auto()
    LINE = auto()
    POOL = auto()  # the sum of lines that have one budget between them
    LOOSE_TOTAL = auto()  # of the lines that come before a side's first heading, which is its `name`
    SUBTOTAL = auto()  # of a heading
    TOTAL = auto()  # of a side
    RESULT = auto()


@dataclass(frozen=True)
class AccountsRow:
    key: str  # the same from month to month, so that a comment can be kept under it
    role: RowRole
    name: str  # the club's own word for it; blank for a side and for the result
    side: str  # blank for the result
    depth: int
    lines: tuple[int, ...]  # those that it adds up


def headings_of(group: object) -> tuple[str, ...]:
    return tuple(group.split(GROUP_SEPARATOR)) if isinstance(group, str) else ()


def line_keys(lines: pd.DataFrame) -> pd.Series:
    """A lasting name for each line: its id if it is stored, and otherwise its side and name."""
    named = lines.side.fillna("") + ":" + lines.indicator
    return "line " + named.where(lines.index < 0, lines.index.astype(str))


def lay_out(lines: pd.DataFrame, pools: Mapping[str, Sequence[int]] | None = None) -> list[AccountsRow]:
    """Lines and headings keep the order in which they first appear.

    `pools` names sets of lines that need a sum of their own. Each follows the last of its lines.
    """
    keys = line_keys(lines)
    rows: list[AccountsRow] = []
    for side in ("income", "cost"):
        own = lines[lines.side == side]
        if own.empty:
            continue
        paths = _without_shared_headings(dict(zip(own.index, map(headings_of, own.group), strict=True)))
        rows.append(AccountsRow(f"heading {side}", RowRole.HEADING, "", side, 0, ()))
        rows += _under_heading((), paths, own.indicator, keys, side)
        rows.append(AccountsRow(side, RowRole.TOTAL, "", side, 0, tuple(own.index)))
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
        weights[number, members] = signs[members] if row.role is RowRole.RESULT else 1
    given = figures.reindex(lines.index).to_numpy(float)
    sums = np.where(np.abs(weights) @ ~np.isnan(given), weights @ np.nan_to_num(given), np.nan)
    return pd.DataFrame(sums.round(2) + 0.0, [row.key for row in rows], figures.columns)  # never −0


def _without_shared_headings(paths: dict[int, tuple[str, ...]]) -> dict[int, tuple[str, ...]]:
    """A heading over the whole of a side would only repeat the side's total."""
    while all(paths.values()) and len({path[0] for path in paths.values()}) == 1:
        paths = {line: path[1:] for line, path in paths.items()}
    return paths


def _under_heading(
    heading: tuple[str, ...], paths: dict[int, tuple[str, ...]], names: pd.Series, keys: pd.Series, side: str
) -> Iterator[AccountsRow]:
    depth = len(heading)
    loose = tuple(line for line, path in paths.items() if path == heading)
    below = list(dict.fromkeys(path[depth] for path in paths.values() if path != heading))
    for line in loose:
        yield AccountsRow(keys[line], RowRole.LINE, names[line], side, depth + 1, (line,))
    if not heading and len(loose) > 1 and below:
        yield AccountsRow(f"loose {side}", RowRole.LOOSE_TOTAL, below[0], side, 1, loose)
    for name in below:
        inner = (*heading, name)
        inside = {line: path for line, path in paths.items() if path[: depth + 1] == inner}
        key = f"{side}:{GROUP_SEPARATOR.join(inner)}"
        yield AccountsRow(f"heading {key}", RowRole.HEADING, name, side, depth + 1, ())
        yield from _under_heading(inner, inside, names, keys, side)
        yield AccountsRow(f"total {key}", RowRole.SUBTOTAL, name, side, depth + 1, tuple(inside))


def _insert_pool(rows: list[AccountsRow], name: str, pooled: tuple[int, ...]) -> None:
    places = [at for at, row in enumerate(rows) if row.role is RowRole.LINE and row.lines[0] in pooled]
    has_total = any(set(row.lines) == set(pooled) for row in rows)
    if places and not has_total:
        last = rows[places[-1]]
        pool = AccountsRow(f"pool {last.side}:{name}", RowRole.POOL, name, last.side, last.depth, pooled)
        rows.insert(places[-1] + 1, pool)
