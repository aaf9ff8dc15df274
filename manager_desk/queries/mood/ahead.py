"""The mood after the next match, and over the coming fixtures."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from manager_desk.engine.league.matches import fixtures_from
from manager_desk.engine.mood.outcomes import MarginChances, MoodAfter, ResultKind, TieTerms, moods_by_result
from manager_desk.engine.mood.scale import MOOD_CHANCES
from manager_desk.queries.league.chances import score_chances, simulated_results
from manager_desk.queries.league.cup_terms import cup_terms
from manager_desk.queries.league.ties import season_ties
from manager_desk.queries.mood.tracking import tracker
from manager_desk.records.club import Club, remembered

FIXTURES_AHEAD = 8
SEED = 7


def mood_draws(club: Club, fixture_ids: Sequence[int] | pd.Index, margins: np.ndarray) -> np.ndarray:
    """Fixtures × moods: the standing mood's six chances after each fixture, averaged over the draws.

    `margins` is draws × fixtures, of the club's goals less its opponents'. Fixtures are in date order.
    """
    fitted = tracker(club)
    return fitted.standing_after(fitted.fans.log.loc[list(fixture_ids)], np.asarray(margins, float))


def coming_fixtures(club: Club) -> pd.DataFrame:
    """The next few rows of `fans_log`."""
    return fixtures_from(tracker(club).fans.log, club.today).head(FIXTURES_AHEAD)


@remembered
def likely_path(club: Club) -> pd.DataFrame:
    """The `coming_fixtures` with MOOD_CHANCES, over the outlook's simulated results."""
    coming = coming_fixtures(club)
    simulated = simulated_results(club).of(club.name)
    margins = dict(zip(simulated.fixtures.index, simulated.margins(club.name).T, strict=True))
    random = np.random.default_rng(SEED)
    for match_id in coming.index:
        if match_id not in margins:  # a cup tie or a friendly
            margins[match_id] = _margin_chances(club, match_id).draws(len(simulated.home_goals), random)
    chances = mood_draws(club, coming.index, np.transpose([margins[match_id] for match_id in coming.index]))
    path = pd.DataFrame(chances, coming.index, MOOD_CHANCES.names)
    return coming.join(path)


def next_match_moods(club: Club) -> dict[ResultKind, MoodAfter]:
    """There must be a coming fixture."""
    fixture = coming_fixtures(club).head(1)
    match_id = fixture.index[0]
    terms = _tie_terms(club, match_id, fixture.season.iloc[0])
    return moods_by_result(tracker(club), fixture, _margin_chances(club, match_id), terms)


def _tie_terms(club: Club, match_id: int, season: str) -> TieTerms | None:
    """None unless it is the last match of a knockout tie."""
    for competition_id, ties in season_ties(club, season).items():
        for tie in ties:
            if match_id == tie.matches.index[-1] and not tie.is_group:
                after_a_draw = cup_terms(club).after_a_draw.get(competition_id)
                return TieTerms(tie.lead, after_a_draw == "replay" and len(tie.matches) == 1)
    return None


def _margin_chances(club: Club, match_id: int) -> MarginChances:
    return MarginChances.of(score_chances(club, match_id), at_home=tracker(club).fans.log.at_home[match_id])
