"""The colours of the window and of the charts. It imports neither Qt nor matplotlib."""

import colorsys
from dataclasses import dataclass
from functools import lru_cache

FONT = "Roboto"
READABLE_CONTRAST = 4.5  # WCAG 2, level AA
SIDEBAR_CONTRAST = 11
BRIGHTEST_TO_DEEPEN = 0.42  # in relative luminance
CHARCOAL = "#23272f"

# Okabe and Ito's colours, which colour-blind readers can tell apart.
_SERIES = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#8c8c8c")


def blend(colour: str, other: str, share: float) -> str:
    """`colour` with that share of `other` mixed in."""
    pairs = zip(_channels(colour), _channels(other), strict=True)
    return "#" + "".join(f"{round(a + (b - a) * share):02x}" for a, b in pairs)


def contrast(colour: str, other: str) -> float:
    darker, lighter = sorted((_luminance(colour), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def ink_on(colour: str) -> str:
    """Black or white, whichever reads better on that colour."""
    return max("#ffffff", "#111418", key=lambda ink: contrast(ink, colour))


@dataclass(frozen=True)
class Theme:
    dark: bool
    window: str
    card: str
    border: str
    text: str
    muted: str
    accent: str  # the club's colour, made readable on a card
    fill: str  # the club's colour for areas that carry their own ink, so that yellow can stay yellow
    trim: str  # the club's second colour, as on a shirt's sleeves
    sidebar: str  # a deep shade of the club's colour, under white text
    good: str
    warning: str
    bad: str
    series: tuple[str, ...] = _SERIES

    @property
    def band_opacity(self) -> float:
        """Of a likely range. A dark card swallows more of it."""
        return 0.3 if self.dark else 0.16

    def tone(self, name: str) -> str:
        return {"good": self.good, "warning": self.warning, "bad": self.bad}.get(name, self.text)

    def tint(self, colour: str, strength: float = 0.12) -> str:
        """A faint wash of the colour, to stand behind text."""
        return blend(self.card, colour, strength)


@lru_cache
def make_theme(club_colour: str = "#1f6f50", *, dark: bool = False, trim: str = "") -> Theme:
    if dark:
        window = "#14171c"
        card = "#1e2229"
        border = "#343a45"
        text = "#e8eaee"
        muted = "#9fa7b3"
        tones = "#5fcf9c", "#f0b552", "#ff8f7d"
    else:
        window = "#f3f4f6"
        card = "#ffffff"
        border = "#dcdfe5"
        text = "#1b2028"
        muted = "#5d6673"
        tones = "#0b7a4f", "#9a5b00", "#c0341d"
    shades = (_relit(club_colour, float(dark), step / 40) for step in range(41))
    accent = next(shade for shade in shades if contrast(shade, card) >= READABLE_CONTRAST)
    fill = club_colour if contrast(club_colour, card) >= (3 if dark else 1.25) else accent
    sidebar = blend(_deepened(club_colour), window, 0.5 * dark)
    return Theme(dark, window, card, border, text, muted, accent, fill, trim or ink_on(fill), sidebar, *tones)


def _deepened(colour: str) -> str:
    """Yellow and white have no handsome dark shade, so they stand on charcoal."""
    if _luminance(colour) > BRIGHTEST_TO_DEEPEN:
        return CHARCOAL
    shades = (_relit(colour, 0, step / 20) for step in range(21))
    return next(shade for shade in shades if contrast(shade, "#ffffff") >= SIDEBAR_CONTRAST)


def _relit(colour: str, lightness: float, share: float) -> str:
    """The same hue, that share of the way to another lightness."""
    hue, own, saturation = colorsys.rgb_to_hls(*(channel / 255 for channel in _channels(colour)))
    shares = colorsys.hls_to_rgb(hue, own + (lightness - own) * share, saturation)
    return "#" + "".join(f"{round(255 * each):02x}" for each in shares)


def _channels(colour: str) -> bytes:
    return bytes.fromhex(colour[1:])


def _luminance(colour: str) -> float:
    shares = (channel / 255 for channel in _channels(colour))
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
