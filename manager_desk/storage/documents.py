"""Settings and other small typed records, stored as JSON."""

import sqlite3
from typing import TypeVar

import msgspec

from manager_desk.errors import DeskError


class BadDocument(DeskError):
    """Settings that their own declaration does not allow."""


class Document(msgspec.Struct, frozen=True, kw_only=True, tag_field="document"):
    """Subclass it with `frozen=True, tag="its name in the club file"`.

    Give every field a default, so that a file saved before the field existed still opens.
    """


D = TypeVar("D", bound=Document)


def tag_of(kind: type[Document]) -> str:
    return str(kind.__struct_config__.tag)


def read_documents(db: sqlite3.Connection, kind: type[D]) -> dict[str, D]:
    rows = db.execute("SELECT key, body FROM documents WHERE kind = ? ORDER BY id", [tag_of(kind)])
    return {key: _decode(body, kind) for key, body in rows}


def write_document(db: sqlite3.Connection, document: Document, key: str) -> None:
    body = msgspec.json.encode(document).decode()
    _decode(body, type(document))  # what could not be read back must not be written
    db.execute(
        "INSERT INTO documents (kind, key, body) VALUES (?, ?, ?)"
        " ON CONFLICT (kind, key) DO UPDATE SET body = excluded.body",
        [tag_of(type(document)), key, body],
    )


def delete_document(db: sqlite3.Connection, kind: type[Document], key: str) -> None:
    db.execute("DELETE FROM documents WHERE kind = ? AND key = ?", [tag_of(kind), key])


def _decode(body: str, kind: type[D]) -> D:
    try:
        return msgspec.json.decode(body, type=kind)
    except msgspec.DecodeError as error:
        raise BadDocument(f"The {tag_of(kind)} settings are not valid: {error}.") from error
