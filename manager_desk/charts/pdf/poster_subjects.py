"""What fills a picture to post. Each is handed only what may be public."""

from collections.abc import Sequence
from typing import NamedTuple

from manager_desk.charts.pdf.poster import WHITE, Box, Poster, wrapped
from manager_desk.charts.squad.names import shortened
from manager_desk.charts.squad.pitch import KEEPER_KITS
from manager_desk.charts.theme import blend, contrast, ink_on
from manager_desk.engine.squad.football import KEEPER, PLACES

RADIUS = 14
NAME_ROOM = 10  # letters, under a shirt
OUTCOME_COLOURS = {1: "#1e9e63", 0: "#6b7482", -1: "#d0442e"}
# Half of a shirt, from the collar down, in units of its height.
_BODY = ((0, -0.42), (0.12, -0.5), (0.3, -0.45), (0.3, 0.5), (0, 0.5))
_SLEEVE = ((0.3, -0.45), (0.58, -0.2), (0.43, 0), (0.3, -0.1))


class Player(NamedTuple):
    name: str
    number: str  # blank if the player has none
    is_captain: bool
    place: str | None = None  # on the pitch, where that is known


class PosterScore(NamedTuple):
    """One side of a result."""

    name: str
    goals: str
    is_ours: bool
    scorers: Sequence[str] = ()


class PosterFixture(NamedTuple):
    weekday: str
    day: str
    home: str
    away: str
    at_home: bool
    details: str  # such as the competition
    news: str  # the score, or else the kick-off
    outcome: int | None  # for the club


class Standing(NamedTuple):
    position: str
    name: str
    figures: Sequence[str]  # the points last
    is_ours: bool


def draw_line_up(poster: Poster, starters: Sequence[Player], bench: Sequence[Player]) -> None:
    box = poster.box
    substitutes = wrapped([f"{each.number} {each.name}".strip() for each in bench], ", ", 24, box.width - 90)
    upper = box._replace(height=box.height - 36 * len(substitutes) - 20 * bool(substitutes))
    has_places = all(player.place for player in starters)
    names = upper._replace(width=0.42 * box.width) if has_places else upper
    has_numbers = any(player.number for player in starters)
    for row, player in zip(names.rows(len(starters), 90, gap=6), starters, strict=True):
        size = min(40, 0.58 * row.height)
        indent = 2.3 * size if has_numbers else 20
        poster.fill(row, poster.card, 8)
        number_at = row.left + 1.15 * size
        poster.text(
            player.number, number_at, row.middle, size, 60, poster.highlight, bold=True, side="centre"
        )
        name = player.name + " (c)" * player.is_captain
        poster.paragraph(name.split(), row.between(row.left + indent, row.right - 14), size, bold=True)
    if has_places:
        _draw_pitch(
            poster, Box(names.right + 22, upper.top, box.right - names.right - 22, upper.height), starters
        )
    for number, line in enumerate(substitutes):
        middle = upper.bottom + 38 + 36 * number
        poster.text("" if number else "SUBS", box.left, middle, 24, 80, poster.highlight, bold=True)
        poster.text(line, box.left + 90, middle, 24, box.width - 90)


def draw_result(poster: Poster, home: PosterScore, away: PosterScore, notes: Sequence[str]) -> None:
    box = poster.box
    upper = box._replace(height=box.height - 110 * bool(notes))
    cards = upper.rows(2, 380, gap=20)
    for card, side in zip(cards, (home, away), strict=True):
        poster.fill(card, poster.card, RADIUS)
        goals = Box(card.right - 250, card.top, 250, card.height)
        colour = poster.highlight if side.is_ours else blend(poster.card, WHITE, 0.1)
        poster.fill(goals, colour, RADIUS)
        poster.text(side.goals, goals.centre, card.middle, 210, 210, ink_on(colour), bold=True, side="centre")
        room = goals.left - card.left - 80
        size = 38 if len(side.scorers) <= 4 else 28
        scorers = wrapped(side.scorers, ", ", size, room)
        below = 1.35 * size * len(scorers)
        is_long = len(wrapped(side.name.split(), " ", 60, room, bold=True)) > 1
        height = min(190 if is_long else 90, card.height - below - 30)
        name = Box(card.left + 40, card.middle - (height + below) / 2, room, height)
        poster.paragraph(side.name.split(), name, 74, bold=True)
        for number, line in enumerate(scorers):
            poster.text(line, name.left, name.bottom + 1.35 * size * (number + 0.5), size, room, poster.muted)
    footer = Box(box.left, cards[1].bottom + 26, box.width, 84)
    poster.paragraph(" · ".join(notes).split(), footer, 42, bold=True, side="centre")


