"""A team on its pitch, for pages other than the team sheet."""

from typing import TYPE_CHECKING

from manager_desk.controllers.pages import PageId
from manager_desk.ui.parts.basics import button, clear
from manager_desk.ui.parts.chart_view import ChartView
from manager_desk.ui.session import Session

if TYPE_CHECKING:
    from manager_desk.controllers.squad import TeamSheet


class TeamCard(ChartView):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        clear(self.tools)
        self.tools.addWidget(button("Export…", self.export, "link"))
        self._match_id: int | None = None
        self.tools.addWidget(
            button("Team sheet ›", lambda: session.go_to(PageId.TEAM_SHEET, self._match_id), "link")
        )
        self.leads_to(PageId.PLAYER)

    def show_team(self, team: "TeamSheet | None") -> None:
        """The heading is for the screen alone. An export keeps the chart's own title."""
        if team:
            self._match_id = team.match
            self.show_chart(team.chart)
            self._title.setText(f"The XI: {team.formation}")
