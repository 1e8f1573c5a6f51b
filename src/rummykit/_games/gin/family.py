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
)
from rummykit._games.gin.options import SharedOptions
from rummykit._games.terms import Terms
from rummykit._words.errors import NoSuchScoreError
from rummykit.extend import (
    Arrangement,
    Card,
    Discard,
    Done,
    Draft,
    Draw,
    Ending,
    GameState,
    Hand,
    IllegalMoveError,
    Knock,
    LayMeld,
    LayOff,
    Message,
    Move,
    Outcome,
    Pass,
    ScoreItem,
    SetupError,
    Take,
)

_DRAW_OR_TAKE = (Draw(), Take())


@functools.lru_cache(maxsize=256)
def _with_upcard(terms: Terms, knock_limit: int, doubled: bool) -> Terms:
    return attrs.evolve(terms, knock_limit=knock_limit, doubled=doubled)


class GinFamily(SharedOptions):
    """Two seats in the hand, a draw and a discard, and a knock."""

    __slots__ = ()  # Without it, attrs misplaces the options of a subclass that has no slots.

    phases: ClassVar[tuple[str, ...]] = ("draw", "discard", "offer", "first_draw")
    extra_type: ClassVar[type] = GinExtra

    def _hand_terms(self, extra: Hashable) -> Terms:
        if not isinstance(extra, GinExtra):
            return self._terms
        return _with_upcard(self._terms, extra.knock_limit, extra.doubled)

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
                terms = self._terms
                if terms.turns_counted:
                    if must_knock(terms, state):
                        return Knock.each(hand, kept)
                    if must_discard(terms, state):
                        return Discard.each(hand, kept)
                return Discard.each(hand, kept) + self._knocks(terms, state, hand, kept)
            case "offer":
                return Take(), Pass()
            case "first_draw":
                return _DRAW_OR_TAKE if self._terms.take_after_passes else (Draw(),)
            case "last_discard":
                hand, kept = showdown.knocking_hand(self._terms, state)
                return Pass(), *self._knocks(self._terms, state, hand, kept)
        return showdown.manual_moves(state)

    def play(self, draft: Draft, move: Move) -> None:
        # Nearly every move is one of these three, and isinstance is quicker than a pattern.
        if isinstance(move, Discard):
            terms = self._terms
            stalled = count_turn(terms, draft) >= terms.stall_limit
            draft.discard(move.card)
            at_floor = len(draft.stock) <= terms.stock_floor
            if at_floor and terms.last_discard_knock:
                draft.end_turn("last_discard")
            elif at_floor or stalled:
                draft.abandon()
            else:
                draft.end_turn()
        elif isinstance(move, Draw):
            draft.draw()
            draft.phase = "discard"
        elif isinstance(move, Take):
            draft.take()
            draft.phase = "discard"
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
                if showdown.is_manual(self._terms, draft):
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
        terms = self._hand_terms(state.extra_as(GinExtra))
        if showdown.is_manual(terms, state):
            knocker = showdown.knocker_of(state)
            shown, defence = (showdown.as_shown(state, seat) for seat in (knocker, state.turn))
        else:
            knocker = state.turn
            shown, defence = showdown.automatic(state)
        big_gin = len(shown.cards) != terms.hand_size
        seats = knocker, opponent(state, knocker)
        return scoring.score_knock(terms, seats, shown, defence, big_gin)

    def _score_counted(
        self, knocker: int, counts: Sequence[Any], extra: GinExtra, big_gin: bool
    ) -> Outcome:
        """Score a knock from its deadwood counts, if it is one that the rules allow."""
        terms = self._hand_terms(extra)
        playing = {seat: count for seat, count in enumerate(counts) if count is not None}
        self._check_two(len(playing))
        if big_gin and terms.big_gin_bonus is None:
            raise SetupError(f"{self!r} has no big gin: Gin's big_gin_bonus allows it.")
        limit = 0 if big_gin else terms.knock_limit
        if counts[knocker] > limit and terms.forced_knock_after is None:
            raise wording.over_the_limit(self, knocker, counts[knocker], limit, big_gin)
        seats = knocker, sum(playing) - knocker
        shown, defence = (Arrangement(deadwood=counts[seat]) for seat in seats)
        outcome = scoring.score_knock(terms, seats, shown, defence, big_gin)
        if (count := max(playing.values())) > (
            most := scoring.highest_count(terms, self.meld_rules)
        ):
            refusal = f"{self.hand_size} cards cannot count {count} deadwood: the most is {most}."
            raise NoSuchScoreError(refusal, outcome)
        return outcome

    def _itemise(self, seat: int, points: int, ending: str, upcard: Card | None) -> list[ScoreItem]:
        items = super()._itemise(seat, points, ending, upcard)
        return self._if_possible(items, points, ending, [self._terms])

    def _if_possible(
        self, items: list[ScoreItem], points: int, ending: str, hands: Iterable[Terms]
    ) -> list[ScoreItem]:
        """Return a hand's items, if cards could give its points under any of these terms."""
        if self._overrides("score", "legal_moves", "play") or ending in self.endings:
            return items
        possible = [scoring.possible_points(terms, self.meld_rules, ending) for terms in hands]
        if not any(points in span for span in possible):
            raise NoSuchScoreError(scoring.say_range(ending, possible), items)
        return items

    def _check_two(self, playing: int) -> None:
        if playing != 2:
            raise SetupError(f"A Gin game for {playing} players needs a score of its own.")

    @property
    def _ways_to_win(self) -> tuple[enum.StrEnum, ...]:
        knocks = (Ending.KNOCK, Ending.UNDERCUT) if self._terms.deadwood_may_win else ()
        big_gin = () if self._terms.big_gin_bonus is None else (Ending.BIG_GIN,)
        return *knocks, Ending.GIN, *big_gin, *self.endings

    def _knocks(self, terms: Terms, state: GameState, hand: Hand, kept: Hand) -> tuple[Move, ...]:
        extra = state.extra if type(state.extra) is GinExtra else state.extra_as(GinExtra)
        cards = self.meld_rules.discards_within(hand, extra.knock_limit)
        knocks = () if cards is NOTHING else Knock.each(cards, kept)
        if terms.big_gin_bonus is not None and self.meld_rules.melds_completely(hand):
            return *knocks, Knock()
        return knocks

    def _own_faults(self) -> Iterable[str]:
        deals = [self._deal_sizes(dealer) for dealer in range(self.players)]
        if any(set(sizes) - {0, self.hand_size} for sizes in deals):
            yield "a Gin game deals each seat hand_size cards, or none"
        playing = max(len(self._seats_in(dealer)) for dealer in range(self.players))
        for hook, count in ("score", playing), ("dealer_after", self.players):
            if count != 2 and not self._overrides(hook):
                yield f"Gin's {hook} is for two players, not {count}: override it"

    # Words.

    def read_move(self, state: GameState, verb: str, words: str) -> Move | None:
        return wording.read_gin(self, state, words) if verb == "gin" else None

    def why_not(self, state: GameState, move: Move) -> IllegalMoveError:
        return wording.why_not(self, state, move) or super().why_not(state, move)

    def rule_for(self, before: GameState, move: Move, after: GameState) -> str:
        return wording.rule_for(self, before, move, after) or super().rule_for(before, move, after)

    def rule_messages(self) -> Mapping[str, Message]:
        return {**super().rule_messages(), **wording.rulebook(self)}

    def _table_notes(self, extra: Hashable) -> tuple[Message, ...]:
        return tuple(wording.table_notes(self._hand_terms(extra)))

    def templates(self) -> Mapping[str, str]:
        return {**super().templates(), **english.TEMPLATES}
