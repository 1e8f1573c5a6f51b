"""What a game must tell the engine."""

from __future__ import annotations

import abc
import enum
import functools
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from rummykit._cards.card import Card
from rummykit._cards.hand import NO_CARDS, Hand
from rummykit._checks import brief, whole
from rummykit._errors import SetupError
from rummykit._hand.match_end import MatchEnd, Standing, winner_by_counts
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
from rummykit._hand.options import changed_options
from rummykit._hand.outcome import (
    Ending,
    Outcome,
    Payment,
    ScoreItem,
    add_payments,
    add_up,
    differences,
    ending_words,
    written_down,
)
from rummykit._hand.subclasses import Overrides, check_decorated, check_members, is_built_in
from rummykit._hooks import PlainData
from rummykit._melds.rules import GIN_MELDS, MeldRules
from rummykit._words import coach, display, message, narration, notation, play, terminal, transcript
from rummykit._words.errors import IllegalMoveError
from rummykit._words.message import Message, literal, term
from rummykit._words.play import say

if TYPE_CHECKING:
    from rummykit._hand.draft import Draft
    from rummykit._hand.state import GameState
    from rummykit._hand.view import PublicView, View

OVER = "over"
DEAD = "dead"
FINAL_PHASES = dict.fromkeys([OVER, DEAD])  # In order, and quick to look in.
BUILT_IN: dict[str, type[RuleSet]] = {}
"""The library's own games by id, each entered as its class is made."""
MYPY = False  # mypy takes this name as true.


class Settings(PlainData, abc.ABC):
    """What a rule set may give as an option, a constant or a property."""

    __slots__ = ()

    endings: ClassVar[tuple[enum.StrEnum, ...]] = ()
    """The game's own endings, beside :class:`Ending`."""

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
        """The score that ends a match, or ``None`` if no score does."""
        return 100

    @property
    def match_end(self) -> MatchEnd:
        """When a match is over. By default, at the ``target``."""
        return MatchEnd(target=self.target)

    @property
    def lowest_wins(self) -> bool:
        """Whether points are penalties, as in a pool, so that the seat with the fewest leads."""
        return bool(self.match_end.pool)

    @property
    def meld_rules(self) -> MeldRules:
        """What the cards count, which are wild, and what makes a meld. The default is Gin's."""
        return GIN_MELDS

    @property
    def pack(self) -> tuple[Card, ...]:
        """Every card that is played with. By default, those of :attr:`meld_rules`."""
        return self.meld_rules.pack

    @property
    def melds_on_table(self) -> bool:
        """Whether the needed melds go on the table during play, so that bots play toward that."""
        return False

    @property
    def deadwood_limit(self) -> int:
        """The most deadwood with which a player may end a hand, or should if any is allowed."""
        return 0

    @property
    def ways_to_win(self) -> tuple[enum.StrEnum, ...]:
        """The endings of a hand that is won. The first is assumed where none is written down."""
        return *self.endings, Ending.RUM, Ending.KNOCK, Ending.GIN, Ending.UNDERCUT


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
    extra_type: ClassVar[type] = type(None)
    """The type of ``state.extra``: a number, a string, cards, or a frozen attrs class of those."""

    # pyright lets only a property replace a property, but lets anything replace a name that has no
    # annotation. It still reads these as Settings has them. mypy needs no such help.
    if TYPE_CHECKING and not MYPY:  # pragma: no cover
        players = Settings.players
        hand_size = Settings.hand_size
        target = Settings.target
        match_end = Settings.match_end
        lowest_wins = Settings.lowest_wins
        meld_rules = Settings.meld_rules
        pack = Settings.pack
        melds_on_table = Settings.melds_on_table
        deadwood_limit = Settings.deadwood_limit
        ways_to_win = Settings.ways_to_win

    # A hand.

    def cards_dealt(self, seat: int, dealer: int) -> int:
        """Say how many cards a seat is dealt. By default, ``hand_size``.

        A seat that is dealt none sits the hand out, and the turn passes over it.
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

    def meld_rules_for(self, aside: Sequence[Card]) -> MeldRules:
        """Return the meld rules of a hand with these cards set aside. By default, the game's."""
        return self.meld_rules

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
        for part in message, notation, play, narration, transcript, display, coach, terminal:
            found |= part.TEMPLATES
        return found

    def table_notes(self, view: View | PublicView) -> Iterable[Message]:
        """List what decides this hand but cannot be seen in the cards, for text and pictures."""
        return ()

    # A match.

    def for_hand(self, standing: Standing) -> RuleSet:
        """Return the rules for the next hand. By default, these.

        This is how deals differ by round, and how seats leave a match: return a copy with other
        options, from ``attrs.evolve``. It must have the same players, and end the match alike.
        """
        return self

    def dealer_after(self, state: GameState) -> int:
        """Say who deals after this finished hand. By default the deal passes left.

        It is asked of the next hand's rules. A score pad gives it a position with no cards.
        """
        return (state.dealer + 1) % self.players

    def match_winner(self, scores: Sequence[int], outcomes: Sequence[Outcome]) -> int | None:
        """Say who has won, if anyone. By default, :attr:`match_end` decides."""
        winners = [outcome.winner for outcome in outcomes if outcome.ending != Ending.DEAD]
        won = [winners.count(seat) for seat in range(len(scores))]
        return winner_by_counts(self, scores, won, len(winners))

    def end_bonuses(self, standing: Standing, /) -> tuple[ScoreItem, ...]:
        """List the bonuses of a match that has been won. By default there are none."""
        return ()

    def match_payments(self, standing: Standing, /) -> tuple[Payment, ...]:
        """Settle a match so far. By default, its hands' payments and its bonuses are summed."""
        bonuses = differences(add_up(standing.bonuses, self.players))
        return add_payments(bonuses, standing.hand_payments)

    # A hand that was played with real cards.

    def score_counts(
        self, seat: int, deadwood: Sequence[Any], *, upcard: Card | None, big_gin: bool
    ) -> Outcome:
        """Score a hand from what :meth:`Scorepad.add` was told, or refuse an impossible one.

        ``deadwood`` is by seat: a whole number, or ``None`` for a seat that sat the hand out.
        A game has a score pad only if its own class defines this: a subclass does not inherit one,
        since its scoring may need the cards.
        """
        raise SetupError(f"{type(self).__name__} cannot be scored without the cards.")

    def score_points(
        self,
        seat: int,
        points: int,
        *,
        ending: enum.StrEnum,
        losers: Sequence[int],
        upcard: Card | None,
    ) -> Outcome:
        """Score a hand from what :meth:`Scorepad.add_points` was told.

        By default the seat scores the points, and any payment that does not follow is ``None``.
        """
        # Only the game knows how penalties are paid, or if each of several losers pays in full.
        is_paid = not (self.lowest_wins or (len(losers) > 1 and self._overrides.score))
        return written_down(self.players, seat, points, ending, losers, is_paid=is_paid)

    # What the library asks of its own games. None of it is for plug-ins.

    _overrides: ClassVar[Overrides]

    _presets: ClassVar[tuple[str, ...]] = ()
    """The class methods that a transcript's text may name, as in ``gin.oklahoma``."""

    def _seats_in(self, dealer: int) -> tuple[int, ...]:
        """Return the seats that play a hand, in order from the dealer's left."""
        return seats_dealt(deal_sizes(self, dealer), dealer)

    def _may_reshuffle(self) -> bool:
        """Say whether a hand might call ``draft.reshuffle``, so that its seed is worth keeping."""
        return True

    def _set_by_upcard(self, upcard: Card | None) -> dict[str, Any]:
        """Return the fields of ``extra`` that the first pile card decides."""
        return {}

    # A caller's figures are held to these two. Those in a record are not, so that it still opens.

    def _check_points(self, points: int, ending: str, upcard: Card | None) -> None:
        """Raise :class:`SetupError`, with the possible range, if no cards could give the points."""

    def _check_counts(self, deadwood: Sequence[int]) -> None:
        """Raise :class:`SetupError` if no cards could give these counts."""

    def __init_subclass__(cls, **kwargs: object) -> None:
        super().__init_subclass__(**kwargs)
        check_members(cls)
        cls._overrides = Overrides.of(cls)
        if is_built_in(cls) and "game_id" in vars(cls):
            BUILT_IN[cls.game_id] = cls

    def __repr__(self) -> str:
        changed = [f"{name}={value!r}" for name, value in changed_options(self).items()]
        return f"{type(self).__name__}({', '.join(changed)})"


