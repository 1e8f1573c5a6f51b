"""What a viewer may know. A view holds no hidden card, so nothing made from it can leak one."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from itertools import islice
from typing import Any, NamedTuple, cast

import attrs

from rummykit._cards.card import Card
from rummykit._cards.copies import minus, plus
from rummykit._cards.hand import NO_CARDS, CardsLike, Hand, hand_of, mask_of
from rummykit._cards.shuffle import settle_seed, shuffle
from rummykit._checks import BySeat, by_seat, check_seat
from rummykit._errors import SetupError
from rummykit._hand import chosen, dealing
from rummykit._hand import state as states  # A state makes views, and a view makes states.
from rummykit._hand.draft import lay_out
from rummykit._hand.moves import Move
from rummykit._hand.outcome import Outcome, ScoreItem
from rummykit._hand.position import FaceUp, Position
from rummykit._hand.rule_set import RuleSet, check_rules, deal_sizes
from rummykit._hand.score_sheet import ScoreSheet, blank_sheets, check_scores
from rummykit._hand.table_meld import TableMeld
from rummykit._hand.text import position_text
from rummykit._hand.viewer import SPECTATOR, Spectator
from rummykit._words.errors import IllegalMoveError, NotationError
from rummykit._words.play import say


class LogEntry(NamedTuple):
    """One move as the whole table saw it.

    >>> match = rk.Match.start(rk.Gin(), deck=rk.DECK).apply("take")
    >>> match.view(1).log
    (LogEntry(seat=0, move=Take(), cards=Hand('8d')),)
    """

    seat: int
    """Who moved."""
    move: Move
    """What they did."""
    cards: Hand
    """The cards that everyone saw go into their hand."""


@attrs.frozen(kw_only=True, repr=False)
class Observed(FaceUp):
    """What anyone who has watched the game knows."""

    hand_sizes: tuple[int, ...]
    """By seat, how many cards are held."""
    known: tuple[Hand, ...]
    """By seat, the cards that everyone knows to be in that hand (at the end, all of them)."""
    stock_size: int
    """How many cards the stock has."""
    known_stock: tuple[Card, ...]
    """The stock, top first, once it is a pile turned over; until then, empty."""
    scores: tuple[int, ...] = ()
    """By seat, the match's running score."""
    outcomes: tuple[Outcome, ...] = ()
    """How each finished hand of the match ended."""
    winner: int | None = None
    """The seat that has won the match, if one has."""
    resigned: int | None = None
    """The seat that has resigned the match, if one has."""
    move_count: int = 0
    """How many moves the match has had. A server can refuse a request that quotes an old one."""
    log: tuple[LogEntry, ...] = ()
    """This hand's moves so far."""
    totals: tuple[int, ...] = ()
    """By seat, the score with end bonuses."""
    bonuses: tuple[ScoreItem, ...] = ()
    """The end bonuses, once the match is over."""
    # These two follow from the fields above, but for details that format 1 did not keep.
    hand_number: int = attrs.field(default=1, eq=False)
    """Which hand of the match this is, from 1."""
    games: tuple[ScoreSheet, ...] | None = attrs.field(default=(), eq=False)
    """A sheet for each game being scored. ``None`` if a format 1 record cannot tell who dealt."""

    @property
    def unseen(self) -> Hand:
        """The cards that this viewer cannot place. They are in the stock or another's hand."""
        placed = mask_of(self.pile + self.known_stock + self.aside)
        for cards in (*visible_hands(self), *(shown.meld.cards for shown in self.table)):
            placed = plus(placed, cards._mask)
        return hand_of(minus(dealing.pack_mask(self.rules), placed))

    def sample(self, seed: int | None = None) -> states.GameState:
        """Return a playable position that fits this view, with the unseen cards shuffled fairly.

        >>> view = rk.GameState.deal(rk.Gin(), seed=7).view(0)
        >>> view.sample().view(0) == view
        True
        """
        seed = settle_seed(seed)
        unseen = iter(shuffle(self.unseen, seed, "sample"))
        hands = tuple(
            shown + tuple(islice(unseen, size - len(shown)))
            for shown, size in zip(visible_hands(self), self.hand_sizes, strict=True)
        )
        if face_down := tuple(islice(unseen, self._face_down if self.log else 0)):
            return attrs.evolve(self, pile=self.pile + face_down)._filled_in(hands, unseen, seed)
        return self._filled_in(hands, unseen, seed)

    @property
    def _face_down(self) -> int:
        """How many cards lie face down on the pile: in a transcript, an unseen hand's last one."""
        in_hands = sum(self.hand_sizes) - sum(map(len, visible_hands(self)))
        return len(self.unseen) - in_hands - self.stock_size + len(self.known_stock)

    def _filled_in(
        self, hands: tuple[Hand, ...], rest: Iterable[Card], seed: int
    ) -> states.GameState:
        """Return the position with these hands, and the rest of the unseen cards as the stock."""
        draft = lay_out(
            self.rules,
            hands=hands,
            stock=self.known_stock or tuple(rest),
            pile=self.pile,
            table=self.table,
            aside=self.aside,
            dropped=self.dropped,
            turn=self.turn,
            dealer=self.dealer,
            phase=self.phase,
            taken=self.taken,
            extra=self.extra,
            known=self.known,
            known_stock=bool(self.known_stock),
            seed=seed,
        )
        return states.freeze(draft)

    def __str__(self) -> str:
        lines = [position_text(cast(View | PublicView, self), visible_hands(self))]
        if self.scores:
            lines.append(f"  scores: {', '.join(map(str, self.scores))}")
        if self.bonuses:
            lines.append(f"  with bonuses: {', '.join(map(str, self.totals))}")
        if self.resigned is not None:
            lines.append(f"  seat {self.resigned} has resigned")
        return "\n".join(lines)


