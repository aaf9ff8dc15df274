"""Numbers in; sentences, charts and tables out. There is a package for each tab, and one for reports."""
