"""How good is this? Every model on the club's own polls."""

from dataclasses import dataclass
from enum import Enum, auto
from itertools import product

import pandas as pd

from manager_desk.charts.canvas import Chart
from manager_desk.charts.mood.heat_map import heat_map
from manager_desk.charts.mood.scale import WORDING, WORDS
from manager_desk.controllers.answers import Figure, Headline, Notice
from manager_desk.controllers.sections import TitledTable
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.mood.baselines import BASE_RATES
from manager_desk.engine.mood.fans import DEFAULT_MODEL
from manager_desk.engine.mood.hmms import HMM_SPECS, Observation
from manager_desk.engine.mood.scoring import CLUBS_LEFT_OUT, MoodBacktest
from manager_desk.engine.mood.tracking import MODELS
from manager_desk.formats import counted, listed
from manager_desk.queries.mood.accuracy import (
    backtests,
    backtests_by_part,
    clubs_left_out,
    most_accurate_model,
)
from manager_desk.records.club import Club
from manager_desk.records.mood import LARGEST_ZONE, WIDEST_ROUT, MoodSettings


class MoodTopic(Enum):
    SCORES = auto()
    TRANSITIONS = auto()
    OBSERVATIONS = auto()
    CLUBS = auto()
    PARTS = auto()


TOPICS = {
    MoodTopic.SCORES: "Scores and confusion",
    MoodTopic.TRANSITIONS: "Transition table",
    MoodTopic.OBSERVATIONS: "Observation table",
    MoodTopic.CLUBS: "Leaving the club out",
    MoodTopic.PARTS: "League only, and half-years",
}
METHODS: dict[str, str] = WORDING["models"]
SELECTABLE = {name: METHODS[name] for name in MODELS}
PAPERS_BEST = "HMM2"

_ZONE_HELP = "For HMM2Z; blank follows the league's rules"
SETTINGS = (
    Column("rout", Kind.INTEGER, "Goals in a rout", "The margin of a big win", True, low=2, high=WIDEST_ROUT),
    Column("top_zone", Kind.INTEGER, "Top zone places", _ZONE_HELP, low=1, high=LARGEST_ZONE),
    Column("bottom_zone", Kind.INTEGER, "Bottom zone places", _ZONE_HELP, low=1, high=LARGEST_ZONE),
    Column(
        "allow_for_wins",
        Kind.FLAG,
        "Allow for more votes after wins",
        "Count the votes after a defeat for more",
    ),
)
_RANKED_HELP = "Ranked probability score for the most voted mood; lower is better"
SCORES = Table(
    "scores",
    (
        Column("model"),
        Column("exact", Kind.SHARE, help="How often it gave the most voted mood"),
        Column("within_one", Kind.SHARE, "Within 1", "How often it was at most one mood out"),
        Column("ranked", Kind.NUMBER, "RPS", _RANKED_HELP, decimals=3),
        Column("whole", Kind.NUMBER, "All votes", "The same score for how all the votes divided", decimals=3),
    ),
)
PARTS = {"league": "League matches only", "first_half": "January to May", "second_half": "June to December"}
SCORES_BY_PART = Table(
    "scores", (Column("part", label="Matches"), Column("polls", Kind.INTEGER), *SCORES.columns)
)
_RESULTS = {-2: "Heavy defeat", -1: "Defeat", 0: "Draw", 1: "Win", 2: "Big win"}
_FAVOURITISM = {
    None: "",
    -2: " as clear outsiders",
    -1: " as outsiders",
    0: " in an even match",
    1: " as favourites",
    2: " as clear favourites",
}
_ZONES = {None: "", -1: " near the bottom", 0: " in mid-table", 1: " near the top"}


@dataclass(frozen=True)
class MoodAccuracy:
    headline: Headline
    settings: MoodSettings
    sheet: TitledTable | None
    chart: Chart | None


