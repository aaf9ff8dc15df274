"""Amounts as the finance pages say them."""

from math import floor, log10

from manager_desk.controllers.answers import Tone
from manager_desk.formats import Formats, roughly

TOTALS = {"income": "All income", "cost": "All costs", "result": "Result"}


def about(formats: Formats, amount: float, *, money: bool = True, signed: bool = False) -> str:
    """To three figures, and short enough for a figure's card."""
    if abs(amount) >= 1e6:
        return ("+" if signed and amount > 0 else "") + formats.short(amount, money=money)
    return (formats.money if money else formats.number)(roughly(amount), signed=signed)


def span(formats: Formats, low: float, high: float, *, money: bool = True) -> str:
    """As precise as two figures of the range's width. Blank if there is no doubt."""
    decimals = min(2, 1 - floor(log10(max(high - low, 0.01))))
    ends = [formats.short(round(end, decimals), money=money) for end in (low, high)]
    return "" if ends[0] == ends[1] else f"{ends[0]} to {ends[1]}"


def likely(formats: Formats, low: float, high: float, *, money: bool = True) -> str:
    ends = span(formats, low, high, money=money)
    return f"likely {ends}" if ends else ""


def better_or_worse(formats: Formats, gain: float) -> str:
    return f"{about(formats, abs(gain))} {'better' if gain >= 0 else 'worse'}"


def tone_of(profit: float) -> Tone:
    return "good" if profit >= 0 else "bad"
