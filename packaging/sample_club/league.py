"""Six and a half seasons of a whole league, with the sample club's takings and costs."""

import numpy as np
import pandas as pd

from manager_desk.engine.league.rules import LeagueRules
from manager_desk.records.league import rule_cells
from manager_desk.records.matches import GROUNDS, MATCHES
from manager_desk.records.seasons.tables import COMPETITIONS
from manager_desk.storage.change import Change

CLUB = "Wrenfield Town"
RIVALS = (
    *("Aldercombe", "Barrowmere Athletic", "Birchwick Rovers", "Caldmoor United", "Dunholt"),
    *("Elverby Town", "Farrowgate", "Glenthorpe City", "Harnsea", "Ivelmouth Wanderers", "Kestlewood"),
    *("Larkhollow Albion", "Marlbeck", "Norrington Vale", "Oxwell Borough", "Pennyford", "Quarrendale"),
    *("Ravensholt Rangers", "Stowmarsh"),
)
CLUBS = np.array([CLUB, *RIVALS])
TODAY = pd.Timestamp("2027-01-04")
YEARS = range(2020, 2027)
USUAL_CROWD = 1350
CAPACITY = 3200
RULES = LeagueRules(promotion_places=1, play_off_places=6, relegation_places=3)
MIDWEEK_ROUNDS = (2, 7, 13, 27, 32)


def invent(change: Change, random: np.random.Generator) -> None:
    places = random.normal(0, 55, (len(CLUBS), 2))  # kilometres north and east of the sample club
    places[:3] = (0, 0), (6, -9), (-17, 12)
    following = USUAL_CROWD * np.exp(np.r_[0, random.normal(-0.1, 0.35, len(RIVALS))])
    capacity = np.r_[CAPACITY, (following[1:] * random.uniform(2.2, 3.4, len(RIVALS))).round(-2)]
    venues = np.array(["Mill Meadow", *(f"{name.split()[0]} Park" for name in RIVALS)])
    degrees = {"latitude": 52.6 + places[:, 0] / 111, "longitude": -1.4 + places[:, 1] / 67}
    change.add(
        GROUNDS, pd.DataFrame({"club": CLUBS, "venue": venues, "capacity": capacity, **degrees}).round(3)
    )
    strength = np.r_[0, random.normal(0, 0.2, len(RIVALS))]
    for year in YEARS:
        strength = 0.7 * strength + random.normal(0, 0.13, len(CLUBS))
        strength[0] = 0.05 * (year - 2023)  # a club on the up
        following *= np.exp(0.1 * strength + random.normal(0.01, 0.03, len(CLUBS)))
        season = _results(_fixtures(year, random), strength, random)
        season["attendance"] = _crowds(season, following, places, random).clip(upper=capacity[season.home])
        if year == 2020:
            season = season.assign(attendance=0, special="closed doors")
        season = _with_takings(season, year, random)
        names = {"home": CLUBS[season.home], "away": CLUBS[season.away], "venue": venues[season.home]}
        season = season.assign(
            **names, season=f"{year}-{year - 1999}", competition="Heartland League", tier=6
        )
        results = ["home_goals", "away_goals", "attendance", "paying", "revenue", "expenses"]
        season.loc[season.date >= TODAY, results] = np.nan
        change.add(MATCHES, season.assign(kind="league"))
    change.update(COMPETITIONS, dict.fromkeys(change.read(COMPETITIONS).index, rule_cells(RULES)))


def _fixtures(year: int, random: np.random.Generator) -> pd.DataFrame:
    """A double round robin by the circle method, on Saturdays and a few Tuesdays."""
    order = random.permutation(len(CLUBS))
    last = len(CLUBS) - 1
    saturday = pd.Timestamp(year, 8, 9) + pd.offsets.Week(weekday=5)
    rows = []
    for number in range(2 * last):
        turn = number % last
        pairs: list[tuple[int, ...]] = [(turn, last) if turn % 2 else (last, turn)]
        pairs += [
            ((turn + k) % last, (turn - k) % last)[:: 1 if k % 2 else -1] for k in range(1, len(CLUBS) // 2)
        ]
        midweek = number in MIDWEEK_ROUNDS
        day = saturday - pd.Timedelta(days=4) if midweek else saturday
        saturday += pd.Timedelta(weeks=0 if midweek else 2 if number in (5, 11, 15, 29) else 1)
        for pair in pairs:
            home, away = order[list(pair if number < last else pair[::-1])]
            rows.append((day, "19:45" if midweek else "15:00", str(number + 1), home, away))
    return pd.DataFrame(rows, columns=["date", "kickoff", "round", "home", "away"])


def _results(season: pd.DataFrame, strength: np.ndarray, random: np.random.Generator) -> pd.DataFrame:
    edge = strength[season.home] - strength[season.away]
    return season.assign(
        home_goals=random.poisson(1.5 * np.exp(edge)), away_goals=random.poisson(1.2 * np.exp(-edge))
    ).astype({"home_goals": float, "away_goals": float})


def _crowds(
    season: pd.DataFrame, following: np.ndarray, places: np.ndarray, random: np.random.Generator
) -> pd.Series:
    form = np.zeros(len(CLUBS))
    interest = []
    results = np.sign(season.home_goals - season.away_goals)
    for home, away, result in zip(season.home, season.away, results, strict=True):
        interest.append(0.3 * form[home] + 0.08 * form[away])
        form[[home, away]] = 0.88 * form[[home, away]] + 0.12 * result * np.array([1, -1])
    distance = np.hypot(*(places[season.home] - places[season.away]).T)
    occasion = (
        0.42 * np.exp(-distance / 35)
        + 0.16 * np.log(following[season.away] / USUAL_CROWD)
        - 0.2 * (season.date.dt.day_of_week < 5)
        + 0.12 * (~season.home.duplicated() | ~season.home.duplicated(keep="last"))
        + 0.17 * ((season.date.dt.month == 12) & (season.date.dt.day > 22))
    )
    weather = random.normal(0, 0.045, len(season))[season["round"].astype(int)]
    luck = 0.065 * random.standard_t(5, len(season))
    return (following[season.home] * np.exp(occasion + interest + weather + luck)).round()


def _with_takings(season: pd.DataFrame, year: int, random: np.random.Generator) -> pd.DataFrame:
    crowd = season.attendance.where((season.home == 0) & (season.attendance > 0))
    prices = 1.04 ** (year - YEARS[-1])
    paying = (crowd - 380 * random.uniform(0.85, 1, len(season))).round()  # the rest hold season tickets
    revenue = 11.6 * prices * paying * random.lognormal(0, 0.04, len(season))
    expenses = (prices * (3900 + 1.15 * crowd) + 0.05 * revenue) * random.lognormal(0, 0.06, len(season))
    return season.assign(paying=paying, revenue=revenue.round(2), expenses=expenses.round(2))
