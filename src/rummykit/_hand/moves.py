"""The moves. A move says what to do; whether it may be done is for a position to say."""

from __future__ import annotations

import re
from typing import Any, ClassVar, Self

import attrs

from rummykit._cards.card import CARDS, Card, CardLike, Frozen, Rank
from rummykit._cards.copies import ONE_EACH
from rummykit._cards.hand import NO_CARDS, CardsLike, Hand, PerCard, mask_of
from rummykit._cards.wilds import read_claims, read_role, written
from rummykit._checks import brief, instance
from rummykit._hooks import PlainData
from rummykit._melds.meld import Meld, role_on
from rummykit._words.errors import NotationError
from rummykit._words.message import Message, term
from rummykit._words.play import say


class Move(PlainData):
    """The base of every move. ``str(move)`` is its text, which works wherever the move does.

    A plug-in adds a verb by listing a subclass in its ``move_types``. For a move that names one
    card, subclass :class:`~rummykit.extend.CardMove`. Otherwise subclass this with
    ``@attrs.frozen`` and, if it has fields, write them in ``__str__`` and read them in
    :meth:`from_words`.

    >>> match rk.Discard("7♥"):
    ...     case rk.Discard(card) | rk.Knock(card):
    ...         print("throws", card)
    throws 7h
    """

    __slots__ = ()

    verb: ClassVar[str]
    """The first word of the move's text."""

    @classmethod
    def from_words(cls, words: str) -> Self:
        """Read the move from the words that follow its verb, or raise :class:`NotationError`."""
        if instance("words", words, str):
            raise NotationError(
                say("notation.bare-verb", verb=verb_words(verb_of(cls)), text=brief(words))
            )
        return cls()

    def __str__(self) -> str:
        return verb_of(type(self))


def verb_of(cls: type[Move]) -> str:
    """Return a class's verb, or refuse a base class, which has none."""
    try:
        return cls.verb
    except AttributeError:
        raise NotationError(
            f"{cls.__name__} is a base class, not a move: it has no verb."
        ) from None


# The moves below exist once each, so that finding one among the legal moves compares no fields.


class _BareMove(Move, Frozen):
    __slots__ = ()
    _only: ClassVar[Any]

    def __init_subclass__(cls) -> None:
        cls._only = object.__new__(cls)

    def __new__(cls) -> Self:
        only: Self = cls._only
        return only

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"

    def __reduce__(self) -> tuple[type[Self], tuple[()]]:
        return type(self), ()


class _NamesCard(Move, Frozen):
    __slots__ = ("card",)
    __match_args__ = ("card",)
    _all: ClassVar[tuple[Any, ...]]  # By card index; the last names no card.
    _per_card: ClassVar[PerCard[Any]]

    card: Card | None

    def __init_subclass__(cls) -> None:
        cls._all = tuple(object.__new__(cls) for _ in range(len(CARDS) + 1))
        for move, card in zip(cls._all, [*CARDS, None], strict=True):
            object.__setattr__(move, "card", card)
        cls._per_card = PerCard(cls._all)

    @classmethod
    def __attrs_init_subclass__(cls) -> None:
        # attrs sees no field here, so the methods that it writes would make every card equal.
        if not attrs.fields(cls):  # type: ignore[arg-type]
            cls.__match_args__ = ("card",)  # type: ignore[misc]
            for name in "__init__", "__eq__", "__ne__", "__hash__", "__repr__":
                if name in vars(cls) and "attrs" in (vars(cls)[name].__doc__ or ""):
                    delattr(cls, name)

    def __new__(cls, card: CardLike | None = None) -> Self:
        move: Self = cls._all[-1 if card is None else Card(card).index]
        return move

    @classmethod
    def each(cls, cards: CardsLike, without: CardsLike = NO_CARDS) -> tuple[Self, ...]:
        """Return this move once for each card that is not in ``without``, in deck order."""
        # Rule sets call this on every turn, nearly always with hands.
        mask = cards._mask if type(cards) is Hand else mask_of(cards)
        if without is not NO_CARDS:
            mask &= ~(without._mask if type(without) is Hand else mask_of(without))
        return cls._per_card.pick(mask if mask <= ONE_EACH else mask & ONE_EACH)

    @classmethod
    def from_words(cls, words: str) -> Self:
        return cls(instance("words", words, str) or None)

    def __str__(self) -> str:
        verb = verb_of(type(self))
        return verb if self.card is None else f"{verb} {self.card}"

    def __repr__(self) -> str:
        return f"{type(self).__name__}({'' if self.card is None else repr(str(self.card))})"

    def __reduce__(self) -> tuple[type[Self], tuple[Card | None]]:
        return type(self), (self.card,)


class CardMove(_NamesCard):
    """The base of a move that names one card. A subclass needs only its verb.

    >>> from rummykit.extend import CardMove
    >>> class Dig(CardMove):
    ...     verb = "dig"
    >>> [str(move) for move in Dig.each("7h 2c")]
    ['dig 2c', 'dig 7h']
    """

    __slots__ = ()

    card: Card
    """The card that the move names."""

    def __new__(cls, card: CardLike) -> Self:
        if card is None:
            raise NotationError(say("notation.verb-needs-card", verb=verb_words(verb_of(cls))))
        return super().__new__(cls, card)


