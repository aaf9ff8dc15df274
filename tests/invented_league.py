"""Leagues whose true strengths are known."""

import numpy as np
import pandas as pd

FIRST_DAY = pd.Timestamp("2020-08-08")


def invented_league(clubs=12, seasons=1, seed=0, spread=0.25, suffix=""):
    """Double round robins, a round a week. "Club 0" is the strongest and the last is the weakest."""
    random, strength, last = np.random.default_rng(seed), np.linspace(spread, -spread, clubs), clubs - 1
    rows = []
    for season in range(seasons):
        for number in range(2 * last):
            turn = number % last
            day = FIRST_DAY + pd.Timedelta(weeks=52 * season + number * min(1, 40 / (2 * last)))
            pairs = [(turn, last), *(((turn + k) % last, (turn - k) % last) for k in range(1, clubs // 2))]
            for place, pair in enumerate(pairs):
                home, away = pair if (number < last) == bool((place or turn) % 2) else pair[::-1]
                rows.append((day.normalize(), f"{2020 + season}-{21 + season}", home, away))
    matches = pd.DataFrame(rows, columns=["date", "season", "home", "away"])
    lead = 0.14 + strength[matches.home] - strength[matches.away]
    return matches.assign(
        home_goals=random.poisson(1.3 * np.exp(lead)).astype(float),
        away_goals=random.poisson(1.3 * np.exp(-lead)).astype(float),
        attendance=(1500 * random.lognormal(strength[matches.home], 0.12)).round(),
        home="Club " + matches.home.astype(str) + suffix,
        away="Club " + matches.away.astype(str) + suffix,
    )


def up_to(matches, day):
    """With the later results not yet known."""
    known = ("home_goals", "away_goals", "attendance")
    return matches.assign(**{name: matches[name].where(matches.date <= day) for name in known})


def results(*lines):
    """From such as ("A", 2, 1, "B"), a week apart."""
    matches = pd.DataFrame(lines, columns=["home", "home_goals", "away_goals", "away"])
    return matches.assign(date=FIRST_DAY + pd.to_timedelta(7 * matches.index, "D"), season="2020-21")


# Month and day of each half's first and last round. The second half of most is in the next year.
CALENDARS = {
    "England": (("08-10", "12-21"), ("12-26", "05-03")),
    "Austria": (("07-22", "12-10"), ("02-08", "05-27")),
    "Switzerland": (("07-20", "12-15"), ("02-02", "05-25")),
    "Denmark": (("07-14", "12-03"), ("02-25", "05-28")),
    "Poland": (("07-19", "12-14"), ("02-08", "05-24")),
    "Romania": (("07-12", "12-20"), ("02-01", "06-02")),
    "Russia": (("07-15", "11-30"), ("03-08", "05-22")),
    "a Czech county": (("08-10", "11-09"), ("03-22", "06-14")),
    "Sweden": (("04-01", "06-25"), ("07-20", "11-08")),
    "Japan in a World Cup year": (("03-01", "05-17"), ("07-19", "12-06")),
}


def invented_seasons(calendar, clubs=12, meetings=2, seasons=3, turnover=1, seed=0, first_year=2014):
    """Fixtures with their true `season`. Each has its own draw, and `turnover` new clubs. "Club 0" stays."""
    random = np.random.default_rng(seed)
    members = list(range(clubs))
    schedule = invented_league(clubs)
    rounds = schedule.date.rank(method="dense").astype(int).to_numpy() - 1
    rounds = np.concatenate([rounds + turn * (rounds.max() + 1) for turn in range(meetings // 2)])
    sides = np.tile(schedule[["home", "away"]].map(lambda name: int(name[5:])), (meetings // 2, 1))
    frames = []
    for year in range(first_year, first_year + seasons):
        limits = [pd.Timestamp(f"{year}-{day}") for half in calendar for day in half]
        limits = [day if day >= limits[0] else day + pd.DateOffset(years=1) for day in limits]
        lengths = [limits[1] - limits[0], limits[3] - limits[2]]
        count = round((rounds.max() + 1) * lengths[0] / (lengths[0] + lengths[1]))
        days = pd.date_range(*limits[:2], count).append(pd.date_range(*limits[2:], rounds.max() + 1 - count))
        names = np.array([f"Club {number}" for number in random.permutation(members)])[sides]
        season = str(year) if limits[3].year == year else f"{year}-{(year + 1) % 100}"
        frames.append(
            pd.DataFrame({"date": days.normalize()[rounds], "home": names[:, 0], "away": names[:, 1]}).assign(
                season=season
            )
        )
        for place in random.choice(np.arange(1, clubs), turnover, replace=False):
            members[place] = max(members) + 1
    return pd.concat(frames, ignore_index=True)


def invented_county(divisions, clubs=12, seasons=1, ties=0):
    """Divisions that no column names, and `ties` between them. Clubs of the first have no suffix."""
    leagues = [invented_league(clubs, seasons, seed=n, suffix=f" of {n}" * bool(n)) for n in range(divisions)]
    random = np.random.default_rng(0)
    cup = []
    for number in range(ties):
        home, away = (
            leagues[n].home.iloc[random.integers(clubs**2 // 2)] for n in random.permutation(divisions)[:2]
        )
        cup.append((FIRST_DAY + pd.Timedelta(days=3 + 7 * (number % 9)), home, away, 2.0, 1.0))
    cup = pd.DataFrame(cup, columns=["date", "home", "away", "home_goals", "away_goals"])
    matches = pd.concat([*leagues, *[cup] * bool(ties)], ignore_index=True).drop(columns="season")
    return matches.drop_duplicates(["date", "home", "away"])
