"""Tables in, results out. Each public name loads its libraries on first use."""

from importlib import import_module
from typing import Any

_AREAS = {
    "fit_match_economics": "finance",
    "forecast_attendance": "attendance",
    "forecast_indicators": "finance",
    "forecast_results": "league.results",
    "forecast_starters": "squad.starters",
    "rate_players": "squad",
    "track_mood": "mood",
}
__all__ = list(_AREAS)

# Those of tables.TABLES, for the menus and the command, which must not wait for pandas.
TABLE_NAMES = (
    *("matches", "grounds", "players", "appearances", "scorers", "season_totals", "training"),
    *("ledger", "transactions", "balances", "votes"),
)
YEARS = range(1850, 2200)  # in which a date may lie


def __getattr__(name: str) -> Any:
    if name not in _AREAS:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_AREAS[name]}"), name)
