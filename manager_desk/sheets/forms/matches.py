"""Matches: a league's results, a fixture list, or one club's log of opponents, home and away."""

import re
from functools import partial, reduce

import pandas as pd

from manager_desk.engine.tables import MATCHES
from manager_desk.sheets import vocabulary
from manager_desk.sheets.cells.dates import clock_in, is_whole_date
from manager_desk.sheets.cells.numbers import has_currency, read_count
from manager_desk.sheets.cells.scores import read_goals, read_score, status_in
from manager_desk.sheets.cells.text import Cell, is_wording, text_of
from manager_desk.sheets.days import read_days
from manager_desk.sheets.figures import read_figures
from manager_desk.sheets.forms.form import (
    Form,
    Role,
    find_by_values,
    read_plainly,
    roles_of,
    unnamed,
    word_of,
)
from manager_desk.sheets.forms.results import SCORE_BETWEEN, read_results
from manager_desk.sheets.layout import Layout, accepts
from manager_desk.sheets.sheet import Sheet, part

# football-data.co.uk numbers England's and Scotland's divisions from 0, and other countries' from 1.
_DIVISION = re.compile(r"(?:E|SC)([0-3])|(?:D|I|SP|F|N|B|P|T|G)([12])")
_VERSUS = re.compile(r"\s+(?:v|vs|x|[-–—])\.?\s+", re.IGNORECASE)
_OPPONENT_AND_PLACE = re.compile(r"(?:(vs?\.?|@|at) )?(.+?)(?: ?\((\w+)\))?", re.IGNORECASE)
_BEFORE_OPPONENT = {"v": "home", "@": "away", "a": "away"}  # by its first letter
_MONEY = ("revenue", "expenses")
_PLAIN = (
    *("kickoff", "season", "competition", "kind", "round", "tier", "advanced", "paying", "special", "venue"),
    *("capacity", "odds_home", "odds_draw", "odds_away", "bets_home", "bets_away"),
)


def _two_sides(cell: Cell) -> tuple[str, str]:
    text = text_of(cell)
    home, away = SCORE_BETWEEN.split(text)[::2] if SCORE_BETWEEN.search(text) else _VERSUS.split(text)
    if not (is_wording(home) and is_wording(away)):
        raise ValueError(cell)
    return home, away


def _opponent_and_place(cell: Cell, language: str = "en") -> tuple[str, str | None]:
    """From "Eastby (A)" or "at Eastby"."""
    found = _OPPONENT_AND_PLACE.fullmatch(text_of(cell)[:200])
    if not found:
        raise ValueError(cell)
    prefix, name, suffix = found.groups("")
    if place := vocabulary.meaning("place", suffix, language):
        return name, place
    name = f"{name} ({suffix})" if suffix else name
    return name, _BEFORE_OPPONENT.get(prefix[:1].lower())


def _is_score(cell: Cell) -> bool:
    score = read_score(cell)
    is_versus = cell == "v"  # a capital is a win, in Portuguese or Spanish
    return bool(score.goals or score.as_date) or is_versus or not _is_outcome(cell)


def _is_surely_score(cell: Cell) -> bool:
    return isinstance(cell, str) and bool(read_score(cell).goals)


def _is_outcome(cell: Cell) -> bool:
    return any(vocabulary.meaning(group, text_of(cell)) for group in ("outcome", "winner"))


def _is_name(cell: Cell) -> bool:
    return is_wording(cell) and len(text_of(cell)) > 1 and not vocabulary.meaning("place", text_of(cell))


def _read_crowd(cell: Cell) -> float:
    if isinstance(cell, str) and not accepts(read_count, cell):
        if vocabulary.mention("special", cell) == "closed doors":
            return 0
        cell = re.sub(r"\(.*\)", "", cell[:100])  # "1,204 (86 away)"
    return read_count(cell)


_DECLARED = roles_of(MATCHES)
ROLES = {
    "date": _DECLARED["date"],
    "weekday": Role("Day of the week", word_of("weekday")),
    "place": Role("Home or away", word_of("place")),
    "home": Role("Home", _is_name),
    "away": Role("Away", _is_name),
    "fixture": Role("Both sides (A v B)", _two_sides),
    "opponent": Role("Opponent", _is_name),
    "team": Role("Our own side", _is_name),
    "score": Role("Score (2-1)", _is_score),
    "outcome": Role("Result letter", _is_outcome),
    "goals_for": Role("Our goals", read_goals),
    "goals_against": Role("Their goals", read_goals),
    "notes": Role("Notes"),
}
ROLES |= {name: role for name, role in _DECLARED.items() if name not in ROLES}
ROLES |= {name: ROLES[name]._replace(fits=read_goals) for name in ("home_goals", "away_goals")}
ROLES |= {name: ROLES[name]._replace(many=True) for name in _MONEY}  # the gate and the bar may be added up
ROLES |= {"attendance": Role("Crowd", _read_crowd), "status": Role("Status")}


