"""How the match chances and the ranges of final points would have done, knowing only the past."""

import numpy as np
import pandas as pd

from manager_desk.engine.interval import QUANTILES_80
from manager_desk.engine.league.goals import bookmakers_chances, ranked_probability_score
from manager_desk.engine.league.results import RESULTS, match_chances
from manager_desk.engine.league.rules import LeagueRules
from manager_desk.engine.league.season import season_so_far
from manager_desk.engine.league.simulation import SEASONS, play
from manager_desk.engine.league.standings import Results, add_results, clubs_in
from manager_desk.engine.league.strengths import ODDS, Strengths

USUAL_CHANCES = (0.45, 0.26, 0.29)  # of league matches at large: what one would say knowing neither side


def past_chances(tidy: pd.DataFrame) -> pd.DataFrame:
    """For each result: the chances given on its day with all odds hidden, and the `margin`.

    `error`, `usual_error` and `bookmakers_error` are ranked probability scores.
    """
    counts = tidy.played & (tidy.kind != "friendly")
    played = tidy[counts]
    chances = match_chances(_without_odds(tidy))[counts].to_numpy()
    margin = (played.home_goals - played.away_goals).to_numpy()
    return pd.DataFrame(chances, played.index, RESULTS).assign(
        margin=margin,
        error=ranked_probability_score(chances, margin),
        usual_error=ranked_probability_score(np.array([USUAL_CHANCES]), margin),
        bookmakers_error=ranked_probability_score(bookmakers_chances(played[ODDS].to_numpy()), margin),
    )


def half_way_ranges(
    tidy: pd.DataFrame, matches: pd.DataFrame, rules: LeagueRules, seasons: int = SEASONS
) -> pd.DataFrame:
    """For each club of a finished division: `low` and `high` (80%) from half-way, and final `points`."""
    matches = matches[matches.played]
    day = matches.date.iloc[len(matches) // 2]
    strengths = Strengths(clubs_in(tidy))
    strengths.follow(_without_odds(tidy[tidy.date < day]), day)
    rest = _without_odds(matches[matches.date >= day])
    known = matches.assign(played=matches.date < day, outcome=matches.outcome.where(matches.date < day))
    season = season_so_far(known, matches.home.iloc[0], rules)
    low, high = np.quantile(season.finish(play(strengths, rest, 0, seasons))[0], QUANTILES_80, axis=1)
    points = add_results(season.table, Results.played(rest), rules)["points"][:, 0]
    return pd.DataFrame({"low": low, "high": high, "points": points}, season.table.index)


def _without_odds(matches: pd.DataFrame) -> pd.DataFrame:
    return matches.assign(**dict.fromkeys(ODDS, np.nan))
