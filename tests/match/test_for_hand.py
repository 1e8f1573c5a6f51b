"""Rules that change from hand to hand, and the standing that the match's hooks are given."""

import pickle

import attrs
import pytest

import rummykit as rk
from more_rummy import QueenCityRum
from rummykit import extend as rx
from rummykit.bots import greedy_bot, play
from rummykit.testing import CheckError, check_rule_set
from tests.games.test_gin import FOUR
from tests.support import JUNK_73, moves, stacked


@attrs.frozen(kw_only=True)
class Growing(rk.Gin):
    """Three cards in the first hand, and one more in each of the next."""

    game_id = "growing"
    score_counts = rk.Gin.score_counts

    def for_hand(self, standing):
        return attrs.evolve(self, hand_size=min(3 + standing.hand_number, 15))


@attrs.frozen(kw_only=True)
class Retiring(QueenCityRum):
    """A seat that has 20 points leaves the table, while two are left to play."""

    game_id = "retiring"
    check_position = rk.RuleSet.check_position
    retired: tuple[int, ...] = ()

    def for_hand(self, standing):
        rich = [seat for seat, score in enumerate(standing.scores) if score >= 20]
        return attrs.evolve(self, retired=tuple(rich[: self.players - 2]))

    def cards_dealt(self, seat, dealer):
        return 0 if seat in self.retired else self.hand_size


GAMES = [Growing(hands_to_play=4), Retiring(players=4, target=1000)]


def played(rules):
    return play(rules, [greedy_bot] * rules.players, seed=1, hands=3)


def first_positions(match):
    return [*{step.hand_number: step.state for step in reversed(match.history)}.values()][::-1]


def test_each_hand_is_dealt_by_its_own_rules_and_the_match_keeps_those_given():
    match = played(GAMES[0])
    assert [len(state.hand) for state in first_positions(match)] == [3, 4, 5]
    assert (match.rules, match.state.rules.hand_size) == (GAMES[0], 5)


def test_a_seat_that_has_left_is_dealt_nothing_and_has_no_turn():
    match = played(GAMES[1])
    winner = match.outcomes[0].winner
    assert match.outcomes[0].points[winner] >= 20
    assert not first_positions(match)[1].hands[winner]
    assert winner not in {step.seat for step in match.history if step.hand_number == 2}


@pytest.mark.parametrize("rules", GAMES)
def test_such_a_game_passes_the_checker(rules):
    check_rule_set(rules, hands=3)


@pytest.mark.parametrize("rules", GAMES)
def test_such_a_game_survives_saving_and_undo(rules):
    match, known = played(rules), {"rule_sets": [type(rules)]}
    for value in match, match.state, match.view(0), match.transcript(0):
        assert rk.from_json(rk.to_json(value), type(value), **known) == value
    back = match
    while back.hand_number > 1:
        back = back.undo()
    assert back.state.rules == first_positions(match)[0].rules
    assert back.next_hand().state == first_positions(match)[1]


@attrs.frozen(kw_only=True)
class StuckLater(Growing):
    game_id = "stuck_later"

    def legal_moves(self, state):
        return () if len(state.hand) == 5 else super().legal_moves(state)


def test_the_checker_reaches_a_fault_in_a_later_round():
    with pytest.raises(CheckError, match="next_hand") as caught:
        check_rule_set(StuckLater(), hands=2)
    assert caught.value.moves.count("deal") == 1


def test_a_pad_scores_each_hand_by_its_own_rules():
    pad = rk.Scorepad.start(Growing())
    with pytest.raises(rk.SetupError, match="3 cards cannot count 38"):
        pad.add(0, [1, 38])
    assert pad.add_dead().add(0, [1, 38]).scores == (37, 0)


def test_the_number_of_players_cannot_change():
    @attrs.frozen(kw_only=True)
    class Crowded(rk.BoatHouseRum):
        def for_hand(self, standing):
            return attrs.evolve(self, players=3)

    with pytest.raises(rk.SetupError, match="deal a seat no cards instead"):
        rk.Match.start(Crowded())


@attrs.frozen(kw_only=True)
class Watched(rk.Gin):
    game_id = "watched"
    score_counts = rk.Gin.score_counts

    def match_payments(self, standing):
        SHOWN.append(standing)
        return super().match_payments(standing)


SHOWN = []


def test_a_match_a_pad_and_a_transcript_show_the_same_standing():
    rules = Watched(target=60, game_bonus=100)
    match = rk.Match.start(rules, deck=stacked(FOUR, JUNK_73, then="Ks Kc"))
    match = moves(match, "draw, knock Kc")
    for kept in match, match.transcript(0), rk.Scorepad.start(rules).add(0, [4, 73]):
        assert kept.payments == (169, -169)
        last = SHOWN[-1]
        assert (last.hand_number, last.scores, last.totals) == (1, (69, 0), (169, 0))
        assert (last.winner, last.is_over, last.hand_payments) == (0, True, (69, -69))
        assert [outcome.ending for outcome in last.outcomes] == ["knock"]
        assert hash(pickle.loads(pickle.dumps(last))) == hash(last)
        assert repr(last).endswith("hand 1, scores (69, 0), won by seat 0>")


def test_a_standing_leaves_out_the_hand_in_play():
    match = rk.Match.start(Watched(), seed=1).apply("draw")
    assert match.payments == (0, 0)
    assert (SHOWN[-1].hand_number, SHOWN[-1].outcomes) == (0, ())


@pytest.mark.parametrize(
    ("end", "scores", "winner"),
    [
        (rx.MatchEnd(pool=101), (101, 100, 150), 1),
        (rx.MatchEnd(pool=101), (101, 100, 0), None),
        (rx.MatchEnd(target=50), (50, 50, 0), None),
        (rx.MatchEnd(target=50), (50, 51, 0), 1),
        (rx.MatchEnd(), (10**6, 0, 0), None),
    ],
)
def test_a_match_ends_as_its_match_end_says(end, scores, winner):
    game = attrs.make_class("Game", {}, (QueenCityRum,), frozen=True, class_body={"match_end": end})
    assert game(players=3).match_winner(scores, ()) == winner
