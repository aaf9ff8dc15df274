"""Sheets of who played and who trained: lists, grids, line-ups, scorers and season totals."""
