"""The papers and pictures once the club's questions are answered, and how soon an export can be stopped."""

import time
from contextlib import closing
from functools import partial

import numpy as np

from manager_desk.controllers import reports
from manager_desk.controllers.reports.posters import PictureKind, picture
from manager_desk.records.club import Club
from manager_desk.records.opening import open_club
from tests.benchmarks import clubs
from tests.benchmarks.timing import Timing, timed

PREVIEW_WIDTH = 680


def measure(scratch):
    sample = clubs.sample(scratch / "sample.club")
    desk = open_club(sample)
    with closing(desk.file):
        club = Club(desk)
        jobs = {
            "the board pack's preview, after a choice changes": lambda: preview(reports.board_pack(club)),
            "the season review's preview": lambda: preview(reports.season_review(club)),
            "the line-up, saved as a picture": lambda: save_line_up(club, scratch / "line-up.png"),
        }
        for job, work in jobs.items():
            yield Timing(f"sample club: {job}", timed(work))
    exports = {
        "board pack": reports.board_pack,
        "workbook": partial(reports.write_workbook, path=scratch / "a.xlsx"),
    }
    for size, path in {"sample": sample, "large": clubs.large(scratch / "large.club")}.items():
        for name, export in exports.items():
            yield Timing(f"{size} club: longest wait to stop the {name}", longest_silence(path, export))


def preview(printout):
    return printout.pages(PREVIEW_WIDTH)


def save_line_up(club, path):
    picture(club, PictureKind.LINE_UP).printout.save(path)


def longest_silence(path, export):
    """In processor time, between two reports of progress, on a club that has just been opened."""
    moments = [time.process_time()]
    desk = open_club(path)
    with closing(desk.file):
        export(Club(desk, lambda _: moments.append(time.process_time())))
        return np.diff([*moments, time.process_time()]).max()
