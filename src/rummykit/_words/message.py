"""Something said to a player, kept as data until it is put into a language."""

from __future__ import annotations

import functools
import re
import string
from collections.abc import Iterable, Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import Any, Literal, NamedTuple, Protocol

import attrs

from rummykit._checks import as_int, brief, by_seat, instance, listed
from rummykit._errors import SetupError
from rummykit._hooks import PlainData

TEMPLATES = {
    "text": "{text}",
    "title": "{words}",
    "seat": "seat {number}",
    "card.joker": "Joker",
    "list.and": "{items} and {last}",
    "list.or": "{items} or {last}",
}


@attrs.frozen(init=False, repr=False)
class Message(PlainData):
    """Something said to a player: a code for the sentence, and what goes in its blanks.

    ``str()`` gives the English. Keep the message itself for as long as it may need translating: an
    error, a score item and a rule each take one in place of a string.

    >>> message = rk.GameState.deal(rk.Gin()).why_illegal("draw", seat=1).message
    >>> message.code, dict(message.params)
    ('refusal.turn', {'seat': 1, 'turn_seat': 0})
    >>> message.text(names=["Ana", "Bo"], templates={"refusal.turn": "Juega {turn_seat}."})
    'Juega Ana.'
    >>> print(rk.Message("bid.low", "{seat} must bid {least} or more.", seat=1, least=3))
    Seat 1 must bid 3 or more.
    """

    code: str
    """Which sentence this is. It stays the same when the English is reworded."""
    _params: tuple[tuple[str, Any], ...]
    _template: str = attrs.field(eq=False)

    def __init__(self, code: str, template: str, /, **params: object) -> None:
        pairs = tuple([(name, _param(name, params[name])) for name in sorted(params)])
        self.__attrs_init__(instance("code", code, str), pairs, instance("template", template, str))

    @property
    def params(self) -> Mapping[str, Any]:
        """The numbers, text, cards, other messages and tuples of those that fill the blanks.

        A number is a seat if its name is ``seat`` or ends in ``_seat``. A tuple is written with
        commas between, or with spaces if it is of cards or its name is ``parts``.
        """
        return MappingProxyType(dict(self._params))

    def text(
        self, names: Iterable[str] | None = None, templates: Mapping[str, str] | None = None
    ) -> str:
        """Put the message into words.

        ``names`` is by seat. ``templates`` replaces any of those from :meth:`RuleSet.templates`;
        the rest stay English. One with a blank that its message lacks raises :class:`SetupError`.
        """
        return Voice.checked(names, templates).text(self)

    def __str__(self) -> str:
        return ENGLISH.text(self)

    def __repr__(self) -> str:
        return f"<Message {self.code}: {ENGLISH.text(self)!r}>"


def message_of(text: Message | str) -> Message:
    """Return a message as it is, and a plain string under the catch-all code."""
    return text if isinstance(text, Message) else _say("text", text=str(text))


def is_seat(name: str) -> bool:
    """Say whether a number under this name is a seat."""
    return name == "seat" or name.endswith("_seat")


def _param(name: str, value: Any, depth: int = 0) -> Any:
    if isinstance(value, Message | str | float):
        return value
    if (number := as_int(value)) is not None:
        return number
    if isinstance(value, Iterable) and not isinstance(value, bytes | Mapping) and depth < 4:
        items = listed(name, iter(value), 10_000)
        return tuple([_param(name, item, depth + 1) for item in items])
    if _is_card(value):
        return value
    raise SetupError(
        f"{name} must be a number, text, a card, a message or a list of those, not {brief(value)}."
    )


def _is_card(value: object) -> bool:
    # Cards are built on this module, for the sake of their errors, so it cannot import them.
    return hasattr(value, "_bit") and hasattr(value, "label")


class Piece(NamedTuple):
    """A stretch of a message's text. A page draws a card's suit, and never recases a name."""

    kind: Literal["words", "text", "name", "card"]
    text: str
    card: Any = None


