"""The paper's network and ANFIS laid open: how they trained, and what ANFIS has learnt."""

import numpy as np
import pandas as pd

from manager_desk.charts.attendance.paper import anfis_curve_chart, network_curves_chart, sets_chart
from manager_desk.controllers.answers import Figure, Headline, Notice
from manager_desk.controllers.attendance.view import View
from manager_desk.controllers.sections import Sheet
from manager_desk.engine.attendance.alternatives import FEWEST_CROWDS
from manager_desk.engine.attendance.occasions import Occasions
from manager_desk.engine.attendance.paper import INPUTS, PaperAnfis, fit_anfis, fit_network
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.errors import NeedsData
from manager_desk.formats import counted
from manager_desk.queries.attendance.forecasts import forecaster
from manager_desk.records.attendance import PaperModels
from manager_desk.records.club import Club, remembered

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_ERROR = "The root mean squared error, as a share of capacity"
NETWORKS = Table(
    "networks",
    (
        Column("network", Kind.INTEGER),
        Column("best", Kind.INTEGER, "Best step", "The step whose weights are kept"),
        Column("training", Kind.SHARE, help=_ERROR, decimals=1),
        Column("validation", Kind.SHARE, help=_ERROR, decimals=1),
    ),
)
SLOPES = ("+ day ×", "+ distance ×", "+ home ×", "+ away ×")
RULES = Table(
    "rules",
    (
        Column("rule", Kind.INTEGER),
        Column("day", label="If near"),
        Column("km", Kind.INTEGER, "Km"),
        Column("home", Kind.SHARE, "Home", "The home side's points ratio"),
        Column("away", Kind.SHARE, "Away", "The visitors' points ratio"),
        Column(
            "base", Kind.NUMBER, "Then the share is", "Of capacity, before the inputs are added", decimals=2
        ),
        *(
            Column(name, Kind.NUMBER, help="Times that input, scaled from 0 to 1", decimals=2)
            for name in SLOPES
        ),
    ),
)


def network_view(club: Club) -> View:
    past, formats = _crowds_to_learn(club), club.formats
    fitted = fit_network(past, club.document(PaperModels).settings)
    curves = [fitted.reach * np.sqrt([each.errors, each.validation_errors]) for each in fitted.trainings]
    rows = pd.DataFrame(
        [(number, curve[1].argmin(), *curve[:, curve[1].argmin()]) for number, curve in enumerate(curves, 1)],
        columns=NETWORKS.names,
    )
    figures = (
        Figure(
            "Layers", "-".join(map(str, fitted.network.sizes)), counted(fitted.network.weight_count, "weight")
        ),
        Figure("Training error", formats.percent(rows.training.mean(), 1), "of capacity"),
        Figure("Validation error", formats.percent(rows.validation.mean(), 1), "on crowds held back"),
    )
    sentence = f"The network learns from {counted(len(past), 'crowd')}, and stops when it no longer improves."
    return View(
        Headline(sentence, figures), network_curves_chart(curves), Sheet("Each network", NETWORKS, rows)
    )


def anfis_training_view(club: Club) -> View:
    fitted = _anfis(club)
    return View(_anfis_headline(club, fitted), anfis_curve_chart(np.sqrt(fitted.errors)), _rules(fitted))


def anfis_rules_view(club: Club) -> View:
    fitted, grid = _anfis(club), np.linspace(0, 1, 101)
    memberships = fitted.system.memberships(np.tile(grid[:, None], len(INPUTS)))
    axes = {
        "Day (Monday is 1)": 7 * grid,
        "Distance (km)": fitted.scales.farthest * grid,
        **{f"{name} (%)": 100 * grid for name in INPUTS[2:]},
    }
    return View(_anfis_headline(club, fitted), sets_chart(axes, memberships), _rules(fitted))


@remembered
def _anfis(club: Club) -> PaperAnfis:
    return fit_anfis(_crowds_to_learn(club), club.document(PaperModels).settings)


def _crowds_to_learn(club: Club) -> Occasions:
    past = forecaster(club).model.past
    if len(past) < FEWEST_CROWDS:
        raise NeedsData(f"The paper's models need at least {FEWEST_CROWDS} home crowds.", "matches")
    return past


def _anfis_headline(club: Club, fitted: PaperAnfis) -> Headline:
    rules = counted(len(fitted.system.centres), "rule")
    error = club.formats.percent(np.sqrt(fitted.errors.min()), 1)
    alone = Notice(
        "One rule is a straight line, with no sets to tune. A smaller range of influence makes more."
    )
    sentence = f"ANFIS sums up your crowds in {rules}, with a training error of {error} of capacity."
    return Headline(sentence, notices=(alone,) if len(fitted.system.centres) == 1 else ())


def _rules(fitted: PaperAnfis) -> Sheet:
    day, distance, home, away = fitted.system.centres.T
    rows = {
        "rule": np.arange(1, len(day) + 1),
        "day": [WEEKDAYS[index] for index in np.clip(np.round(7 * day) - 1, 0, 6).astype(int)],
        "km": np.maximum(distance * fitted.scales.farthest, 0),
        "home": home,
        "away": away,
        **dict(zip((*SLOPES, "base"), fitted.system.consequents.T, strict=True)),
    }
    return Sheet("Rules", RULES, pd.DataFrame(rows))
