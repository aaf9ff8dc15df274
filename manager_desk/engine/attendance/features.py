"""A club's home matches, each with what was known about it on the morning of the match."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from manager_desk.engine.attendance.cups import cup_features
from manager_desk.engine.attendance.days_off import calendar_features
from manager_desk.engine.attendance.form import form_features
from manager_desk.engine.attendance.grounds import ground_features
from manager_desk.engine.attendance.other_clubs import ordinary_crowd, other_clubs_features
from manager_desk.engine.attendance.seasons import season_features
from manager_desk.engine.attendance.trailing_sums import TrailingSums, day_numbers
from manager_desk.engine.league.matches import club_log
from manager_desk.engine.tables import GROUNDS


@dataclass(frozen=True)
class MatchFeatures:
    """An array for each feature, in order of date. Indexing picks matches."""

    match: np.ndarray  # the label in the matches table
    day: np.ndarray  # since 1970
    year: np.ndarray  # in which the season began
    hour: np.ndarray  # of the kick-off
    holiday: np.ndarray
    working: np.ndarray  # neither a holiday nor the country's weekend
    rest: np.ndarray  # days since the last home match
    opponent: np.ndarray  # a hash of the name
    closed: np.ndarray
    restricted: np.ndarray
    crowd: np.ndarray  # blank if unknown, or no guide to others
    last_five: np.ndarray  # the mean of those crowds
    last_season: np.ndarray

    cup: np.ndarray
    major_cup: np.ndarray  # a national or continental one
    minor_cup: np.ndarray  # any other that has a name
    competition: np.ndarray  # a hash of the name
    cup_run: np.ndarray  # the rounds already played in it
    play_off: np.ndarray
    final: np.ndarray
    friendly: np.ndarray

    venue: np.ndarray  # a hash of the name
    moved: np.ndarray  # it is not the ground that the club plays at in those weeks
    capacity: np.ndarray
    km: np.ndarray
    opponent_size: np.ndarray  # the log of the visitors' capacity over the median club's

    progress: np.ndarray  # the share of the season gone
    opener: np.ndarray
    finale: np.ndarray  # 1 for the last home match, a half for the one before it, and so on
    tier: np.ndarray
    level: np.ndarray  # divisions climbed since the first match
    climb: np.ndarray  # 1 in the season after promotion, −1 after relegation

    own_form: np.ndarray  # the share of this season's points, less par
    opponent_form: np.ndarray
    run: np.ndarray  # the same, over the last five matches
    own_matches: np.ndarray  # league matches earlier in the season
    opponent_matches: np.ndarray
    unplayed: np.ndarray  # those of the club's that have no result yet
    own_ratio: np.ndarray  # the paper's points won ÷ points possible
    opponent_ratio: np.ndarray
    own_standing: np.ndarray  # form in earlier seasons
    opponent_standing: np.ndarray
    opponent_dropped: np.ndarray  # 1 if just relegated, −1 if just promoted
    opponent_known: np.ndarray  # from 0 to 1, by how many of its results are loaded

    visitor_lift: np.ndarray  # the lift that the visitors give to other clubs' crowds
    visitor_lift_known: np.ndarray  # from 0 to 1, by how many of those visits are loaded
    opponent_following: np.ndarray  # the log of the visitors' home crowd over the league's
    weekday_elsewhere: np.ndarray  # other clubs' lift on this weekday
    date_elsewhere: np.ndarray  # at this time of earlier years
    lately_elsewhere: np.ndarray  # and in the last fortnight

    def __len__(self) -> int:
        return len(self.day)

    def __getitem__(self, rows: np.ndarray | slice | list[int]) -> "MatchFeatures":
        return MatchFeatures(*(values[rows] for values in vars(self).values()))

    @property
    def weekday(self) -> np.ndarray:
        """Monday is 0."""
        return (self.day + 3) % 7

    @property
    def counted(self) -> "MatchFeatures":
        """Those whose crowd is a guide to others."""
        return self[self.crowd > 0]

    @property
    def league(self) -> "MatchFeatures":
        return self[~(self.cup | self.play_off | self.friendly)]

    @property
    def ordinary(self) -> "MatchFeatures":
        """The league matches at the usual ground, or failing those, the nearest thing to them."""
        league = self.league or self
        return league[~league.moved] or league

    def in_division(self, steps: np.ndarray | int, climb: int) -> "MatchFeatures":
        """As if played that many divisions higher, in a season that began with that `climb`."""
        climbs = np.full(len(self), climb)
        return replace(self, level=self.level + steps, tier=self.tier - steps, climb=climbs)

    def among(self, matches: pd.Index | list[int]) -> "MatchFeatures":
        """The matches with these labels, in this order."""
        return self[pd.Index(self.match).get_indexer(pd.Index(matches))]


def home_matches(tidy: pd.DataFrame, club: str) -> pd.DataFrame:
    """Those that were or will be staged, each once."""
    homes = tidy[(tidy.home == club) & ~tidy.status.isin(["postponed", "awarded"])]
    return homes.drop_duplicates(["date", "away"])


def match_features(
    tidy: pd.DataFrame,
    club: str,
    grounds: pd.DataFrame | None = None,
    country: str | None = None,
    climbs: Mapping[int, int] | None = None,
) -> MatchFeatures:
    """The club's `home_matches`. A match's features use earlier days and the fixture list, and no more.

    `climbs` gives the `climb` of any season for which it is known, by its first year.
    """
    homes = home_matches(tidy, club)
    tidy = tidy[tidy.status != "postponed"].drop_duplicates(["date", "home", "away"])
    day = day_numbers(homes.date)
    year = homes.year.to_numpy()
    crowd = np.where(ordinary_crowd(homes), homes.attendance, np.nan)
    league_crowd = np.where(homes.kind == "league", crowd, np.nan)
    last_five = TrailingSums(0 * day, day, crowd).mean_before(0 * day, day, last=5)
    log = club_log(tidy, club)
    seasons = season_features(log, homes, climbs or {})
    return MatchFeatures(
        match=homes.index.to_numpy(),
        day=day,
        year=year,
        hour=np.array([_hour(time) for time in homes.kickoff], float),
        rest=np.diff(day, prepend=day[:1] - 100),
        opponent=pd.util.hash_array(homes.away.to_numpy(object), categorize=False),
        closed=(homes.special == "closed doors").to_numpy(),
        restricted=(homes.special == "restricted").to_numpy(),
        crowd=crowd,
        last_five=last_five,
        last_season=TrailingSums(year, day, league_crowd).mean_before(year - 1, day, last_five),
        **ground_features(homes, GROUNDS.conform(pd.DataFrame() if grounds is None else grounds), club),
        **calendar_features(homes.date, country),
        **cup_features(log, homes),
        **seasons,
        **form_features(tidy, homes, seasons["tier"]),
        **other_clubs_features(tidy, homes, club),
    )


def _hour(time: object) -> float:
    hours, _, minutes = str(time).partition(":")
    return int(hours) + int(minutes[:2]) / 60 if hours.isdecimal() and minutes[:2].isdecimal() else np.nan
