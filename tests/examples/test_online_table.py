"""The online table, started as its users start it, and played in a browser and over sockets."""

import html
import json
import random
import re
import subprocess
import sys
from contextlib import closing, contextmanager

import httpx
import pytest
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

import rummykit as rk
from examples.online_table import game
from examples.online_table.store import Saved, Seat, Store
from rummykit.bots import greedy_bot, play
from tests.browser import browser  # noqa: F401
from tests.examples.test_scripts import EXAMPLES
from tests.support import NINE_MELDED, moves, stacked

pytestmark = pytest.mark.integration

ANN = "<img src=x>Ann & {seat}"
PATIENCE = 20
CARDS_IN = "(place) => [...document.querySelectorAll(place + ' .card')].map((c) => c.dataset.card)"


class Server:
    def __init__(self, folder):
        self.database, self.log, self.port = folder / "tables.sqlite3", folder / "log", 0
        self.store = Store(self.database)
        self.client = httpx.Client(trust_env=False)
        self.start()

    def start(self):
        options = f"--port={self.port}", f"--database={self.database}", "--pace=0.01"
        command = [sys.executable, "-m", "examples.online_table", *options]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                command, cwd=EXAMPLES.parent, stdout=subprocess.PIPE, stderr=log
            )
        self.port = int(self.process.stdout.readline().split(b":")[-1])
        self.url = f"http://127.0.0.1:{self.port}"

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def lay(self, table, match, *tokens, seconds=600, hints=False):
        """Store a table with known cards. A seat with no token is empty."""
        seats = [Seat(name=token.title(), token=token) for token in tokens]
        self.store.save(table, Saved(match=match, seats=seats, seconds=seconds, hints=hints))

    def match(self, table):
        return self.store.load(table).match

    def post(self, path, body):
        headers = {"Content-Type": "application/json"}
        text = body if isinstance(body, str) else json.dumps(body)
        return self.client.post(self.url + path, content=text, headers=headers).json()

    @contextmanager
    def join(self, table, **hello):
        with connect(f"ws://127.0.0.1:{self.port}/tables/{table}", proxy=None) as socket:
            socket.send(json.dumps(hello))
            yield socket


def ask(socket, order=None):
    if order is not None:
        socket.send(json.dumps(order) if isinstance(order, dict) else order)
    return json.loads(socket.recv(PATIENCE))


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("table"))
    with closing(server.store.db), server.client:
        yield server
    server.kill()
    assert server.log.read_text() == ""


class Tab:
    """One person's phone, and every frame that was sent to it."""

    def __init__(self, page):
        self.page, self.frames, self.trouble = page, [], []
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", lambda error: self.trouble.append(error))
        page.on("websocket", lambda s: s.on("framereceived", lambda f: self.frames.append(f)))

    def sit(self, name):
        self.page.fill("#sit input", name)
        self.page.dblclick("text=Take a seat")
        self.page.wait_for_selector("#mine.own")

    def click(self, move):
        """Tap the card that a move uses, on the edge that shows, and then the move's button."""
        if cards := re.findall(r"\b[2-9TJQKA][cdhs]\b", move):
            self.page.click(f'#mine [data-card="{cards[0]}"]', position={"x": 8, "y": 30})
        heaps = {"draw": "#stock", "take": "#pile"}
        self.page.click(heaps.get(move, f'#actions [value="{move}"]'))

    def wait_for(self, events):
        self.page.wait_for_selector(f'#game[data-shown="{events}"]')

    def shows(self, match, viewer):
        """The page moves cards by events alone, so they must end up where the view has them."""
        self.wait_for(len(match.events(viewer)))
        view = match.view(viewer)
        hands = [f"#hand-{seat}" for seat in range(match.rules.players)]
        places = ["#stock", "#pile", "#table", *hands]
        stock, pile, table, *held = self.page.evaluate(f"(all) => all.map({CARDS_IN})", places)
        assert (stock, pile) == ([""] * view.stock_size, list(map(str, view.pile)))
        assert sorted(table) == sorted(str(card) for laid in view.table for card in laid.meld)
        for seat, cards in enumerate(held):
            known = view.hand if seat == viewer else view.known[seat]
            assert (rk.Hand(filter(None, cards)), len(cards)) == (known, view.hand_sizes[seat])


