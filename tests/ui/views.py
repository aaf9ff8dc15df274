"""The way to each view of the Matches tab's Table and Clubs and grounds."""


def open_view(manager, name):
    page = manager.visit("Matches", "Table" if name in ("League", "Cups") else "Clubs and grounds")
    manager.click(name)
    return page.view