def _complete(layout: Layout, roles: dict[int, str]) -> dict[int, str]:
    """Find by their values the columns that have no header, or one in unknown words."""
    find_by_values(layout, roles, "date", is_whole_date)
    find_by_values(layout, roles, "weekday", word_of("weekday"))
    if not {"home_goals", "goals_for"} & set(roles.values()):
        find_by_values(layout, roles, "score", _is_surely_score)
    if not {"score", "home_goals", "goals_for"} & set(roles.values()):  # results among fixtures' "v"
        mixed = [c for c in unnamed(layout, roles, _is_score) if layout.share(c, _is_surely_score)]
        roles |= dict.fromkeys(mixed[:1], "score")
    if not {"home", "away", "opponent", "fixture"} & set(roles.values()):
        _find_sides(layout, roles)
    if "opponent" in roles.values():
        find_by_values(layout, roles, "place", word_of("place"))
    else:
        renamed = {"goals_for": "home_goals", "goals_against": "away_goals"}
        roles = {c: r if renamed.get(r) in roles.values() else renamed.get(r, r) for c, r in roles.items()}
    if not {"score", "away_goals", "goals_for"} & set(roles.values()):
        small = unnamed(layout, roles, lambda cell: read_goals(cell)[0] < 20)
        missing = [role for role in ("home_goals", "away_goals") if role not in roles.values()]
        if len(bare := [column for column in small if layout.own[column] == ""]) == len(missing):
            roles |= zip(bare, missing, strict=True)
    return _with_money(layout, _goals_in_the_sides_order(layout, roles))


def _with_money(layout: Layout, roles: dict[int, str]) -> dict[int, str]:
    """ "Gate" is the crowd, but "Gate £" is the takings, and "Ref & costs" are costs."""
    crowd_words = set(vocabulary.keys("header", "attendance")) | {"attendance", "crowd"}
    priced = {
        c for c in range(layout.width) if has_currency(layout.headers[c]) or layout.share(c, _is_priced) > 0.5
    }
    roles = {c: role for c, role in roles.items() if not (role == "attendance" and c in priced)}
    found: dict[str, list[int]] = {"attendance": [], "revenue": [], "expenses": []}
    for column in unnamed(layout, roles, read_count):
        if layout.spellings[column] & crowd_words:
            found["revenue" if column in priced else "attendance"].append(column)
        elif role := _money_role(layout.headers[column]):
            found[role].append(column)
    for role, columns in found.items():
        totals = [column for column in columns if vocabulary.mention("total", layout.headers[column])]
        if role not in roles.values():
            roles |= dict.fromkeys(totals[:1] or (columns if role in _MONEY else columns[:1]), role)
    return roles


def _is_priced(cell: Cell) -> bool:
    return isinstance(cell, str) and has_currency(cell) and accepts(read_count, cell)


def _money_role(header: str) -> str | None:
    """Only a plain word will do, and not in a rate such as "Cost per head"."""
    words = vocabulary.words_of(header)
    sides = {
        "income" if word == "takings" else vocabulary.meaning("side", word) for word in words if len(word) > 3
    }
    roles = [role for side, role in zip(("income", "cost"), _MONEY, strict=True) if side in sides]
    return roles[0] if len(roles) == 1 and "per" not in words else None


def _goals_in_the_sides_order(layout: Layout, roles: dict[int, str]) -> dict[int, str]:
    """Two columns both headed "Goals" follow the sides, and American sheets put the visitors first."""
    at = {role: column for column, role in roles.items()}
    if not {"home", "away", "home_goals", "away_goals"} <= at.keys():
        return roles
    first, second = sorted((at["home_goals"], at["away_goals"]))
    if layout.headers[first] == layout.headers[second] and at["away"] < at["home"]:
        return roles | {first: "away_goals", second: "home_goals"}
    return roles


def _find_sides(layout: Layout, roles: dict[int, str]) -> None:
    find_by_values(layout, roles, "fixture", _two_sides)
    names = unnamed(layout, roles, lambda cell: _is_name(cell) and not accepts(_is_score, cell))
    middle = [column for column, role in roles.items() if role == "score"]
    middle += [c for c in range(layout.width) if layout.share(c, word_of("versus")) == 1]
    if "fixture" in roles.values() or not middle:
        return
    nearest = sorted(sorted(names, key=lambda column: abs(column - middle[0]))[:2])
    if "place" in roles.values() or unnamed(layout, roles, word_of("place")):
        roles |= dict.fromkeys(nearest[:1], "opponent")
    elif len(nearest) == 2:
        roles |= zip(nearest, ("home", "away"), strict=True)


def _is_complete(roles: set[str]) -> bool:
    return "date" in roles and bool({"home", "away"} <= roles or {"opponent", "fixture"} & roles)


