"""What a promotion or a relegation does to each line of the books. The rent, for one, stays as it is."""

import tomllib
from dataclasses import replace

import numpy as np
import pandas as pd

from manager_desk.engine.finance.line_words import plain_words, says
from manager_desk.engine.finance.payroll import TELLING
from manager_desk.engine.finance.projection import LineModel, Projection
from manager_desk.engine.finance.series import known_median
from manager_desk.shipped import RESOURCES

_STATED = tomllib.loads((RESOURCES / "finance" / "divisions.toml").read_text(encoding="utf-8"))
_RISES = {1: _STATED["promotion"], -1: _STATED["relegation"]}
DIVISION_CROWDS = {move: rises["crowd"] for move, rises in _RISES.items()}
RISE_DOUBT = 0.5  # of a rise, as a standard deviation: it is another league's median


def division_rises(lines: pd.DataFrame, move: int) -> pd.Series:
    """By line id, the share by which each that moves does so. `move` is 1 for up and −1 for down.

    Match-day lines follow the crowds instead. So do season tickets, in effect, as each extra head pays.
    """
    names = lines.indicator.map(plain_words)
    is_ordinary = lines.kind == "ordinary"
    groups = {
        "sponsorship": lines.kind == "sponsorship",
        "league_income": is_ordinary & (lines.side == "income") & says(names, "league_income"),
        "football_wages": (lines.kind == "wages") & ~says(names, "off_the_field"),
        "football_costs": is_ordinary & (lines.side == "cost") & says(names, "football_costs"),
    }
    rises = np.select(list(groups.values()), [_RISES[move][group] for group in groups], np.nan)
    return pd.Series(rises, lines.index).dropna()


def in_new_division(projection: Projection, move: int, since: int) -> Projection:
    """With those rises from the month `since`.

    A line is left alone once it has had a telling amount booked since then, which its own model has seen.
    """
    books = projection.books
    rises = division_rises(books.lines, move).reindex(books.lines.index, fill_value=0).to_numpy()
    in_force = projection.spans(since, np.inf)[:, 0]
    is_open = projection.periods >= books.closed
    sizes = np.abs(projection.amounts)
    usual = known_median(np.where(~is_open & (sizes > 0), sizes, np.nan), axis=1)
    has_shown = (sizes * in_force * ~is_open).max(axis=1) >= TELLING * usual
    moves = ~has_shown & (projection.models != LineModel.MATCHES)
    added = projection.amounts * np.outer(rises * moves, in_force * is_open)
    return replace(
        projection,
        amounts=projection.amounts + added.round(),
        lasting=np.hypot(projection.lasting, RISE_DOUBT * added),
        below=np.where(added != 0, np.nan, projection.below),
    )