class Draw(_BareMove):
    """Draw the top card of the stock.

    >>> str(rk.Draw())
    'draw'
    """

    __slots__ = ()
    verb = "draw"


class Take(_BareMove):
    """Take the top card of the discard pile.

    >>> str(rk.Take())
    'take'
    """

    __slots__ = ()
    verb = "take"


class Pass(_BareMove):
    """Decline a card that is on offer.

    >>> str(rk.Pass())
    'pass'
    """

    __slots__ = ()
    verb = "pass"


class Done(_BareMove):
    """Stop laying cards down.

    >>> str(rk.Done())
    'done'
    """

    __slots__ = ()
    verb = "done"


class Drop(_BareMove):
    """Leave the hand, in place of drawing. A game that has it lists it in ``move_types``.

    >>> str(rk.Drop())
    'drop'
    """

    __slots__ = ()
    verb = "drop"


class Discard(CardMove):
    """Put a card on the pile, which ends the turn.

    >>> str(rk.Discard("10♥"))
    'discard Th'
    """

    __slots__ = ()
    verb = "discard"


class Knock(_NamesCard):
    """Put a card on the pile and stop play. With no card it is big gin.

    >>> str(rk.Knock("7h")), str(rk.Knock())
    ('knock 7h', 'knock')
    """

    __slots__ = ()
    verb = "knock"

    card: Card | None
    """The card discarded, if any."""


class GoOut(_NamesCard):
    """Go out with every card melded, but for a last discard if one is named.

    >>> str(rk.GoOut("7h")), str(rk.GoOut())
    ('out 7h', 'out')
    """

    __slots__ = ()
    verb = "out"

    card: Card | None
    """The card discarded, if any."""


def _to_meld(cards: CardsLike) -> Meld:
    return Meld(cards)


@attrs.frozen(repr=False)
class LayMeld(Move):
    """Lay a meld on the table.

    >>> str(rk.LayMeld("9h 7h 8h"))
    'meld 7h 8h 9h'
    """

    verb = "meld"

    meld: Meld = attrs.field(converter=_to_meld)
    """The cards laid down."""

    @classmethod
    def from_words(cls, words: str) -> Self:
        """Read the meld's cards."""
        return cls(words)

    def __str__(self) -> str:
        return f"meld {self.meld}"

    def __repr__(self) -> str:
        return f"LayMeld('{self.meld}')"


@attrs.frozen(init=False, repr=False)
class LayOff(Move):
    """Add a card to a meld on the table. A wild card says what it stands for, as in a meld.

    >>> str(rk.LayOff("6h", "7h 8h 9h"))
    'layoff 6h on 7h 8h 9h'
    >>> rk.LayOff("Jk=Th", "7h 8h 9h") == rk.LayOff(rk.JOKER, "7h 8h 9h", stands_for="Th")
    True
    """

    verb = "layoff"

    card: Card
    """The card laid off."""
    meld: Meld
    """The meld it joins, as that now stands."""
    stands_for: Card | Rank | None
    """If the card is wild, the card of the run or the rank of the set that it stands for."""

    def __init__(
        self, card: CardLike, meld: CardsLike, stands_for: Card | Rank | str | None = None
    ) -> None:
        role = None if stands_for is None else read_role(stands_for)
        if role is None and isinstance(card, str) and len(claims := read_claims(card)) == 1:
            card, role = claims[0]
        card, meld = Card(card), Meld(meld)
        self.__attrs_init__(card, meld, role_on(meld, card, role))

    @classmethod
    def from_words(cls, words: str) -> Self:
        """Read a card, ``on`` and a meld."""
        parts = re.split(r"\b(?:on to|onto|on|to)\b", instance("words", words, str))
        if len(parts) != 2:
            raise NotationError(say("notation.layoff"))
        return cls(parts[0], parts[1])

    def __str__(self) -> str:
        return f"layoff {written(self.card, self.stands_for)} on {self.meld}"

    def __repr__(self) -> str:
        return f"LayOff('{written(self.card, self.stands_for)}', '{self.meld}')"


STANDARD_MOVES: tuple[type[Move], ...] = (
    *(Draw, Take, Pass, Discard, Knock),
    *(GoOut, LayMeld, LayOff, Done),
)


def verb_words(verb: str) -> Message:
    """Return a verb as a message, so that it can be translated."""
    return term("verb", verb, verb)


def move_words(move: Move) -> Message:
    """Return a move's text as a message."""
    verb = verb_words(move.verb)
    if isinstance(move, LayOff):
        card = written(move.card, move.stands_for)
        return say("move.layoff", verb=verb, card=card, meld=str(move.meld))
    rest = str(move).removeprefix(move.verb).strip()
    return say("move.with", verb=verb, rest=rest) if rest else verb


def card_laid_off(move: LayOff) -> Card | Message:
    """Name a lay-off's card in a sentence, with its place in the run if it is wild."""
    if isinstance(move.stands_for, Card):
        return say("move.wild-card", card=move.card, stands_for=move.stands_for)
    return move.card


def move_phrase(move: Move) -> Message:
    """Name a move in a sentence, with its card as a card."""
    if isinstance(move, Discard | Knock | GoOut) and move.card is not None:
        return say("move.with", verb=verb_words(move.verb), rest=move.card)
    return move_words(move)
