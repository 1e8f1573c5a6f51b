"""What a game must tell the engine."""

from __future__ import annotations

import abc
import enum
import functools
import inspect
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from rummykit._cards.card import Card
from rummykit._cards.hand import NO_CARDS, Hand
from rummykit._checks import brief, whole
from rummykit._errors import SetupError
from rummykit._hand import own_members
from rummykit._hand.moves import (
    STANDARD_MOVES,
    Discard,
    GoOut,
    Knock,
    LayMeld,
    LayOff,
    Move,
    move_words,
    verb_words,
)
from rummykit._hand.options import added_options
from rummykit._hand.outcome import (
    Ending,
    Outcome,
    ScoreItem,
    add_payments,
    add_up,
    differences,
    ending_words,
)
from rummykit._hooks import PlainData
from rummykit._melds.rules import GIN_MELDS, MeldRules
from rummykit._words import coach, display, message, narration, notation, play, transcript
from rummykit._words.errors import IllegalMoveError
from rummykit._words.message import Message, literal, term
from rummykit._words.play import say

if TYPE_CHECKING:
    from rummykit._hand.draft import Draft
    from rummykit._hand.state import GameState

OVER = "over"
DEAD = "dead"
FINAL_PHASES = (OVER, DEAD)
BUILT_IN: dict[str, type[RuleSet]] = {}
"""The library's own games by id, each entered as its class is made."""
MYPY = False  # mypy takes this name as true.


class Settings(PlainData, abc.ABC):
    """What a rule set may give as an option, a constant or a property."""

    __slots__ = ()

    @property
    def players(self) -> int:
        """How many seats there are."""
        return 2

    @property
    @abc.abstractmethod
    def hand_size(self) -> int:
        """How many cards each seat is dealt."""

    @property
    def target(self) -> int | None:
        """The score that ends a match, or ``None`` if it never ends by itself."""
        return 100

    @property
    def meld_rules(self) -> MeldRules:
        """The card values and the kind of runs. The default is Gin's."""
        return GIN_MELDS

    @property
    def deadwood_limit(self) -> int:
        """The most deadwood with which a player may end a hand, or should if any is allowed."""
        return 0


