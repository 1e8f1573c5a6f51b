"""What Gin Rummy and Straight Gin have in common: a hand, from the deal to the score."""

from __future__ import annotations

import enum
import functools
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, ClassVar

import attrs

from rummykit._games.base import NOTHING
from rummykit._games.gin import english, scoring, showdown, wording
from rummykit._games.gin.extra import (
    GinExtra,
    count_turn,
    must_discard,
    must_knock,
    opponent,
    plays_second,
    shared_extra,
)
from rummykit._games.gin.options import SharedOptions
from rummykit._games.terms import Terms
from rummykit.extend import (
    Arrangement,
    Card,
    Discard,
    Done,
    Draft,
    Draw,
    Ending,
    GameState,
    IllegalMoveError,
    Knock,
    LayMeld,
    LayOff,
    Message,
    Move,
    Outcome,
    Pass,
    PublicView,
    Rank,
    SetupError,
    Suit,
    Take,
    View,
)

_DRAW, _TAKE = _DRAW_OR_TAKE = Draw(), Take()


# The options that the kernels are given as they are.
_IN_TERMS = (
    *("players", "hand_size", "keep_taken", "opening", "take_after_passes", "limit_from_upcard"),
    *("forced_knock_after", "dealer_first_turn_gin", "stock_floor", "last_discard_knock"),
    *("stall_limit", "gin_bonus", "undercut_bonus", "big_gin_bonus", "tie_undercuts"),
    *("knock_bonus", "undercut_gin_bonus"),
)


@functools.lru_cache(maxsize=256)  # Bots ask on every move.
def _terms_under(rules: SharedOptions, knock_limit: int, doubled: bool) -> Terms:
    endings = Ending.KNOCK, Ending.GIN, Ending.UNDERCUT
    return Terms(
        **{name: getattr(rules, name) for name in _IN_TERMS},
        one_card_turns=True,
        knock_limit=knock_limit,
        doubled=doubled,
        has_knock_card=rules._has_knock_card,
        turns_counted=rules._turns_counted,
        melds_are_moves=rules.showdown == "manual",
        counted_boxes=tuple(scoring.counted_boxes(rules, ending, doubled) for ending in endings),
    )


