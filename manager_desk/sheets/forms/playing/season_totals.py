"""Each player's totals for a season, as FBref gives them: on a sheet of their own, or beside a squad list."""

import pandas as pd

from manager_desk.engine.league.guessing.seasons import season_name
from manager_desk.engine.tables import SEASON_TOTALS
from manager_desk.sheets.cells.periods import years_in
from manager_desk.sheets.cells.text import Cell, text_of
from manager_desk.sheets.days import recent_years, title_years
from manager_desk.sheets.figures import read_counts
from manager_desk.sheets.forms.form import Form, Role, read_plainly, roles_of
from manager_desk.sheets.forms.playing.appearances import NAME_ROLES
from manager_desk.sheets.forms.playing.labels import with_name_role
from manager_desk.sheets.forms.playing.proofs import read_total, split_total
from manager_desk.sheets.forms.playing.squares import player_names
from manager_desk.sheets.forms.totals import take_totals
from manager_desk.sheets.layout import Layout
from manager_desk.sheets.sheet import Sheet

_DECLARED = roles_of(SEASON_TOTALS)
_COUNTS = ("starts", "minutes", "goals", "assists", "yellow", "red")
TOTAL_ROLES = {
    "apps": Role("Appearances", read_total),
    "sub_apps": Role("Appearances as a substitute", read_total),
    **{name: _DECLARED[name] for name in ("season", *_COUNTS)},
}


def has_totals(roles: set[str]) -> bool:
    return bool(roles & {"apps", "starts"}) and len(roles & TOTAL_ROLES.keys()) > 1


def summed_columns(sheet: Sheet) -> dict[int, pd.Series]:
    """Those that a row of totals adds up. FBref's gives the side's matches and minutes, not the players'."""
    return {c: read_counts(sheet, c) for role in ("goals", "assists", "yellow") for c in sheet.columns(role)}


def read_totals(sheet: Sheet, names: pd.Series) -> pd.DataFrame:
    totals = pd.DataFrame({name: read_counts(sheet, name) for name in _COUNTS}, sheet.rows)
    apps = sheet.parse("apps", read_total, "a number").astype(float)
    from_the_bench = sheet.parse("sub_apps", read_total, "a number").astype(float)
    split = sheet.parse("apps", split_total).dropna()
    if len(split):
        totals["starts"] = totals.starts.fillna(split.str[0].astype(float)).fillna(apps)
    elif "sub_apps" in sheet and "starts" not in sheet:  # beside "Sub", "Apps" are the starts
        totals["starts"] = apps
        apps = apps.add(from_the_bench, fill_value=0)
    totals["played"] = apps.fillna(totals.starts + from_the_bench.fillna(0))
    return totals.assign(player=names, season=_seasons(sheet), competition=sheet.text("competition"))


def _seasons(sheet: Sheet) -> pd.Series | str:
    def named(cell: Cell) -> str:
        years = years_in(text_of(cell))
        return season_name(years[0], calendar=len(years) == 1) if years else text_of(cell)

    if "season" in sheet:
        return sheet.parse("season", named).ffill()
    years = title_years(sheet) or years_in(sheet.layout.block.grid.file_name)
    usual = season_name(years[0], calendar=False) if len(years) == 2 else sheet.context.season
    names = [season_name(year, calendar=each) for each in (False, True) for year in recent_years(sheet)[1:]]
    choices = {name: name for name in (usual, *names) if name}
    return sheet.ask("season", "Which season are these totals for?", choices, usual or None)


def _complete(layout: Layout, roles: dict[int, str]) -> dict[int, str]:
    return with_name_role(layout, roles)


def _read(sheet: Sheet) -> pd.DataFrame:
    if sheet.is_exported:
        return read_plainly(sheet, SEASON_TOTALS.names)
    sheet.take_headings()
    take_totals(sheet, summed_columns, "player", "surname")
    return read_totals(sheet, player_names(sheet))


FORM = Form(
    SEASON_TOTALS,
    {**NAME_ROLES, **TOTAL_ROLES, **{name: _DECLARED[name] for name in ("competition", "played")}},
    "a player, appearances and another total, such as goals",
    lambda roles: (
        bool(roles & {"player", "surname"}) and (has_totals(roles) or {"season", "played"} <= roles)
    ),
    _read,
    _complete,
    is_of_players=True,
)
