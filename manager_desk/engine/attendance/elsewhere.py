"""What other clubs' crowds say about an opponent and a day, where they are loaded."""

import numpy as np
import pandas as pd

from manager_desk.engine.attendance.tally import Tally, day_numbers
from manager_desk.engine.tables import LARGEST_CROWD

YEAR = 365
HOST_MATCHES = 15  # a host's usual crowd is the mean of this many, about a season's worth
WILDEST_LIFT = 0.8  # in logs; beyond this a crowd says more about a ban or a typing error than a visitor
PRIOR_VISITS, PRIOR_DAYS = 4, 30  # so many ordinary crowds are added before any mean is believed


def ordinary_crowd(matches: pd.DataFrame) -> pd.Series:
    """Which matches have a crowd that is a guide to others."""
    return matches.attendance.between(1, LARGEST_CROWD) & matches.special.isna()


def seen_elsewhere(tidy: pd.DataFrame, homes: pd.DataFrame, club: str) -> dict[str, np.ndarray]:
    """The fields of `Occasions` that rest on a crowd's lift: its log less that of its host's usual one."""
    counted = ordinary_crowd(tidy) & (tidy.kind == "league") & (tidy.home != club)
    others = tidy.loc[counted, ["date", "home", "away", "attendance"]]
    names = np.concatenate([side.to_numpy(object) for side in (others.home, others.away, homes.away)])
    hosts, visitors, rivals = np.split(pd.factorize(names)[0], [len(others), 2 * len(others)])
    days, day = day_numbers(others.date), day_numbers(homes.date)
    crowds = np.log(others.attendance.to_numpy())
    gates = Tally(hosts, days, crowds)
    lift = crowds - gates.mean_before(hosts, days, span=YEAR, last=HOST_MATCHES)
    lift[np.abs(lift) > WILDEST_LIFT] = np.nan
    visits = Tally(visitors, days, lift)
    league, everyone = Tally(0 * days, days, lift), 0 * day
    drift = league.mean_before(everyone, day, 0, PRIOR_DAYS, span=2 * YEAR)
    weekdays = Tally(days % 7, days, lift).mean_before(day % 7, day, drift, PRIOR_DAYS, span=3 * YEAR)
    fortnights = [league.mean_before(everyone, day + 7 - ago * YEAR, 0, 10, span=15) for ago in (1, 2, 3)]
    visit_count = visits.before(rivals, day, span=2 * YEAR)[1]
    typical = Tally(0 * days, days, crowds).mean_before(everyone, day, span=YEAR)
    return {
        "pull": visits.mean_before(rivals, day, drift, PRIOR_VISITS, span=2 * YEAR) - drift,
        "pull_known": visit_count / (visit_count + PRIOR_VISITS),
        "rival_following": np.nan_to_num(gates.mean_before(rivals, day, span=YEAR) - typical),
        "weekday_elsewhere": weekdays - drift,
        "date_elsewhere": np.mean(fortnights, axis=0),
        "lately_elsewhere": league.mean_before(everyone, day, 0, 10, span=15),
    }
