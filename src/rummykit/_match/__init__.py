"""A series of hands: a history, and the score that it adds up to."""
