"""The paper's network and ANFIS laid open: how they trained, and what ANFIS has learnt."""

from dataclasses import replace

from manager_desk.charts.attendance.paper import anfis_curve_chart, network_curves_chart, sets_chart
from manager_desk.controllers.answers import Figure, Headline, Notice
from manager_desk.controllers.attendance.view import CrowdView
from manager_desk.controllers.sections import TitledTable
from manager_desk.engine.attendance.paper import ANFIS_RULES, NETWORKS, PaperAnfis
from manager_desk.engine.columns import Kind
from manager_desk.formats import counted
from manager_desk.queries.attendance.paper import paper_anfis, paper_network, training_crowds
from manager_desk.records.club import Club

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
RULES = replace(
    ANFIS_RULES,
    columns=tuple(replace(c, kind=Kind.TEXT) if c.name == "day" else c for c in ANFIS_RULES.columns),
)
ONE_RULE = Notice(
    "One rule is a straight line, with no sets to tune. A smaller range of influence makes more."
)


def network_view(club: Club) -> CrowdView:
    fitted = paper_network(club)
    rows = fitted.best_steps()
    percent = club.formats.percent
    layers = "-".join(map(str, fitted.network.sizes))
    figures = (
        Figure("Layers", layers, counted(fitted.network.weight_count, "weight")),
        Figure("Training error", percent(rows.training.mean(), 1), "of capacity"),
        Figure("Validation error", percent(rows.validation.mean(), 1), "on crowds held back"),
    )
    crowds = counted(len(training_crowds(club)), "crowd")
    headline = Headline(f"The network learns from {crowds}, and stops when it no longer improves.", figures)
    chart = network_curves_chart(fitted.learning_curves())
    return CrowdView(headline, chart, TitledTable("Each network", NETWORKS, rows))


def anfis_training_view(club: Club) -> CrowdView:
    fitted = paper_anfis(club)
    return CrowdView(
        _anfis_headline(club, fitted), anfis_curve_chart(fitted.learning_curve()), _rules(fitted)
    )


def anfis_rules_view(club: Club) -> CrowdView:
    fitted = paper_anfis(club)
    grid, memberships = fitted.fuzzy_sets()
    day, km, home, away = grid.T
    axes = {
        "Day (Monday is 1)": day,
        "Distance (km)": km,
        "Home points ratio (%)": 100 * home,
        "Away points ratio (%)": 100 * away,
    }
    return CrowdView(_anfis_headline(club, fitted), sets_chart(axes, memberships), _rules(fitted))


def _anfis_headline(club: Club, fitted: PaperAnfis) -> Headline:
    count = len(fitted.system.centres)
    error = club.formats.percent(fitted.learning_curve().min(), 1)
    rules = counted(count, "rule")
    sentence = f"ANFIS sums up your crowds in {rules}, with a training error of {error} of capacity."
    return Headline(sentence, notices=(ONE_RULE,) if count == 1 else ())


def _rules(fitted: PaperAnfis) -> TitledTable:
    rows = fitted.rules()
    return TitledTable("Rules", RULES, rows.assign(day=[WEEKDAYS[day] for day in rows.day]))
