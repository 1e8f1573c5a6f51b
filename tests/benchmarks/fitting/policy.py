"""The playout players: the best by self-play in the kernel, and the others by imitation."""

import random

import numpy as np

import rummykit as rk
from rummykit._ai.equity import MatchScore, equity_at
from rummykit._ai.playouts import Totals, code_of, playout_for, typical_points
from rummykit._ai.policy import player_with
from rummykit._ai.weights import WEIGHTS
from tests.benchmarks.fitting.common import any_scores, store

# Each weight has a rough value to start from, and a step big enough to change some decisions.
DISCARDING = {
    # A card is worth keeping for...
    "run_out": (60, 25),  # each live card that would make it a run with another unmatched card
    "set_out": (60, 25),  # the same for a set
    "pair": (60, 30),  # having any such card
    "lone": (15, 8),  # failing that, each meld that it could make with two live cards
    "hope_one_left": (8, 6),  # Those count so many sixteenths when only one card will be unmatched,
    "horizon": (4, 1.5),  # and fade over the last so many draws.
    # Against it is each point that it counts...
    "point_early": (10, 5),  # at the deal
    "point_late": (10, 8),  # after 32 turns
    "point_near": (0, 6),  # more, when two or three cards will be unmatched
    "point_one_left": (0, 10),  # more, when one will
    # And for it, each meld that the next player may make with it...
    "fear_early": (10, 8),  # at the deal
    "fear_late": (20, 15),  # after 32 turns
    "feed_set": (16, 8),  # Beside 16 for a run of unseen cards, a set of them counts this;
    "feed_half": (50, 25),  # a meld with one card that they took, this;
    "feed_sure": (100, 50),  # and one with two, this.
}
# The cost of breaking a meld for a safe discard, which is an option only on the last turn of a hand
# whose knock limit is 0.
LAST_TURN = {"break_meld": (200, 120)}
KNOCKING = {
    "swap": (6, 1.5),  # The points that a pile card which does not meld must save, to be taken.
    # The rest are in sixteenths of a point. A knock expects the other player's deadwood to be...
    "rival_lasting": (80, 25),  # this much
    "rival_dealt": (16, 4),  # plus so many sixteenths of what is left from the deal
    "rival_takes": (0, 10),  # less this for each card that they took
    "lay_offs": (0, 8),  # and for each live card that they could lay off.
    # Playing on is worth...
    "undercut_hope": (24, 8),  # so many 64ths of the undercut bonus
    "gin_hope": (100, 40),  # and so many sixteenths of a draw at the gin bonus;
    "last_turn": (0, 25),  # or this, if only the other player will draw again
    "last_card": (0, 20),  # or this, if nobody will.
    # At the score...
    "knock_wins": (100, 80),  # a knock that should win the match gains this
    "gin_wins": (0, 50),  # playing on gains this, if it takes gin to win
    "undercut_loses": (0, 40),  # and this, if an undercut would lose the match.
}
SIGNED = {"point_early", "point_near", "rival_lasting", "last_turn", "last_card", "gin_wins"}
SIGNED |= {"undercut_loses", "break_meld"}
POSITIONS, DEALS = 150, 24


def _table(family):
    more = {"race": {}, "gin_only": LAST_TURN, "expert": LAST_TURN | KNOCKING}
    return DISCARDING | more.get(family, KNOCKING)


def start_policy(family):
    return {name: start for name, (start, _) in _table(family).items()}


def _whole(weights):
    return {name: round(n if name in SIGNED else max(n, 0)) for name, n in weights.items()}


def _openings(rules, rng):
    """Yield the start of a hand at some score, with deals for it, and its match equity."""
    for _ in range(600):
        state = rk.GameState.deal(rules, seed=rng.randrange(10**6))
        scores = any_scores(rules, rng)
        view = rk.View.from_position(rules, hand=state.hand, pile=state.pile, scores=scores)
        cards, size = [card._bit for card in rk.Hand(rk.DECK) - state.pile], rules.hand_size
        deals = []
        for _ in range(4 * DEALS):
            rng.shuffle(cards)
            deals.append([sum(cards[seat * size :][:size]) for seat in range(rules.players)])
        standing = MatchScore.of(view, typical_points(rules))
        yield view, playout_for(view, standing), deals, equity_at(standing)


