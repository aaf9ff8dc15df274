"""The ways in which a club comes to be open."""

import shutil
from contextlib import closing
from itertools import count
from pathlib import Path

from manager_desk.files import as_private_as, replacing
from manager_desk.formats import DEFAULT_FORMATS, Formats
from manager_desk.records.desk import Desk
from manager_desk.records.edits import Edit
from manager_desk.shipped import RESOURCES
from manager_desk.storage import database
from manager_desk.storage.backups import Backup
from manager_desk.storage.club_file import ClubFile
from manager_desk.storage.documents import BadDocument
from manager_desk.storage.failures import Damaged

SAMPLE_CLUB = RESOURCES / "sample.club"


def open_club(path: Path, formats: Formats = DEFAULT_FORMATS, *, undoable: bool = True) -> Desk:
    file = ClubFile(path.resolve(), undoable=undoable)
    try:
        return Desk(file, formats)
    except BadDocument as error:  # the profile, without which nothing can be shown
        file.close()
        raise Damaged(file.path) from error


def start_club(path: Path, details: Edit, formats: Formats = DEFAULT_FORMATS) -> Desk:
    """Create a club file. An existing file is never replaced, whatever the save dialog was told."""
    desk = Desk(ClubFile.create(path.resolve()), formats)
    desk.apply(details)
    desk.file.forget_history()
    return desk


def open_sample(folder: Path, formats: Formats = DEFAULT_FORMATS) -> Desk:
    """The user's own copy of the sample club, made on first use."""
    path = folder / "Sample club.club"
    if not path.exists():
        with replacing(path) as draft:
            shutil.copyfile(SAMPLE_CLUB, draft)
    return open_club(path, formats)


def move_to_copy(desk: Desk, path: Path, unsaved: list[Edit]) -> Desk:
    """Open a copy of the club that also holds the edits which its own file would not take."""
    desk.file.save_copy(path)
    copy = open_club(path, desk.formats)
    copy.catch_up_on(unsaved)
    return copy


def recover(damaged: Path, backup: Backup, formats: Formats = DEFAULT_FORMATS) -> Desk:
    """Open the backup under a new name beside the damaged file, which is left as it is."""
    names = (f"{damaged.stem} (recovered{f' {number}' if number > 1 else ''})" for number in count(1))
    path = next(path for path in map(damaged.with_stem, names) if not path.exists())
    with closing(database.connect(backup.path)) as sound, as_private_as(damaged):
        database.copy(sound, path)
    return open_club(path, formats)
