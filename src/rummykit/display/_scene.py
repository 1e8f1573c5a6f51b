"""What a position or an outcome puts on the table, before anything is drawn."""

from __future__ import annotations

import functools
from typing import NamedTuple

from rummykit._cards.card import Card
from rummykit._cards.hand import Hand
from rummykit._hand.moves import verb_words
from rummykit._hand.outcome import Ending, Outcome, ending_words
from rummykit._hand.rule_set import RuleSet, game_words
from rummykit._hand.state import GameState
from rummykit._hand.table_meld import TableMeld
from rummykit._hand.view import Observed, View
from rummykit._hand.viewer import SPECTATOR
from rummykit._match import Match
from rummykit._melds.arrangement import Arrangement
from rummykit._melds.meld import Meld
from rummykit._melds.solve import arrange
from rummykit._words.display import say
from rummykit._words.message import Message, term, title
from rummykit.display._marks import NO_MARKS, Marks, arrivals, face_up, logged
from rummykit.display._seats import Seat
from rummykit.display._text import number

_arranged = functools.lru_cache(maxsize=64)(arrange)


class Piles(NamedTuple):
    """The middle of the table."""

    stock_size: int
    known_stock: tuple[Card, ...]
    pile: tuple[Card, ...]
    fresh: Hand


class Standing(NamedTuple):
    """How the match stands. A position outside a match has the defaults."""

    scores: tuple[tuple[int, ...], ...] = ()
    """For each game being scored, by seat."""
    with_bonuses: bool = False
    winner: int | None = None
    resigned: int | None = None

    @classmethod
    def of(cls, view: Observed) -> Standing:
        """Read it from a view."""
        if view.games and len(view.games) > 1:  # Their sum is no score in any one of them.
            scores = tuple(g.rows[-1].scores if g.rows else g.carried_in for g in view.games)
            return cls(scores, False, view.winner, view.resigned)
        scores = (view.totals or view.scores,) if view.scores else ()
        return cls(scores, bool(view.bonuses), view.winner, view.resigned)


class Scene(NamedTuple):
    """A table."""

    headline: Message
    game: Message | None
    seats: tuple[Seat, ...]
    piles: Piles | None
    outcome: Outcome | None
    notes: tuple[Message, ...] = ()
    """What matters, but cannot be seen in the cards."""


def counts_best_melds(rules: object) -> bool:
    """Say whether a hand is known to count as the deadwood that its best melds leave.

    A plug-in that scores for itself may count otherwise: in Tonk, melds still held save nothing.
    """
    return not (isinstance(rules, RuleSet) and rules._overrides("score"))


def outcome_scene(outcome: Outcome, rules: RuleSet | None = None) -> Scene:
    """Lay out a showdown, moving each card laid off to the meld that it joined."""
    # A dead hand's counts are the engine's, since the rule set is not asked to score it.
    counted = outcome.ending != Ending.DEAD or (rules is not None and counts_best_melds(rules))
    own = {meld for shown in outcome.arrangements for meld in shown.melds}
    seats = tuple(
        Seat(
            seat,
            shown,
            melds=tuple(_with_layoffs(meld, seat, outcome) for meld in shown.melds),
            counted=counted,
            moved_off=all(meld in own for _, meld in shown.laid_off),
            role="picture.knocked" if seat == outcome.knocker else "",
            spotlight="picture.winner" if seat == outcome.winner else "",
        )
        for seat, shown in enumerate(outcome.arrangements)
    )
    return Scene(title(_verdict(outcome)), None, seats, None, outcome)


def _verdict(outcome: Outcome) -> Message:
    ending = ending_words(outcome.ending)
    if outcome.winner is not None:
        return say("picture.won", ending=ending, seat=outcome.winner)
    if outcome.ending == Ending.DEAD:
        return say("picture.dead")
    return say("picture.not-won", ending=ending)


