"""Lines that keep to a calendar, such as a sponsor's instalments, VAT quarters, insurance and rent.

    amount(year, period) = level(year) × shape(period)

The level moves once a year, in the period that fits the line best. Arrays are lines × periods.
"""

import numpy as np

from manager_desk.engine.finance.projection import LineEstimates
from manager_desk.engine.finance.series import known_median, last_periods

YEARS = 3
LEVEL_STEP = 0.08  # the standard deviation of a level's yearly change, until a line shows its own
MOST_GROWTH = 0.04  # a year: a larger rise was a new deal, and is not expected again
UNPUNCTUAL = 0.25  # of its money: a line with more in other periods than the year before keeps no calendar
LEVEL_WITHIN = 1.5  # times its smallest: the largest payment of a line whose payments are of one size
EXACT_WITHIN = 0.03  # the noise of a line that is paid in every period; above it, the blend does better
UNMEASURED_NOISE = 0.1  # of a line whose payments have each been seen only once
SPARSE = 4  # payments a year, at most, in a line whose payments may slip by a month
USUAL_START = 0.35  # the squared error of a level that moves with the financial year counts for this share
LATE_DOUBT = 0.6  # of an overdue instalment, which may never come
LUMP = 2  # times a line's median month
REPEATS_WITHIN = 0.15  # of the amount a year before
LARGE_STEP = 0.25  # in a level: three times the usual, so that it needs more than a payment or two to show it
ROUNDS = 12


def forecast_instalments(
    history: np.ndarray, season: int, new_years: np.ndarray, is_contract: np.ndarray | bool = False
) -> LineEstimates:
    """`new_years` counts the financial year-ends before each period ahead.

    `is_contract` marks the lines whose names say that their dates are agreed, such as a sponsor's.
    """
    recent, overdue = _on_time(last_periods(history, YEARS * season), season)
    ahead = np.arange(len(new_years))
    # Candidate b says that the present level has been in force for b + 1 periods.
    candidates = np.stack([_by_level_year(recent, season, b + 1) for b in range(season)])
    squares = np.nansum(np.square(candidates - np.multiply(*_factorise(candidates))), axis=(2, 3))
    usual = (season - 1 - np.argmax(new_years > 0)) % season
    squares += 1e-8 * np.nansum(np.square(recent), axis=1)
    squares[usual] *= USUAL_START
    best = squares.argmin(axis=0)
    amounts = _without_a_first_miss(candidates[best, np.arange(len(recent))], latest=best)
    least_noise = _scatter_behind_a_step(amounts) * ~np.asarray(is_contract)
    levels, shape, noise, is_measured = _smooth(amounts, least_noise)
    growth, step, age = _growth(amounts, levels, shape)
    place = best[:, None] + 1 + ahead
    years_on = age + place // season
    mean = levels[:, -1] * np.take_along_axis(shape[:, 0], place % season, axis=1) * (1 + growth) ** years_on
    passing = noise * np.abs(mean)
    mean[:, 0] += overdue
    passing[:, 0] = np.hypot(passing[:, 0], LATE_DOUBT * overdue)
    lasting = np.sqrt(step**2 * years_on + (noise / 2) ** 2) * mean
    is_exact = is_measured & (noise[:, 0] <= EXACT_WITHIN)
    is_exact |= ~is_measured & _repeats_so_far(recent, season, is_contract)
    return LineEstimates(_keeps_calendar(recent, season, is_exact), mean, passing, lasting)


def _repeats_so_far(recent: np.ndarray, season: int, is_contract: np.ndarray | bool) -> np.ndarray:
    """Whether to trust a first year's calendar, while too little of the second is in to measure the noise.

    Either two different amounts have come again exactly, or a contract has lumps that nothing has belied.
    """
    last_year = recent[:, -season:]
    before = recent[:, -2 * season : -season]
    changes = np.abs(last_year - before)
    repeated = np.where(changes == 0, before, np.nan)
    has_shape = np.fmax.reduce(repeated, axis=1) > np.fmin.reduce(repeated, axis=1)
    has_lumps = np.fmax.reduce(last_year, axis=1) > LUMP * known_median(last_year, axis=1)
    is_belied = (changes > REPEATS_WITHIN * np.abs(before)).any(axis=1)
    return (has_shape | (is_contract & has_lumps)) & ~is_belied


