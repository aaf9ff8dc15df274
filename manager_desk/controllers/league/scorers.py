"""The club's scorers, as a fixture list gives them."""

from manager_desk.queries.squad.record import scorers
from manager_desk.records.club import Club, remembered


@remembered
def scorers_text(club: Club) -> dict[int, str]:
    """By match id, such as "Lee 2, Bo, own goal"."""
    return {
        match_id: ", ".join(
            (name or "own goal") + (f" {goals:.0f}" if goals > 1 else "") for name, goals in each
        )
        for match_id, each in scorers(club).items()
    }
