"""The two sides of each match, from two columns, from one, or from an opponent and a place."""

import re
from functools import partial

import pandas as pd

from manager_desk.sheets import vocabulary
from manager_desk.sheets.cells.fixtures import is_bye, is_undecided, other_side, read_fixture, read_opponent
from manager_desk.sheets.cells.text import Cell, read_flag, read_word, text_of
from manager_desk.sheets.forms.matches.places import guess_places, places_of_grounds
from manager_desk.sheets.sheet import Sheet, part

BYE = "A bye is not a match."
UNDECIDED = "One side is still to be decided."
OTHER_EVENT = "This seems to be some other event, and not a match."
NO_FIXTURE = "Your club has no match on this day. Import the fixtures with this sheet."
NEUTRAL = "A match on neutral ground is stored with your club first."
_ONLY_A_DASH = re.compile(r"(?!.* (?:v|vs|versus)\.? ).* [-–—] .*", re.IGNORECASE)


def read_place(cell: Cell, language: str = "en") -> str:
    """From "H", "Away" or "N (Wembley)"."""
    return read_word("place", re.sub(r"(?<=\w) ?\(.*", "", text_of(cell)), language)


def leave_out_byes(sheet: Sheet) -> None:
    """And ties whose sides are not known yet, since neither "Bye" nor "Winner of match 3" is a club."""
    for role in ("home", "away", "opponent", "fixture", "score"):
        if role in sheet:
            sheet.leave_out(sheet.parse(role, _holds_bye).eq(True), role, BYE)
            sheet.leave_out(sheet.parse(role, is_undecided).eq(True) & (role != "score"), role, UNDECIDED)


def leave_out_other_events(sheet: Sheet) -> None:
    """A dash alone does not make a match of "Training - Astro pitch", in a list of one club's matches."""
    if "fixture" not in sheet or "home" in sheet:
        return
    fixtures = sheet.parse("fixture", read_fixture)
    home, away, score = (part(fixtures, number) for number in range(3))
    counts = pd.concat([home, away]).value_counts()
    if counts.empty or counts.iloc[0] <= max(2, fixtures.count() / 2):
        return
    has_dash = sheet.parse("fixture", lambda cell: bool(_ONLY_A_DASH.fullmatch(text_of(cell)))).eq(True)
    opponents = {*home[away == counts.index[0]], *away[home == counts.index[0]], counts.index[0]}
    are_strangers = fixtures.notna() & ~home.isin(opponents) & ~away.isin(opponents)
    is_scored = score.notna() | (sheet.cells("score") != "") | (sheet.cells("home_goals") != "")
    sheet.leave_out(has_dash & are_strangers & ~is_scored, "fixture", OTHER_EVENT)


def _holds_bye(cell: Cell) -> bool:
    return is_bye(cell) or (" " in text_of(cell) and any(map(is_bye, read_fixture(cell)[:2])))


def read_sides(sheet: Sheet, matches: pd.DataFrame) -> pd.Series | None:
    """Fill in the two sides. For one club's log, returns where that club is at home."""
    if "home" in sheet and "away" in sheet:
        matches["home"] = sheet.text("home")
        matches["away"] = sheet.text("away")
        _fill_neutral(sheet, matches)
        return _where_at_home(sheet, matches) if "goals_for" in sheet else None
    if "fixture" in sheet:
        sides = sheet.parse("fixture", read_fixture, "two sides, such as Eastby v Westby")
        matches["home"] = part(sides, 0)
        matches["away"] = part(sides, 1)
        return None
    days = matches["date"]
    opponent, place = (
        _opponents_and_places(sheet, days) if "opponent" in sheet else _from_fixtures(sheet, days)
    )
    own = sheet.text("team")
    sides = sheet.parse("team", _side_alone)
    if own.isna().any() or sides.notna().any():
        question = "The sheet names only opponents. Which club is it for?"
        is_known = sheet.context.club and "club" not in sheet.context.answers
        club = sheet.context.club if is_known else sheet.ask("club", question, {})
        own = sides.map(lambda side: f"{club} {side}".strip(), na_action="ignore").fillna(own).fillna(club)
    at_home = place != "away"
    matches["home"] = own.where(at_home, opponent).where(place.notna())
    matches["away"] = opponent.where(at_home, own)
    return at_home