def _keeps_calendar(recent: np.ndarray, season: int, is_exact: np.ndarray) -> np.ndarray:
    """It takes hardly any noise, or empty periods that are the same as the year before.

    Until a second year confirms most of a line's payments, they must at least be of one size.
    """
    last_year = recent[:, -season:]
    pairs = np.abs([last_year, recent[:, -2 * season : -season]])
    money = np.nan_to_num(pairs.max(axis=0))
    moved = (money * (pairs.min(axis=0) == 0)).sum(axis=1)
    is_punctual = (last_year == 0).any(axis=1) & (moved <= UNPUNCTUAL * money.sum(axis=1))
    paid = np.where(last_year == 0, np.nan, np.abs(last_year))
    is_level = np.fmax.reduce(paid, axis=1) <= LEVEL_WITHIN * np.fmin.reduce(paid, axis=1)
    is_punctual &= is_level | (2 * money.sum(axis=1) >= np.nansum(paid, axis=1))
    is_punctual &= (last_year != 0).any(axis=1)  # an overdue instalment is blank, and counts
    is_whole = (~np.isnan(recent)).sum(axis=1) >= season
    return is_whole & (is_punctual | is_exact) & (season > 1)


def _on_time(recent: np.ndarray, season: int) -> tuple[np.ndarray, np.ndarray]:
    """With each instalment that came a month late moved back to when it was due; and what is overdue now."""
    recent = recent.copy()
    overdue = np.zeros(len(recent))
    payments = np.count_nonzero(np.nan_to_num(recent[:, -season - 1 :]), axis=1)
    for row in np.flatnonzero((payments > 0) & (payments <= SPARSE + 1) & (season == 12)):
        line = recent[row]
        for due in np.flatnonzero((line[:-1] == 0) & (np.abs(line[1:]) > 0)):
            is_paid = np.nan_to_num(line) != 0
            was_due = is_paid[due % season :: season].any()
            is_a_pair = (is_paid[:-1] & is_paid[1:])[
                due % season :: season
            ].any()  # both months have their own
            if was_due and not is_a_pair:
                line[[due, due + 1]] = line[[due + 1, due]]
        if line[-1] == 0 and abs(line[-1 - season]) > 0 and line[-2 - season] == line[-season] == 0:
            overdue[row] = line[-1 - season]
            line[-1] = np.nan
    return recent, overdue


def _by_level_year(recent: np.ndarray, season: int, in_force: int) -> np.ndarray:
    """Lines × years × periods, where the last year has had only that many periods."""
    padded = np.pad(recent, ((0, 0), (in_force, season - in_force)), constant_values=np.nan)
    return padded.reshape(len(recent), YEARS + 1, season)


def _without_a_first_miss(amounts: np.ndarray, latest: np.ndarray) -> np.ndarray:
    """With the latest period blank where its being empty is all that is known of a new level.

    Otherwise one month without a coach trip would end a line that had so far repeated its last year.
    """
    before, now = np.abs(amounts[:, -2:]).swapaxes(0, 1)
    is_missed = (now == 0) & (before > 0)
    is_first = (is_missed.sum(axis=1) == 1) & ~(now > 0).any(axis=1)
    rows = np.flatnonzero(is_first & is_missed[np.arange(len(amounts)), latest])
    amounts = amounts.copy()
    amounts[rows, -1, latest[rows]] = np.nan
    return amounts


