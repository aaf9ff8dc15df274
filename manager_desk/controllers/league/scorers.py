"""The club's scorers, as a fixture list gives them."""

from manager_desk.charts.squad.names import surnames
from manager_desk.queries.squad.record import scorers
from manager_desk.records.club import Club, remembered


@remembered
def scorers_text(club: Club) -> dict[int, str]:
    """By match id, such as "Lee 2, Ashford, own goal"."""
    goals = scorers(club)
    names = {name for match in goals.values() for name, _ in match if name}
    short = surnames(names.union(club.squad.name))
    return {
        match_id: ", ".join(_scorer(short[name] if name else "own goal", count) for name, count in match)
        for match_id, match in goals.items()
    }


def _scorer(name: str, goals: float) -> str:
    return f"{name} {goals:.0f}" if goals > 1 else name
