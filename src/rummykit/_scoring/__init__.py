"""Keeping score over a match, with or without the cards."""
