"""What a program that follows the manual can see of recorded play. The wording is left out.

A measure reads members by name, so a class may gain others, and depends on no repr.
"""

import functools
import hashlib
import json
import random
import string
from itertools import groupby
from pathlib import Path
from unittest import mock

import rummykit as rk
from more_rummy import FiveHundredRum
from rummykit.bots import expert_bot
from rummykit.env import RummyEnv

RELEASE = "0.3.0"
PROBES = ["draw", "take", "pass", "done", "knock", "out", "meld Qs Ks As", "gin 7h", "take 7h"]


@functools.cache
def pinned(name, release=RELEASE):
    return json.loads((Path(__file__).parent / release / f"{name}.json").read_text("ascii"))


def replayed(rules, seed, hands):
    """Play recorded hands. Each is its moves between commas, with a bare card for a discard."""
    match = rk.Match.start(rules, seed=seed)
    for number, moves in enumerate(hands):
        match = match.next_hand() if number else match
        for move in filter(None, moves.split(",")):
            match = match.apply(f"discard {move}" if len(move) == 2 else move)
    return match


def plain(fact):
    """Write cards, melds and moves as their text, and a hand as its cards."""
    return list(fact) if isinstance(fact, rk.Hand) else str(fact)


def lines(facts):
    return [json.dumps(fact, default=plain, sort_keys=True) for fact in facts]


def digest(facts):
    return hashlib.sha256("\n".join(lines(facts)).encode()).hexdigest()[:16]


def fields(value, names):
    return [getattr(value, name) for name in names.split()]


def first_hand(match):
    return [step for step in match.history if step.hand_number == 1]


def telling_steps(match):
    """Yield the start and the end of each hand, where the rules differ most."""
    for _, steps in groupby(match.history, lambda step: step.hand_number):
        hand = list(steps)
        yield from hand[:2] + hand[2:][-3:]


def probes(state):
    named = [f"{verb} {card}" for verb in ("knock", "out") for card in [*state.hand][:2]]
    return PROBES + named + [f"discard {card}" for card in state.taken]


def extra_of(state):
    if isinstance(state.extra, rk.GinExtra):
        return fields(state.extra, "knock_limit doubled takes_in_a_row turns")
    return state.extra.turnovers_left if isinstance(state.extra, rk.BoatHouseExtra) else None


def table_of(state):
    return [fields(laid, "meld owner laid_by") for laid in state.table]


def result_of(end):
    shown = [fields(cards, "melds laid_off unmatched deadwood") for cards in end.arrangements]
    points = [(item.seat, item.points) for item in end.items]
    return str(end.ending), end.winner, end.knocker, shown, end.payments, points


def perft(state, depth):
    moves = state.legal_moves()
    if depth == 1 or not moves:
        return max(len(moves), 1)
    return sum(perft(state.apply(move), depth - 1) for move in moves)


# Each measure takes the matches of one mix, whose seeds are 0, 1 and 2.


def move_counts(matches):
    """Count the ways on from a deal, and from shortly before the end of three hands."""
    late = [perft(first_hand(match)[-4:][0].state, 5) for match in matches]
    return [perft(rk.GameState.deal(matches[0].rules, seed=1), 6), *late]


def positions(matches):
    for match in matches:
        for _, seat, move, state in match.history:
            yield seat, move, fields(state, "phase hands pile known known_stock taken")
            yield extra_of(state), table_of(state), state.legal_moves()


def rule_ids(matches):
    for step in [*first_hand(matches[0])[:20], *telling_steps(matches[1])]:
        yield rk.explain(step.state, step.move).rule
        yield [getattr(step.state.why_illegal(text), "rule", None) for text in probes(step.state)]


def scores(matches):
    for match in matches:
        yield [result_of(end) for end in match.outcomes]
        yield fields(match, "scores totals payments winner")


def short(array):
    return str(array.dtype), hashlib.sha256(array.tobytes()).hexdigest()[:16]


def observations(matches):
    if isinstance(matches[0].rules, FiveHundredRum):  # Its own verb has no action.
        return
    env = RummyEnv(matches[0].rules)
    space = env.observation_space("player_0")["observation"]
    yield space.low.tolist(), space.high.tolist()
    for seed, match in enumerate(matches[:2]):
        env.reset(seed=seed)
        for step in [*first_hand(match), None]:
            for agent in env.possible_agents:
                yield [(key, short(row)) for key, row in sorted(env.observe(agent).items())]
            yield short(env.state())
            if step:
                yield env.action_for(step.move)
                env.step(env.action_for(step.move))
        yield sorted((agent, float(reward)) for agent, reward in env.rewards.items())


