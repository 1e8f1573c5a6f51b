"""Awkward things that a program written for 0.1.0 may do."""

import functools
import pickle
from typing import ClassVar

import attrs
import pytest

import rummykit as rk
from rummykit import extend as rx
from rummykit.bots import greedy_bot, play


def reloaded(value):
    return rk.from_json(rk.to_json(value), type(value), rule_sets=[type(value.rules)])


def one_hand(rules):
    return play(rules, [greedy_bot] * 2, seed=1, hands=1)


class Prizes:
    undercut_boxes = "none"


@attrs.frozen(kw_only=True)
class OwnMembers(Prizes, rk.Gin):
    game_id = "own_members"
    templates: ClassVar = {"greeting": "Hello"}
    gin_boxes = 2
    hands_to_play: ClassVar[int] = 1

    @property
    def boxes_count(self):
        return self.box_bonus // 5

    @classmethod
    def hollywood(cls):
        return cls(box_bonus=25)


@attrs.frozen(kw_only=True)
class Grandchild(OwnMembers):
    game_id = "grandchild"


@pytest.mark.parametrize("cls", [OwnMembers, Grandchild])
def test_a_member_with_a_name_that_the_library_has_since_taken_is_kept(cls):
    rules = pickle.loads(pickle.dumps(cls.hollywood()))
    own = rules.gin_boxes, rules.hands_to_play, rules.boxes_count, rules.undercut_boxes
    assert own == (2, 1, 5, "none")
    match = one_hand(rules)
    assert (match.scores, match.is_over) == (one_hand(rk.Gin()).scores, False)
    assert reloaded(match) == match


@pytest.mark.parametrize("base", [rk.Gin, rk.StraightGin, rk.BoatHouseRum])
def test_a_subclass_needs_no_slots(base):
    @attrs.frozen(kw_only=True, slots=False)
    class Loose(base):
        pass

    assert one_hand(Loose()).scores == one_hand(base()).scores


def test_match_winner_may_be_the_plain_one_or_a_wrapper():
    @attrs.frozen(kw_only=True)
    class TiesPlayOn(rk.Gin):
        match_winner = rx.RuleSet.match_winner

    @attrs.frozen(kw_only=True)
    class Endless(rk.Gin):
        @functools.wraps(rk.Gin.match_winner)
        def match_winner(self, scores, outcomes):
            return None

    assert not rk.Match.start(TiesPlayOn(), scores=[100, 100]).is_over
    assert not one_hand(Endless(target=1)).is_over


def test_an_error_may_be_given_a_message_attribute():
    error = rk.IllegalMoveError("No.", "play.turn")
    error.message = "Mine."
    assert (error.message, str(error)) == ("Mine.", "No.")


@attrs.frozen(kw_only=True)
class CashOut(rk.Gin):
    """It settles at any time, on the cards as they stand."""

    game_id = "cash_out"
    in_dollars: bool = rx.option(False)

    def match_payments(self, match):
        first, second = (rk.deadwood(hand) for hand in match.state.hands)
        lead = (second - first) / 4 if self.in_dollars else second - first
        return lead, -lead


def test_payments_that_look_at_the_cards_tell_a_view_nothing():
    assert rk.Match.start(CashOut(), seed=1).view(0).games[0].payments == (0, 0)
    done = one_hand(CashOut())
    assert done.next_hand().view(0).games[0].payments == done.payments != done.next_hand().payments


def test_payments_in_fractions_leave_views_loadable():
    view = one_hand(CashOut(in_dollars=True)).view(0)
    assert (view.games, reloaded(view)) == (None, view)
