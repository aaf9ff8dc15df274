"""A sheet in; a checked, reconciled change out."""
