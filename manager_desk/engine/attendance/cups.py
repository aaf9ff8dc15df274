"""Which cup or play-off each home match belongs to, and how far the club has come in it."""

import re
import tomllib
from functools import cache, lru_cache

import numpy as np
import pandas as pd

from manager_desk.engine.attendance.trailing_sums import day_numbers
from manager_desk.engine.names import name_key
from manager_desk.shipped import RESOURCES

CUPS_FILE = RESOURCES / "attendance" / "cups.toml"
LONGEST_RUN = 5  # ties. A longer list under one name is a group stage
_FINAL = re.compile(r"(?<!semi )(?<!quarter )\bfinale?\b| f $")


def cup_features(log: pd.DataFrame, homes: pd.DataFrame) -> dict[str, np.ndarray]:
    """The fields of `MatchFeatures` that tell one competition from another. `log` is the club's matches."""
    cup = (homes.kind == "cup").to_numpy()
    play_off = (homes.kind == "play-off").to_numpy()
    names = [_words(name) for name in homes.competition.to_numpy(object)]
    rounds = [_words(name) for name in homes["round"].to_numpy(object)]
    major = np.array([_major_cup(name) for name in names], object)
    is_major = cup & (major != "")
    is_named = homes.competition.notna().to_numpy()
    is_final = [
        bool(_FINAL.search(name) or _FINAL.search(stage)) for name, stage in zip(names, rounds, strict=True)
    ]
    return {
        "cup": cup,
        "major_cup": is_major,
        "minor_cup": cup & is_named & ~is_major,
        "competition": pd.util.hash_array(
            np.where(is_major, major, np.array(names, object)), categorize=False
        ),
        "cup_run": cup * is_named * _earlier_opponents(log[log.kind == "cup"], homes),
        "play_off": play_off,
        "final": (cup | play_off) & np.array(is_final, bool),
        "friendly": (homes.kind == "friendly").to_numpy(),
    }


def _earlier_opponents(ties: pd.DataFrame, homes: pd.DataFrame) -> np.ndarray:
    """How many other sides the club has already met in that season's competition."""
    firsts = ties.drop_duplicates(["competition_id", "opponent"])
    same_cup = homes.competition_id.to_numpy()[:, None] == firsts.competition_id.to_numpy()
    earlier = day_numbers(homes.date)[:, None] > day_numbers(firsts.date)
    others = homes.away.to_numpy(object)[:, None] != firsts.opponent.to_numpy(object)
    return np.minimum((same_cup & earlier & others).sum(axis=1), LONGEST_RUN)


@lru_cache(maxsize=1000)
def _words(name: object) -> str:
    """Without case, accents or punctuation, and with a space on either side of every word."""
    words = re.findall(r"\w+", name.replace(".", "")) if isinstance(name, str) else []
    return f" {' '.join(map(name_key, words))} "


@lru_cache(maxsize=1000)
def _major_cup(name: str) -> str:
    """The phrase that marks it as one, or a blank."""
    phrases = _phrases()
    if any(phrase in name for phrase in phrases["minor"]):
        return ""
    return next((phrase for phrase in phrases["major"] if phrase in name), "")


@cache
def _phrases() -> dict[str, list[str]]:
    listed = tomllib.loads(CUPS_FILE.read_text(encoding="utf-8"))
    return {kind: [_words(phrase) for phrase in phrases] for kind, phrases in listed.items()}
