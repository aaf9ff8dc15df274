"""Why the fans feel as they do, in a few words."""

from manager_desk.engine.mood.milestones import MilestoneKind, TableZone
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
    MilestoneKind.CUP_WON: "The club has won a cup",
}
_PLACES = {
    TableZone.PROMOTION: "The club is in the promotion places",
    TableZone.PLAY_OFFS: "The club is in the play-off places",
    TableZone.RELEGATION: "The club is in the relegation places",
}
_CLOSING_ROUNDS: dict[int | None, str] = {0: "final", 1: "semi-finals", 2: "quarter-finals"}
LONG_RUN = 3  # the fewest matches that make a run worth a mention
WEEKS_SHOWN = 20  # a longer wait is given in months


def spelt(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


def reasons_for(mood: CurrentMood) -> list[str]:
    """What is at stake first, and then the latest results."""
    if mood.results is None:
        return ["That is from their votes alone, until there is a result"]
    if mood.milestones:
        return [_MILESTONES[kind] for kind in mood.milestones]
    if mood.direction is TrendDirection.CALMING:
        days = mood.days_since_match
        wait = counted(days // 7, "week") if days < 7 * WEEKS_SHOWN else counted(days // 30, "month")
        return [f"No match for {wait}, so feelings have cooled"]
    reasons = [_PLACES[mood.place] + " (as assumed)" * mood.are_places_assumed] if mood.place else []
    if run := mood.cup_run:
        cup = f" of the {run.competition.removeprefix('The ')}" if run.competition else ""
        if stage := _CLOSING_ROUNDS.get(run.rounds_to_final):
            reasons.append(f"A cup run has reached the {stage}{cup}")
        else:
            reasons.append(f"A cup run has lasted {spelt(run.rounds_won)} rounds{cup}")
    if derby := mood.derby:
        feeling = "win over {} still cheers them" if derby.was_won else "defeat by {} still rankles"
        reasons.append(f"The derby {feeling.format(derby.opponent)}")
    return [*reasons, _latest(mood.results, is_outweighed=mood.is_against_last_result)]


def _latest(last: LatestResults, *, is_outweighed: bool) -> str:
    if last.through:
        stage = "the play-offs" if last.is_play_off else "the cup"
        opponent = f"its rivals {last.opponent}" if last.is_derby else last.opponent
        return (
            f"The team {'went through in' if last.through > 0 else 'went out of'} {stage} against {opponent}"
        )
    if last.was_expected and last.run == 1 and not last.is_derby:
        return f"The defeat {_where(last)} was expected, and changes little"
    if is_outweighed:
        return f"The longer run outweighs {_results(last)}"
    return f"The team is coming off {_results(last)}"


def _results(last: LatestResults) -> str:
    """Such as "two defeats as favourites"."""
    name = _RESULTS[last.result]
    standing = _STANDINGS[last.favourites]
    if last.is_derby:
        return f"a derby {name} {_where(last)}"
    if last.run > 1:
        return f"{spelt(last.run)} {name}s{standing or ' in a row'}{_span(last, last.run - 1)}"
    size = _ROUTS[last.result] if last.is_rout else ""
    return (
        f"a {size}{'friendly ' if last.is_friendly else ''}{name} {_where(last)}{standing}{_longer_run(last)}"
    )


def _where(last: LatestResults) -> str:
    return f"at home to {last.opponent}" if last.at_home else f"at {last.opponent}"


def _longer_run(last: LatestResults) -> str:
    """A run that the last match ended, or else a winless one that it extends."""
    if last.winless_before >= LONG_RUN:
        span = _span(last, last.winless_before)
        if last.result > 0:
            return f", after {spelt(last.winless_before)} matches without a win{span}"
        return f", which makes it {spelt(last.winless_before + 1)} without a win{span}"
    if last.result < 0 and last.unbeaten_before >= LONG_RUN:
        return f", after {spelt(last.unbeaten_before)} matches unbeaten{_span(last, last.unbeaten_before)}"
    return ""


def _span(last: LatestResults, earlier: int) -> str:
    """A run that takes in all the `earlier` matches of the season may have begun in the one before."""
    return " this season" if earlier == last.earlier_matches else ""
