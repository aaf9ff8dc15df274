"""What other clubs' crowds say about an opponent and a day, where they are loaded."""

import numpy as np
import pandas as pd

from manager_desk.engine.attendance.trailing_sums import TrailingSums, day_numbers
from manager_desk.engine.tables import LARGEST_CROWD

YEAR = 365
HOST_MATCHES = 15  # a host's usual crowd is the mean of this many, about a season's worth
LARGEST_LIFT = 0.8  # in logs; beyond this a crowd says more about a ban or a typing error than a visitor
# Each mean is shrunk as if it also held this many ordinary crowds.
PRIOR_VISITS = 4
PRIOR_DAYS = 30


def ordinary_crowd(matches: pd.DataFrame) -> pd.Series:
    """Which matches have a crowd that is a guide to others."""
    return matches.attendance.between(1, LARGEST_CROWD) & matches.special.isna()


def other_clubs_features(tidy: pd.DataFrame, homes: pd.DataFrame, club: str) -> dict[str, np.ndarray]:
    """The features that rest on a crowd's lift: its log less that of its host's usual crowd."""
    counted = ordinary_crowd(tidy) & (tidy.kind == "league") & (tidy.home != club)
    others = tidy.loc[counted, ["date", "home", "away", "attendance"]]
    names = np.concatenate([side.to_numpy(object) for side in (others.home, others.away, homes.away)])
    hosts, visitors, opponents = np.split(pd.factorize(names)[0], [len(others), 2 * len(others)])
    days = day_numbers(others.date)
    day = day_numbers(homes.date)
    crowds = np.log(others.attendance.to_numpy())
    gates = TrailingSums(hosts, days, crowds)
    lift = crowds - gates.mean_before(hosts, days, span=YEAR, last=HOST_MATCHES)
    lift[np.abs(lift) > LARGEST_LIFT] = np.nan
    visits = TrailingSums(visitors, days, lift)
    league = TrailingSums(0 * days, days, lift)
    everyone = 0 * day
    drift = league.mean_before(everyone, day, 0, PRIOR_DAYS, span=2 * YEAR)
    weekdays = TrailingSums(days % 7, days, lift).mean_before(day % 7, day, drift, PRIOR_DAYS, span=3 * YEAR)
    fortnights = [league.mean_before(everyone, day + 7 - ago * YEAR, 0, 10, span=15) for ago in (1, 2, 3)]
    visit_count = visits.before(opponents, day, span=2 * YEAR)[1]
    typical = TrailingSums(0 * days, days, crowds).mean_before(everyone, day, span=YEAR)
    return {
        "visitor_lift": visits.mean_before(opponents, day, drift, PRIOR_VISITS, span=2 * YEAR) - drift,
        "visitor_lift_known": visit_count / (visit_count + PRIOR_VISITS),
        "opponent_following": np.nan_to_num(gates.mean_before(opponents, day, span=YEAR) - typical),
        "weekday_elsewhere": weekdays - drift,
        "date_elsewhere": np.mean(fortnights, axis=0),
        "lately_elsewhere": league.mean_before(everyone, day, 0, 10, span=15),
    }