@attrs.frozen(kw_only=True, repr=False)
class PublicView(Observed):
    """What a spectator knows: a :class:`View` without ``seat``, ``hand`` and moves.

    >>> view = rk.Match.start(rk.Gin(), deck=rk.DECK).apply("take").view(rk.SPECTATOR)
    >>> view.hand_sizes, view.known
    ((11, 10), (Hand('8d'), Hand('')))
    """

    def __repr__(self) -> str:
        return f"<PublicView of {self.rules!r}: turn {self.turn}, phase {self.phase!r}>"


@attrs.frozen(kw_only=True, repr=False)
class View(Observed):
    """What an attentive player in one seat knows, and nothing else. It is safe to send to them.

    Get one from :meth:`GameState.view` or :meth:`Match.view`. Only a match fills in ``scores``
    and the other members that tell of a match.

    >>> print(rk.GameState.deal(rk.Gin(), deck=rk.DECK).apply("take").view(1))
    Gin Rummy: seat 0 to move (discard)
      seat 0: 8♦ ? ? ? ? ? ? ? ? ? ?
      seat 1: 2♣ 4♣ 6♣ 8♣ 10♣ Q♣ A♦ 3♦ 5♦ 7♦ (dealer)
      pile: empty
      stock: 31 cards
    """

    seat: int
    """Whose view this is."""
    hand: Hand
    """This seat's cards."""
    _moves: tuple[Move, ...]

    @classmethod
    def from_position(
        cls,
        rules: RuleSet,
        *,
        hand: CardsLike,
        pile: CardsLike,
        seat: int = 0,
        known: BySeat[CardsLike] | None = None,
        hand_sizes: BySeat[int] | None = None,
        scores: BySeat[int] | None = None,
        dealer: int | None = None,
        phase: str | None = None,
        known_stock: CardsLike = (),
        taken: CardsLike = (),
        table: Iterable[TableMeld] = (),
        aside: CardsLike = (),
        dropped: Iterable[int] = (),
        extra: Hashable | Mapping[str, Any] = None,
        upcard: Card | str | None = None,
    ) -> View:
        """Make the view of a player who is to move, from what they can tell you.

        It is checked as by :meth:`GameState.from_position`, which describes the other arguments.

        Args:
            rules: The game.
            hand: The player's cards.
            pile: From the bottom up.
            seat: Where they sit.
            known: By seat, the cards that everyone saw go into that hand.
            hand_sizes: By seat, how many cards are held. By default, the others hold as many as
                they were dealt, less any on the table.
            scores: By seat, the match's running score.
            dealer: By default, the seat on their right.
            phase: By default, told from the size of their hand.
            known_stock: The whole stock, top first, if it is a pile turned over.
            taken: The cards that they took from the pile this turn.
            table: The melds laid down.
            aside: The cards that are face up and out of play.
            dropped: The seats that have left this hand.
            extra: The game's own value, or a mapping of the fields to change in the inferred one.
            upcard: The first pile card, which sets the limit and the price in Oklahoma.

        >>> view = rk.View.from_position(
        ...     rk.Gin(), hand="As 2s 3s 7c 7d 7h 9d Td Jd 4h", pile="Kd 8s", known=["", "Qh"]
        ... )
        >>> view.legal_moves(), view.stock_size
        ((Draw(), Take()), 30)
        """
        players = check_rules(rules).players
        seat, table = check_seat("seat", seat, players), chosen.listed_table(table)
        seen = [NO_CARDS] * players if known is None else by_seat("known", known, players)
        shown = [Hand(hand if other == seat else cards) for other, cards in enumerate(seen)]
        if hand_sizes is None:
            laid = [sum(len(meld.cards_of(other)) for meld in table) for other in range(players)]
            dealt_by = (seat - 1) % players if dealer is None else dealer
            dealt = deal_sizes(rules, check_seat("dealer", dealt_by, players))
            hand_sizes = [
                len(cards) if other == seat else max(len(cards), dealt[other] - laid[other])
                for other, cards in enumerate(shown)
            ]
        pile = dealing.in_order("pile", pile)
        stock = dealing.in_order("known_stock", known_stock)
        state = states.GameState.from_position(
            rules,
            hands=chosen.with_blanks(shown, hand_sizes),
            pile=pile,
            stock=stock,
            turn=seat,
            seed=0,
            dealer=dealer,
            phase=phase,
            known=seen,
            known_stock=bool(stock),
            taken=taken,
            table=table,
            aside=aside,
            dropped=dropped,
            extra=extra,
            upcard=upcard,
        )
        if state.hand != shown[seat]:
            raise SetupError(f"hand has {len(shown[seat])} cards, but hand_sizes says otherwise.")
        if stock and state.stock != stock:
            lost, size = len(state.stock) - len(stock), len(rules.pack)
            raise SetupError(
                f"The hands, pile and known_stock leave out {lost} of the {size} cards."
            )
        if state.is_over:
            raise SetupError("A finished hand shows every card: use GameState.from_position.")
        if scores is None:
            return state.view(seat)
        scores = check_scores(rules, scores)
        for other, score in enumerate(scores):
            if state.hands[other] and (pool := rules.match_end.pool) and score >= pool:
                raise SetupError(
                    f"With {score}, seat {other} is out of the pool. Give rules that deal it no "
                    "cards, as seats_out does in Indian Rummy."
                )
        games = blank_sheets(rules, scores)
        return attrs.evolve(state.view(seat), scores=scores, totals=scores, games=games)

    def legal_moves(self) -> tuple[Move, ...]:
        """List this seat's moves; there are none when it is not this seat's turn."""
        return self._moves

    def why_illegal(self, move: Move | str) -> IllegalMoveError | NotationError | None:
        """Return the error that this seat would get for a move, or ``None`` if it is legal.

        >>> print(rk.GameState.deal(rk.Gin()).view(0).why_illegal("pass"))
        A turn starts with draw or take.
        """
        if self.winner is not None or self.resigned is not None:
            return match_over(self.winner, self.resigned)
        if self.is_over and self.scores:
            return IllegalMoveError(say("refusal.not-dealt"), "match.deal")
        return self.sample(0).why_illegal(move, seat=self.seat)

    def __repr__(self) -> str:
        return (
            f"<View of {self.rules!r} from seat {self.seat}: hand '{self.hand}', "
            f"turn {self.turn}, phase {self.phase!r}>"
        )


