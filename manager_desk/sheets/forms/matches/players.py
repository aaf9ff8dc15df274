"""What a sheet of matches says about the club's players: who scored, who played and who had a card."""

import pandas as pd

from manager_desk.engine.tables import APPEARANCES, SCORERS
from manager_desk.sheets.cells.appearances import read_entry
from manager_desk.sheets.cells.scorers import read_scorers
from manager_desk.sheets.cells.text import is_wording
from manager_desk.sheets.forms.form import NAMED_SHARE, Role
from manager_desk.sheets.forms.playing.cards import CARD_ROLES, read_cards, with_card_roles
from manager_desk.sheets.forms.playing.entries import appearances_in
from manager_desk.sheets.forms.playing.grids import PERSON, SHIRT, with_grid_roles
from manager_desk.sheets.forms.playing.labels import is_headed, subject_of
from manager_desk.sheets.forms.playing.line_ups import read_line_ups
from manager_desk.sheets.forms.playing.proofs import prove_by_scores, prove_by_totals
from manager_desk.sheets.forms.playing.scorers import read_scorer_lists
from manager_desk.sheets.forms.playing.squares import with_players_across
from manager_desk.sheets.layout import Layout
from manager_desk.sheets.sheet import Sheet

PLAYER_ROLES = {
    "scorers": Role("Our scorers", read_scorers, many=True, weight=0.3),
    "home_scorers": Role("Home scorers", read_scorers, weight=0.3),
    "away_scorers": Role("Away scorers", read_scorers, weight=0.3),
    **CARD_ROLES,
    PERSON: Role("One player's appearances", read_entry, many=True),
    SHIRT: Role("One shirt's players", is_wording, many=True),
}


def with_player_roles(layout: Layout, roles: dict[int, str]) -> dict[int, str]:
    if "scorers" in roles.values():  # "Scorer 1", "Scorer 2" and so on
        more = [c for c in range(layout.width) if c not in roles and is_headed(layout, c, "scorers")]
        roles = roles | {c: "scorers" for c in more if layout.holds(c, read_scorers, NAMED_SHARE)}
    roles = with_card_roles(layout, roles)
    grid = with_grid_roles(layout, roles, days_down=True)
    return grid if grid and subject_of(layout) != "other" else roles


def read_players(
    sheet: Sheet, matches: pd.DataFrame, at_home: pd.Series | None, totals: pd.DataFrame
) -> None:
    """`at_home` is given for one club's own log. In a list of many clubs' matches, only ours count."""
    if not PLAYER_ROLES.keys() & set(sheet.roles.values()):
        return
    at_home = _where_we_play(sheet, matches) if at_home is None else at_home
    ours = matches.loc[at_home.index]
    ours = ours[(ours.date <= pd.Timestamp(sheet.context.today)) & ours.home.notna()]
    at_home = at_home[ours.index].astype(bool)
    scored = ours.home_goals.where(at_home, ours.away_goals).astype(float)
    club = ours.home.where(at_home, ours.away)
    lists = [
        read_scorer_lists(sheet, role, days, scored)
        for role, days in (
            ("scorers", ours.date),
            ("home_scorers", ours.date[at_home]),
            ("away_scorers", ours.date[~at_home]),
        )
        if role in sheet
    ]
    found = {SCORERS: pd.concat(lists)} if lists else {}
    if SHIRT in sheet:
        found[APPEARANCES] = read_line_ups(sheet, ours.date)
    elif PERSON in sheet:
        found[APPEARANCES] = appearances_in(sheet, with_players_across(sheet, ours.date))
        prove_by_totals(sheet, found[APPEARANCES], totals)
    if len(cards := read_cards(sheet, ours.date)):
        found[APPEARANCES] = pd.concat([found.get(APPEARANCES), cards])
    for table, rows in found.items():
        prove_by_scores(sheet, rows, scored.set_axis(pd.Index(ours.date)))
        sheet.beside[table] = rows.assign(club=club)


def _where_we_play(sheet: Sheet, matches: pd.DataFrame) -> pd.Series:
    """For our matches alone, whether each is at home. A club that is in every match is taken for ours."""
    counts = pd.concat([matches.home, matches.away]).value_counts()
    names = list(filter(sheet.context.is_ours, counts.index)) or list(
        counts.index[counts >= max(2, len(matches))][:1]
    )
    return matches.home.isin(names)[matches.home.isin(names) | matches.away.isin(names)]
