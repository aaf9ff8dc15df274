"""How well both sides were doing before each home match, as the share of the points that they had won."""

import numpy as np
import pandas as pd

from manager_desk.engine.attendance.trailing_sums import TrailingSums, day_numbers

PAR = 0.455  # the average share of three points, when about a quarter of matches are drawn
PRIOR_MATCHES = 6  # early in a season, earlier seasons count for this many matches
RUN = 5  # matches in a run of form
PAST_SEASONS = (1.0, 0.6, 0.4)  # the weight of each, from the last, in a club's standing
CARRIED_OVER = 0.7  # of a club's standing, to the start of the next season
WELL_KNOWN = 0.5  # a club's own meetings with an opponent leave `opponent_known` below this
_YEARS = 4096  # a club's code and a year make one key


def league_matches(tidy: pd.DataFrame) -> pd.DataFrame:
    """Those that count towards form, played or not."""
    return tidy[(tidy.kind == "league") & (tidy.played | tidy.status.isna())]


def points_share(scored: np.ndarray, conceded: np.ndarray) -> np.ndarray:
    """1 for a win, a third for a draw, 0 for a defeat, and blank for no result."""
    return (scored > conceded) + (scored == conceded) * np.float32(1 / 3) + 0 * scored


def form_features(tidy: pd.DataFrame, homes: pd.DataFrame, tier: np.ndarray) -> dict[str, np.ndarray]:
    """The form features. A match without a result counts as going the way of the others."""
    league = league_matches(tidy)
    sides = [league.home, league.away, homes.home, homes.away]
    codes = pd.factorize(np.concatenate([side.to_numpy(object) for side in sides]))[0] * _YEARS
    keys, ours, theirs = np.split(codes, [2 * len(league), 2 * len(league) + len(homes)])
    keys = keys + np.tile(league.year, 2)
    ours = ours + homes.year.to_numpy()
    theirs = theirs + homes.year.to_numpy()
    days = np.tile(day_numbers(league.date), 2)
    day = day_numbers(homes.date)
    goals = np.concatenate([league.home_goals, league.away_goals])
    share = points_share(goals, np.roll(goals, len(league)))
    points = TrailingSums(keys, days, share - PAR)
    listed = TrailingSums(keys, days, np.ones(len(keys)))
    tiers = TrailingSums(keys, days, np.tile(league.tier, 2))

    def standing(side: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        seasons = [points.before(side - ago, day) for ago in range(1, len(PAST_SEASONS) + 1)]
        total, count = np.tensordot(PAST_SEASONS, seasons, 1)
        return total / (count + PRIOR_MATCHES), count

    def dropped(side: np.ndarray) -> np.ndarray:
        return np.clip(tier - tiers.mean_before(side - 1, day), -1, 1)

    def this_season(side: np.ndarray) -> np.ndarray:
        same_level = np.nan_to_num(dropped(side)) == 0
        return points.mean_before(side, day, CARRIED_OVER * standing(side)[0] * same_level, PRIOR_MATCHES)

    own = this_season(ours)
    opponent_standing, opponent_seen = standing(theirs)
    run_points = TrailingSums(keys, days, np.nan_to_num(share - PAR)).before(ours, day, last=RUN)[0]
    run_unplayed = TrailingSums(keys, days, np.isnan(share).astype(float)).before(ours, day, last=RUN)[0]
    own_matches = listed.before(ours, day)[1]
    own_played = points.before(ours, day)[1]
    opponent_played = points.before(theirs, day)[1]
    return {
        "own_form": own,
        "opponent_form": this_season(theirs),
        "run": (run_points + run_unplayed * own) / RUN,
        "own_matches": own_matches,
        "opponent_matches": listed.before(theirs, day)[1],
        "unplayed": own_matches - own_played,
        "own_ratio": points.mean_before(ours, day, -PAR) + PAR,
        "opponent_ratio": points.mean_before(theirs, day, -PAR) + PAR,
        "own_standing": points.mean_before(ours - 1, day, 0, PRIOR_MATCHES),
        "opponent_standing": opponent_standing,
        "opponent_dropped": np.nan_to_num(dropped(theirs)),
        "opponent_known": 1 - np.exp(-(((opponent_seen + opponent_played) / 12) ** 2)),
    }
