"""One person's phone at the online table."""

import re

import rummykit as rk

PATIENCE = 60
CARDS_THAT = "(match) => [...document.querySelectorAll(match)].map((card) => card.dataset.card)"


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
        cards = re.findall(r"\b[2-9TJQKA][cdhs]\b", move)
        if cards and not self.page.is_visible(".chosen"):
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
        places = ["#stock", "#pile", "#aside", "#table", *hands]
        stock, pile, aside, table, *held = self.page.evaluate(
            f"(all) => all.map({CARDS_THAT})", [f"{place} .card" for place in places]
        )
        assert aside == list(map(str, view.aside))
        assert (stock, pile) == ([""] * view.stock_size, list(map(str, view.pile)))
        assert sorted(table) == sorted(str(card) for laid in view.table for card in laid.meld)
        for seat, cards in enumerate(held):
            known = view.hand if seat == viewer else view.known[seat]
            assert (rk.Hand(filter(None, cards)), len(cards)) == (known, view.hand_sizes[seat])