@pytest.fixture
def open_tab(browser, server):  # noqa: F811
    tabs = []

    def open_tab(table="", token=None, motion="reduce"):
        tab = Tab(browser.new_page(viewport={"width": 360, "height": 740}, reduced_motion=motion))
        if token:
            seat = json.dumps({"token": token, "since": 0})
            tab.page.add_init_script(f"localStorage.setItem('table {table}', {seat!r})")
        tab.page.goto(f"{server.url}/?table={table}")
        tabs.append(tab)
        return tab

    yield open_tab
    for tab in tabs:
        tab.page.close()
    assert [error for tab in tabs for error in tab.trouble] == []


def named_in(data):
    text = json.dumps(data, ensure_ascii=False)
    return rk.Hand(set(map(rk.Card, re.findall(r"\b(?:10|[2-9TJQKA])(?:[cdhs]\b|[♣♦♥♠])", text))))


def secrets_by_event(match, viewer):
    """List, from the rules of Gin and the server's own states, what is hidden after each event."""
    states, hidden, been_on_pile = [], [], {}
    for step in match.history:
        states.append((step.hand_number, step.state))
        if (after := step.state.apply(step.move)).is_over:
            states.append((step.hand_number, after))
    for hand, state in [*states, *[(match.hand_number, match.state)] * 2]:
        been_on_pile[hand] = been_on_pile.get(hand, rk.Hand()) | state.pile
        others = [card for seat, held in enumerate(state.hands) if seat != viewer for card in held]
        hidden.append(
            rk.Hand([*state.stock, *([] if state.is_over else others)]) - been_on_pile[hand]
        )
    return hidden


def test_two_players_and_a_spectator_through_a_hand_a_restart_and_a_resignation(server, open_tab):
    match, rng = rk.Match.start(rk.Gin(), seed=25), random.Random(0)
    server.lay("gin", match, "", "")
    tabs = {viewer: open_tab("gin") for viewer in (0, 1, rk.SPECTATOR)}
    tabs[0].sit(ANN)
    tabs[1].sit("Bo")
    while not match.needs_deal:
        if match.move_count == 3:
            server.kill()
            expect(tabs[0].page.locator("#status")).to_have_text("Reconnecting…")
            server.start()
            for tab in tabs.values():
                tab.page.wait_for_selector("#status:not(:has-text('Reconnecting'))")
        if match.move_count == 6:
            tabs[1].page.goto(server.url)  # As after closing the tab, whose own storage is lost.
            tabs[1].page.evaluate("sessionStorage.clear()")
            tabs[1].page.click("text=Back to your table")
        seat = match.state.turn
        move = greedy_bot(match.view(seat), rng)
        tabs[seat].click(str(move))
        match = match.apply(move)
        for viewer, tab in tabs.items():
            tab.shows(match, viewer)

    [outcome] = match.outcomes
    for tab in tabs.values():
        assert f"{[ANN, 'Bo'][outcome.winner]} wins the hand" in tab.page.inner_text("#result h2")
        assert tab.page.locator("#result tr", has_text="Total").locator(
            "td"
        ).all_text_contents() == list(map(str, outcome.points))
    tabs[0].page.click("text=Continue")
    expect(tabs[0].page.locator("#actions button")).to_have_count(0)
    assert server.match("gin") == match  # Bo is still reading.
    tabs[1].page.click("text=Continue")
    match = match.next_hand()
    tabs[0].shows(match, 0)
    tabs[0].page.click("#resign")
    tabs[0].page.click("text=Yes, resign")
    match = match.resign(0)

    for viewer, tab in tabs.items():
        tab.shows(match, viewer)
        assert tab.page.inner_text("#status") == tab.page.inner_text("#verdict")
        assert tab.page.inner_text("#verdict") == "Bo wins the match."
        assert tab.page.inner_text("#log li").startswith(f"{ANN} resigns.")
        assert tab.page.locator("img").count() == 0
        assert tab.page.locator("#log li").count() == match.move_count + 3  # None came twice.
        assert tab.page.evaluate("document.documentElement.scrollWidth") == 360

        hidden, last = secrets_by_event(match, viewer), 0
        assert (len(hidden[0]), len(tab.frames) > match.move_count) == (
            41 + 10 * (viewer not in (0, 1)),
            True,
        )
        for frame in map(json.loads, tab.frames):
            for event in frame.pop("events"):
                last = event["number"]
                assert not named_in(event) & hidden[last]
            assert frame["view"].pop("outcomes") in ([], [rk.to_dict(outcome)])
            frame["result"] = html.unescape(re.sub("<[^>]*>", " ", frame["result"] or ""))
            assert not named_in(frame) & hidden[last]
            assert named_in(frame) >= rk.Hand(frame["view"]["pile"])
            assert not re.search(r"seed|token|deck", json.dumps(frame))
    assert server.match("gin") == match


