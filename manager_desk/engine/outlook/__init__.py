"""Where the simulated seasons end, and what assuming some results does to the other forecasts."""
