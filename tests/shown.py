"""The numbers that a reader sees."""

import re
from decimal import Decimal


def amounts(text):
    """Every sum of money in the text."""
    found = re.findall(r"(−?)£([\d,]+(?:\.\d\d)?)", text)
    return [Decimal(digits.replace(",", "")) * (-1 if sign else 1) for sign, digits in found]


def shown(formats, sheet, name):
    """One column of money, as its table writes it. A blank is 0."""
    return sheet.rows[name].map(lambda value: sum(amounts(formats.cell(sheet.table[name], value))))
