"""The tables in the files that the user has offered, each with what is known about how to read it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import takewhile
from pathlib import Path

import msgspec
import platformdirs

from manager_desk import APPLICATION
from manager_desk.errors import DeskError
from manager_desk.files import replacing
from manager_desk.formats import listed
from manager_desk.importing.folders import files_in, may_be_sheet
from manager_desk.importing.memory import header_keys, layout_key
from manager_desk.importing.sifting import Candidate, reasons_to_leave_out
from manager_desk.importing.vintages import Vintage, vintage_of
from manager_desk.progress import stage
from manager_desk.records.club import Club
from manager_desk.records.imports import ImportAnswers, KnownLayout, PickedHeader
from manager_desk.sheets.finding import Found, find_tables, identify, recognise
from manager_desk.sheets.forms import FORMS
from manager_desk.sheets.grid import Grid
from manager_desk.sheets.layout import Layout
from manager_desk.sheets.opening import open_file, open_pasted
from manager_desk.sheets.opening.texts import DETECTED

PASTED = "Pasted cells"
MOST_SKIPPED = 6  # files that are named


@dataclass(frozen=True)
class Source:
    """One table of one file."""

    title: str  # such as "accounts.xlsx, 2025", by which the club file knows it again
    found: Found
    path: Path | None = None
    code_page: str = DETECTED
    answers: Mapping[str, str] = field(default_factory=dict)
    is_remapped: bool = False
    is_header_picked: bool = False
    is_wanted: bool = True
    vintage: Vintage = field(default_factory=Vintage)

    def answered(self, key: str, answer: str) -> "Source":
        return replace(self, answers={**self.answers, key: answer})

    def as_table(self, table: str | None) -> "Source":
        """Read as another table, or not at all."""
        if not table or table == self.found.table:
            return replace(self, is_wanted=table is not None)
        return replace(self, found=recognise(self.found.layout, table), is_remapped=True, is_wanted=True)

    def with_header(self, at: int) -> "Source":
        """Its columns are worked out afresh. If they fit no table, it stays the one that it was."""
        found = identify(Layout(self.found.layout.block, at))
        if self.found.table and not found.table:
            found = recognise(found.layout, self.found.table)
        return replace(self, found=found, is_remapped=False, is_header_picked=True, is_wanted=True)

    def with_role(self, column: int, role: str | None) -> "Source":
        """A role that only one column can have is taken from the column that had it."""
        shared = role is None or FORMS[self.found.table or ""].roles[role].many
        roles = {c: r for c, r in self.found.roles.items() if c != column and (shared or r != role)}
        found = replace(self.found, roles=roles | ({column: role} if role else {}))
        return replace(self, found=found, is_remapped=True)


@dataclass(frozen=True)
class Opened:
    sources: tuple[Source, ...]
    refusals: tuple[str, ...] = ()  # why other files that the user named could not be read
    skipped: tuple[str, ...] = ()  # in sentences, what else the folders hold


def open_files(club: Club, files: Mapping[Path, str]) -> Opened:
    """`files` gives the code page of each file or folder. If none can be read, a DeskError says why."""
    inside = {path: page for folder, page in files.items() if folder.is_dir() for path in files_in(folder)}
    named = {path: page for path, page in files.items() if not path.is_dir()}
    sheets = {path: page for path, page in inside.items() if may_be_sheet(path)} | named
    others = [path.name for path in inside if path not in sheets]
    skipped = [f"Skipped, as not spreadsheets: {listed(others, MOST_SKIPPED)}."] if others else []
    namesakes = Counter(path.name for path in sheets)
    sources = []
    refusals: list[str] = []
    for number, (path, code_page) in enumerate(sheets.items()):
        progress = stage(club.progress, number / len(sheets), (number + 1) / len(sheets))
        name = path.name if namesakes[path.name] == 1 else f"{path.absolute().parent.name}/{path.name}"
        try:
            found = _sources(club, name, open_file(path, code_page, progress, club.profile.country))
        except DeskError as error:
            (refusals if path in named else skipped).append(str(error))
            continue
        if path not in named:  # nobody chose this one, so it holds nothing up
            found = [source if source.found.table else source.as_table(None) for source in found]
        sources += [replace(source, path=path.absolute(), code_page=code_page) for source in found]
    if not sources:
        raise DeskError(" ".join([*refusals, *skipped]))
    if any(source.is_wanted and source.found.table for source in sources):
        # As within a workbook, what is not recognised beside a table is a note or a price list.
        sources = [source if source.found.table else source.as_table(None) for source in sources]
    return Opened(_sifted(club, _with_vintages(club, sources)), tuple(refusals), tuple(skipped))


def _with_vintages(club: Club, sources: Sequence[Source]) -> list[Source]:
    """The folders that all the files share say nothing about any one."""
    paths = [Path(source.path or "").parts for source in sources]
    shared = sum(1 for _ in takewhile(lambda names: len(set(names)) == 1, zip(*paths, strict=False)))
    today = club.today.date()
    return [
        replace(source, vintage=vintage_of([*path[shared:], source.found.layout.block.grid.name], today))
        for source, path in zip(sources, paths, strict=True)
    ]


def _sifted(club: Club, sources: Sequence[Source]) -> tuple[Source, ...]:
    """What the user has said of a sheet's columns stands."""
    wanted = [source for source in sources if source.is_wanted and source.found.table]
    reasons = reasons_to_leave_out(club, [Candidate(each.title, each.found, each.vintage) for each in wanted])
    return tuple(
        replace(source, found=replace(source.found, reason=reasons[source.title]), is_wanted=False)
        if source.title in reasons and not source.is_remapped
        else source
        for source in sources
    )


