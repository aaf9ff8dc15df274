"""Statements in the banks' own formats, as grids."""

from manager_desk.sheets.grid import Grid


def read_bank_file(raw: bytes, code_page: str) -> list[Grid] | None:
    """None if the file is in none of these formats."""
    return None
