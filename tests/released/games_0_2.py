"""The plug-ins whose games were stored in format 2."""

import attrs

import rummykit as rk
from rummykit import extend as rx

DRAW_FIRST = "{seat} must draw first."
LEFT = "the {count} cards left"


@attrs.frozen
class Turns:
    taken: int = 0
    last: rx.Card | None = None


@attrs.frozen(kw_only=True)
class Penalties(rx.RuleSet):
    """It uses every hook that 0.2.0 added. Anyone may knock, and all score what they hold."""

    game_id = "penalties"
    name = "Penalties"
    hand_size = 5
    lowest_wins = True
    extra_type = Turns

    players: int = rx.option(3, least=2, most=6)
    target: int = rx.option(90, least=1)
    prize: int = rx.option(5, added=True)

    def infer(self, draft):
        draft.extra = Turns()

    def legal_moves(self, state):
        if state.phase == "draw":
            return (rx.Draw(), rx.Take())
        knocks = rx.Knock.each(state.hand) if state.extra.taken >= 4 else ()
        return (*rx.Discard.each(state.hand), *knocks)

    def play(self, draft, move):
        if draft.phase == "draw":
            draft.draw() if move == rx.Draw() else draft.take()
            draft.phase = "discard"
            return
        draft.discard(move.card)
        draft.extra = Turns(draft.extra.taken + 1, move.card)
        if isinstance(move, rx.Knock):
            draft.finish()
        else:
            draft.end_turn() if draft.stock else draft.abandon()

    def score(self, state):
        return self.priced(state.turn, [rx.arrange(hand, self) for hand in state.hands])

    def score_counts(self, seat, deadwood, *, upcard, big_gin):
        return self.priced(seat, [rx.Arrangement(deadwood=count) for count in deadwood])

    def priced(self, knocker, shown):
        counts = [cards.deadwood for cards in shown]
        labels = [rx.Message("own.left", LEFT, count=len(cards.unmatched)) for cards in shown]
        return rx.Outcome(
            ending=rx.Ending.KNOCK,
            winner=counts.index(min(counts)),
            knocker=knocker,
            arrangements=shown,
            items=[rx.ScoreItem(seat, labels[seat], n) for seat, n in enumerate(counts)],
            payments=[sum(counts) - len(counts) * count for count in counts],
        )

    def why_not(self, state, move):
        if state.phase != "draw":
            return super().why_not(state, move)
        message = rx.Message("own.draw-first", DRAW_FIRST, seat=state.turn)
        return rx.IllegalMoveError(message, "play.legal-moves")

    def templates(self):
        return {**super().templates(), "own.draw-first": DRAW_FIRST, "own.left": LEFT}

    def dealer_after(self, state):
        return state.dealer if state.outcome.winner is None else state.turn

    def end_bonuses(self, match):
        return (rx.ScoreItem(match.winner, "prize", -self.prize * len(match.outcomes)),)


@attrs.frozen(kw_only=True)
class HouseGin(rk.Gin):
    """It borrows Gin's pad, and its own hooks read the pad as they would a match."""

    game_id = "house_gin"
    score_counts = rk.Gin.score_counts

    def end_bonuses(self, match):
        wins = sum(end.winner == match.winner for end in match.outcomes)
        return (*super().end_bonuses(match), rx.ScoreItem(match.winner, "wins", wins))

    def match_payments(self, match):
        lead = (match.totals[0] - match.totals[1]) // 10 * match.rules.players
        return lead, -lead


@attrs.frozen(kw_only=True)
class LaterGinNames(rk.Gin):
    """Its options had names that Gin has since gained, and other meanings."""

    game_id = "later_gin_names"
    floor: str = rx.option("felt", choices=["felt", "wood"], was_named="stock_floor")
    tea_after_passes: bool = rx.option(True, was_named="take_after_passes")
    crates_double: bool = rx.option(True, was_named="boxes_double")
    last_round_doubles: bool = rx.option(True, was_named="last_game_doubles")
    packet: int = rx.option(3, was_named="cards_dealt")


@attrs.frozen(kw_only=True)
class LaterBoatNames(rk.BoatHouseRum):
    """Its option had a name that the game has since gained, and another meaning."""

    game_id = "later_boat_names"
    riffle: bool = rx.option(True, was_named="reshuffle")


PLUG_INS = [Penalties, HouseGin, LaterGinNames, LaterBoatNames]

MIXES = {
    "penalties": Penalties(),
    "house gin": HouseGin(box_bonus=10, target=40),
    "later gin names": LaterGinNames(
        opening="offer", spades_double=True, gin_boxes=1, box_bonus=5, hollywood=True, target=30
    ),
    "later boat names": LaterBoatNames(players=3, target=20),
}
