"""A hand of either Gin game, from the deal to the score."""

from __future__ import annotations

import abc
import functools
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import ClassVar

from rummykit._games.base import NOTHING, Terms
from rummykit._games.gin import english, scoring, showdown, wording
from rummykit._games.gin.extra import GinExtra, recounted
from rummykit._games.gin.options import SharedOptions, Variations
from rummykit.extend import (
    Arrangement,
    Discard,
    Done,
    Draft,
    Draw,
    GameState,
    Hand,
    IllegalMoveError,
    Knock,
    LayMeld,
    LayOff,
    Move,
    Outcome,
    Pass,
    SetupError,
    Take,
)

_DRAW_OR_TAKE = (Draw(), Take())


class GinFamily(SharedOptions):
    """Two seats, a draw and a discard, and a knock."""

    __slots__ = ()  # Without it, attrs misplaces the options of a subclass that has no slots.

    phases: ClassVar[tuple[str, ...]] = ("draw", "discard", "offer", "first_draw")
    extra_type: ClassVar[type] = GinExtra

    @abc.abstractmethod
    def _list_variations(self) -> Variations: ...

    @functools.cached_property
    def _variations(self) -> Variations:
        return self._list_variations()

    # The deal.

    def begin(self, draft: Draft) -> None:
        if self.opening == "eleven":
            draft.draw()
        else:
            draft.turn_up()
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
                if self._variations.turns_counted:
                    if self._must_knock(state):
                        return Knock.each(hand, kept)
                    if self._must_discard(state):
                        return Discard.each(hand, kept)
                return Discard.each(hand, kept) + self._knocks(state, hand, kept)
            case "offer":
                return Take(), Pass()
            case "first_draw":
                return (Draw(),)
            case "last_discard":
                return Pass(), *self._knocks(state, *self._knocking_hand(state))
        return showdown.manual_moves(state)

    def play(self, draft: Draft, move: Move) -> None:
        match move:
            case Discard():
                stalled = self._count_turn(draft) >= self.stall_limit
                draft.discard(move.card)
                if len(draft.stock) > 2 and not stalled:
                    draft.end_turn()
                elif len(draft.stock) <= 2 and self._variations.last_discard_knock:
                    draft.end_turn("last_discard")
                else:
                    draft.abandon()
            case Draw():
                draft.draw()
                draft.phase = "discard"
            case Take():
                draft.take()
                draft.phase = "discard"
            case Knock(card):
                if draft.phase == "last_discard":
                    draft.take()
                if card is not None:
                    draft.discard(card)
                if self._settled_by_hand(draft):
                    draft.reveal(draft.turn)
                    draft.phase = "knocker_melds"
                else:
                    draft.finish()
            case Pass() if draft.phase == "last_discard":
                draft.abandon()
            case Pass():
                draft.end_turn("first_draw" if draft.turn == draft.dealer else "offer")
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
        if self.players != 2:
            raise SetupError(f"A Gin game for {self.players} players needs a score of its own.")
        if self._settled_by_hand(state):
            knocker = showdown.knocker_of(state)
            shown, defence = (showdown.as_shown(state, seat) for seat in (knocker, 1 - knocker))
        else:
            knocker = state.turn
            shown, defence = showdown.automatic(state)
        big_gin = self._variations.big_gin_bonus if len(shown.cards) != self.hand_size else None
        doubled = state.extra_as(GinExtra).doubled
        boxes = self._variations.counted_boxes
        return scoring.score_knock(self, knocker, shown, defence, big_gin, doubled, boxes)

    def _score_counted(
        self, knocker: int, counts: Sequence[int], extra: GinExtra, big_gin: bool
    ) -> Outcome:
        """Score a knock from its deadwood counts, if it is one that the rules allow."""
        variations, most = self._variations, self.hand_size * max(self.meld_rules.values)
        if max(counts) > most:
            raise SetupError(f"{self.hand_size} cards cannot count {max(counts)} deadwood.")
        if big_gin and variations.big_gin_bonus is None:
            raise SetupError(f"{self!r} has no big gin: Gin's big_gin_bonus allows it.")
        limit = 0 if big_gin else extra.knock_limit
        if counts[knocker] > limit and variations.forced_knock_after is None:
            raise wording.over_the_limit(self, knocker, counts[knocker], limit, big_gin)
        shown, defence = (Arrangement(deadwood=counts[seat]) for seat in (knocker, 1 - knocker))
        bonus, boxes = variations.big_gin_bonus if big_gin else None, variations.counted_boxes
        return scoring.score_knock(self, knocker, shown, defence, bonus, extra.doubled, boxes)

    def _knocks(self, state: GameState, hand: Hand, kept: Hand) -> tuple[Move, ...]:
        cards = self.meld_rules.discards_within(hand, state.extra_as(GinExtra).knock_limit)
        knocks = Knock.each(cards, kept) if cards else ()
        if self._variations.big_gin_bonus is not None and self.meld_rules.melds_completely(hand):
            return *knocks, Knock()
        return knocks

    def _knocking_hand(self, state: GameState) -> tuple[Hand, Hand]:
        """Return the cards that a knock would be made from, and any that it may not discard."""
        taken = Hand(state.pile[-1]) if state.phase == "last_discard" else state.taken
        return state.hand | taken, taken if self.keep_taken else NOTHING

    def _settled_by_hand(self, at: GameState | Draft) -> bool:
        """Say whether a knock is settled move by move. Big gin never is."""
        return self._variations.manual_showdown and len(at.hand) <= self.hand_size

    def _must_knock(self, state: GameState) -> bool:
        turns, rules = state.extra_as(GinExtra).turns, self._variations
        return rules.forced_knock_after is not None and turns == rules.turns_counted

    def _must_discard(self, state: GameState) -> bool:
        dealers_first = state.extra_as(GinExtra).turns < 2 and state.turn == state.dealer
        return dealers_first and not self._variations.dealer_first_turn_gin

    def _count_turn(self, draft: Draft) -> int:
        """Note a turn that is ending, and return how many in a row have begun with a take."""
        extra = draft.extra_as(GinExtra)
        takes = extra.takes_in_a_row + 1 if draft.taken else 0
        turns = extra.turns + (extra.turns < self._variations.turns_counted)
        if takes != extra.takes_in_a_row or turns != extra.turns:
            draft.extra = recounted(extra, takes, turns)
        return takes

    def _own_faults(self) -> Iterable[str]:
        for hook in "score", "dealer_after":
            if self.players != 2 and not self._overrides(hook):
                yield f"Gin's {hook} is for two players, not {self.players}: override it"

    def _hand_terms(self, extra: Hashable) -> Terms:
        variations, known = self._variations, extra if isinstance(extra, GinExtra) else GinExtra()
        return Terms(
            keep_taken=self.keep_taken,
            one_card_turns=True,
            deadwood_may_win=known.knock_limit > 0 or variations.forced_knock_after is not None,
            doubled=known.doubled,
            gin_bonus=self.gin_bonus,
            undercut_bonus=self.undercut_bonus,
            melds_are_moves=variations.manual_showdown,
        )

    # Words.

    def read_move(self, state: GameState, verb: str, words: str) -> Move | None:
        return wording.read_gin(self, state, words) if verb == "gin" else None

    def why_not(self, state: GameState, move: Move) -> IllegalMoveError:
        return wording.why_not(self, state, move) or super().why_not(state, move)

    def rule_for(self, before: GameState, move: Move, after: GameState) -> str:
        return wording.rule_for(self, before, move, after) or super().rule_for(before, move, after)

    def rulebook(self) -> Mapping[str, str]:
        return {**super().rulebook(), **wording.rulebook(self)}

    def templates(self) -> Mapping[str, str]:
        return {**super().templates(), **english.TEMPLATES}
