"""Players: EA's and sofifa's data sets, Football Manager's and FBref's exports, and a coach's own sheet."""

from functools import partial, reduce

import numpy as np
import pandas as pd

from manager_desk.engine.tables import MARKS, PLAYERS, SEASON_TOTALS
from manager_desk.sheets import vocabulary
from manager_desk.sheets.cells.nicknames import note_of
from manager_desk.sheets.cells.players import (
    first_names_first,
    is_written_as_name,
    known_positions,
    may_be_name,
    plain_name,
    read_age,
    read_mark,
    read_positions,
)
from manager_desk.sheets.cells.text import Cell, accepts, is_wording, text_of
from manager_desk.sheets.figures import read_figures
from manager_desk.sheets.forms import contracts
from manager_desk.sheets.forms.form import (
    NAMED_SHARE,
    Form,
    Role,
    find_by_values,
    read_plainly,
    roles_of,
    unnamed,
    word_of,
)
from manager_desk.sheets.forms.marks import MARK_ROLES, overall_columns, read_marks
from manager_desk.sheets.forms.non_players import heads_non_players, leave_out_non_players
from manager_desk.sheets.forms.playing.labels import is_headed
from manager_desk.sheets.forms.playing.season_totals import (
    TOTAL_ROLES,
    has_totals,
    read_totals,
    summed_columns,
)
from manager_desk.sheets.forms.totals import take_totals
from manager_desk.sheets.forms.wages import read_wage, wage_column, weekly_wages
from manager_desk.sheets.layout import SAMPLE_ROWS, Layout
from manager_desk.sheets.sheet import Sheet

_ABOUT_A_PLAYER = {"positions", "best_position", "age", "born", "wage", *MARK_ROLES}
_ONLY_A_PLAYERS = {"foot", "status", "weeks_paid", "appearance_money", "goal_money"}
_PLAIN = ("source_id", "born", "age_on", "club", "pool", "joined", "left", "marked_on")

ROLES = {
    "nickname": Role("Nickname", is_wording),
    "surname": Role("Surname", is_wording),
    "first_name": Role("First name", is_wording),
    "other_positions": Role("Other positions", read_positions, many=True),
    **roles_of(PLAYERS),
    "name": Role("Name", is_wording),
    "positions": Role("Positions", known_positions),
    "full_name": Role("Long name", is_wording),
    "best_position": Role("Best position", read_positions),
    "age": Role("Age", read_age),
    "wage": Role("Wage", read_wage),
    "wage_period": Role("What the wage is for", word_of("per")),
    **{name: Role(PLAYERS[name].title, read_mark) for name in ("overall", *MARKS)},
    "tackling": Role("Tackling", read_mark),
    **contracts.ROLES,
    **TOTAL_ROLES,
}


def _complete(layout: Layout, roles: dict[int, str]) -> dict[int, str]:
    roles = _with_lone_nickname_as_name(layout, roles)
    roles = _with_names_settled(layout, _with_short_name(layout, roles))
    is_of_players = any(is_headed(layout, column, "player") for column in roles)
    if not (is_of_players or set(roles.values()) & (_ABOUT_A_PLAYER | _ONLY_A_PLAYERS)):
        roles = {c: role for c, role in roles.items() if role != "contract_ends"}  # sponsors' end too
    if not has_totals(set(roles.values())):
        roles = {column: role for column, role in roles.items() if role not in TOTAL_ROLES}
    others = set(vocabulary.keys("header", "other_positions"))  # a second, and then a third
    roles |= {
        c: "other_positions" for c in unnamed(layout, roles, read_positions) if layout.spellings[c] & others
    }
    for column, role in _short_headers(layout, roles).items():
        if role not in roles.values():
            roles[column] = role
    if set(roles.values()) & _ABOUT_A_PLAYER and "overall" not in roles.values():
        roles |= dict.fromkeys(overall_columns(layout, roles)[:1], "overall")
    if len(set(roles.values()) & _ABOUT_A_PLAYER) > 1 and "surname" not in roles.values():
        find_by_values(layout, roles, "name", may_be_name)
    if roles and "wage" not in roles.values() and (wages := wage_column(layout, roles)) is not None:
        roles[wages] = "wage"
    if "wage" in roles.values():
        find_by_values(layout, roles, "wage_period", word_of("per"))
    if roles and "best_position" not in roles.values():
        find_by_values(layout, roles, "positions", _is_surely_position)
    return roles


def _with_lone_nickname_as_name(layout: Layout, roles: dict[int, str]) -> dict[int, str]:
    others = {column: role for column, role in roles.items() if role != "nickname"}
    if any(role in ("full_name", "first_name") or is_headed(layout, c, "name") for c, role in others.items()):
        return roles
    return dict.fromkeys(roles, "name") | others


