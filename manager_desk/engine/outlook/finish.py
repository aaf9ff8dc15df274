"""Each club's final points and position, summed up over the simulated seasons."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.interval import QUANTILES_80, Interval
from manager_desk.engine.league.play_offs import decide_fates
from manager_desk.engine.league.season import LeagueSeason
from manager_desk.engine.league.simulation import Simulation
from manager_desk.engine.league.standings import Results

PLAY_OFFS_FOR = {"promotion": "play-offs", "relegation": "relegation play-offs"}
FINISHES = Table(
    "finishes",
    tuple(
        Column(f"{name}{part}", Kind.NUMBER)
        for name in ("points", "position")
        for part in ("", "_low", "_high", "_mean")  # the first is the median
    ),
)


@dataclass(frozen=True)
class Finish:
    club: str
    clubs: pd.DataFrame  # as FINISHES, indexed by club
    chances: pd.DataFrame  # clubs × positions from 1
    zones: dict[str, np.ndarray]  # the positions in each of the ZONES, or of the "title"
    zone_chances: pd.DataFrame  # clubs × zones; promotion and relegation include the play-offs
    home_play_offs: dict[int, float]  # the chance of hosting an unlisted one, by match day from 0
    path: pd.DataFrame  # the fields of an Interval of the club's own points, by matches played

    @property
    def points(self) -> Interval[float]:
        return Interval(*self.clubs.loc[self.club, ["points", "points_low", "points_high"]])

    @property
    def position(self) -> Interval[float]:
        return Interval(*self.clubs.loc[self.club, ["position", "position_low", "position_high"]])

    @property
    def is_over(self) -> bool:
        """The league, for the club. It may have play-offs, and its rivals may still have matches to play."""
        return len(self.path) == 1

    @property
    def open_play_offs(self) -> str | None:
        """ "promotion" or "relegation", if the club has reached play-offs that are still to decide it."""
        own = self.zone_chances.loc[self.club]
        for prize, zone in PLAY_OFFS_FOR.items():
            if self.is_over and own.get(zone) == 1 and 0 < own.get(prize, 0) < 1:
                return prize
        return None


def summarise_finish(season: LeagueSeason, simulation: Simulation) -> Finish:
    results = simulation.results
    points, positions = season.finish(results, simulation.group_matches)
    figures = np.column_stack([_intervals(points), points.mean(1), _intervals(positions), positions.mean(1)])
    clubs = season.table.index
    counts = np.array([np.bincount(each - 1, minlength=len(clubs)) for each in positions])
    earned = season.rules.points(results.margins(season.club).T).cumsum(axis=0, dtype="int32")
    path = _intervals(np.pad(earned, ((1, 0), (0, 0)))) + season.own.points
    steps = pd.DataFrame(path, int(season.own.played) + np.arange(len(path)), list(Interval._fields))
    if simulation.group_matches is not None:
        steps.loc[season.split_lengths[season.club]] = figures[clubs.get_loc(season.club), :3]
    fates = decide_fates(season, positions, simulation.ratings)
    zones = _zone_places(season)
    outcomes = {
        "title": positions == 1,
        "promotion": fates.promoted,
        "play-offs": fates.in_play_offs,
        "relegation play-offs": fates.in_relegation_play_offs,
        "relegation": fates.relegated,
    }
    shares = {
        zone: each.mean(axis=1)
        for zone, each in outcomes.items()
        if zone in zones or (zone != "title" and each.any())
    }
    return Finish(
        season.club,
        pd.DataFrame(figures, clubs, FINISHES.names),
        pd.DataFrame(counts / positions.shape[1], clubs, range(1, len(clubs) + 1)),
        zones,
        pd.DataFrame(shares, clubs),
        fates.home_matches,
        steps,
    )


def points_so_far(season: LeagueSeason) -> pd.Series:
    """By matches played. It ends on the table's figure, which also counts deductions and unlisted results."""
    margins = Results.played(season.matches).margins(season.club)[0]
    earned = np.r_[0, season.rules.points(margins).cumsum()]
    played = np.arange(-len(margins), 1) + int(season.own.played)
    points = pd.Series(earned - earned[-1] + season.own.points, played)
    is_before_split = season.is_split & (played < season.regular_length) & (played[0] == 0)
    return points.mask(is_before_split, pd.Series(earned, played))


def _zone_places(season: LeagueSeason) -> dict[str, np.ndarray]:
    """Where nobody is promoted, the prize is the title."""
    zones = season.rules.zones(len(season.table))
    places = {zone: np.flatnonzero(zones == zone) + 1 for zone in dict.fromkeys(zones.tolist()) if zone}
    return places if "promotion" in places else {"title": np.array([1]), **places}


def _intervals(values: np.ndarray) -> np.ndarray:
    """The median and the 80% range of each row."""
    return np.quantile(values, (0.5, *QUANTILES_80), axis=1, method="nearest").T
