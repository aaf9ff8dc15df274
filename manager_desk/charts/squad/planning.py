"""The squad by age, by wage and over time."""

import pandas as pd

from manager_desk.charts.canvas import Canvas, Chart
from manager_desk.charts.squad.names import shortened
from manager_desk.charts.squad.players import OUT_OF_100

MOST_PATHS = 40


def age_profile(players: pd.DataFrame, prime: tuple[int, int]) -> Chart:
    """From `name`, `age` and `starts`."""

    def draw(canvas: Canvas) -> None:
        theme = canvas.theme
        axes = canvas.axes()
        by_age = players.groupby("age")
        starters = by_age.starts.sum()
        everyone = by_age.size()
        axes.axvspan(prime[0] - 0.5, prime[1] + 0.5, color=theme.tint(theme.good), label="Prime", zorder=0)
        axes.bar(starters.index, starters, color=theme.accent, label="Best XI")
        reserves = theme.tint(theme.accent, 0.4)
        axes.bar(everyone.index, everyone - starters, bottom=starters, color=reserves, label="The rest")
        axes.locator_params(integer=True)
        canvas.count_axis(axes.xaxis, "Age")
        canvas.count_axis(axes.yaxis, "Players")
        canvas.legend(axes)
        texts = ("\n".join([f"Aged {age:.0f}", *names.head(12)]) for age, names in by_age.name)
        canvas.hover(axes, everyone.index, everyone, texts)

    return Chart("Age profile", draw)


def rating_against_wage(players: pd.DataFrame) -> Chart:
    """From `name`, `wage`, `rating` and `tone`. Players who have a tone are named."""

    def draw(canvas: Canvas) -> None:
        theme = canvas.theme
        formats = canvas.formats
        axes = canvas.axes(xmargin=0.1, ymargin=0.1)
        colours = [theme.tone(tone) if isinstance(tone, str) else theme.accent for tone in players.tone]
        axes.scatter(players.wage, players.rating, 30, colours, alpha=0.85, linewidths=0)
        for name, *spot in players.loc[players.tone.notna(), ["name", "wage", "rating"]].to_numpy():
            axes.annotate(
                shortened([name], 12)[name],
                tuple(spot),
                (0, 5),
                textcoords="offset points",
                ha="center",
                size=8,
            )
        canvas.money_axis(axes.xaxis, "Weekly wage")
        canvas.count_axis(axes.yaxis, OUT_OF_100)
        axes.locator_params(axis="x", nbins=6)
        texts = (
            f"{name}: {formats.number(value, 1)}, on {formats.money(wage)} a week"
            for name, value, wage in players[["name", "rating", "wage"]].to_numpy()
        )
        canvas.hover(axes, players.wage, players.rating, texts)

    return Chart("Rating against wage", draw)


def progress(history: pd.DataFrame, chosen: int) -> Chart:
    """From `player_id`, `name`, `marked_on` and `rating`, in date order. One player stands out."""
    own = history[history.player_id == chosen]
    others = history[history.player_id.isin(history.player_id.unique()[:MOST_PATHS])]

    def draw(canvas: Canvas) -> None:
        theme = canvas.theme
        formats = canvas.formats
        axes = canvas.axes()
        for _, path in others.groupby("player_id"):
            axes.plot(path.marked_on, path.rating, color=theme.tint(theme.muted, 0.3), linewidth=1)
        axes.plot(own.marked_on, own.rating, "o-", color=theme.accent, linewidth=2.4)
        canvas.date_axis(axes.xaxis)
        canvas.count_axis(axes.yaxis, OUT_OF_100)
        shown = pd.concat([own, others])
        texts = (
            f"{name}: {formats.number(rating, 1)} on {formats.day(day)}"
            for name, rating, day in shown[["name", "rating", "marked_on"]].to_numpy()
        )
        canvas.hover(axes, shown.marked_on, shown.rating, texts)

    return Chart(f"Progress: {own.name.iloc[0]}", draw)