def _factorise(amounts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Levels and shape by alternating least squares, over the last two axes. Blanks are left out."""
    known = ~np.isnan(amounts)
    amounts = np.nan_to_num(amounts)

    def best_with(other: np.ndarray, axis: int) -> np.ndarray:
        weight = (known * other**2).sum(axis, keepdims=True)
        return (amounts * other).sum(axis, keepdims=True) / np.where(weight > 0, weight, 1)

    shape = best_with(np.ones(1), -2)
    for _ in range(ROUNDS):
        levels = best_with(shape, -1)
        shape = best_with(levels, -2)
    return levels, shape


def _scatter_behind_a_step(amounts: np.ndarray) -> np.ndarray:
    """How far last year's payments varied, for lines whose large new step may be no more than that.

    A coach that is hired once in some months and twice in others has not doubled in price when two
    months that had one trip now have two. The sign is that the few new payments are of sizes seen before.
    """
    before, now = np.where(amounts[:, -2:] != 0, np.abs(amounts[:, -2:]), np.nan).swapaxes(0, 1)
    is_large = np.abs(known_median(now / before, axis=1) - 1) > LARGE_STEP
    least, most = (extreme.reduce(before, axis=1, keepdims=True) for extreme in (np.fmin, np.fmax))
    is_new = (now < least * (1 - REPEATS_WITHIN)) | (now > most * (1 + REPEATS_WITHIN))
    is_few = 2 * (now > 0).sum(axis=1) <= (before > 0).sum(axis=1)
    scatter = np.nan_to_num((most - least) / (most + least))[:, 0]
    return scatter * (is_large & is_few & ~is_new.any(axis=1))


def _smooth(amounts: np.ndarray, least_noise: np.ndarray) -> tuple[np.ndarray, ...]:
    """Levels that move only as far as the noise allows, the median shape, the noise and if it is measured.

    The levels minimise Σ (amount − level × shape)² / σ² + Σ (yearly change)² / LEVEL_STEP².
    """
    levels, shape = _factorise(amounts)
    is_paid = np.nan_to_num(amounts) != 0
    payments = is_paid.sum(axis=(1, 2))
    freedom = payments - is_paid.any(axis=1).sum(axis=1) - is_paid.any(axis=2).sum(axis=1) + 1
    size = np.sqrt(np.nansum(np.square(amounts), axis=(1, 2)) / payments.clip(1)).clip(1e-9)
    errors = np.sqrt(np.nansum(np.square(amounts - levels * shape), axis=(1, 2)) / freedom.clip(1)) / size
    noise = np.where(freedom > 0, errors, UNMEASURED_NOISE * (is_paid.sum(axis=1).max(axis=1) < 2))
    noise = np.maximum(noise, least_noise)
    relative = shape / size[:, None, None]
    weight = (~np.isnan(amounts) * relative**2).sum(axis=2)
    changes = np.diff(np.eye(YEARS + 1), axis=0)
    stiffness = ((noise / LEVEL_STEP) ** 2).clip(1e-9)[:, None, None] * (changes.T @ changes)
    normal = (weight[..., None] + 1e-18) * np.eye(YEARS + 1) + stiffness
    normal[~weight.any(axis=1)] = np.eye(YEARS + 1)
    levels = np.linalg.solve(normal, weight[..., None] * levels)
    shares = np.divide(amounts, levels, where=levels > 0.2, out=np.full_like(amounts, np.nan))
    return levels, np.nan_to_num(known_median(shares, axis=1))[:, None], noise[:, None], freedom >= YEARS


def _growth(amounts: np.ndarray, levels: np.ndarray, shape: np.ndarray) -> tuple[np.ndarray, ...]:
    """Columns: the usual yearly rise, its standard deviation, and the years since a level was last seen."""
    is_seen = (~np.isnan(amounts) & (shape != 0)).any(axis=2)
    seen = np.where(is_seen & (levels[..., 0] > 0), levels[..., 0], np.nan)
    rises = seen[:, 1:] / seen[:, :-1] - 1
    growth = np.nan_to_num(known_median(rises, axis=1)).clip(0, MOST_GROWTH)[:, None]
    squares = np.nansum(np.square(rises.clip(-0.5, 0.5) - growth), axis=1) + LEVEL_STEP**2
    step = np.sqrt(squares / (1 + (~np.isnan(rises)).sum(axis=1)))
    return growth, step[:, None], is_seen[:, ::-1].argmax(axis=1)[:, None]
