"""`is_period` lives in `cells.periods`."""

from manager_desk.sheets.cells.periods import is_period

__all__ = ["is_period"]
