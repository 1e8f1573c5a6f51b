"""What a move did, as messages. It reads the draft's steps, so it is true of a plug-in's too."""

from __future__ import annotations

from collections.abc import Iterator

from rummykit._cards.hand import Hand
from rummykit._hand.moves import (
    Discard,
    Done,
    Draw,
    Drop,
    GoOut,
    Knock,
    LayMeld,
    LayOff,
    Move,
    Pass,
    Take,
    card_laid_off,
    move_words,
)
from rummykit._hand.outcome import Ending, Outcome, ending_words, working
from rummykit._hand.state import GameState
from rummykit._history.transfers import exchange
from rummykit._melds.solve import deadwood
from rummykit._words.message import Message, series
from rummykit._words.narration import say


def narrate(before: GameState, move: Move, after: GameState, sees_hand: bool) -> list[Message]:
    """Tell a move, and the result if it ends the hand, to someone who sees the hand or not."""
    done = deed(before, move, after, sees_hand)
    return [done] if after.outcome is None else [done, *result(after.outcome)]


def deed(before: GameState, move: Move, after: GameState, sees_hand: bool) -> Message:
    """Tell a move alone."""
    seat = before.turn
    seen, unseen, played = exchange(after, seat)
    gained = seen + unseen
    got = gained if sees_hand or not unseen else _partly_hidden(seen, len(unseen))
    match move:
        case Draw() if gained:
            return say(_how_drawn(after), seat=seat, cards=got)
        case Take():
            return say("did.take", seat=seat, cards=got)
        case Discard(card) if sees_hand and not before.rules._overrides.score:
            left = deadwood(after.hands[seat], before)
            return say("did.discard-leaving", seat=seat, card=card, deadwood=left)
        case Discard(card):
            return say("did.discard", seat=seat, card=card)
        case Knock(card) | GoOut(card):
            code = "knock" if isinstance(move, Knock) else "out"
            params: dict[str, object] = {"card": card} if card else {}
            if gained:
                code, params["cards"] = f"take-and-{code}", got
            return say(f"did.{code}" if card else f"did.{code}-bare", seat=seat, **params)
        case LayMeld(meld):
            return say("did.meld", seat=seat, meld=meld)
        case LayOff():
            return say("did.layoff", seat=seat, card=card_laid_off(move), meld=move.meld)
        case Pass():
            return say("did.pass", seat=seat)
        case Drop():
            return say("did.drop", seat=seat)
        case Done():
            return say("did.done", seat=seat)
    named = {word.partition("=")[0] for word in str(move).split()}
    played = Hand(card for card in played if str(card) not in named)
    code, params = "did.other", {}
    if gained:
        code, params["cards"] = f"{code}-getting", got
    if played:
        code, params["played"] = f"{code}-playing", played
    return say(code, seat=seat, move=move_words(move), **params)


def _how_drawn(after: GameState) -> str:
    """Return the code for a draw, which tells of any new stock that was made for it."""
    for _, source, target, face_up in after._moved:
        if (source, target) == ("pile", "stock"):
            return "did.turn-over" if face_up else "did.reshuffle"
    return "did.draw"


def _partly_hidden(seen: Hand, count: int) -> object:
    hidden = say("cards.one-hidden") if count == 1 else say("cards.hidden", count=count)
    return series([*seen, hidden], "and")


def result(outcome: Outcome) -> Iterator[Message]:
    """Tell how a hand ended: what each seat showed, who won and the arithmetic."""
    if outcome.ending == Ending.DEAD:
        yield say("result.dead")
        return
    for seat, shown in outcome._shown():
        deeds = []
        if shown.melds:
            deeds.append(say("result.melds", melds=shown.melds))
        if shown.laid_off:
            deeds.append(say("result.layoffs", cards=[card for card, _ in shown.laid_off]))
        if shown.unmatched:
            deeds.append(say("result.left", cards=shown.unmatched, deadwood=shown.deadwood))
        else:
            deeds.append(say("result.nothing-left"))
        yield say("result.shown", seat=seat, deeds=series(deeds, "and"))
    if outcome.winner is not None:
        yield say("result.hand-won", seat=outcome.winner, ending=ending_words(outcome.ending))
    for seat, points in enumerate(outcome.points):
        if terms := working(outcome.items, seat):
            yield say("result.points", seat=seat, sum=terms, points=points)
