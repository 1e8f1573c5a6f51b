"""The search: play each move out in the same deals, and spend most on those still in doubt."""

from __future__ import annotations

import math
import operator
import random
from collections.abc import Sequence
from typing import NamedTuple

from rummykit._ai.belief import Odds, believe
from rummykit._ai.equity import CERTAIN, MatchScore
from rummykit._ai.playouts import Totals, Worlds, playout_for, typical_points
from rummykit._ai.policy import Style, family_of
from rummykit._ai.prior import NO_PRIOR, Prior, priors
from rummykit._ai.rival import rivals_of
from rummykit._ai.simple_bots import greedy_bot
from rummykit._hand.moves import GoOut, Knock, Move
from rummykit._hand.view import View

_ROUNDS = 8
_PLAYOUTS_A_CHAIN = 250
_FEWEST_CHAINS, _FEWEST_DEALS = 8, 48
# A move is dropped once it trails by this many standard errors.
_DROP_AT = 2.0

_PAYMENT, _MATCH, _WON, _WINNINGS, _DEAD, _UNDERCUT = range(len(Totals._fields))


class Valuation(NamedTuple):
    """What a move is worth. The margins are 95% ones, on the gap to the best move."""

    move: Move
    points: float
    margin: float
    wins: float
    dead: float
    points_if_won: float
    match_wins: float | None
    match_margin: float
    undercut: float | None

    def gap_to(self, best: Valuation) -> tuple[float, float, bool]:
        """Return how far this trails, that gap's margin, and whether it is a chance of the match.

        Where the match does not tell two moves apart, the gap is in points.
        """
        if self.match_wins is None or best.match_wins is None or self.match_wins == best.match_wins:
            return best.points - self.points, self.margin, False
        return best.match_wins - self.match_wins, self.match_margin, True


class Ranking(NamedTuple):
    """The moves, best first, with the odds and the match score that the search used."""

    valuations: list[Valuation]
    odds: Odds
    standing: MatchScore | None
    is_counted: bool
    """Whether knocks were scored against every hand that is possible."""

    def value_of(self, move: Move) -> Valuation:
        """Return the valuation of a move that was ranked."""
        return next(valued for valued in self.valuations if valued.move == move)


class _Entry:
    """One move, and the running totals of its playouts after each round, by field and chain."""

    def __init__(self, move: Move, prior: Prior) -> None:
        self.move, self.prior = move, prior
        self.ends_hand = isinstance(move, Knock | GoOut)
        self.rounds: list[list[Sequence[float]]] = []
        self.playouts = 0
        self.exact: Totals | None = None

    def add(self, by_chain: list[Sequence[float]], playouts: int) -> None:
        totals: list[Sequence[float]] = list(zip(*by_chain, strict=True))
        if self.rounds:
            pairs = zip(self.rounds[-1], totals, strict=True)
            totals = [list(map(operator.add, *pair)) for pair in pairs]
        self.rounds.append(totals)
        self.playouts += playouts

    def mean(self, field: int) -> float:
        return self.exact[field] if self.exact else sum(self.rounds[-1][field]) / self.playouts

    @property
    def always_dies(self) -> bool:
        return self.mean(_DEAD) == 1


