"""The markup as a real browser runs it."""

import math
import re

import pytest

import rummykit as rk
from rummykit._hooks import Tabular
from rummykit.bots import greedy_bot, play
from rummykit.display import html, replay, svg
from tests.browser import browser  # noqa: F401
from tests.display.cases import (
    AWKWARD_NAMES,
    GAMES,
    after,
    graded,
    one_hand,
    reworded,
    slides_of,
    two_hands,
)

pytestmark = pytest.mark.integration

ANN = "<b>Ann & Bo</b>"
SHORT = after(rk.Match.start(rk.Gin(), deck=rk.DECK), "draw", "discard Kc", "take")

TINTED = "(all) => all.map((tint) => tint.previousSibling.href.baseVal)"
# Whatever is drawn outside the panel or cloth that it starts in, and any two labels that collide.
MISFITS = """() => [...document.querySelectorAll("svg[role=img]")].flatMap((picture) => {
    const box = (element) => element.getBoundingClientRect();
    const panels = [...picture.querySelectorAll(":scope > rect")].map(box).reverse();
    const labels = [...picture.querySelectorAll("text[fill]")];
    const outside = [...labels, ...picture.querySelectorAll("g[class], use")].filter((element) => {
        const own = box(element);
        const panel = panels.find((p) => p.left <= own.left && p.top <= own.top + 1);
        return !panel || own.right > panel.right || own.bottom > panel.bottom;
    });
    const boxes = labels.map(box);
    const collided = labels.filter((_, n) => boxes.slice(0, n).some((other) =>
        other.left < boxes[n].right && boxes[n].left < other.right
        && other.top + 3 < boxes[n].bottom && boxes[n].top + 3 < other.bottom));
    return [...outside, ...collided].map((element) => element.outerHTML.slice(0, 120));
})"""


@pytest.fixture(scope="module")
def shared_tab(browser):  # noqa: F811
    tab, trouble = browser.new_page(), []
    tab.set_default_timeout(15_000)
    for event in ("console", "pageerror", "dialog"):
        tab.on(event, lambda happening: trouble.append(happening))
    tab.on("request", lambda sent: sent.url.endswith("/replay.html") or trouble.append(sent))
    return tab, trouble


@pytest.fixture
def page(shared_tab):
    """A blank tab that fails its test if it logs anything, opens a dialog or loads anything."""
    tab, trouble = shared_tab
    trouble.clear()
    tab.goto("about:blank")
    tab.set_viewport_size({"width": 700, "height": 600})
    tab.emulate_media(color_scheme="light")
    yield tab
    assert trouble == []


@pytest.fixture
def show(page, tmp_path):
    def open_saved(match, **options):
        (tmp_path / "replay.html").write_text(replay(match, **options), encoding="utf-8")
        page.goto((tmp_path / "replay.html").as_uri())
        page.wait_for_selector("#wide svg", state="attached")

    return open_saved


def press(page, button):
    page.get_by_role("button", name=button).click(force=True)


def test_the_buttons_step_through_the_moves_and_show_a_name_literally(page, show):
    show(SHORT, names=[ANN, "Cy"])
    press(page, "Back")
    assert page.text_content("#what") == "Cy deals hand 1."
    press(page, "Forward")
    assert page.text_content("#where") == "Hand 1, move 1 of 3"
    assert page.text_content("#what") == f"{ANN} draws 9♦ from the stock."
    assert "Take 8♦ from the pile." in page.text_content("#more")
    assert "gin.turn-order" in page.text_content("#more")
    assert page.locator("#wide").get_by_text(ANN, exact=True).is_visible()
    press(page, "Forward")
    assert page.text_content("#what").startswith(f"{ANN} discards K♣")
    press(page, "Back")
    assert page.text_content("#where") == "Hand 1, move 1 of 3"


