"""Shortcuts that the window names outside its menus."""

FIND_KEY = "Ctrl+K"
