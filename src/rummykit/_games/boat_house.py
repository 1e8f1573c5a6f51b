"""Boat House Rum: two cards for whoever takes from the pile, and nothing shown until one is out."""

from __future__ import annotations

import enum
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, Literal

import attrs

from rummykit._games.base import (
    NOTHING,
    RUNS,
    KernelGame,
    keep_taken_rule,
    most_deadwood,
    must_keep,
)
from rummykit._games.requirements import require, require_sizes
from rummykit._games.terms import Terms, shared_terms
from rummykit._words.message import speaker
from rummykit.extend import (
    Arrangement,
    Card,
    Discard,
    Draft,
    Draw,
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
    Runs,
    SetupError,
    Take,
    View,
    arrange,
    deadwood,
    option,
)

TEMPLATES = {
    "boathouse.refusal.last-card": "A take needs a second card, and there is only one left: "
    "draw it.",
    "boathouse.refusal.draw-first": "A turn starts with draw or take.",
    "boathouse.refusal.second-card": "You took from the pile, and need a second card: "
    "take again or draw.",
    "boathouse.refusal.second-from-stock": "You took from the pile, and need a second card: "
    "the pile is empty, so draw.",
    "boathouse.refusal.second-must-draw": "You took from the pile, and your second card must "
    "come from the stock: draw.",
    "boathouse.refusal.drawn": "You have your cards for this turn: now discard or go out.",
    "boathouse.refusal.not-out": "Discarding {card} leaves {cards} unmatched ({deadwood} "
    "deadwood); going out needs every card melded.",
    "boathouse.refusal.not-all-out": "Your hand leaves {cards} unmatched ({deadwood} deadwood); "
    "going out needs every card melded.",
    "boathouse.refusal.counted-not-out": "{seat} has {deadwood} deadwood; "
    "going out needs every card melded.",
    "boathouse.rule.turn-order": "A turn is one card from the stock, or two starting from the "
    "pile; then a discard, or going out.",
    "boathouse.rule.second-card": "Whoever takes from the pile must have a second card, from "
    "the pile or the stock, so their hand grows by one.",
    "boathouse.rule.second-from-stock": "Whoever takes from the pile must then draw from the "
    "stock, so their hand grows by one.",
    "boathouse.rule.go-out": "A player whose cards all meld, with or without a last discard, "
    "may go out. Each other player makes their best melds and owes their deadwood.",
    "boathouse.rule.go-out-by-count": "A player whose cards all meld, with or without a last "
    "discard, may go out. Each other player makes their best melds and owes a point for each "
    "unmatched card.",
    "boathouse.rule.turnover": "A draw from an empty stock first turns the pile over, "
    "unshuffled. A hand allows {turnovers} such turnovers.",
    "boathouse.rule.reshuffle": "A draw from an empty stock first shuffles the pile to make a new "
    "one. A hand allows {turnovers} such turnovers.",
    "boathouse.rule.dead-hand": "A discard with the stock empty and no turnover left ends the "
    "hand dead: nobody scores.",
    "boathouse.note.turnovers": "turnovers left: {turnovers}",
}
say = speaker(TEMPLATES)

_DRAW_ONLY: tuple[Move, ...] = (Draw(),)
_DRAW_OR_TAKE: tuple[Move, ...] = (Draw(), Take())


@attrs.frozen
class BoatHouseExtra:
    """The ``extra`` of a hand of Boat House Rum.

    >>> rk.GameState.deal(rk.BoatHouseRum()).extra
    BoatHouseExtra(turnovers_left=10)
    """

    turnovers_left: int = option(10)
    """How many more times the pile may be turned over to make a stock."""


