"""The Matches tab: fixtures, the league table and grounds."""
