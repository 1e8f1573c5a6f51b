"""The search: play each out in the same worlds, and spend most on those still in doubt."""

from __future__ import annotations

import math
import operator
import random
from typing import NamedTuple

from rummykit._ai.belief import Odds, sample_chains
from rummykit._ai.equity import CERTAIN, Standing
from rummykit._ai.playouts import Sample, Worlds, playout_for, typical_points
from rummykit._ai.policy import Style, limit_of
from rummykit._ai.prior import NO_PRIOR, Prior, priors
from rummykit._ai.simple_bots import greedy_bot
from rummykit._hand.moves import GoOut, Knock, Move
from rummykit._hand.view import View

# The default efforts are what plain Python can do in under a second. Hands that are won only by
# melding everything last longer, unless the search may stop early.
_PLAYOUTS, _LONG_PLAYOUTS, _ENGINE_PLAYOUTS = 3000, 1800, 300

_ROUNDS = 6
_PLAYOUTS_A_CHAIN = 190
_FEWEST_CHAINS, _FEWEST_WORLDS = 8, 48
# A move is dropped once it trails by this many standard errors.
_DROP_AT = 2.0

_PAYMENT, _WON, _UNDERCUT, _MATCH = range(len(Sample._fields))


class Valuation(NamedTuple):
    """What a move is worth. The margins are 95% ones, on the gap to the best move."""

    move: Move
    points: float
    margin: float
    wins: float
    match_wins: float | None
    match_margin: float
    undercut: float | None

    def gap_to(self, best: Valuation) -> tuple[float, float]:
        """Return how far this trails by the measure that ranks the moves, and that gap's margin."""
        if self.match_wins is None or best.match_wins is None:
            return best.points - self.points, self.margin
        return best.match_wins - self.match_wins, self.match_margin


class Ranking(NamedTuple):
    """The moves, best first, and what was found on the way."""

    valuations: list[Valuation]
    odds: Odds
    hand_worth: float
    """What the points of a typical hand are worth, in the measure that ranks the moves."""


class _Entry:
    """One move's playouts so far, as a column for each field of a sample."""

    def __init__(self, move: Move, prior: Prior) -> None:
        self.move, self.prior = move, prior
        self.ends_hand = isinstance(move, Knock | GoOut)
        self.is_settled = False
        """Whether every playout has paid the same, as a dead hand does. Then no prior counts."""
        self.columns: list[list[int]] = [[] for _ in Sample._fields]

    def add(self, samples: list[Sample]) -> None:
        for column, more in zip(self.columns, zip(*samples, strict=True), strict=True):
            column += more
        payments = self.columns[_PAYMENT]
        self.is_settled = payments.count(payments[0]) == len(payments)

    def mean(self, field: int) -> float:
        return sum(self.columns[field]) / len(self.columns[field])


