"""An answer with its charts and tables, apart from any page: for papers, and for exports."""

from dataclasses import dataclass

import pandas as pd

from manager_desk.charts.canvas import Chart
from manager_desk.controllers.answers import Headline
from manager_desk.engine.columns import Table


@dataclass(frozen=True)
class TitledTable:
    title: str
    table: Table
    rows: pd.DataFrame


@dataclass(frozen=True)
class Section:
    """The same headline, charts and tables as on screen. `basis` says what the forecasts rest on."""

    title: str
    headline: Headline
    charts: tuple[Chart, ...] = ()
    sheets: tuple[TitledTable, ...] = ()
    basis: str = ""
