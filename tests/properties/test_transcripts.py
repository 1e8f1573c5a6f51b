"""A transcript against the match that it was taken from."""

import pickle
import random
from itertools import combinations, islice

from hypothesis import given, settings
from hypothesis import strategies as st

import rummykit as rk
from more_rummy import FiveHundredRum, QueenCityRum, Rummy, ThreeHandedGin
from rummykit._match.stand_ins import melding_with
from tests import oracle
from tests.properties.test_matches import stages
from tests.support import any_scoring

PLUG_INS = [QueenCityRum(players=3), FiveHundredRum(), Rummy(players=4), ThreeHandedGin()]
RESHUFFLING = [rk.BoatHouseRum(players=6, reshuffle=True), rk.BoatHouseRum(players=6)]
games = any_scoring() | st.sampled_from(PLUG_INS + RESHUFFLING)
seeds = st.integers(0, 2**32)
seats = st.sets(st.integers(0, 5), max_size=2)
few = settings(max_examples=settings().max_examples // 2)


def noted(rules, seed, seen):
    """Yield a match at each stage, with a transcript kept beside it by the public calls alone."""
    game = last = None
    for match in stages(rules, seed, 90):
        state = match.state
        if match.resigned is not None:
            game = game.resign(match.resigned)
        elif last is None or match.hand_number > last.hand_number:
            hands = [hand if seat in seen else None for seat, hand in enumerate(state.hands)]
            deal = {"hands": hands, "upcard": next(iter(state.pile + state.aside), None)}
            game = game.next_hand(**deal) if game else rk.Transcript.start(rules, **deal)
        else:
            seat, move, _ = match.view(rk.SPECTATOR).log[-1]
            drawn = state.hands[seat] - last.state.hand
            game = game.apply(f"draw {drawn}" if move == rk.Draw() and seat in seen else move)
            for seat, hand in enumerate(state.hands):
                if state.known[seat] == hand:
                    game = game.show(seat, hand)
        yield (last := match), game


@given(games, seeds, seats)
def test_a_transcript_has_its_matchs_views_and_comes_back_from_every_form(rules, seed, seen):
    seen = {seat % rules.players for seat in seen}
    for match, game in noted(rules, seed, seen):
        for viewer in *seen, rk.SPECTATOR:
            ours, theirs = game.view(viewer), match.view(viewer)
            assert (ours, ours.games, ours.totals) == (theirs, theirs.games, theirs.totals)
    assert (game, game.score_sheet()) == (match.transcript(*seen), match.score_sheet())
    plug_in = {"rule_sets": [type(rules)]}
    assert rk.Transcript.from_text(game.to_text(), **plug_in) == game
    assert rk.from_json(rk.to_json(game), rk.Transcript, **plug_in) == game
    assert hash(pickle.loads(pickle.dumps(game))) == hash(game)


@few
@given(games, seeds, st.integers(0, 5))
def test_a_match_with_other_unseen_cards_has_the_same_transcript(rules, seed, seat):
    *_, match = stages(rules, seed, random.Random(seed).randrange(90))
    game = match.transcript(seat := seat % rules.players)
    codes = {message.code for event in match.events(seat) for message in event.messages}
    try:
        twin = game.sample(seed).transcript(seat)
    except rk.SetupError as error:
        assert ("did.reshuffle" in codes, "was reshuffled" in str(error)) == (True, True)  # noqa: PT017
        return
    assert "did.reshuffle" not in codes
    assert (twin, twin.to_text(), str(twin)) == (game, game.to_text(), str(game))
    assert twin.view(seat) == game.view(seat) == match.view(seat)


@few
@given(games, seeds)
def test_undo_takes_back_one_thing_at_a_time(rules, seed):
    *_, (_, game) = steps = list(islice(noted(rules, seed, {0}), 24))
    earlier = [game]
    while game != steps[0][1]:
        earlier.append(game := game.undo())
    assert {game for _, game in steps} <= set(earlier)


@given(
    seeds, st.sampled_from(oracle.KINDS), st.integers(0, 6), st.integers(1, 4), st.integers(0, 12)
)
def test_stand_ins_that_meld_are_found_whenever_there_are_any(seed, runs, known, count, limit):
    pool = [card for card in rk.shuffled(seed) if (card.rank + seed) % 13 < 5][: known + 8]
    held, unseen = rk.Hand(pool[:known]), rk.Hand(pool[known:])

    def fits(cards):
        return oracle.deadwood(oracle.texts(held | cards), oracle.values(1), runs) <= limit

    found = melding_with(held, [(unseen, count)], limit, rk.MeldRules(runs=runs))
    if found is None:
        assert not any(map(fits, combinations(unseen, count)))
    else:
        assert (len(found), found <= unseen, fits(found)) == (count, True, True)
