"""What to staff and order for one crowd."""

import math
from typing import NamedTuple

from manager_desk.engine.attendance.crowds import CrowdDistribution

AS_EXPECTED = 50  # the chance, in per cent, that stands for the forecast itself


class MatchDayRatios(NamedTuple):
    per_steward: int  # fans
    fewest_stewards: int
    per_turnstile: int  # fans
    programmes: float  # per 100 fans
    food: float  # portions per 100 fans


class MatchDayNeeds(NamedTuple):
    crowd: float
    stewards: int
    turnstiles: int
    programmes: int
    food: int


def crowd_to_plan_for(crowds: CrowdDistribution, position: int, percent: int) -> float:
    """The crowd that is enough with that chance.

    At 50% it is the forecast. The median lies a little higher, and would seem to contradict it.
    """
    return float((crowds.forecast if percent == AS_EXPECTED else crowds.at_most(percent / 100))[position])


def match_day_needs(crowd: float, ratios: MatchDayRatios) -> MatchDayNeeds:
    """Each is rounded up."""
    return MatchDayNeeds(
        crowd,
        max(math.ceil(crowd / ratios.per_steward), ratios.fewest_stewards),
        math.ceil(crowd / ratios.per_turnstile),
        math.ceil(crowd * ratios.programmes / 100),
        math.ceil(crowd * ratios.food / 100),
    )
