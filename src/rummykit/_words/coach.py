"""The English of the coach."""

from rummykit._words.message import speaker

TEMPLATES: dict[str, str] = {}

say = speaker(TEMPLATES)