def _read(sheet: Sheet) -> pd.DataFrame:
    headings = sheet.take_headings()
    sheet.drop_totals("date")
    seasons = sheet.text("season").fillna(headings[sheet.rows])
    dates = read_days(sheet, "date", seasons)
    undated = sheet.cells("date") == ""
    if undated.mean() > 0.3:  # each day is written once, above its matches
        dates = dates.fillna(dates.ffill()[undated])
    matches = read_plainly(sheet, _PLAIN).assign(date=dates)
    matches = matches.reindex(columns=MATCHES.names).astype(dict.fromkeys(MATCHES.names[1:], object))
    at_home = _read_sides(sheet, matches)
    read_results(sheet, matches, at_home)
    for name in _MONEY:
        parts = {column: read_figures(sheet, column) for column in sheet.columns(name)}
        matches[name] = pd.DataFrame(parts, sheet.rows).sum(axis="columns", min_count=1)
    matches["attendance"] = sheet.parse("attendance", _read_crowd, "a number")
    matches["kickoff"] = matches.kickoff.fillna(sheet.parse("date", clock_in))
    matches["status"] = sheet.parse("status", lambda cell: status_in(text_of(cell))).fillna(matches.status)
    if not sheet.is_exported:
        _read_between_the_lines(sheet, matches)
    return matches


def _read_sides(sheet: Sheet, matches: pd.DataFrame) -> pd.Series | None:
    """Fill in the two sides. For one club's log, returns where that club is at home."""
    if "home" in sheet and "away" in sheet:
        matches["home"], matches["away"] = sheet.text("home"), sheet.text("away")
        return None
    if "fixture" in sheet:
        sides = sheet.parse("fixture", _two_sides, "two sides, such as Eastby v Westby")
        matches["home"], matches["away"] = part(sides, 0), part(sides, 1)
        return None
    opponent, place = _opponents_and_places(sheet)
    own, at_home = sheet.text("team"), place != "away"
    if own.isna().any():
        question = "The sheet names only opponents. Which club is it for?"
        is_known = sheet.context.club and "club" not in sheet.context.answers
        own = own.fillna(sheet.context.club if is_known else sheet.ask("club", question, {}))
    matches["home"] = own.where(at_home, opponent).where(place.notna())
    matches["away"] = opponent.where(at_home, own)
    return at_home


def _opponents_and_places(sheet: Sheet) -> tuple[pd.Series, pd.Series]:
    found = sheet.parse("opponent", partial(_opponent_and_place, language=sheet.language("place", "place")))
    opponent = part(found, 0).where(sheet.text("opponent").notna())
    place = sheet.words("place", "place").fillna(part(found, 1))
    if place.isna().all():
        question = "No column says home or away. Where are these matches?"
        usual = "home" if any(name in sheet for name in _MONEY) else None  # only the hosts take money
        place[:] = sheet.ask("place", question, {"home": "All at home", "away": "All away"}, usual)
    sheet.doubt(opponent.isna(), "opponent", "This names no opponent.", left_out=True)
    sheet.doubt(place.isna() & opponent.notna(), "place", "This does not say home or away.", left_out=True)
    sheet.doubt(place == "neutral", "place", "A match on neutral ground is stored with your club first.")
    return opponent, place


def _read_between_the_lines(sheet: Sheet, matches: pd.DataFrame) -> None:
    """Closed doors, postponements, cups and tiers, where other columns give them away."""
    matches["special"] = matches.special.fillna(_mentioned(sheet, "special", "attendance", "notes", "status"))
    matches.loc[matches.attendance.isna() & (matches.special == "closed doors"), "attendance"] = 0
    # "Postponed from 3 May", or any such note beside a score, is about an earlier date.
    noted = sheet.parse(
        "notes", lambda cell: None if re.search(r"\d", text_of(cell)) else status_in(text_of(cell))
    )
    matches["status"] = matches.status.fillna(noted.where(matches.home_goals.isna() | (noted == "awarded")))
    kind = _mentioned(sheet, "kind", "competition", "round")
    matches["kind"] = matches.kind.fillna(kind.where(kind != "league"))
    matches["tier"] = matches.tier.fillna(sheet.parse("competition", _tier))


def _mentioned(sheet: Sheet, group: str, *roles: str) -> pd.Series:
    """The meaning that the first of those columns to mention one gives each row."""

    def mention(cell: Cell) -> str | None:
        return vocabulary.mention(group, text_of(cell)) if is_wording(cell) else None

    return reduce(pd.Series.fillna, (sheet.parse(role, mention) for role in roles))


def _tier(cell: Cell) -> int | None:
    found = _DIVISION.fullmatch(text_of(cell))
    return None if not found else int(found[1]) + 1 if found[1] else int(found[2])


FORM = Form(
    MATCHES, ROLES, "a date and both sides, or a date and an opponent", _is_complete, _read, _complete
)
