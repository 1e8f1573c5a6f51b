"""What must hold of every rule set. Each function checks one position of a match."""

from __future__ import annotations

import pickle
import random
from collections import Counter
from collections.abc import Callable, Iterable

from rummykit._cards.card import DECK, Card
from rummykit._cards.hand import Hand, labels
from rummykit._engine.match import Match, record_of
from rummykit._engine.moves import (
    Discard,
    Done,
    Draw,
    GoOut,
    Knock,
    LayMeld,
    LayOff,
    Move,
    Pass,
    Take,
)
from rummykit._engine.outcome import Ending
from rummykit._engine.rule_set import FINAL_PHASES
from rummykit._engine.state import GameState
from rummykit._errors import IllegalMoveError
from rummykit._records.api import from_json, to_json


class BrokenError(Exception):
    """A property does not hold. Unlike ``assert``, raising this survives ``python -O``."""


def _need(holds: object, otherwise: str) -> None:
    if not holds:
        raise BrokenError(otherwise)


def _conservation(match: Match, rng: random.Random) -> None:
    state = match.state
    melds = [shown.meld for shown in state.table]
    places: list[Iterable[Card]] = [*state.hands, state.stock, state.pile, *melds]
    count = Counter(card.index for place in places for card in place)
    wrong = [card for card in DECK if count[card.index] != 1]
    _need(not wrong, f"{labels(wrong)} is missing, or in two places")


def _probes(state: GameState, rng: random.Random) -> list[Move]:
    """List moves to try, legal or not, chosen from what the mover can see."""
    cards = [rng.choice(DECK), *state.taken, *rng.sample([*state.hand], min(2, len(state.hand)))]
    melds = [shown.meld for shown in state.table]
    return [
        *(Draw(), Take(), Pass(), Done(), Knock(), GoOut(), LayMeld("Qs Ks As")),
        *(kind(card) for card in cards for kind in (Discard, Knock, GoOut)),
        *(LayOff(card, meld) for card in cards for meld in melds),
    ]


def _legal_moves(match: Match, rng: random.Random) -> None:
    state, rules = match.state, match.rules
    legal = state.legal_moves()
    _need(state.phase in (*rules.phases, *FINAL_PHASES), f"phase {state.phase!r} is not in phases")
    if state.is_over:
        return
    _need(isinstance(legal, tuple) and legal, "a live position needs a tuple of one move or more")
    _need(len(set(legal)) == len(legal), "a move is listed twice")
    _need(
        rules.legal_moves(state) == legal,
        "legal_moves gave two answers for one position, or a move is not @attrs.frozen",
    )
    for move in legal:
        try:
            read = state.parse_move(str(move))
        except (TypeError, ValueError):
            read = None
        _need(read == move, f"'{move}' does not read back as {move!r}: see __str__ and from_words")
        try:
            state.apply(move)
        except Exception as error:
            raise BrokenError(f"'{move}' is listed as legal, but raised {error!r}") from error


def _refusals_and_purity(match: Match, rng: random.Random) -> None:
    state, rules = match.state, match.rules
    legal, book = state.legal_moves(), rules.rulebook()
    for move in _probes(state, rng):
        if move not in legal:
            error = state.why_illegal(move)
            _need(isinstance(error, IllegalMoveError), f"why_not gave no error for '{move}'")
            _need(
                error and error.rule in book, f"the rule that refuses '{move}' is not in rulebook"
            )
    for move in legal:
        after = state.apply(move)
        _need(state.apply(move) == after, f"'{move}' gave two results in one position")
        rule = rules.rule_for(state, move, after)
        _need(rule in book, f"the rule {rule!r} is not in rulebook")


def _outcome(match: Match, rng: random.Random) -> None:
    state, rules = match.state, match.rules
    if (outcome := state.outcome) is None:
        return
    _need(outcome.ending in (*Ending, *rules.endings), f"{outcome.ending!r} is not in endings")
    _need(outcome.winner in (None, *range(rules.players)), "the winner is not a seat")
    lengths = {len(outcome.arrangements), len(outcome.payments), len(match.payments)}
    _need(lengths == {rules.players}, "each seat needs an arrangement and a payment")
    _need(sum(outcome.payments) == 0, f"the payments {outcome.payments} do not sum to zero")
    _need(sum(match.payments) == 0, f"the match's payments {match.payments} do not sum to zero")
    for seat, shown in enumerate(outcome.arrangements):
        laid = Hand(card for meld in state.table for card in meld.cards_of(seat))
        own = state.hands[seat] <= shown.cards <= state.hands[seat] | laid
        _need(own, f"the arrangement of seat {seat} is not of its cards")
    if match.needs_deal:
        match.next_hand()


def _hidden_cards(match: Match, rng: random.Random) -> None:
    """Play the same moves from a deck in which the cards that one seat cannot place are moved."""
    state = match.state
    _, _, deck, log, *_ = record_of(match).current
    for seat in dict.fromkeys([state.turn, rng.randrange(len(state.hands))]):
        view = state.view(seat)
        moved = dict(zip(view.unseen, rng.sample([*view.unseen], len(view.unseen)), strict=True))
        twin = GameState.deal(
            state.rules, deck=[moved.get(c, c) for c in deck], dealer=state.dealer
        )
        for mover, move, _ in log:
            if move not in twin.legal_moves():
                _need(mover != seat, f"whether '{move}' is legal depends on a hidden card")
                break  # Another seat's move needed cards that it no longer holds.
            twin = twin.apply(move)
        else:
            _need(twin.view(seat) == view, f"the view of seat {seat} depends on a hidden card")
            for move in _probes(state, rng) if seat == state.turn else ():
                same = str(twin.why_illegal(move)) == str(state.why_illegal(move))
                _need(same, f"the error for '{move}' depends on a hidden card")


def _samples(match: Match, rng: random.Random) -> None:
    for seat in range(match.rules.players):
        view = match.state.view(seat)
        sample = view.sample(rng.getrandbits(32))
        _need(sample.view(seat) == view, f"a sample does not fit the view of seat {seat}")
        _need(sample.is_over or sample.legal_moves(), f"a sample for seat {seat} has no move")
        match.rules.check_position(sample)


def _round_trips(match: Match, rng: random.Random) -> None:
    rules = match.rules
    view = match.view(rng.randrange(rules.players))
    for value in rules, match.state, view, match:
        kind = type(value).__name__
        for way, copy in {
            "JSON": from_json(to_json(value), type(value), rule_sets=[type(rules)]),
            "pickle": pickle.loads(pickle.dumps(value)),
        }.items():
            _need(copy == value and hash(copy) == hash(value), f"a {kind} is changed by {way}")
    for move in match.legal_moves()[:1]:
        _need(match.apply(move).undo() == match, f"undo does not take back '{move}'")


_Checks = dict[str, Callable[[Match, random.Random], None]]

QUICK: _Checks = {"conservation": _conservation, "legal moves": _legal_moves, "outcome": _outcome}
SLOW: _Checks = {
    "legal moves": _refusals_and_purity,
    "hidden cards": _hidden_cards,
    "samples": _samples,
    "round trips": _round_trips,
}
