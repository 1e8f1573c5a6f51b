"""The online table, played over sockets."""

import html
import json

import pytest
from websockets.exceptions import ConnectionClosed

import rummykit as rk
from examples.online_table import game
from rummykit.bots import greedy_bot, play
from tests.support import NINE_MELDED, moves, stacked

pytestmark = pytest.mark.integration

PATIENCE = 20


def ask(socket, order=None):
    if order is not None:
        socket.send(json.dumps(order) if isinstance(order, dict) else order)
    return json.loads(socket.recv(PATIENCE))


@pytest.mark.parametrize(
    ("rules", "script", "says"),
    [
        (rk.Gin(), "", "Your turn: draw from the stock, or take 8♦ from the pile."),
        (rk.Gin(), "draw", "Your turn: pick a card to discard."),
        (rk.Gin.modern(), "", "The first pile card is on offer: take 8♦ from the pile, or pass."),
        (rk.Gin.modern(), "pass, pass", "You both passed: draw from the stock."),
        (rk.BoatHouseRum(), "take", "Now a second card: draw from the stock."),
    ],
)
def test_the_prompt_says_what_to_do_next(rules, script, says):
    state = moves(rk.GameState.deal(rules, deck=rk.DECK), script)
    assert game.prompt(state.view(state.turn)) == says


def test_a_result_has_the_lay_offs_and_the_stake():
    deck = stacked(f"{NINE_MELDED} 4h", "Qd 2c 3c 4c 5h 6h 8s 9s Kc Kh", then="8h Ks")
    knocked = moves(rk.Match.start(rk.Gin(), deck=deck), "draw, knock Ks")
    assert "laid off (Q♦)" in html.unescape(game.result(knocked, ["Ann", "Bo"])["html"])
    staked = rk.Match.start(rk.StraightGin(stake=5, stake_doubles_on="never")).resign(0)
    assert "The stake is 5. The winner is paid 5." in game.result(staked, ["Ann", "Bo"])["html"]


def test_one_slow_reader_holds_up_the_next_hand_only_for_the_time_of_a_move(server):
    match = play(rk.Gin(), [greedy_bot] * 2, seed=25, hands=1)
    server.lay("reader", match, "ann", "bo", seconds=0.2)
    with server.join("reader", token="ann") as ann:
        assert ask(ann)["seconds"] is None
        assert ask(ann, {"ask": "next"})["ready"]
        assert ask(ann)["view"]["hand_number"] == 2


def test_a_bot_plays_when_time_is_up_until_the_player_is_back(server):
    server.lay("slow", rk.Match.start(rk.Gin(), seed=1), "ann", "bo", seconds=0.3)
    with server.join("slow", token="ann") as ann:
        assert ask(ann)["seconds"] <= 0.3
        while (frame := ask(ann))["view"]["turn"] == 0:
            assert frame["seats"][0]["away"]
        assert frame["view"]["move_count"] == 2
        ann.send('{"ask": "back"}')
        assert any(not ask(ann)["seats"][0]["away"] for _ in range(2000))


def test_a_watcher_arriving_does_not_wind_the_clock(server):
    server.lay("clock", rk.Match.start(rk.Gin()), "ann", "bo")
    with server.join("clock", token="ann") as ann:
        left = ask(ann)["seconds"]
        assert "error" in ask(ann, {"move": "pass", "move_count": 0})
        with server.join("clock") as watcher:
            assert ask(watcher)["seconds"] < left


def test_a_bad_order_is_explained_and_changes_nothing(server):
    server.lay("bad", match := rk.Match.start(rk.Gin()), "ann", "bo")
    draw = {"move": "draw", "move_count": 0}
    for token, order, says in [
        ("bo", draw, "It is Ann's turn, not Bo's."),
        (None, draw, "A spectator can only watch."),
        (None, {"ask": "resign"}, "A spectator can only watch."),
        ("ann", {"move": "draw", "move_count": 1}, "The game has moved on."),
        ("ann", {"move": "discard 1h", "move_count": 0}, "an ace is A"),
        ("ann", {"ask": "hint"}, "without hints"),
        ("ann", {"move": "draw"}, "move_count: Field required"),
        ("ann", "{", "Invalid JSON"),
        ("ann", b"\xff", "Invalid JSON"),
    ]:
        with server.join("bad", token=token) as socket:
            ask(socket)
            assert says in ask(socket, order)["error"]
    for table, hello, says in [
        ("bad", {"token": "guéss"}, "for no seat"),
        ("bad", {"token": ""}, "for no seat"),
        ("bad", {"since": 2}, "since must be"),
        ("bad", {"since": "all"}, "since: Input should be"),
        ("none", {}, "no such table"),
    ]:
        with server.join(table, **hello) as socket:
            assert says in ask(socket)["error"]
            with pytest.raises(ConnectionClosed, match="1008"):
                ask(socket)
    assert server.match("bad") == match


