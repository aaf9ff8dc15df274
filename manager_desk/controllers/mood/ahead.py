"""The mood after the next match, and over the coming fixtures."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from manager_desk.charts.canvas import Chart
from manager_desk.charts.mood.scale import titled
from manager_desk.charts.mood.timeline import timeline_chart
from manager_desk.controllers.answers import Figure, Headline
from manager_desk.controllers.league.matches import opponent_and_place
from manager_desk.controllers.mood.model import has_recent_votes, in_words, match_names, played_moods, tracker
from manager_desk.controllers.mood.now import mood_figure
from manager_desk.controllers.mood.seasons import mood_sheet
from manager_desk.controllers.sections import Sheet
from manager_desk.engine.columns import Column
from manager_desk.engine.league.matches import fixtures_from
from manager_desk.engine.tables import MOODS
from manager_desk.errors import NeedsData
from manager_desk.formats import roughly
from manager_desk.queries.league.chances import score_chances, simulated_results
from manager_desk.records.club import Club, remembered

FIXTURES_AHEAD = 8
MATCHES_BEHIND = 4
SEED = 7


@dataclass(frozen=True)
class Ahead:
    headline: Headline
    chart: Chart
    sheet: Sheet


def mood_draws(club: Club, fixture_ids: Sequence[int] | pd.Index, margins: np.ndarray) -> np.ndarray:
    """Fixtures × moods: the six chances after each fixture, averaged over the draws.

    `margins` is draws × fixtures, of the club's goals less its opponents'. Fixtures are in date order.
    """
    fitted = tracker(club)
    return fitted.model.after(fitted.fans.log.loc[list(fixture_ids)], np.asarray(margins, float))


def coming_fixtures(club: Club) -> pd.DataFrame:
    return fixtures_from(tracker(club).fans.log, club.today).head(FIXTURES_AHEAD)


@remembered
def likely_path(club: Club) -> pd.DataFrame:
    """The mood after each coming fixture, over the season outlook's simulated results."""
    coming = coming_fixtures(club)
    simulated = simulated_results(club).of(club.name)
    league = dict(zip(simulated.fixtures.index, simulated.margins(club.name).T, strict=True))
    random = np.random.default_rng(SEED)
    margins = []
    for match_id, match in coming.iterrows():
        if match_id not in league:  # a cup tie or a friendly
            goals, chances = _margin_chances(club, match)
            league[match_id] = random.choice(goals, len(simulated.home_goals), p=chances)
        margins.append(league[match_id])
    path = pd.DataFrame(mood_draws(club, coming.index, np.transpose(margins)), coming.index, MOODS)
    names = match_names(coming)
    path = path.assign(date=coming.date, opponent=coming.opponent, match=names, label=names, played=False)
    return in_words(path.assign(letter=np.where(coming.at_home, "H", "A"), from_votes=has_recent_votes(club)))


def next_match_mood(club: Club) -> Ahead:
    coming = coming_fixtures(club)
    if coming.empty:
        raise NeedsData("Add the coming fixtures to see how each result would go down.", "matches")
    match = coming.iloc[0]
    path = likely_path(club)
    figures = _outcomes(club, match)
    _, win, _, defeat = (figure.value.lower() for figure in figures)
    effect = f"the mood should be {win} " + (
        "whatever the result" if win == defeat else f"after a win, and {defeat} after a defeat"
    )
    when = club.formats.day(match.date, weekday=True, year=False)
    sentence = titled(f"{opponent_and_place(match)} on {when}: {effect}", has_recent_votes(club))
    behind = [played_moods(club).tail(MATCHES_BEHIND)] if len(tracker(club).fans.days) else []
    shown = pd.concat([*behind, path])
    shown["from_votes"] &= has_recent_votes(club)
    chart = timeline_chart("The likely path over the coming fixtures", shown)
    sheet = mood_sheet("Mood after each coming fixture", path, Column("match", label="Opponent"))
    return Ahead(Headline(f"{sentence}.", figures), chart, sheet)


def _outcomes(club: Club, match: pd.Series) -> tuple[Figure, ...]:
    rout = tracker(club).fans.settings.rout
    goals, chances = _margin_chances(club, match)
    moods = np.vstack([mood_draws(club, [match.name], np.array([[margin]])) for margin in goals])
    outcomes = {
        f"After a win by {rout} or more": goals >= rout,
        "After a closer win": (goals > 0) & (goals < rout),
        "After a draw": goals == 0,
        "After a defeat": goals < 0,
    }
    figures = []
    for label, happens in outcomes.items():
        mood = mood_figure(club, label, np.average(moods[happens], axis=0, weights=chances[happens]))
        figures.append(replace(mood, note=_odds_of(club, chances[happens].sum())))
    return tuple(figures)


def _odds_of(club: Club, chance: float) -> str:
    if has_recent_votes(club):
        return f"chance of that result: {club.formats.chance(chance)}"
    if chance >= 0.15:
        return f"happens about {min(round(10 * chance), 9)} times in 10"
    return f"happens about once in {roughly(1 / chance, 1):.0f}" if chance >= 0.01 else "hardly ever happens"


def _margin_chances(club: Club, match: pd.Series) -> tuple[np.ndarray, np.ndarray]:
    """Each goal difference that the club may have in that match, and its chance."""
    grid = score_chances(club, match.name)
    goals = np.arange(1 - len(grid), len(grid))
    chances = np.array([np.trace(grid.T if match.at_home else grid, margin) for margin in goals])
    return goals, chances / chances.sum()
