"""The rules of Indian Rummy."""

from __future__ import annotations

import enum
import functools
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self

import attrs

from rummykit._games.indian import wording
from rummykit._games.indian.extra import (
    STALL_LIMIT,
    IndianExtra,
    after_turn,
    check_position,
    inferred,
)
from rummykit._games.indian.wording import say
from rummykit.extend import (
    Arrangement,
    Card,
    Discard,
    Draft,
    Draw,
    Drop,
    Ending,
    GameState,
    GoOut,
    IllegalMoveError,
    MatchEnd,
    MeldRules,
    Message,
    Move,
    Outcome,
    PublicView,
    Rank,
    RuleSet,
    ScoreItem,
    SetupError,
    Standing,
    Take,
    View,
    arrange,
    option,
)

_WITH_TAKE: tuple[Move, ...] = (Draw(), Take(), Drop())
_WITHOUT_TAKE: tuple[Move, ...] = (Draw(), Drop())


@functools.cache
def _melds(jokers: int, cut: Card | None) -> MeldRules:
    return MeldRules(
        values=(10, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10),
        runs="high_or_low",
        packs=2,
        jokers=jokers,
        wild_rank=None if cut is None else Rank.ACE if cut.is_joker else cut.rank,
        needs=("pure_run", "run"),
    )


