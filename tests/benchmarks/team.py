"""Picking a side at a club whose file holds a whole league's line-ups."""

import time
from functools import partial
from itertools import cycle

import numpy as np
import pandas as pd
from PySide6.QtCore import QCoreApplication

from manager_desk.controllers.details import set_details
from manager_desk.engine.squad.availability import OUT
from manager_desk.queries.squad.worth import worth_of_scouted
from manager_desk.records import opening
from manager_desk.records.absences import note_replies
from manager_desk.records.appearances import APPEARANCES
from manager_desk.records.club import Club
from manager_desk.records.edits import Edit
from manager_desk.records.matches import MATCHES
from manager_desk.records.players import PLAYERS
from tests.benchmarks.timing import Timing, once
from tests.invented_league import invented_league, up_to
from tests.invented_players import invent_players
from tests.manager import Manager

CLUB = "Club 5"
SQUAD = 25
USED = 14  # players a match
POOL = 20_000
REPEATS = 9


def measure(scratch):
    for basis, is_marked in (("marks", True), ("the record", False)):
        path = scratch / f"{basis}.club"
        loaded = league_with_line_ups(path, is_marked)
        manager = Manager(path)
        manager.visit("Squad", "Team sheet")
        for name, edits in (("an absence", absences(manager)), ("a swap", swaps(manager))):
            seconds = [(once(partial(reach_the_page, manager, edit)), manager.wait())[0] for edit in edits]
            job = f"{name} reaches the team and its chances, by {basis}, with {loaded:,} appearances"
            yield Timing(job, np.median(seconds))
        manager.leave()
    desk = opening.open_club(scratch / "marks.club")
    desk.apply(Edit("Load", lambda change: change.add(PLAYERS, invent_players(POOL).assign(pool="scouted"))))
    yield Timing(f"read, rate and value {POOL:,} signings", once(lambda: worth_of_scouted(Club(desk))))
    desk.file.close()


def league_with_line_ups(path, is_marked):
    """Twenty clubs, some weeks into their sixth season. Returns how many appearances that makes."""
    desk = opening.start_club(path, set_details({"name": CLUB}))
    today = pd.Timestamp(desk.today)
    matches = invented_league(clubs=20, seasons=6).drop(columns="season")
    matches["date"] += today - matches.date[5 * 380 + 69] - pd.Timedelta(days=3)
    played = matches[matches.date < today]
    sides = played.melt("date", ["home", "away"], value_name="club")[["date", "club"]]
    random = np.random.default_rng(0)
    picks = (np.arange(SQUAD) + random.normal(0, 4, (len(sides), SQUAD))).argsort(axis=1)[:, :USED]
    players = invent_players(SQUAD)
    appearances = sides.loc[sides.index.repeat(USED)].reset_index(drop=True)
    starts = appearances.index % USED < 11
    appearances = appearances.assign(
        player=players.name.to_numpy()[picks.ravel()],
        started=starts.astype(int),
        minutes=np.where(starts, 85, 20),
        yellow=random.binomial(1, 0.12, len(starts)),
        red=random.binomial(1, 0.005, len(starts)),
        rating=random.integers(5, 9, len(starts)),
    )

    def add(change):
        change.add(PLAYERS, players if is_marked else players[["name", "positions"]])
        change.add(MATCHES, up_to(matches, today))
        change.add(APPEARANCES, appearances)

    desk.apply(Edit("Load", add))
    desk.file.close()
    return len(appearances)


def absences(manager):
    """A starter drops out, and is then available again."""
    team = manager.page.answer.team
    cell = int(team.shirts.player_id[5]), team.day
    for _, reply in zip(range(REPEATS + 1), cycle([OUT, None])):
        yield lambda reply=reply: note_replies({cell: reply}, manager.session.today)


def swaps(manager):
    for shirt in range(1, REPEATS + 1):
        picking = manager.page.answer.picking
        yield lambda picking=picking, shirt=shirt: picking.swap(picking.side.bench[-1], shirt)


def reach_the_page(manager, make_edit):
    before = manager.page.answer
    manager.session.apply(make_edit())
    while manager.page.answer is before:
        time.sleep(0.001)  # a busy loop would keep the interpreter from the job
        QCoreApplication.processEvents()
