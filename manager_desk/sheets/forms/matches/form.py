"""Reading a sheet of matches, once its columns are known."""

import re
from functools import reduce

import pandas as pd

from manager_desk.engine.league.matches import KICKS
from manager_desk.engine.league.rounds import is_round
from manager_desk.engine.tables import MATCHES
from manager_desk.sheets import vocabulary
from manager_desk.sheets.cells.dates import clock_in
from manager_desk.sheets.cells.fixtures import read_fixture, split_competition
from manager_desk.sheets.cells.scores import status_in
from manager_desk.sheets.cells.text import Cell, is_wording, read_flag, text_of
from manager_desk.sheets.days import read_days
from manager_desk.sheets.figures import read_counts, read_figures
from manager_desk.sheets.forms.form import Form, read_plainly
from manager_desk.sheets.forms.matches.columns import ROLES, complete, evidence, is_complete
from manager_desk.sheets.forms.matches.gates import MONEY, read_gates
from manager_desk.sheets.forms.matches.players import read_players
from manager_desk.sheets.forms.matches.results import read_results
from manager_desk.sheets.forms.matches.sides import leave_out_byes, leave_out_other_events, read_sides
from manager_desk.sheets.forms.matches.winners import read_deciders, read_winners
from manager_desk.sheets.forms.playing.headings import days_of, read_heading
from manager_desk.sheets.forms.playing.squares import take_totals_beneath
from manager_desk.sheets.forms.totals import take_totals
from manager_desk.sheets.sheet import Sheet, part

# football-data.co.uk numbers England's and Scotland's divisions from 0, and other countries' from 1.
_DIVISION = re.compile(r"(?:E|SC)([0-3])|(?:D|I|SP|F|N|B|P|T|G)([12])")
_CUP_AND_REST = re.compile(
    r"(.+ (?:cup|trophy|vase|shield|play[- ]?offs?))[,:]? (?:[-–] )?(.+)", re.IGNORECASE
)
_PLAIN = (
    *("kickoff", "season", "competition", "kind", "round", "tier", "advanced", "decided", *KICKS),
    *("paying", "special", "venue", "capacity"),
    *("odds_home", "odds_draw", "odds_away", "bets_home", "bets_away"),
)
_UNDATED_SHARE = 0.3  # with more blank dates than this, each day is written once, above its matches


def _read(sheet: Sheet) -> pd.DataFrame:
    headings = sheet.take_headings()
    players_totals = take_totals_beneath(sheet)
    if not sheet.is_exported:
        take_totals(sheet, _figures, "date", "home", "opponent", "fixture")
    dates = _written_days(sheet, headings) if "date" in sheet else _days_in_fixtures(sheet)
    if not sheet.is_exported:
        leave_out_byes(sheet)
        leave_out_other_events(sheet)
    matches = read_plainly(sheet, _PLAIN).assign(date=dates[sheet.rows])
    matches = matches.reindex(columns=MATCHES.names).astype(dict.fromkeys(MATCHES.names[1:], object))
    at_home = read_sides(sheet, matches)
    margins = read_results(sheet, matches, at_home)
    read_gates(sheet, matches)
    matches["kickoff"] = matches["kickoff"].fillna(sheet.parse("date", clock_in))
    matches["status"] = sheet.parse("status", lambda cell: status_in(text_of(cell))).fillna(matches["status"])
    if not sheet.is_exported:
        _read_between_the_lines(sheet, matches)
        _blank_placeholders(sheet, matches)
        read_winners(sheet, matches, margins, at_home)
        read_deciders(sheet, matches)
        read_players(sheet, matches, at_home, players_totals)
    return matches


def _written_days(sheet: Sheet, headings: pd.Series) -> pd.Series:
    dates = read_days(sheet, "date", sheet.text("season").fillna(headings[sheet.rows]))
    undated = sheet.cells("date") == ""
    if undated.mean() > _UNDATED_SHARE:
        dates = dates.fillna(dates.ffill()[undated])
    return dates


def _days_in_fixtures(sheet: Sheet) -> pd.Series:
    """Each row is the next match against its opponent: at home, unless the sheet says otherwise."""
    cells = zip(sheet.cells("opponent"), sheet.cells("place"), strict=True)
    headings = [read_heading(each) for each in cells]
    found = days_of(sheet, [each._replace(place=each.place or "home") for each in headings])
    days = pd.Series(found, sheet.rows, "datetime64[us]")
    sheet.leave_out(days.isna(), "opponent", "There is no date, and the fixtures have no such match.")
    return days