def open_clipboard(club: Club, text: str) -> Opened:
    return Opened(tuple(_sources(club, PASTED, open_pasted(text, club.progress))))


def open_again(club: Club) -> Opened:
    """The files that were imported into this club on this computer, read as they were then."""
    files = {
        Path(path): code_page
        for path, code_page in _imported_files().get(str(club.desk.file.path), {}).items()
    }
    if not files:
        raise DeskError("No spreadsheet has been imported into this club on this computer yet.")
    opened = open_files(club, files)
    earlier = club.documents(ImportAnswers)
    sources = (
        replace(source, answers=earlier[source.title].answers, is_wanted=source.found.table is not None)
        if source.title in earlier
        else source.as_table(None)
        for source in opened.sources
    )
    return replace(opened, sources=tuple(sources))


def with_code_page(club: Club, sources: Sequence[Source], chosen: Source, code_page: str) -> Opened:
    """The same sources, but with the letters of the chosen one's file read another way."""
    again = {
        source.title: source for source in open_files(club, {Path(chosen.path or ""): code_page}).sources
    }
    return Opened(tuple(again.get(source.title, source) for source in sources))


def amended(sources: Sequence[Source], old: Source, new: Source) -> tuple[Source, ...]:
    """With `new` in place of `old`. What is said of its columns holds for all with the same headers."""

    def follow(other: Source) -> Source:
        layout = other.found.layout
        if new.found is old.found or (other.found.table and not other.is_wanted):
            return other
        if new.found.layout is not old.found.layout:
            key = header_keys(new.found.layout.block)[new.found.layout.at]
            return next(
                (other.with_header(at) for at, k in header_keys(layout.block).items() if k == key), other
            )
        if layout_key(layout) != layout_key(new.found.layout):
            return other
        return replace(other, found=replace(new.found, layout=layout), is_remapped=True, is_wanted=True)

    return tuple(new if each is old else follow(each) for each in sources)


def with_unknown_left_out(sources: Sequence[Source]) -> list[Source]:
    """Beside a table that is recognised, the others are notes. With none, the user is asked about all.

    Hidden sheets and the program's own results are left out in any case.
    """
    any_known = any(source.found.table and not source.found.reason for source in sources)
    return [
        replace(source, is_wanted=not source.found.reason and (bool(source.found.table) or not any_known))
        for source in sources
    ]


def note_files(club_file: Path, sources: Sequence[Source]) -> None:
    """Keep where the files are, for Refresh. A later file of the same name takes an earlier one's place."""
    added = {source.path: source.code_page for source in sources if source.path}
    names = {path.name for path in added}
    clubs = {club: files for club, files in _imported_files().items() if Path(club).exists()}
    kept = {
        path: code_page
        for path, code_page in clubs.get(str(club_file), {}).items()
        if Path(path).name not in names
    }
    clubs[str(club_file)] = kept | {str(path): code_page for path, code_page in added.items()}
    # The import itself is safe by now, whatever becomes of this.
    with suppress(DeskError, OSError, UnicodeError), replacing(_list_of_files()) as draft:
        draft.write_bytes(msgspec.json.encode(clubs))


def _sources(club: Club, name: str, grids: list[Grid]) -> list[Source]:
    tables = [
        (grid, n, found) for grid in grids for n, found in enumerate(find_tables(grid, club.progress), 1)
    ]
    if not tables:
        raise DeskError(f"{name} is empty.")
    sources = []
    for grid, number, found in tables:
        title = ", ".join(filter(None, [name, grid.name, f"table {number}" * (number > 1)]))
        sources.append(_as_remembered(club, Source(title, found)))
    return with_unknown_left_out(sources)


def _as_remembered(club: Club, source: Source) -> Source:
    """With the header, the columns and the answers that the user gave for such a sheet before."""
    if source.found.reason:
        return source
    if picked := club.documents(PickedHeader):
        at = next((at for at, key in header_keys(source.found.layout.block).items() if key in picked), None)
        source = source if at is None else source.with_header(at)
    layout = source.found.layout
    known = club.document(KnownLayout, layout_key(layout))
    if known.table not in FORMS:
        return replace(source, answers=known.answers)
    table = known.table
    if table == "ledger" and source.found.table == "transactions" and "description" in known.roles.values():
        table = "transactions"  # a layout from before statements had a table of their own
    form = FORMS[table]
    roles = {c: form.former_roles.get(role, role) for c, role in known.roles.items() if 0 <= c < layout.width}
    roles = {c: role for c, role in roles.items() if role in form.roles}
    return replace(source, found=Found(layout, table, roles), answers=known.answers, is_remapped=True)


def _list_of_files() -> Path:
    return platformdirs.user_data_path(APPLICATION, appauthor=False, ensure_exists=True) / "spreadsheets.json"


def _imported_files() -> dict[str, dict[str, str]]:
    try:
        return msgspec.json.decode(_list_of_files().read_bytes(), type=dict[str, dict[str, str]])
    except (OSError, msgspec.DecodeError):
        return {}