def _endings(hands):
    """Yield the same for positions near the end of the stock, which few openings reach."""
    for view, held in (position for hand in hands for position in hand.positions):
        if view.stock_size <= 10 and view.phase == "draw" and not view.known_stock:
            standing, deal = (
                MatchScore.of(view, typical_points(view.rules)),
                [h._mask for h in held],
            )
            yield view, playout_for(view, standing), [deal] * 4, equity_at(standing)


def fit_policy(family, games, hands, sweeps, scale):
    """Try each weight a step up and a step down in the same deals, and move by the evidence."""
    rng, table, late = random.Random(2), _table(family), []
    openings = [opening for rules in games for opening in _openings(rules, rng)]
    endings, count = list(_endings(hands)), max(round(POSITIONS * scale), 4)
    now = {name: float(start) for name, start in start_policy(family).items()}

    def players(weights):
        return {game: player_with(game.meld_rules, _whole(weights)) for game in games}

    for sweep in range(sweeps):
        rivals = players(WEIGHTS["imitation"].get(family, now))
        for name, (_, step) in table.items():
            pair = [players(now | {name: now[name] + sign * step}) for sign in (1, -1)]
            gains = []
            starts = rng.sample(openings, count) + rng.sample(endings, min(count, len(endings)))
            for view, playout, deals, equity in starts:
                rules, seat = view.rules, view.seat
                first, seed = rng.randrange(max(len(deals) - DEALS, 1)), rng.getrandbits(30)
                chosen, others = deals[first : first + DEALS], [rivals[rules]] * (rules.players - 1)
                line_ups = [[*others[:seat], tried[rules], *others[seat:]] for tried in pair]
                up, down = (
                    Totals(*playout.total(-1, chosen, seated, seed, equity)).match
                    for seated in line_ups
                )
                gains.append(up - down)
            z = sum(gains) / (np.linalg.norm(np.array(gains, float)) or 1)
            now[name] += step * np.clip(z, -3, 3) * 0.25 * (1.3 - sweep / sweeps)
            now[name] = now[name] if name in SIGNED else max(now[name], 0)
        late += [dict(now)] if sweep >= 0.6 * sweeps else []
    store("policy", family, {name: round(np.mean([each[name] for each in late])) for name in now})


def fit_imitation(family, hands, scale):
    """Move one weight at a time, while that makes more of the other player's real moves."""
    replies = [reply for hand in hands for reply in hand.replies]
    # Chances to knock are few, and decide the most, so all of them are used.
    may_knock = [any(isinstance(m, rk.Knock) for m in view.legal_moves()) for view, *_ in replies]
    cases = [
        (playout_for(view, MatchScore.of(view, 1)), [[hand._mask for hand in held]], code_of(move))
        for number, (view, held, move) in enumerate(replies)
        if may_knock[number] or number % 5 == 0
    ]

    def agreed(weights):
        players, count = [player_with(hands[0].end.rules.meld_rules, weights)] * 2, 0
        for playout, deals, move in cases:
            playout.trace = []
            playout.total(-1, deals, players, 0, None)
            made = playout.trace[0] if move > 7 else playout.trace[0] & 7  # A draw names no card.
            count += made == move
        return count

    now = start_policy(family) | {"knocks_at_once": int(family == "eager")}
    for reach in (2, 2, 1, 1, 0.5, 0.5)[: max(round(6 * scale), 1)]:
        for name, (_, step) in _table(family).items():
            tries = [_whole(now | {name: now[name] + n * reach * step}) for n in (0, 1, -1, 3, -3)]
            now = max(tries, key=agreed)
    print(f"{family}: imitates {agreed(now) / len(cases):.0%} of moves", flush=True)
    store("imitation", family, now)
