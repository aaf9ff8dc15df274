"""One season's crowds, for its review."""

import numpy as np
import pandas as pd

from manager_desk.charts.canvas import Canvas, Chart

LONGEST_NAME = 20  # letters


def season_crowds_chart(homes: pd.DataFrame) -> Chart:
    """A bar for each home match of a `club_log`, over the visitors' name."""

    def draw(canvas: Canvas) -> None:
        axes = canvas.axes()
        theme = canvas.theme
        places = np.arange(len(homes))
        is_league = (homes.kind == "league").to_numpy()
        for name, chosen, colour in (("League", is_league, theme.fill), ("Other", ~is_league, theme.muted)):
            if chosen.any():
                axes.bar(places[chosen], homes.attendance[chosen], 0.7, color=colour, label=name)
        names = homes.opponent.str[:LONGEST_NAME]
        axes.set_xticks(places, names, rotation=40, ha="right", rotation_mode="anchor", size=8.5)
        axes.margins(x=0.01)
        canvas.count_axis(axes.yaxis)
        if not is_league.all():
            canvas.legend(axes)

    return Chart("Home crowds", draw)
