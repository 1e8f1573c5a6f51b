"""Every claim in a reason is data. This checks each against the solver, the engine or the log."""

import functools
import itertools
import re

import pytest

import rummykit as rk
from rummykit._ai.belief import believe, position_with
from rummykit._ai.playouts import typical_points
from rummykit._ai.rival import rivals_of

# How far a percentage may be from that of a separate reading of the hidden hands.
SAMPLING = 22


def named(value):
    """Read the cards back out of a list in a message."""
    if isinstance(value, rk.Card):
        return rk.Hand(value)
    parts = value.params.values() if isinstance(value, rk.Message) else value
    return rk.Hand(card for part in parts for card in named(part))


@functools.lru_cache(maxsize=1)
def likely_positions(view):
    chains = believe(view, rivals_of(view, None), 9, 8).chains
    return [position_with(view, deal, 0) for chain in chains for deal in chain.deals[::5]]


def method_for(code):
    return "wins_at_all" if code == "why.other" else code[4:].replace("-", "_")


class Claims:
    """One method for each code.

    The sentences speak of ``row``. They compare it with the first of ``others``, or with the best
    of them that ends the hand, or the best that does not.
    """

    def __init__(self, view, row, others, ahead, history):
        self.view, self.rules, self.row, self.ahead = view, view.rules, row, ahead
        self.other = self.nearest = others[0]
        self.end = next((one for one in others if one.move.verb in ("knock", "out")), None)
        self.stay = next((one for one in others if one.move.verb not in ("knock", "out")), None)
        self.history = history
        self.by_count = rk.MeldRules(values=[1] * 13, runs=self.rules.runs)
        self.is_gin = not isinstance(self.rules, rk.BoatHouseRum)
        self.limit = view.extra.knock_limit if self.is_gin else 0
        self.top, self.next = (
            view.pile[-1] if view.pile else None,
            (view.seat + 1) % self.rules.players,
        )
        turned = view.known_stock or not view.stock_size
        self.live = rk.Hand(view.known_stock + view.pile) if turned else view.unseen

    def check(self, message):
        """Check a sentence, and return the codes in it."""
        params = dict(message.params)
        if message.code == "why":
            return {code for part in params["parts"] for code in self.check(part)}
        self.other = self.nearest
        if move := params.pop("move", None):
            self.other = self.row_named(move, self.nearest, self.end, self.stay)
        assert params.pop("seat", self.next) == self.next
        assert not re.search(r"(?<![\d.])(0|100)%", str(message).replace(".0%", "%"))
        assert getattr(self, method_for(message.code))(**params), message
        return {message.code}

    @staticmethod
    def row_named(words, *rows):
        said = str(words).split()[0], words.params.get("rest")
        return next(r for r in rows if r and (r.move.verb, getattr(r.move, "card", None)) == said)

    # Facts of the position.

    def kept(self, row):
        hand = self.view.hand | (self.top if self.view.phase == "last_discard" else ())
        return hand - (row.move.card or ())

    def left(self, row):
        return rk.deadwood(self.kept(row), self.rules)

    def least(self, hand, keep=()):
        return min(rk.deadwood(hand - card, self.rules) for card in hand - keep)

    def reaches(self, goal, hand, card):
        if goal == "meld":
            return rk.deadwood(hand | card, self.by_count) <= rk.deadwood(hand, self.by_count)
        whole = not self.is_gin and not rk.deadwood(hand | card, self.rules)
        return whole or self.least(hand | card) <= (self.limit if goal == "knock" else 0)

    def live_outs(self, goal, hand):
        return rk.Hand(card for card in self.live if self.reaches(goal, hand, card))

    def deals(self):
        return likely_positions(self.view)

    def is_drawn(self, cards, percent):
        if self.view.known_stock or not (self.view.stock_size or self.rules.reshuffle):
            return False  # The order is known, so there is no share of draws to quote.
        if self.live != self.view.unseen:
            return abs(100 * len(cards) / len(self.live) - percent) < 4
        shares = [len(cards & deal.stock) / len(deal.stock) for deal in self.deals()]
        return abs(100 * sum(shares) / len(shares) - percent) < SAMPLING

    def can_meld_in(self, hand, card):
        return any(card in meld and len(meld) == 3 for meld in self.by_count.melds(hand | card))

    def goal_of(self, goal):
        assert goal.params.get("limit", self.limit) == self.limit
        return goal.code.split("-")[1]

    def steps_of_next(self, *verbs):
        return [step for step in self.history if step.seat == self.next and step.move.verb in verbs]

    def after_take(self):
        hand = self.view.hand | self.top
        if not self.is_gin and self.view.phase == "draw":
            return rk.deadwood(hand, self.rules)
        return self.least(hand, self.view.taken | self.top if self.rules.keep_taken else ())

    def every_knock(self, row):
        view, known = self.view, self.view.known[self.next]
        for rest in itertools.combinations(view.unseen, view.hand_sizes[self.next] - len(known)):
            hands = [view.hand, known | rest]
            state = rk.GameState.from_position(
                self.rules, hands=hands, pile=view.pile, phase=view.phase, extra=view.extra
            )
            yield state.apply(row.move).outcome.ending

    # Starting a turn.

    def take_finishes(self, card, goal):
        return card == self.top and self.reaches("finish", self.view.hand, card)

    def take_falls(self, card, before, after):
        now = rk.deadwood(self.view.hand, self.rules)
        return (card, before, after) == (self.top, now, self.after_take()) and after < before

    def take_knocks(self, card, before, after):
        return self.take_falls(card, before, after) and after <= self.limit

    def take_melds(self, card, **figures):
        return self.take_falls(card, **figures) and self.can_meld_in(self.view.hand, card)

    take_lowers = take_falls

    def take_no_lower(self, card):
        return card == self.top and self.after_take() >= rk.deadwood(self.view.hand, self.rules)

    def take_extends(self, card):
        return self.take_no_lower(card) and self.reaches("meld", self.view.hand, card)

    def take_breaks(self, card):
        hand = self.view.hand
        return self.can_meld_in(hand, self.top) and not self.reaches("meld", hand, card)

    def take_idle(self, card):
        return card == self.top and not self.can_meld_in(self.view.hand, card)

    def take_two(self, card):
        return self.take_idle(card) and not self.is_gin and self.view.phase == "draw"

    def take_pairs(self, card, cards):
        before, after = (self.live_outs("meld", self.view.hand | more) for more in ((), card))
        return card == self.top and named(cards) == after - before

    def take_then(self, card, cards, goal):
        after = self.view.sample(0).apply("take").apply(rk.Discard(card))
        return named(cards) == self.live_outs(self.goal_of(goal), after.hands[self.view.seat])

    def outs(self, cards):
        return named(cards) == self.live_outs("meld", self.view.hand | self.top)

    def take_under(self, card, under):
        may = self.rules.second_card == "either" and under == self.view.pile[-2]
        return may and card == self.top and self.reaches("meld", self.view.hand | card, under)

    def draw(self, cards, percent):
        outs = self.live_outs("meld", self.view.hand)
        return named(cards) == outs and self.is_drawn(outs, percent)

    def draw_held(self, cards):
        return self.draw(cards, 0)

    def draw_finishes(self, goal, cards, percent):
        outs = rk.Hand(card for card in self.live if self.finishes_with(card))
        return named(cards) == outs and self.is_drawn(outs, percent)

    def finishes_with(self, card):
        """Ask the engine, with that card drawn. Only a draw that melds is spoken of."""
        view, before = self.view, self.view.sample(0)
        if not self.reaches("finish", view.hand, card) or not self.reaches("meld", view.hand, card):
            return False
        if view.known_stock or not view.stock_size:
            return True
        other = before.stock[0]
        state = rk.GameState.from_position(
            self.rules,
            hands=[hand - card | other if card in hand else hand for hand in before.hands],
            stock=[card],
            **{
                name: getattr(view, name)
                for name in ("pile", "turn", "dealer", "phase", "taken", "extra")
            },
        ).apply("draw")
        ends = [move for move in state.legal_moves() if move.verb in ("knock", "out")]
        return any(not rk.deadwood(state.hand - (move.card or ()), self.rules) for move in ends)

    def draw_idle(self):
        return not self.live_outs("meld", self.view.hand)

    def draw_known(self, card):
        return all(card in self.view.sample(seed).apply("draw").hand for seed in range(5))

    def known_melds(self, card):
        return self.draw_known(card) and self.reaches("meld", self.view.hand, card)

    def known_finishes(self, card, goal):
        return self.draw_known(card) and self.reaches("finish", self.view.hand, card)

    # Discarding.

    def deadwood(self, figure, other):
        return (figure, other) == (self.left(self.row), self.left(self.other))

    def keeps_knock(self, figure, other):
        return self.deadwood(figure, other) and min(figure, other) <= self.limit

    loses_knock = keeps_knock

    def over_limit(self, limit, deadwood):
        return limit == self.limit < deadwood == self.left(self.row) <= self.rules.knock_limit

    def outs_after(self, goal, row):
        return self.live_outs(self.goal_of(goal), self.kept(row))

    def keeps_outs(self, goal, cards):
        return named(cards) == self.outs_after(goal, self.row) - self.outs_after(goal, self.other)

    def loses_outs(self, goal, cards):
        return named(cards) == self.outs_after(goal, self.other) - self.outs_after(goal, self.row)

    def are_drawn(self, goal, *percents):
        pairs = zip((self.row, self.other), percents, strict=True)
        return all(self.is_drawn(self.outs_after(goal, row), percent) for row, percent in pairs)

    def keeps_chance(self, goal, cards, figure, other):
        return (
            self.keeps_outs(goal, cards) and self.are_drawn(goal, figure, other) and figure > other
        )

    def loses_chance(self, goal, cards, figure, other):
        return (
            self.loses_outs(goal, cards) and self.are_drawn(goal, figure, other) and figure < other
        )

    def waits(self, goal, cards, percent, row=None):
        outs = self.outs_after(goal, row or self.row)
        return named(cards) == outs and self.is_drawn(outs, percent)

    def cannot_wait(self, **claim):
        return self.waits(**claim, row=self.stay)

    def no_outs(self, card, goal):
        row = next(row for row in (self.row, self.stay) if row.move == rk.Discard(card))
        return not self.outs_after(goal, row)

    def without(self, card):
        assert card in (self.row.move.card, self.other.move.card)
        return self.view.hand - card

    def in_meld(self, card):
        return self.reaches("meld", self.without(card), card)

    def paired(self, card, cards):
        rest = self.without(card)
        outs = rk.Hand(draw for draw in self.live if self.reaches("meld", rest | draw, card))
        return named(cards) == outs and not self.in_meld(card)

    def lone(self, card):
        return self.paired(card, ())

    def both_lone(self, card, other_card):
        return self.lone(card) and self.lone(other_card)

    def both_paired(self, card, other_card, cards):
        return self.paired(card, cards) and self.paired(other_card, cards)

    # What the next player has shown, and could do with a discard.

    def took(self, cards, card):
        pool, shown = self.view.known[self.next] | self.view.unseen | card, named(cards)
        threes = [meld for meld in self.by_count.melds(pool) if card in meld and len(meld) == 3]
        go_with_it = all(any(one in meld for meld in threes) for one in shown)
        return go_with_it and shown <= self.view.known[self.next]

    def are_unwanted(self, cards, card, unwanted):
        def is_beside(one):
            return one.rank == card.rank or (
                one.suit == card.suit and abs(one.rank - card.rank) == 1
            )

        return all(one in unwanted and is_beside(one) for one in named(cards))

    def threw(self, cards, card):
        return self.are_unwanted(cards, card, [s.move.card for s in self.steps_of_next("discard")])

    def passed(self, cards, card):
        steps = self.steps_of_next("draw", "pass")
        return self.are_unwanted(cards, card, [s.state.pile[-1] for s in steps if s.state.pile])

    def safer(self, card, percent, other_card, other):
        return percent < other and self.feeds(card, percent) and self.feeds(other_card, other)

    def feeds(self, card, percent):
        melds = [self.can_meld_in(deal.hands[self.next], card) for deal in self.deals()]
        is_open = not (self.can_meld(card) or self.cannot_meld(card))
        return is_open and abs(100 * sum(melds) / len(melds) - percent) < SAMPLING + 8

    def safe(self, card):
        return self.feeds(card, 0)

    def can_meld(self, card):
        return self.can_meld_in(self.view.known[self.next], card)

    def cannot_meld(self, card):
        known = self.view.known[self.next]
        pairs = itertools.combinations(
            self.view.unseen, min(self.view.hand_sizes[self.next] - len(known), 2)
        )
        near = [pair for pair in pairs if not pair or any(self.is_near(card, one) for one in pair)]
        return not (self.can_meld(card) or any(self.can_meld_in(known | p, card) for p in near))

    @staticmethod
    def is_near(card, other):
        return card.rank == other.rank or card.suit == other.suit

    def gives_finish(self, card, goal, percent):
        found = [self.reaches("finish", deal.hands[self.next], card) for deal in self.deals()]
        return abs(100 * sum(found) / len(found) - percent) < SAMPLING + 8

    def feeds_finish(self, goal, figure, other):
        pairs = (self.row, figure), (self.other, other)
        return all(self.gives_finish(row.move.card, goal, percent) for row, percent in pairs)

    # Ending the hand, and the figures of the rows.

    def knock(self, deadwood, percent):
        return deadwood == self.left(self.row) and abs(100 * self.row.undercut - percent) <= 1

    def knock_safe(self, deadwood):
        return self.knock(deadwood, 0)

    def knock_sure(self, deadwood):
        return self.knock(deadwood, 0) and set(self.every_knock(self.row)) == {"knock"}

    def knock_doomed(self, deadwood):
        return self.knock(deadwood, 100) and set(self.every_knock(self.row)) == {"undercut"}

    def misses_sure(self):
        return set(self.every_knock(self.other)) == {"knock"}

    def no_knock(self, deadwood):
        return self.row.move.verb != "knock" and deadwood == self.left(self.end) <= self.limit

    def no_finish(self, goal):
        return self.no_knock(0)

    def undercut_risk(self, percent):
        return abs(100 * self.end.undercut - percent) <= 1

    def undercut_sure(self):
        return set(self.every_knock(self.end)) == {"undercut"}

    def doubled_undercut(self, points):
        ends = [deal.apply(self.end.move).outcome for deal in self.deals()]
        costs = [-end.payments[self.view.seat] for end in ends if end.ending == "undercut"]
        return self.view.extra.doubled and all(cost >= points for cost in costs)

    def doubled_match(self, points):
        needed = self.rules.target - self.view.scores[self.view.seat]
        return self.view.extra.doubled and points / 2 < needed <= points

    def wins_at_all(self, percent):
        return abs(100 * self.row.wins - percent) <= 1

    def other_loses(self):
        return self.wins_at_all(0)

    def lost(self, after, percent):
        row = self.row_named(after, self.row, self.other)
        return abs(100 * (1 - row.wins - row.dead) - percent) <= 1

    def loses(self, figure, other):
        pairs = (self.row, figure), (self.other, other)
        return all(abs(100 * (1 - row.wins - row.dead) - percent) <= 1 for row, percent in pairs)

    def losses(self, figure, other):
        # What is lost is at least the average, since wins only take from it.
        pairs = (self.row, figure), (self.other, other)
        return all((1 - row.wins - row.dead) * (cost + 1) >= -row.points for row, cost in pairs)

    def wins(self, figure, other):
        return max(abs(100 * self.row.wins - figure), abs(100 * self.other.wins - other)) <= 1

    def winnings(self, figure, other):
        # What is won is at least the average, since losses only take from it.
        pairs = (self.row, figure), (self.other, other)
        return all(row.wins * (points + 1) + 5 >= row.points for row, points in pairs)

    def gin(self):
        return self.row.move.verb in ("knock", "out") and not self.left(self.row)

    out = gin

    def misses_finish(self):
        return self.other.move.verb in ("knock", "out") and not self.left(self.other)

    def pass_dead(self, row=None):
        row = row or self.row
        after = self.view.sample(1).apply(row.move)
        ends = map(after.apply, after.legal_moves()) if row.move == rk.Take() else [after]
        return row.dead == 1 and all(end.phase == "dead" for end in ends)

    def or_dead(self):
        return self.pass_dead(self.other)

    def score(self, figure, other):
        chances = pytest.approx([100 * self.row.match_wins, 100 * self.other.match_wins], abs=0.11)
        return [figure, other] == chances and (self.row.points < self.other.points) == self.ahead

    def wins_match(self):
        move, view = (self.row if self.ahead else self.other).move, self.view
        ends = [view.sample(seed).apply(move).outcome for seed in range(10)]
        return all(
            view.scores[view.seat] + end.points[view.seat] >= self.rules.target for end in ends
        )

    misses_match = wins_match

    def close(self):
        return max(self.row.margin, self.other.margin) > 0 and not self.is_wide()

    def noise(self):
        return self.row.points != self.other.points

    def is_wide(self):
        return abs(self.row.points - self.other.points) > 0.04 * typical_points(self.rules)

    def same(self):
        return self.row.points == self.other.points

    def but(self):
        return self.row.why.params["parts"][-1].code in ("why.close", "why.noise", "why.same")


def codes_checked(view, advice, history=()):
    """Check the reasons of the first three rows, and return their codes."""
    best, *rest = advice
    codes = set()
    for row in advice[:3] if rest else ():
        others = rest if row is best else [best]
        codes |= Claims(view, row, others, row is best, history).check(row.why)
    return codes
