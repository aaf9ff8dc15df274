"""A club's home matches, each with what was known about it on the morning of the match."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from manager_desk.engine.attendance.days_off import days_off
from manager_desk.engine.attendance.elsewhere import ordinary_crowd, seen_elsewhere
from manager_desk.engine.attendance.form import form_before
from manager_desk.engine.attendance.grounds import places
from manager_desk.engine.attendance.seasons import season_places
from manager_desk.engine.attendance.tally import Tally, day_numbers
from manager_desk.engine.league.matches import club_log
from manager_desk.engine.tables import GROUNDS


@dataclass(frozen=True)
class Occasions:
    """An array for each fact, in order of date. Indexing picks matches."""

    match: np.ndarray  # the label in the matches table
    day: np.ndarray  # since 1970
    year: np.ndarray  # in which the season began
    hour: np.ndarray  # of the kick-off
    holiday: np.ndarray
    working: np.ndarray  # neither a holiday nor the country's weekend
    rest: np.ndarray  # days since the last home match
    cup: np.ndarray
    friendly: np.ndarray
    rival: np.ndarray  # a hash of the name
    closed: np.ndarray
    restricted: np.ndarray
    crowd: np.ndarray  # blank if unknown, or no guide to others
    last_five: np.ndarray  # the mean of those crowds
    last_season: np.ndarray

    venue: np.ndarray  # a hash of the name
    capacity: np.ndarray
    km: np.ndarray
    rival_size: np.ndarray

    progress: np.ndarray  # the share of the season gone
    opener: np.ndarray
    finale: np.ndarray  # 1 for the last home match, a half for the one before it, and so on
    tier: np.ndarray
    level: np.ndarray  # divisions climbed since the first match
    climb: np.ndarray  # 1 in the season after promotion, −1 after relegation

    own_form: np.ndarray  # the share of this season's points, less par
    rival_form: np.ndarray
    run: np.ndarray  # the same, over the last five matches
    own_matches: np.ndarray  # league matches earlier in the season
    rival_matches: np.ndarray
    unplayed: np.ndarray  # those of the club's that have no result yet
    own_ratio: np.ndarray  # the paper's points won ÷ points possible
    rival_ratio: np.ndarray
    own_standing: np.ndarray  # form in earlier seasons
    rival_standing: np.ndarray
    rival_dropped: np.ndarray  # 1 if just relegated, −1 if just promoted
    rival_known: np.ndarray  # from 0 to 1, by how many of its results are loaded

    pull: np.ndarray  # the lift that the visitors give to other clubs' crowds
    pull_known: np.ndarray
    rival_following: np.ndarray
    weekday_elsewhere: np.ndarray
    date_elsewhere: np.ndarray
    lately_elsewhere: np.ndarray

    def __len__(self) -> int:
        return len(self.day)

    def __getitem__(self, rows: np.ndarray | slice | list[int]) -> "Occasions":
        return Occasions(*(values[rows] for values in vars(self).values()))

    @property
    def weekday(self) -> np.ndarray:
        """Monday is 0."""
        return (self.day + 3) % 7

    @property
    def counted(self) -> "Occasions":
        """Those whose crowd is a guide to others."""
        return self[self.crowd > 0]

    @property
    def league(self) -> "Occasions":
        return self[~(self.cup | self.friendly)]

    def among(self, matches: pd.Index) -> "Occasions":
        return self[pd.Index(self.match).get_indexer(matches)]


def home_matches(tidy: pd.DataFrame, club: str) -> pd.DataFrame:
    """Those that were or will be staged, each once."""
    homes = tidy[(tidy.home == club) & ~tidy.status.isin(["postponed", "awarded"])]
    return homes.drop_duplicates(["date", "away"])


def describe(
    tidy: pd.DataFrame, club: str, grounds: pd.DataFrame | None = None, country: str | None = None
) -> Occasions:
    """The club's `home_matches`. Of anything on or after its own day, each knows only the fixture list."""
    homes = home_matches(tidy, club)
    tidy = tidy[tidy.status != "postponed"].drop_duplicates(["date", "home", "away"])
    day, year = day_numbers(homes.date), homes.year.to_numpy()
    crowd = np.where(ordinary_crowd(homes), homes.attendance, np.nan)
    league_crowd = np.where(homes.kind == "league", crowd, np.nan)
    last_five = Tally(0 * day, day, crowd).mean_before(0 * day, day, last=5)
    seasons = season_places(club_log(tidy, club), homes)
    return Occasions(
        match=homes.index.to_numpy(),
        day=day,
        year=year,
        hour=np.array([_hour(time) for time in homes.kickoff], float),
        rest=np.diff(day, prepend=day[:1] - 100),
        cup=(homes.kind == "cup").to_numpy(),
        friendly=(homes.kind == "friendly").to_numpy(),
        rival=pd.util.hash_array(homes.away.to_numpy(object), categorize=False),
        closed=(homes.special == "closed doors").to_numpy(),
        restricted=(homes.special == "restricted").to_numpy(),
        crowd=crowd,
        last_five=last_five,
        last_season=Tally(year, day, league_crowd).mean_before(year - 1, day, last_five),
        **places(homes, GROUNDS.conform(pd.DataFrame() if grounds is None else grounds), club),
        **days_off(homes.date, country),
        **seasons,
        **form_before(tidy, homes, seasons["tier"]),
        **seen_elsewhere(tidy, homes, club),
    )


def _hour(time: object) -> float:
    hours, _, minutes = str(time).partition(":")
    return int(hours) + int(minutes[:2]) / 60 if hours.isdecimal() and minutes[:2].isdecimal() else np.nan
