"""The built manual's pages that run Python. `nox -s docs` builds it and names its folder here."""

import functools
import os
import threading
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import expect

import rummykit as rk
from rummykit import coach
from tests.browser import browser  # noqa: F401
from tests.examples.test_scripts import EXAMPLES

MANUAL = Path(os.environ.get("RUMMYKIT_MANUAL", "no manual"))

pytestmark = [
    pytest.mark.integration,
    pytest.mark.skipif(
        not (MANUAL / "_static/try-it/worker.js").exists(),
        reason="It needs the manual, built with Node.js: nox -s docs",
    ),
]


class Handler(SimpleHTTPRequestHandler):
    asked, missing = [], set()

    def do_GET(self):
        self.asked.append(name := self.path.rpartition("/")[2])
        return self.send_error(404) if name in self.missing else super().do_GET()

    def log_message(self, *_):
        pass


# While `held` is a list, the worker's news goes into it, from the first fault on.
HOLD_NEWS = """
Worker = class extends Worker {
  constructor(...given) {
    super(...given);
    this.addEventListener("message", (event) => {
      if (!(event.isTrusted && window.held && (held.length || event.data.fault))) return;
      event.stopImmediatePropagation();
      held.push(() => this.dispatchEvent(new MessageEvent("message", { data: event.data })));
    });
  }
};
"""
NOTES = [
    "game: gin",
    "players: <b>Ann</b>, Bo",
    "dealer: Bo",
    "<b>Ann</b>: holds As 2s 3s 7c 7d 7h 9d Td Jd Kc",
    "upcard: Qd",
    "<b>Ann</b>: take, discard 7d",
    "Bo: draw, discard 7c",
]


@pytest.fixture(scope="module")
def open_page(browser):  # noqa: F811
    """Open a page, served from loopback. Asking for anything from elsewhere is a failure."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=MANUAL))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    home = f"http://127.0.0.1:{server.server_port}/"

    @contextmanager
    def open_page(name):
        trouble = []
        with browser.new_context(viewport={"width": 390, "height": 664}) as context:
            context.route(
                lambda url: not url.startswith(home),
                lambda route: (trouble.append(route.request.url), route.abort()),
            )
            context.add_init_script(HOLD_NEWS)
            tab = context.new_page()
            tab.set_default_timeout(180_000)
            tab.on("dialog", lambda question: question.accept())
            tab.on("pageerror", lambda error: Handler.missing or trouble.append(error))
            tab.goto(f"{home}{name}.html")
            yield tab
        assert trouble == []

    yield open_page
    server.shutdown()
    server.server_close()


@pytest.fixture
def page(open_page):
    Handler.asked.clear()
    with open_page("try-it") as page:
        yield page
    Handler.missing.clear()


@pytest.fixture(scope="module")
def review_page(open_page):
    with open_page("index") as page:
        page.locator("article").get_by_role("link", name="Review my game").first.click()
        yield page


@pytest.fixture
def reviewer(review_page):
    """The review's page, as new. Python takes long to load, so the tests share one."""
    review_page.get_by_role("button", name="Back to the sample").click()
    return review_page


def run(page, button="Run", until="Done."):
    page.get_by_role("button", name=button, exact=True).click()
    page.locator("#playground [role=status]", has_text=until).wait_for()
    return page.locator("#playground .results")


