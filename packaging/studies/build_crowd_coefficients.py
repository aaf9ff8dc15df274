"""Rebuild the shipped coefficients: `python packaging/studies/build_crowd_coefficients.py FOLDER`.

FOLDER holds a CSV file of matches for each league, grounds.csv and cases.json. No crowd of the league
seasons listed in cases.json is used, so that they can judge the result. It takes about seven minutes.
"""

import sys
from pathlib import Path

import msgspec
from crowd_study.fitting import first_coefficients, improved, with_true_ranges
from crowd_study.trials import all_trials, drawn

from manager_desk.engine.attendance.model import COEFFICIENTS_FILE

# The trials in each step, and how far it goes. Short steps at the end average out the luck of the draws.
STEPS = (*[(1200, 1.0)] * 5, (5000, 1.0), (10_000, 1.0), (10_000, 0.6), (10_000, 0.4))
RANGE_TRIALS = 6000


def main(folder: Path) -> None:
    trials = all_trials(folder)
    coefficients = first_coefficients(trials[0].past)
    for seed, (count, rate) in enumerate(STEPS, 1):
        print(f"Step {seed} of {len(STEPS)}", flush=True)
        coefficients = improved(coefficients, drawn(trials, count, seed), rate)
    coefficients = with_true_ranges(coefficients, drawn(trials, RANGE_TRIALS, 0))
    COEFFICIENTS_FILE.write_bytes(msgspec.json.format(msgspec.json.encode(coefficients)) + b"\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
