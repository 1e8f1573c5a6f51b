"""The online table, played in a browser."""

import html
import json
import random
import re

import pytest
from playwright.sync_api import expect

import rummykit as rk
from rummykit.bots import greedy_bot
from tests.browser import browser  # noqa: F401
from tests.examples.online_table.tab import CARDS_THAT, Tab
from tests.support import NINE_MELDED, moves, stacked

pytestmark = pytest.mark.integration

ANN = "<img src=x>Ann & {seat}"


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
    expect(tabs[0].page.get_by_text("Another tab of this browser is you")).to_be_visible()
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
    expect(tabs[0].page.locator("#actions button:visible")).to_have_count(0)
    assert server.match("gin") == match  # Bo is still reading.
    tabs[1].page.click("text=Continue")
    match = match.next_hand()
    tabs[0].shows(match, 0)
    tabs[0].page.click("#resign")
    assert "ends it for everyone" in tabs[0].page.inner_text("#sure")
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
            frame["result"] = html.unescape(re.sub("<[^>]*>", " ", str(frame["result"])))
            assert not named_in(frame) & hidden[last]
            assert named_in(frame) >= rk.Hand(frame["view"]["pile"])
            assert not re.search(r"seed|token|deck", json.dumps(frame))
    assert server.match("gin") == match


def test_the_lobby_speaks_of_options_as_its_form_does_and_sets_them(server, open_tab):
    page = open_tab().page
    page.fill("#lobby [name=player]", "Ann")
    page.select_option("[name=level]", "2")
    page.click("text=House rules")
    page.check("[name=last_game_doubles]")
    page.click("button:text-is('Deal')")
    expect(page.locator("#error")).to_contain_text(re.compile("“Last game doubles”.*“Hollywood”"))
    for name in "Gin Rummy", "Indian Rummy", "Boat House Rum", "Straight Gin":
        page.select_option("[name=game]", name)
        assert not re.search(r"[_`]|None", page.inner_text("#options"))
        coached = page.is_visible("[name=hints]"), page.is_enabled("option[value='5']")
        assert coached == (name != "Indian Rummy",) * 2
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


@pytest.fixture(scope="module")
def one_hand():
    """A match that Ann leads after one short hand."""
    deck = stacked(f"{NINE_MELDED} 4h", "Qd 2c 3c 4c 5h 6h 8s 9s Kc Kh", then="8h Ks")
    return moves(rk.Match.start(rk.Gin(), deck=deck), "draw, knock Ks")


def test_each_hand_offers_its_transcript_and_its_review(server, open_tab, one_hand):
    server.lay("links", one_hand, "ann", "bo")
    page = open_tab("links", "ann").page
    text = one_hand.transcript(0, names=["Ann", "Bo"]).to_text()
    with page.expect_download() as saved:
        page.click("#transcript")
    assert saved.value.path().read_text(encoding="utf-8") == text
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.click("#copy")
    page.wait_for_selector("text=Copied")
    assert page.evaluate("navigator.clipboard.readText()") == text
    with page.expect_popup() as review:
        page.click("#review")
    review.value.wait_for_selector("#lead :text-matches('costliest|no mistakes')")
    assert "ann" not in review.value.url.partition("?")[2]


def test_a_resignation_after_continue_is_shown_to_the_resigner_too(server, open_tab, one_hand):
    server.lay("quit", one_hand, "ann", "bo")
    page = open_tab("quit", "ann").page
    page.click("text=Continue")
    page.click("#resign")
    page.click("text=Yes, resign")
    page.wait_for_selector("#result[open]:has-text('Bo wins the match.')")
    assert page.is_visible("#review")
    page.reload()
    page.wait_for_selector("#result[open]:has-text('Bo wins the match.')")


