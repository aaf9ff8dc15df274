"""Whether a match is at home or away, in a club's log that does not say so in as many words."""

import pandas as pd

from manager_desk.formats import counted
from manager_desk.sheets import vocabulary
from manager_desk.sheets.cells.text import is_wording, text_of
from manager_desk.sheets.forms.matches.gates import MONEY
from manager_desk.sheets.forms.playing.labels import is_headed
from manager_desk.sheets.sheet import Sheet

FAIR_SHARE = 0.25  # of a season's matches are at home, at the least, and as many away
_GROUND_ROLES = ("venue", "place")


def guess_places(sheet: Sheet, opponents: pd.Series, days: pd.Series) -> pd.Series:
    """For a log without H and A: by the fixtures, the usual ground or capitals, or all alike."""
    if any(is_headed(sheet.layout, column, "away") for column in sheet.columns("opponent")):
        return pd.Series("home", sheet.rows, dtype=object)  # they are the visitors
    at_home = {"home": pd.Series(True, sheet.rows), "away": pd.Series(False, sheet.rows)}
    choices = {"home": "All at home", "away": "All away"}
    usual = "home" if _is_gate_log(sheet, opponents) else None
    in_capitals = opponents.map(str.isupper, na_action="ignore").eq(True)
    if FAIR_SHARE <= in_capitals.mean() <= 1 - FAIR_SHARE:
        at_home["capitals"] = in_capitals
        choices["capitals"] = "At home if the opponent is in capitals"
        spellings = in_capitals.groupby(opponents.map(vocabulary.key_of, na_action="ignore")).nunique()
        usual = "capitals" if (spellings > 1).any() else usual
    grounds = _grounds(sheet)
    if own := _own_ground(grounds, opponents):
        at_home["ground"] = grounds == own
        choices["ground"] = f"At home if the ground is {own}"
        usual = "ground" if grounds.notna().all() else None
    listed = days.map({match.day: match.place == "home" for match in sheet.context.matches}).astype(object)
    if listed.notna().mean() > 1 / 2:
        at_home["fixtures"] = listed.fillna(True) if listed.dropna().all() else listed
        choices["fixtures"] = "As in the fixtures"
        usual = "fixtures" if usual is None or _is_gate_log(sheet, opponents) else usual
    answer = sheet.ask("place", "No column says home or away. Where are these matches?", choices, usual)
    return at_home[answer].map({True: "home", False: "away"}).astype(object)


def _is_gate_log(sheet: Sheet, opponents: pd.Series) -> bool:
    """Only the hosts keep one. Crowds alone may be a whole season's, if scores or return matches show it."""
    has_scores = "score" in sheet or "goals_for" in sheet
    is_of_crowds = "attendance" in sheet and not has_scores and opponents.dropna().is_unique
    return is_of_crowds or any(role in sheet for role in (*MONEY, "tickets"))


def places_of_grounds(sheet: Sheet, opponents: pd.Series) -> pd.Series:
    """For those opponents' rows, if they have a ground's name where the others have H or A."""
    named = sheet.parse("place", lambda cell: text_of(cell) if _is_ground(text_of(cell)) else None)
    named = named[opponents.dropna().index].dropna()
    if named.empty:
        return named
    question = (
        f"Where others have H or A, {counted(len(named), 'row')} name a ground, such as {named.iloc[0]}."
    )
    if len(named) == 1:
        question = f"Where others have H or A, row {named.index[0]} has “{named.iloc[0]}”."
    choices = {"neutral": "On neutral ground", "home": "At home", "away": "Away"}
    usual = "neutral" if named.nunique() == 1 else None
    return pd.Series(sheet.ask("place", f"{question} Where is that?", choices, usual), named.index)


def _is_ground(text: str) -> bool:
    """Not a slip of the finger, "TBC" or "Postponed"."""
    return len(text) > 3 and is_wording(text) and not vocabulary.mention("status", text)


def _grounds(sheet: Sheet) -> pd.Series:
    """A column headed "Venue" has no role if it holds neither H nor A."""
    keys = {key for role in _GROUND_ROLES for key in (role, *vocabulary.keys("header", role))}
    named = [c for c, spellings in enumerate(sheet.layout.spellings) if spellings & keys]
    return sheet.text(named[0] if named else "venue")


def _own_ground(grounds: pd.Series, opponents: pd.Series) -> str | None:
    """The one ground at which the club meets several opponents, and plays a fair share of its matches."""
    met = opponents.groupby(grounds).nunique().sort_values(ascending=False)
    if len(met) < 2 or met.iloc[0] < 2 * met.iloc[1] or (grounds == met.index[0]).mean() < FAIR_SHARE:
        return None
    return str(met.index[0])
