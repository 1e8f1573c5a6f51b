"""Play as it was in 0.1.0. The figures in play.json came from that release, and never change."""

import hashlib
import json
import random
from pathlib import Path

import attrs
import pytest

import rummykit as rk
from rummykit.bots import careful_bot, greedy_bot, play, random_bot
from rummykit.env import RummyEnv
from tests.released.games import MIXES

PROBES = ["draw", "take", "pass", "done", "knock", "out", "meld Qs Ks As", "gin 7h", "take 7h"]


def perft(state, depth):
    moves = state.legal_moves()
    if depth == 1 or not moves:
        return max(len(moves), 1)
    return sum(perft(state.apply(move), depth - 1) for move in moves)


def move_counts(rules):
    """Count the ways on from a deal, and from shortly before the end of three hands."""
    hands = [play(rules, [unsteady_bot] * rules.players, seed=n, hands=1) for n in range(3)]
    late = [perft(match.history[-4:][0].state, 5) for match in hands]
    return [perft(rk.GameState.deal(rules, seed=1), 6), *late]


def digest(facts):
    return hashlib.sha256(repr(list(facts)).encode()).hexdigest()[:16]


def unsteady_bot(view, rng):
    return (random_bot if rng.random() < 0.2 else greedy_bot)(view, rng)


def facts_of(match):
    """Yield all that a program may rely on, which leaves out the wording."""
    for _, seat, move, state in match.history:
        extra = attrs.astuple(state.extra) if attrs.has(type(state.extra)) else state.extra
        yield seat, move, state.phase, state.hands, state.pile, state.known, state.taken, extra
        yield state.legal_moves(), rk.explain(state, move).rule
        named = [f"{verb} {card}" for verb in ("knock", "out") for card in [*state.hand][:2]]
        kept = [f"discard {card}" for card in state.taken]
        yield [getattr(state.why_illegal(text), "rule", None) for text in PROBES + named + kept]
    for end in match.outcomes:
        yield str(end.ending), end.winner, end.knocker, end.arrangements, end.payments
        yield [(item.seat, item.points) for item in end.items]
    yield match.scores, match.totals, match.payments, match.winner
    yield [(row.hand_number, row.dealer, row.scores) for row in match.score_sheet().rows]


def seeded_play(rules):
    matches = (play(rules, [unsteady_bot] * rules.players, seed=n, hands=8) for n in range(3))
    return digest(fact for match in matches for fact in facts_of(match))


def careful_play(rules):
    match = play(rules, [careful_bot] * rules.players, seed=1, hands=3)
    return digest(step.move for step in match.history)


def observations(rules):
    if not isinstance(rules, rk.Gin | rk.StraightGin | rk.BoatHouseRum):
        return None
    env, rng = RummyEnv(rules), random.Random(1)
    facts = [env.observation_space("player_0")["observation"].high.tolist()]
    for seed in range(3):
        env.reset(seed=seed)
        for _ in env.agent_iter():
            for agent in env.possible_agents:
                facts += [(key, row.tobytes()) for key, row in sorted(env.observe(agent).items())]
            view = env.game_state.view(env.game_state.turn)
            env.step(None if view.is_over else env.action_for(unsteady_bot(view, rng)))
    return digest(facts)


MEASURES = [move_counts, seeded_play, careful_play, observations]


@pytest.mark.parametrize("measure", MEASURES, ids=lambda measure: measure.__name__)
@pytest.mark.parametrize("mix", MIXES)
def test_a_game_goes_as_it_did_when_released(mix, measure):
    pinned = json.loads(Path(__file__).with_name("play.json").read_text(encoding="ascii"))
    assert measure(MIXES[mix]) == pinned[mix][measure.__name__]


def test_the_phases_and_extras_that_trained_agents_see_stay_in_order():
    shared = ("draw", "discard", "offer", "first_draw")
    assert rk.StraightGin.phases == shared
    assert rk.Gin.phases == (*shared, "last_discard", "knocker_melds", "defender_melds")
    assert rk.BoatHouseRum.phases == ("draw", "second_card", "discard")
    assert [*attrs.fields_dict(rk.GinExtra)] == [
        "knock_limit",
        "doubled",
        "takes_in_a_row",
        "turns",
    ]
    assert [*attrs.fields_dict(rk.BoatHouseExtra)] == ["turnovers_left"]
