"""A shoot-out's score, which goes with who went through and how."""

from dataclasses import replace

import pandas as pd

from manager_desk.engine.league.matches import KICKS, SCORE
from manager_desk.engine.tables import MATCHES
from manager_desk.errors import BadValue
from manager_desk.formats import is_blank
from manager_desk.storage.change import Record

OUR_KICKS_FIRST = tuple(
    replace(MATCHES["home_kicks"], name=name, label=label, help="The kicks scored in the shoot-out")
    for name, label in (("kicks_for", "Our penalties"), ("kicks_against", "Their penalties"))
)
_NO_WINNER = {"advanced": None, "decided": None}
_NO_KICKS = dict.fromkeys(KICKS)


def kicks_for_and_against(match: pd.Series) -> dict[str, float]:
    """A form's values for `OUR_KICKS_FIRST`, from a row of a `club_log`."""
    kicks = match[KICKS].tolist()[:: 1 if match.at_home else -1]
    return {column.name: each for column, each in zip(OUR_KICKS_FIRST, kicks, strict=True)}


def kick_cells(match: pd.Series, values: Record) -> Record:
    """The reverse of `kicks_for_and_against`. Both may be blank, but not one, and they cannot be level."""
    ours, theirs = kicks = [values[column.name] for column in OUR_KICKS_FIRST]
    if kicks.count(None) == 1:
        raise BadValue("Give both sides' penalties.", OUR_KICKS_FIRST[kicks.index(None)].name)
    if ours is not None and ours == theirs:
        raise BadValue("A shoot-out cannot end level.", OUR_KICKS_FIRST[0].name)
    return dict(zip(KICKS, kicks if match.at_home else kicks[::-1], strict=True))


def with_shoot_out(match: Record, typed: Record) -> Record:
    """The cells typed over a match, with whatever else must change for its shoot-out to agree with them."""
    now = {**match, **typed}

    def is_changed(*names: str) -> bool:
        return any(
            name in typed and not is_blank(match.get(name)) and typed[name] != match[name] for name in names
        )

    if typed.keys() & set(KICKS) and not any(is_blank(now.get(name)) for name in KICKS):
        home, away = (now[name] for name in KICKS)
        winner = now.get("home" if home > away else "away")
        return {**typed, **(_NO_WINNER if home == away else {"advanced": winner, "decided": "penalties"})}
    if is_changed(*SCORE) and match.get("decided") == "penalties":  # it went with the old score
        return {**_NO_WINNER, **_NO_KICKS, **typed}
    return {**_NO_KICKS, **typed} if is_changed(*_NO_WINNER) else typed
