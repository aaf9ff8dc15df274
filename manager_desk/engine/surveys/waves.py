"""One form's replies, divided into the surveys that it was used for. The limits are matters of judgement."""

import numpy as np

QUIET_DAYS = 14  # a longer silence ends a survey
QUIET_DAYS_OF_A_POLL = 50  # and a poll that is posted after every match rests only in the close season
LONGEST_SURVEY = 42  # days; a form that is answered for longer has been left open
STRAGGLERS = 3  # so few replies after a silence, and under a twentieth of the survey, still belong to it
STRAGGLER_SHARE = 0.05
STRAGGLER_DAYS = 45


def waves(days: np.ndarray, quiet: int) -> list[np.ndarray]:
    """The positions of each survey's replies, the earliest survey first. `days` are numbers, in any order."""
    order = np.argsort(days, kind="stable")
    runs = np.split(order, np.flatnonzero(np.diff(days[order]) > quiet) + 1)
    found = runs[:1] if len(days) else []
    for run in runs[1:]:
        is_few = len(run) <= min(STRAGGLERS, STRAGGLER_SHARE * len(found[-1]))
        if is_few and days[run[0]] - days[found[-1][-1]] <= STRAGGLER_DAYS:
            found[-1] = np.r_[found[-1], run]
        else:
            found.append(run)
    return [np.sort(wave) for wave in found]


def is_left_open(days: np.ndarray) -> bool:
    """Whether the replies, but for the first and last few, are spread too widely to be of one moment."""
    first, last = np.quantile(days, [STRAGGLER_SHARE, 1 - STRAGGLER_SHARE])
    return bool(last - first > LONGEST_SURVEY)