def accuracy(club: Club, topic: MoodTopic = MoodTopic.SCORES, method: str | None = None) -> MoodAccuracy:
    """`method` is the one to look into; by default, the one in use."""
    tested = backtests(club)
    settings = club.document(MoodSettings)
    method = method or settings.model
    name = METHODS[method]
    sheet = None
    chart = None
    notices = []
    if topic is MoodTopic.SCORES:
        rows = pd.DataFrame([each.scores for each in tested.values()], list(tested))
        rows = rows.assign(model=pd.Series(METHODS), tone=pd.Series({settings.model: "good"}))
        sheet = TitledTable("Every model", SCORES, rows)
        confusion = tested[method].confusion
        chart = heat_map(
            f"The polls against {name}", confusion, WORDS, "The model said", "Most voted", counts=True
        )
    elif topic is MoodTopic.CLUBS:
        sheet = _clubs_left_out(club, method if method in HMM_SPECS else PAPERS_BEST)
        if sheet.rows.without_club.isna().all():
            notices.append(Notice("To leave your club out, import other clubs' votes and matches too."))
    elif topic is MoodTopic.PARTS:
        sheet = _by_part(club)
        if lacking := [title for part, title in PARTS.items() if part not in backtests_by_part(club)]:
            notices.append(Notice(f"Too few polls to test: {listed(lacking)}."))
    else:
        draw = _observations_chart if topic is MoodTopic.OBSERVATIONS else _transitions_chart
        chart = draw(tested[method], name if method in HMM_SPECS else f"{name}, counted from its moods")
    return MoodAccuracy(_headline(club, settings.model, tuple(notices)), settings, sheet, chart)


def _headline(club: Club, model: str, notices: tuple[Notice, ...]) -> Headline:
    formats = club.formats
    scores = backtests(club)[model].scores
    usual = backtests(club)[BASE_RATES].scores.ranked
    sentence = (
        f"Tested on {counted(scores.polls, 'poll')} that it had not yet seen, the model was within "
        f"one mood {formats.percent(scores.within_one)} of the time."
    )
    names = {key: key for key in HMM_SPECS} | {DEFAULT_MODEL: METHODS[DEFAULT_MODEL]}
    best = most_accurate_model(club)
    figures = (
        Figure("Exactly right", formats.percent(scores.exact), "a guess gets one in six"),
        Figure(
            "Ranked probability score",
            formats.number(scores.ranked, 3),
            f"the usual moods get {formats.number(usual, 3)}; lower is better",
            "plain" if scores.ranked < usual else "warning",
        ),
        Figure(
            "Most accurate model",
            names[best],
            "the one in use" if best == model else f"you are using {names[model]}",
        ),
    )
    return Headline(sentence, figures, notices)


def observation_name(seen: Observation) -> str:
    return _RESULTS[seen.result] + _FAVOURITISM[seen.favouritism] + _ZONES[seen.zone]


def _observations_chart(tested: MoodBacktest, name: str) -> Chart:
    results = [observation_name(each) for each in tested.spec.alphabet]
    return heat_map(
        f"The results that go with each mood. {name}", tested.hmm.emissions, results, "Result", "Mood"
    )


def _transitions_chart(tested: MoodBacktest, name: str) -> Chart:
    histories = [", then ".join(moods).capitalize() for moods in product(WORDS, repeat=tested.spec.order)]
    moves = tested.hmm.moves[: len(histories)].T
    return heat_map(f"How one mood follows another. {name}", moves, histories, "Mood before", "Mood next")


def _by_part(club: Club) -> TitledTable:
    rows = [
        {"part": PARTS[part], "model": METHODS[model], **scores._asdict()}
        for part, models in backtests_by_part(club).items()
        for model, scores in models.items()
    ]
    title = "The paper's splits: learning and tested on each part alone"
    return TitledTable(title, SCORES_BY_PART, pd.DataFrame(rows, columns=SCORES_BY_PART.names))


def _clubs_left_out(club: Club, model: str) -> TitledTable:
    rows = clubs_left_out(club, model)
    rows = rows.assign(tone=pd.Series("good", rows.index[rows.club == club.name]))
    return TitledTable(
        f"The paper's test of {model}: the last third of the polls, by Viterbi", CLUBS_LEFT_OUT, rows
    )