def _side_alone(cell: Cell) -> str | None:
    """What "Res" or "U18" adds to the club's name. "1st XI" adds nothing, and a club's name is no side."""
    words = [word for word in vocabulary.words_of(text_of(cell)) if word != "team"]
    words = [word for word in words if vocabulary.meaning("club_word", word) != "form"]
    if not words:
        return ""
    return text_of(cell) if all(map(other_side, words)) else None


def _from_fixtures(sheet: Sheet, days: pd.Series) -> tuple[pd.Series, pd.Series]:
    """The opponents and places of a gate log that gives only dates."""
    opponent = days.map({match.day: match.opponent for match in sheet.context.matches}).astype(object)
    place = days.map({match.day: match.place for match in sheet.context.matches}).astype(object)
    sheet.doubt(opponent.isna(), "date", NO_FIXTURE, left_out=True)
    return opponent, place


def _where_at_home(sheet: Sheet, matches: pd.DataFrame) -> pd.Series:
    """The goals for and against are those of the side that is not the opponent."""
    opponent = sheet.text("opponent")
    is_named = (matches["home"] == opponent) | (matches["away"] == opponent)
    return (matches["away"] == opponent).where(is_named, matches["away"] != _own_name(sheet, matches))


def _fill_neutral(sheet: Sheet, matches: pd.DataFrame) -> None:
    """A final has no home side, so a log that names both sides may give only its opponent."""
    opponent = sheet.text("opponent")
    unsided = matches["home"].isna() & matches["away"].isna() & opponent.notna()
    if unsided.any():
        own = _own_name(sheet, matches)
        is_away = _places(sheet) == "away"
        matches.loc[unsided, "home"] = opponent.where(is_away, own)
        matches.loc[unsided, "away"] = opponent.mask(is_away, own)
        sheet.doubt(unsided & ~is_away, "opponent", NEUTRAL)


def _own_name(sheet: Sheet, matches: pd.DataFrame) -> str:
    """The club that plays most often, and is never the opponent."""
    names = pd.concat([matches["home"], matches["away"]])
    counts = names[~names.isin(sheet.text("opponent").dropna())].value_counts()
    return str(counts.index[0]) if len(counts) else sheet.context.club


def _opponents_and_places(sheet: Sheet, days: pd.Series) -> tuple[pd.Series, pd.Series]:
    found = sheet.parse("opponent", partial(read_opponent, language=sheet.language("place", "place")))
    opponent = part(found, 0).where(sheet.text("opponent").notna())
    place = _places(sheet).fillna(part(found, 1))
    if place.isna().all():
        place = guess_places(sheet, opponent, days)
    else:
        place = place.fillna(places_of_grounds(sheet, opponent[place.isna()]))
    source = next((role for role in ("is_home", "is_away") if role in sheet), "place")
    sheet.doubt(opponent.isna(), "opponent", "This names no opponent.", left_out=True)
    sheet.doubt(place.isna() & opponent.notna(), source, "This does not say home or away.", left_out=True)
    sheet.doubt(place == "neutral", "place", NEUTRAL)
    return opponent, place


def _places(sheet: Sheet) -> pd.Series:
    """In a column of ticks alone, a blank is a no."""
    place = sheet.parse("place", partial(read_place, language=sheet.language("place", "place")))
    for role, yes, no in (("is_home", "home", "away"), ("is_away", "away", "home")):
        if role in sheet:
            flags = sheet.parse(role, read_flag)
            if not flags.eq(False).any() and not ("is_home" in sheet and "is_away" in sheet):
                flags = flags.mask(sheet.cells(role) == "", False)
            place = place.fillna(flags.map({True: yes, False: no}))
    return place