def test_the_lobby_explains_what_it_refuses(server):
    form = {"name": "Ann", "game": "Gin Rummy"}
    for change, says in [
        ({"name": " "}, "name: String should have at least 1"),
        ({"name": "\ud800"}, "name: Input should be a valid string"),
        ({"bots": 2}, "2 seats, and one is yours"),
        ({"level": 6}, "level: Input should be less"),
        ({"seconds": 0}, "seconds: Input should be greater than 0"),
        ({"options": {"hand_size": 99}}, "hand_size must be"),
        ({"options": {"jokers": 2}}, "no such option"),
        ({"game": "Indian Rummy", "hints": True}, "no hints"),
        ({"game": "Indian Rummy", "bots": 1, "level": 5}, "no level 5"),
        ({"game": "Snap"}, "no such game"),
    ]:
        assert says in server.post("/tables", form | change)["error"]
    assert "JSON" in server.post("/tables", "{")["error"]
    ticket = server.post("/tables", form)
    with server.join(ticket["table"], token=ticket["token"]) as ann:
        assert ask(ann)["seconds"] is None
        for order in {"move": "draw", "move_count": 0}, {"ask": "resign"}:
            assert "every seat is taken" in ask(ann, order)["error"]
    assert "token" in server.post(f"/tables/{ticket['table']}/seats", {"name": "Bo"})
    assert "is taken" in server.post(f"/tables/{ticket['table']}/seats", {"name": "Cy"})["error"]


def test_names_that_a_transcript_could_not_tell_apart_cannot_both_sit(server):
    server.lay("names", rk.Match.start(rk.BoatHouseRum(players=3)), "o'neil", "", "")
    for name, says in [("O’Neil", "own name"), (" O'NEIL", "own name"), ("\u200b", "A name has")]:
        assert says in server.post("/tables/names/seats", {"name": name})["error"]
    assert "token" in server.post("/tables/names/seats", {"name": "O'Neill"})


def test_looking_back_stops_short_of_the_hand_in_play_and_its_key_takes_no_seat(server):
    def transcript(table, **params):
        return server.client.get(f"{server.url}/tables/{table}/transcript", params=params).text

    server.lay("first", rk.Match.start(rk.Gin()).apply("take"), "ann", "bo")
    assert "still being played" in transcript("first")
    one_hand = play(rk.Gin(), [greedy_bot] * 2, seed=25, hands=1)
    server.lay("second", one_hand.next_hand().apply("draw"), "ann", "bo")
    with server.join("second", token="bo") as bo:
        key = ask(bo)["key"]
    assert transcript("second", key=key) == one_hand.transcript(1, names=["Ann", "Bo"]).to_text()
    assert transcript("second") == one_hand.transcript(names=["Ann", "Bo"]).to_text()
    assert "for no seat" in transcript("second", key="guess")
    with server.join("second", token=key) as reader:
        assert "for no seat" in ask(reader)["error"]


@pytest.mark.parametrize(
    ("hand", "count", "kinds"),
    [
        (
            "Kc Kd Ks 9c 9d 9h 4d 4c 2s 7c Qh 2h 6s",
            "Deadwood 92. You need a run with no wild card and a second run.",
            ["waiting", "waiting", "loose"],
        ),
        (
            "As 2s 3s Kc Kd Ks 9c 9d 9h 4d 4c 4h 7c",
            "Deadwood 76. You need a second run.",
            ["melded", "waiting", "waiting", "waiting", "loose"],
        ),
    ],
)
def test_a_hand_says_what_it_needs_and_groups_the_melds_that_do_not_count_yet(hand, count, kinds):
    view = rk.View.from_position(rk.IndianRummy(), hand=hand, pile="8d", aside="5d")
    shown = game.own_hand(view)
    assert (shown["count"], [group["kind"] for group in shown["groups"]]) == (count, kinds)


def test_a_seat_that_is_out_of_the_pool_does_not_hold_up_the_deal(server):
    match = rk.Match.start(rk.IndianRummy(players=3, pool=101), scores=[90, 0, 0])
    server.lay("pool", moves(match, "drop, drop"), "ann", "bo", "cy", away=["cy"])
    with server.join("pool", token="bo") as bo:
        assert [seat["out"] for seat in ask(bo)["seats"]] == [True, False, False]
        assert ask(bo, {"ask": "next"})["view"]["hand_number"] == 2


def test_a_joker_cut_makes_the_aces_wild_and_gin_has_no_wild_card():
    assert game.news(rk.Match.start(rk.Gin()), 0, 0, ["Ann", "Bo"])[0]["wild"] == []
    pack = rk.Hand(rk.IndianRummy().pack) - rk.JOKER
    deck = [*list(pack)[:27], rk.JOKER, *list(pack)[27:]]
    frame, _ = game.news(rk.Match.start(rk.IndianRummy(), deck=deck), 0, 0, ["Ann", "Bo"])
    assert (frame["view"]["aside"], frame["wild"]) == (["Jk"], ["Ac", "Ad", "Ah", "As", "Jk"])
