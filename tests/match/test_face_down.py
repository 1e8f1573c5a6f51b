"""An unseen hand's last card goes face down, as it does at a table."""

import re

import pytest

import rummykit as rk
from rummykit import coach, display
from rummykit.bots import greedy_bot, play

ANN = "As 2s 3s 7c 7d 7h 9d Td Jd 4h"  # 4 deadwood.
KNOCK = "5c 5d 5h 8s 9s Ts 2h 3c 2d Ac"  # 8.
GIN = "5c 5d 5h 8s 9s Ts Js Qc Qh Qs"
NINE = "5c 5d 5h 8s 9s Ts Js Qc Qh"


def noted(*lines, game="gin", hand=ANN):
    start = f"game: {game}\nplayers: Ann, Bo\ndealer: Ann\nAnn: holds {hand}\nupcard: Kc"
    return rk.Transcript.from_text("\n".join([start, *lines]))


@pytest.mark.parametrize(
    "turn",
    ["knock ?", "knocks face down", "discards face down and knocks", "discard ?\nBo: knock"],
)
def test_a_face_down_knock_is_scored_by_the_cards_shown(turn):
    game = noted(f"Bo: draw, {turn}", f"Bo: shows {KNOCK}")
    assert game == noted("Bo: draw, knock", f"Bo: shows {KNOCK}")
    assert (game.scores, game.outcomes[0].ending) == ((25 + 8 - 4, 0), "undercut")


@pytest.mark.parametrize(
    ("lines", "ending", "points", "held"),
    [
        (["Bo: draw, knock", "points: Bo 2"], "knock", 2, 10),
        (["Bo: draw, gin", "points: Bo 29"], "gin", 29, 10),
        (["Bo: draw, gin", f"Bo: shows {GIN}"], "gin", 25 + 4, 10),
        (["Bo: draw, gin", f"Bo: shows {GIN} 5s"], "big_gin", 31 + 4, 11),
        (["Bo: draw, knock", "points: Bo 35 big gin"], "big_gin", 35, 11),
        (["Bo: draw, knock", "points: Bo 35"], "big_gin", 35, 11),
        (["Bo: draw, knock", "points: Bo 35", f"Bo: shows {GIN} 5s"], "big_gin", 35, 11),
        (["Bo: draw, big gin", "points: Bo 40"], "big_gin", 40, 11),
    ],
)
def test_it_is_big_gin_only_if_something_says_so(lines, ending, points, held):
    game = noted(*lines, game="gin, big gin bonus 31")
    assert (game.outcomes[0].ending, game.scores) == (ending, (0, points))
    assert game.view("Ann").hand_sizes == (10, held)
    assert rk.Transcript.from_text(game.to_text()) == game
    assert rk.from_json(rk.to_json(game), rk.Transcript).outcomes == game.outcomes


@pytest.mark.parametrize(("shown", "held"), [(GIN, 10), (f"{GIN} 5s", 11)])
def test_going_out_is_with_no_discard_only_if_every_card_is_shown(shown, held):
    game = noted("Bo: draw, out", f"Bo: shows {shown}", game="boat house")
    assert (game.scores, game.view("Ann").hand_sizes) == ((0, 4), (10, held))


def test_the_face_down_card_may_be_one_that_was_taken_earlier():
    turns = "Bo: take, discard 6c", "Ann: draw 6d, discard 6d", "Bo: draw, knock"
    game = noted(*turns, f"Bo: shows {KNOCK}")
    assert (game.scores, game.sample().history[-1].move) == ((29, 0), rk.Knock("Kc"))


@pytest.mark.parametrize(
    ("lines", "says"),
    [
        (["Bo: knock"], "a turn starts with draw or take"),
        (["Bo: take, knock", f"Bo: shows {KNOCK}"], "leave 8 deadwood, which rules out 'knock'"),
        (["Bo: draw, gin", f"Bo: shows {KNOCK}"], "leave 8 deadwood, which rules out 'gin'"),
        (["Bo: draw, knock", f"Bo: shows {NINE} Kd"], "leave 30 deadwood.*higher knock_limit"),
        (["Bo: draw, knock", f"Bo: shows {NINE}"], "holds 10 cards, but shows 9"),
        (["Bo: draw, knock", f"Bo: shows {GIN} 5s"], "but shows 11.*big_gin_bonus"),
        (["Bo: draw, knock", f"Bo: shows {GIN}", "points: Bo 30"], "its cards give 29"),
        (["Bo: draw, discard 6c", "Ann: draw 6d, knock"], "names the card to discard"),
        (["Bo: draw, discard 6c", "Ann: draw 6d, knock ?"], "needs a card"),
    ],
)
def test_what_no_last_card_could_allow_is_refused_without_naming_one(lines, says):
    with pytest.raises(rk.RecordError, match=says) as caught:
        noted(*lines)
    assert not re.search("[♣♦♥♠]", str(caught.value))