def blanks(template):
    return sorted({name for _, name, _, _ in string.Formatter().parse(template) if name})


def said(*messages):
    """Return the codes and parameters of messages. Any whose code is not pinned is passed over."""

    def wordless(data):
        if "code" not in data:
            return data
        return [data["code"], data["params"]] if data["code"] in pinned("messages") else None

    found = json.loads(json.dumps([*map(rk.to_dict, messages)]), object_hook=wordless)
    return [message for message in found if message]


def items_of(items):
    return [(item.seat, item.points, said(item.message)) for item in items]


def sheet_of(sheet):
    rows = [fields(row, "hand_number dealer ending winner points scores") for row in sheet.rows]
    figures = fields(sheet, "carried_in totals payments winner resigned")
    return rows, figures, items_of(sheet.bonuses), [sheet_of(game) for game in sheet.games]


def resignations(match):
    """Yield a match resigned by each seat, at its start and in its last hand."""
    for early in match.before(0), match.before(-1):
        yield from (early.resign(seat) for seat in range(match.rules.players))


def events(matches):
    watched = [(matches[0], 0), (matches[1], rk.SPECTATOR), (matches[2].before(3).resign(1), 1)]
    for match, viewer in watched:
        for event in match.events(viewer):
            yield fields(event, "number hand_number kind seat move"), said(*event.messages)
            yield [fields(moved, "card source target meld") for moved in event.transfers]
            yield event.outcome and (result_of(event.outcome), items_of(event.outcome.items))


def messages(matches):
    for _, seat, move, state in telling_steps(matches[2]):
        yield said(*rk.explain(state, move).messages)
        yield said(*rk.explain(state, move, viewer=rk.SPECTATOR).messages)
        errors = [
            *map(state.why_illegal, probes(state)),
            state.why_illegal(move, seat=int(seat == 0)),
        ]
        yield said(*(error.message for error in errors if error))
    for match in matches[0], *resignations(matches[0]):
        yield said(match.why_illegal("draw").message)


def views(matches):
    last = matches[0]
    for match in last, last.before(last.move_count // 2), *resignations(last):
        for viewer in 0, rk.SPECTATOR:
            view = match.view(viewer)
            yield fields(view, "pile turn dealer phase taken hand_sizes known known_stock unseen")
            yield fields(view, "stock_size scores totals winner resigned move_count hand_number")
            yield [fields(entry, "seat move cards") for entry in view.log]
            yield items_of(view.bonuses), [sheet_of(game) for game in view.games]


def rows(matches):
    for row in matches[0].move_rows():
        yield fields(row, "step hand_number turn_number seat phase move verb cards hand pile_top")
        yield fields(row, "deadwood_before deadwood_after stock_size")
    for row in matches[0].hand_rows():
        yield fields(row, "hand_number seat order dealer ending won knocked points payment")
        yield fields(row, "dealt_deadwood deadwood turns moves stock_size")


def sheets(matches):
    for match in *matches, *resignations(matches[0]):
        yield sheet_of(match.score_sheet()), [sheet_of(game) for game in match.games]


def pad_of(match):
    """Enter a match on a score pad, if its game has one."""
    if "score_counts" not in vars(type(match.rules)):
        return None
    pad, starts = rk.Scorepad.start(match.rules), {}
    for step in match.history:
        starts.setdefault(step.hand_number, step.state.pile)
    for end, pile in zip(match.outcomes, starts.values(), strict=True):
        if end.ending == "dead":
            pad = pad.add_dead()
            continue
        seat = end.winner if end.knocker is None else end.knocker
        counts = [shown.deadwood for shown in end.arrangements]
        pad = pad.add(seat, counts, upcard=next(iter(pile), None), big_gin=end.ending == "big_gin")
    return pad


def pads(matches):
    for pad in filter(None, map(pad_of, matches)):
        yield [(result_of(end), items_of(end.items)) for end in pad.outcomes]
        for stage in pad, pad.undo():
            yield stage.dealer, stage.is_over, sheet_of(stage.score_sheet())


MEASURES = [
    *(move_counts, positions, rule_ids, scores, sheets, pads),
    *(events, messages, views, rows, observations),
]


def expert_moves(match, count, playouts):
    """Ask expert_bot what it would do at a match's first steps, if it had so many playouts."""
    with mock.patch("rummykit.bots._expert._IN_KERNEL", playouts):
        return [
            str(expert_bot(match.before(number).view(step.seat), random.Random(number)))
            for number, step in enumerate(match.history[:count])
        ]
