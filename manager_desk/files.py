"""Writing a file so that a failure leaves the earlier one whole, and a private one stays private."""

import os
import secrets
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from manager_desk.errors import DeskError

_READ_AND_WRITE = 0o666
_OWNER = 0o600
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
    draft = path.with_name(f".draft-{secrets.token_hex(4)}{path.suffix}")
    try:
        draft.touch(_widest_mode.get())
        if path.is_file():
            draft.chmod(stat.S_IMODE(path.stat().st_mode) & _widest_mode.get() | _OWNER)
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.replace(path)
    except OSError as error:
        raise DeskError(f"{path.name} could not be saved: {error.strerror or error}.") from error
    finally:
        with suppress(OSError):
            draft.unlink()
