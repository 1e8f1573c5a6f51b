"""Whole matches: their events, views, plain data and score."""

import itertools
import json
import random
from collections import Counter

import jsonschema
from hypothesis import given, settings
from hypothesis import strategies as st

import rummykit as rk
from more_rummy import FiveHundredRum, QueenCityRum, Rummy, ThreeHandedGin
from rummykit.bots import greedy_bot, play
from rummykit.testing._wander import wander
from tests.properties.referee import settle
from tests.released.games import PLUG_INS, LuckyDeal
from tests.support import any_scoring

seeds = st.integers(0, 2**32)
games = any_scoring() | st.sampled_from(
    [QueenCityRum(players=3), FiveHundredRum(), LuckyDeal(), Rummy(players=6), ThreeHandedGin()]
)
few = settings(max_examples=settings().max_examples // 2)
SCHEMAS = {}


def stages(rules, seed, length):
    """Yield a match after each deal and move, and sometimes a resignation."""
    rng = random.Random(seed)
    yield (match := rk.Match.start(rules, seed=seed))
    while not match.is_over and match.move_count < length:
        move = None if match.needs_deal else wander(match.state, rng, 0.85)
        yield (match := match.apply(move) if move else match.next_hand())
    if not match.is_over and seed % 2:
        yield match.resign(rng.randrange(rules.players))


def viewers(rules):
    return [rk.SPECTATOR, *range(rules.players)]


class Screen:
    """A client that knows nothing but its events. None is a card face down."""

    def fold(self, event, players):
        if event.kind == "deal":
            self.at = {"stock": [None] * 52, "pile": [], "table": [], "aside": []}
            self.at |= {seat: [] for seat in range(players)}
        for move in event.transfers:
            source = self.at[move.source]
            if (move.card, move.source, move.target) == (None, "pile", "stock"):
                source.pop()  # It is shuffled in.
            elif move.source in ("stock", "pile"):
                assert source.pop() in (move.card, None)
            else:
                source.remove(move.card if move.card in source else None)
            self.at[move.target].append(move.card)
            assert (move.target == "table") == (move.meld is not None and move.card in move.meld)

    def check(self, view):
        assert (tuple(self.at["pile"]), tuple(self.at["aside"])) == (view.pile, view.aside)
        assert self.at["stock"][::-1] == (list(view.known_stock) or [None] * view.stock_size)
        assert set(self.at["table"]) == {card for shown in view.table for card in shown.meld}
        for seat, size in enumerate(view.hand_sizes):
            seen = view.hand if seat == getattr(view, "seat", None) else view.known[seat]
            assert Counter(self.at[seat]) == Counter([*seen, *[None] * (size - len(seen))])


@few
@given(games, seeds, st.integers(0, 6))
def test_folding_the_events_puts_every_card_where_the_view_has_it(rules, seed, place):
    viewer, screen, had = viewers(rules)[place % (rules.players + 1)], Screen(), []
    for match in stages(rules, seed, 120):
        [event] = match.events(viewer, since=len(had))
        assert (event.number, event.hand_number) == (len(had), match.hand_number)
        assert event.outcome == (None if event.kind == "resign" else match.state.outcome)
        had.append(event)
        screen.fold(event, rules.players)
        screen.check(match.view(viewer))
    assert match.events(viewer) == tuple(had)
    assert match.events(viewer, since=len(had)) == ()


@given(games, seeds, st.integers(0, 6), st.integers(0, 40))
def test_moving_hidden_cards_changes_no_event_message_or_view(rules, seed, place, length):
    viewer, rng = viewers(rules)[place % (rules.players + 1)], random.Random(seed)
    live = [m for m in stages(rules, seed, length) if m.hand_number == 1 and not m.state.is_over]
    if not live:
        return
    match, seen = live[-1], set()
    for state in (stage.state for stage in live):  # Watched here, not asked of the library.
        seen |= {*state.pile, *state.aside, *(card for shown in state.table for card in shown.meld)}
        seen |= set(() if viewer is rk.SPECTATOR else state.hands[viewer])
        seen |= set(state.hand if state.phase == "knocker_melds" else ())
    hidden = [card for card in rk.DECK if card not in seen]
    swap = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))
    twin = rk.Match.start(
        rules, seed=seed, deck=[swap.get(card, card) for card in rk.shuffled(seed)]
    )
    if twin.state.is_over:
        return
    for step in match.history:
        twin = twin.apply(step.move)
    twin = twin if match.resigned is None else twin.resign(match.resigned)
    told = [[*map(rk.to_dict, m.events(viewer)), rk.to_dict(m.view(viewer))] for m in (match, twin)]
    assert told[0] == told[1]


