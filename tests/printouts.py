"""What a reader would find in a PDF."""

import io

import numpy as np
from pypdf import PdfReader

from manager_desk.charts.pdf.printout import Printout

BODY = (0.06, 0.945)  # of a page's height, between its band and its footer


def pages(document):
    """The text of each page of a Printout or a file."""
    file = io.BytesIO(document.pdf) if isinstance(document, Printout) else document
    return [" ".join(page.extract_text().split()) for page in PdfReader(file, strict=True).pages]


def filled_shares(printout):
    """How far down each page there is ink."""
    shares = []
    for page in printout.pages(200):
        top, bottom = (round(share * page.height) for share in BODY)
        is_inked = (np.array(page)[top:bottom, 2:-2] < 200).any(axis=(1, 2))
        shares.append(int(np.flatnonzero(is_inked).max(initial=0)) / len(is_inked))
    return shares