def _with_layoffs(meld: Meld, owner: int, outcome: Outcome) -> TableMeld:
    added = {
        card: seat
        for seat, shown in enumerate(outcome.arrangements)
        for card, onto in shown.laid_off
        if onto == meld
    }
    grown = Meld([*meld, *added])
    return TableMeld(grown, owner, [added.get(card, owner) for card in grown])


def position_scene(at: GameState | Observed, standing: Standing, marks: Marks = NO_MARKS) -> Scene:
    """Lay out a position."""
    hands = face_up(at)
    if at.outcome is None:
        sizes = at.hand_sizes if isinstance(at, Observed) else [len(hand) for hand in hands]
        seats = tuple(_in_play(at, seat, hands[seat], size) for seat, size in enumerate(sizes))
        headline = title(say("picture.turn", seat=at.turn, phase=term("phase", at.phase)))
        table = at.table
    else:
        headline, _, seats, *_ = outcome_scene(at.outcome, at.rules)
        # After a manual showdown the outcome already has the melds that are on the table.
        counted = {card for shown in at.outcome.arrangements for card in shown.cards}
        table = tuple(laid for laid in at.table if not counted.issuperset(laid.meld))
    placed = []
    for seat, hand in zip(seats, hands, strict=True):
        laid = tuple(meld for meld in table if meld.owner == seat.number)
        cards = hand | [card for meld in laid for card in meld.meld]
        if standing.resigned is not None:
            seat = seat._replace(
                role="picture.resigned" if seat.number == standing.resigned else "",
                spotlight="picture.winner" if seat.number == standing.winner else "",
            )
        placed.append(
            seat._replace(
                table=laid,
                role=seat.role or ("picture.dealer" if seat.number == at.dealer else ""),
                score=_score(standing, seat.number),
                fresh=marks.cards & cards,
                fresh_hidden=seat.number == marks.hidden_in,
            )
        )
    game = game_words(at.rules)
    if isinstance(at, View):
        game = say("picture.seen-by", game=game, seat=at.seat)
    notes = tuple(map(title, at.rules._table_notes(at.extra)))
    if standing.resigned is not None:
        headline = title(say("picture.resignation", seat=standing.resigned))
    elif standing.winner is not None:
        notes += (title(say("picture.match-won", seat=standing.winner)),)
    stock_size = len(at.stock) if isinstance(at, GameState) else at.stock_size
    piles = Piles(stock_size, at.known_stock, at.pile, marks.cards)
    return Scene(headline, game, tuple(placed), piles, at.outcome, notes)


def still_scene(value: GameState | Observed | Match) -> Scene:
    """Lay out a picture that has no sentence over it, and so names the last move itself."""
    if isinstance(value, GameState):
        return position_scene(value, Standing(), Marks(value.taken))
    view = value.view(SPECTATOR) if isinstance(value, Match) else value
    at = value.state if isinstance(value, Match) else value
    if not view.log or view.resigned is not None:
        return position_scene(at, Standing.of(view), Marks(at.taken))
    last = view.log[-1]
    marks = arrivals(value.before(-1).state, at) if isinstance(value, Match) else logged(last)
    scene = position_scene(at, Standing.of(view), marks)
    note = say("picture.last-move", seat=last.seat, verb=verb_words(last.move.verb))
    return scene._replace(notes=(*scene.notes, note))


def _score(standing: Standing, seat: int) -> Message | None:
    scores = [number(game[seat]) for game in standing.scores]
    if len(scores) > 1:
        return say("picture.game-scores", scores=scores)
    code = "picture.total" if standing.with_bonuses else "picture.score"
    return say(code, score=scores[0]) if scores else None


def _in_play(at: GameState | Observed, seat: int, cards: Hand, size: int) -> Seat:
    hidden = size - len(cards)
    shown = (
        Arrangement(unmatched=cards, deadwood=0)
        if hidden
        else _arranged(cards, at.rules.meld_rules)
    )
    melds = tuple(TableMeld(meld, seat) for meld in shown.melds)
    spotlight = "picture.to-move" if seat == at.turn else ""
    counted = counts_best_melds(at.rules)
    return Seat(seat, shown, hidden, melds, counted=counted, spotlight=spotlight)