def test_gin_is_no_move_in_a_game_without_it():
    with pytest.raises(rk.RecordError, match="'gin' is not a move"):
        noted("Bo: draw, gin", game="boat house")


def test_the_cards_seen_may_rule_a_face_down_knock_out():
    with pytest.raises(rk.RecordError, match="rule out 'gin' by Bo"):
        noted("Bo: take, gin", hand="Kd Kh Ks Qc 2d 3d 4d 8h 9h Th")


def test_the_points_may_show_that_the_face_down_card_decided_a_tie():
    # Bo keeps 8 with either the fours or the clubs, and picks the meld with fewer cards to lay off
    # that he has not seen. That is the fours, unless his last card was 2♣ or 6♣.
    shown, ann = "3c 4c 5c 4d 4h 9s Ts Js Qs Ks", "4s 2d 3h 8c 9d Tc Jh Qc Ac Ah"
    named = {
        noted(f"Bo: draw, knock {card}", f"Bo: shows {shown}", hand=ann).scores[1]
        for card in rk.Hand(rk.DECK) - shown - ann - "Kc"
    }
    assert len(named) == 2
    for points in named:
        game = noted("Bo: draw, knock", f"Bo: shows {shown}", f"points: Bo {points}", hand=ann)
        assert {game.sample(seed).scores for seed in range(4)} == {(0, points)}


STAGES = {
    "unshown": noted("Bo: draw, knock"),
    "shown": noted("Bo: draw, knock", f"Bo: shows {KNOCK}"),
    "out": noted("Bo: draw, out", f"Bo: shows {GIN}", game="boat house"),
    "manual": noted(
        "Bo: draw, knock",
        f"Bo: shows {KNOCK}, meld 5c 5d 5h, meld 8s 9s Ts, done",
        game="gin, showdown=manual",
    ),
}


@pytest.mark.parametrize("game", STAGES.values(), ids=STAGES)
def test_the_card_is_in_no_view_and_each_sample_has_its_own(game):
    view = game.view("Ann")
    assert (view.pile, view.stock_size, view.hand_sizes[0]) == ((rk.Card("Kc"),), 30, 10)
    assert view.log[1].move in (rk.Knock(), rk.GoOut())
    assert rk.from_json(rk.to_json(view), rk.View) == view
    assert (len(view.sample().pile), len(view.sample().stock)) == (2, 30)
    samples = [game.sample(seed) for seed in range(4)]
    assert len({match.state.pile[-1] for match in samples}) > 1
    if game.outcomes:
        assert {match.scores for match in samples} == {game.scores}


def test_a_manual_showdown_has_samples_until_an_unseen_defender_shows():
    text = STAGES["manual"].to_text().replace(f"Ann: holds {rk.Hand(ANN)}\n", "") + "Ann: done"
    game = rk.Transcript.from_text(text)
    assert {game.sample(seed).state.is_over for seed in range(8)} == {True}


@pytest.mark.parametrize("game", STAGES.values(), ids=STAGES)
def test_no_picture_has_a_card_that_was_not_noted(game):
    noted_cards = rk.Hand(set(re.findall(r"\b[2-9TJQKA][cdhs]\b", game.to_text())))
    text = f"{game} {display.svg(game)}"
    assert {card for card in rk.DECK if card.label in text} <= {*noted_cards}
    assert game.outcomes or "pile: K♣ ?" in text


@pytest.mark.parametrize("rules", [rk.Gin(), rk.Gin(showdown="manual"), rk.BoatHouseRum()])
def test_a_review_is_the_same_as_with_the_card_named(rules):
    match = play(rules, [greedy_bot] * 2, seed=3, hands=1)
    ended = next(step for step in match.history if isinstance(step.move, rk.Knock | rk.GoOut))
    named = match.transcript(seat := 1 - ended.seat)
    face_down = rk.Transcript.from_text(named.to_text().replace(str(ended.move), ended.move.verb))
    assert (face_down != named, face_down.outcomes) == (True, named.outcomes)
    since = match.history.index(ended) - 4
    reviews = [coach.review(it, seat, playouts=20, since=since) for it in (named, face_down)]
    assert (reviews[0], bool(reviews[0])) == (reviews[1], True)


def test_a_bare_knock_that_release_3_stored_is_still_big_gin():
    record = rk.to_dict(noted("Bo: draw, knock", "points: Bo 40", game="gin, big gin bonus 31")) | {
        "format": 3
    }
    for name in "title", "details", "comments":
        del record[name]
    assert rk.from_dict(record, rk.Transcript).outcomes[0].ending == "big_gin"
