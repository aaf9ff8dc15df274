"""A survey's replies, a row for each fan, as Google Forms, Microsoft Forms and SurveyMonkey export them."""

from manager_desk.sheets.forms.survey.form import FORM

__all__ = ["FORM"]
