"""Messages, and the English of those that belong to no one game."""
