"""The Plans page, and the papers made from it."""
