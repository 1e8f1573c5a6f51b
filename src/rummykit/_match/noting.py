"""Noting a match down as some of its seats saw it."""

from __future__ import annotations

from collections.abc import Iterable

from rummykit._hand.moves import Draw, Move
from rummykit._hand.state import GameState
from rummykit._match import match as matches  # Each is made from the other.
from rummykit._match import transcript as transcripts
from rummykit._match.noted_moves import cannot_follow
from rummykit._scoring.names import check_names, seat_of

_IN_STEP = "turn", "phase", "extra", "pile", "table", "aside", "known", "known_stock"


def transcript_of(
    match: matches.Match, seats: Iterable[int | str], names: Iterable[str] | None
) -> transcripts.Transcript:
    """Note a match down as these seats saw it."""
    rules, game = match.rules, None
    names = check_names(names, rules.players)
    seen = {seat_of("Each seat", seat, names, rules.players) for seat in seats}
    heading = transcripts.Heading(rules, names, match._ledger.carried_in)
    for deal in match._history.deals():
        states = deal.positions()
        state = next(states)
        hands = [hand if seat in seen else None for seat, hand in enumerate(state.hands)]
        upcard = next(reversed(state.pile or state.aside), None)
        game = _caught_up(heading.deal(game, state.dealer, hands, upcard), state, "deal")
        for (seat, move, _), after in zip(deal.log, states, strict=True):
            drawn = after.hands[seat] - state.hand if move == Draw() and seat in seen else None
            game = game.apply(f"draw {drawn}" if drawn else move)
            game, state = _caught_up(game, after, move), after
    assert game is not None
    return game if match.resigned is None else game.resign(match.resigned)


def _caught_up(
    game: transcripts.Transcript, state: GameState, move: Move | str
) -> transcripts.Transcript:
    """Add the cards that a match has just shown, and check that the transcript is in step."""
    for seat in game._current.unshown:
        if state.known[seat] == state.hands[seat]:
            game = game.show(seat, state.hands[seat])
    own = game._deal.state
    if any(getattr(own, name) != getattr(state, name) for name in _IN_STEP):
        raise cannot_follow(own, str(move))
    return game
