"""Playing a rule set at random, and reporting the first property that it breaks."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from rummykit._cards.shuffle import settle_seed
from rummykit._checks import whole
from rummykit._hand.rule_set import RuleSet, check_rules
from rummykit._match.match import Match, history_of
from rummykit.testing import _declarations, _properties, _secrecy
from rummykit.testing._properties import BrokenError, need
from rummykit.testing._wander import wander

# How often a promising move is chosen, in each hand in turn.
_SENSE = (0.95, 0.7, 0.95, 0.0)

_Test = Callable[[Match, random.Random], None]
_QUICK: list[tuple[str, _Test]] = [
    ("conservation", _properties.conservation),
    ("legal moves", _properties.legal_moves),
    ("outcome", _properties.outcome),
]
_SLOW: list[tuple[str, _Test]] = [
    ("legal moves", _properties.refusals_and_purity),
    ("words", _properties.words),
    ("hidden cards", _secrecy.hidden_cards),
    ("samples", _properties.samples),
    ("round trips", _properties.round_trips),
]


class CheckError(AssertionError):
    """A rule set failed :func:`check_rule_set`.

    To see the position, apply ``moves`` to ``Match.start(rules, seed=seed, dealer=dealer)``. In
    a game with its own ``for_hand``, the move ``"deal"`` stands for ``next_hand()``.

    >>> import attrs
    >>> from rummykit.testing import CheckError, check_rule_set
    >>> @attrs.frozen(kw_only=True)
    ... class Stuck(rk.Gin):
    ...     def legal_moves(self, state):
    ...         return ()
    >>> try:
    ...     check_rule_set(Stuck())
    ... except CheckError as error:
    ...     print(error.check, error.seed, error.moves)
    legal moves 0 ()
    """

    check: str
    """The name of the property that failed."""
    seed: int
    """The seed of the deal."""
    dealer: int
    """The seat that dealt."""
    moves: tuple[str, ...]
    """The moves from that deal to the failure."""

    def __init__(
        self, message: str, check: str, seed: int, dealer: int, moves: Sequence[str]
    ) -> None:
        super().__init__(message, check, seed, dealer, moves)
        self.check, self.seed, self.dealer, self.moves = check, seed, dealer, tuple(moves)

    def __str__(self) -> str:
        return str(self.args[0])


def check_rule_set(
    rules: RuleSet, *, hands: int = 20, seed: int = 0, max_moves: int = 5000
) -> None:
    """Play hands of a game, and raise :class:`CheckError` at the first thing that is wrong.

    - **declaration**: an option that is declared again keeps a check, ``lowest_wins`` agrees with
      ``match_winner``, and a Gin game for more than two scores and deals for itself.
    - **conservation**: each card of the pack is in one place.
    - **legal moves**: a live position has moves, ``apply`` accepts exactly those and is pure, each
      reads back from its text, and every rule named is in the ``rulebook``. ``extra`` keeps its
      type.
    - **words**: every message's code is in ``templates``.
    - **termination**: a hand ends within ``max_moves``.
    - **outcome**: payments sum to zero, and the arrangements are of the seats' own cards.
    - **hidden cards**: moving cards that a viewer cannot see changes none of their views, errors,
      explanations, events or replays.
    - **samples**: a view's sample has that same view, and can be played on.
    - **round trips**: JSON and pickle give back equal values, and so does ``undo``.

    >>> from rummykit.testing import check_rule_set
    >>> check_rule_set(rk.BoatHouseRum(players=3), hands=2)
    """
    check_rules(rules)
    whole("max_moves", max_moves, 1, 10**9)
    seed = settle_seed(seed)
    for fault in _declarations.faults(rules):
        message = f"{type(rules).__name__} fails the 'declaration' check: {fault}."
        raise CheckError(message, "declaration", seed, rules.players - 1, ())
    number, hands = 0, whole("hands", hands, 1, 10**9)
    while number < hands:
        # Where hands differ by round, each match is played on. Otherwise its first hand will do.
        last = hands if type(rules).for_hand is not RuleSet.for_hand else number + 1
        dealer = (-1 - number) % rules.players
        number += _check_match(rules, seed + number, dealer, range(number, last), max_moves)


def _check_match(rules: RuleSet, seed: int, dealer: int, hands: range, max_moves: int) -> int:
    """Check a match's hands, up to so many, and return how many were played."""
    rng = random.Random(seed)
    moves: list[str] = []

    @contextmanager
    def checking(check: str) -> Iterator[None]:
        """Report whatever is raised as a failure of this check, with the moves so far."""
        try:
            yield
        except Exception as error:
            broken = isinstance(error, BrokenError)
            cause = error if broken else f"{type(error).__name__}: {error}"
            message = (
                f"{type(rules).__name__} fails the '{check}' check: {cause}\nTo see the position:\n"
                f"    match = Match.start({rules!r}, seed={seed}, dealer={dealer})\n"
                f"    for move in {moves!r}:\n        match = "
                + ("match.next_hand() if move == 'deal' else " if "deal" in moves else "")
                + "match.apply(move)"
            )
            raise CheckError(message, check, seed, dealer, moves) from None if broken else error

    with checking("legal moves"):
        match = Match.start(rules, seed=seed, dealer=dealer)
    phases_met = set()
    while True:
        state, played = match.state, len(history_of(match).current.log)
        # The slow checks replay the hand, so they thin out as it grows.
        thorough = state.phase not in phases_met or rng.randrange(5 + played // 2) == 0
        phases_met.add(state.phase)
        for check, test in _QUICK + _SLOW if thorough else _QUICK:
            with checking(check):
                test(match, rng)
        if state.is_over:
            if match.is_over or match.hand_number == len(hands):
                return match.hand_number
            moves.append("deal")
            match = match.next_hand()
            continue
        with checking("termination"):
            need(played < max_moves, f"the hand is not over after {max_moves:,} moves")
        move = wander(state, rng, _SENSE[hands[match.hand_number - 1] % len(_SENSE)])
        moves.append(str(move))
        with checking("outcome"):  # The move itself has passed, so a fault is in the match's hooks.
            match = match.apply(move)