class _Search:
    def __init__(self, chains: int, standing: MatchScore | None, typical: float) -> None:
        self.chains, self.standing = chains, standing
        self.for_match = standing is not None and not standing.is_decided()
        # What one unit of a prior is worth in each field.
        point = typical / 1000
        self.units = {_PAYMENT: point, _MATCH: point * standing.per_point() if standing else 0.0}

    def gap(self, entry: _Entry, other: _Entry, field: int) -> tuple[float, float]:
        """Return by how much one move beats another, and the standard error of that.

        Playouts within a chain are not independent, so the error comes from the spread between
        chains. The prior and the playouts each count by how sure they are.
        """
        if entry is other or all(each.exact or each.always_dies for each in (entry, other)):
            return entry.mean(field) - other.mean(field), 0.0
        last, count = min(len(entry.rounds), len(other.rounds)) - 1, self.chains
        playouts = min(entry.playouts, other.playouts)
        sums = list(map(operator.sub, entry.rounds[last][field], other.rounds[last][field]))
        total = sum(sums)
        spread = count * sum(map(operator.mul, sums, sums)) - total * total
        gap, variance = total / playouts, spread / ((count - 1) * playouts * playouts)
        unit = self.units.get(field)
        if not unit or entry.prior.variance is None or other.prior.variance is None:
            return gap, math.sqrt(variance)
        if entry.always_dies or other.always_dies:
            return gap, math.sqrt(variance)
        doubt = entry.prior.variance * unit * unit
        trust = doubt / (doubt + variance)
        prior = (entry.prior.worth - other.prior.worth) * unit
        return prior + trust * (gap - prior), math.sqrt(trust * variance)

    def lead(self, entry: _Entry, other: _Entry) -> tuple[float, float]:
        """Return the gap in the chance of the match or, where there is none, in points."""
        if self.for_match and any(found := self.gap(entry, other, _MATCH)):
            return found
        return self.gap(entry, other, _PAYMENT)

    def leader(self, entries: list[_Entry]) -> _Entry:
        """Return the best of some moves that have been played in the same deals."""
        best = entries[0]
        for entry in entries[1:]:
            if self.lead(entry, best)[0] > 0:
                best = entry
        return best

    def contenders(self, entries: list[_Entry]) -> list[_Entry]:
        """Return the moves that could still prove best, the leader first."""
        best = self.leader(entries)
        gaps = [(self.lead(entry, best), entry) for entry in entries if entry is not best]
        return [best, *(entry for (gap, error), entry in gaps if gap + _DROP_AT * error > 0)]

    def valuations(self, entries: list[_Entry]) -> list[Valuation]:
        """Value every move, as its gap to the best of those that were played out most."""
        playing_on = [entry for entry in entries if not entry.ends_hand] or entries
        most = max(entry.playouts for entry in playing_on)
        anchor = self.leader([entry for entry in playing_on if entry.playouts == most])

        def value(entry: _Entry, field: int, top: float | None = None) -> float:
            if entry.ends_hand or entry.always_dies:
                return entry.mean(field)
            found = anchor.mean(field) + self.gap(entry, anchor, field)[0]
            return found if top is None else min(max(found, 0.0), top)

        def order(entry: _Entry) -> tuple[float, float]:
            # Playing on never makes an open match certain, though no playout happened to lose it.
            top = CERTAIN - (self.for_match and not entry.ends_hand)
            return value(entry, _MATCH, top), value(entry, _PAYMENT)

        ranked = sorted(((order(e), e) for e in entries), key=operator.itemgetter(0), reverse=True)
        best = ranked[0][1]
        # Student's t at 97.5%, to two places.
        t = 1.96 + 2.4 / (self.chains - 1) + 3.3 / (self.chains - 1) ** 2
        return [
            Valuation(
                move=entry.move,
                points=points,
                margin=t * self.gap(entry, best, _PAYMENT)[1],
                wins=(wins := value(entry, _WON, 1.0)),
                dead=value(entry, _DEAD, 1 - wins),
                points_if_won=entry.mean(_WINNINGS) / (entry.mean(_WON) or 1),
                match_wins=match / CERTAIN if self.standing else None,
                match_margin=t * self.gap(entry, best, _MATCH)[1] / CERTAIN,
                undercut=entry.mean(_UNDERCUT) if isinstance(entry.move, Knock) else None,
            )
            for (match, points), entry in ranked
        ]


def usual_playouts(view: View) -> int:
    """Return the default number of playouts, which takes plain Python about a second."""
    if playout_for(view) is None:
        return 300
    return 1000 if family_of(view) == "race" else 2000


def rank(
    view: View,
    *,
    seed: int,
    playouts: int,
    style: Style | None = None,
    played: Move | None = None,
    only: Sequence[Move] = (),
    hurry: bool = False,
) -> Ranking:
    """Rank the moves of a view whose seat is to move, or ``only`` some of them.

    ``played`` is a move to value however poor it looks. With ``hurry`` the search stops once the
    best move is plain, which leaves the figures rougher.
    """
    # A knock's worth hangs on the other hand alone, so it gets twice the deals.
    knocks = any(isinstance(move, Knock) for move in view.legal_moves())
    count = max(playouts * (1 + knocks) // _PLAYOUTS_A_CHAIN, _FEWEST_CHAINS)
    belief, typical = believe(view, rivals_of(view, style), seed, count), typical_points(view.rules)
    odds, standing = Odds(view, belief.chains), MatchScore.of(view, typical)
    worlds, search = Worlds(view, belief, standing, seed), _Search(count, standing, typical)

    moves = priors(view, belief.chains, odds)
    if not worlds.in_kernel:
        moves.setdefault(greedy_bot(view, random.Random(seed)), NO_PRIOR)
    if played is not None:
        moves.setdefault(played, NO_PRIOR)
    entries = [_Entry(move, moves.get(move, NO_PRIOR)) for move in only or moves]
    live, done, spent = entries, 0, 0
    while spent < playouts:
        # A move that ends the hand costs next to nothing, so it is tried in every deal.
        costly = max(sum(not entry.ends_hand for entry in live), 2)
        more = max(min(playouts // _ROUNDS, playouts - spent) // (costly * count), 1)
        for entry in live:
            entry.add(worlds.play(entry.move, done, done + more), more * count)
        done, spent = done + more, spent + more * count * costly
        if done * count < _FEWEST_DEALS:
            continue
        contenders = search.contenders(live)
        if hurry and len(contenders) == 1 and played in (None, contenders[0].move):
            break
        playing_on = [entry for entry in live if not entry.ends_hand]
        keep = [*contenders, *([search.leader(playing_on)] if playing_on else [])]
        live = [e for e in live if e in keep or e.ends_hand or e.move == played]
    for entry in entries:
        entry.exact = worlds.count_out(entry.move) if entry.ends_hand else None
    return Ranking(search.valuations(entries), odds, standing, any(e.exact for e in entries))