def test_a_result_stays_until_it_is_closed_and_can_be_opened_again(server, open_tab, one_hand):
    server.lay("read", one_hand, "ann", "bo", away=["ann"])
    tabs = open_tab("read"), open_tab("read", "bo")
    for tab in tabs:
        tab.page.wait_for_selector("#result[open]")
    with server.join("read", token="bo") as other_tab:
        other_tab.send('{"ask": "next"}')
        for tab in tabs:
            tab.page.wait_for_selector("#result[open]:has-text('Hand 2 has begun')")
            tab.page.click("text=Continue")
    assert "Your turn" in tabs[1].page.inner_text("#status")
    tabs[1].page.reload()
    for tab in tabs:
        tab.shows(server.match("read"), 1 if tab is tabs[1] else rk.SPECTATOR)
        assert not tab.page.is_visible("#result")
        tab.page.click("#reopen")
        assert tab.page.inner_text("#verdict") == "Ann wins the hand."


def test_a_press_on_i_am_back_outlasts_the_moves_that_are_made_during_it(server, open_tab):
    server.lay("back", rk.Match.start(rk.Gin(), seed=1, dealer=0), "ann", "bo", away=["ann"])
    tab = open_tab("back", "ann")
    tab.page.hover("#back")
    tab.page.mouse.down()
    with server.join("back", token="bo") as bo:
        bo.send('{"move": "draw", "move_count": 0}')
        tab.wait_for(2)
    tab.page.mouse.up()
    tab.page.wait_for_selector("#status:text-is('Bo to play.')")


def test_a_double_click_is_one_move_and_the_cards_drawn_are_marked(server, open_tab):
    match = rk.Match.start(rk.BoatHouseRum(), deck=rk.DECK)
    match = moves(match, "draw, discard Ac, draw, discard 2c")
    server.lay("twice", match, "ann", "bo")
    tab = open_tab("twice", "ann")
    tab.page.click("#pile")
    tab.wait_for(6)
    tab.page.mouse.down(click_count=2)  # A slow second click, when the pile may be taken again.
    tab.page.mouse.up(click_count=2)
    tab.page.eval_on_selector("#stock", "(stock) => (stock.click(), stock.click())")
    tab.wait_for(7)
    drawn = tab.page.evaluate(CARDS_THAT, ".drawn")
    assert rk.Hand(drawn) == rk.Hand(["2c", match.state.stock[0]])
    tab.click("discard 3c")
    tab.shows(moves(match, "take, draw, discard 3c"), 0)
    assert tab.page.locator(".drawn").count() == 0
    assert not any("error" in json.loads(frame) for frame in tab.frames)


def test_four_names_fit_a_phone(server, open_tab):
    names = "Alexandra", "Bartholomew", "Mary-Catherine Wojcik", "Christopher"
    server.lay("four", rk.Match.start(rk.BoatHouseRum(players=4)).resign(0), *names)
    tab = open_tab("four", names[0])
    tab.page.wait_for_selector("#result[open]")
    cut_short = "(all) => all.filter((it) => it.scrollWidth > it.clientWidth).length"
    assert tab.page.eval_on_selector_all("html, section, .plate *, #result div", cut_short) == 0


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
    assert tab.page.evaluate(CARDS_THAT, "#table :has([data-card=Qd]) .card") == [
        "9d",
        "Td",
        "Jd",
        "Qd",
    ]


def test_a_hint_can_be_played(server, open_tab):
    match = rk.Match.start(rk.Gin(), seed=25).apply("draw")
    server.lay("hint", match, "ann", "bo", hints=True)
    tab = open_tab("hint", "ann")
    tab.page.click("#hint")
    tab.page.wait_for_selector("#advice li")
    advice, hand = (tab.page.locator(part).bounding_box() for part in ("#advice", "#mine"))
    assert advice["y"] >= hand["y"] + hand["height"]
    assert "expect to win (+) or lose (−) on this hand" in tab.page.inner_text("#advice")
    assert not re.search(r"\b[2-9TJQK][cdhs]\b|-0\.0 ", tab.page.inner_text("#advice"))
    tab.page.click("#advice li button")
    tab.wait_for(3)
    [hint] = [json.loads(frame) for frame in tab.frames if frame.startswith('{"hint"')]
    assert str(server.match("hint").history[-1].move) == hint["hint"][0]["move"]
    assert named_in([row["move"] for row in hint["hint"]]) <= match.view(0).hand


