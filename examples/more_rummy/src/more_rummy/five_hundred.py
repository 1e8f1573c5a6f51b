"""500 Rum: melds go down during play and score, and the pile can be dug into."""

import enum
from collections.abc import Iterator, Mapping
from typing import Self

import attrs

import rummykit as rk
from rummykit import extend as rx


@attrs.frozen
class Dig(rk.Move):
    """Take a pile card with all those above it, and play it at once: ``dig 7h for 7h 8h 9h``.

    The meld is a new one if it holds the card. Otherwise it is on the table, and the card joins it.
    """

    verb = "dig"

    card: rk.Card
    meld: rk.Meld

    @classmethod
    def from_words(cls, words: str) -> Self:
        card, found, meld = words.partition(" for ")
        if not found:
            raise rk.NotationError("'dig' needs a card and its meld, as in 'dig 7h for 7h 8h 9h'.")
        return cls(rk.Card(card), rk.Meld(meld))

    def __str__(self) -> str:
        return f"dig {self.card} for {self.meld}"


class FiveHundredEnding(enum.StrEnum):
    """How a hand of 500 Rum ends."""

    OUT = "out"
    STOCK_GONE = "stock_gone"


@attrs.frozen(kw_only=True)
class FiveHundredRum(rk.RuleSet):
    """Two to four players. ``extra`` is the aces that were played low, and so count 1."""

    game_id = "five_hundred_rum"
    name = "500 Rum"
    move_types = (Dig,)
    endings = tuple(FiveHundredEnding)
    extra_type = rk.Hand
    meld_rules = rk.MeldRules.from_ace_value(15, runs="high_or_low")

    players: int = rx.option(2, least=2, most=4)
    target: int = rx.option(500, least=1)

    @property
    def hand_size(self) -> int:
        return 13 if self.players == 2 else 7

    def infer(self, draft: rx.Draft) -> None:
        draft.extra = rk.Hand()
        self._note_low_aces(draft)

    def check_position(self, state: rk.GameState) -> None:
        in_runs = rk.Hand(card for shown in state.table if shown.meld.is_run for card in shown.meld)
        if not state.extra_as(rk.Hand) <= in_runs & "Ac Ad Ah As":
            raise rk.SetupError("Only an ace in a run on the table can have been played low.")
        ended = not all(state.hands) or (state.phase == "over" and not state.stock)
        if state.phase == "dead" or ended != (state.phase == "over"):
            raise rk.SetupError("A hand ends when someone is out, or passes on an empty stock.")

    def legal_moves(self, state: rk.GameState) -> tuple[rk.Move, ...]:
        if state.phase == "draw":
            return (rk.Draw() if state.stock else rk.Pass(), *self._digs(state))
        melds = map(rk.LayMeld, self.meld_rules.melds(state.hand))
        layoffs = (rk.LayOff(card, meld) for card, meld in self._fits(state, state.hand))
        return (*melds, *layoffs, *rk.Discard.each(state.hand))

    def _fits(self, state: rk.GameState, cards: rk.Hand) -> Iterator[tuple[rk.Card, rk.Meld]]:
        for shown in state.table:
            for card in self.meld_rules.extensions(shown.meld) & cards:
                yield card, shown.meld

    def _digs(self, state: rk.GameState) -> Iterator[Dig]:
        for depth, card in enumerate(state.pile):
            melds = self.meld_rules.melds(state.hand | state.pile[depth:])
            yield from (Dig(card, meld) for meld in melds if card in meld)
        yield from (Dig(card, meld) for card, meld in self._fits(state, rk.Hand(state.pile)))

    def play(self, draft: rx.Draft, move: rk.Move) -> None:
        draft.phase = "discard"
        if isinstance(move, Dig):
            draft.take(len(draft.pile) - draft.pile.index(move.card))
        match move:
            case rk.Draw():
                draft.draw()
            case rk.LayMeld(meld):
                draft.lay_meld(meld)
            case Dig(card, meld) if card in meld:
                draft.lay_meld(meld)
            case rk.LayOff(card, meld) | Dig(card, meld):
                draft.lay_off(card, meld)
            case rk.Discard(card):
                draft.discard(card)
            case _:
                pass
        self._note_low_aces(draft)
        if not draft.hand or isinstance(move, rk.Pass):
            draft.finish()
        elif isinstance(move, rk.Discard):
            draft.end_turn()

    def _note_low_aces(self, draft: rx.Draft) -> None:
        # Noted as it happens, since a run that grows to all thirteen no longer shows which it was.
        for shown in draft.table:
            first, *_ = shown.meld
            if shown.meld.is_run and first.rank is rk.Rank.ACE and len(shown.meld) < 13:
                draft.extra = draft.extra_as(rk.Hand) | first

    def score(self, state: rk.GameState) -> rk.Outcome:
        low_aces = state.extra_as(rk.Hand)
        held = [rk.Arrangement.from_unmelded(hand, self) for hand in state.hands]
        items: list[rk.ScoreItem] = []
        for seat in range(self.players):
            laid = rk.Hand(card for shown in state.table for card in shown.cards_of(seat))
            on_table = self.meld_rules.value(laid - low_aces) + len(laid & low_aces)
            items.append(rk.ScoreItem(seat, "on the table", on_table))
            items.append(rk.ScoreItem(seat, "in hand", -held[seat].deadwood))
        ending = FiveHundredEnding.STOCK_GONE if state.hand else FiveHundredEnding.OUT
        outcome = rk.Outcome(ending=ending, winner=None, arrangements=held, items=items)
        best = max(outcome.points)
        sole_best = outcome.points.index(best) if outcome.points.count(best) == 1 else None
        return attrs.evolve(outcome, winner=sole_best)

    def why_not(self, state: rk.GameState, move: rk.Move) -> rk.IllegalMoveError:
        if state.phase == "draw" and isinstance(move, Dig | rk.Take):
            message = "A pile card must be played at once, as in 'dig 7h for 7h 8h 9h'."
            return rk.IllegalMoveError(message, "500.dig")
        return super().why_not(state, move)

    def rule_for(self, before: rk.GameState, move: rk.Move, after: rk.GameState) -> str:
        return "500.dig" if isinstance(move, Dig) else super().rule_for(before, move, after)

    def rulebook(self) -> Mapping[str, str]:
        dig = (
            "Any pile card may be taken, with those above it, if it is melded or laid off at once."
        )
        return {**super().rulebook(), "500.dig": dig}