def test_play_runs_until_paused_stops_at_the_end_and_starts_again(browser):  # noqa: F811
    page = browser.new_page()  # Its clock is stopped for good, so it is not shared.
    page.set_content(replay(SHORT))
    page.wait_for_selector("#wide svg")
    page.clock.install(time=0)
    page.clock.pause_at(60)
    press(page, "Play")
    page.clock.run_for(2000)
    assert page.text_content("#where") == "Hand 1, move 2 of 3"
    page.keyboard.press("Space")
    page.clock.run_for(60_000)
    assert page.text_content("#where") == "Hand 1, move 2 of 3"
    press(page, "Play")
    press(page, "Pause")
    page.clock.run_for(60_000)
    assert page.text_content("#where") == "Hand 1, move 3 of 3"
    press(page, "Play")
    assert page.text_content("#what") == "The scores so far."
    press(page, "Play")
    assert page.text_content("#where") == "Hand 1, the deal"
    press(page, "Forward")
    page.clock.run_for(60_000)
    assert page.text_content("#where") == "Hand 1, move 1 of 3"


def test_the_keys_and_the_slider_move_through_the_match(page, show):
    show(SHORT)
    for key, where in [
        ("ArrowRight", "Hand 1, move 1 of 3"),
        ("End", "Score sheet"),
        ("ArrowRight", "Score sheet"),
        ("ArrowLeft", "Hand 1, move 3 of 3"),
        ("Control+ArrowLeft", "Hand 1, move 3 of 3"),
        ("Home", "Hand 1, the deal"),
    ]:
        page.keyboard.press(key)
        assert page.text_content("#where") == where
    page.fill("#slider", "2")
    page.keyboard.press("ArrowRight")
    assert page.text_content("#where") == "Hand 1, move 3 of 3"


@pytest.mark.parametrize(
    ("seat", "tinted"), [(0, ["#9d", "#Kc", "#Kc"]), (1, ["#back", "#Kc", "#Kc"])]
)
def test_the_card_that_moved_is_marked_face_up_or_face_down(page, show, seat, tinted):
    show(SHORT, seat=seat)
    found = []
    for _ in range(3):
        page.keyboard.press("ArrowRight")
        found += page.eval_on_selector_all("#wide use + rect", TINTED)
    assert found == tinted


def test_scores_run_on_from_hand_to_hand_and_end_on_the_sheet(page, show):
    match = two_hands()
    names = ["Ann", "Bo"]
    show(match, names=names)
    first_hand = sum(step.hand_number == 1 for step in match.history)
    for step, scores in [
        (first_hand - 1, (0, 0)),
        (first_hand, match.outcomes[0].points),
        (first_hand + 1, match.outcomes[0].points),
    ]:
        page.fill("#slider", str(step))
        shown = page.locator("#wide text", has_text="score ").all_text_contents()
        assert shown == [f"score {score}" for score in scores]
    assert page.text_content("#what") == "Ann deals hand 2."
    page.keyboard.press("ArrowLeft")
    assert f"= {max(match.outcomes[0].points)}." in page.text_content("#result")
    page.keyboard.press("End")
    assert page.text_content("#what") == f"{names[match.winner]} wins the match."
    assert (
        page.locator("thead th").all_text_contents()[1 + match.winner]
        == f"{names[match.winner]} (winner)"
    )
    total = page.locator("tr", has_text="Total").locator("td").all_text_contents()
    assert total == [str(points) for points in match.totals]


def test_the_script_unpacks_every_step_exactly_as_it_was_drawn(page, show):
    match = play(rk.Gin(showdown="manual"), [greedy_bot] * 2, seed=1, hands=2)
    show(match)
    drawn = [["".join(part) for part in step] for step in slides_of(match, ...)]
    differing = page.evaluate(
        """(steps) => steps.flatMap((step, n) => {
            slider.value = n;
            slider.dispatchEvent(new Event("input"));
            return ["where", "what", "wide", "narrow", "more", "lead"].filter((id, part) => {
                const expected = document.createElement("div");
                expected.innerHTML = step[part];
                return expected.innerHTML !== document.getElementById(id).innerHTML;
            }).map((id) => [n, id]);
        })""",
        drawn,
    )
    assert page.get_attribute("#slider", "max") == str(match.move_count + 2)
    assert differing == []


