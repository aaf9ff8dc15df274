from dataclasses import replace

import pytest

from manager_desk.controllers.importing.command import Options, import_sheets
from manager_desk.controllers.importing.preview import preview
from manager_desk.importing.plan import Choices
from manager_desk.importing.sources import note_files, open_again, open_files
from manager_desk.importing.storing import to_edit
from manager_desk.importing.totals import tally
from manager_desk.records.club import Club
from manager_desk.records.edits import Edit
from manager_desk.records.opening import open_club


class Importer:
    def __init__(self, desk, folder):
        self.desk, self.folder = desk, folder

    def look(self, text, name="sheet.csv", change=lambda source: source, **choices):
        (self.folder / name).write_text(text, encoding="utf-8")
        sources = open_files(Club(self.desk), {self.folder / name: ""}).sources
        return preview(Club(self.desk), Choices(tuple(map(change, sources)), **choices))

    def take(self, *sheet, **choices):
        """Returns how many rows were added, updated, already there and left out."""
        return self._store(self.look(*sheet, **choices))

    def refresh(self, text, name="sheet.csv", **answers):
        (self.folder / name).write_text(text, encoding="utf-8")
        found = preview(
            Club(self.desk), Choices(open_again(Club(self.desk)).sources, answers, is_refresh=True)
        )
        self._store(found)
        return found

    def asked(self, *sheet, **choices):
        """The questions about how the sheet bears on what is stored, with the answers chosen in advance."""
        return {
            question.key: question.answer
            for question in self.look(*sheet, **choices).plan.comparisons[0].questions
        }

    def stored(self, table):
        return Club(self.desk).stored(table)

    def edit(self, action):
        self.desk.apply(Edit("Correct", action))

    def _store(self, found):
        self.desk.apply(to_edit(found.plan))
        note_files(self.desk.file.path, found.plan.choices.sources)
        return list(tally(found.plan.comparisons)[:4])


def answering(**answers):
    """For `change`: the user gives these answers about the sheet."""
    return lambda source: replace(source, answers=answers)


@pytest.fixture
def club(desk, tmp_path):
    return Importer(desk, tmp_path)


class Folder:
    def __init__(self, parent):
        self.path, self.club_file = parent / "sheets", parent / "ours.club"

    def drop(self, files, **answers):
        for name, text in files.items():
            (self.path / name).parent.mkdir(parents=True, exist_ok=True)
            (self.path / name).write_text(text, encoding="utf-8")
        outcome, self.notes = import_sheets(
            self.club_file, [self.path], Options({"club": "Home Town", **answers})
        )
        return outcome

    def stored(self, wanted):
        desk = open_club(self.club_file)
        rows = Club(desk).stored(wanted)
        desk.file.close()
        return rows


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path)


def table(header, rows):
    return "\n".join([header, *(",".join(map(str, row)) for row in rows)])
