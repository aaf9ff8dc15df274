"""Measuring and fitting the crowd model on real leagues."""
