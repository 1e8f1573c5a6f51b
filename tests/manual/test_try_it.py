"""The built manual's pages that run Python. `nox -s docs` builds it and names its folder here."""

import functools
import os
import threading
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


@pytest.fixture
def page(browser):  # noqa: F811
    """The page, served from loopback. Asking for anything from elsewhere fails the test."""
    Handler.asked.clear()
    Handler.missing.clear()
    server = ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=MANUAL))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    home, elsewhere = f"http://127.0.0.1:{server.server_port}/", []
    context = browser.new_context(viewport={"width": 390, "height": 664})
    context.route(
        lambda url: not url.startswith(home),
        lambda route: (elsewhere.append(route.request.url), route.abort()),
    )
    tab = context.new_page()
    tab.set_default_timeout(180_000)
    tab.goto(f"{home}try-it.html")
    yield tab
    context.close()
    server.shutdown()
    server.server_close()
    assert elsewhere == []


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

    assert 0 < results.bounding_box()["y"] < 400

    page.get_by_text("The Python, which you can edit").click()
    code, hand = page.get_by_label("The Python"), page.get_by_label("Your hand")
    quick = "print(rk.to_dict(coach.advise(view, seed=1, playouts=50)))"
    code.fill(code.input_value().replace("coach.advise(view)", quick))
    assert run(page).locator("pre").text_content() == f"{rk.to_dict(advice)}\n"

    for typed, says in [
        ("As 2s 11h", "In your hand, '11h' is not a card: ranks are A, 2-10, J, Q, K."),
        ("As 2s", "You hold 10 cards, or 11 after drawing, but 2 are typed."),
        ("As 2s 3s 7c 7d 7h 9d Td Jd Kd", "K♦ is both in your hand and in the pile."),
        ('"\\<b>x</b> $&', "In your hand, "),
    ]:
        hand.fill(typed)
        assert run(page).locator(".error").text_content().startswith(says)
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


def test_edited_code_outlasts_a_change_to_the_form_and_both_outlast_a_reload(page):
    page.get_by_text("The Python, which you can edit").click()
    code = page.get_by_label("The Python")
    sample = code.input_value()
    code.fill(f"{sample}view.unseen")
    page.get_by_label("The pile").fill("2c")
    page.get_by_label("Game").select_option(label="Oklahoma Gin")
    page.reload()
    changed = sample.replace("Kd 8s 5c 9h", "2c").replace("Gin()", "Gin.oklahoma()")
    assert code.input_value() == f"{changed}view.unseen"
    assert page.get_by_label("The pile").input_value() == "2c"
    page.on("dialog", lambda question: question.accept())
    page.get_by_role("button", name="Back to the sample").click()
    page.reload()
    assert code.input_value() == sample


def test_a_pasted_game_is_reviewed_and_a_slip_is_shown_at_its_line(page):
    page.goto(page.url.replace("try-it.html", "index.html"))
    page.locator("article").get_by_role("link", name="Review my game").first.click()
    box = page.get_by_label("Your game")
    assert box.input_value() == (EXAMPLES / "club_night.txt").read_text(encoding="utf-8")
    lines = [
        "game: gin",
        "players: <b>Ann</b>, Bo",
        "dealer: Bo",
        "<b>Ann</b>: holds As 2s 3s 7c 7d 7h 9d Td Jd Kc",
        "upcard: Qd",
        "<b>Ann</b>: take, discard 7d",
        "Bo: draw, discard 7c",
    ]
    box.fill("\n".join(lines))
    assert run(page, "Review").text_content().startswith("Line 7: Bo cannot discard 7♣")
    assert box.evaluate("(it) => it.value.slice(it.selectionStart, it.selectionEnd)") == lines[6]
    expect(page.locator(".results .error")).to_be_in_viewport()

    box.fill("\n".join(lines[:6]))
    worst = run(page, "Review").frame_locator("iframe").locator("#lead li").first.text_content()
    assert "<b>Ann</b> played 'discard 7♦'. Better was to end the hand with 'knock K♣'." in worst
    assert page.evaluate("document.documentElement.scrollWidth") <= 390

    page.get_by_label("Whose play").fill("Cy")
    assert "'Cy' is not playing" in run(page, "Review").locator(".error").text_content()


def test_the_search_finds_a_name_as_the_manual_writes_it(page):
    page.goto(page.url.replace("try-it.html", "search.html?q=rk.Gin"))
    page.get_by_text("Search finished").wait_for()
    assert "rummykit.Gin" in page.locator("#search-results li a").all_text_contents()[:3]


@pytest.mark.parametrize("lost", ["worker.js", "pyodide.mjs", "pyodide.asm.wasm"])
def test_the_page_says_so_if_it_cannot_load(page, lost):
    Handler.missing.add(lost)
    run(page, until="Python could not be loaded")
    assert page.get_by_role("button", name="Run").is_enabled()
