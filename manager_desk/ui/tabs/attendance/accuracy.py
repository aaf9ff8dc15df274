"""How good the crowd forecasts are, and the methods behind them."""

from collections.abc import Callable
from functools import partial

from manager_desk.controllers.attendance.accuracy import (
    METHOD_NAMES,
    accuracy_view,
    comparison_view,
    record_view,
)
from manager_desk.controllers.attendance.forms import ANFIS_SETTINGS, NETWORK_SETTINGS
from manager_desk.controllers.attendance.paper import anfis_rules_view, anfis_training_view, network_view
from manager_desk.controllers.attendance.view import CrowdView
from manager_desk.controllers.pages import PageId
from manager_desk.engine.attendance.alternatives import CrowdMethod
from manager_desk.records.attendance import restore_paper_settings, set_method, set_paper_setting
from manager_desk.records.club import Club
from manager_desk.ui.parts.basics import button, label
from manager_desk.ui.parts.chart_view import ChartView
from manager_desk.ui.parts.fields import Picker
from manager_desk.ui.parts.form import InputForm
from manager_desk.ui.session import Session
from manager_desk.ui.tabs.attendance.crowd_page import CrowdPage

TOPICS = {
    comparison_view: "Test on past matches",
    record_view: "Track record",
    network_view: "Network training",
    anfis_training_view: "ANFIS training",
    anfis_rules_view: "ANFIS sets and rules",
}
SETTINGS_BESIDE = {
    network_view: NETWORK_SETTINGS,
    anfis_training_view: ANFIS_SETTINGS,
    anfis_rules_view: ANFIS_SETTINGS,
}
HINT = (
    "Each match is forecast with only what was known that morning. MAPE is the average miss as a share "
    "of the crowd, and MAD is the average miss in people. Choose a row to see that method in the chart."
)


class CrowdAccuracyPage(CrowdPage[CrowdView]):
    id = PageId.ATTENDANCE_ACCURACY

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._charted: CrowdMethod | None = None
        self.chart = ChartView(session, minimum_height=140)
        self.topic = Picker("Show", TOPICS)
        self.topic.edited.connect(self.refresh)
        self.method = Picker("Method in use", METHOD_NAMES)
        self.method.edited.connect(lambda: self.apply(set_method(self.method.value())))
        self.settings = InputForm(session, NETWORK_SETTINGS + ANFIS_SETTINGS)
        self.settings.edited.connect(lambda name, value: self.apply(set_paper_setting(name, value)))
        self.restore = button("Use the paper's settings", lambda: self.apply(restore_paper_settings()))
        self.hint = label(HINT, "muted")
        self.table.grid.row_changed.connect(self._chart_chosen_row)
        choices = label("Show", "muted"), self.topic, label("Method in use", "muted"), self.method
        self.arrange(
            (self.chart, 1), (self.table, 1), side=(*choices, self.settings, self.restore, self.hint)
        )

    def question(self) -> Callable[[Club], CrowdView]:
        topic = self.topic.value()
        view = partial(comparison_view, shown=self._charted) if topic is comparison_view else topic
        return partial(accuracy_view, wanted=view)

    def present(self, answer: CrowdView) -> None:
        super().present(answer)
        self.chart.show_chart(answer.chart)
        wanted = [column.name for column in SETTINGS_BESIDE.get(self.topic.value(), ())]
        for name in self.settings.fields:
            self.settings.set_shown(name, name in wanted)
        self.hint.setVisible(self.topic.value() is comparison_view)
        self.restore.setVisible(bool(wanted))
        self.settings.set_values(answer.inputs)
        self.method.set_value(answer.inputs["method"])

    def _chart_chosen_row(self) -> None:
        chosen = self.table.grid.current_id
        if chosen in METHOD_NAMES and chosen != self._charted:
            self._charted = chosen
            self.refresh()
