"""The season outlook, the Overview and the board pack, each on a club that has just been opened."""

import os
import subprocess
import sys
from contextlib import closing
from functools import partial

import numpy as np
import pandas as pd

from manager_desk.controllers import attendance, finance, mood, squad
from manager_desk.controllers.overview.outlook import season_outlook
from manager_desk.controllers.overview.week import this_week
from manager_desk.controllers.reports import write_board_pack
from manager_desk.engine.league.matches import tidy_matches
from manager_desk.engine.league.play_offs import decide_fates
from manager_desk.engine.league.rules import LeagueRules
from manager_desk.engine.league.season import season_so_far
from manager_desk.engine.league.simulation import SEASONS, simulate
from manager_desk.engine.league.standings import clubs_in
from manager_desk.engine.league.strengths import Strengths
from manager_desk.records.club import Club
from manager_desk.records.opening import open_club
from tests.benchmarks import clubs
from tests.benchmarks.timing import Timing, once, timed
from tests.invented_league import FIRST_DAY, invented_county, invented_league, up_to


def measure(scratch):
    yield whole_season(24)
    yield whole_county(scratch)
    pack = scratch / "pack.pdf"
    for size in (clubs.small, clubs.sample, clubs.large, clubs.ten_times):
        path, name = size(scratch / f"{size.__name__}.club"), size.__name__.replace("_", " ")
        jobs = {
            "season outlook, from reading the file and fitting every model": season_outlook,
            "what a match is worth": partial(season_outlook, question="worth"),
            "the Overview's first page": this_week,
            "board pack": partial(write_board_pack, path=pack),
        }
        yield Timing(
            f"{name} club: season outlook, once the other tabs have their models", after_the_tabs(path)
        )
        for job, work in jobs.items():
            yield Timing(f"{name} club: {job}", timed(partial(afresh, path, work), 3))
    command = [sys.executable, "-m", "manager_desk", "report", scratch / "sample.club", pack]
    yield Timing("sample club: the report command", timed(partial(subprocess.run, command, check=True), 3))


def whole_county(scratch):
    """Three seasons of 42 divisions that no column names, with cup ties between them, against one of them."""
    county = invented_county(42, seasons=3, ties=300)
    county["date"] += pd.Timestamp.today().normalize() - county.date.quantile(0.85).normalize()
    county = up_to(county, pd.Timestamp.today() - pd.Timedelta(days=1))
    division = county[~(county.home + county.away).str.contains(" of ")]
    seconds, megabytes = import_tour_and_report(county, scratch / "county")
    alone_seconds, alone_megabytes = import_tour_and_report(division, scratch / "division")
    job = (
        f"{county.home.nunique()} clubs, {len(county):,} matches: import, every page and the board pack (CPU)"
    )
    return Timing(job, seconds, "its own division alone", alone_seconds, megabytes, alone_megabytes)


def import_tour_and_report(matches, stem):
    """The three programs' processor time together, and the most memory that any of them took."""
    sheet, club_file, pack = (stem.with_suffix(suffix) for suffix in (".csv", ".club", ".pdf"))
    matches.to_csv(sheet, index=False)
    usages = [
        resources_used("manager_desk", "import", club_file, sheet, "--club", "Club 3", "--merge", "no"),
        resources_used("tests.benchmarks.desk_probe", club_file, "every-page"),
        resources_used("manager_desk", "report", club_file, pack),
    ]
    return sum(each.ru_utime + each.ru_stime for each in usages), max(
        each.ru_maxrss for each in usages
    ) / 1000


def resources_used(*command):
    process = subprocess.Popen([sys.executable, "-m", *command], stdout=subprocess.DEVNULL)
    _, process.returncode, usage = os.wait4(process.pid, 0)
    assert process.returncode == 0, command
    return usage


def afresh(path, work):
    with closing((desk := open_club(path)).file):
        work(Club(desk))


def after_the_tabs(path):
    with closing((desk := open_club(path)).file):
        for area in (squad, attendance, finance, mood):
            area.attention(Club(desk))
        return once(partial(season_outlook, Club(desk)))


def whole_season(size):
    """Every match still to play, from five seasons of results. The peer only plays the league."""
    today = FIRST_DAY + np.timedelta64(5 * 364 - 1, "D")
    tidy = tidy_matches(up_to(invented_league(size, seasons=6), today))
    season = season_so_far(
        tidy[~tidy.played], "Club 0", LeagueRules(play_off_places=4, play_off_shape="two legs, neutral final")
    )

    def ours():
        strengths = Strengths(clubs_in(tidy))
        strengths.follow(tidy, today)
        simulation = simulate(strengths, season, season.fixtures, 1)
        decide_fates(season, season.finish(simulation.results)[1], simulation.ratings)

    def plain():
        sides = [
            np.eye(size, dtype="float32")[season.table.index.get_indexer(season.fixtures[s])]
            for s in ("home", "away")
        ]
        rates = np.random.default_rng(1).uniform(1, 1.7, (2, 1, len(season.fixtures)))
        goals = np.random.default_rng(1).poisson(rates, (2, SEASONS, rates.shape[-1])).astype("float32")
        margins = goals - goals[::-1]
        keys = (goals, margins, (margins > 0) * np.float32(3) + (margins == 0))
        np.lexsort([-(key[0] @ sides[0] + key[1] @ sides[1]) for key in keys]).argsort()

    return Timing(
        f"{SEASONS:,} whole seasons of {size} clubs, with play-offs",
        timed(ours),
        "vectorised NumPy Poisson",
        timed(plain),
    )