def deal_sizes(rules: RuleSet, dealer: int) -> tuple[int, ...]:
    """Return, by seat, how many cards are dealt."""
    if type(rules).cards_dealt is RuleSet.cards_dealt:
        return (rules.hand_size,) * rules.players
    sizes = (rules.cards_dealt(seat, dealer) for seat in range(rules.players))
    return tuple(whole("cards_dealt", size, 0, 51) for size in sizes)


@functools.lru_cache(maxsize=256)
def seats_dealt(sizes: tuple[int, ...], dealer: int) -> tuple[int, ...]:
    """Return the seats that are dealt any cards, in order from the dealer's left."""
    if not any(sizes):
        raise SetupError(f"cards_dealt gives nobody a card when seat {dealer} deals.")
    return tuple(it for it in (*range(dealer + 1, len(sizes)), *range(dealer + 1)) if sizes[it])


def game_words(rules: RuleSet) -> Message:
    """Return a game's name as a message."""
    return term("game", getattr(rules, "game_id", "unnamed"), rules.name)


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


def has_one_pack(rules: RuleSet) -> bool:
    """Say whether every hand of a game is of one pack, with no wild cards and no needs."""
    varies = type(rules).meld_rules_for is not RuleSet.meld_rules_for
    return not varies and rules.meld_rules._wild is None


def one_pack_only(part: str, game: str) -> SetupError:
    """Word the refusal of any other game."""
    return SetupError(
        f"{part} cannot serve {game} yet: only games of one pack, with no wild cards, "
        "no melds that a hand must have, and runs of three."
    )


def check_one_pack(rules: RuleSet, part: str) -> RuleSet:
    """Refuse any other game, in a part of the library that cannot serve it yet."""
    if not has_one_pack(check_rules(rules)):
        raise one_pack_only(part, rules.name)
    return rules
