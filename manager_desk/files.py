"""Reading and writing files: a failure leaves the earlier one whole, and a private one stays private."""

import os
import secrets
import stat
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import partial
from pathlib import Path

from manager_desk.errors import DeskError

_READ_AND_WRITE = 0o666
_OWNER = 0o600
_PAUSES = (0.02, 0.05, 0.1, 0.15, 0.3, 0.4, 0.5)  # seconds
_SAFE_LENGTH = 180  # leaves room for a backup's name and its journal's
_EXTENDED = "\\\\?\\"
_GENERIC_READ = 0x80000000  # this and the next two are from Windows' fileapi.h
_SHARE_ALL = 7
_OPEN_EXISTING = 3
_widest_mode = ContextVar("widest mode", default=_READ_AND_WRITE)


@contextmanager
def as_private_as(original: Path) -> Iterator[None]:
    """Within the block, `replacing` opens no file to anyone who cannot open the original."""
    try:
        mode = original.stat().st_mode & _READ_AND_WRITE | _OWNER
    except OSError:
        mode = _OWNER
    token = _widest_mode.set(mode)
    try:
        yield
    finally:
        _widest_mode.reset(token)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield an empty draft with the same suffix, which becomes `path` only once the block succeeds."""
    draft = without_length_limit(path.with_name(f".draft-{secrets.token_hex(4)}{path.suffix}"))
    try:
        draft.touch(_widest_mode.get())
        if path.is_file():
            draft.chmod(stat.S_IMODE(path.stat().st_mode) & _widest_mode.get() | _OWNER)
        yield draft
        _once_let_go(partial(_flush, draft))
        _once_let_go(partial(draft.replace, path))
    except OSError as error:
        if _is_held(error) and path.is_file():
            reader = "Excel" if path.suffix.lower() in (".xlsx", ".csv") else "the program that shows it"
            raise DeskError(
                f"{path.name} could not be saved: it is open or read-only. Close it in {reader}."
            ) from error
        raise DeskError(f"{path.name} could not be saved: {error.strerror or error}.") from error
    finally:
        with suppress(OSError):
            _once_let_go(draft.unlink)


def read_shared(path: Path) -> bytes:
    """The file's contents, even while Excel has it open from OneDrive."""
    with open(path, "rb", opener=_open_shared) as file:
        return file.read()


def without_length_limit(path: Path) -> Path:
    """On Windows, a path near the limit of 260 characters in the form that has none."""
    if sys.platform != "win32" or len(str(path.absolute())) < _SAFE_LENGTH:
        return path
    return Path(extended_path(str(path.resolve())))


def extended_path(absolute: str) -> str:
    if absolute.startswith(_EXTENDED):
        return absolute
    return f"{_EXTENDED}UNC{absolute[1:]}" if absolute.startswith("\\\\") else _EXTENDED + absolute


def _flush(path: Path) -> None:
    with path.open("rb+") as written:
        os.fsync(written.fileno())
        if sys.platform == "darwin":  # its fsync leaves the data in the drive's cache
            import fcntl

            with suppress(OSError):  # not every file system can
                fcntl.fcntl(written, fcntl.F_FULLFSYNC)


def _once_let_go(action: Callable[[], object]) -> None:
    """On Windows, a virus scanner holds each new file for a moment."""
    for pause in _PAUSES:
        try:
            action()
            return
        except OSError as error:
            if not _is_held(error):
                raise
            time.sleep(pause)
    action()


def _is_held(error: OSError) -> bool:
    return sys.platform == "win32" and isinstance(error, PermissionError)


def _open_shared(path: str, flags: int) -> int:
    if sys.platform == "win32":  # Python's own way of opening forbids others to delete the file, as Excel may
        import ctypes
        import msvcrt

        create_file = ctypes.WinDLL("kernel32", use_last_error=True).CreateFileW
        create_file.restype = ctypes.c_ssize_t
        handle = create_file(path, ctypes.c_ulong(_GENERIC_READ), _SHARE_ALL, None, _OPEN_EXISTING, 0, None)
        if handle == -1:
            raise ctypes.WinError(ctypes.get_last_error())
        return msvcrt.open_osfhandle(handle, flags)
    return os.open(path, flags)
