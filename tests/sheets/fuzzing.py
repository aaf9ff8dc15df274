"""Bad input for the parsers. The tests run a little of it; for more:

    python -m tests.sheets.fuzzing cells|typed|sheets|files SECONDS

A parser may refuse anything, but only with ValueError (a cell) or DeskError (a sheet or a file).
"""

import csv
import io
import math
import sys
import tempfile
import textwrap
import time
import traceback
import warnings
import zipfile
from collections import Counter
from contextlib import suppress
from datetime import date
from functools import cache, partial
from pathlib import Path

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from manager_desk.controllers.details import set_details
from manager_desk.controllers.importing.preview import preview
from manager_desk.engine.league.pasted import LEAGUE_TABLE
from manager_desk.engine.tables import TABLES
from manager_desk.errors import BadValue, DeskError
from manager_desk.formats import Formats
from manager_desk.importing.plan import Choices
from manager_desk.importing.sources import open_clipboard
from manager_desk.importing.spellings import likeness
from manager_desk.importing.storing import to_edit
from manager_desk.records.club import Club
from manager_desk.records.opening import start_club
from manager_desk.sheets.cells import (
    appearances,
    dates,
    fixtures,
    numbers,
    periods,
    players,
    scorers,
    scores,
    stances,
)
from manager_desk.sheets.cells.text import text_of
from manager_desk.sheets.finding import find_tables
from manager_desk.sheets.forms import FORMS
from manager_desk.sheets.forms.lines import nature_of
from manager_desk.sheets.forms.votes import read_mood
from manager_desk.sheets.opening import open_file, open_pasted
from manager_desk.sheets.reading import read_table
from manager_desk.sheets.sheet import Context
from manager_desk.sheets.typed import as_typed, read_typed
from tests.importing.playing import test_layouts
from tests.sheets import test_fixtures, test_ledger, test_matches, test_players, test_votes

SAMPLES = sorted((Path(__file__).parent / "samples").iterdir())
STORED_SHARE = 0.15  # of the spoilt sheets; storing takes ten times as long as reading
MEMORY_CAP = 3_000_000_000
SLOW_SECONDS = 5

PIECES = [
    *"0|1|2|00|12|13|31|99|100|000|2025|1899|9999|45885|1e9|1e999|²|٣|１|nan|inf".split("|"),  # noqa: SIM905
    *"Jan|Sept|mar|Sat|pm|Q1|FY|p/w|pens|Total|Budget|Income|Net|AM|(RC)|GK|great".split("|"),  # noqa: SIM905
    *("v", "@", "BYE", "H-W", "w/o", "won"),
    *".,'-–+/:()%£€kMxWPTZD\"|;  \0\ufeff\u00a0\n",
]
texts = st.lists(st.sampled_from(PIECES) | st.characters(codec="utf-8"), min_size=1, max_size=9).map("".join)
cells = (
    texts
    | st.floats()
    | st.integers(-(2**63), 2**63)
    | st.dates()
    | st.datetimes()
    | st.times()
    | st.timedeltas()
)
PARSERS = (
    *(partial(numbers.read_number, mark=mark) for mark in numbers.MARKS),
    *(
        numbers.read_count,
        dates.read_clock,
        dates.clock_in,
        periods.read_period,
        scores.read_goals,
        read_mood,
        scores.read_kicks,
        fixtures.read_fixture,
        fixtures.read_opponent,
        players.known_positions,
        appearances.read_entry,
        scorers.read_scorers,
    ),
    *(players.read_positions, players.read_mark, players.read_age, players.split_wage),
    lambda cell: [dates.read_written(cell).on(order, 2036) for order in dates.ORDERS],
    lambda cell: [scores.read_score(cell).under(order) for order in dates.ORDERS],
    lambda cell: periods.years_in(text_of(cell)),
)
COLUMNS = list(
    {
        (column.kind, column.high, column.choices): column
        for table in TABLES.values()
        for column in table.columns
    }.values()
)