def draw_fixtures(poster: Poster, fixtures: Sequence[PosterFixture]) -> None:
    for row, match in zip(poster.box.rows(len(fixtures), 170, gap=12), fixtures, strict=True):
        size = min(38, 0.4 * row.height)
        step = 0.62 * size
        poster.fill(row, poster.card, RADIUS)
        day = row._replace(width=120)
        colour = poster.highlight if match.at_home else blend(poster.card, WHITE, 0.1)
        ink = ink_on(colour)
        poster.fill(day, colour, RADIUS)
        weekday = match.weekday.upper()
        poster.text(weekday, day.centre, row.middle - 1.1 * step, 0.62 * size, 100, ink, side="centre")
        poster.text(
            match.day, day.centre, row.middle + 0.6 * step, 1.3 * size, 100, ink, bold=True, side="centre"
        )
        news = Box(row.right - 160, row.middle - 0.85 * size, 140, 1.7 * size)
        left = day.right + 26
        room = news.left - left - 16
        sides = Box(left, row.middle - 1.3 * size, room, 1.7 * size)
        poster.paragraph([f"{match.home} v", match.away], sides, size, bold=True)
        where = f"{'Home' if match.at_home else 'Away'} · {match.details}"
        poster.text(where, left, sides.bottom + 0.4 * size, 0.62 * size, room, poster.muted)
        if match.outcome is not None:
            poster.fill(news, OUTCOME_COLOURS[match.outcome], 10)
        poster.text(match.news, news.centre, row.middle, size, news.width - 16, bold=True, side="centre")


def draw_table(poster: Poster, titles: Sequence[str], standings: Sequence[Standing]) -> None:
    header, *rows = poster.box.rows(len(standings) + 1, 72, gap=2)
    size = min(34, 0.7 * header.height)
    step = 0.078 * header.width
    centres = [header.right - step * (len(titles) - number - 0.4) for number in range(len(titles))]
    for centre, title in zip(centres, titles, strict=True):
        poster.text(title, centre, header.middle, 0.8 * size, step, poster.muted, bold=True, side="centre")
    for number, (row, club) in enumerate(zip(rows, standings, strict=True)):
        ink = ink_on(poster.highlight) if club.is_ours else WHITE
        if club.is_ours or number % 2 == 0:
            poster.fill(row, poster.highlight if club.is_ours else poster.card, 6)
        poster.text(club.position, row.left + 36, row.middle, size, 56, ink, bold=True, side="centre")
        name = row.between(row.left + 84, centres[0] - step / 2)
        poster.paragraph(club.name.split(), name, size, ink, bold=club.is_ours)
        for centre, figure in zip(centres, club.figures, strict=True):
            is_bold = club.is_ours or centre == centres[-1]
            poster.text(figure, centre, row.middle, size, step, ink, bold=is_bold, side="centre")


def _draw_pitch(poster: Poster, box: Box, starters: Sequence[Player]) -> None:
    chalk = blend(poster.card, WHITE, 0.16)
    poster.fill(box, poster.card, RADIUS)
    field = Box(box.left + 14, box.top + 14, box.width - 28, box.height - 28)
    area = Box(field.centre - 0.28 * field.width, field.top, 0.56 * field.width, 0.15 * field.height)
    for lines in (
        field,
        field._replace(height=field.height / 2),
        area,
        area._replace(top=field.bottom - area.height),
    ):
        poster.outline(lines, chalk)
    radius = 0.12 * field.width
    poster.outline(Box(field.centre - radius, field.middle - radius, 2 * radius, 2 * radius), chalk, radius)
    height = 0.085 * box.height
    names = shortened([player.name for player in starters], NAME_ROOM)
    names |= {
        name: name.split()[-1] for name in names if len(name.split()[-1]) > NAME_ROOM
    }  # smaller, not cut
    for player in starters:
        _, across, up = PLACES[player.place or KEEPER]
        x = box.left + across * box.width
        y = box.bottom - (0.02 + up) * box.height
        _draw_shirt(poster, x, y, height, player)
        poster.text(names[player.name], x, y + 0.5 * height + 17, 20, 0.19 * box.width, side="centre")


def _draw_shirt(poster: Poster, x: float, y: float, height: float, player: Player) -> None:
    def placed(half: Sequence[tuple[float, float]], side: int) -> list[tuple[float, float]]:
        return [(x + side * across * height, y + down * height) for across, down in half]

    badge = poster.badge
    keeper = max(KEEPER_KITS, key=lambda kit: contrast(kit, badge.colour))
    body, sleeves = (keeper, keeper) if player.place == KEEPER else (badge.colour, badge.trim)
    for side in (1, -1):
        poster.polygon(placed(_SLEEVE, side), sleeves, WHITE)
    poster.polygon(placed(_BODY, 1) + placed(_BODY[::-1], -1), body, WHITE)
    size = 0.46 * height
    poster.text(
        player.number, x, y + 0.03 * height, size, 0.52 * height, ink_on(body), bold=True, side="centre"
    )
