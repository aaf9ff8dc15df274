"""Which font prints each letter, and which words no font can. ReportLab has no fallback of its own."""

import threading
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache, lru_cache
from itertools import groupby
from unicodedata import bidirectional, category, normalize
from xml.sax.saxutils import escape

from matplotlib.font_manager import FontProperties, findfont
from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFError, TTFont
from reportlab.pdfgen.canvas import Canvas as Page

from manager_desk.charts.rendering import font_families
from manager_desk.charts.theme import FONT

STAND_IN = "?"  # for a letter that cannot be printed
_RIGHT_TO_LEFT = ("R", "AL")  # such letters would come out backwards and unjoined
_PUNCTUATION = ".,;:!?()“”"

one_at_a_time = threading.Lock()  # all documents share each font, and ReportLab seeks in it while it saves


class Lettering:
    """Sets the text of one document, and notes the words in which a letter had to be replaced."""

    def __init__(self) -> None:
        self._unprintable: set[str] = set()

    @property
    def unprintable(self) -> tuple[str, ...]:
        """Without any that is only a part of another, as a surname is of a name."""
        found = self._unprintable
        return tuple(sorted(each for each in found if not any(each in other for other in found - {each})))

    def markup(self, text: str, bold: bool = False) -> str:
        """For a Paragraph, which then prints the text as it was typed."""
        self.check(text)
        stretches = (f'<font name="{font}">{escape(stretch)}</font>' for font, stretch in _runs(text, bold))
        return "".join(stretches).replace("\n", "<br/>")

    def write(self, page: Page, x: float, y: float, text: str, size: float, bold: bool = False) -> None:
        """One line from that point, in the page's fill colour."""
        self.check(text)
        line = page.beginText(x, y)
        for font, stretch in _runs(text.replace("\n", " "), bold):
            line.setFont(font, size)
            line.textOut(stretch)
        page.drawText(line)

    def check(self, text: str) -> None:
        for is_printable, words in groupby(_visible(text).split(), _is_printable):
            if not is_printable:
                self._unprintable.add(" ".join(words).strip(_PUNCTUATION))


def unprintable_in(texts: Iterable[str]) -> tuple[str, ...]:
    lettering = Lettering()
    for text in texts:
        lettering.check(text)
    return lettering.unprintable


def own_font(bold: bool = False) -> str:
    font = _embedded(FONT, bold)
    assert font is not None
    return font.fontName


def width(text: str, size: float, bold: bool = False) -> float:
    return sum(stringWidth(stretch, font, size) for font, stretch in _runs(text, bold))


def _runs(text: str, bold: bool) -> Iterator[tuple[str, str]]:
    """The text in stretches, each after the name of its font."""
    for font, letters in groupby(_visible(text), lambda letter: _font_for(letter, bold)):
        stretch = "".join(letters)
        yield (font, stretch) if font else (own_font(bold), STAND_IN * len(stretch))


def _visible(text: str) -> str:
    """Without the marks of direction and joining that come with text pasted from the web."""
    if text.isascii():
        return text
    return "".join(letter for letter in normalize("NFC", text) if category(letter) != "Cf")


def _is_printable(word: str) -> bool:
    return all(_font_for(letter, False) for letter in word)


@lru_cache(maxsize=10_000)
def _font_for(letter: str, bold: bool) -> str | None:
    if letter < " ":
        return own_font(bold)
    if bidirectional(letter) in _RIGHT_TO_LEFT:
        return None
    for family in font_families():
        if (font := _embedded(family, bold and family == FONT)) and ord(letter) in font.face.charToGlyph:
            return font.fontName
    return None


@cache
def _embedded(family: str, bold: bool) -> TTFont | None:
    font_families()  # which tells matplotlib of our own
    path = findfont(FontProperties(family=[family], weight="bold" if bold else "normal"))
    with suppress(TTFError):  # PostScript outlines, or a licence that forbids embedding
        font = TTFont(f"{family} {'bold' if bold else 'regular'}", str(path))
        registerFont(font)
        return font
    return None