def test_the_lobby_speaks_of_options_as_its_form_does_and_sets_them(server, open_tab):
    page = open_tab().page
    page.fill("#lobby [name=player]", "Ann")
    page.select_option("[name=level]", "2")
    page.click("text=House rules")
    page.check("[name=spades_double]")
    page.select_option("[name=opening]", "eleven")
    page.click("button:text-is('Deal')")
    expect(page.locator("#error")).to_have_text(
        "“Spades double” reads the first pile card, but “Opening” set to “eleven” turns none up."
    )
    for name in "Gin Rummy", "Boat House Rum", "Straight Gin":
        page.select_option("[name=game]", name)
        assert not re.search(r"[_`]|None", page.inner_text("#options"))
    page.fill("[name=hand_size]", "13")
    page.click("button:text-is('Deal')")
    page.wait_for_selector("#mine.own")
    saved = server.store.load(page.url.partition("=")[2])
    assert (saved.match.rules, saved.seats[1].level) == (rk.StraightGin(hand_size=13), 2)


def test_one_person_and_three_bots_play_to_a_result_by_keyboard_alone(server, open_tab):
    page = open_tab().page
    page.wait_for_selector("#lobby:visible")
    for typed in "Ann", "Boat", "3":
        page.keyboard.press("Tab")
        page.keyboard.type(typed)
    page.keyboard.press("Enter")
    while page.wait_for_selector("#stock:focus, #result[open]").get_attribute("id") == "stock":
        page.keyboard.press("Enter")
        first = page.wait_for_selector("#mine .card:focus").get_attribute("data-card")
        page.keyboard.press("Tab")
        assert page.get_attribute("#mine .card:focus", "data-card") != first
        page.keyboard.press("Enter")
        assert page.inner_text("#actions :focus").startswith("Discard")
        page.keyboard.press("Enter")
        page.wait_for_selector("#mine .card[tabindex]", state="detached")
    table = page.url.partition("=")[2]
    match = server.match(table)
    assert (match.rules, match.hand_number) == (rk.BoatHouseRum(players=4), 1)
    assert page.locator("#result thead th").count() == 5
    page.keyboard.press("Enter")
    page.wait_for_selector("#subtitle:has-text('Hand 2'), #status:has-text('wins the match')")
    assert server.match(table).hand_number == (1 if match.is_over else 2)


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
    assert "laid off (Q♦)" in html.unescape(game.result(knocked, ["Ann", "Bo"]))
    staked = rk.Match.start(rk.StraightGin(stake=5, stake_doubles_on="never")).resign(0)
    assert "The stake is 5. The winner is paid 5." in game.result(staked, ["Ann", "Bo"])


def test_a_finished_game_offers_each_viewer_their_own_transcript_and_review(server, open_tab):
    match = moves(rk.Match.start(rk.Gin(), deck=rk.DECK), "take")
    server.lay("live", match, "ann", "bo")
    assert "still being played" in server.client.get(f"{server.url}/tables/live/review").text
    server.lay("over", match := match.resign(1), "ann", "bo")
    page = open_tab("over", "ann").page
    with page.expect_download() as saved:
        page.click("text=save its transcript")
    text = saved.value.path().read_text(encoding="utf-8")
    assert rk.Transcript.from_text(text) == match.transcript(0, names=["Ann", "Bo"])
    with page.expect_popup() as review:
        page.click("text=Review this game")
    expect(review.value.locator("#lead")).to_contain_text(re.compile("costliest|no mistakes"))
    address = f"{server.url}/tables/over/transcript"
    assert named_in(server.client.get(address).text) == rk.Hand("8d")
    assert "for no seat" in server.client.get(address, params={"token": "cy"}).text


