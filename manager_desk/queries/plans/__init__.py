"""What a plan would do: to the team and the table, to the crowds, and to the result and the cash."""
