"""Seasons and competitions: their tables, and how stored matches find their places in them."""
