"""Queen City Rum: seven cards, all laid down at once. Losers pay for every card they hold."""

import attrs

import rummykit as rk
from rummykit import extend as rx


@attrs.frozen(kw_only=True)
class QueenCityRum(rk.RuleSet):
    """Two to six players. ``extra`` is how many more times the pile may be turned over."""

    game_id = "queen_city_rum"
    name = "Queen City Rum"
    hand_size = 7
    extra_type = int

    players: int = rx.option(2, least=2, most=6)
    target: int = rx.option(100, least=1)
    turnovers: int = rx.option(10)
    # With two players. Matches that were saved without this option passed the deal left.
    winner_deals: bool = rx.option(True, formerly=False)

    def __attrs_post_init__(self) -> None:
        if self.players > 2:  # It then makes no difference, so the games should be equal.
            object.__setattr__(self, "winner_deals", True)

    def dealer_after(self, state: rk.GameState) -> int:
        winner = state.outcome.winner if state.outcome else None
        if self.players == 2 and self.winner_deals and winner is not None:
            return winner
        return super().dealer_after(state)

    def infer(self, draft: rx.Draft) -> None:
        draft.extra = self.turnovers

    def check_position(self, state: rk.GameState) -> None:
        drawn = {"discard": [1], "over": [0, 1]}.get(state.phase, [0])
        others = {len(hand) for seat, hand in enumerate(state.hands) if seat != state.turn}
        if others != {7} or len(state.hand) - 7 not in drawn or state.table:
            raise rk.SetupError("Each seat holds seven cards, or eight after drawing.")
        if not 0 <= state.extra_as(int) <= self.turnovers:
            raise rk.SetupError(f"There cannot be {state.extra} turnovers left.")
        if state.phase == "draw" and not (state.pile and (state.stock or state.extra)):
            raise rk.SetupError("A turn cannot start without a pile and something to draw.")
        if state.phase == "over" and rk.deadwood(state.hand, self):
            raise rk.SetupError(f"Seat {state.turn} cannot have gone out.")

    def legal_moves(self, state: rk.GameState) -> tuple[rk.Move, ...]:
        if state.phase == "draw":
            return rk.Draw(), rk.Take()
        outs = self.meld_rules.discards_within(state.hand, 0)
        moves = rk.Discard.each(state.hand, state.taken) + rk.GoOut.each(outs, state.taken)
        return (*moves, rk.GoOut()) if self.meld_rules.melds_completely(state.hand) else moves

    def play(self, draft: rx.Draft, move: rk.Move) -> None:
        match move:
            case rk.Draw():
                if not draft.stock:
                    draft.turn_over()
                    draft.extra = draft.extra_as(int) - 1
                draft.draw()
                draft.phase = "discard"
            case rk.Take():
                draft.take()
                draft.phase = "discard"
            case rk.Discard(card):
                draft.discard(card)
                draft.end_turn() if draft.stock or draft.extra else draft.abandon()
            case rk.GoOut(card):
                if card:
                    draft.discard(card)
                draft.finish()
            case _:
                pass

    def score(self, state: rk.GameState) -> rk.Outcome:
        shown = [rk.Arrangement.from_unmelded(hand, self) for hand in state.hands]
        shown[state.turn] = rk.arrange(state.hand, self)
        return rk.Outcome.from_losers_paying(rk.Ending.RUM, state.turn, shown)