def try_cell(cell):
    for parser in PARSERS:
        with suppress(ValueError):
            value = parser(cell)
            assert not isinstance(value, float) or math.isfinite(value)
    likeness(text_of(cell), "Nott'm Forest")
    nature_of(text_of(cell))
    stances.stances(text_of(cell), "rating", [text_of(cell), "1", "Agree"])


def try_typed(text, column, locale):
    """Whatever is accepted is accepted again as an editor shows it, and means the same."""
    formats = Formats(locale)
    try:
        value = read_typed(column, text, formats)
    except BadValue:
        return
    again = read_typed(column, as_typed(column, value, formats), formats)
    is_same = (
        math.isclose(again, value, abs_tol=1e-8)
        if isinstance(value, float)
        else (again or None) == (value or None)
    )
    assert is_same, (text, column.name, locale, value, again)


LOCALES = [
    "en_GB",
    "en_US",
    "de_DE",
    "de_CH",
    "fr_FR",
    "sv_SE",
    "pt_BR",
    "pl_PL",
    "tr_TR",
    "ja_JP",
    "ar_EG",
    "fa_IR",
]
TYPED = (cells.map(text_of) | texts, st.sampled_from(COLUMNS), st.sampled_from(LOCALES))


@cache
def sound_sheets():
    forms = (
        test_matches.LEAGUE_LISTS,
        test_matches.LOGS,
        test_fixtures.LISTS,
        test_players.SQUADS,
        test_votes.POLLS,
        test_layouts.WITH_MINUTES,
        test_layouts.WITHOUT_MINUTES,
    )
    grids = [grid for path in SAMPLES for grid in open_file(path)]
    grids += [
        open_pasted(textwrap.dedent(text).lstrip("\n"))[0]
        for each in (*forms, test_ledger.FORMS, test_ledger.BUDGETS)
        for text in each.values()
    ]
    headers = [[table.names, ["1"] * len(table.names)] for table in TABLES.values()]
    return [[list(map(text_of, row)) for row in grid.cells] for grid in grids] + headers


def spoil(rows, random, junk):
    """One slip of the kind that people and programs make."""
    row, column = random.randrange(len(rows)), random.randrange(len(rows[0]))
    other = random.choice(random.choice(random.choice([rows, random.choice(sound_sheets())])))
    cell = random.choice([junk, other, other, ""])
    match random.randrange(9):
        case 0:
            return rows[:row] + rows[row + 1 :] or rows
        case 1:
            return [*rows[:row], list(random.choice(rows)), *rows[row:]]
        case 2:
            return [cells[:column] + cells[column + 1 :] or cells for cells in rows]
        case 3:
            return [[*cells, cells[column]] for cells in rows]
        case 4:
            return [[*c[:column], cell, *c[column + 1 :]] if n > row else c for n, c in enumerate(rows)]
        case 5:
            return random.choice([rows[: row + 1], list(map(list, zip(*rows, strict=True)))])
    return [[*c[:column], cell, *c[column + 1 :]] if n == row else c for n, c in enumerate(rows)]


def try_sheet(desk, random, junk):
    """Whatever can be previewed can be stored, and then adds nothing when it is imported again."""
    rows = random.choice(sound_sheets())
    for text in junk:
        rows = spoil(rows, random, text)
    csv.writer(pasted := io.StringIO(), delimiter=random.choice(",;\t")).writerows(rows)
    try:
        _import_twice(desk, random, pasted.getvalue())
    except Exception as error:
        error.add_note(repr(pasted.getvalue()[:400]))
        raise


