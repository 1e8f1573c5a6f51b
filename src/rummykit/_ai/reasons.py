"""Why one move is better than another. Each sentence is a fact, or a figure from the search."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from rummykit._ai.equity import CERTAIN, after_win
from rummykit._ai.kernels.rules import PHASES
from rummykit._ai.log import has_draws_left
from rummykit._ai.moves import deadwood_after, next_rival, partners, would_meld
from rummykit._ai.prior import possible_melds
from rummykit._ai.search import Ranking, Valuation
from rummykit._cards.card import Card
from rummykit._cards.hand import NO_CARDS, Hand, hand_of
from rummykit._games.base import plays_by_terms, terms_of
from rummykit._games.gin.extra import GinExtra
from rummykit._games.terms import Terms
from rummykit._hand.moves import (
    Discard,
    GoOut,
    Knock,
    Pass,
    Take,
    move_phrase,
)
from rummykit._hand.view import View
from rummykit._melds.solve import deadwood
from rummykit._words.coach import say
from rummykit._words.message import Message, series

# Facts are told in order of these rough worths, for each point of percentage, of deadwood, or each
# meld. They play no part in ranking the moves. A fact worth less than _SLIGHT is not told.
_DRAW_WORTH = {"finish": 1.0, "knock": 0.3, "meld": 0.5}
_FEEDS_FINISH, _FEEDS, _DEADWOOD, _POSSIBLE_MELD, _OUTCOME = 1.2, 0.15, 0.5, 0.7, 0.5
_SLIGHT, _MOST_FACTS = 0.5, 2


def reason(view: View, ranking: Ranking, own: Valuation) -> Message:
    """Compare a move with the best or, if it is the best, the next."""
    best, *rest = ranking.valuations
    other = best if own is not best else next(iter(rest), None)
    terms, explained = terms_of(view.rules, view.extra), False
    plays_as_usual = view.phase in PHASES and not view.rules._overrides("legal_moves", "play")
    if other and terms and plays_as_usual:
        parts, explained = _Comparison(view, terms, ranking, own, other).sentences()
    else:
        parts = [_often("why.other", "why.other-loses", own.wins)]
    if other:
        gap, margin, _ = other.gap_to(own) if own is best else own.gap_to(other)
        if gap <= margin:
            parts.append(say("why.close" if margin else "why.same", move=move_phrase(other.move)))
        elif not explained:
            parts.append(say("why.unexplained", move=move_phrase(other.move)))
    return say("why", parts=parts)


def _percent(chance: float) -> int:
    """Round a chance that came from samples, which can never show that a thing is certain."""
    return min(round(100 * chance), 99)


def _often(code: str, seldom: str, chance: float, **params: object) -> Message:
    """Give a chance as a percentage or, if that would be 0, in other words."""
    percent = _percent(chance)
    return say(code, percent=percent, **params) if percent else say(seldom, **params)


class _Side(NamedTuple):
    """One of the two moves, and what it leaves."""

    valued: Valuation
    deadwood: int
    dies: bool
    draws: dict[str, Hand]
    """After a discard, the live cards that would reach each goal."""

    @property
    def ends_hand(self) -> bool:
        return isinstance(self.valued.move, Knock | GoOut)


class _Comparison:
    """Two moves. The sentences speak of ``own``, and tell what favours the better of the two."""

    def __init__(
        self, view: View, terms: Terms, ranking: Ranking, own: Valuation, other: Valuation
    ) -> None:
        self.view, self.terms, self.ranking, self.odds = view, terms, ranking, ranking.odds
        self.state = view.sample(0)  # Nothing that is read from it hangs on a hidden card.
        self.own, self.other = self._side(own), self._side(other)
        self.is_ahead = own is ranking.valuations[0]
        self.good, self.bad = (self.own, self.other) if self.is_ahead else (self.other, self.own)
        self.finish = say("why.goal-gin" if terms.one_card_turns else "why.goal-out")

    def sentences(self) -> tuple[list[Message], bool]:
        """Return what there is to say, and whether any of it favours the better move."""
        own, good, bad = self.own, self.good, self.bad
        parts = [say("why.pass-dead")] if own.dies else self._ending(own) if own.ends_hand else []
        if self._wins_match(good) and not self._wins_match(bad):
            return [*parts, say("why.wins-match" if self.is_ahead else "why.misses-match")], True
        if good.ends_hand and not good.deadwood and (bad.deadwood or not bad.ends_hand):
            return parts if self.is_ahead else [*parts, say("why.misses-finish")], True
        if Take() in self.view.legal_moves() and not (good.dies or bad.dies):
            parts, explained = self._take_or_not()
        else:
            facts = sorted(self._facts(), key=lambda fact: -fact[0])
            told = [words for worth, words in facts if worth >= _SLIGHT][:_MOST_FACTS]
            parts, explained = parts + [words for words in told if words not in parts], bool(told)
        gap, margin, for_match = bad.valued.gap_to(good.valued)
        if for_match and gap > margin and good.valued.points < bad.valued.points:
            chances = [min(100 * (s.valued.match_wins or 0), 99.9) for s in (own, self.other)]
            return [*parts, self._against("why.score", *(round(n, 1) for n in chances))], True
        return parts, explained

    # What each move leaves.

    def _side(self, valued: Valuation) -> _Side:
        move, after = valued.move, self.state.apply(valued.move)
        ends = [after.apply(then) for then in after.legal_moves()] if move == Take() else [after]
        draws = {goal: Hand() for goal in _DRAW_WORTH}
        if isinstance(move, Discard) and not after.is_over and has_draws_left(self.view):
            draws = self._draws(self.view.hand - move.card)
        dies = all(end.phase == "dead" for end in ends)
        return _Side(valued, deadwood_after(self.view, move), dies, draws)

    def _outs(self, hand: Hand) -> Hand:
        return Hand(card for card in hand_of(self.odds.live) if would_meld(self.view, hand, card))

    def _draws(self, hand: Hand) -> dict[str, Hand]:
        rules, limit = self.view.rules.meld_rules, self.terms.knock_limit
        live = hand_of(self.odds.live)
        melding = self._outs(hand)
        return {
            "finish": Hand(card for card in melding if self._can_finish(hand | card)),
            "knock": Hand(
                card for card in live if limit and rules.discards_within(hand | card, limit)
            ),
            "meld": melding,
        }

    def _can_finish(self, hand: Hand, kept: Hand = NO_CARDS) -> bool:
        rules = self.view.rules.meld_rules
        needs_no_discard = not self.terms.one_card_turns and rules.melds_completely(hand)
        return needs_no_discard or bool(rules.discards_within(hand, 0) - kept)

    def _chance_of(self, cards: Hand) -> float:
        return sum(self.odds.next_draw[card.index] for card in cards) / 1000

    def _wins_match(self, side: _Side) -> bool:
        """Say whether a move is sure to win a match that is still open."""
        standing = self.ranking.standing
        if not standing or side.valued.match_wins != 1 or not side.ends_hand:
            return False
        if standing.is_decided() or not plays_by_terms(self.view.rules):
            return False
        bonus = self.terms.big_gin_bonus if side.valued.move == Knock() else self.terms.gin_bonus
        least = after_win(standing, standing.seat, bonus or 0)
        return self.ranking.is_counted or (not side.deadwood and least == CERTAIN)

    # Ending a turn.

    def _ending(self, side: _Side) -> list[Message]:
        left, undercut = side.deadwood, side.valued.undercut or 0
        if not left:
            return [say("why.gin" if self.terms.one_card_turns else "why.out")]
        if self.ranking.is_counted and undercut in (0, 1):
            return [say("why.knock-doomed" if undercut else "why.knock-sure", deadwood=left)]
        return [_often("why.knock", "why.knock-safe", undercut, deadwood=left)]

    def _against(self, code: str, own: float, other: float, **params: object) -> Message:
        move = move_phrase(self.other.valued.move)
        return say(code, figure=own, other=other, move=move, **params)

    def _facts(self) -> Iterator[tuple[float, Message]]:
        """Yield each comparison, with its worth to the better move."""
        own, other, good, bad = self.own, self.other, self.good, self.bad
        if own.dies and other.dies:
            return
        yield from self._best_draws()
        if own.ends_hand == other.ends_hand and not (own.dies or other.dies):
            saved = _DEADWOOD * (bad.deadwood - good.deadwood)
            yield saved, self._against("why.deadwood", own.deadwood, other.deadwood)
        if bad.ends_hand and not good.ends_hand and (risk := _percent(bad.valued.undercut or 0)):
            avoids = say("why.avoids-undercut", percent=risk, move=move_phrase(bad.valued.move))
            yield _OUTCOME * risk, avoids if self.is_ahead else self._ending(own)[0]
        if own.ends_hand != other.ends_hand or own.dies != other.dies:
            wins = [_percent(side.valued.wins) for side in (own, other)]
            points = [round(side.valued.points_if_won) for side in (own, other)]
            sign = _OUTCOME if self.is_ahead else -_OUTCOME
            words = self._against("why.wins", *wins)
            if self.ranking.is_counted and good.valued.undercut == 0:  # No percentage says "sure".
                missed = say("why.misses-sure", move=move_phrase(good.valued.move))
                words = self._ending(own)[0] if self.is_ahead else missed
            yield sign * (wins[0] - wins[1]), words
            if all(wins):
                yield sign * (points[0] - points[1]), self._against("why.winnings", *points)
        elif isinstance(own.valued.move, Discard) and isinstance(other.valued.move, Discard):
            yield from self._cards_given(own.valued.move.card, other.valued.move.card)

    def _best_draws(self) -> Iterator[tuple[float, Message]]:
        """Yield the one goal for which the better move keeps the most."""
        found = []
        for goal, worth in _DRAW_WORTH.items():
            good, bad = self.good.draws[goal], self.bad.draws[goal]
            if not good - bad or (goal != "finish" and self.bad.ends_hand):
                continue
            chances = [_percent(self._chance_of(s.draws[goal])) for s in (self.own, self.other)]
            aim = self.finish if goal == "finish" else say(f"why.goal-{goal}")
            cards = series(list(good - bad), "or")
            if self.bad.ends_hand:
                code = "why.waits" if self.is_ahead else "why.cannot-wait"
                words = say(code, goal=aim, cards=cards, percent=max(chances))
            elif goal == "knock" and self.good.deadwood <= self.terms.knock_limit:
                code = "why.keeps-knock" if self.is_ahead else "why.loses-knock"
                words = self._against(code, self.own.deadwood, self.other.deadwood)
            else:
                code = "why.keeps-chance" if self.is_ahead else "why.loses-chance"
                words = self._against(code, *chances, goal=aim, cards=cards)
            found.append((worth * (chances[0] - chances[1]) * (1 if self.is_ahead else -1), words))
        yield from sorted(found, key=lambda fact: -fact[0])[:1]

    def _cards_given(self, own: Card, other: Card) -> Iterator[tuple[float, Message]]:
        """Compare two discards by what they give the next player, and what they might have made."""
        view, sign, seat = self.view, -1 if self.is_ahead else 1, next_rival(self.view)
        finishes = [_percent(self.odds.next_finishes[card.index] / 1000) for card in (own, other)]
        words = self._against("why.feeds-finish", *finishes, seat=seat, goal=self.finish)
        yield sign * _FEEDS_FINISH * (finishes[0] - finishes[1]), words
        feeds = (self.odds.next_melds[own.index] - self.odds.next_melds[other.index]) / 10
        yield sign * _FEEDS * feeds, say("why", parts=[self._feeding(own), self._feeding(other)])
        if has_draws_left(view):
            melds = [
                possible_melds(view, c, view.hand._mask | self.odds.live) for c in (own, other)
            ]
            words = say(
                "why.prospects", card=own, figure=melds[0], other_card=other, other=melds[1]
            )
            yield sign * _POSSIBLE_MELD * (melds[0] - melds[1]), words

    def _feeding(self, card: Card) -> Message:
        view, seat = self.view, next_rival(self.view)
        known, unseen = view.known[seat]._mask, view.unseen._mask
        pairs = partners(view.rules.meld_rules.runs)[card.index]
        unknown = [(pair & ~known).bit_count() for pair in pairs if not pair & ~(known | unseen)]
        if min(unknown, default=99) > view.hand_sizes[seat] - known.bit_count():
            return say("why.cannot-meld", seat=seat, card=card)
        if not min(unknown):
            return say("why.can-meld", seat=seat, card=card)
        chance = self.odds.next_melds[card.index] / 1000
        return _often("why.feeds", "why.safe", chance, seat=seat, card=card)

    # Starting a turn.

    def _take_or_not(self) -> tuple[list[Message], bool]:
        taking, hand, card = self._taking(), self.view.hand, self.view.pile[-1]
        useless = taking.code in ("why.take-idle", "why.take-two")
        outs = self._outs(hand | card) - self._outs(hand) if useless else None
        if outs and self.good.valued.move == Take():
            taking, useless = say("why.take-pairs", card=card, cards=series([*outs], "or")), False
        passes = Pass() in self.view.legal_moves()
        leaving = say("why.pass", card=card) if passes else self._drawing()
        if self.good.valued.move == Take():
            explained = not useless
        else:
            slight = taking.code in ("why.take-lowers", "why.take-extends", "why.take-under")
            explained = useless or leaving.code == "why.draw-finishes"
            explained |= slight and leaving.code == "why.draw"
        return [taking, leaving] if self.own.valued.move == Take() else [leaving, taking], explained

    def _taking(self) -> Message:
        view, card = self.view, self.view.pile[-1]
        after = self.state.apply(Take()).view(view.seat)
        hand, moves, melds = after.hand, after.legal_moves(), would_meld(view, view.hand, card)
        before, least = deadwood(view.hand, view.rules), deadwood(hand, view.rules)
        ends = [deadwood_after(after, move) for move in moves if isinstance(move, Knock | GoOut)]
        if after.phase != "second_card":
            least = min(deadwood_after(after, move) for move in moves)
        elif not melds and Take() in moves and would_meld(view, hand, view.pile[-2]):
            return say("why.take-under", card=card, under=view.pile[-2])
        elif not melds:
            return say("why.take-two", card=card)
        if 0 in ends or (after.phase == "second_card" and not least):
            return say("why.take-finishes", card=card, goal=self.finish)
        if ends and before > self.terms.knock_limit >= least:
            return say("why.take-knocks", card=card, before=before, after=least)
        if least >= before:
            return say("why.take-extends" if melds else "why.take-idle", card=card)
        code = "why.take-melds" if melds else "why.take-lowers"
        return say(code, card=card, before=before, after=least)

    def _drawing(self) -> Message:
        view = self.view
        turned = () if view.stock_size or self.terms.reshuffle else view.pile
        if known := view.known_stock or turned:
            return say("why.draw-known", card=known[0])
        outs, kept = self._outs(view.hand), view.taken if self.terms.keep_taken else NO_CARDS
        finishing = Hand(card for card in outs if self._can_finish(view.hand | card, kept))
        must_wait = not self.terms.dealer_first_turn_gin and view.seat == view.dealer
        percent = _percent(self._chance_of(finishing))
        if percent and not (must_wait and view.extra_as(GinExtra).turns < 2):
            cards = series(list(finishing), "or")
            return say("why.draw-finishes", goal=self.finish, cards=cards, percent=percent)
        if outs:
            cards = series(list(outs), "or")
            return _often("why.draw", "why.draw-held", self._chance_of(outs), cards=cards)
        return say("why.draw-idle")
