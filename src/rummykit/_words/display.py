"""The English of pictures and replays."""

from rummykit._words.message import speaker

TEMPLATES: dict[str, str] = {}

say = speaker(TEMPLATES)
