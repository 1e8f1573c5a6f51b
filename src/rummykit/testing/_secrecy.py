"""Whether anything that a viewer is given depends on a card that they cannot see."""

from __future__ import annotations

import random

from rummykit._analysis.explain import explain
from rummykit._cards.hand import NO_CARDS, Hand
from rummykit._hand.dealing import dealing_order
from rummykit._hand.viewer import SPECTATOR, Spectator
from rummykit._history.deals import Deal
from rummykit._match.match import Match, history_of
from rummykit.display import replay
from rummykit.testing._properties import need, probes

# Drawing a replay is slow, and it is made of the views and explanations that are always compared.
_LONGEST_REPLAY = 4
_REPLAYED_ONE_TIME_IN = 5
_MOVES_EXPLAINED = 4


def hidden_cards(match: Match, rng: random.Random) -> None:
    """Play the same moves from a deck in which the cards that a viewer cannot place are moved."""
    state = match.state
    viewers: list[int | Spectator] = [SPECTATOR, *range(len(state.hands))]
    viewers.remove(state.turn)
    for viewer in state.turn, rng.choice(viewers):
        if (twin := _twin(match, viewer, rng)) is not None:
            _compare(match, twin, viewer, rng)


def _twin(match: Match, viewer: int | Spectator, rng: random.Random) -> Match | None:
    """Return the match with those cards shuffled, or ``None`` if its moves no longer fit."""
    deal = history_of(match).current
    places, deck = _hidden_places(deal, viewer), [*deal.deck]
    for place, other in zip(places, rng.sample(places, len(places)), strict=True):
        deck[place] = deal.deck[other]
    twin = match._dealt_again(deck)
    for mover, move, _ in deal.log:
        if twin.state.is_over:
            break
        if move not in twin.legal_moves():
            need(mover != viewer, f"whether '{move}' is legal depends on a hidden card")
            return None  # Another seat's move needed cards that it no longer holds.
        twin = twin.apply(move)
    # A hand may be won by the cards alone, as at the deal, and then they are shown.
    ended_early = twin.state.is_over and not match.state.is_over
    return None if ended_early or twin.move_count != match.move_count else twin


def _hidden_places(deal: Deal, viewer: int | Spectator) -> list[int]:
    """List the places in a hand's deck whose cards a viewer has never seen.

    Places are followed, not cards, since a hidden card may be the twin of one that was seen.
    """
    stock = list(range(len(deal.deck)))  # What is left of the deck as dealt.
    hidden: dict[int, list[int]] = {seat: [] for seat in range(len(deal.state.hands))}
    for seat in dealing_order(deal.state.rules, deal.state.dealer):
        hidden[seat].append(stock.pop(0))
    known = [NO_CARDS] * len(hidden)
    for cards, source, target, face_up in (step for at in deal.positions() for step in at._moved):
        if source == "stock" and stock:
            place = stock.pop(0)
            if not face_up and isinstance(target, int):
                hidden[target].append(place)
        if isinstance(source, int):  # A known copy is played before a hidden one.
            for card in Hand(cards) - (NO_CARDS if source == target else known[source]):
                for place in [it for it in hidden[source] if deal.deck[it] is card][:1]:
                    hidden[source].remove(place)
            known[source] -= NO_CARDS if source == target else cards
        if face_up and isinstance(target, int):
            known[target] += cards
    return stock + [place for seat in hidden if seat != viewer for place in hidden[seat]]


def _compare(match: Match, twin: Match, viewer: int | Spectator, rng: random.Random) -> None:
    who = "a spectator" if viewer is SPECTATOR else f"seat {viewer}"
    views = [(view, view.games) for view in (twin.view(viewer), match.view(viewer))]
    need(views[0] == views[1], f"the view of {who} depends on a hidden card")
    for move in probes(match.state, rng) if viewer == match.state.turn else ():
        same = str(twin.why_illegal(move)) == str(match.why_illegal(move))
        need(same, f"the error for '{move}' depends on a hidden card")
    since = max(match.move_count - _MOVES_EXPLAINED, 0)
    for one, other in zip(match.history[since:], twin.history[since:], strict=True):
        told = {explain(step.state, step.move, viewer=viewer) for step in (one, other)}
        need(len(told) == 1, f"what {who} is told of '{one.move}' depends on a hidden card")
    same = twin.events(viewer, since=since) == match.events(viewer, since=since)
    need(same, f"the events of {who} depend on a hidden card")
    if match.move_count <= _LONGEST_REPLAY and not rng.randrange(_REPLAYED_ONE_TIME_IN):
        same = replay(twin, seat=viewer) == replay(match, seat=viewer)
        need(same, f"the replay of {who} depends on a hidden card")
