"""Which players' contracts need attention."""

import pandas as pd

from manager_desk.engine.squad.availability import at_the_club

NOTICE = pd.Timedelta(days=60)  # time enough to agree new terms
GRACE = pd.Timedelta(days=30)  # for which a contract that has run out is still mentioned


def ending_soon(players: pd.DataFrame, day: pd.Timestamp) -> pd.Series:
    """Whose contracts are about to end or just have, unless their leaving is already settled."""
    is_staying = at_the_club(players, day) & players.left.isna()
    return is_staying & players.contract_ends.between(day - GRACE, day + NOTICE)