@pytest.mark.parametrize(("width", "table"), [(375, "#narrow"), (700, "#wide")])
def test_six_awkward_names_stay_text_and_fit_the_window(page, show, width, table):
    match = one_hand("boat house, six")
    page.set_viewport_size({"width": width, "height": 600})
    show(match, names=AWKWARD_NAMES, seat=3)
    for step in (0, 40, match.move_count):
        page.fill("#slider", str(step))
        assert (
            page.locator("main svg:visible").count()
            == page.locator(f"{table} svg:visible").count()
            == 1
        )
        assert page.evaluate(MISFITS) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert all(AWKWARD_NAMES[seat] in page.text_content("#result") for seat in (0, 1, 4, 5))
    page.keyboard.press("End")
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert page.locator("main script, main use").count() == 0


def test_a_name_of_symbols_or_unprintables_keeps_clear_of_its_neighbours(page):
    names = ["\x00\ufffd\uffff" * 3, "★☃⇒" * 3]
    page.set_content(svg(rk.GameState.deal(rk.Gin(), seed=1), names=names))
    assert page.evaluate(MISFITS) == []


def test_the_replay_runs_inside_a_notebooks_sandbox(page):
    page.set_content(replay(SHORT, names=[ANN, "Cy"])._repr_html_())
    frame = page.frame_locator("iframe")
    frame.get_by_text("Cy deals hand 1.").wait_for()
    press(frame, "Forward")
    assert frame.locator("#what").text_content() == f"{ANN} draws 9♦ from the stock."


def test_nothing_in_a_picture_overflows_or_collides(page):
    values = [rk.Hand(rk.shuffled(3)[:size]) for size in (0, 1, 30, 52)]
    for match in map(one_hand, GAMES):
        late = match.history[-2].state
        values += [late, late.view(0), match.view(1), match.state.outcome]
    page.set_content("".join(svg(value) + svg(value, narrow=True) for value in values))
    assert page.locator("svg").count() == 2 * len(values)
    assert page.evaluate(MISFITS) == []


@pytest.mark.parametrize("game", ["gin", "manual showdown", "boat house, six", "500"])
def test_a_translation_three_times_as_long_still_fits(page, show, game):
    match = one_hand(game)
    wordy = reworded(match.rules, lambda words: re.sub("[a-z]", r"\g<0>ab", words))
    wordy["seat"] = "jugador {number}"  # It stands for a name, and a long name is cut short.
    late = match.history[-2].state
    values = [late, late.view(0), match.view(1), match.state.outcome, late.hand]
    page.set_content("".join(svg(value, templates=wordy) for value in values))
    assert page.evaluate(MISFITS) == []
    assert "…" not in page.text_content("body")
    page.set_viewport_size({"width": 390, "height": 664})
    show(match, templates=wordy)
    for step in (0, match.move_count - 1, match.move_count, match.move_count + 1):
        page.fill("#slider", str(step))
        assert page.evaluate(MISFITS) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_the_buttons_speak_a_translation_and_it_stays_text(page, show):
    markup = "\"><img src=x onerror='alert(1)'> $steps </script>"
    templates = dict.fromkeys(rk.Gin().templates(), markup)
    show(SHORT, templates=templates | {"replay.play": "Dale", "replay.pause": "Para"})
    press(page, "Dale")
    press(page, "Para")
    assert page.title() == page.text_content("#what") == markup
    assert page.get_attribute("#step-back", "aria-label") == markup
    page.keyboard.press("End")
    assert page.locator("img").count() == 0


