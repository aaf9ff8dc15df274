"""The `manager-desk` command. Each branch imports only what it needs, so the window starts at once."""

import argparse
import errno
import gc
import io
import json
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from manager_desk.controllers.importing.options import ANSWERS, CODE_PAGES, option_of
from manager_desk.engine import TABLE_NAMES, YEARS
from manager_desk.errors import DeskError
from manager_desk.files import as_private_as

if TYPE_CHECKING:
    from manager_desk.records.club import Club

REFUSED = 2


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    if not arguments or arguments[0] not in ("import", "export", "report", "figures", "check"):
        club_file = _window_parser().parse_args(arguments).club_file
        from manager_desk.app import run

        return run(club_file)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # redirected on Windows, it would be in a code page
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    given = _command_parser().parse_args(arguments)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # our matrices are small, and threads slow to start
    try:
        given.run(given)
        print(end="", flush=True)
    except DeskError as error:
        print(error, file=sys.stderr)
        return REFUSED
    except OSError as error:
        if not _is_closed_pipe(error):
            print(f"{error.filename or 'A file'} could not be used: {error.strerror}.", file=sys.stderr)
            return REFUSED
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0


def _is_closed_pipe(error: OSError) -> bool:
    """Whether the reader, such as `head`, has had enough. Windows calls that an invalid argument."""
    return error.errno in (errno.EPIPE, errno.EINVAL) and error.filename is None


def _window_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "manager-desk",
        description="Open the Manager Desk window.",
        epilog="For scripts: manager-desk import, export, report, figures and check. Each has --help.",
    )
    parser.add_argument("club_file", nargs="?", type=Path, help="the club to open; the last one if left out")
    return parser


def _command_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("manager-desk")
    commands = parser.add_subparsers(required=True)
    importing = commands.add_parser(
        "import", description="Import spreadsheets, creating the club file if need be."
    )
    exporting = commands.add_parser("export", description="Print a table as UTF-8 CSV.")
    reporting = commands.add_parser("report", description="Write the board pack.")
    figures = commands.add_parser("figures", description="Print the pages' main figures as JSON.")
    runs = {importing: _import, exporting: _export, reporting: _report, figures: _figures}
    for command, run in runs.items():
        command.add_argument("club_file", type=Path)
        command.set_defaults(run=run)
    checking = commands.add_parser("check", description="Draw every page of the sample club, and its pack.")
    checking.add_argument("folder", type=Path, help="where the pictures and the pack go")
    checking.set_defaults(run=_check)
    exporting.add_argument("table", choices=TABLE_NAMES)
    reporting.add_argument("out", type=Path, metavar="OUT.pdf")
    figures.add_argument("--as-of", type=_day, metavar="YYYY-MM-DD", help="hide what came later")
    importing.add_argument("sheets", nargs="+", type=Path, metavar="SHEET", help="files, or folders of them")
    for key, (takes, text) in ANSWERS.items():
        choices, name = (None, takes) if isinstance(takes, str) else (takes, None)
        importing.add_argument(option_of(key), dest=key, choices=choices, metavar=name, help=text)
    importing.add_argument(
        "--table", choices=(*TABLE_NAMES, "league_table", "replies"), help="which table the sheet holds"
    )
    importing.add_argument("--sheet", metavar="NAME", help="take only this sheet of a workbook")
    importing.add_argument(
        "--encoding",
        choices=CODE_PAGES,
        default="",
        help="the code page of text that is not Unicode",
    )
    for option, name, text in (
        ("--column", "HEADER=ROLE", "what a column holds; leave out ROLE to ignore it"),
        ("--rule", "WORDS=LINE", "put transactions that hold these words under this line"),
        ("--same", "NAME=NAME", "merge two names that look alike"),
    ):
        importing.add_argument(option, action="append", default=[], type=_pair, metavar=name, help=text)
    return parser


def _pair(text: str) -> tuple[str, str]:
    first, equals, second = text.rpartition("=")
    if not (equals and first.strip()):
        raise argparse.ArgumentTypeError(f"“{text}” needs two parts with = between them")
    return first.strip(), second.strip()


def _day(text: str) -> date:
    try:
        day = date.fromisoformat(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"“{text}” is not a date such as 2027-01-31") from None
    if day.year not in YEARS:
        raise argparse.ArgumentTypeError(f"the day must lie between {YEARS[0]} and {YEARS[-1]}")
    return day


def _import(given: argparse.Namespace) -> None:
    from manager_desk.controllers.importing.command import Options, import_sheets

    answers = {key: getattr(given, key) for key in ANSWERS if getattr(given, key) is not None}
    options = Options(answers, given.table, given.sheet, given.column, given.rule, given.same, given.encoding)
    with _without_collecting():
        stored, notes = import_sheets(given.club_file, _expanded(given.sheets), options)
    sys.stderr.writelines(f"{note}\n" for note in notes)
    print(stored)


def _expanded(paths: list[Path]) -> list[Path]:
    """Windows leaves a pattern such as *.csv to the program. One that matches nothing is kept."""
    found: list[Path] = []
    for path in paths:
        matches = sorted(path.parent.glob(path.name.replace("[", "[[]"))) if {"*", "?"} & {*path.name} else []
        found += matches or [path]
    return found


def _export(given: argparse.Namespace) -> None:
    from manager_desk.queries.exports import exported_rows
    from manager_desk.records.tables import TABLES
    from manager_desk.sheets.writing import write_csv

    table = TABLES[given.table]
    with _opened(given.club_file) as club:
        rows = exported_rows(club, table)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(newline="")
    write_csv(table, rows, sys.stdout, table.names)


def _report(given: argparse.Namespace) -> None:
    if given.out.suffix.lower() != ".pdf":
        raise DeskError(f"The board pack is a PDF, so it cannot be saved as {given.out.name}.")
    from manager_desk.controllers.reports import unprintable_in_words, write_board_pack

    with _opened(given.club_file) as club, as_private_as(given.club_file):
        pack = write_board_pack(club, given.out)
    if pack.unprintable:
        print(unprintable_in_words(pack.unprintable), file=sys.stderr)
    if pack.failures:
        raise DeskError(" ".join([f"{given.out.name} was written, but is incomplete.", *pack.failures]))


def _figures(given: argparse.Namespace) -> None:
    from manager_desk.queries.figures import figures

    with _opened(given.club_file) as club:
        club.desk.as_of = given.as_of
        print(json.dumps(figures(club), indent=2))


def _check(given: argparse.Namespace) -> None:
    from manager_desk.app import start_qt
    from manager_desk.ui.self_check import check_installation

    start_qt()
    check_installation(given.folder)
    print(f"Every page and the board pack were drawn. They are in {given.folder}.")


@contextmanager
def _without_collecting() -> Iterator[None]:
    """A large sheet is a million lists that all stay alive, which the collector would keep scanning."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@contextmanager
def _opened(club_file: Path) -> Iterator["Club"]:
    from manager_desk.controllers.upgrade import upgrade_notice
    from manager_desk.records.club import Club
    from manager_desk.records.opening import open_club

    desk = open_club(club_file)
    with closing(desk.file):
        if notice := upgrade_notice(Club(desk)):
            print(notice, file=sys.stderr)
        yield Club(desk)
