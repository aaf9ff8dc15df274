"""What can be asked on the Season page."""

AS_IT_STANDS = "As things stand"
QUESTIONS = {
    "stands": AS_IT_STANDS,
    "table": "Final table",
    "win": "If we win the next three",
    "lose": "If we lose the next three",
    "worth": "What is this match worth?",
}