def match_over(winner: int | None, resigned: int | None) -> IllegalMoveError:
    """Say that a match has ended, and how."""
    if resigned is not None:
        return IllegalMoveError(say("refusal.resigned", seat=resigned), "match.over")
    return IllegalMoveError(say("refusal.match-won", seat=winner), "match.over")


def visible_hands(view: Observed) -> list[Hand]:
    """Return, by seat, the cards that a view can place in that hand."""
    hands = list(view.known)
    if isinstance(view, View):
        hands[view.seat] = view.hand
    return hands


def view_of(
    at: Position, viewer: int | Spectator, moves: tuple[Move, ...], **of_match: Any
) -> View | PublicView:
    """Copy out of a position the parts that are public and, for a seat, its own."""
    public: dict[str, Any] = {
        "rules": at.rules,
        "pile": at.pile,
        "table": at.table,
        "aside": at.aside,
        "dropped": at.dropped,
        "turn": at.turn,
        "dealer": at.dealer,
        "phase": at.phase,
        "taken": hand_of(at.taken._mask),  # A copy: a pickle would record that it was shared.
        "extra": at.extra,
        "outcome": at.outcome,
        "hand_sizes": tuple([hand._mask.bit_count() for hand in at.hands]),
        "known": at.known,
        "stock_size": len(at.stock),
        "known_stock": at.known_stock,
    }
    if viewer is SPECTATOR:
        return PublicView(**public, **of_match)
    hand = hand_of(at.hands[viewer]._mask)
    return View(seat=viewer, hand=hand, moves=moves, **public, **of_match)
