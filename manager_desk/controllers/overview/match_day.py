"""What is expected of one match."""

from dataclasses import dataclass
from datetime import date

import numpy as np
import pandas as pd

from manager_desk.controllers.league.wording import opponent_and_place
from manager_desk.controllers.overview.enquiry import Enquiry
from manager_desk.controllers.pages import TabId
from manager_desk.engine.finance.break_even import MatchProfit
from manager_desk.engine.interval import Interval
from manager_desk.formats import Formats, is_blank
from manager_desk.queries.attendance import match_crowd
from manager_desk.queries.finance.break_even import match_profit
from manager_desk.queries.finance.home_matches import economics
from manager_desk.queries.league.match_day import own_chances
from manager_desk.records.forecasts import KeptForecast, forecast_key


@dataclass(frozen=True)
class MatchForecast:
    """`match` is a row of the club's log. Any of the rest may be None."""

    match: pd.Series
    chances: np.ndarray | None  # win, draw, defeat
    crowd: Interval | None
    money: MatchProfit | None
    takings: float | None = None  # as they are counted at the gate, before any tax is taken off

    def name(self, formats: Formats, today: date) -> str:
        match = self.match
        if is_postponed(match):
            state = "postponed"
        elif match.played:
            state = "no crowd yet" if match.at_home and is_blank(match.attendance) else "already entered"
        else:
            state = "still to come" if is_early(match, today) else "no result yet"
        return f"{opponent_and_place(match)}, {formats.day(match.date, weekday=True, year=False)}: {state}"


def is_postponed(match: pd.Series) -> bool:
    return bool(match.status == "postponed")


def is_early(match: pd.Series, today: date) -> bool:
    return bool(match.date.date() > today and not match.played and not is_postponed(match))


def forecast(enquiry: Enquiry, match: pd.Series) -> MatchForecast:
    match_id = int(str(match.name))
    is_coming = not (match.played or is_postponed(match))
    chances = enquiry.ask(TabId.MATCHES, own_chances, match_id) if is_coming else None
    crowd = enquiry.ask(TabId.ATTENDANCE, match_crowd, match_id) if match.at_home else None
    if match.played and (kept := enquiry.club.documents(KeptForecast).get(forecast_key(match))):
        chances = np.array(kept.chances)
        crowd = Interval(*kept.crowd) if kept.crowd and match.at_home else crowd
    terms = (match.kind == "cup", match.competition_id)
    money = crowd and enquiry.ask(TabId.FINANCE, match_profit, crowd.expected, *terms)
    takings = money.takings / (1 - economics(enquiry.club).tax) if money else None
    return MatchForecast(match, chances, crowd, money, takings)
