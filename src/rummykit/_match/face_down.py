"""An unseen hand that ends play and names no card. Its last card went face down, or there was none.

Until the cards or the points settle it, it has several readings, and the first that fits is used.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from rummykit._cards.card import Card
from rummykit._cards.hand import ALL_CARDS, Hand
from rummykit._hand.move_text import ENDING_VERBS, split_move
from rummykit._hand.moves import GoOut, Knock, Move
from rummykit._hand.rule_set import RuleSet
from rummykit._hand.vocabulary import UNSEEN
from rummykit._history.deals import Deal
from rummykit._match.noted_moves import Made, Noted, make
from rummykit._match.stand_ins import Pools
from rummykit._words.errors import IllegalMoveError, NotationError
from rummykit._words.transcript import say

# Among many unseen cards that fit no meld, one is as good as another to put face down.
_MANY, _A_FEW = 15, 2


def unnamed_ending(move: Move | str, rules: RuleSet) -> str | None:
    """Return the verb of a move that would end play and says nothing of a last card."""
    if isinstance(move, Move):
        return move.verb if move in (Knock(), GoOut()) else None
    verb, words, _, _, mark, doubt = split_move(move, rules.move_types)
    return verb if verb in ENDING_VERBS and not (words or doubt) and mark in ("", UNSEEN) else None


def readings(
    before: Deal,
    verb: str,
    placed: Hand,
    pools: Pools,
    is_seen: Sequence[bool],
    order: Iterable[Card] = ALL_CARDS,
    shown: Hand | None = None,
) -> Iterator[Made]:
    """Yield each legal reading: an unseen card face down, or a known one, or else no card.

    Unseen cards are tried in ``order``. If there is no legal reading, the move is refused.
    """
    seat, bare = before.state.turn, GoOut() if verb == "out" else Knock()
    refused, is_legal = None, False
    cards = _last_cards(before, placed, pools, order)
    for card in *(card for card in cards if card not in (shown or ())), None:
        if refused and shown and card and card not in placed:
            continue  # Each leaves the same hand as the one that was refused.
        try:
            made = make(before, Noted(f"{verb} {card}" if card else bare), placed, pools, is_seen)
        except NotationError:
            before.state.parse_move(verb)  # This game has no such verb, and says so.
            raise
        except IllegalMoveError as error:
            refused = refused or _without(card, error, seat, verb)
            continue
        after = made.after
        if after.state.known[seat] == after.state.hands[seat]:
            log = before.log.plus(after.log[-1]._replace(move=bare))  # As the table saw it.
            made = made._replace(after=after._replace(log=log), placed=placed)
            made = made._replace(noted=Noted(verb), is_open=True, is_face_down=card is not None)
        elif card:  # A plug-in's play goes on, so the card could be taken.
            continue
        is_legal = True
        yield made
    if refused and not is_legal:
        raise refused


def _without(card: Card | None, error: IllegalMoveError, seat: int, verb: str) -> IllegalMoveError:
    """Return a refusal that does not name the card that was tried."""
    if error.message.code.startswith("noted.") or card in error.message.params.values():
        return IllegalMoveError(say("noted.ruled-out", seat=seat, move=verb), error.rule)
    return error


def _last_cards(before: Deal, placed: Hand, pools: Pools, order: Iterable[Card]) -> list[Card]:
    """List the cards that may have gone face down. Those that fit none of the melds come first.

    A card that fits a meld would, on the pile, help to choose between the knocker's arrangements.
    """
    hand, rules = before.state.hand, before.state.rules.meld_rules
    fitting = Hand({card for meld in rules.melds(hand & placed) for card in rules.extensions(meld)})
    unseen = sorted((card for card in order if card not in placed), key=fitting.__contains__)
    cards: list[Card] = []
    for pool in pools:
        own = [card for card in unseen if card in pool] if (hand - placed) & pool else []
        others = [card for card in own[_A_FEW:] if card in fitting or len(own) <= _MANY]
        cards += own[:_A_FEW] + others
    return [*cards, *hand & placed]
