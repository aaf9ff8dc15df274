"""What the training register opens with."""

from dataclasses import dataclass

import pandas as pd

from manager_desk.errors import DeskError
from manager_desk.queries.squad.record import register
from manager_desk.records.club import Club

USUAL_REASONS = ("Work", "Injured", "Ill", "Away", "School")


@dataclass(frozen=True)
class RegisterDraft:
    squad: pd.DataFrame
    sessions: pd.DataFrame  # the register so far
    reasons: list[str]  # the club's own, then the usual ones


def register_draft(club: Club) -> RegisterDraft:
    if club.squad.empty:
        raise DeskError("Add your players first.")
    sessions = register(club)
    reasons = dict.fromkeys([*sessions.reason.value_counts().index, *USUAL_REASONS])
    return RegisterDraft(club.squad.sort_values("name"), sessions, list(reasons))