def test_one_slow_reader_holds_up_the_next_hand_only_for_the_time_of_a_move(server):
    match = play(rk.Gin(), [greedy_bot] * 2, seed=25, hands=1)
    server.lay("reader", match, "ann", "bo", seconds=0.2)
    with server.join("reader", token="ann") as ann:
        assert ask(ann)["seconds"] is None
        assert ask(ann, {"ask": "next"})["ready"]
        assert ask(ann)["view"]["hand_number"] == 2


def test_melds_and_lay_offs_are_made_by_clicking(server, open_tab):
    knocker, defender = "As 2s 3s 7c 7d 7h 9d Td Jd 4h", "Qd 2c 3c 4c 5h 6h 8s 9s Kc Kh"
    top = [card for pair in zip(knocker.split(), defender.split(), strict=True) for card in pair]
    top += ["8h", "Ks"]
    deck = [*top, *(rk.Hand(rk.DECK) - top)]
    match = rk.Match.start(rk.Gin(showdown="manual"), deck=deck).apply("draw").apply("knock Ks")
    for move in "meld As 2s 3s", "meld 7c 7d 7h", "meld 9d Td Jd", "done":
        match = match.apply(move)
    server.lay("manual", match, "ann", "bo")
    tab = open_tab("manual", "bo", motion="no-preference")
    for move in "layoff Qd on 9d Td Jd", "meld 2c 3c 4c":
        tab.shows(match, 1)
        tab.click(move)
        match = match.apply(move)
    tab.shows(match, 1)
    assert tab.page.evaluate(CARDS_IN, "#table :has([data-card=Qd])") == ["9d", "Td", "Jd", "Qd"]


def test_a_hint_can_be_played(server, open_tab):
    match = rk.Match.start(rk.Gin(), seed=25).apply("draw")
    server.lay("hint", match, "ann", "bo", hints=True)
    tab = open_tab("hint", "ann")
    tab.page.click("#hint")
    tab.page.wait_for_selector("#advice li")
    advice, hand = (tab.page.locator(part).bounding_box() for part in ("#advice", "#mine"))
    assert advice["y"] >= hand["y"] + hand["height"]
    assert not re.search(r"\b[2-9TJQK][cdhs]\b|-0\.0 ", tab.page.inner_text("#advice"))
    tab.page.click("#advice li button")
    tab.wait_for(3)
    [hint] = [json.loads(frame) for frame in tab.frames if frame.startswith('{"hint"')]
    assert str(server.match("hint").history[-1].move) == hint["hint"][0]["move"]
    assert named_in([row["move"] for row in hint["hint"]]) <= match.view(0).hand


@pytest.mark.parametrize("reshuffle", [False, True])
def test_a_late_spectator_catches_up_through_a_turnover(server, open_tab, reshuffle):
    match = rk.Match.start(rk.BoatHouseRum(players=6, reshuffle=reshuffle), seed=1)
    for _ in range(len(match.state.stock) + 1):
        match = match.apply("draw")
        match = match.apply(rk.Discard(next(iter(match.state.hand))))
    server.lay(f"six-{reshuffle}", match, *"abcdef")
    open_tab(f"six-{reshuffle}").shows(match, rk.SPECTATOR)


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
        ({"game": "Snap"}, "no such game"),
    ]:
        assert says in server.post("/tables", form | change)["error"]
    assert "JSON" in server.post("/tables", "{")["error"]
    ticket = server.post("/tables", form)
    with server.join(ticket["table"], token=ticket["token"]) as ann:
        assert ask(ann)["seconds"] is None
        for order in {"move": "draw", "move_count": 0}, {"ask": "resign"}:
            assert "every seat is taken" in ask(ann, order)["error"]
    assert (
        "another name" in server.post(f"/tables/{ticket['table']}/seats", {"name": "ANN"})["error"]
    )
    assert "token" in server.post(f"/tables/{ticket['table']}/seats", {"name": "Bo"})
    assert "is taken" in server.post(f"/tables/{ticket['table']}/seats", {"name": "Cy"})["error"]
