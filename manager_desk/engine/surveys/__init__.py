"""Fans' surveys: the answers to each question, and what the comments are about."""
