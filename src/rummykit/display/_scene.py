"""What a picture of a position or an outcome shows, as data, before anything is drawn."""

from __future__ import annotations

import functools
from typing import NamedTuple, cast

from rummykit._cards.card import Card, Rank
from rummykit._cards.hand import NO_CARDS, Hand
from rummykit._hand.moves import Move, verb_words
from rummykit._hand.outcome import Ending, Outcome, ending_words
from rummykit._hand.rule_set import FINAL_PHASES, RuleSet, cards_played, game_words
from rummykit._hand.state import GameState
from rummykit._hand.view import Observed, PublicView, View
from rummykit._hand.viewer import SPECTATOR
from rummykit._match.match import Match
from rummykit._match.transcript import Transcript
from rummykit._melds.arrangement import Arrangement
from rummykit._melds.rules import MOST_HELD
from rummykit._melds.solve import arrange
from rummykit._words.display import say
from rummykit._words.message import Message, term, title
from rummykit.display._highlight import (
    Highlight,
    Marked,
    Shown,
    face_up,
    hidden,
    moved_between,
    moved_by,
)
from rummykit.display._text import number

_arranged = functools.lru_cache(maxsize=64)(arrange)


class Seat(NamedTuple):
    """All that is drawn for one seat."""

    number: int
    shown: Arrangement
    """The cards held that are face up. While any is ``hidden``, these are all ``unmatched``."""
    hidden: int = 0
    counted: bool = False
    """Whether the deadwood of ``shown`` is known to be what the rule set would count."""
    showdown: tuple[Arrangement, ...] = ()
    """Every seat's cards, once the hand is over, so that lay-offs can be drawn on their melds."""
    table: tuple[Marked, ...] = ()
    role: str = ""
    """The code of a word to go beside the name, if any."""
    spotlight: str = ""
    """The code of the word that says why this seat's panel is lit, if it is."""
    score: Message | None = None
    fresh: Hand = NO_CARDS
    """The cards that the last move brought to the hand."""
    fresh_hidden: bool = False
    """Whether it brought one that is face down."""
    dropped: bool = False
    """Whether it has left the hand. Its cards are then drawn for nobody."""
    wild_rank: Rank | None = None


class Piles(NamedTuple):
    """The middle of the table."""

    stock_size: int
    known_stock: tuple[Card, ...]
    pile: tuple[Card, ...]
    fresh: int
    """How many of the pile's top cards the last move brought."""
    aside: tuple[Card, ...]
    wild_rank: Rank | None
    face_down: int
    """How many more cards lie face down on the pile."""


class Scene(NamedTuple):
    """All that is drawn for a position or an outcome."""

    headline: Message
    seats: tuple[Seat, ...]
    outcome: Outcome | None
    game: Message | None = None
    piles: Piles | None = None
    notes: tuple[Message, ...] = ()
    """Facts that the cards do not show, such as the knock limit."""


class Scores(NamedTuple):
    """How the match stands. A position outside a match has the defaults."""

    by_game: tuple[tuple[int, ...], ...] = ()
    """For each game being scored, the scores by seat."""
    with_bonuses: bool = False
    winner: int | None = None
    resigned: int | None = None

    @classmethod
    def of(cls, view: Observed) -> Scores:
        """Read them from a view."""
        if view.games and len(view.games) > 1:  # Their sum is no score in any one of them.
            scores = tuple(g.rows[-1].scores if g.rows else g.carried_in for g in view.games)
            return cls(scores, False, view.winner, view.resigned)
        scores = (view.totals or view.scores,) if view.scores else ()
        return cls(scores, bool(view.bonuses), view.winner, view.resigned)

    def caption(self, seat: int) -> Message | None:
        """Return one seat's score in words, if there is a match."""
        scores = [number(game[seat]) for game in self.by_game]
        if len(scores) > 1:
            return say("picture.game-scores", scores=scores)
        code = "picture.total" if self.with_bonuses else "picture.score"
        return say(code, score=scores[0]) if scores else None


def counts_best_melds(rules: object) -> bool:
    """Say whether a hand is known to count as the deadwood that its best melds leave.

    A plug-in that scores for itself may count otherwise: in Tonk, melds still held save nothing.
    """
    rules = rules.rules if isinstance(rules, GameState | Observed) else rules
    return not (isinstance(rules, RuleSet) and rules._overrides.score)


def picture_scene(value: Shown | Match | Transcript | Outcome) -> Scene:
    """Return the scene of a picture that stands alone. Unlike a replay's, it names the move."""
    if isinstance(value, Outcome):
        return Scene(_verdict(value), _showdown(value, None), value)
    if isinstance(value, GameState):
        return position_scene(value, Scores(), Highlight(value.turn, value.taken))
    if isinstance(value, Transcript):
        value = value._view(SPECTATOR, face_up=True)
    view = value.view(SPECTATOR) if isinstance(value, Match) else value
    at = value.state if isinstance(value, Match) else value
    if not view.log or view.resigned is not None:
        return position_scene(at, Scores.of(view), Highlight(at.turn, at.taken))
    last = view.log[-1]
    if isinstance(value, Match):
        moved = moved_between(value.before(-1).state, at)
    else:
        moved = moved_by(last, view)
    scene = position_scene(at, Scores.of(view), moved)
    note = say("picture.last-move", seat=last.seat, verb=verb_words(last.move.verb))
    return scene._replace(notes=(*scene.notes, note))