def _with_short_name(layout: Layout, roles: dict[int, str]) -> dict[int, str]:
    """Of two columns of names, the shorter is what the club calls its players. The other fills its gaps."""
    if "full_name" in roles.values() and "name" not in roles.values():
        roles = {column: "name" if role == "full_name" else role for column, role in roles.items()}
    keys = {"name", *vocabulary.keys("header", "name")}
    named = [c for c in range(layout.width) if layout.spellings[c] & keys and layout.holds(c, is_wording, 1)]
    named = [c for c in named if roles.get(c) != "nickname"]
    if len(named) < 2 or any(role == "surname" and c not in named for c, role in roles.items()):
        return roles
    short, long = sorted(named, key=lambda c: np.mean([len(text_of(cell)) for cell in layout.samples[c]]))[:2]
    rows = layout.block.cells[layout.at + 1 :][:SAMPLE_ROWS, [short, long]]
    if all(text_of(whole).startswith(f"{text_of(name)} ") for name, whole in rows if name != ""):
        return {c: role for c, role in roles.items() if c not in named} | {long: "name"}  # only first names
    return {c: role for c, role in roles.items() if c not in named} | {short: "name", long: "full_name"}


def _with_names_settled(layout: Layout, roles: dict[int, str]) -> dict[int, str]:
    """Either half of a name, if it stands alone, is the whole. "Name" beside "Surname" may be a half."""
    place = {role: column for column, role in roles.items()}
    if "surname" in place and place.keys().isdisjoint({"first_name", "name"}):
        beside = [c for c in unnamed(layout, roles, may_be_name) if abs(c - place["surname"]) == 1]
        for column in [c for c in beside if vocabulary.mention("given_name", layout.headers[c])][:1]:
            return roles | {column: "first_name"}
    halves = [place[half] for half in ("first_name", "surname") if half in place]
    if len(halves) == 1 and "name" not in place:
        return roles | {halves[0]: "name"}
    if "surname" in place and len(halves) == 1:
        spaced = layout.share(place["name"], lambda cell: " " in text_of(cell))
        return roles | {place["name"]: "first_name"} if spaced < NAMED_SHARE else roles
    return roles


def _short_headers(layout: Layout, roles: dict[int, str]) -> dict[int, str]:
    """The likes of "Fin" and "Sta", which are marks only in each other's company."""
    meant = (vocabulary.meaning("short_header", text_of(header)) for header in layout.own)
    found = {column: role for column, role in enumerate(meant) if role and column not in roles}
    found = {column: role for column, role in found.items() if layout.share(column, read_mark) >= NAMED_SHARE}
    return found if len(set(found.values())) > 1 else {}


def _is_surely_position(cell: Cell) -> bool:
    return len(text_of(cell)) > 1 and bool(read_positions(cell))


def _is_complete(roles: set[str]) -> bool:
    is_about_one = bool(roles & {*_ABOUT_A_PLAYER, *_ONLY_A_PLAYERS, "contract_ends"})
    return bool(roles & {"name", "surname"}) and is_about_one


def _read(sheet: Sheet) -> pd.DataFrame:
    headings = pd.Series(None, sheet.rows, dtype=object)
    left = pd.Series(dtype="datetime64[us]")
    if not sheet.is_exported:
        headings = sheet.take_headings(but=partial(_is_bare_name, sheet))
        take_totals(sheet, _summed, "name", "full_name", "surname")
        left = leave_out_non_players(sheet, headings)
    players = (
        read_plainly(sheet, _PLAIN)
        .join(contracts.read_terms(sheet))
        .assign(
            name=_names(sheet),
            positions=_positions(sheet, headings[sheet.rows]),
            age=sheet.parse("age", read_age, "an age"),
            wage=weekly_wages(sheet),
            **read_marks(sheet),
        )
    )
    if sheet.is_exported:
        return players
    if "nickname" in sheet:
        players = _with_nicknames(players, sheet.text("nickname").astype("str"))
    if left.notna().any():
        players["left"] = players["left"].fillna(left) if "left" in players else left
    if "source_id" in players:
        players["source_id"] = players.source_id.astype("str").str.removesuffix(".0")
    repeated = _repeats(sheet, players)
    sheet.doubt(repeated, "name", "This player is already listed above.", left_out=True)
    players = players[~repeated] if "pool" in sheet else _pooled(sheet, players[~repeated])
    players = contracts.with_asking_fees(sheet, players)
    squad = players.name[players.pool != "scouted"].dropna()
    if has_totals(set(sheet.roles.values())) and len(squad):
        sheet.beside[SEASON_TOTALS] = read_totals(sheet, players.name).loc[squad.index]
    return players


def _is_bare_name(sheet: Sheet, cells: np.ndarray) -> bool:
    """Headings start at the left edge, so a name further in is a player of whom no more is known."""
    return any(
        column > 0 and is_written_as_name(cells[column]) and not heads_non_players(cells[column])
        for column in sheet.columns("name")
    )