class Voice(NamedTuple):
    """The names and the language in which messages are put into words."""

    names: tuple[str, ...] = ()
    templates: Mapping[str, str] = MappingProxyType({})

    @classmethod
    def checked(cls, names: Iterable[str] | None, templates: Mapping[str, str] | None) -> Voice:
        """Read a caller's ``names`` and ``templates``."""
        given = () if names is None else by_seat("names", names, None)
        if not isinstance(templates, Mapping | None):
            raise SetupError(f"templates must map codes to text, not {brief(templates)}.")
        return cls(tuple(instance("Each name", name, str) for name in given), templates or {})

    def text(self, message: Message) -> str:
        """Return a message's text."""
        return "".join([piece.text for piece in self.pieces(message)])

    def pieces(self, message: Message) -> list[Piece]:
        """Return a message's text in pieces."""
        code, params = message.code, dict(message._params)
        template = self.templates.get(code, message._template)
        pieces = []
        try:
            fields = _fields(instance("it", template, str))
        except ValueError as error:
            raise SetupError(f"The template for {code!r} cannot be read: {error}") from None
        for words, name, spec, _ in fields:
            if words:
                pieces.append(Piece("words", words))
            if name in params:
                pieces += self._fill(name, params[name], spec)
            elif name is not None:
                blanks = ", ".join(f"{{{known}}}" for known in params) or "none"
                raise SetupError(f"The template for {code!r} has {{{name}}}; it may use: {blanks}.")
        # A sentence that opens with a blank opens with a capital all the same.
        opens_sentence = template.startswith("{") and message._template.endswith(".")
        recased = ("words", "text") if code == "title" else ("words",) if opens_sentence else ()
        if pieces and pieces[0].kind in recased:
            first = pieces[0].text
            pieces[0] = Piece("words", first[:1].upper() + first[1:])
        return pieces

    def _fill(self, name: str, value: Any, spec: str | None) -> Iterator[Piece]:
        if isinstance(value, Message):
            yield from self.pieces(value)
        elif isinstance(value, tuple):
            for place, item in enumerate(value):
                if place:
                    yield Piece("words", " " if name == "parts" or _is_card(item) else ", ")
                yield from self._fill(name, item, spec)
        elif _is_card(value):
            label = self.text(_say("card.joker")) if value.is_joker else value.label
            yield Piece("card", label, value)
        elif not (is_seat(name) and isinstance(value, int)):
            try:
                yield Piece("text", format(value, spec or ""))
            except (ValueError, OverflowError) as error:
                raise SetupError(f"A template cannot use {{{name}:{spec}}}: {error}.") from None
        elif 0 <= value < len(self.names) and self.names[value]:
            yield Piece("name", self.names[value])
        else:
            yield from self.pieces(_say("seat", number=value))


ENGLISH = Voice()


@functools.lru_cache(maxsize=1024)
def _fields(template: str) -> list[tuple[str, str | None, str | None, str | None]]:
    fields = list(string.Formatter().parse(template))
    if any(re.search(r"\d{4}", spec or "") for _, _, spec, _ in fields):
        raise ValueError("a blank is too wide.")
    return fields


class Speaker(Protocol):
    """Makes a message from its code."""

    def __call__(self, code: str, /, **params: object) -> Message:
        """Make the message."""


def speaker(templates: Mapping[str, str]) -> Speaker:
    """Return the function that makes the messages of one table of English."""
    return lambda code, /, **params: Message(code, templates[code], **params)


_say = speaker(TEMPLATES)


def literal(text: str) -> str:
    """Return the template that gives exactly this text."""
    return text.replace("{", "{{").replace("}", "}}")


def term(kind: str, key: str, english: str | None = None) -> Message:
    """Name a phase, an ending, a verb or a game. Its English is its key, unless given."""
    return Message(f"{kind}.{key}", literal(key.replace("_", " ") if english is None else english))


def title(words: Message | str) -> Message:
    """Start a phrase with a capital, for a heading. A player's name is left as it is."""
    return _say("title", words=message_of(words))


def series(items: Sequence[object], last: Literal["and", "or"]) -> object:
    """Return a parameter that reads ``a, b or c``."""
    if len(items) == 1:
        return items[0]
    leading = [[item] if _is_card(item) else item for item in items[:-1]]  # For the commas.
    return _say(f"list.{last}", items=leading, last=items[-1])
