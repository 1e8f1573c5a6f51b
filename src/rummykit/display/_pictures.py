"""A value as a picture that stands alone."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from rummykit._cards.card import Card
from rummykit._cards.hand import Hand
from rummykit._checks import brief, instance
from rummykit._errors import SetupError
from rummykit._hand.outcome import Outcome
from rummykit._hand.state import GameState
from rummykit._hand.view import Observed, PublicView, View
from rummykit._hooks import Drawable
from rummykit._match import Match
from rummykit._melds.arrangement import Arrangement
from rummykit._melds.meld import Meld
from rummykit._melds.rules import GIN_MELDS, HasMeldRules
from rummykit._melds.solve import arrange
from rummykit._words.display import say
from rummykit._words.message import title
from rummykit.display._faces import PORTRAIT_HEIGHT, PORTRAIT_WIDTH, portrait, written_out
from rummykit.display._fans import captioned, fan, kind, space
from rummykit.display._layout import GOLD, Block, cloth, document, flow, label, moved, stack
from rummykit.display._scene import counts_best_melds, outcome_scene, still_scene
from rummykit.display._shown import Picture
from rummykit.display._table import table_pieces
from rummykit.display._wording import Wording

_MARGIN = 12
# The room for cards and how much it is magnified: in a notebook, and on a phone.
_WIDE, _NARROW = (556, 1.25), (348, 1.0)


def svg(
    value: Card
    | Hand
    | Meld
    | Arrangement
    | GameState
    | View
    | PublicView
    | Match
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
    links. A state or a match shows every hand; for a player, draw their view.

    Args:
        value: What to draw. Text is read as a hand, and ``None`` is a card face down. A single
            card has no text in it, so it needs no font.
        rules: For a hand only: the rules by which it is grouped into its best melds and its
            deadwood is counted. The default is Gin's. A plug-in with its own ``score`` gets no
            count.
        names: For a value that has seats, a name for each. Any text is safe; a long name is cut
            short.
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
            "svg draws a Card, Hand, Meld, Arrangement, GameState, view, Match or Outcome, "
            f"not {brief(value)}."
        )
    instance("narrow", narrow, bool)
    if rules is not None and not isinstance(value, Hand | str):
        raise SetupError(f"rules is only for drawing a Hand, not this {type(value).__name__}.")
    if isinstance(value, GameState | Observed | Match | Outcome):
        scene = outcome_scene(value) if isinstance(value, Outcome) else still_scene(value)
        pieces = table_pieces(scene, Wording.checked(names, templates, len(scene.seats)), narrow)
    elif names is not None:
        raise SetupError(f"names is for seats, and this {type(value).__name__} has none.")
    elif isinstance(value, Card | None):
        pieces = _card(value, Wording.checked(None, templates, None))
    else:
        if not isinstance(value, Meld | Arrangement):
            value = arrange(value, GIN_MELDS if rules is None else rules)
        room = _NARROW if narrow else _WIDE
        words = Wording.checked(None, templates, None)
        pieces = _on_cloth(value, counts_best_melds(rules), words, *room)
    return Picture(written_out("".join(pieces)))


def _card(card: Card | None, words: Wording) -> list[str]:
    if card is None:
        name = sign = words.say("card.back")
    else:
        rank, suit = say(f"rank.{card.rank.name.lower()}"), say(f"suit.{card.suit.name.lower()}")
        name, sign = words.text(title(say("card.name", rank=rank, suit=suit))), card.label
    return document(PORTRAIT_WIDTH, PORTRAIT_HEIGHT, name, [sign], [portrait(card)])


def _on_cloth(
    value: Meld | Arrangement, counted: bool, words: Wording, room: int, zoom: float
) -> list[str]:
    if isinstance(value, Meld):
        heading, block = words.say(f"{kind(value)}-of", count=len(value)), _meld(value, words, room)
    else:
        count = len(value.cards)
        heading = words.say("picture.hand-of-one" if count == 1 else "picture.hand-of", count=count)
        block = _hand(value, counted, words, room)
    width, height = block.width + 2 * _MARGIN, block.height + 2 * _MARGIN - 4
    body = [cloth(width, height), moved(block.markup, _MARGIN, _MARGIN)]
    return document(width, height, heading, [block.words], body, zoom)


def _meld(meld: Meld, words: Wording, width: int) -> Block:
    return captioned(fan(meld, width), words.say(kind(meld)), width)


def _hand(shown: Arrangement, counted: bool, words: Wording, width: int) -> Block:
    groups = [_meld(meld, words, width) for meld in shown.melds]
    if shown.laid_off:
        cards = fan([card for card, _ in shown.laid_off], width)
        groups.append(captioned(cards, words.say("picture.laid-off"), width))
    if shown.unmatched:
        groups.append(captioned(fan(shown.unmatched, width), words.say("picture.unmatched"), width))
    if not groups:
        groups.append(captioned(space(), words.say("picture.no-cards"), width))
    if not counted:
        return flow(groups, width, 12)
    deadwood = words.text(title(say("picture.deadwood", deadwood=shown.deadwood)))
    total = label(deadwood, 14, GOLD, bold=True, most=width)
    return stack([flow(groups, width, 12), total], 4, ". ")