@pytest.mark.parametrize(("width", "scheme"), [(390, "dark"), (760, "light")])
def test_a_review_leads_with_its_three_costliest_moves_and_lists_them_all(
    page, show, width, scheme
):
    match = two_hands()
    second_hand = sum(step.hand_number == 1 for step in match.history)
    card = max(match.history[1].state.hand - match.history[1].move.card)
    why = rk.Message("why.test", "It keeps {seat} guessing.", seat=1)
    review = [
        graded(match, 0, "good"),
        graded(match, 1, best=rk.Discard(card), why=why),
        graded(match, 2, "mistake", loss=2, match_loss=0.01),
        graded(match, 3, "blunder", loss=9, match_loss=0.3),
        graded(match, second_hand, "inaccuracy", loss=1, match_loss=0),
    ]
    page.set_viewport_size({"width": width, "height": 600})
    page.emulate_media(color_scheme=scheme)
    show(match, review=review, names=["Ann", ANN])
    places = [f"Hand 1, {name}'s turn 1" for name in (ANN, "Ann", ANN)]
    assert page.locator("#lead button").all_text_contents() == places
    lesson = (
        f"Better was 'discard {card.label}'. It keeps {ANN} guessing. The move played cost 6.3 "
        "points on average. The chance of winning the match fell by 2.1%."
    )
    played = f"Ann played 'discard {match.history[1].move.card.label}'."
    assert page.text_content("#lead li:nth-child(2) p") == f"{played} {lesson}"
    assert page.eval_on_selector_all("#lead li:nth-child(2) use + rect", TINTED) == [f"#{card}"]
    assert page.evaluate(MISFITS) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert page.locator("#marks span:visible").count() == 4

    page.locator("#lead button").first.click()
    assert page.text_content("#what").endswith("Blunder No. 1 by cost")
    press(page, "Next mistake")
    assert page.text_content("#where").startswith("Hand 2, move 1 of")
    assert page.text_content("#coach").endswith("cost 1.0 points on average.")
    page.keyboard.press("m")
    assert page.text_content("#coach") == f"Coach {lesson}"
    assert page.eval_on_selector_all("#more use + rect", TINTED) == [f"#{card}"]
    page.keyboard.press("ArrowLeft")
    assert page.locator("mark, #coach").count() == 0
    page.keyboard.press("End")
    grades = page.locator("mark").all_text_contents()
    assert grades == ["Blunder", "Blunder", "Mistake", "Inaccuracy"]
    press(page, f"Hand 2, {ANN}'s turn 1")
    assert page.text_content("#what mark") == "Inaccuracy"


@pytest.mark.parametrize("review", [None, []])
def test_with_no_mistakes_there_is_no_button_and_a_review_says_so(page, show, review):
    show(SHORT, review=review)
    page.keyboard.press("End")
    page.keyboard.press("m")
    assert not page.is_visible("#next-mistake")
    assert ("no mistakes" in page.text_content("#more")) == (review is not None)


def test_a_narrow_phone_shows_the_whole_of_the_selector_and_the_button_beside_it(page, show):
    match = two_hands()
    page.set_viewport_size({"width": 360, "height": 600})
    show(match, review=[graded(match, 2, "mistake", loss=2, match_loss=0.01)])
    assert page.eval_on_selector("#next-mistake", "(it) => it.scrollWidth <= it.clientWidth")
    given = page.locator("#hands").bounding_box()["width"]
    page.add_style_tag(content="#hands { flex: none }")
    assert page.locator("#hands").bounding_box()["width"] <= given


def table_width(page, table):
    """Measure a table on a phone, in a page whose margins leave it 358 pixels."""
    page.set_viewport_size({"width": 390, "height": 664})
    page.set_content(f'<!doctype html><body style="margin:16px;font:16px Arial">{table}')
    return page.locator("table").first.bounding_box()["width"]