class _Search:
    def __init__(self, chains: int, standing: Standing | None, typical: float) -> None:
        self.chains, self.standing = chains, standing
        self.field = _MATCH if standing else _PAYMENT
        # What one unit of a prior is worth in each field.
        point = typical / 1000
        self.units = {_PAYMENT: point, _MATCH: point * standing.per_point() if standing else 0.0}

    def gap(self, entry: _Entry, other: _Entry, field: int) -> tuple[float, float]:
        """Return by how much one move beats another, and the standard error of that.

        Playouts within a chain are not independent, so the error comes from the spread between
        chains. The prior and the playouts each count by how sure they are.
        """
        if entry is other:
            return 0.0, 0.0
        gaps = list(map(operator.sub, entry.columns[field], other.columns[field]))
        count = self.chains
        sums = [sum(gaps[chain::count]) for chain in range(count)]
        total = sum(sums)
        spread = count * sum(part * part for part in sums) - total * total
        gap, variance = total / len(gaps), spread / ((count - 1) * len(gaps) * len(gaps))
        unit = self.units.get(field)
        if not unit or entry.prior.doubt is None or other.prior.doubt is None:
            return gap, math.sqrt(variance)
        if entry.is_settled or other.is_settled:
            return gap, math.sqrt(variance)
        doubt = entry.prior.doubt * unit
        trust = doubt * doubt / (doubt * doubt + variance)
        prior = (entry.prior.worth - other.prior.worth) * unit
        return prior + trust * (gap - prior), math.sqrt(trust * variance)

    def leader(self, entries: list[_Entry]) -> _Entry:
        """Return the best of some moves that have been played in the same worlds."""
        best = entries[0]
        for entry in entries[1:]:
            gap = self.gap(entry, best, self.field)[0] or self.gap(entry, best, _PAYMENT)[0]
            if gap > 0:
                best = entry
        return best

    def contenders(self, entries: list[_Entry]) -> list[_Entry]:
        """Return the moves that could still prove best, the leader first."""
        best = self.leader(entries)
        gaps = [
            (self.gap(entry, best, self.field), entry) for entry in entries if entry is not best
        ]
        return [best, *(entry for (gap, error), entry in gaps if gap + _DROP_AT * error > 0)]

    def valuations(self, entries: list[_Entry]) -> list[Valuation]:
        """Value every move, as its gap to the best of those that were played out most."""
        playing_on = [entry for entry in entries if not entry.ends_hand] or entries
        most = max(len(entry.columns[0]) for entry in playing_on)
        anchor = self.leader([entry for entry in playing_on if len(entry.columns[0]) == most])

        def value(entry: _Entry, field: int, top: float) -> float:
            if entry.ends_hand or entry.is_settled:
                return entry.mean(field)
            found = anchor.mean(field) + self.gap(entry, anchor, field)[0]
            return min(max(found, 0.0), top) if top else found

        values = {
            entry: (value(entry, _MATCH, CERTAIN), value(entry, _PAYMENT, 0)) for entry in entries
        }
        entries = sorted(entries, key=values.__getitem__, reverse=True)
        # Student's t at 97.5%, to two places.
        t = 1.96 + 2.4 / (self.chains - 1) + 3.3 / (self.chains - 1) ** 2
        return [
            Valuation(
                move=entry.move,
                points=values[entry][1],
                margin=t * self.gap(entry, entries[0], _PAYMENT)[1],
                wins=value(entry, _WON, 1),
                match_wins=values[entry][0] / CERTAIN if self.standing else None,
                match_margin=t * self.gap(entry, entries[0], _MATCH)[1] / CERTAIN,
                undercut=entry.mean(_UNDERCUT) if isinstance(entry.move, Knock) else None,
            )
            for entry in entries
        ]


def rank(
    view: View,
    *,
    seed: int,
    style: Style | None = None,
    playouts: int | None = None,
    played: Move | None = None,
    hurry: bool = False,
) -> Ranking:
    """Rank the moves of a view whose seat is to move.

    ``played`` is a move to value however poor it looks. With ``hurry`` the search stops once the
    best move is plain, which leaves the figures rougher.
    """
    has_kernel = playout_for(view) is not None
    if playouts is None:
        in_kernel = _PLAYOUTS if hurry or limit_of(view) else _LONG_PLAYOUTS
        playouts = in_kernel if has_kernel else _ENGINE_PLAYOUTS
    # A knock's worth hangs on the other hand alone, so it gets twice the deals.
    knocks = any(isinstance(move, Knock) for move in view.legal_moves())
    count = max(playouts * (1 + knocks) // _PLAYOUTS_A_CHAIN, _FEWEST_CHAINS)
    chains = sample_chains(view, style, seed, count)
    odds, typical = Odds(view, chains), typical_points(view.rules)
    standing = Standing.of(view, typical)
    deals, search = Worlds(view, chains, standing, seed), _Search(count, standing, typical)

    moves = priors(view, chains, odds)
    if not has_kernel:
        moves.setdefault(greedy_bot(view, random.Random(seed)), NO_PRIOR)
    if played is not None:
        moves.setdefault(played, NO_PRIOR)
    entries = [_Entry(move, prior) for move, prior in moves.items()]
    live, worlds, spent = entries, 0, 0
    while spent < playouts:
        # A move that ends the hand costs next to nothing, so it is tried in every world.
        costly = max(sum(not entry.ends_hand for entry in live), 2)
        more = count * max(min(playouts // _ROUNDS, playouts - spent) // (costly * count), 1)
        for entry in live:
            entry.add(deals.play(entry.move, worlds, worlds + more))
        worlds, spent = worlds + more, spent + more * costly
        if worlds < _FEWEST_WORLDS:
            continue
        contenders = search.contenders(live)
        if hurry and len(contenders) == 1 and played in (None, contenders[0].move):
            break
        playing_on = [entry for entry in live if not entry.ends_hand]
        keep = [*contenders, *([search.leader(playing_on)] if playing_on else [])]
        live = [e for e in live if e in keep or e.ends_hand or e.move == played]
    hand_worth = typical * abs(standing.per_point()) / CERTAIN if standing else typical
    return Ranking(search.valuations(entries), odds, hand_worth)
