"""Questions about the rest of the season: table, crowds, money and mood together."""