def test_the_coach_advises_as_it_does_natively_and_slips_are_explained(page):
    assert "pyodide.asm.wasm" not in Handler.asked
    results = run(page)
    view = rk.View.from_position(
        rk.Gin(), hand="As 2s 3s 7c 7d 7h 9d Td Jd 4h Kc", pile="Kd 8s 5c 9h", known=["", "Qh"]
    )
    advice = coach.advise(view, seed=1, playouts=50)
    assert "Deadwood 14" in results.locator("svg").first.text_content()
    assert results.locator("tbody tr").count() == len(advice)

    assert "our opponent" in results.text_content()
    assert "seat" not in results.locator("table").text_content().lower()
    assert 0 < results.bounding_box()["y"] < 400

    page.get_by_text("The Python, which you can edit").first.click()
    code, hand = page.locator("textarea:visible"), page.locator("[name=hand]:visible")
    quick = "coach.advise(view, seed=1, playouts=50)"
    code.fill(f"{code.input_value().replace('coach.advise(view)', quick)}print(rk.to_dict(advice))")
    assert page.is_visible(".stale")
    assert run(page).locator("pre").text_content() == f"{rk.to_dict(advice)}\n"

    game, upcard = page.get_by_label("Game"), page.get_by_label("sets the knock limit")
    assert not upcard.is_visible()
    game.select_option(label="Oklahoma Gin")
    upcard.fill("4s")
    assert "The knock limit is 4, and the points are doubled." in run(page).text_content()
    upcard.fill("")
    assert "turned up at the deal" in run(page).locator(".error").text_content()
    game.select_option(label="Indian Rummy")
    assert run(page).locator("pre").text_content().startswith("Discard Q♥ for a count of 18.")
    hand.fill("As 2s 3s Kc Kd Ks 9c 9d 9h 4d 4c 4h 7c")
    assert "Deadwood 76" in run(page).text_content()
    game.select_option(label="Gin Rummy")

    for typed, says in [
        ("As 2s 11h", "In your hand, '11h' is not a card: ranks are A, 2-10, J, Q, K."),
        ("As 2s", "You hold 10 cards, or 11 after drawing, but 2 are typed."),
        ("As 2s 3s 7c 7d 7h 9d Td Jd Kd", "K♦ is both in your hand and in the pile."),
        ('"\\<b>x</b> $&', "In your hand, "),
    ]:
        hand.fill(typed)
        assert run(page).locator(".error").text_content().startswith(says)
    hand.fill("As 2s 3s 7c 7d 7h 9d Td Jd 4h")
    code.fill("print('<b>bold</b>')\n'<i>leaning</i>'\n1 / 0")
    shown = run(page)
    assert shown.locator("pre").all_text_contents() == [
        "<b>bold</b>\n",
        "'<i>leaning</i>'",
        "ZeroDivisionError: division by zero\n",
    ]

    code.fill("while True: pass")
    run(page, until="Running")
    page.get_by_role("button", name="Stop").click()
    assert page.get_by_role("button", name="Run").is_enabled()


def test_edited_code_outlasts_a_reload_and_is_then_in_sight(page):
    page.get_by_text("The Python, which you can edit").first.click()
    code = page.locator("#code")
    sample = code.input_value()
    page.get_by_label("The pile").fill("2c")
    page.get_by_label("Game").select_option(label="Oklahoma Gin")
    page.reload()
    assert not code.is_visible()
    assert page.get_by_label("The pile").input_value() == "2c"
    assert "rules = rk.Gin.oklahoma()" in page.locator(".given").first.text_content()
    page.get_by_text("The Python, which you can edit").first.click()
    code.fill(f"{sample}view.unseen")
    page.reload()
    assert (code.is_visible(), code.input_value()) == (True, f"{sample}view.unseen")
    assert page.locator("summary mark:visible").text_content() == "edited"
    page.get_by_role("button", name="Back to the sample").click()
    page.reload()
    assert (code.is_visible(), code.input_value()) == (False, sample)


def test_after_a_slip_the_caret_is_before_its_line_so_typing_deletes_nothing(reviewer):
    box = reviewer.get_by_label("Your game")
    assert box.input_value() == (EXAMPLES / "club_night.txt").read_text(encoding="utf-8")
    box.fill("\n".join(NOTES))
    assert run(reviewer, "Review").text_content().startswith("Line 7: ")
    expect(reviewer.locator(".results .error")).to_be_in_viewport()
    reviewer.keyboard.type("# missed\n")
    assert box.input_value().splitlines() == [*NOTES[:6], "# missed", NOTES[6]]