def fits_its_schema_and_loads(value):
    cls, data = type(value), rk.to_dict(value)
    if cls not in SCHEMAS:
        jsonschema.Draft202012Validator.check_schema(rk.json_schema(cls))
        SCHEMAS[cls] = jsonschema.Draft202012Validator(rk.json_schema(cls))
    assert json.loads(json.dumps(data)) == data
    SCHEMAS[cls].validate(data)
    loaded = rk.from_dict(data, cls, rule_sets=[*PLUG_INS, Rummy, ThreeHandedGin])
    assert (loaded, rk.to_dict(loaded)) == (value, data)


@few
@given(games, seeds, st.integers(1, 150))
def test_all_plain_data_fits_its_schema_and_loads_again(rules, seed, length):
    *_, match = stages(rules, seed, length)
    values = [rules, match, match.state, match.score_sheet(), match.view(0), match.state.view(1)]
    values += [match.view(rk.SPECTATOR), *match.outcomes[-1:], *match.events(0)[-2:]]
    values += [match.why_illegal("meld Ks As 2s 3s 4s 5s").message, rk.arrange(match.state.hand)]
    values += [rk.explain(step.state, step.move) for step in match.history[-1:]]
    for value in values:
        fits_its_schema_and_loads(value)


@few
@given(games, seeds)
def test_going_back_gives_the_match_as_it_stood(rules, seed):
    path = list(stages(rules, seed, 80))
    for earlier, later in zip(path[-12:], path[-12:][1:], strict=False):
        assert (later.undo(), later.undo().games) == (earlier, earlier.games)
    last = path[-1]
    moved_from = [a for a, b in itertools.pairwise(path) if b.move_count > a.move_count]
    for index in range(0, last.move_count, 7):
        assert last.before(index) == last.before(index - last.move_count) == moved_from[index]


@few
@given(games, seeds, st.integers(0, 80))
def test_a_view_refuses_what_its_match_does_and_has_its_score(rules, seed, length):
    *_, match = stages(rules, seed, length)
    for seat in range(rules.players):
        view = match.view(seat)
        for text in "draw", "take", "knock 7h", "discard Kc", "out", "done", "gin Kc", "nonsense":
            mine, true = view.why_illegal(text), match.why_illegal(text, seat=seat)
            assert (mine and (mine.rule, mine.message)) == (true and (true.rule, true.message))
        for name in "hand_number", "totals", "bonuses", "games", "resigned", "winner":
            assert getattr(view, name) == getattr(match, name)


@settings(max_examples=settings().max_examples * 4)
@given(st.booleans(), st.sampled_from(["none", "bonus", "double", "total"]), seeds)
def test_gins_totals_are_those_of_the_referee(hollywood, shutout, seed):
    rng = random.Random(seed)
    flags = {name: rng.random() < 0.6 for name in ("boxes_count", "boxes_double", "spades_double")}
    rules = rk.Gin(
        **flags,
        box_bonus=25,
        game_bonus=100,
        gin_boxes=2,
        undercut_boxes=1,
        shutout=shutout,
        hollywood=hollywood,
        last_game_doubles=hollywood and rng.random() < 0.6,
    )
    # The winner's and the loser's deadwood, and the points that those give.
    ways = {"knock": (3, 20, 17), "gin": (0, 9, 34), "undercut": (2, 8, 31)}
    hands = [(rng.randrange(2), rng.choice([*ways]), rng.choice(["Ks", "Kh"])) for _ in range(40)]
    count, totals = settle(
        rules,
        [(s, way, ways[way][2], flags["spades_double"] and up == "Ks") for s, way, up in hands],
    )
    pad = rk.Scorepad.start(rules)
    for seat, way, upcard in hands[:count]:
        counts = [ways[way][other != seat] for other in (0, 1)]
        pad = pad.add(1 - seat if way == "undercut" else seat, counts, upcard=upcard)
    assert (pad.is_over, pad.totals, pad.payments[0]) == (True, totals, totals[0] - totals[1])


@settings(max_examples=settings().max_examples * 2)
@given(any_scoring(), seeds)
def test_a_pad_given_only_the_counts_keeps_the_same_score(rules, seed):
    match = play(rules, [greedy_bot] * rules.players, seed=seed, hands=9)
    piles = {
        step.hand_number: step.state.pile + step.state.aside for step in reversed(match.history)
    }
    pad = rk.Scorepad.start(rules)
    for number, outcome in enumerate(match.outcomes, 1):
        if outcome.ending == "dead":
            pad = pad.add_dead()
            continue
        pad = pad.add(
            outcome.winner if outcome.knocker is None else outcome.knocker,
            [shown.deadwood for shown in outcome.arrangements],
            upcard=next(iter(piles[number]), None),
            big_gin=outcome.ending == "big_gin",
        )
    assert (pad.score_sheet(), pad.games) == (match.score_sheet(), match.games)
    assert (pad.totals, pad.payments, pad.winner) == (match.totals, match.payments, match.winner)
    assert sum(pad.payments) == 0
    fits_its_schema_and_loads(pad)
