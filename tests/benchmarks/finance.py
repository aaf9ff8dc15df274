"""Forecasts beside AutoETS (in the Python that STATSFORECAST_PYTHON names), and the Finance tab's pages."""

import os
import statistics
import subprocess
import time
from contextlib import closing
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from PySide6.QtCore import QCoreApplication

from manager_desk.controllers import finance
from manager_desk.controllers.details import set_details
from manager_desk.controllers.finance.accuracy import tune_trees
from manager_desk.controllers.pages import PageId, TabId
from manager_desk.engine import forecast_indicators
from manager_desk.engine.squad.scouting import ScoutingLimits
from manager_desk.queries.finance.cash import money_draws
from manager_desk.queries.finance.home_matches import crowds
from manager_desk.queries.scouting import best_set
from manager_desk.records.bank import TRANSACTIONS, reassign_transactions
from manager_desk.records.club import Club
from manager_desk.records.edits import Edit, RowEdits
from manager_desk.records.ledger import LEDGER, LINES
from manager_desk.records.opening import open_club, start_club
from manager_desk.records.players import PLAYERS
from tests.benchmarks import clubs
from tests.benchmarks.timing import Timing, once, timed
from tests.invented_books import ledger, numbered, seasonal
from tests.invented_players import invent_players
from tests.manager import Manager


def measure(scratch):
    for lines in (8, 40, 400):
        yield _forecast(scratch, lines)
    for build in (clubs.sample, clubs.large, clubs.ten_times):
        desk = open_club(build(scratch / f"{build.__name__}.club"))
        with closing(desk.file):
            yield from _answers(Club(desk), f"{build.__name__.replace('_', '-')} club")
    yield from _signings(scratch / "signings.club")
    yield _slider(scratch / "sample.club")
    yield from _pages(_ten_years(scratch / "ten years.club"))


def _signings(path):
    """Wages and fees rise with ability, which is what makes the choice hard."""
    desk = start_club(path, set_details({"name": "Home Town"}))
    pool = invent_players(20_000, seed=1, overall=True)
    wages = (np.exp((pool.overall - 55) / 8) * np.random.default_rng(0).lognormal(5, 0.2, len(pool))).round()
    pool = pool.drop(columns="overall").assign(pool="scouted", wage=wages, value=10 * wages)
    with closing(desk.file):
        for players in (invent_players(25), pool):
            desk.apply(Edit("Load", lambda change, players=players: change.add(PLAYERS, players)))
        for most, money in ((3, 20_000), (5, 60_000)):
            search = partial(best_set, Club(desk), ScoutingLimits(), money, most)
            yield Timing(f"the best {most} signings from {len(pool):,} players", once(search))


def _forecast(scratch, lines):
    books, python = ledger(numbered(seasonal(lines, 60))), os.environ.get("STATSFORECAST_PYTHON")
    job = f"Forecast {lines} lines × 60 months, with ranges from three backtests"
    seconds = timed(partial(forecast_indicators, books, 12))
    if not python or lines > 40:  # the peer would take minutes
        return Timing(job, seconds)
    books.to_csv(scratch / "books.csv", index=False)
    peer = subprocess.check_output(
        [python, Path(__file__).with_name("statsforecast_probe.py"), scratch / "books.csv"]
    )
    return Timing(job, seconds, "statsforecast AutoETS", float(peer))


def _answers(club, name):
    draws = crowds(club).draws  # the Attendance tab's work, which also reads the matches
    yield Timing(f"Year end and cash, {name}", once(partial(finance.attention, club)))
    yield Timing(f"The money in 10,000 seasons, {name}", timed(partial(money_draws, club, draws, 0)))
    yield Timing(f"Tune LightGBM, {name}", once(partial(tune_trees, club)))


def _slider(club_file):
    """From the slider's move until the new chart has reached the window."""
    manager = Manager(club_file)
    page = manager.visit("Finance", "Break-even")

    def move(value):
        before = page.chart.surface.picture
        page.sliders["price"].setValue(value)
        while page.chart.surface.picture is before:
            QCoreApplication.processEvents()
            time.sleep(0.001)

    seconds = statistics.median(once(partial(move, value)) for value in range(1, 22))
    manager.leave()
    return Timing("Redraw the break-even chart after a slider moves", seconds)


def _ten_years(path, lines=40, count=50_000):
    """A club with ten years of accounts, and transactions through two bank accounts."""
    random = np.random.default_rng(3)
    books = ledger(numbered(seasonal(lines, 120)), months=1)
    books["side"] = np.where(books.index // 120 % 2, "cost", "income")
    payee = random.integers(0, 2 * lines, count)
    size = books.value.sum() / count * random.lognormal(-0.5, 1, count)
    rows = pd.DataFrame(
        {
            "date": pd.date_range("2017-01-01", "2026-12-31", periods=count).normalize(),
            "value": np.where(payee % 2, -size, size).round(2),
            "account": np.where(random.random(count) < 0.9, "Current", "Bar"),
            "description": [f"PAYEE {each} REF {number}" for number, each in enumerate(payee)],
            "line": [f"Payee {each}" for each in payee],
        }
    )
    rows["balance"] = (100_000 + rows.groupby("account").value.cumsum()).round(2)
    desk = open_club(clubs.small(path))
    with closing(desk.file):
        desk.apply(RowEdits(LINES).delete(Club(desk).table(LINES).index.tolist()))
        desk.apply(Edit("Invent", lambda change: (change.add(LEDGER, books), change.add(TRANSACTIONS, rows))))
    return path


def _pages(club_file, clock=once):
    """Each page's first answer, after the Overview's, and how soon it follows a change to the books."""
    size = "ten years of books and 50,000 transactions"
    manager = Manager()

    def open_at_overview():
        manager.window.open_club(club_file)
        manager.wait()

    yield Timing(f"Open the club at the Overview, {size}", clock(open_at_overview))
    pages = [page.title for page in PageId if page.tab is TabId.FINANCE]
    for title in pages:
        yield Timing(f"Open Finance > {title}, {size}", clock(partial(manager.visit, "Finance", title)))

    def followed(make_edit):
        def apply(number):
            manager.session.apply(make_edit(number))
            manager.wait()

        return statistics.median(clock(partial(apply, number)) for number in range(1, 4))

    club = Club(manager.session.desk)
    amount = int(club.ledger.index[-1])
    for title in pages:
        manager.visit("Finance", title)
        seconds = followed(lambda number: RowEdits(LEDGER).edit({amount: {"value": 3000 + number}}))
        yield Timing(f"Finance > {title} follows a changed amount, {size}", seconds)
    comments = manager.visit("Finance", "The month").answer.content.edits
    yield Timing(
        f"Save a comment, {size}",
        followed(lambda number: comments.edit({"result": {"comment": str(number)}})),
    )
    draft = manager.visit("Finance", "Budget").answer.content.edits
    yield Timing(
        f"Change the draft budget, {size}",
        followed(lambda number: draft.edit({"cost": {"share": number / 10}})),
    )
    manager.visit("Finance", "Books")
    yield Timing(f"List the transactions, {size}", clock(partial(manager.click, "Transactions")))
    yield Timing(
        f"Reassign a transaction, {size}",
        followed(lambda number: reassign_transactions([number], "Rent", "cost")),
    )
    manager.leave()