@attrs.frozen(kw_only=True, repr=False)
class BoatHouseRum(KernelGame):
    """Boat House Rum, for two to six. :doc:`/games/boat-house-rum` lists the options.

    An option that is out of range raises :class:`SetupError`.

    >>> rk.BoatHouseRum(players=5, point_per_card=True).hand_size
    6
    """

    game_id = "boat_house_rum"
    name = "Boat House Rum"
    phases = ("draw", "second_card", "discard")
    extra_type = BoatHouseExtra

    players: int = option(2, least=2, most=6)
    """How many play."""
    target: int | None = option(100, least=1, optional=True)
    """The score that ends the match. With ``None`` each hand is settled in chips, and the match
    never ends by itself."""
    point_per_card: bool = option(False)
    """Whether each unmatched card costs 1, whatever its rank. Melds are then chosen to leave the
    fewest cards."""
    runs: Runs = option("wrap", choices=RUNS)
    """Where an ace may go in a run. With ``"wrap"``, K-A-2 is a run; ``"high_or_low"`` allows only
    A-2-3 and Q-K-A."""
    ace_value: int = option(11, least=1)
    """What a loose ace counts."""
    keep_taken: bool = option(False)
    """Whether cards taken from the pile must be kept for that turn."""
    turnovers: int = option(10)
    """How often the pile may be turned over in a hand before it is dead. It stops a hand from going
    on for ever."""
    reshuffle: bool = option(False, added=True)
    """Whether the pile is shuffled when it is turned over, so that nobody knows the new stock."""
    second_card: Literal["either", "stock"] = option(
        "either", choices=["either", "stock"], added=True
    )
    """What may follow a ``take``: ``"either"`` move, or only a draw from the ``"stock"``."""
    hands_to_play: int | None = option(None, least=1, added=True)
    """If set, the match ends after this many hands, dead ones not counted, and ``target`` is
    ignored. The sole leader wins."""

    @property
    def hand_size(self) -> int:
        """Ten cards each for two players, seven for three or four, six for five or six."""
        return {2: 10, 3: 7, 4: 7, 5: 6, 6: 6}[self.players]

    @property
    def match_end(self) -> MatchEnd:
        """At the target, or after ``hands_to_play``."""
        return MatchEnd(target=self.target, hands_to_play=self.hands_to_play, ties_play_on=False)

    def _terms(self, extra: Hashable) -> Terms:
        names = "players", "hand_size", "keep_taken", "turnovers", "reshuffle", "second_card"
        return shared_terms(**{name: getattr(self, name) for name in names}, one_card_turns=False)

    def _may_reshuffle(self) -> bool:
        return self.reshuffle or super()._may_reshuffle()

    def _make_meld_rules(self) -> MeldRules:
        if self.point_per_card:
            return MeldRules(values=[1] * 13, runs=self.runs)
        return MeldRules.from_ace_value(self.ace_value, runs=self.runs)

    # A turn.

    def legal_moves(self, state: GameState) -> tuple[Move, ...]:
        if state.phase == "draw":
            return _DRAW_OR_TAKE if len(state.stock) + len(state.pile) >= 2 else _DRAW_ONLY
        if state.phase == "second_card":
            may_take = state.pile and self.second_card == "either"
            return _DRAW_OR_TAKE if may_take else _DRAW_ONLY
        hand, melds = state.hand, self.meld_rules
        kept = state.taken if self.keep_taken else NOTHING
        moves = Discard.each(hand, kept) + GoOut.each(melds.discards_within(hand, 0), kept)
        return (*moves, GoOut()) if melds.melds_completely(hand) else moves

    def play(self, draft: Draft, move: Move) -> None:
        match move:
            case Discard():
                draft.discard(move.card)
                if draft.stock or draft.extra_as(BoatHouseExtra).turnovers_left:
                    draft.end_turn()
                else:
                    draft.abandon()
            case Draw():
                if not draft.stock:
                    draft.reshuffle() if self.reshuffle else draft.turn_over()
                    extra = draft.extra_as(BoatHouseExtra)
                    draft.extra = attrs.evolve(extra, turnovers_left=extra.turnovers_left - 1)
                draft.draw()
                draft.phase = "discard"
            case Take():
                draft.take()
                draft.phase = "second_card" if draft.phase == "draw" else "discard"
            case GoOut(card):
                if card is not None:
                    draft.discard(card)
                draft.finish()

    def score(self, state: GameState) -> Outcome:
        shown = [arrange(hand, self) for hand in state.hands]
        return Outcome.from_losers_paying(Ending.RUM, state.turn, shown)

    def score_counts(
        self, seat: int, deadwood: Sequence[Any], *, upcard: Card | None, big_gin: bool
    ) -> Outcome:
        if big_gin:
            raise SetupError("Boat House Rum has no big gin.")
        if deadwood[seat]:
            refusal = say("boathouse.refusal.counted-not-out", seat=seat, deadwood=deadwood[seat])
            raise IllegalMoveError(refusal, "boathouse.go-out")
        shown = [Arrangement(deadwood=count or 0) for count in deadwood]
        return Outcome.from_losers_paying(Ending.RUM, seat, shown)

    def _check_counts(self, deadwood: Sequence[int]) -> None:
        for count, losers in (max(deadwood), 1), (sum(deadwood), self.players - 1):
            if count > (most := self._most_owed(losers)) and not self._overrides.score:
                raise SetupError(f"No cards could count {count}: the most is {most}.")

    def _check_points(self, points: int, ending: str, upcard: Card | None) -> None:
        if points > (most := self._most_owed(self.players - 1)) and not self._overrides.score:
            raise SetupError(f"Going out scores 0 to {most}.")

    def _most_owed(self, losers: int) -> int:
        """Return the most that so many losers can owe, from any cards but the winner's."""
        return most_deadwood(self.meld_rules, 52 - self.hand_size, of_a_rank=min(2 * losers, 4))

    @property
    def ways_to_win(self) -> tuple[enum.StrEnum, ...]:
        return Ending.RUM, *self.endings

    # Chosen positions.

    def infer(self, draft: Draft) -> None:
        if not draft.phase and len(draft.taken) == 1 and len(draft.hand) == self.hand_size + 1:
            draft.phase = "second_card"
        draft.extra = BoatHouseExtra(max(self.turnovers - bool(draft.known_stock), 0))

    def check_position(self, state: GameState) -> None:
        phase, taken = state.phase, len(state.taken)
        if phase in ("over", "dead") and self._may_end_anywhere():
            return
        left = state.extra_as(BoatHouseExtra).turnovers_left
        require(not state.table, "Cards never reach the table in Boat House Rum.")
        require(not state.aside or self._overrides.turn, "This game sets no card aside.")
        require(not state.dropped or self._overrides.turn, "Nobody drops in this game.")
        require(not (self.reshuffle and state.known_stock), "A shuffled stock cannot be known.")
        takes = (0, 1, 2) if self.second_card == "either" else (0, 1)
        possible = {"second_card": (1,), "discard": takes}.get(phase, (0,))
        require(taken in possible, f"taken cannot have {taken} cards in phase {phase!r}.")
        drawn = {"second_card": 1, "discard": 2 if taken else 1}.get(phase, 0)
        require_sizes(state, mover_extra=drawn, grows=True)
        most = self.turnovers - bool(state.known_stock)
        require(left <= most, f"This hand cannot have {left} turnovers left.")
        spent = not state.stock and not left
        if phase in ("draw", "second_card"):
            require(not spent, "With no stock and no turnover left, the hand would be dead.")
            require(bool(state.stock or state.pile), "There is no card left to draw.")
        if phase in ("draw", "dead"):
            require(bool(state.pile), "The pile cannot be empty between turns.")
        if phase == "dead":
            require(spent, "The hand is not dead: there is a stock, or a turnover left.")
        if phase == "over":
            require(deadwood(state.hand, self) == 0, f"Seat {state.turn} cannot have gone out.")

    # Words.

    def why_not(self, state: GameState, move: Move) -> IllegalMoveError:
        def refuse(code: str, rule: str, **params: object) -> IllegalMoveError:
            return IllegalMoveError(say(f"boathouse.refusal.{code}", **params), rule)

        match state.phase, move:
            case "draw", Take() if len(state.stock) + len(state.pile) < 2:
                return refuse("last-card", "boathouse.second-card")
            case "draw", _ if not isinstance(move, Draw | Take):
                return refuse("draw-first", "boathouse.turn-order")
            case "second_card", _ if self.second_card == "stock":
                return refuse("second-must-draw", "boathouse.second-card")
            case "second_card", _:
                code = "second-card" if state.pile else "second-from-stock"
                return refuse(code, "boathouse.second-card")
            case "discard", Draw() | Take():
                return refuse("drawn", "boathouse.turn-order")
            case _, Discard(card) | GoOut(card) if card and self.keep_taken and card in state.taken:
                return must_keep(card, "boathouse.keep-taken")
            case _, GoOut(card) if card is None or card in state.hand:
                left = arrange(state.hand - (card or ()), self)
                code, named = ("not-out", {"card": card}) if card else ("not-all-out", {})
                return refuse(
                    code, "boathouse.go-out", cards=left.unmatched, deadwood=left.deadwood, **named
                )
        return super().why_not(state, move)

    def rule_for(self, before: GameState, move: Move, after: GameState) -> str:
        if after.is_over:
            if isinstance(move, GoOut):
                return "boathouse.go-out"
            return super().rule_for(before, move, after) if after.stock else "boathouse.dead-hand"
        if isinstance(move, Draw) and not before.stock:
            return "boathouse.turnover"
        if "second_card" in (before.phase, after.phase):
            return "boathouse.second-card"
        return "boathouse.turn-order"

    def rule_messages(self) -> Mapping[str, Message]:
        going_out = "go-out-by-count" if self.point_per_card else "go-out"
        second = "second-card" if self.second_card == "either" else "second-from-stock"
        turnover = "reshuffle" if self.reshuffle else "turnover"
        return {
            **super().rule_messages(),
            "boathouse.turn-order": say("boathouse.rule.turn-order"),
            "boathouse.second-card": say(f"boathouse.rule.{second}"),
            "boathouse.keep-taken": keep_taken_rule(self.keep_taken),
            "boathouse.go-out": say(f"boathouse.rule.{going_out}"),
            "boathouse.turnover": say(f"boathouse.rule.{turnover}", turnovers=self.turnovers),
            "boathouse.dead-hand": say("boathouse.rule.dead-hand"),
        }

    def templates(self) -> Mapping[str, str]:
        return {**super().templates(), **TEMPLATES}

    def table_notes(self, view: View | PublicView) -> Iterable[Message]:
        if not isinstance(view.extra, BoatHouseExtra):
            return ()
        return (say("boathouse.note.turnovers", turnovers=view.extra.turnovers_left),)
