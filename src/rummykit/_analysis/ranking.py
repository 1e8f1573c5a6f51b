"""Ranking discards and draws by the deadwood that they leave."""

from __future__ import annotations

from typing import NamedTuple

from rummykit._cards.card import Card
from rummykit._cards.hand import CardsLike, Hand, hand_of
from rummykit._games.base import terms_of
from rummykit._games.gin.gin_rummy import Gin
from rummykit._hand.rule_set import RuleSet
from rummykit._hand.state import GameState
from rummykit._hand.view import View
from rummykit._melds.rules import HasMeldRules, MeldRules, meld_rules_of
from rummykit._melds.solve import deadwood

_GIN = Gin()


class RankedDiscard(NamedTuple):
    """A row of :func:`rank_discards`.

    >>> rk.rank_discards("4h 5h 6h Kc")[0]
    RankedDiscard(card=Card('Kc'), deadwood=0, can_finish=True)
    """

    card: Card
    """The card discarded."""
    deadwood: int
    """The least deadwood of the cards kept."""
    can_finish: bool
    """Whether that is low enough to knock or go out."""


class HelpfulDraw(NamedTuple):
    """A row of :func:`helpful_draws`.

    >>> rk.helpful_draws("4h 5h Kc")[0]
    HelpfulDraw(card=Card('3h'), deadwood=0, discard=Card('Kc'))
    """

    card: Card
    """The card drawn."""
    deadwood: int
    """The least deadwood after drawing it and discarding."""
    discard: Card
    """The best discard then."""


def rank_discards(hand: CardsLike, rules: HasMeldRules = _GIN) -> list[RankedDiscard]:
    """Rank each card of a hand as a discard: least deadwood first, then in deck order.

    Copies share a row. Among equals, a discard that finishes comes first and a wild card last.

    ``can_finish`` compares the deadwood with the rule set's ``deadwood_limit``, or with this hand's
    if a position or a view is given. If that is 0, or the rules are bare :class:`MeldRules`, the
    cards kept must meld completely. It knows nothing else of a position, such as a card just taken;
    ``legal_moves()`` does. ``pandas.DataFrame`` turns the list into named columns.

    >>> for row in rk.rank_discards("As 2s 3s 7c 7d 7h 9d Td Jd 4h Kc")[:3]:
    ...     print(row.card, row.deadwood, row.can_finish)
    Kc 4 True
    4h 10 True
    3s 17 False
    """
    melds = meld_rules_of(rules)
    return _ranked(hand_of(melds._held(hand)), melds, _limit(rules))


def _limit(rules: object) -> int:
    """Return the most deadwood with which a hand may end."""
    if isinstance(rules, GameState | View):
        terms = terms_of(rules.rules, rules.extra)
        return terms.knock_limit if terms and terms.limit_from_upcard else _limit(rules.rules)
    return rules.deadwood_limit if isinstance(rules, RuleSet) else 0


def _ranked(hand: Hand, melds: MeldRules, limit: int) -> list[RankedDiscard]:
    rows = []
    for card in dict.fromkeys(hand):
        left = deadwood(hand - card, melds)
        finishes = left <= limit and (limit > 0 or melds.melds_completely(hand - card))
        rows.append(RankedDiscard(card, left, finishes))
    return sorted(rows, key=lambda row: (row.deadwood, not row.can_finish, melds.is_wild(row.card)))


def helpful_draws(
    hand: CardsLike, rules: HasMeldRules = _GIN, *, gone: CardsLike = ()
) -> list[HelpfulDraw]:
    """List the cards that, drawn and followed by the best discard, lower a hand's deadwood.

    The best come first, then deck order. One is left out if every copy is held or ``gone``.

    >>> [str(row.card) for row in rk.helpful_draws("4h 5h Kc", gone="3h")[:2]]
    ['6h', 'Ac']
    """
    hand, melds = Hand(hand), meld_rules_of(rules)
    now = deadwood(hand, melds)
    rows = []
    for card in dict.fromkeys(hand_of(melds._pack) - hand - hand_of(melds._mask_of(gone))):
        best = _ranked(hand + card, melds, 0)[0]
        if best.deadwood < now:
            rows.append(HelpfulDraw(card, best.deadwood, best.card))
    return sorted(rows, key=lambda row: row.deadwood)