@pytest.mark.parametrize("names", [None, AWKWARD_NAMES, ["Featherstonehaugh"] * 6])
def test_a_sheet_for_six_fits_a_phone(page, names):
    rules = rk.BoatHouseRum(players=6, target=1000)
    match = rk.Match.start(rules, scores=[999, 998, 997, 996, 995, 994], seed=1)
    match = after(match, *(step.move for step in one_hand("boat house, six").history))
    assert table_width(page, html(match.score_sheet(), names=names)) <= 358


@pytest.mark.parametrize("names", [None, ["Annabel Featherstonehaugh", "W" * 40]])
def test_a_finished_hollywood_sheet_fits_a_phone(page, names):
    pad = rk.Scorepad.start(rk.Gin.modern(hollywood=True)).add(0, [9, 2])
    while not pad.is_over:
        pad = pad.add(0, [0, 60])
    assert table_width(page, html(pad, names=names)) <= 358


@pytest.mark.parametrize(
    "line",
    [
        ["discard Kc", "+32.9 ±1.6", "53.8%", f"{'W' * 40} can meld it about 12% of the time."],
        [f"{'W' * 40} ♣", "100", *["25"] * 12],
    ],
    ids=["advice", "reading"],
)
def test_a_table_of_sentences_or_of_many_columns_fits_a_phone(page, line):
    class Table(Tabular):
        def _cells(self):
            return [["10"] * len(line), line]

    assert table_width(page, html(Table())) <= 358


def test_on_a_phone_six_players_the_sentence_the_pile_and_the_rule_show_together(page, show):
    match = one_hand("boat house, six")
    page.set_viewport_size({"width": 390, "height": 750})
    show(match, names=["Annabel Featherstonehaugh", "Bo", "Cy", "Di", "Ed", "Flo"])
    bottoms = page.evaluate(
        """(moves) => Array.from({length: moves - 1}, (_, n) => {
            slider.value = n + 1;
            slider.dispatchEvent(new Event("input"));
            return document.getElementById("rule").getBoundingClientRect().bottom;
        })""",
        match.move_count,
    )
    assert max(bottoms) <= 750


def test_the_list_jumps_to_a_hand_and_a_reload_keeps_the_place(page, show):
    match = two_hands()
    second_deal = match.events(0)[::-1][len(match.view(0).log)]
    show(match)
    page.get_by_label("Go to a hand").select_option(label="Hand 2")
    assert page.text_content("#where") == "Hand 2, the deal"
    page.wait_for_url(f"**#{second_deal.number}")
    page.reload()
    page.get_by_text("Hand 2, the deal").wait_for()
    page.keyboard.press("ArrowLeft")
    assert page.locator("option:checked").text_content() == "Hand 1"
    page.get_by_label("Go to a hand").select_option(label="Score sheet")
    assert page.is_visible("table")
    for address, where in [("1", "Hand 1, move 1 of"), ("nonsense", "Hand 1, the deal")]:
        page.evaluate("(address) => location.hash = address", address)
        page.get_by_text(where).wait_for()


def test_in_a_frame_the_replay_fits_follows_the_theme_and_keeps_its_place(page, tmp_path):
    (tmp_path / "replay.html").write_text(f"<!doctype html>{replay(SHORT)._repr_html_()}")
    page.goto((tmp_path / "replay.html").as_uri())
    frame = page.frame_locator("iframe")

    def wait_until_it_fits():
        height = math.ceil(frame.locator("html").bounding_box()["height"])
        page.wait_for_function(f"document.querySelector('iframe').clientHeight === {height}")
        return height

    frame.get_by_text("Hand 1, the deal").wait_for()
    at_deal = wait_until_it_fits()
    press(frame, "Forward")
    assert wait_until_it_fits() > at_deal
    page.evaluate("document.body.style.color = 'white'")
    frame.locator("html.dark").wait_for()
    page.emulate_media(color_scheme="dark")
    page.reload()
    frame.get_by_text("Hand 1, move 1 of 3").wait_for()
    frame.locator("html:not(.dark)").wait_for()