class GinFamily(SharedOptions):
    """Two seats in the hand, a draw and a discard, and a knock."""

    __slots__ = ()  # Without it, attrs misplaces the options of a subclass that has no slots.

    phases: ClassVar[tuple[str, ...]] = ("draw", "discard", "offer", "first_draw")
    extra_type: ClassVar[type] = GinExtra

    def _terms(self, extra: Hashable) -> Terms:
        if not isinstance(extra, GinExtra):
            return _terms_under(self, self.knock_limit, False)
        return _terms_under(self, extra.knock_limit, extra.doubled)

    def _extra_under(self, upcard: Card | None) -> GinExtra:
        """Return the ``extra`` that a hand starts with."""
        limit = self.knock_limit
        if upcard is not None and self.limit_from_upcard:
            is_ace = upcard.rank is Rank.ACE
            limit = min(limit, self.ace_upcard_limit if is_ace else min(upcard.rank.value, 10))
        doubled = self.spades_double and upcard is not None and upcard.suit is Suit.SPADES
        return shared_extra(limit, doubled, 0, 0)

    # The deal.

    def begin(self, draft: Draft) -> None:
        if self.opening == "eleven":
            draft.draw()
        else:
            draft.turn_up()
        if self._has_knock_card:
            draft.set_aside()
        if self.opening == "offer":
            draft.phase = "offer"

    def dealer_after(self, state: GameState) -> int:
        if state.outcome is None or (winner := state.outcome.winner) is None:
            return state.dealer
        dealers = {"alternate": 1 - state.dealer, "winner": winner, "loser": 1 - winner}
        return dealers[self.next_dealer]

    # A turn.

    def legal_moves(self, state: GameState) -> tuple[Move, ...]:
        match state.phase:
            case "draw":
                return _DRAW_OR_TAKE
            case "discard":
                hand, kept = state.hands[state.turn], state.taken if self.keep_taken else NOTHING
                if self._turns_counted:
                    if must_knock(self, state):
                        return Knock.each(hand, kept)
                    if must_discard(self, state):
                        return Discard.each(hand, kept)
                moves: tuple[Move, ...] = Discard.each(hand, kept)
            case "last_discard":
                moves, (hand, kept) = (Pass(),), showdown.knocking_hand(self, state)
            case "offer":
                return Take(), Pass()
            case "first_draw":
                return _DRAW_OR_TAKE if self.take_after_passes else (Draw(),)
            case _:
                return showdown.manual_moves(state)
        extra = state.extra if type(state.extra) is GinExtra else state.extra_as(GinExtra)
        if (cards := self.meld_rules.discards_within(hand, extra.knock_limit)) is not NOTHING:
            moves += Knock.each(cards, kept)
        if self.big_gin_bonus is not None and self.meld_rules.melds_completely(hand):
            moves += (Knock(),)
        return moves

    def play(self, draft: Draft, move: Move) -> None:
        # Nearly every move is one of these three, and these tests are quicker than a pattern.
        if move is _DRAW:
            draft.draw()
            draft.phase = "discard"
        elif move is _TAKE:
            draft.take()
            draft.phase = "discard"
        elif isinstance(move, Discard):
            stalled = count_turn(self, draft) >= self.stall_limit
            draft.discard(move.card)
            at_floor = len(draft.stock) <= self.stock_floor
            if at_floor and self.last_discard_knock:
                draft.end_turn("last_discard")
            elif at_floor or stalled:
                draft.abandon()
            else:
                draft.end_turn()
        else:
            self._play_other(draft, move)

    def _play_other(self, draft: Draft, move: Move) -> None:
        """Play a knock, a pass, or a move of the manual showdown."""
        match move:
            case Knock(card):
                if draft.phase == "last_discard":
                    draft.take()
                if card is not None:
                    draft.discard(card)
                if showdown.is_manual(self, draft):
                    draft.reveal(draft.turn)
                    draft.phase = "knocker_melds"
                else:
                    draft.finish()
            case Pass() if draft.phase == "last_discard":
                draft.abandon()
            case Pass():
                draft.end_turn("first_draw" if plays_second(draft) else "offer")
            case LayMeld(meld):
                draft.lay_meld(meld)
            case LayOff(card, meld):
                draft.lay_off(card, meld)
            case Done() if draft.phase == "knocker_melds":
                draft.end_turn("defender_melds")
            case Done() if draft.phase == "defender_melds":
                draft.finish()
            case _:
                raise SetupError(f"{type(self).__name__}.play must carry out '{move}' itself.")

    def score(self, state: GameState) -> Outcome:
        self._check_two(len(self._seats_in(state.dealer)))
        if showdown.is_manual(self, state):
            knocker = showdown.knocker_of(state)
            shown, defence = (showdown.as_shown(state, seat) for seat in (knocker, state.turn))
        else:
            knocker = state.turn
            shown, defence = showdown.automatic(state)
        big_gin = len(shown.cards) != self.hand_size
        seats = knocker, opponent(state, knocker)
        return scoring.score_knock(self, state.extra_as(GinExtra), seats, shown, defence, big_gin)

    # A hand that was played with real cards.

    def _score_counted(
        self, seat: int, deadwood: Sequence[Any], upcard: Card | None, big_gin: bool
    ) -> Outcome:
        """Score a knock from its deadwood counts, if it is one that the rules allow."""
        playing = [other for other, count in enumerate(deadwood) if count is not None]
        self._check_two(len(playing))
        if big_gin and self.big_gin_bonus is None:
            raise SetupError(f"{self!r} has no big gin: Gin's big_gin_bonus allows it.")
        extra = self._extra_under(upcard)
        limit = 0 if big_gin else extra.knock_limit
        if deadwood[seat] > limit and self.forced_knock_after is None:
            raise wording.over_the_limit(self, seat, deadwood[seat], limit, big_gin)
        seats = seat, sum(playing) - seat
        shown, defence = (Arrangement(deadwood=deadwood[at]) for at in seats)
        return scoring.score_knock(self, extra, seats, shown, defence, big_gin)

    def _check_counts(self, deadwood: Sequence[int]) -> None:
        count, most = max(deadwood), scoring.highest_count(self)
        if count > most and not self._overrides.score:
            raise SetupError(
                f"{self.hand_size} cards cannot count {count} deadwood: the most is {most}."
            )

    def _check_points(self, points: int, ending: str, upcard: Card | None) -> None:
        if self._overrides.score or self._overrides.turn or ending in self.endings:
            return
        hands = [self._extra_under(upcard)]
        if upcard is None and self.spades_double:
            hands.append(attrs.evolve(hands[0], doubled=True))
        possible = [scoring.possible_points(self, extra, ending) for extra in hands]
        if not any(points in span for span in possible):
            raise SetupError(scoring.say_range(ending, possible))

    @property
    def ways_to_win(self) -> tuple[enum.StrEnum, ...]:
        may_knock = self.knock_limit or self.forced_knock_after
        knocks = (Ending.KNOCK, Ending.UNDERCUT) if may_knock else ()
        big_gin = () if self.big_gin_bonus is None else (Ending.BIG_GIN,)
        return *knocks, Ending.GIN, *big_gin, *self.endings

    # Subclasses with more seats.

    def _check_two(self, playing: int) -> None:
        if playing != 2:
            raise SetupError(f"A Gin game for {playing} players needs a score of its own.")

    def _faults(self) -> Iterable[str]:
        seats = range(self.players)
        sizes = {self.cards_dealt(seat, dealer) for seat in seats for dealer in seats}
        if sizes - {0, self.hand_size}:
            yield "a Gin game deals each seat hand_size cards, or none"
        playing = max(len(self._seats_in(dealer)) for dealer in seats)
        if playing != 2 and not self._overrides.score:
            yield f"Gin's score is for two players, not {playing}: override it"
        if self.players != 2 and not self._overrides.dealer_after:
            yield f"Gin's dealer_after is for two players, not {self.players}: override it"

    # Words.

    def read_move(self, state: GameState, verb: str, words: str) -> Move | None:
        return wording.read_gin(self, state, words) if verb == "gin" else None

    def why_not(self, state: GameState, move: Move) -> IllegalMoveError:
        return wording.why_not(self, state, move) or super().why_not(state, move)

    def rule_for(self, before: GameState, move: Move, after: GameState) -> str:
        return wording.rule_for(self, before, move, after) or super().rule_for(before, move, after)

    def rule_messages(self) -> Mapping[str, Message]:
        return {**super().rule_messages(), **wording.rulebook(self)}

    def table_notes(self, view: View | PublicView) -> Iterable[Message]:
        return wording.table_notes(self, view.extra) if isinstance(view.extra, GinExtra) else ()

    def templates(self) -> Mapping[str, str]:
        return {**super().templates(), **english.TEMPLATES}
