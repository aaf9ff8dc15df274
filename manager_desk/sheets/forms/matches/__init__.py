"""Matches: a league's results, a fixture list, or one club's log of opponents, home and away."""

from manager_desk.sheets.forms.matches.form import FORM

__all__ = ["FORM"]
