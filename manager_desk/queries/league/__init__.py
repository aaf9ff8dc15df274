"""Questions about the league."""
