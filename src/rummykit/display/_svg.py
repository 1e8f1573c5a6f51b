"""``svg``: a value as a picture that stands alone."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any
from xml.etree import ElementTree

from rummykit._cards.card import Card
from rummykit._cards.hand import ALL_CARDS, Hand
from rummykit._checks import brief, instance
from rummykit._errors import SetupError
from rummykit._hand.outcome import Outcome
from rummykit._hand.state import GameState
from rummykit._hand.view import Observed, PublicView, View
from rummykit._hooks import Drawable
from rummykit._match.match import Match
from rummykit._match.transcript import Transcript
from rummykit._melds.arrangement import Arrangement
from rummykit._melds.meld import Meld
from rummykit._melds.rules import GIN_MELDS, HasMeldRules, meld_rules_of
from rummykit._melds.solve import arrange
from rummykit._words.display import say
from rummykit._words.message import title
from rummykit.display._blocks import GOLD, Block, cloth, document, flow, label, moved, stack
from rummykit.display._card_art import PORTRAIT_HEIGHT, PORTRAIT_WIDTH, inline_cards, portrait
from rummykit.display._fans import captioned, fan, loose
from rummykit.display._scene import Seat, counts_best_melds, picture_scene
from rummykit.display._seats import SeatPanel, meld_code
from rummykit.display._tabletop import draw_scene
from rummykit.display._text import Wording

_MARGIN = 12
# The width for cards, and the zoom: in a notebook, and on a phone.
_WIDE, _NARROW = (556, 1.25), (348, 1.0)


class Picture(str):
    """SVG markup, which a notebook shows as a picture."""

    def _repr_svg_(self) -> str:
        return str(self)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        title, description, *_ = ElementTree.fromstring(self)
        printer.text(f"{title.text}\n{description.text}")


def svg(
    value: Card
    | Hand
    | Meld
    | Arrangement
    | GameState
    | View
    | PublicView
    | Match
    | Transcript
    | Outcome
    | str
    | None,
    *,
    rules: HasMeldRules | None = None,
    names: Iterable[str] | None = None,
    templates: Mapping[str, str] | None = None,
    narrow: bool = False,
) -> str:
    """Draw a value as one SVG element, in ASCII, with a text alternative.

    It can be saved as a file or put in any page, light or dark: it has no ids, style sheets or
    links. A state or a match shows every hand, and a transcript every card that was seen; for a
    player, draw their view.

    Args:
        value: What to draw. Text is read as a hand, and ``None`` is a card face down. A single
            card has no text in it, so it needs no font.
        rules: For a hand only: the rules by which it is grouped into its best melds and its
            deadwood is counted. The default is Gin's, or none if the hand has jokers or copies. A
            plug-in with its own ``score`` gets no count.
        names: For a value that has seats, a name for each, in place of a transcript's own. Any
            text is safe; a long name is cut short.
        templates: Replacements for any of :meth:`RuleSet.templates <rummykit.RuleSet.templates>`.
            These too are plain text.
        narrow: Lay the picture out for a phone, at most 372 pixels wide instead of 736.

    Raises:
        SetupError: If the value cannot be drawn, or an option does not suit it.
        NotationError: If text is not cards.

    >>> from rummykit import display
    >>> picture = display.svg("Ks As 2s 9d", rules=rk.BoatHouseRum())
    >>> picture.startswith("<svg"), "Deadwood 9" in picture
    (True, True)
    """
    if not isinstance(value, Drawable | str | None):
        raise SetupError(
            "svg draws a Card, Hand, Meld, Arrangement, GameState, view, Match, Transcript or "
            f"Outcome, not {brief(value)}."
        )
    instance("narrow", narrow, bool)
    if rules is not None and not isinstance(value, Hand | str):
        raise SetupError(f"rules is only for drawing a Hand, not this {type(value).__name__}.")
    if isinstance(value, GameState | Observed | Match | Transcript | Outcome):
        if names is None and isinstance(value, Transcript):
            names = value.names or None
        scene = picture_scene(value)
        pieces = draw_scene(scene, Wording.checked(names, templates, len(scene.seats)), narrow)
    elif names is not None:
        raise SetupError(f"names is for seats, and this {type(value).__name__} has none.")
    elif isinstance(value, Card | None):
        pieces = _card(value, Wording.checked(None, templates, None))
    else:
        pieces = _cards(value, rules, Wording.checked(None, templates, None), narrow)
    return Picture(inline_cards("".join(pieces)))


def _card(card: Card | None, words: Wording) -> list[str]:
    if card is None:
        name = sign = words.say("card.back")
    elif card.is_joker:
        name = sign = words.say("card.joker")
    else:
        rank, suit = say(f"rank.{card.rank.name.lower()}"), say(f"suit.{card.suit.name.lower()}")
        name, sign = words.text(title(say("card.name", rank=rank, suit=suit))), card.label
    return document(PORTRAIT_WIDTH, PORTRAIT_HEIGHT, name, [sign], [portrait(card)])


def _cards(
    value: Hand | Meld | Arrangement | str, rules: HasMeldRules | None, words: Wording, narrow: bool
) -> list[str]:
    room, zoom = _NARROW if narrow else _WIDE
    cards = value.cards if isinstance(value, Arrangement) else Hand(value)
    code = "picture.hand-of-one" if len(cards) == 1 else "picture.hand-of"
    heading = words.say(
        f"{meld_code(value)}-of" if isinstance(value, Meld) else code, count=len(cards)
    )
    if isinstance(value, Meld):
        block = _grouped(Seat(0, Arrangement(melds=[value])), words, room)
    elif rules is None and not isinstance(value, Arrangement) and not cards <= ALL_CARDS:
        block = captioned(fan(loose(cards, None), words, room), heading, room)  # It is not Gin.
    else:
        melds = meld_rules_of(GIN_MELDS if rules is None else rules)
        shown = value if isinstance(value, Arrangement) else arrange(cards, melds)
        block = _grouped(Seat(0, shown, wild_rank=melds.wild_rank), words, room)
        if counts_best_melds(rules):
            total = words.text(title(say("picture.deadwood", deadwood=shown.deadwood)))
            block = stack([block, label(total, 14, GOLD, bold=True, most=room)], 4, ". ")
    width, height = block.width + 2 * _MARGIN, block.height + 2 * _MARGIN - 4
    body = [cloth(width, height), moved(block.markup, _MARGIN, _MARGIN)]
    return document(width, height, heading, [block.words], body, zoom)


def _grouped(seat: Seat, words: Wording, room: int) -> Block:
    panel = SeatPanel(seat, words, room)
    return stack([flow(panel.held(), room, 12), *panel.lacks()], 4, ". ")
