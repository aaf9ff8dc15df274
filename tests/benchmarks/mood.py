"""Baum-Welch beside hmmlearn (in the Python that HMMLEARN_PYTHON names), tracking, answers and surveys."""

import os
import subprocess
from contextlib import closing
from functools import partial
from pathlib import Path

import numpy as np

from manager_desk.controllers.importing.command import Options, import_sheets
from manager_desk.controllers.mood import mood_now
from manager_desk.controllers.mood.accuracy import accuracy
from manager_desk.controllers.mood.places import SurveyPlace, SurveyView
from manager_desk.controllers.mood.surveys import surveying
from manager_desk.engine import track_mood
from manager_desk.engine.models.hmm import Counts, HiddenMarkov
from manager_desk.queries.league.chances import simulated_results
from manager_desk.queries.mood import mood_draws
from manager_desk.records.club import Club
from manager_desk.records.opening import open_club
from tests.benchmarks import clubs
from tests.benchmarks.timing import Timing, once, timed
from tests.invented_fans import US, following, league
from tests.invented_surveys import google_forms, replies, saved

ROUNDS = 20
SYMBOLS = 15
REPLIES = 50_000


def measure(scratch):
    for seasons, matches in ((3, 38), (10, 38), (100, 38), (1, 380)):
        yield _baum_welch(scratch, seasons, matches)
    for seasons in (1, 10, 100):
        matches = league(seasons, clubs=20)
        track = partial(track_mood, matches, US, votes=following(matches))
        yield Timing(
            f"Track {seasons} × 38 matches of a 20-club league, with a poll after each", timed(track)
        )
    for build in (clubs.sample, clubs.large, clubs.ten_times):
        desk = open_club(build(scratch / f"{build.__name__}.club"))
        with closing(desk.file):
            yield from _answers(Club(desk), f"{build.__name__.replace('_', '-')} club")
    yield from _survey(scratch)


def _survey(scratch):
    sheet = saved(google_forms(replies(REPLIES, days=12)), scratch / "survey.csv")
    club_file = scratch / "survey.club"
    job = f"{REPLIES:,} survey replies with comments"
    yield Timing(f"Import {job}", once(partial(import_sheets, club_file, [sheet], Options())))
    yield Timing("Import them again", once(partial(import_sheets, club_file, [sheet], Options())))
    desk = open_club(club_file)
    with closing(desk.file):
        comments = partial(surveying, Club(desk), SurveyPlace(SurveyView.COMMENTS))
        yield Timing("Read them and group the comments by topic", once(comments))
        yield Timing("Search the comments", timed(partial(comments, "awful queue")))


def _baum_welch(scratch, seasons, matches):
    random = np.random.default_rng(0)
    model = HiddenMarkov(random.dirichlet(np.ones(6), 42), random.dirichlet(np.ones(SYMBOLS), 6))
    sequences = random.integers(SYMBOLS, size=(seasons, matches))
    nothing = Counts(np.zeros_like(model.moves), np.zeros_like(model.emissions))
    job = f"Baum-Welch on 36 pair states, {ROUNDS} rounds, {seasons} × {matches} matches"
    seconds = timed(partial(model.baum_welch, sequences, nothing, ROUNDS))
    if not (python := os.environ.get("HMMLEARN_PYTHON")):
        return Timing(job, seconds)
    pairs = {"transitions": model.transitions[:36, :36], "emissions": np.tile(model.emissions, (6, 1))}
    np.savez(scratch / "chain.npz", sequences=sequences, rounds=ROUNDS, **pairs)
    peer = subprocess.check_output(
        [python, Path(__file__).with_name("hmmlearn_probe.py"), scratch / "chain.npz"]
    )
    return Timing(job, seconds, "hmmlearn", float(peer))


def _answers(club, name):
    seasons = simulated_results(club).of(club.name)  # the outlook's work, which also reads the matches
    yield Timing(f"The mood now, {name}", once(partial(mood_now, club)))
    draws = partial(mood_draws, club, seasons.fixtures.index, seasons.margins(club.name))
    yield Timing(f"The mood in 10,000 seasons of {len(seasons.fixtures)} fixtures, {name}", timed(draws))
    yield Timing(f"Score every model, {name}", once(partial(accuracy, club)))
