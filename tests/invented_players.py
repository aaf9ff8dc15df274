"""Players of every position and level, for the squad's tests and benchmark."""

import numpy as np
import pandas as pd

from manager_desk.engine.squad.football import ALL_MARKS, first_roles
from manager_desk.engine.squad.imputation import role_distributions
from manager_desk.engine.tables import PLAYERS

TEAM = ("GK", "RB", "CB", "CB,CDM", "LB,LWB", "RM,RW", "CM", "CDM,CM", "LM", "ST", "ST,CF", "CAM", "LW")


def invent_players(count, seed=0, level=66, blank=0.0, overall=False):
    random = np.random.default_rng(seed)
    positions = np.resize(TEAM, count)
    marks = np.empty((count, len(ALL_MARKS)))
    for listed in TEAM:
        mean, root = role_distributions()[first_roles(listed)[0]]
        rows = positions == listed
        marks[rows] = (mean + random.normal(size=(rows.sum(), len(root))) @ root) * level / mean[-1]
    players = pd.DataFrame(marks.clip(1, 99).round(), pd.RangeIndex(1, count + 1), ALL_MARKS)
    players = players.mask(random.random(marks.shape) < blank).drop(columns=[] if overall else "overall")
    names = [f"Player {number}" for number in players.index]
    wages = random.integers(5, 80, count) * 10
    return PLAYERS.conform(players.assign(name=names, positions=positions, wage=wages))
