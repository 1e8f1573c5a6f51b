"""How the coach thinks: read the hidden hands, play each move out in them, and say why."""
