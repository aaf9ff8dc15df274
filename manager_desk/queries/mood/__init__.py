"""Questions about the fans' mood."""
