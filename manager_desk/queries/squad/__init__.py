"""Questions about the squad."""