def test_notes_that_cannot_be_reviewed_are_not_told_that_they_have_no_mistakes(reviewer):
    reviewer.get_by_label("Your game").fill("\n".join(NOTES[:5]))
    results = run(reviewer, "Review")
    assert "nothing to review" in results.locator(".note").text_content()
    replay = results.frame_locator("iframe")
    expect(replay.locator("#where")).to_have_text("Hand 1, the deal")
    assert replay.locator("#lead").text_content() == ""
    reviewer.get_by_label("Whose play").fill("Cy")
    assert "'Cy'" in run(reviewer, "Review").locator(".error").text_content()


def test_faults_are_shown_as_they_are_found_and_the_reader_keeps_their_place(reviewer):
    page, box = reviewer, reviewer.get_by_label("Your game")
    box.fill("\n".join(NOTES[:6]))
    page.evaluate("window.held = []")
    results = run(page, "Review", until="Reviewing move 2 of 2")
    replay, frame = results.frame_locator("iframe"), results.locator("iframe")
    expect(replay.locator("#where")).to_have_text("Hand 1, the deal")
    replay.locator("#step-forward").click()
    page.wait_for_selector(".replay[data-step='1']")
    page.wait_for_function("held.length === 3")
    top = frame.bounding_box()["y"]

    page.evaluate("held.shift()()")
    fault = results.locator(".faults li").text_content()
    assert fault.startswith("Hand 1, your turn 1, line 6: blunder")
    assert "You played 'discard 7♦'. Better was 'knock K♣'" in fault
    assert page.is_visible("progress")
    page.evaluate("held.forEach((tell) => tell()); held = null")
    expect(replay.locator("#marks span")).to_have_count(1)
    expect(replay.locator("#where")).to_have_text("Hand 1, move 1 of 2")
    assert frame.bounding_box()["y"] == pytest.approx(top, abs=2)
    assert "1 of your 2 choices. A quick review" in results.locator(".note").text_content()
    assert page.evaluate("document.documentElement.scrollWidth") <= 390

    page.goto(page.url.replace("review-my-game", "try-it"))
    page.go_back()
    assert results.locator(".faults li").text_content() == fault
    expect(replay.locator("#where")).to_have_text("Hand 1, move 1 of 2")
    results.get_by_role("button", name="Hand 1, your turn 1").click()
    expect(replay.locator("#coach")).to_contain_text("end the hand with 'knock K♣'")
    replay.locator("#slider").press("Home")
    expect(replay.locator("#lead button")).to_have_text("Hand 1, <b>Ann</b>'s turn 1, line 6")
    results.get_by_role("button", name="line 6").click()
    assert box.evaluate("(it) => it.value.slice(it.selectionEnd)") == NOTES[5]


def test_going_back_to_the_sample_ends_the_review_of_another_game(reviewer):
    box = reviewer.get_by_label("Your game")
    box.fill(box.input_value().replace("Ann", "Cy"))
    results = run(reviewer, "Review", until="Reviewing move")
    with reviewer.workers[0].expect_event("close"):
        reviewer.get_by_role("button", name="Back to the sample").click()
    assert results.inner_html() == ""
    assert reviewer.get_by_role("button", name="Review", exact=True).is_enabled()


def test_the_search_finds_a_name_as_the_manual_writes_it(page):
    page.goto(page.url.replace("try-it.html", "search.html?q=rk.Gin"))
    page.get_by_text("Search finished").wait_for()
    assert "rummykit.Gin" in page.locator("#search-results li a").all_text_contents()[:3]


@pytest.mark.parametrize("lost", ["worker.js", "pyodide.mjs", "pyodide.asm.wasm"])
def test_the_page_says_so_if_it_cannot_load(page, lost):
    Handler.missing.add(lost)
    run(page, until="Python could not be loaded")
    assert page.get_by_role("button", name="Run").is_enabled()
