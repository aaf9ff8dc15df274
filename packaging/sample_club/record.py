"""The sample club's contracts, its line-ups of this season and the last, and its training register."""

from typing import cast

import numpy as np
import pandas as pd

from manager_desk.engine.appearances import FULL_MATCH
from manager_desk.engine.league.matches import club_log
from manager_desk.engine.squad.football import KEEPER
from manager_desk.records.absences import ABSENCES
from manager_desk.records.appearances import APPEARANCES, SCORERS
from manager_desk.records.matches import MATCHES
from manager_desk.records.players import PLAYERS
from manager_desk.records.training import TRAINING
from manager_desk.storage.change import Change
from sample_club.league import CLUB, TODAY

SEED = 11
FIRST_DAY = pd.Timestamp(TODAY.year - 2, 7, 1)
SHAPE = {  # a 4-4-2: each place's usual number, and the positions that can fill it, the best suited first
    1: ("GK",),
    2: ("RB", "CB"),
    5: ("CB",),
    6: ("CB", "CDM"),
    3: ("LB", "CB", "RB"),
    7: ("RM", "RW", "CAM"),
    4: ("CDM", "CM"),
    8: ("CM", "CAM"),
    11: ("LM", "LW", "CAM"),
    9: ("ST", "CF"),
    10: ("ST", "CF", "CAM"),
}
SCORING = {"GK": 0, "RB": 0.5, "CB": 1, "LB": 0.5, "CDM": 1, "CM": 2, "ST": 8, "CF": 6}  # the rest: 3.5
SUBSTITUTES = 5
KNOCK_CHANCE = 0.1  # of missing a match
BOOKING_CHANCE = 0.09
MOST_BOOKINGS = 4  # in a season: one short of a ban
OWN_GOAL_CHANCE = 0.04
ASSIST_CHANCE = 0.7
TRAINING_WEEKS = 10


def invent(change: Change) -> None:
    random = np.random.default_rng(SEED)
    squad = change.read(PLAYERS, "squad")
    squad["position"] = squad.positions.str.partition(",")[0]
    change.update(PLAYERS, _contracts(squad, random))
    log = club_log(change.read(MATCHES), CLUB).dropna(subset="goals_for").sort_values("date")
    log = log[(log.date >= FIRST_DAY) & log.status.isna()]
    absences = change.read(ABSENCES)
    hothead = cast(int, squad.overall[squad.positions == "CB"].idxmax())  # sent off in the last match
    line_ups = []
    for _, match in log.iterrows():
        away = absences[
            (absences.since <= match.date) & ((absences.reason != "cup-tied") | (match.kind == "cup"))
        ]
        fit = squad[(squad.joined <= match.date) & ~squad.index.isin(away.player_id)]
        line_ups.append(_line_up(fit, match, [hothead] if match.name == log.index[-1] else [], random))
    last = line_ups[-1]
    last.loc[hothead, ["red", "yellow", "minutes", "rating"]] = [1, 0, 78, 4.5]
    rows = pd.concat(line_ups).rename_axis("player_id").reset_index().rename(columns={"name": "player"})
    season = rows.date.map(log.set_index("date").season)
    rows["yellow"] *= rows.yellow.groupby([rows.player_id, season]).cumsum() <= MOST_BOOKINGS
    change.add(APPEARANCES, rows)
    own_goals = log.set_index("date").goals_for - rows.groupby("date").goals.sum()
    change.add(SCORERS, own_goals[own_goals > 0].rename("goals").reset_index())
    change.add(TRAINING, _register(squad, absences, random))


def _contracts(squad: pd.DataFrame, random: np.random.Generator) -> pd.DataFrame:
    """The better paid are under contract, and the youngest are youths. One loan is about to end."""
    first_choice = _eleven(squad, squad.overall)
    others = squad.index.difference(first_choice)
    shirts = pd.Series([*SHAPE, *range(12, 12 + len(others))], [*first_choice, *others])
    status: pd.Series = pd.Series(
        np.where(squad.wage >= squad.wage.quantile(0.4), "contract", "non-contract"), squad.index
    )
    status.loc[squad.born.nlargest(2).index] = "youth"
    loan = cast(int, squad.overall[others].drop(squad.born.nlargest(2).index, errors="ignore").idxmax())
    status[loan] = "loan"
    ends = pd.Series(
        [pd.Timestamp(TODAY.year + more, 6, 30) for more in random.integers(0, 3, len(squad))], squad.index
    )
    ends[loan] = TODAY + pd.Timedelta(days=27)
    is_left_sided = squad.position.str.startswith("L")
    return pd.DataFrame(
        {
            "shirt": shirts,
            "foot": pd.Series("right", squad.index).mask(
                is_left_sided | (random.random(len(squad)) < 0.1), "left"
            ),
            "status": status,
            "weeks_paid": 48,  # as the books show, with their dip in summer
            "appearance_money": pd.Series(20, squad.index[status == "non-contract"]),
            "goal_money": pd.Series(25, squad.index[squad.position.isin(["ST", "CF"])]),
            "contract_ends": ends.where(status.isin(["contract", "loan"])),
            "value": (squad.wage * 30).round(-3).where(status == "contract"),
            "notes": pd.Series({loan: "His club will talk about extending the loan after Christmas."}),
        }
    )


