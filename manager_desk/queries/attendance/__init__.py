"""Questions about crowds."""