def _figures(sheet: Sheet) -> dict[int, pd.Series]:
    """The columns that a row of totals may add up."""
    counts = [column for role in ("attendance", "paying", "tickets") for column in sheet.columns(role)]
    money = [column for role in MONEY for column in sheet.columns(role)]
    return {c: read_counts(sheet, c) for c in counts} | {c: read_figures(sheet, c) for c in money}


def _blank_placeholders(sheet: Sheet, matches: pd.DataFrame) -> None:
    """Many sites show 0-0, and a crowd of 0, for a match that has not been played."""

    def says_unplayed(cell: Cell) -> bool:
        return (
            vocabulary.meaning("unplayed", text_of(cell)) is not None
            or status_in(text_of(cell)) == "postponed"
        )

    unplayed = sheet.parse("is_played", read_flag).eq(False) | (matches["status"] == "postponed")
    unplayed |= _mentioned(sheet, "unplayed", "status").notna()
    for role in ("notes", "outcome"):
        unplayed |= sheet.parse(role, says_unplayed).eq(True)
    is_goalless = (matches["home_goals"] == 0) & (matches["away_goals"] == 0)
    matches.loc[is_goalless & (unplayed | (matches["status"] == "awarded")), ["home_goals", "away_goals"]] = (
        None
    )
    for name in ("attendance", *MONEY):
        matches[name] = matches[name].mask(unplayed & (matches[name] == 0))


def _read_between_the_lines(sheet: Sheet, matches: pd.DataFrame) -> None:
    """Closed doors, postponements, cups and tiers, where other columns give them away."""
    special = matches["special"].fillna(_mentioned(sheet, "special", "attendance", "notes", "status"))
    matches["special"] = special
    matches.loc[matches["attendance"].isna() & (special == "closed doors"), "attendance"] = 0
    labels = part(sheet.parse("fixture", read_fixture), 3)
    labels = labels.fillna(part(sheet.parse("opponent", split_competition), 1))
    called_off = labels.map(status_in, na_action="ignore")
    is_competition = called_off.isna() & labels.map(_is_competition, na_action="ignore").eq(True)
    matches["competition"] = matches["competition"].fillna(labels.where(is_competition))
    # "Postponed from 3 May", or any such note beside a score, is about an earlier date.
    noted = sheet.parse("notes", _status_noted).fillna(called_off)
    noted = noted.where(matches["home_goals"].isna() | (noted == "awarded"))
    matches["status"] = matches["status"].fillna(noted)
    codes = sheet.parse("competition", lambda cell: vocabulary.meaning("kind_code", text_of(cell)))
    kind = _mentioned(sheet, "kind", "competition", "round").fillna(codes)
    kind = kind.fillna(labels.map(lambda label: vocabulary.mention("kind", label), na_action="ignore"))
    matches["kind"] = matches["kind"].fillna(kind.where(kind != "league"))
    _split_rounds(sheet, matches)
    matches["tier"] = matches["tier"].fillna(sheet.parse("competition", _tier))


def _split_rounds(sheet: Sheet, matches: pd.DataFrame) -> None:
    """A club's log may write "FA Cup 1Q" and "FA Cup 2Q", which are rounds of one competition."""
    found = sheet.parse("competition", _cup_and_round)
    found = found[found.notna() & matches["round"].isna()]
    matches.loc[found.index, "competition"] = part(found, 0)
    matches.loc[found.index, "round"] = part(found, 1)


def _cup_and_round(cell: Cell) -> tuple[str, str] | None:
    found = _CUP_AND_REST.fullmatch(text_of(cell)[:100])
    if not found or not is_round(found[2]):
        return None
    return found[1], re.sub(r"^\((.*)\)$", r"\1", found[2])


def _is_competition(label: str) -> bool:
    return vocabulary.mention("kind", label) is not None


def _status_noted(cell: Cell) -> str | None:
    status = status_in(text_of(cell))
    return status if status == "awarded" or not re.search(r"\d", text_of(cell)) else None


def _mentioned(sheet: Sheet, group: str, *roles: str) -> pd.Series:
    """The meaning that the first of those columns to mention one gives each row."""

    def mention(cell: Cell) -> str | None:
        return vocabulary.mention(group, text_of(cell)) if is_wording(cell) else None

    return reduce(pd.Series.fillna, (sheet.parse(role, mention) for role in roles))


def _tier(cell: Cell) -> int | None:
    found = _DIVISION.fullmatch(text_of(cell))
    return None if not found else int(found[1]) + 1 if found[1] else int(found[2])


FORM = Form(
    MATCHES, ROLES, "a date and both sides, or a date and an opponent", is_complete, _read, complete, evidence
)
