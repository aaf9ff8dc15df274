"""What a page shows until its first plan, decision or player is there."""

from PySide6.QtWidgets import QPushButton

from manager_desk.ui.parts.basics import STRETCH, Card, label, row


def invitation(text: str, *ways_in: QPushButton) -> Card:
    return Card(label(text), row(*ways_in, STRETCH, gap=8))
