"""What must hold of every rule set. Each function checks one position of a match."""

from __future__ import annotations

import pickle
import random
from collections import Counter
from collections.abc import Iterable

from rummykit import extend as rx
from rummykit._cards.card import Card
from rummykit._cards.hand import Hand, labels
from rummykit._hand.outcome import Ending
from rummykit._hand.rule_set import FINAL_PHASES
from rummykit._hand.state import GameState
from rummykit._hand.viewer import SPECTATOR
from rummykit._match.match import Match
from rummykit._records.api import from_json, to_json
from rummykit._words.errors import IllegalMoveError


class BrokenError(Exception):
    """A property does not hold. Unlike ``assert``, raising this survives ``python -O``."""


def need(holds: object, otherwise: str) -> None:
    """Raise :class:`BrokenError` with this reason, unless the condition holds."""
    if not holds:
        raise BrokenError(otherwise)


def conservation(match: Match, rng: random.Random) -> None:
    """Check that each card of the pack is in one place."""
    state = match.state
    melds = [shown.meld for shown in state.table]
    places: list[Iterable[Card]] = [*state.hands, state.stock, state.pile, state.aside, *melds]
    count, pack = Counter(card for place in places for card in place), Counter(state.rules.pack)
    wrong = sorted((count - pack) + (pack - count))
    need(not wrong, f"{labels(wrong)} is missing, or in two places; use the draft's steps")


def probes(state: GameState, rng: random.Random) -> list[rx.Move]:
    """List moves to try, legal or not, chosen from what the mover can see."""
    cards = [
        rng.choice(state.rules.pack),
        *state.taken,
        *rng.sample([*state.hand], min(2, len(state.hand))),
    ]
    melds = [shown.meld for shown in state.table]
    return [
        *(
            rx.Draw(),
            rx.Take(),
            rx.Pass(),
            rx.Done(),
            rx.Drop(),
            rx.Knock(),
            rx.GoOut(),
            rx.LayMeld("Qs Ks As"),
        ),
        *(kind(card) for card in cards for kind in (rx.Discard, rx.Knock, rx.GoOut)),
        *(rx.LayOff(card, meld) for card in cards for meld in melds if not card.is_joker),
    ]


def legal_moves(match: Match, rng: random.Random) -> None:
    """Check that the moves can be listed, read and played."""
    state, rules = match.state, match.state.rules
    legal = state.legal_moves()
    need(state.phase in (*rules.phases, *FINAL_PHASES), f"phase {state.phase!r} is not in phases")
    kept = isinstance(state.extra, rules.extra_type)
    need(kept, f"extra is now {state.extra!r}, which is not of its extra_type")
    if state.is_over:
        return
    need(isinstance(legal, tuple) and legal, "a live position needs a tuple of one move or more")
    need(len(set(legal)) == len(legal), "a move is listed twice")
    need(
        rules.legal_moves(state) == legal,
        "legal_moves gave two answers for one position, or a move is not @attrs.frozen",
    )
    for move in legal:
        try:
            read = state.parse_move(str(move))
        except (TypeError, ValueError):
            read = None
        need(read == move, f"'{move}' does not read back as {move!r}: see __str__ and from_words")
        try:
            state.apply(move)
        except Exception as error:
            raise BrokenError(f"'{move}' is listed as legal, but raised {error!r}") from error


def refusals_and_purity(match: Match, rng: random.Random) -> None:
    """Check that a move always does the same, and that every rule named is stated."""
    state, rules = match.state, match.state.rules
    legal, book = state.legal_moves(), rules.rulebook()
    for move in probes(state, rng):
        if move not in legal:
            error = state.why_illegal(move)
            need(isinstance(error, IllegalMoveError), f"why_not gave no error for '{move}'")
            need(error and error.rule in book, f"the rule that refuses '{move}' is not in rulebook")
    for move in legal:
        after = state.apply(move)
        need(state.apply(move) == after, f"'{move}' gave two results in one position")
        rule = rules.rule_for(state, move, after)
        need(rule in book, f"the rule {rule!r} is not in rulebook")


def words(match: Match, rng: random.Random) -> None:
    """Check that whatever is said can be translated."""
    state, rules = match.state, match.state.rules
    said = [*rules.rule_messages().values(), *(item.message for item in match.bonuses)]
    said += [error.message for move in probes(state, rng) if (error := state.why_illegal(move))]
    said += [item.message for item in (state.outcome.items if state.outcome else ())]
    missing = {message.code for message in said} - rules.templates().keys()
    need(not missing, f"templates lacks {', '.join(sorted(missing))}")


def outcome(match: Match, rng: random.Random) -> None:
    """Check a finished hand's score, and that the match can go on."""
    state, rules = match.state, match.state.rules
    if (end := state.outcome) is None:
        return
    need(end.ending in (*Ending, *rules.endings), f"{end.ending!r} is not in endings")
    need(end.winner in (None, *range(rules.players)), "the winner is not a seat")
    lengths = {len(end.arrangements), len(end.payments), len(match.payments)}
    need(lengths == {rules.players}, "each seat needs an arrangement and a payment")
    need(sum(end.payments) == 0, f"the payments {end.payments} do not sum to zero")
    need(sum(match.payments) == 0, f"the match's payments {match.payments} do not sum to zero")
    for seat, shown in enumerate(end.arrangements):
        laid = Hand(card for meld in state.table for card in meld.cards_of(seat))
        held = Hand() if seat in state.dropped else state.hands[seat]
        own = held <= shown.cards <= held + laid
        need(own, f"the arrangement of seat {seat} is not of its cards")
    if match.needs_deal:
        match.next_hand()


def samples(match: Match, rng: random.Random) -> None:
    """Check that a view's sample fits it, and is a position that the game accepts."""
    for seat in range(match.rules.players):
        view = match.state.view(seat)
        sample = view.sample(rng.getrandbits(32))
        need(sample.view(seat) == view, f"a sample does not fit the view of seat {seat}")
        need(sample.is_over or sample.legal_moves(), f"a sample for seat {seat} has no move")
        sample.rules.check_position(sample)


def round_trips(match: Match, rng: random.Random) -> None:
    """Check that JSON, pickle and undo lose nothing."""
    rules = match.rules
    view = match.view(rng.randrange(rules.players))
    classes = [type(rules), type(view.rules)]
    onward = match.next_hand() if match.needs_deal else match
    for value in rules, match.state, view, onward.view(SPECTATOR), match:
        kind = type(value).__name__
        for way, copy in {
            "JSON": from_json(to_json(value), type(value), rule_sets=classes),
            "pickle": pickle.loads(pickle.dumps(value)),
        }.items():
            need(copy == value and hash(copy) == hash(value), f"a {kind} is changed by {way}")
    for move in match.legal_moves()[:1]:
        need(match.apply(move).undo() == match, f"undo does not take back '{move}'")
