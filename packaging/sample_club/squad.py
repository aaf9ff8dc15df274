"""The sample club's players, their earlier marks, who is out, and a scouting list."""

import numpy as np
import pandas as pd

from manager_desk.engine.squad.football import ALL_MARKS, KEEPER, first_roles
from manager_desk.engine.squad.imputation import relevant_marks, role_distributions
from manager_desk.engine.tables import MARKS, SUMMARY_MARKS
from manager_desk.records.absences import ABSENCES
from manager_desk.records.players import PAST_MARKS, PLAYERS
from manager_desk.storage.change import Change
from sample_club.league import RIVALS, TODAY

POSITIONS = (
    *("GK", "GK", "GK", "RB,RWB", "RB", "CB", "CB", "CB,RB", "CB,CDM", "LB,LWB", "CDM,CM", "CDM", "CM"),
    *("CM,CAM", "CM", "CAM,CM", "RM,RW", "RW,RM", "LM,LW", "LW,ST", "CF,CAM", "ST", "ST", "ST,CF", "ST"),
)
FIRST_NAMES = (
    *("Alfie", "Ben", "Callum", "Dan", "Eli", "Femi", "Gareth", "Harvey", "Idris", "Jamie", "Kofi", "Lewis"),
    *("Marcus", "Niall", "Owen", "Piotr", "Reece", "Sam", "Theo", "Vinnie", "Will", "Yusuf", "Zak", "Tom"),
    "Joe",
)
STEMS = (
    *("Ash", "Brad", "Cal", "Dun", "El", "Fen", "Gar", "Hal"),
    *("Ken", "Lang", "Mar", "Nor", "Pem", "Rad", "Wen"),
)
ENDINGS = ("by", "cott", "dale", "ford", "ham", "low", "more", "rick", "stow", "ton", "well", "wick")
WEEKLY_WAGES = 7500
SCOUTED = 150
USUAL_RATING = 56
MONTHS_SINCE_MARKED = (17, 12, 5)  # each pre-season and midwinter


def invent(change: Change, random: np.random.Generator) -> None:
    names = random.choice(
        [stem + ending for stem in STEMS for ending in ENDINGS], len(POSITIONS) + SCOUTED, False
    )
    squad = _players(np.array(POSITIONS), names[: len(POSITIONS)], random)
    pay = WEEKLY_WAGES / squad.wage.sum()
    squad["wage"] = (squad.wage * pay / 5).round() * 5
    squad["joined"] = [pd.Timestamp(TODAY.year - years, 7, 1) for years in random.integers(1, 5, len(squad))]
    # The coach likes a worker, which gives Learn my eye something to find.
    liking = 0.12 * (squad.stamina + squad.aggression - 2 * squad.overall).where(squad.positions != KEEPER, 0)
    squad["overall"] = (squad.overall + liking + random.normal(0, 1, len(squad))).round()
    squad.index = pd.Index(change.add(PLAYERS, squad))
    change.add(PAST_MARKS, pd.concat([_earlier(squad, months, random) for months in MONTHS_SINCE_MARKED]))
    change.add(ABSENCES, _absences(squad))

    pool = _players(random.choice(POSITIONS, SCOUTED), names[len(POSITIONS) :], random)
    glimpsed = (random.random(SCOUTED) < 0.4) & (pool.positions != KEEPER)
    pool.loc[glimpsed, [mark for mark in MARKS if mark not in SUMMARY_MARKS]] = np.nan
    pool["wage"] = (pool.wage * pay / 10).round() * 10
    is_contracted = np.arange(SCOUTED) % 3 == 0
    pool["value"] = (pool.wage * 12).round(-2).where(is_contracted)
    pool["contract_ends"] = pd.Series(pd.Timestamp(TODAY.year + 1, 6, 30), pool.index).where(is_contracted)
    change.add(
        PLAYERS, pool.drop(columns="overall").assign(pool="scouted", club=random.choice(RIVALS, SCOUTED))
    )


def _players(positions: np.ndarray, surnames: np.ndarray, random: np.random.Generator) -> pd.DataFrame:
    age = random.triangular(17, 24, 36, len(positions))
    ability = USUAL_RATING + 2 - 0.08 * (age - 27) ** 2 + random.normal(0, 3.5, len(positions))
    marks = [
        _marks(first_roles(listed)[0], level, random)
        for listed, level in zip(positions, ability, strict=True)
    ]
    first_names = random.permutation(np.resize(FIRST_NAMES, len(positions)))
    return pd.DataFrame(marks, columns=ALL_MARKS).assign(
        name=[f"{first} {last}" for first, last in zip(first_names, surnames, strict=True)],
        positions=positions,
        born=(TODAY - pd.to_timedelta(age * 365.25, "D")).normalize(),
        wage=np.exp(0.08 * ability + 0.02 * age + random.normal(0, 0.2, len(positions))),
        marked_on=TODAY - pd.Timedelta(days=14),
    )


def _marks(role: str, ability: float, random: np.random.Generator) -> np.ndarray:
    """A draw from what is typical of the position, given that overall mark."""
    mean, root = role_distributions()[role]
    drawn = mean + random.normal(size=len(root)) @ root
    with_overall = root.T @ root[:, -1]
    marks = drawn + (ability - drawn[-1]) * with_overall / with_overall[-1]
    return np.where(relevant_marks(role), marks.clip(8, 92).round(), np.nan)


def _earlier(squad: pd.DataFrame, months: int, random: np.random.Generator) -> pd.DataFrame:
    """The young have been improving and the old declining."""
    day = TODAY - pd.DateOffset(months=months)
    then = squad[squad.joined <= day]
    yearly = 0.4 * (28 - (TODAY - then.born).dt.days / 365.25)
    marks = then[ALL_MARKS].sub(yearly * months / 12 + random.normal(0, 0.7, len(then)), axis="index")
    return marks.round().clip(1, 99).assign(player_id=then.index, marked_on=day)


def _absences(squad: pd.DataFrame) -> pd.DataFrame:
    best = squad.groupby("positions").overall.idxmax()
    return pd.DataFrame(
        {
            "player_id": best[["ST", "RW,RM", "LM,LW"]].to_numpy(),
            "reason": ["injured", "cup-tied", "working"],
            "since": TODAY - pd.to_timedelta([9, 60, 0], "D"),
            "back": TODAY + pd.to_timedelta([24, 150, None], "D"),
            "pattern": [None, None, "midweek matches"],
        }
    )
