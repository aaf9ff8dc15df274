"""The Team sheet page: the side, everyone who is not in it, and what the manager can change."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from manager_desk.controllers.answers import Headline
from manager_desk.controllers.squad.differences import changes_from_last, changes_to_best
from manager_desk.controllers.squad.picking import Picking
from manager_desk.controllers.squad.team import (
    TeamSheet,
    chances_in_words,
    team_headline,
    team_message,
    team_sheet,
)
from manager_desk.controllers.squad.wording import told_apart
from manager_desk.engine.appearances import ELEVEN
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.squad.football import BENCH, FORMATIONS
from manager_desk.engine.squad.lineup import PositionFit
from manager_desk.engine.squad.ranking import RankingBasis
from manager_desk.engine.squad.ratings import RATING
from manager_desk.engine.squad.recent_form import RECENT_FORM
from manager_desk.queries.own_log import coming_fixtures, is_to_come, next_match_id, own_log
from manager_desk.queries.squad.assessment import assess
from manager_desk.queries.squad.ranking import ranking
from manager_desk.queries.squad.recent import latest_starts, recent_form
from manager_desk.queries.squad.selection import pins_for, selection
from manager_desk.queries.squad.team import available_for, dresser, last_side, saved_sides, team_for
from manager_desk.records.club import Club, remembered
from manager_desk.records.players import PLAYERS
from manager_desk.records.squad import Judging

PICKS = Table(
    "team",
    (
        Column("place"),
        Column("shirt", Kind.INTEGER, "No.", "Type a player's own number", low=0, high=PLAYERS["shirt"].high),
        Column("name"),
        RATING,
        RECENT_FORM["adjustment"],
        Column("starts", label="Recent starts", help="In the latest matches whose line-ups are recorded"),
        Column("note"),
    ),
    "player",
)
_FIT_NOTES = {PositionFit.NATURAL: "", PositionFit.NEIGHBOURING: "Covering"}


@dataclass(frozen=True)
class TeamView:
    team: TeamSheet
    headline: Headline
    chances: str
    table: Table  # those of PICKS that the side is picked by
    rows: pd.DataFrame  # by player
    picking: Picking
    from_last: str
    to_best: str
    message: str
    is_to_come: bool
    matches: dict[int | None, str]
    formations: dict[str | None, str]
    formation: str | None  # as chosen
    keep_positions: bool

    def swaps(self, player: int) -> dict[str, tuple[int, int]]:
        """The arguments of `Picking.swap`, by whom it is with. A starter is offered the reserves first."""
        shirts = self.team.shirts
        worn = self.picking.side.players
        names = told_apart(shirts.place.fillna(BENCH) + ": " + shirts.name.fillna("nobody"))
        swaps = [(name, (player, shirt)) for shirt, name in enumerate(names) if worn[shirt] != player]
        if player in worn:
            rest = told_apart(self.rows.name[self.rows.place.isna()])
            swaps += [
                (name, (other, worn.index(player))) for other, name in zip(rest.index, rest, strict=True)
            ]
        first = ELEVEN - 1 if player in worn[:ELEVEN] else 0
        return dict(swaps[first:] + swaps[:first])


def team_page(club: Club, match_id: int | None) -> TeamView:
    """For that match if it is on offer, or else for the next."""
    matches = _match_names(club)
    match_id = match_id if match_id and match_id in matches else next_match_id(club)
    team = team_sheet(club, match_id)
    chosen = selection(club)
    picking = Picking(
        match=match_id,
        today=club.desk.today,
        side=team_for(club, match_id).side,
        is_saved=team.saved,
        last=last_side(club, match_id),
        available=available_for(club, match_id),
        out=team.out,
        pins=pins_for(club, match_id).places,
        bench=chosen.bench,
        dress=dresser(club),
    )
    is_chosen = team.saved or picking.pins or chosen.formation in FORMATIONS
    return TeamView(
        team=team,
        headline=team_headline(club, team),
        chances=chances_in_words(club, match_id),
        table=_columns(club),
        rows=_rows(club, team, picking),
        picking=picking,
        from_last=changes_from_last(club, match_id, team.out),
        to_best=changes_to_best(club, match_id),
        message=team_message(club, team),
        is_to_come=is_to_come(club, match_id),
        matches=matches,
        formations={
            None: "Usual formation" if ranking(club).basis is RankingBasis.RECORD else "Best formation",
            **{name: name for name in FORMATIONS},
        },
        formation=team.formation if is_chosen else None,
        keep_positions=club.document(Judging).keep_positions,
    )


def _match_names(club: Club) -> dict[int | None, str]:
    """The coming matches, and then past ones that have a sheet."""
    saved = saved_sides(club)
    coming = coming_fixtures(club).index.tolist()
    names = _all_match_names(club)
    past = [match for match in reversed(names) if match in saved and match not in coming]
    named: dict[int | None, str] = {} if coming else {None: "No fixture is listed"}
    return named | {
        match: f"{names[match]} (saved)" if match in saved else names[match] for match in coming + past
    }


@remembered
def _all_match_names(club: Club) -> dict[int, str]:
    log = own_log(club)
    day = club.formats.day
    today = club.today
    rows = zip(log.index, log.date, log.opponent, strict=True)
    return {match: f"{day(date, year=date < today)}: {opponent}" for match, date, opponent in rows}


def _columns(club: Club) -> Table:
    by_marks = ["rating", "adjustment"] if len(recent_form(club)) else ["rating"]
    grounds = {RankingBasis.MARKS: by_marks, RankingBasis.RECORD: ["starts"], RankingBasis.POSITIONS: []}[
        ranking(club).basis
    ]
    return PICKS.only("place", "shirt", "name", *grounds, "note")


def _rows(club: Club, team: TeamSheet, picking: Picking) -> pd.DataFrame:
    """The side, then the others who could play, then those who cannot."""
    everyone = assess(club).everyone
    worn = team.shirts.dropna(subset=["player_id", "name"])
    worn = worn.set_index(worn.player_id.astype(int))
    available = picking.available
    at_best = np.where(available.fit == PositionFit.NATURAL, available.value, -np.inf).max(axis=1)
    rest = [
        player for player in available.ids[np.argsort(-at_best, kind="stable")] if player not in worn.index
    ]
    out = [player for player in team.out if player not in worn.index]
    others = everyone[["name", "shirt", "rating"]].loc[rest + out]
    ids = worn.index.append(others.index)
    starts = latest_starts(club).reindex(columns=ids, fill_value=0)
    notes = _notes(team, picking)
    return pd.DataFrame(
        {
            "place": [*worn.place.fillna(BENCH), *[None] * len(rest), *["Out"] * len(out)],
            "shirt": [*worn.number, *others.shirt],
            "name": [*worn.name, *others.name],
            "rating": [*worn.rating, *others.rating],
            "adjustment": recent_form(club).adjustment.reindex(ids),
            "starts": [_starts_text(starts[player]) for player in ids],
            "note": [notes.get(player) for player in ids],
            "tone": ["warning" if player in team.doubtful else None for player in worn.index]
            + ["muted"] * len(rest)
            + ["bad"] * len(out),
        },
        ids,
    )


def _starts_text(starts: pd.Series) -> str:
    """A range, where the record does not always say who started."""
    fewest = (starts == 1).sum()
    most = (starts > 0).sum()
    count = f"{fewest}–{most}" if fewest < most else fewest
    return f"{count} of {len(starts)}"


def _notes(team: TeamSheet, picking: Picking) -> dict[int, str]:
    available = picking.available
    fits = {who: available.at(who, at)[1] for at, who in picking.side.picks.items() if who in available.ids}
    kinds = (
        dict.fromkeys(team.shirts.player_id[team.shirts.captain], "Captain"),
        dict.fromkeys(picking.pins, "Pinned"),
        {player: _FIT_NOTES.get(fit, "Out of position") for player, fit in fits.items()},
        team.doubtful,
        team.out,
    )
    players = {player for notes in kinds for player in notes}
    return {player: ", ".join(filter(None, (notes.get(player) for notes in kinds))) for player in players}
