"""The deals and moves of a match, and what is made from them: events and rows."""
