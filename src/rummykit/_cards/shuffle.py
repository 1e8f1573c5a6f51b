"""Shuffles that a seed fixes on every platform and Python version. They must never change."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Iterable

from rummykit._cards.card import DECK, Card
from rummykit._checks import as_int, brief
from rummykit._errors import SetupError


def settle_seed(seed: int | None) -> int:
    """Return the seed to use: the caller's, checked, or 256 bits from the operating system."""
    if seed is None:
        return int.from_bytes(os.urandom(32))
    number = as_int(seed)
    if number is None or number.bit_length() > 512:
        raise SetupError(f"seed must be a whole number of up to 512 bits, not {brief(seed)}.")
    return number


def derive_seed(seed: int, purpose: str) -> int:
    """Return 512 bits that depend on both arguments and reveal neither."""
    return int.from_bytes(hashlib.sha512(f"rummykit/{seed}/{purpose}".encode()).digest())


def shuffle(cards: Iterable[Card], seed: int, purpose: str) -> tuple[Card, ...]:
    """Shuffle by Fisher and Yates, reading each swap off one long number.

    54! is under 2**238, so 512 bits favour no order by more than one part in 2**274. More cards
    get 512 bits more for each 32 of them, which is over twice what their swaps use up.
    """
    order = list(cards)
    bits = derive_seed(seed, purpose)
    for block in range(1, 1 + len(order) // 32) if len(order) > 54 else ():
        bits = bits << 512 | derive_seed(seed, f"{purpose}/{block}")
    for last in range(len(order) - 1, 0, -1):
        bits, other = divmod(bits, last + 1)
        order[last], order[other] = order[other], order[last]
    return tuple(order)


def deck_for(seed: int, hand: int, pack: Iterable[Card] = DECK) -> tuple[Card, ...]:
    """Return the deck of a match's hand, counted from 0."""
    return shuffle(pack, seed, f"deal/{hand}")


def reshuffle_seed(seed: int, hand: int) -> int:
    """Return the 256 bits that order a hand's reshuffles. They tell nothing of any deck."""
    return derive_seed(seed, f"reshuffle/{hand}") >> 256


def shuffled(seed: int | None = None) -> tuple[Card, ...]:
    """Return the 52 cards in random order.

    A seed gives the same order everywhere and in every release, and it is the deck that
    ``GameState.deal`` uses for that seed in a game of one pack. With no seed the order comes from
    the operating system. A small seed can be guessed from the cards it deals, so leave it out
    when people play.

    >>> rk.shuffled(7) == rk.shuffled(7), sorted(rk.shuffled()) == list(rk.DECK)
    (True, True)
    """
    return deck_for(settle_seed(seed), 0)
