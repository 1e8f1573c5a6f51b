"""One hand: its moves, the rule set that governs it, its positions and their views."""
