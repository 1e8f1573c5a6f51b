"""Which of a move's chances the cards prove to be 0 or 1. Playouts that all agree prove nothing."""

from __future__ import annotations

from rummykit._ai.equity import CERTAIN, after_win
from rummykit._ai.kernels.rules import PHASES
from rummykit._ai.moves import deadwood_after
from rummykit._ai.search import Ranking, Valuation
from rummykit._games.base import plays_by_terms, terms_of
from rummykit._hand.moves import Draw, GoOut, Knock, Move, Take
from rummykit._hand.state import GameState
from rummykit._hand.view import View

# A chance that is not proved stays at least this far from 0 and from 1.
_DOUBT = 1e-6


def plays_as_usual(view: View) -> bool:
    """Say whether this is a turn of a built-in game, or of a subclass that keeps its moves."""
    if terms_of(view.rules, view.extra) is None:
        return False
    return view.phase in PHASES and not view.rules._overrides.turn


def wins_match(view: View, ranking: Ranking, valued: Valuation) -> bool:
    """Say whether a move is sure to win a match that is still open."""
    standing, terms = ranking.standing, terms_of(view.rules, view.extra)
    if not standing or valued.match_wins != 1 or not isinstance(valued.move, Knock | GoOut):
        return False
    if standing.is_decided() or not terms or not plays_by_terms(view.rules):
        return False
    bonus = terms.big_gin_bonus if valued.move == Knock() else terms.gin_bonus
    least = after_win(standing, standing.seat, bonus or 0)
    return ranking.is_counted or (not deadwood_after(view, valued.move) and least == CERTAIN)


def with_doubts(view: View, ranking: Ranking, valued: Valuation) -> Valuation:
    """Return a valuation in which only what is proved has a chance of 0 or 1."""
    move, standing = valued.move, ranking.standing
    ends_hand = isinstance(move, Knock | GoOut)
    if ends_hand and (ranking.is_counted or _hands_are_known(view)):
        return valued
    is_decided = standing is None or standing.is_decided() or wins_match(view, ranking, valued)
    if valued.match_wins is not None and not is_decided:
        valued = valued._replace(match_wins=_unsure(valued.match_wins))
    if plays_as_usual(view):
        if 1 in (valued.wins, valued.dead) and _is_settled(view.sample(0), move, bool(valued.wins)):
            return valued
        if isinstance(move, Knock):
            wins = _unsure(valued.wins)
            return valued._replace(wins=wins, undercut=_unsure(valued.undercut or 0))
    return valued._replace(wins=_unsure(valued.wins), dead=_unsure(valued.dead))


def _unsure(chance: float) -> float:
    # Twice the room at the top, so that the chances of a win and a dead hand still add up to 1.
    return min(max(chance, _DOUBT), 1 - 2 * _DOUBT)


def _hands_are_known(view: View) -> bool:
    others = (seat for seat in range(view.rules.players) if seat != view.seat)
    return all(len(view.known[seat]) == view.hand_sizes[seat] for seat in others)


def _is_settled(state: GameState, move: Move, won: bool) -> bool:
    """Say whether, whatever is hidden, a move leads this turn to a full meld or to a dead hand."""
    if isinstance(move, Knock | GoOut):
        return won and not deadwood_after(state.view(state.turn), move)
    if isinstance(move, Draw) and not state.known_stock:
        return False
    after = state.apply(move)
    if after.is_over or not isinstance(move, Draw | Take):
        return not won and after.phase == "dead"
    # A win needs one way to it, and a dead hand needs every way to end there.
    ways = (_is_settled(after, then, won) for then in after.legal_moves())
    return any(ways) if won else all(ways)
