"""Rummy, the plain game: meld and lay off as you go, and be the first with no cards."""

import attrs

import rummykit as rk
from rummykit import extend as rx


@attrs.frozen(kw_only=True)
class Rummy(rk.RuleSet):
    """Two to six players. ``extra`` is how many more times the pile may be shuffled."""

    game_id = "rummy"
    name = "Rummy"
    extra_type = int

    players: int = rx.option(2, least=2, most=6)
    target: int = rx.option(100, least=1)

    @property
    def hand_size(self) -> int:
        return {2: 10, 3: 7, 4: 7, 5: 6, 6: 6}[self.players]

    def infer(self, draft: rx.Draft) -> None:
        draft.extra = 2

    def check_position(self, state: rk.GameState) -> None:
        if state.extra not in (0, 1, 2) or state.known_stock:
            raise rk.SetupError("The pile is shuffled to make a stock, at most twice.")
        if state.phase == "draw" and not state.pile:
            raise rk.SetupError("A turn cannot start without a pile.")
        out = [seat for seat, hand in enumerate(state.hands) if not hand]
        if out != ([state.turn] if state.phase == "over" else []):
            raise rk.SetupError("A hand is won when the player to move has no cards.")

    def legal_moves(self, state: rk.GameState) -> tuple[rk.Move, ...]:
        if state.phase == "draw":
            return rk.Draw(), rk.Take()
        hand, melds = state.hand, self.meld_rules
        layoffs = (
            rk.LayOff(card, shown.meld)
            for shown in state.table
            for card in melds.extensions(shown.meld) & hand
        )
        discards = rk.Discard.each(hand, state.taken if len(hand) > 1 else ())
        return *map(rk.LayMeld, melds.melds(hand)), *layoffs, *discards

    def play(self, draft: rx.Draft, move: rk.Move) -> None:
        draft.phase = "discard"
        match move:
            case rk.Draw() if not (draft.stock or draft.extra):
                draft.abandon()
            case rk.Draw():
                if not draft.stock:
                    draft.reshuffle()
                    draft.extra = draft.extra_as(int) - 1
                draft.draw()
            case rk.Take():
                draft.take()
            case rk.LayMeld(meld):
                draft.lay_meld(meld)
            case rk.LayOff(card, meld):
                draft.lay_off(card, meld)
            case rk.Discard(card):
                draft.discard(card)
            case _:
                pass
        if not draft.hand:
            draft.finish()
        elif isinstance(move, rk.Discard):
            draft.end_turn()

    def score(self, state: rk.GameState) -> rk.Outcome:
        held = [rk.Arrangement.from_unmelded(hand, self) for hand in state.hands]
        return rk.Outcome.from_losers_paying(rk.Ending.RUM, state.turn, held)
