"""``replay``: a match as one web page. Python draws every slide, and a script swaps them in."""

from __future__ import annotations

import html
import zlib
from collections.abc import Iterable, Mapping
from importlib import resources
from string import Template
from types import EllipsisType

from rummykit._checks import brief
from rummykit._errors import SetupError
from rummykit._hand.rule_set import game_words
from rummykit._hand.viewer import Spectator, check_viewer
from rummykit._match.match import Match
from rummykit._match.transcript import Transcript
from rummykit.display._card_art import FULL, SUIT_PATHS, definitions
from rummykit.display._html import Markup, text_table
from rummykit.display._mistakes import mistakes
from rummykit.display._packing import packed
from rummykit.display._slides import slides
from rummykit.display._tabletop import narrow_size
from rummykit.display._text import Wording, escape, printable
from rummykit.display._timeline import timeline


class _PageTemplate(Template):
    """The page before it is filled in. ``${replay.back}`` stands for that message."""

    braceidpattern = r"[a-z.-]+"


class _Page(Markup):
    """A page's text, which a notebook shows as the page."""

    _height: int
    _title: str

    def _repr_html_(self) -> str:
        # A browser ignores what is between the tags. A notebook that strips the tags shows it.
        fallback = "<br>".join(map(escape, self._plain.splitlines()))
        script = html.escape(_asset("frame.js"))
        return (
            f'<iframe title="{self._title}" sandbox="allow-scripts" srcdoc="{html.escape(self)}" '
            f'data-replay="{zlib.crc32(self.encode()):x}" onload="{script}" '
            f'style="box-sizing:border-box;width:100%;max-width:760px;height:{self._height}px;'
            f'border:1px solid #8886;border-radius:8px"><pre>{fallback}</pre></iframe>'
        )

    # IPython would otherwise prefer this class's own repr to the text that it inherits.
    _repr_pretty_ = Markup._repr_pretty_

    def __repr__(self) -> str:
        return f"<replay: an HTML page of {len(self) // 1000:,} kB>"


def replay(
    match: Match | Transcript,
    *,
    names: Iterable[str] | None = None,
    seat: int | str | Spectator | EllipsisType = ...,
    templates: Mapping[str, str] | None = None,
    review: Iterable[object] | None = None,
) -> str:
    """Return one HTML page that steps through a match, finished or not, explaining each move.

    The page is ASCII, loads nothing, and grows by 150 to 300 bytes a move. Save it with
    ``Path.write_text``, or leave it as the last line of a notebook cell to see it there. The arrow
    keys step, the space bar plays and pauses, and Home and End go to the first deal and the
    score sheet. An address that ends in ``#41`` opens at the event with that number.

    Args:
        match: The match, or a transcript, whose unseen cards are face down. Its title is shown, and
            so are its comments, unless ``seat`` did not see every hand that its writer did.
        names: A name for each seat, in place of a transcript's own. Any text is safe; past 40
            characters it is cut short.
        seat: Whose eyes to look through, a seat's or :data:`~rummykit.SPECTATOR`'s: the page then
            holds nothing that they did not see. Without it, every hand is face up. ``None`` is
            refused, so that a failed login cannot be shown everything.
        templates: As for :func:`svg`. ``replay.language`` is the page's language tag.
        review: What ``coach.review`` found in this match. The page opens on the three costliest
            moves, each with its reason and the better move. A button, or the M key, goes to the
            next mistake.

    Raises:
        SetupError: If ``match`` is no match, ``seat`` is no seat of it, ``names`` is not one
            string for each seat, or ``review`` is of another match or seat.

    >>> from rummykit import display
    >>> match = rk.Match.start(rk.Gin(), seed=7).apply("draw")
    >>> display.replay(match, names=["Ann", "Bo"], seat=1).splitlines()[0]
    '<!doctype html>'
    """
    if not isinstance(match, Match | Transcript):
        raise SetupError(f"match must be a Match or a Transcript, not {brief(match)}.")
    rules, names = match.rules, (match._names or None) if names is None else names
    if isinstance(seat, str):
        seat = match._seat("seat", seat)
    elif seat is not ...:
        seat = check_viewer("seat", seat, rules.players)
    words = Wording.checked(names, templates, rules.players)
    moments, sheet = list(timeline(match, seat)), match.score_sheet()
    found = None if review is None else mistakes(match, moments, review, seat)
    marks = "".join(
        f'<span class="{mistake.grade}" data-step="{number}"></span>'
        for number, mistake in sorted((found or {}).items())
    )
    hands = "".join(
        f'<option value="{number}">{words.markup("replay.hand", hand=moment.hand_number)}</option>'
        for number, moment in enumerate(moments)
        if not number or moment.hand_number != moments[number - 1].hand_number
    )
    given = match.title if isinstance(match, Transcript) else ""
    title = printable(given.partition("\n")[0]) or words.say("replay.title", game=game_words(rules))
    template = _PageTemplate(_asset("replay.html"))
    labels = [code for code in template.get_identifiers() if code.startswith("replay.")]
    filled = template.substitute(
        {code: words.markup(code) for code in labels},
        title=escape(title),
        style=_asset("replay.css"),
        drawings=_drawings(rules.players),
        hands=hands,
        marks=marks,
        steps=packed(slides(moments, sheet, words, found, given)),
        script=_asset("replay.js"),
    )
    plain = [title, words.say("replay.not-shown"), "", text_table(sheet, words)]
    page = _Page.of(filled, "\n".join(plain))
    page._title = escape(title)
    page._height = 470 + 120 * ((rules.players + 1) // 2)  # Until frame.js hears the real one.
    return page


def _drawings(players: int) -> str:
    """Return what the page holds once: the cards, and the suits' shapes for its sentences."""
    cards = map(definitions, dict.fromkeys([FULL, narrow_size(players)]))
    suits = (
        f'<clipPath id="{suit}" clipPathUnits="objectBoundingBox">'
        f'<path transform="translate(.5 .5) scale(.05)" d="{path}"/></clipPath>'
        for suit, path in SUIT_PATHS.items()
    )
    return "".join([*cards, *suits])


def _asset(name: str) -> str:
    return resources.files("rummykit.display").joinpath(name).read_text(encoding="ascii")
