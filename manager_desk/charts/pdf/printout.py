"""A finished document, to be saved as a PDF or looked at as pixels."""

import threading
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from manager_desk.files import replacing
from manager_desk.formats import listed
from manager_desk.progress import Progress, unwatched

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_NAMED = 8

_one_at_a_time = threading.Lock()  # PDFium is not safe for threads


@dataclass(frozen=True)
class Printout:
    pdf: bytes
    unprintable: tuple[str, ...] = ()  # the names in which a letter had to be replaced
    failures: tuple[str, ...] = ()  # why each part that could not be worked out is missing

    def save(self, path: Path) -> None:
        """As a PDF or, if the suffix is .png, its first page with a pixel to each point."""
        with replacing(path) as draft:
            if path.suffix.lower() == ".png":
                self.pages()[0].save(draft, compress_level=3)
            else:
                draft.write_bytes(self.pdf)

    def pages(self, width: int | None = None, progress: Progress = unwatched) -> "list[Image]":
        """In RGB, that many pixels wide, or else with a pixel to each point."""
        import pypdfium2  # slow to import, so not until a job needs it

        pictures = []
        with _one_at_a_time, closing(pypdfium2.PdfDocument(self.pdf)) as document:
            for number, page in enumerate(document):
                progress(number / len(document))
                with closing(page.render(width / page.get_width() if width else 1)) as bitmap:
                    pictures.append(bitmap.to_pil().convert("RGB"))
        return pictures


def unprintable_in_words(names: tuple[str, ...]) -> str:
    """Blank if there are none."""
    if not names:
        return ""
    shown = listed([f"“{name}”" for name in names], MOST_NAMED + 1)
    return (
        f"The fonts cannot draw {shown}, so question marks or boxes stand for the missing letters. "
        "Latin, Greek and Cyrillic spellings always print."
    )
