"""What the manager should know about the crowd forecasts: what they rest on, and what needs attention."""

from manager_desk.controllers.answers import Notice
from manager_desk.controllers.attendance.view import against
from manager_desk.controllers.league.topics import Topic
from manager_desk.controllers.pages import PageId
from manager_desk.engine.attendance.advance_sales import FEWEST_MATCHES, SalesUpdate
from manager_desk.engine.attendance.alternatives import FEWEST_CROWDS
from manager_desk.errors import NeedsData
from manager_desk.formats import counted, is_blank, listed
from manager_desk.queries.attendance.forecasts import coming_crowds, crowd_evidence
from manager_desk.queries.attendance.one_match import HomeFixture, home_fixture
from manager_desk.queries.attendance.past import missing_crowd_count, recent_outlier_count
from manager_desk.records.club import Club

LIKELY_SELL_OUT = 0.5
MOST_CAVEATS = 2  # more would push the chart off a small screen
NO_FIXTURES = Notice("Add the next fixtures to get a forecast for each.", "plain", PageId.FIXTURES)
NO_CAPACITY = Notice(
    "Give your ground's capacity to see how full it will be.", "plain", PageId.GROUNDS, Topic.GROUNDS
)
OTHER_METHOD = Notice(
    "These figures come from the method that you chose.", "plain", PageId.ATTENDANCE_ACCURACY
)


def attention(club: Club) -> list[Notice]:
    try:
        ahead = coming_crowds(club)
    except NeedsData:
        return []
    notices = _outliers(club)
    if missing := missing_crowd_count(club):
        text = f"No crowd is recorded for {counted(missing, 'home match')} this season."
        notices.append(Notice(text, "plain", PageId.PAST_CROWDS))
    if len(ahead) and (match := home_fixture(club)).sell_out >= LIKELY_SELL_OUT:
        text = f"The ground is likely to sell out {against(club, match)}."
        notices.append(Notice(text, "good", PageId.COMING_MATCHES, match.id))
    return notices


def caveats(club: Club, match: HomeFixture | None) -> tuple[Notice, ...]:
    """Those that matter most to the forecast of the next home match."""
    if match is None:
        return (NO_FIXTURES, *_outliers(club))
    evidence = crowd_evidence(club)
    notices = [*_outliers(club), *over_the_limit(club, match)]
    if match.special in ("free entry", "restricted") and not match.is_capped and match.own is None:
        text = f"This match is marked {match.special}, but forecast as an ordinary one. Give your figure."
        notices.append(Notice(text, "warning"))
    if match.sales:
        notices.append(Notice(_about_sales(club, match.sales)))
    if not evidence.default_method:
        notices.append(OTHER_METHOD)
    if evidence.crowds < FEWEST_CROWDS:
        notices.append(Notice(basis(club)))
    if is_blank(match.limit):
        notices.append(NO_CAPACITY)
    return tuple(notices[:MOST_CAVEATS])


def over_the_limit(club: Club, match: HomeFixture) -> tuple[Notice, ...]:
    """The manager's own figure is taken as given, even where the ground would not hold it."""
    limit = club.formats.number(match.modelled_limit)
    text = f"Your figure is more than the {limit} that the ground admits for this match."
    return (Notice(text, "warning"),) if match.own_exceeds_limit else ()


def basis(club: Club) -> str:
    """What the forecasts rest on."""
    evidence = crowd_evidence(club)
    sources = {
        f"the last {counted(evidence.crowds, 'home crowd')}": evidence.crowds > 1,
        "one home crowd": evidence.crowds == 1,
        "your typical crowd": evidence.crowds == 0,
        "your results": evidence.own_results,
        "the other clubs' results": evidence.other_results,
        "their crowds": evidence.other_crowds,
        "the distances between grounds": evidence.distances,
        "what moves crowds in other leagues": evidence.default_method,
    }
    used = listed([source for source, is_used in sources.items() if is_used])
    return f"The forecasts rest on {used}. Four crowds in five should fall inside their range."


def _about_sales(club: Club, sales: SalesUpdate) -> str:
    sold = f"Sold so far: {club.formats.number(sales.sold)}."
    earlier = counted(sales.matches, "earlier match")
    if sales.is_used:
        return f"{sold} The forecast allows for that, going by {earlier}."
    if sales.matches < FEWEST_MATCHES:
        return (
            f"{sold} Sales will count once {FEWEST_MATCHES} earlier matches have a count from about as long "
            f"before the day. You have {sales.matches}."
        )
    return f"{sold} That is left out, since such sales did not improve the forecasts of {earlier}."


def _outliers(club: Club) -> list[Notice]:
    count = recent_outlier_count(club)
    text = f"{counted(count, 'recent crowd looks', 'recent crowds look')} unusual."
    return [Notice(text, "warning", PageId.PAST_CROWDS)] if count else []