def _import_twice(desk, random, text):
    try:
        source = open_clipboard(Club(desk), text).sources[0]
    except DeskError:
        return
    if random.random() < 0.15:
        source = source.with_header(random.choice(source.found.layout.block.possible_headers))
    if random.random() < 0.3:  # the user insists on another table, and on what its columns hold
        source = source.as_table(random.choice(list(FORMS)))
        for role in random.sample(list(FORMS[source.found.table].roles), 3):
            source = source.with_role(random.randrange(source.found.layout.width), role)
    if random.random() > STORED_SHARE:
        with suppress(DeskError):
            read_table(source.found, Context(date(2026, 1, 15), "Home Town"))
        return
    plan = preview(Club(desk), Choices((source,), {"own": ""})).plan
    for question in plan.open_questions:
        source = source.answered(question.key, random.choice(list(question.choices) or ["Aby"]))
    choices = Choices((source,), {"own": "", "missing": "stay"}, dict.fromkeys(plan.lookalikes, False))
    plan = preview(Club(desk), choices).plan if plan.open_questions or plan.lookalikes else plan
    if plan.readings and not plan.open_questions:
        before = desk.file.undo_label
        desk.apply(to_edit(plan))
        try:
            again = preview(Club(desk), plan.choices).plan.comparisons
            assert not any(len(each.added) for each in again if each.offer.table is not LEAGUE_TABLE)
        finally:
            if desk.file.undo_label != before:
                desk.file.undo()


SHEETS = (st.randoms(use_true_random=True), st.lists(texts, min_size=1, max_size=6))


def damage(raw, random, junk):
    at = random.randrange(len(raw) + 1)
    insert = random.choice(
        [junk.encode(), random.randbytes(random.randint(1, 4)), b"9999999", b"\xff\xff\xff\x7f", b""]
    )
    return (
        raw[:at]
        if random.random() < 0.05
        else raw[:at] + insert + raw[at + random.choice([len(insert)] * 3 + [0, 9]) :]
    )


def try_file(folder, random, junk):
    raw = random.choice(SAMPLES).read_bytes()
    if raw.startswith(b"PK") and random.random() < 0.8:  # damage inside the archive gets past its checksums
        with (
            zipfile.ZipFile(io.BytesIO(raw)) as sound,
            zipfile.ZipFile(packed := io.BytesIO(), "w") as spoilt,
        ):
            for name in sound.namelist():
                chosen = random.random() < (0.7 if "sheet" in name or "content" in name else 0.1)
                spoilt.writestr(
                    name, damage(sound.read(name), random, junk[0]) if chosen else sound.read(name)
                )
        raw = packed.getvalue()
    else:
        for text in junk:
            raw = damage(raw, random, text)
    (folder / "sheet").write_bytes(raw)
    with suppress(DeskError):
        for found in (found for grid in open_file(folder / "sheet") for found in find_tables(grid)):
            read_table(found, Context(date(2026, 1, 15), "Home Town"))


def fuzz(target, seconds, folder):
    desk = start_club(folder / "fuzz.club", set_details({"name": "Home Town"}))
    attempt, inputs = {
        "cells": (try_cell, (cells,)),
        "typed": (try_typed, TYPED),
        "sheets": (partial(try_sheet, desk), SHEETS),
        "files": (partial(try_file, folder), SHEETS),
    }[target]
    counts, end = Counter(), time.monotonic() + seconds

    @settings(max_examples=200, deadline=None, database=None, suppress_health_check=list(HealthCheck))
    @given(st.tuples(*inputs))
    def run(arguments):
        counts["inputs"] += 1
        start = time.process_time()
        try:
            attempt(*arguments)
            assert time.process_time() - start < SLOW_SECONDS, "too slow"
        except Exception as error:  # noqa: BLE001 - every kind of fault is counted, and shown once
            ours = [
                frame
                for frame in traceback.extract_tb(error.__traceback__)
                if "site-packages" not in frame.filename
            ]
            fault = f"{type(error).__name__} at {ours[-1].filename}:{ours[-1].lineno}"
            if not counts[fault]:
                print(
                    f"{fault}\n    {ours[-1].line}\n    {str(error)[:200]}",
                    *getattr(error, "__notes__", ()),
                    flush=True,
                )
            counts[fault] += 1

    while time.monotonic() < end:
        run()
    return counts


if __name__ == "__main__":
    import resource

    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    warnings.simplefilter("error")
    with tempfile.TemporaryDirectory() as scratch:
        print(dict(fuzz(sys.argv[1], float(sys.argv[2]), Path(scratch))))