@pytest.mark.parametrize("rules", [rk.BoatHouseRum(players=6), rk.IndianRummy(players=6)], ids=str)
def test_a_late_spectator_catches_up_through_a_turnover_or_a_shuffle(server, open_tab, rules):
    match = rk.Match.start(rules, seed=1)
    for _ in range(len(match.state.stock) + 1):
        match = match.apply("draw")
        match = match.apply(rk.Discard(next(iter(match.state.hand))))
    server.lay(table := type(rules).__name__, match, *"abcdef")
    open_tab(table).shows(match, rk.SPECTATOR)


def test_a_hand_of_indian_rummy_for_four_is_played_to_its_result_on_a_phone(server, open_tab):
    hands = [
        "4h 5h 6h 9c Tc 5s Kc Kd Jk 2c 2d 7s 7s",
        "Ad Ad Ah 3c 3d 3h 8c 8d 8h Qc Qd Qh Js",
        "Ac Ac Ah 3c 3d 3h 8c 8d 8h Qc Qd Qh Js",
        "2s 3s 4s 4c 4d 6c 6d 9d 9h Td Th Jd Jh",
    ]
    top = [card for cards in zip(*map(str.split, hands), strict=True) for card in cards]
    top += ["Ks", "5d", "2c", "Kh", "Kh", "2h", "9s", "9s", "2s"]  # The pile, the cut, the stock.
    rules = rk.IndianRummy(players=4, pool=101)
    deck = [*top, *(rk.Hand(rules.with_cut("5d").pack) - top)]
    match = rk.Match.start(rules, deck=deck, scores=[0, 90, 0, 0])
    tokens = "ann", "bo", "cy", "di"
    server.lay("indian", match, *tokens)
    tab = open_tab("indian", "ann")
    page = tab.page

    def others_play(script):
        nonlocal match
        for move in script.split(", "):
            with server.join("indian", token=tokens[match.state.turn]) as socket:
                socket.send(json.dumps({"move": move, "move_count": match.move_count}))
                tab.shows(match := match.apply(move), 0)

    def play(script):
        nonlocal match
        for move in script.split(", "):
            tab.click(move)
            tab.shows(match := match.apply(move), 0)

    tab.shows(match, 0)
    assert page.inner_text("#aside-use") == "Cut · 5 is wild"
    assert rk.Hand(page.evaluate(CARDS_THAT, "#mine .card:not(:empty)")) == rk.Hand("5h 5s Jk")
    play("draw")
    assert page.evaluate(CARDS_THAT, ".drawn") == ["2c"]
    rows = page.eval_on_selector_all("#mine .card", "(all) => all.map((card) => card.offsetTop)")
    assert len(set(rows)) == 1
    page.click('#mine [data-card="7s"] >> nth=1', position={"x": 8, "y": 30})
    assert page.evaluate(CARDS_THAT, ".chosen") == ["7s"]
    play("discard 7s")
    others_play("drop, draw, discard Kh, draw, discard Kh")
    assert page.inner_text("#seat-1 .note") == "dropped"
    play("draw, discard 7s")
    others_play("draw, discard 9s, draw, discard 9s")
    assert page.locator("#hint:visible").count() == 0
    play("draw, out 2c")

    # Bo's first drop takes him to 110. Cy has no run, and counts 80. Di has 2 3 6 6 left.
    totals = page.locator("#result[open] tr", has_text="Total").locator("td")
    expect(totals).to_have_text(["0", "110", "80", "17"])
    assert page.inner_text("#look-back") == "Replay"
    assert page.inner_text("#seat-1 .note") == "out"
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert not named_in(json.loads(tab.frames[-1])["view"]["known"][1])
    replay = server.client.get(f"{server.url}/{page.get_attribute('#review', 'href')}")
    assert replay.text.startswith("<!doctype html>")
