"""Every stored table and setting, declared once, with its edits and the day on which a row becomes known."""
