"""Why the fans feel as they do, in a few words."""

from manager_desk.engine.mood.milestones import MilestoneKind
from manager_desk.engine.mood.streaks import LatestResults
from manager_desk.engine.mood.trends import TrendDirection
from manager_desk.formats import counted
from manager_desk.queries.mood.tracking import CurrentMood

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_RESULTS = {1: "win", 0: "draw", -1: "defeat"}
_ROUTS = {1: "big ", -1: "heavy "}
_STANDINGS = {1: " as favourites", 0: "", -1: " as outsiders"}
_MILESTONES = {
    MilestoneKind.PLAY_OFFS_REACHED: "The club has reached the play-offs",
    MilestoneKind.PLAY_OFFS_LOST: "The club lost in the play-offs",
    MilestoneKind.PROMOTED: "The club has won promotion",
    MilestoneKind.RELEGATED: "The club has been relegated",
}
LONG_RUN = 3  # the fewest matches that make a run worth a mention
WEEKS_SHOWN = 20  # a longer wait is given in months


def spelt(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


def reason_for(mood: CurrentMood) -> str:
    if mood.results is None:
        return "That is from their votes alone, until there is a result"
    if mood.milestone:
        return _MILESTONES[mood.milestone]
    if mood.direction is TrendDirection.CALMING:
        days = mood.days_since_match
        wait = counted(days // 7, "week") if days < 7 * WEEKS_SHOWN else counted(days // 30, "month")
        return f"No match for {wait}, so feelings have cooled"
    latest = _latest(mood.results)
    if mood.is_against_last_result:
        return f"The longer run outweighs the latest: {latest[0].lower()}{latest[1:]}"
    return latest


def _latest(last: LatestResults) -> str:
    """Such as "Two defeats as favourites"."""
    if last.through > 0:
        return f"Through in the cup against {last.opponent}"
    if last.through < 0:
        return f"Out of the cup against {last.opponent}"
    name = _RESULTS[last.result]
    standing = _STANDINGS[last.favourites]
    if last.run > 1:
        return f"{spelt(last.run).capitalize()} {name}s{standing or ' in a row'}"
    size = _ROUTS[last.result] if last.is_rout else ""
    where = f"at home to {last.opponent}" if last.at_home else f"at {last.opponent}"
    return f"A {size}{'friendly ' if last.is_friendly else ''}{name} {where}{standing}{_longer_run(last)}"


def _longer_run(last: LatestResults) -> str:
    """A run that the last match ended, or else a winless one that it extends."""
    if last.winless_before >= LONG_RUN:
        if last.result > 0:
            return f", after {spelt(last.winless_before)} matches without a win"
        return f" makes it {spelt(last.winless_before + 1)} without a win"
    if last.result < 0 and last.unbeaten_before >= LONG_RUN:
        return f", after {spelt(last.unbeaten_before)} matches unbeaten"
    return ""
