"""Rating, picking and scouting. The peer is `skfuzzy.control`, with the same 256 rules."""

import time
from itertools import cycle

import numpy as np
from PySide6.QtCore import QCoreApplication, Qt

from manager_desk.controllers.details import set_details
from manager_desk.engine.squad.lineup import candidates, rank_formations
from manager_desk.engine.squad.ratings import DEFAULT, rate
from manager_desk.engine.squad.rules import paper_rules
from manager_desk.engine.squad.training import fit_coach_weights
from manager_desk.records import opening
from manager_desk.records.edits import Edit
from manager_desk.records.players import PLAYERS, PlayerEdits
from tests.benchmarks.timing import Timing, once, timed
from tests.invented_players import invent_players
from tests.manager import Manager
from tests.skfuzzy_oracle import as_skfuzzy

POOL = 20_000


def measure(scratch):
    yield from engine()
    yield from window(scratch)


def engine():
    for count in (25, POOL, 10 * POOL):
        players = invent_players(count)
        yield Timing(
            f"rate {count:,} players at 11 positions", timed(lambda players=players: rate(players), 3)
        )
    gappy = invent_players(POOL, blank=0.3)
    yield Timing(
        f"rate {POOL:,} players, each with a different 30% of marks blank", once(lambda: rate(gappy))
    )
    for count in (25, 250):
        squad = candidates(players := invent_players(count), rate(players))
        yield Timing(
            f"best XI of {count} in every formation", timed(lambda squad=squad: rank_formations(squad))
        )
    marked = invent_players(25, overall=True)
    yield Timing("learn the coach's eye from 25 players", once(lambda: fit_coach_weights(marked)))
    scores = np.random.default_rng(0).uniform(30, 95, (1000, 4))
    peer = as_skfuzzy(paper_rules())
    theirs = "skfuzzy.control", once(lambda: peer(scores))
    yield Timing(
        "the paper's 256 rules on 1,000 players", timed(lambda: paper_rules().infer(scores)), *theirs
    )
    yield Timing("the default 256 rules on 1,000 players", timed(lambda: DEFAULT.combine(scores, 0)), *theirs)


def window(scratch):
    desk = opening.start_club(scratch / "squad.club", set_details({"name": "Home Town"}))
    for players in (invent_players(25), invent_players(POOL, seed=1).assign(pool="scouted")):
        desk.apply(Edit("Load", lambda change, players=players: change.add(PLAYERS, players)))
    desk.file.close()
    manager = Manager(scratch / "squad.club")
    marks = cycle(range(40, 90, 7))

    def edit_a_mark(until_drawn=False):
        page = manager.page
        before = manager.page.answer
        manager.session.apply(PlayerEdits().edit({3: {"marking": next(marks)}}))
        while page.answer is before:
            time.sleep(0.001)  # a busy loop would keep the interpreter from the job
            QCoreApplication.processEvents()
        if until_drawn:
            manager.wait()

    for title, shown in (("Players", "the verdict"), ("Team sheet", "the XI")):
        manager.visit("Squad", title)
        times = [(once(edit_a_mark), manager.wait())[0] for _ in range(9)]
        yield Timing(f"a saved mark reaches {shown}", np.median(times))
        yield Timing("… and its chart", timed(lambda: edit_a_mark(until_drawn=True)))
    names = cycle(["Al Ray", "Bo Lee", "Cy Orr"])

    def rename_the_keeper():
        keeper = int(manager.page.answer.team.shirts.player_id[0])
        manager.session.apply(PlayerEdits().edit({keeper: {"name": next(names)}}))
        manager.wait()

    yield Timing("… when the edit changes the team sheet", timed(rename_the_keeper))
    manager.visit("Squad", "Players")
    manager.page.table.select(3)
    manager.click("Edit…")
    yield Timing(
        "a typed mark reaches the form's verdict", timed(lambda: manager.fill("Pace", str(next(marks))))
    )
    manager.click("Cancel")
    yield Timing(
        f"read, rate, rank and draw {POOL:,} scouted", once(lambda: manager.visit("Squad", "Scouting"))
    )
    table = manager.page.table
    columns = cycle(range(6))
    words = cycle(["player 1", "st", ""])
    steps = {
        "scroll": lambda: table.grid.verticalScrollBar().setValue(next(marks) * 200),
        "sort": lambda: table.grid.sortByColumn(next(columns), Qt.SortOrder.AscendingOrder),
        "filter": lambda: table.filter.setText(next(words)),
    }
    for name, step in steps.items():
        slowest = max(once(lambda step=step: (step(), table.grid.viewport().repaint())) for _ in range(6))
        yield Timing(f"{name} that pool (the slowest of six)", slowest)
    manager.leave()