@attrs.frozen(kw_only=True, repr=False)
class IndianRummy(RuleSet):
    """Thirteen-card Indian Rummy, for two to six. :doc:`/games/indian-rummy` lists the options.

    Each hand's cut card says what is wild, so give the solver a position, a view or
    :meth:`with_cut`. An option that is out of range raises :class:`SetupError`.

    >>> state = rk.GameState.deal(rk.IndianRummy(players=4), seed=1)
    >>> state.meld_rules == rk.IndianRummy().with_cut(state.aside[0])
    True
    >>> state.legal_moves()
    (Draw(), Take(), Drop())
    """

    game_id = "indian_rummy"
    name = "Indian Rummy"
    hand_size = 13
    target = None
    move_types = (Drop,)
    extra_type = IndianExtra
    ways_to_win = (Ending.RUM, Ending.DROP)

    players: int = option(2, least=2, most=6)
    """How many play."""
    jokers: int = option(2, most=4)
    """How many jokers are added to the two packs."""
    hands_to_play: int | None = option(1, least=1, optional=True)
    """How many hands make the match: 1 is Points Rummy, and 2, 3 or 6 is Deals Rummy. With
    ``None`` it never ends by itself."""
    pool: int | None = option(None, least=1)
    """If set, Pool Rummy, usually to 101 or 201: a seat whose score reaches this is out, and the
    last seat left wins. ``hands_to_play`` is then ignored."""
    first_drop: int | None = option(None)
    """What a drop counts before the player's first turn. By default 20, or 25 in a pool of 201."""
    middle_drop: int | None = option(None)
    """What a later drop counts. By default 40, or 50 in a pool of 201."""
    most_lost: int = option(80, least=1)
    """The most that a loser's cards count."""
    seats_out: tuple[int, ...] = ()
    """The seats that have left a pool. A match fills it in for each hand, from the scores."""

    def __attrs_post_init__(self) -> None:
        out = self.seats_out
        seats = [seat for seat in range(self.players) if type(out) is tuple and seat in out]
        if tuple(seats) != out or len(seats) > self.players - 2:
            raise SetupError("seats_out must be a tuple of seats in order, and leave two to play.")

    # The cards.

    @property
    def pack(self) -> tuple[Card, ...]:
        """Two packs, and the jokers."""
        return _melds(self.jokers, None).pack

    @property
    def meld_rules(self) -> MeldRules:
        """Raises :class:`SetupError`, since there are none until a card is cut."""
        raise SetupError(
            "In Indian Rummy the cut card says what is wild: give a position, a view, or "
            "rules.with_cut(card)."
        )

    def with_cut(self, card: Card | str) -> MeldRules:
        """Return the meld rules of a hand with this cut card. A joker makes aces wild.

        >>> fives = rk.IndianRummy().with_cut("5d")
        >>> rk.deadwood("4h 5h 6h 9c Tc 5s Kc Kd Jk 2c 2d 7s 7s", fives)
        18
        """
        if (card := Card(card)).is_joker and not self.jokers:
            raise SetupError("With jokers=0, the cut card cannot be a joker.")
        return _melds(self.jokers, card)

    def meld_rules_for(self, aside: Sequence[Card]) -> MeldRules:
        return _melds(self.jokers, aside[0]) if aside else self.meld_rules

    # A hand.

    def cards_dealt(self, seat: int, dealer: int) -> int:
        return 0 if seat in self.seats_out else self.hand_size

    def begin(self, draft: Draft) -> None:
        draft.turn_up()
        draft.set_aside()

    def infer(self, draft: Draft) -> None:
        draft.extra = inferred(draft)

    def check_position(self, state: GameState) -> None:
        check_position(state)

    def legal_moves(self, state: GameState) -> tuple[Move, ...]:
        melds = state.meld_rules
        if state.phase == "draw":
            is_barred = melds.is_wild(state.pile[-1]) and state.extra_as(IndianExtra).played
            return _WITHOUT_TAKE if is_barred else _WITH_TAKE
        hand = state.hand
        return Discard.each(hand, state.taken) + GoOut.each(melds.finishing_discards(hand))

    def play(self, draft: Draft, move: Move) -> None:
        extra = draft.extra_as(IndianExtra)
        match move:
            case Discard():
                draft.extra = extra = after_turn(extra, draft.turn, took=bool(draft.taken))
                draft.discard(move.card)
                draft.abandon() if extra.takes_in_a_row >= STALL_LIMIT else draft.end_turn()
            case Draw() if not (draft.stock or extra.reshuffles_left):
                draft.abandon()
            case Draw():
                if not draft.stock:
                    draft.reshuffle(keep=1)
                    draft.extra = attrs.evolve(extra, reshuffles_left=extra.reshuffles_left - 1)
                draft.draw()
                draft.phase = "discard"
            case Take():
                draft.take()
                draft.phase = "discard"
            case GoOut(card) if card:
                draft.discard(card)
                draft.finish()
            case _:
                draft.drop()
                if extra.takes_in_a_row:
                    draft.extra = attrs.evolve(extra, takes_in_a_row=0)
                still_in = self.players - len(self.seats_out) - len(draft.dropped)
                draft.finish() if still_in == 1 else draft.end_turn()

    # The score.

    def score(self, state: GameState) -> Outcome:
        seats = [seat for seat in range(self.players) if seat not in self.seats_out]
        still_in = [seat for seat in seats if seat not in state.dropped]
        ending = Ending.DROP if state.turn in state.dropped else Ending.RUM
        winner = still_in[0] if ending == Ending.DROP else state.turn
        shown = [Arrangement()] * self.players
        for seat in still_in:
            shown[seat] = arrange(state.hands[seat], state)
        played, owed = state.extra_as(IndianExtra).played, []
        for seat in seats:
            if seat in state.dropped:
                owed.append(self._dropped(seat, has_played=seat in played))
            elif seat != winner:
                owed.append(self._counted(seat, shown[seat].deadwood, has_played=seat in played))
        return self._paid(ending, winner, shown, owed)

    def score_counts(
        self, seat: int, deadwood: Sequence[Any], *, upcard: Card | None, big_gin: bool
    ) -> Outcome:
        if big_gin:
            raise SetupError("Indian Rummy has no big gin.")
        if deadwood[seat]:
            refusal = say("refusal.counted-not-out", seat=seat, deadwood=deadwood[seat])
            raise IllegalMoveError(refusal, "indian.go-out")
        losers = [at for at, count in enumerate(deadwood) if count is not None and at != seat]
        drops = self._drops if len(losers) > 1 else ()  # A lone loser's drop is no going out.
        owed = [self._entered(other, deadwood[other], drops) for other in losers]
        shown = [Arrangement(deadwood=count or 0) for count in deadwood]
        return self._paid(Ending.RUM, seat, shown, owed)

    def score_points(
        self,
        seat: int,
        points: int,
        *,
        ending: enum.StrEnum,
        losers: Sequence[int],
        upcard: Card | None,
    ) -> Outcome:
        if len(losers) > 1:
            raise SetupError("Each loser's count is needed, so enter this hand with add.")
        first, middle = self._drops
        if ending == Ending.DROP and points not in (first, middle):
            raise SetupError(f"A drop counts {first} or {middle}, not {points}.")
        if ending != Ending.DROP and points > self.most_lost:
            raise SetupError(f"A hand counts 0 to {self.most_lost}, not {points}.")
        owed = ScoreItem(losers[0], say("score.count"), points)
        return self._paid(ending, seat, [Arrangement()] * self.players, [owed])

    @property
    def _drops(self) -> tuple[int, int]:
        """What a first drop and a middle drop count."""
        first, middle = (25, 50) if self.pool == 201 else (20, 40)
        return (
            first if self.first_drop is None else self.first_drop,
            middle if self.middle_drop is None else self.middle_drop,
        )

    def _dropped(self, seat: int, *, has_played: bool) -> ScoreItem:
        label = say("score.middle-drop" if has_played else "score.first-drop")
        return ScoreItem(seat, label, self._drops[has_played])

    def _counted(self, seat: int, deadwood: int, *, has_played: bool) -> ScoreItem:
        count = min(deadwood, self.most_lost)
        if not has_played:
            return ScoreItem(seat, say("score.half", count=count), count // 2)
        return ScoreItem(seat, say("score.most" if count < deadwood else "score.count"), count)

    def _entered(self, seat: int, count: int, drops: tuple[int, ...]) -> ScoreItem:
        """Read a count on a score pad, which may be that of a drop."""
        if count in drops:
            return ScoreItem(seat, say("score.count"), count)
        if count > (most := 10 * self.hand_size):
            raise SetupError(f"{self.hand_size} cards cannot count {count}: the most is {most}.")
        return self._counted(seat, count, has_played=True)

    def _paid(
        self, ending: enum.StrEnum, winner: int, shown: list[Arrangement], owed: list[ScoreItem]
    ) -> Outcome:
        """Have each loser pay. The points are the counts in a pool, and otherwise the payments."""
        payments = [0] * self.players
        for item in owed:
            payments[item.seat] -= item.points
            payments[winner] += item.points
        items = owed
        if not self.pool:
            won = [ScoreItem(winner, say("score.from", seat=it.seat), it.points) for it in owed]
            items = won + [item._replace(points=-item.points) for item in owed]
        return Outcome(
            ending=ending, winner=winner, arrangements=shown, items=items, payments=payments
        )

    # A match.

    @property
    def match_end(self) -> MatchEnd:
        """When one seat is left in the pool or, without one, after ``hands_to_play``."""
        return MatchEnd(pool=self.pool, hands_to_play=self.hands_to_play)

    def for_hand(self, standing: Standing) -> Self:
        scores = enumerate(standing.scores)
        out = tuple(seat for seat, score in scores if self.pool and score >= self.pool)
        if self.seats_out and out != self.seats_out and not standing.hand_number:
            raise SetupError("A match puts seats out by their scores: give scores, not seats_out.")
        return self if out == self.seats_out else attrs.evolve(self, seats_out=out)

    def dealer_after(self, state: GameState) -> int:
        leftward = [(state.dealer + step) % self.players for step in range(1, self.players + 1)]
        return next(seat for seat in leftward if seat not in self.seats_out)

    # Words.

    def why_not(self, state: GameState, move: Move) -> IllegalMoveError:
        return wording.why_not(state, move) or super().why_not(state, move)

    def rule_for(self, before: GameState, move: Move, after: GameState) -> str:
        return wording.rule_for(before, move, after)

    def rule_messages(self) -> Mapping[str, Message]:
        return {**super().rule_messages(), **wording.rules(*self._drops, self.most_lost)}

    def table_notes(self, view: View | PublicView) -> Iterable[Message]:
        return wording.table_notes(view)

    def templates(self) -> Mapping[str, str]:
        return {**super().templates(), **wording.TEMPLATES}