class RuleSet(Settings):
    """A game: what is legal, what follows and what it scores.

    Write one as an ``@attrs.frozen(kw_only=True)`` subclass whose fields are its options. It must
    give ``game_id``, ``name``, :attr:`hand_size`, :meth:`legal_moves`, :meth:`play` and
    :meth:`score`; the rest have defaults. The engine calls these methods. To play, call
    :class:`GameState` and :class:`Match`, which check every move.

    >>> rules = rk.BoatHouseRum(players=4)
    >>> isinstance(rules, rk.RuleSet), rules.name, rules.players, rules.hand_size
    (True, 'Boat House Rum', 4, 7)
    """

    __slots__ = ()

    game_id: ClassVar[str]
    """The game's name in records. It must never change."""
    name: ClassVar[str]
    """The game's name for people."""
    phases: ClassVar[tuple[str, ...]] = ("draw", "discard")
    """The phases of a live hand. The engine adds ``"over"`` and ``"dead"``."""
    move_types: ClassVar[tuple[type[Move], ...]] = ()
    """The game's own verbs, beside the standard ones."""
    endings: ClassVar[tuple[enum.StrEnum, ...]] = ()
    """The game's own endings, beside :class:`Ending`."""
    extra_type: ClassVar[type] = type(None)
    """The type of ``state.extra``: a number, a string, cards, or a frozen attrs class of those."""
    lowest_wins: ClassVar[bool] = False
    """Whether points are penalties, so that the seat with the fewest leads."""

    # pyright lets only a property replace a property, but lets anything replace a name that has no
    # annotation. It still reads these as Settings has them. mypy needs no such help.
    if TYPE_CHECKING and not MYPY:  # pragma: no cover
        players = Settings.players
        hand_size = Settings.hand_size
        target = Settings.target
        meld_rules = Settings.meld_rules
        deadwood_limit = Settings.deadwood_limit

    # A hand.

    def cards_dealt(self, seat: int, dealer: int) -> int:
        """Say how many cards a seat is dealt. By default, ``hand_size``.

        A seat that is dealt none sits the hand out, and the turn passes over it. An override must
        keep these names for its arguments.
        """
        return self.hand_size

    def begin(self, draft: Draft) -> None:
        """Finish the deal, once every seat has its cards. By default, start the pile."""
        draft.turn_up()

    def infer(self, draft: Draft) -> None:
        """Work out ``extra``, and the phase if that is empty, for a new deal or a chosen position.

        A phase left empty becomes ``"discard"`` if the mover holds more cards than were dealt, and
        otherwise ``"draw"``.
        """

    def check_position(self, state: GameState) -> None:
        """Raise :class:`SetupError` if a chosen or loaded position cannot arise in this game.

        The engine has checked that each card is in one place. A finished hand is not yet scored.
        """

    @abc.abstractmethod
    def legal_moves(self, state: GameState) -> tuple[Move, ...]:
        """List the moves of a live position, in a fixed order, from what the mover can see."""

    @abc.abstractmethod
    def play(self, draft: Draft, move: Move) -> None:
        """Carry out a move, already known to be legal, by calling the draft's steps."""

    @abc.abstractmethod
    def score(self, state: GameState) -> Outcome:
        """Score a hand that :meth:`play` has finished, from the position alone."""

    def score_counts(
        self, seat: int, deadwood: Sequence[Any], *, upcard: Card | None, big_gin: bool
    ) -> Outcome:
        """Score a hand from what :meth:`Scorepad.add` was told, or refuse an impossible one.

        ``deadwood`` is by seat: a whole number, or ``None`` for a seat that sat the hand out.
        A game has a score pad only if its own class defines this: a subclass does not inherit one,
        since its scoring may need the cards. On a pad, :meth:`dealer_after` gets a position with
        no cards, and :meth:`end_bonuses` and :meth:`match_payments` get the pad for a match.
        """
        raise SetupError(f"{type(self).__name__} cannot be scored without the cards.")

    # Words.

    def read_move(self, state: GameState, verb: str, words: str) -> Move | None:
        """Read text whose meaning depends on the position; ``None`` leaves it to the engine."""
        return None

    def why_not(self, state: GameState, move: Move) -> IllegalMoveError:
        """Say why a move is not among the legal ones, from what the mover can see."""
        if missing := cards_played(move) - state.hand:
            return IllegalMoveError(say("refusal.not-held", cards=missing), "play.card-held")
        verbs = dict.fromkeys(legal.verb for legal in state.legal_moves())
        refusal = say("refusal.not-now", move=move_words(move), verbs=map(verb_words, verbs))
        return IllegalMoveError(refusal, "play.legal-moves")

    def rule_for(self, before: GameState, move: Move, after: GameState) -> str:
        """Return the id of the rule that governs a legal move, from what every seat can see."""
        return "play.legal-moves"

    def rulebook(self) -> Mapping[str, str]:
        """State each rule that an error or explanation can name, by id, with these options.

        An override adds its own rules to ``super().rulebook()``. They are plain English: for rules
        that can be translated, override :meth:`rule_messages`, which this puts into words.
        """
        return {rule: str(message) for rule, message in self.rule_messages().items()}

    def rule_messages(self) -> Mapping[str, Message]:
        """State each rule as a message. An override adds to ``super().rule_messages()``."""
        return {rule: say(f"rule.{rule}") for rule in play.RULES}

    def templates(self) -> Mapping[str, str]:
        """Give the English ``str.format`` template of every :class:`Message` code in this game.

        A translation is a mapping like this one. An override adds to ``super().templates()``.

        >>> rk.Gin().templates()["refusal.not-held"]
        'You do not hold {cards}.'
        """
        terms = [
            game_words(self),
            *(term("phase", phase) for phase in (*self.phases, *FINAL_PHASES)),
            *map(ending_words, (*Ending, *self.endings)),
            *(verb_words(kind.verb) for kind in (*STANDARD_MOVES, *self.move_types)),
        ]
        found = {word.code: literal(word.text()) for word in terms}
        for part in message, notation, play, narration, transcript, display, coach:
            found |= part.TEMPLATES
        return found

    # A match.

    def dealer_after(self, state: GameState) -> int:
        """Say who deals after this finished hand. By default the deal passes left."""
        return (state.dealer + 1) % self.players

    def match_winner(self, scores: Sequence[int], outcomes: Sequence[Outcome]) -> int | None:
        """Say who has won, if anyone. By default, the sole leader once the target is reached."""
        if self.target is None or max(scores) < self.target:
            return None
        return sole_leader(self, scores)

    # These two take Any, so that an override may ask for a Match, a Scorepad or either.

    def end_bonuses(self, match: Any) -> tuple[ScoreItem, ...]:
        """List the bonuses of a finished :class:`Match`, or a pad's. By default there are none."""
        return ()

    def match_payments(self, match: Any) -> tuple[int, ...]:
        """Settle a match so far. By default, its hands' payments and its bonuses are summed."""
        bonuses = differences(add_up(match.bonuses, self.players))
        return add_payments(bonuses, match._ledger.counts.paid)

    # What the library asks of its own games. None of it is for plug-ins.

    _built_in: ClassVar[bool] = True
    """Set in the body of each class that the library offers as a base, and of no other."""

    _presets: ClassVar[tuple[str, ...]] = ()
    """The class methods that a transcript's text may name, as in ``gin.oklahoma``."""

    def _overrides(self, *methods: str) -> bool:
        """Say whether any of these methods is a plug-in's own, and so may do anything."""
        own, base = type(self), _built_in_base(self.__class__)
        return any(getattr(own, name) is not getattr(base, name) for name in methods)

    def _built_in_options(self) -> dict[str, Any]:
        """Return the built-in game's options by name, less any that a subclass has taken over.

        A subclass written before an option was added may have its own member of that name.
        """
        base = _built_in_base(self.__class__)
        taken_over = added_options(base) - added_options(self.__class__)
        names = (field.name for field in getattr(base, "__attrs_attrs__", ()))
        return {name: getattr(self, name) for name in names if name not in taken_over}

    @property
    def _hands_to_play(self) -> int | None:
        """How many scored hands end a match, in place of the target."""
        return None

    @property
    def _hands_to_win(self) -> int | None:
        """How many hands a seat must win to win the match, in place of the target."""
        return None

    @property
    def _games_at_once(self) -> int:
        """How many games the hands are entered in."""
        return 1

    @property
    def _last_game_doubles(self) -> bool:
        """Whether the last of those games counts twice once the match is over."""
        return False

    def _winner_by_counts(
        self, scores: Sequence[int], hands_won: Sequence[int], hands_scored: int
    ) -> int | None:
        """Do as ``match_winner`` does, from running counts in place of every outcome."""
        return self.match_winner(scores, ())

    @property
    def _ways_to_win(self) -> tuple[enum.StrEnum, ...]:
        """The endings of a hand that is won. The first is assumed where none is written down."""
        return (*self.endings, Ending.RUM, Ending.KNOCK, Ending.GIN, Ending.UNDERCUT)

    def _itemise(self, seat: int, points: int, ending: str, upcard: Card | None) -> list[ScoreItem]:
        """List the items of a hand that is known only by its winner and its points.

        Points that no cards could give raise ``NoSuchScoreError``, which holds those items.
        """
        return [ScoreItem(seat, say("score.written"), points)]

    def _set_by_upcard(self, upcard: Card) -> dict[str, Any]:
        """Return the fields of ``extra`` that the first pile card decides."""
        return {}

    def _unplayed_payments(self, winner: int, scores: Sequence[int]) -> tuple[int, ...]:
        """Settle a match that was resigned before any hand was finished."""
        return (0,) * self.players

    @property
    def _has_own_deal(self) -> bool:
        """Whether the class overrides ``cards_dealt``."""
        return _overrides_cards_dealt(self.__class__)

    def _deal_sizes(self, dealer: int) -> tuple[int, ...]:
        """Return, by seat, how many cards are dealt."""
        if not self._has_own_deal:
            return (self.hand_size,) * self.players
        sizes = (self.cards_dealt(seat, dealer) for seat in range(self.players))
        return tuple(whole("cards_dealt", size, 0, 51) for size in sizes)

    def _seats_in(self, dealer: int) -> tuple[int, ...]:
        """Return the seats that play a hand, in order from the dealer's left."""
        order = (*range(dealer + 1, self.players), *range(dealer + 1))
        if not self._has_own_deal:
            return order
        sizes = self._deal_sizes(dealer)
        if not any(sizes):
            raise SetupError(f"cards_dealt gives nobody a card when seat {dealer} deals.")
        return tuple(seat for seat in order if sizes[seat])

    def _may_reshuffle(self) -> bool:
        """Say whether a hand might call ``draft.reshuffle``, so that its seed is worth keeping."""
        return True

    def _own_faults(self) -> Iterable[str]:
        """List, for the checker, what a subclass has changed that its base cannot follow."""
        return ()

    def _table_notes(self, extra: Hashable) -> tuple[Message, ...]:
        """List what decides this hand but cannot be seen in the cards."""
        return ()

    def __init_subclass__(cls, **kwargs: object) -> None:
        super().__init_subclass__(**kwargs)
        own_members.set_aside(cls)

    @classmethod
    def __attrs_init_subclass__(cls) -> None:
        own_members.put_back(cls)
        if "_built_in" in vars(cls):
            BUILT_IN[cls.game_id] = cls

    def _changed_options(self) -> dict[str, Any]:
        """Return the options that differ from their defaults, by name."""
        return {
            field.name: getattr(self, field.name)
            for field in getattr(type(self), "__attrs_attrs__", ())
            if field.init and getattr(self, field.name) != field.default
        }

    def __repr__(self) -> str:
        changed = [f"{name}={value!r}" for name, value in self._changed_options().items()]
        return f"{type(self).__name__}({', '.join(changed)})"