def _summed(sheet: Sheet) -> dict[int, pd.Series]:
    return {column: read_figures(sheet, column) for column in sheet.columns("wage")} | summed_columns(sheet)


def _repeats(sheet: Sheet, players: pd.DataFrame) -> pd.Series:
    """A player is there twice if the name and id are, or the whole row is apart from a running number."""
    namesakes = players.name.duplicated(keep=False)
    cells = pd.DataFrame(sheet.body[namesakes, 1:], sheet.rows[namesakes])
    repeated = cells.duplicated().reindex(sheet.rows, fill_value=False) & players.duplicated()
    if "source_id" in players:
        repeated |= players.duplicated(["source_id", "name"]) & players.source_id.notna()
    return repeated & players.name.notna()


def _names(sheet: Sheet) -> pd.Series:
    names = sheet.text("name").fillna(sheet.text("full_name"))
    if "surname" in sheet and ("first_name" in sheet or "name" not in sheet):
        whole = (sheet.text("first_name").fillna("") + " " + sheet.text("surname").fillna("")).str.strip()
        names = names.fillna(whole.where(whole != ""))
    if sheet.is_exported:
        return names.astype("str")
    return first_names_first(names.map(plain_name, na_action="ignore").astype("str"))


def _with_nicknames(players: pd.DataFrame, nicknames: pd.Series) -> pd.DataFrame:
    """Other sheets go by the surname, so only a nickname that keeps it can stand as the name."""
    names = players.name.fillna(nicknames)
    last_word = r" (\S+)$"
    has_surname = nicknames.str.extract(last_word)[0] == names.str.extract(last_word)[0]
    names = names.mask(has_surname, nicknames)
    noted = nicknames.where(nicknames != names).map(note_of, na_action="ignore").astype("str")
    notes = players.notes.astype("str")
    return players.assign(name=names, notes=(noted + "; " + notes).fillna(noted).fillna(notes))


def _positions(sheet: Sheet, headings: pd.Series) -> pd.Series:
    """The best position first. A player with none takes the heading above."""

    def read(source: str | int) -> pd.Series:
        language = sheet.language(source, "position")
        whole = sheet.parse(source, partial(read_positions, language=language))
        known = sheet.parse(source, partial(known_positions, language=language), "a position")
        sheet.doubt(whole.isna() & known.notna(), source, "Only some of these positions are known.")
        is_wyscout = any(
            vocabulary.mention("wyscout", text_of(cell)) for cell in sheet.cells(source).unique()
        )
        return known.fillna("").replace(r"[LR]CB", "CB", regex=True) if is_wyscout else known.fillna("")

    def joined(first: pd.Series, second: pd.Series) -> pd.Series:
        return (first + "," + second).map(
            lambda codes: ",".join(dict.fromkeys(filter(None, codes.split(","))))
        )

    named = [heading for heading in headings.dropna().unique() if accepts(read_positions, heading)]
    under = headings.map({heading: read_positions(heading, sheet.layout.language) for heading in named})
    main = joined(read("best_position"), read("positions"))
    main = main.where(main != "", under).fillna("")
    return reduce(joined, map(read, sheet.columns("other_positions")), main).replace("", None)


def _pooled(sheet: Sheet, players: pd.DataFrame) -> pd.DataFrame:
    """Which of them are the squad, which are scouted, and which are not wanted."""
    written = players["club"].dropna().unique() if "club" in players else []
    first_spellings = {vocabulary.key_of(club): club for club in reversed(written)}
    spelling = {club: first_spellings[vocabulary.key_of(club)] for club in written}
    players = players.assign(club=players["club"].map(spelling)) if spelling else players
    clubs = {club: club for club in sorted(first_spellings.values())}
    ours = next(filter(sheet.context.is_ours, clubs), None)
    if len(clubs) < 2:
        usual = "scouted" if clubs and not ours and sheet.context.has_squad else "squad"
        choices = {"squad": "Our squad", "scouted": "Players to scout"}
        return players.assign(pool=sheet.ask("pool", "Who are these players?", choices, usual))
    question = "Which club's players are your squad?"
    squad = sheet.ask("squad", question, {"": "None of them", **clubs}, ours or "")
    choices = {"scout": "Keep them to scout", "leave": "Leave them out"}
    if squad and sheet.ask("others", "And the other clubs' players?", choices, "scout") == "leave":
        others = sheet.rows.isin(players.index[players.club != squad])
        sheet.doubt(others, "club", "This player is at another club.", left_out=True)
        players = players[players.club == squad]
    return players.assign(pool=np.where(players.club == squad, "squad", "scouted"))


FORM = Form(
    PLAYERS,
    ROLES,
    "a name, and a position, an age, a wage or a mark",
    _is_complete,
    _read,
    _complete,
    is_of_players=True,
)
