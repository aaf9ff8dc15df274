"""How good is this? Every model on the club's own polls."""

from dataclasses import dataclass
from itertools import product

import pandas as pd
from msgspec.structs import asdict

from manager_desk.charts.canvas import Chart
from manager_desk.charts.mood.heat_map import heat_map
from manager_desk.charts.mood.scale import WORDING, WORDS
from manager_desk.controllers.answers import Figure, Headline, Notice
from manager_desk.controllers.mood.model import fans_of
from manager_desk.controllers.sections import Sheet
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.mood.hmms import HMM_SPECS
from manager_desk.engine.mood.scoring import ModelScore, leave_club_out, walk_forward
from manager_desk.engine.mood.tracking import MODELS
from manager_desk.formats import counted
from manager_desk.records.club import Club, remembered
from manager_desk.records.mood import MoodSettings

METHODS: dict[str, str] = WORDING["models"]
SELECTABLE = {name: METHODS[name] for name in MODELS}
SCORES = "Scores and confusion"
OBSERVATIONS = "Observation table"
CLUBS = "Leaving the club out"
VIEWS = (SCORES, "Transition table", OBSERVATIONS, CLUBS)
PAPERS_BEST = "HMM2"

_SCORES = Table(
    "scores",
    (
        Column("model"),
        Column("exact", Kind.SHARE, help="How often it gave the most voted mood"),
        Column("within_one", Kind.SHARE, "Within 1", "How often it was at most one mood out"),
        Column(
            "ranked",
            Kind.NUMBER,
            "RPS",
            "Ranked probability score for the most voted mood; lower is better",
            decimals=3,
        ),
        Column("whole", Kind.NUMBER, "All votes", "The same score for how all the votes divided", decimals=3),
    ),
)
_CLUBS = Table(
    "clubs",
    (
        Column("club", Kind.CLUB),
        Column("polls", Kind.INTEGER, "Polls tested"),
        Column("with_club", Kind.SHARE, "Exact, learning from all clubs"),
        Column("without_club", Kind.SHARE, "Exact, with the club left out"),
    ),
)


@dataclass(frozen=True)
class Accuracy:
    headline: Headline
    settings: dict[str, object]
    sheet: Sheet | None
    chart: Chart | None


@remembered
def trials(club: Club) -> dict[str, ModelScore]:
    return walk_forward(fans_of(club, club.name), club.progress)


def accuracy(club: Club, view: str = SCORES, method: str | None = None) -> Accuracy:
    """`method` is the one to look into; by default, the one in use."""
    tried = trials(club)
    settings = club.document(MoodSettings)
    method = method or settings.model
    trial = tried[method]
    name = METHODS[method]
    sheet = None
    chart = None
    notices = []
    if view == SCORES:
        rows = pd.DataFrame(
            [{"model": METHODS[key], **each.scores} for key, each in tried.items()], list(tried)
        )
        sheet = Sheet("Every model", _SCORES, rows.assign(tone=pd.Series({settings.model: "good"})))
        chart = heat_map(
            f"The polls against {name}", trial.confusion, WORDS, "The model said", "Most voted", counts=True
        )
    elif view == CLUBS:
        sheet = _clubs_left_out(club, method if method in HMM_SPECS else PAPERS_BEST)
        if sheet.rows.without_club.isna().all():
            notices.append(Notice("To leave your club out, import other clubs' votes and matches too."))
    else:
        chart = _table_chart(trial, view, name if method in HMM_SPECS else f"{name}, counted from its moods")
    return Accuracy(_headline(club, tried, settings.model, notices), asdict(settings), sheet, chart)


def _headline(club: Club, tried: dict[str, ModelScore], model: str, notices: list[Notice]) -> Headline:
    formats = club.formats
    scores = tried[model].scores
    usual = tried["Base rates"].scores["ranked"]
    sentence = (
        f"Tested on {counted(int(scores['polls']), 'poll')} that it had not yet seen, the model was within "
        f"one mood {formats.percent(scores['within_one'])} of the time."
    )
    names = {key: name.partition(":")[0] for key, name in SELECTABLE.items()}
    best = min(MODELS, key=lambda name: tried[name].scores["ranked"])
    figures = (
        Figure("Exactly right", formats.percent(scores["exact"]), "a guess gets one in six"),
        Figure(
            "Ranked probability score",
            formats.number(scores["ranked"], 3),
            f"the usual moods get {formats.number(usual, 3)}; lower is better",
            "plain" if scores["ranked"] < usual else "warning",
        ),
        Figure(
            "Most accurate model",
            names[best],
            "the one in use" if best == model else f"you are using {names[model]}",
        ),
    )
    return Headline(sentence, figures, tuple(notices))


def _table_chart(trial: ModelScore, view: str, name: str) -> Chart:
    if view == OBSERVATIONS:
        return heat_map(
            f"The results that go with each mood. {name}",
            trial.hmm.emissions,
            trial.spec.symbol_names,
            "Result",
            "Mood",
        )
    histories = [", then ".join(moods).capitalize() for moods in product(WORDS, repeat=trial.spec.order)]
    moves = trial.hmm.moves[: len(histories)].T
    return heat_map(f"How one mood follows another. {name}", moves, histories, "Mood before", "Mood next")


@remembered
def _clubs_left_out(club: Club, model: str) -> Sheet:
    clubs = [fans_of(club, name) for name in sorted(club.votes.club.unique())]
    rows = leave_club_out(clubs, HMM_SPECS[model], club.progress)
    rows["tone"] = pd.Series("good", rows.index[rows.club == club.name])
    return Sheet(f"The paper's test of {model}: the last third of the polls, by Viterbi", _CLUBS, rows)