@functools.lru_cache(maxsize=1024)
def _built_in_base(cls: type) -> type:
    """Return the nearest of the library's own classes that a rule set is built on."""
    return next(base for base in cls.__mro__ if "_built_in" in vars(base))


@functools.lru_cache(maxsize=1024)
def _overrides_cards_dealt(cls: type[RuleSet]) -> bool:
    # A class that is older than the method may have anything under its name.
    member = cls.cards_dealt
    if member is RuleSet.cards_dealt or not (
        inspect.isfunction(member) or inspect.ismethod(member)
    ):
        return False
    names = [name.strip("_") for name in inspect.signature(member).parameters]
    return names[-2:] == ["seat", "dealer"]


def game_words(rules: RuleSet) -> Message:
    """Return a game's name as a message."""
    return term("game", getattr(rules, "game_id", "unnamed"), rules.name)


def sole_leader(
    rules: RuleSet, scores: Sequence[int], seats: Iterable[int] | None = None
) -> int | None:
    """Return the seat with the best score, among these or all, unless that score is shared."""
    seats = list(range(len(scores)) if seats is None else seats)
    best = (min if rules.lowest_wins else max)(scores[seat] for seat in seats)
    leaders = [seat for seat in seats if scores[seat] == best]
    return leaders[0] if len(leaders) == 1 else None


def cards_played(move: Move) -> Hand:
    """Return the cards that a standard move takes out of the hand."""
    match move:
        case Discard(card) | Knock(card) | GoOut(card) | LayOff(card) if card is not None:
            return Hand(card)
        case LayMeld(meld):
            return meld.cards
    return NO_CARDS


def check_rules(rules: RuleSet) -> RuleSet:
    """Return what a caller gave as ``rules``, if it is a rule set."""
    if not isinstance(rules, RuleSet):
        raise SetupError(f"rules must be a rule set, such as Gin(), not {brief(rules)}.")
    check_decorated(type(rules))
    return rules


def check_decorated(cls: type[RuleSet]) -> None:
    """Refuse a mutable class, and an undecorated one, whose own options would be ignored."""
    if "__attrs_attrs__" not in vars(cls) or not issubclass(cls, Hashable):
        raise SetupError(f"{cls.__name__} must be decorated with @attrs.frozen(kw_only=True).")
