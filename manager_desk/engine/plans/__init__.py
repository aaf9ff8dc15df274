"""Plans: dated changes, and what they do to the team, the crowds and the money."""