def position_scene(at: Shown, scores: Scores, moved: Highlight) -> Scene:
    """Return the scene of a position."""
    seats = tuple(_in_play(at, seat) for seat in range(at.rules.players))
    if at.outcome is not None:
        # Where only the points were noted, the hands stay as they were last seen.
        shown = dict(at.outcome._shown())
        headline, seats = (
            _verdict(at.outcome),
            tuple(
                end
                if end.number in shown
                else held._replace(role=end.role, spotlight=end.spotlight)
                for held, end in zip(seats, _showdown(at.outcome, at.rules), strict=True)
            ),
        )
    elif at.phase in FINAL_PHASES:
        headline = say("picture.unscored")
    else:
        headline = title(say("picture.turn", seat=at.turn, phase=term("phase", at.phase)))
    # After a manual showdown the outcome already has the melds that are on the table.
    hands = face_up(at)
    in_outcome = Hand([card for seat in seats for card in seat.shown.cards - hands[seat.number]])
    table = moved.on_table(laid for laid in at.table if not laid.meld.cards <= in_outcome)
    wild_rank = at.meld_rules.wild_rank
    seats = tuple(
        _in_match(seat, at, scores, moved)._replace(
            table=tuple([marked for marked in table if marked[0].owner == seat.number]),
            wild_rank=wild_rank,
        )
        for seat in seats
    )
    game = game_words(at.rules)
    if isinstance(at, View):
        game = say("picture.seen-by", game=game, seat=at.seat)
    view = at.view(SPECTATOR) if isinstance(at, GameState) else cast(View | PublicView, at)
    notes = tuple(map(title, at.rules.table_notes(view)))
    if wild_rank:
        notes += (title(say("picture.wild-rank", rank=say(f"rank.{wild_rank.name.lower()}"))),)
    if scores.resigned is not None:
        headline = title(say("picture.resignation", seat=scores.resigned))
    elif scores.winner is not None:
        notes += (title(say("picture.match-won", seat=scores.winner)),)
    stock_size = len(at.stock) if isinstance(at, GameState) else at.stock_size
    down = 0 if isinstance(at, GameState) else at._face_down
    piles = Piles(stock_size, at.known_stock, at.pile, moved.discarded, at.aside, wild_rank, down)
    return Scene(headline, seats, at.outcome, game, piles, notes)


def _verdict(outcome: Outcome) -> Message:
    ending = ending_words(outcome.ending)
    if outcome.winner is not None:
        return title(say("picture.won", ending=ending, seat=outcome.winner))
    if outcome.ending == Ending.DEAD:
        return title(say("picture.dead"))
    return title(say("picture.not-won", ending=ending))


def _in_play(at: Shown, seat: int) -> Seat:
    cards, unseen = face_up(at)[seat], hidden(at, seat)
    if seat in at.dropped:
        return _dropped(seat)
    melds = at.meld_rules
    # The solver would ask a seat that has laid its needs on the table to meet them again.
    has_laid = bool(melds.needs) and any(laid.owner == seat for laid in at.table)
    is_solved = not (unseen or has_laid or (melds._wild and not 0 < len(cards) <= MOST_HELD))
    shown = _arranged(cards, melds) if is_solved else Arrangement(unmatched=cards, deadwood=0)
    spotlight = "picture.to-move" if seat == at.turn and at.phase not in FINAL_PHASES else ""
    return Seat(seat, shown, unseen, is_solved and counts_best_melds(at.rules), spotlight=spotlight)


def _dropped(seat: int) -> Seat:
    return Seat(seat, Arrangement(), role="picture.dropped", dropped=True)


def _showdown(outcome: Outcome, rules: RuleSet | None) -> tuple[Seat, ...]:
    # A dead hand's counts are the engine's, since the rule set is not asked to score it.
    counted = outcome.ending != Ending.DEAD or (rules is not None and counts_best_melds(rules))
    return tuple(
        _dropped(seat)
        if seat in outcome.dropped
        else Seat(
            seat,
            shown,
            counted=counted,
            showdown=outcome.arrangements,
            role="picture.knocked" if seat == outcome.knocker else "",
            spotlight="picture.winner" if seat == outcome.winner else "",
        )
        for seat, shown in enumerate(outcome.arrangements)
    )


def _in_match(seat: Seat, at: Shown, scores: Scores, moved: Highlight) -> Seat:
    """Add a seat's role, its score and its highlighted cards."""
    role, spotlight = seat.role, seat.spotlight
    if seat.number not in at.rules._seats_in(at.dealer):
        role = "picture.out" if at.rules.match_end.pool else "picture.sits-out"
    if scores.resigned is not None:
        role = "picture.resigned" if seat.number == scores.resigned else ""
        spotlight = "picture.winner" if seat.number == scores.winner else ""
    return seat._replace(
        role=role or ("picture.dealer" if seat.number == at.dealer else ""),
        spotlight=spotlight,
        score=scores.caption(seat.number),
        fresh=moved.held if seat.number == moved.mover else NO_CARDS,
        fresh_hidden=moved.drew_hidden and seat.number == moved.mover,
    )


def choice_scene(at: View, move: Move) -> Seat:
    """Return the mover's hand before a move, with the cards that the move would play marked."""
    return _in_play(at, at.turn)._replace(fresh=cards_played(move))