def _eleven(fit: pd.DataFrame, form: pd.Series) -> list[int]:
    picked: list[int] = []
    for positions in SHAPE.values():
        misfit = fit.position.map({position: 6 * rank for rank, position in enumerate(positions)}).fillna(40)
        merit = form - misfit - 40 * (fit.position == KEEPER) * (KEEPER not in positions)
        picked.append(cast(int, merit.drop(picked).idxmax()))
    return picked


def _line_up(
    fit: pd.DataFrame, match: pd.Series, certain: list[int], random: np.random.Generator
) -> pd.DataFrame:
    form = fit.overall + random.normal(0, 2, len(fit)) - 15 * (random.random(len(fit)) < KNOCK_CHANCE)
    form[certain] = fit.overall[certain] + 5
    eleven = _eleven(fit, form)
    bench = form[fit.position != KEEPER].drop(eleven, errors="ignore").nlargest(SUBSTITUTES).index
    side = fit.loc[[*eleven, *bench], ["name", "position", "overall"]]
    side["started"] = side.index.isin(eleven).astype(int)
    side["minutes"] = side.started * FULL_MATCH
    side["captain"] = side.index == fit.born[eleven].idxmin()
    replaceable = side.loc[eleven].drop(certain)
    for on in random.permutation(bench)[: random.integers(2, 4)]:
        suits = [side.position[on] in SHAPE[place] for place in SHAPE]
        alike = replaceable.index.intersection(pd.Index(eleven)[suits])
        off = random.choice(alike if len(alike) else replaceable.index[1:])
        replaceable = replaceable.drop(off)
        minute = random.integers(55, 86)
        side.loc[off, "minutes"] = minute
        side.loc[on, ["minutes", "came_on", "replaced_id"]] = [FULL_MATCH - minute, minute, off]

    on_pitch = side.minutes / FULL_MATCH
    threat = side.position.map(SCORING).fillna(3.5) * on_pitch * np.exp(0.06 * side.overall)
    side[["goals", "assists", "red"]] = 0
    for _ in range(random.binomial(int(match.goals_for), 1 - OWN_GOAL_CHANCE)):
        scorer = random.choice(side.index, p=threat / threat.sum())
        side.loc[scorer, "goals"] += 1
        if random.random() < ASSIST_CHANCE:
            guile = np.sqrt(threat.drop(scorer))
            side.loc[random.choice(guile.index, p=guile / guile.sum()), "assists"] += 1
    side["yellow"] = (random.random(len(side)) < BOOKING_CHANCE * on_pitch).astype(int)
    mark = 6.3 + 0.3 * (match.goals_for - match.goals_against) + 0.8 * side.goals + 0.4 * side.assists
    mark += 0.04 * (side.overall - side.overall.mean()) + random.normal(0, 0.55, len(side))
    side["rating"] = ((2 * mark).round() / 2).clip(4, 9.5).where(side.minutes >= 15)
    return side.assign(date=match.date, opponent=match.opponent)


def _register(squad: pd.DataFrame, absences: pd.DataFrame, random: np.random.Generator) -> pd.DataFrame:
    """Every Thursday. Some are keener than others."""
    days = pd.date_range(end=TODAY, periods=TRAINING_WEEKS, freq="W-THU")
    rows = pd.DataFrame(
        {"player_id": squad.index, "player": squad.name.array, "keen": random.beta(9, 1.3, len(squad))}
    )
    rows = rows.merge(pd.DataFrame({"date": days}), how="cross")
    injured_since = absences[absences.reason == "injured"].groupby("player_id").since.min()
    is_injured = rows.date >= injured_since.reindex(rows.player_id).to_numpy()
    attended = (random.random(len(rows)) < rows.keen) & ~is_injured
    reasons = pd.Series(random.choice(["Work", "Ill", "Away"], len(rows), p=[0.6, 0.25, 0.15])).mask(
        is_injured, "Injured"
    )
    return rows.assign(attended=attended, reason=reasons.mask(attended))
