"""Every claim in a reason is data. Each is checked here against the position."""

import functools
import itertools
import random

import pytest

import rummykit as rk
from rummykit import coach
from rummykit._ai.belief import believe, position_with
from rummykit._ai.rival import rivals_of
from rummykit._words.coach import TEMPLATES
from rummykit.bots import careful_bot, greedy_bot, play
from tests.support import NINE_MELDED, with_stock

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


class Claims:
    """One method for each code. The sentences speak of ``row``, and compare it with ``other``."""

    def __init__(self, view, row, other, ahead):
        self.view, self.rules, self.row, self.other, self.ahead = (
            view,
            view.rules,
            row,
            other,
            ahead,
        )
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
        if move := params.pop("move", None):
            assert str(move).split()[0] == self.other.move.verb
            assert move.params.get("rest") == getattr(self.other.move, "card", None)
        assert params.pop("seat", self.next) == self.next
        assert getattr(self, message.code[4:].replace("-", "_"))(**params), message
        return {message.code}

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
        if self.live != self.view.unseen:
            return abs(100 * len(cards) / len(self.live) - percent) < 4
        shares = [len(cards & deal.stock) / len(deal.stock) for deal in self.deals()]
        return abs(100 * sum(shares) / len(shares) - percent) < SAMPLING

    def can_meld_in(self, hand, card):
        return any(card in meld and len(meld) == 3 for meld in self.by_count.melds(hand | card))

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
        return self.take_falls(card, **figures) and self.reaches("meld", self.view.hand, card)

    def take_lowers(self, card, **figures):
        return self.take_falls(card, **figures) and self.take_two(card)

    def take_extends(self, card):
        lowers = self.after_take() < rk.deadwood(self.view.hand, self.rules)
        return card == self.top and not (lowers or self.take_two(card))

    def take_two(self, card):
        return card == self.top and not self.reaches("meld", self.view.hand, card)

    take_idle = take_two

    def take_pairs(self, card, cards):
        before, after = (self.live_outs("meld", self.view.hand | more) for more in ((), card))
        return self.take_two(card) and named(cards) == after - before

    def take_under(self, card, under):
        may = self.rules.second_card == "either" and under == self.view.pile[-2]
        return may and self.take_two(card) and self.reaches("meld", self.view.hand | card, under)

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

    # Discarding.

    def deadwood(self, figure, other):
        is_true = (figure, other) == (self.left(self.row), self.left(self.other))
        return is_true and (figure < other) == self.ahead

    def keeps_knock(self, figure, other):
        return self.deadwood(figure, other) and min(figure, other) <= self.limit

    loses_knock = keeps_knock

    def keeps_chance(self, goal, cards, figure, other):
        goal = goal.code.removeprefix("why.goal-")
        own, others = (
            self.live_outs(goal, self.kept(row))
            if row.move.verb == "discard" and row.dead < 1
            else rk.Hand()
            for row in (self.row, self.other)
        )
        only = own - others if self.ahead else others - own
        is_true = self.is_drawn(own, figure) and self.is_drawn(others, other)
        return is_true and named(cards) == only and (figure > other) == self.ahead

    loses_chance = keeps_chance

    def waits(self, goal, cards, percent):
        return self.keeps_chance(goal, cards, percent, 0)

    def cannot_wait(self, goal, cards, percent):
        return self.keeps_chance(goal, cards, 0, percent)

    def prospects(self, card, figure, other_card, other):
        melds = [meld for meld in self.by_count.melds(self.view.hand | self.live) if len(meld) == 3]
        counts = [sum(each in meld for meld in melds) for each in (card, other_card)]
        return (card, other_card, *counts) == (
            self.row.move.card,
            self.other.move.card,
            figure,
            other,
        )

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

    def feeds_finish(self, goal, figure, other):
        hands = [deal.hands[self.next] for deal in self.deals()]
        found = [
            100 * sum(self.reaches("finish", hand, row.move.card) for hand in hands) / len(hands)
            for row in (self.row, self.other)
        ]
        return max(abs(found[0] - figure), abs(found[1] - other)) < SAMPLING + 8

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

    def avoids_undercut(self, percent):
        return abs(100 * self.other.undercut - percent) <= 1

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

    def pass_dead(self):
        return self.row.dead == 1 and self.view.sample(1).apply(self.row.move).phase == "dead"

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
        return max(self.row.margin, self.other.margin) > 0

    def same(self):
        return self.row.points == self.other.points

    def unexplained(self):
        return len(self.row.why.params["parts"]) <= 3


def codes_checked(view, playouts=60):
    best, *rest = coach.advise(view, playouts=playouts)
    pairs = [(best, rest[0], True), *((row, best, False) for row in rest[:2])]
    return {code for pair in pairs for code in Claims(view, *pair).check(pair[0].why)}


@pytest.mark.parametrize(
    "rules",
    [
        rk.Gin(target=40),
        rk.Gin.oklahoma(opening="normal", big_gin_bonus=31, last_discard_knock=True),
        rk.StraightGin(),
        rk.BoatHouseRum(keep_taken=True),
        rk.BoatHouseRum(players=3),
        rk.BoatHouseRum(players=4, reshuffle=True, second_card="stock"),
    ],
    ids=repr,
)
@pytest.mark.no_cover
def test_every_claim_is_true_of_the_position(rules, pytestconfig):
    deep = pytestconfig.getoption("hypothesis_profile", None) == "deep"
    rng, codes = random.Random(1), set()
    for seed in range(40 if deep else 1):
        bots = [careful_bot, *[greedy_bot if seed % 2 else careful_bot] * (rules.players - 1)]
        match = play(rules, bots, seed=seed, hands=1)
        for index in {*rng.sample(range(match.move_count), 3), match.move_count - 1}:
            before = match.before(index)
            if len(before.legal_moves()) > 1:
                codes |= codes_checked(before.view(before.state.turn))
    assert len(codes) >= 3


def view(hand, rules=rk.Gin(), pile="Kd 8s 5c 9h", **more):  # noqa: B008
    return rk.View.from_position(rules, hand=hand, pile=pile, **more)


LOW, FOUR = f"{NINE_MELDED} 4h", f"{NINE_MELDED} 4h Kc"
WEAK, STRONG = "Qh 5s 5d 5h 2h 3h 8c 9c Tc 6c", "Qd 6s 6d 6h 2h Ah 8c 9c Tc 6c"
LAST_PILE = list(rk.Hand(rk.DECK) - FOUR - WEAK)[2:]


@pytest.mark.parametrize(
    ("asked", "codes"),
    [
        (view(LOW, pile="Ah"), "take-lowers draw-finishes"),
        (view(LOW, rk.StraightGin(dealer_first_turn_gin=False), "Kd Kh", dealer=0), "draw"),
        (view(f"{NINE_MELDED} Qd 5h", rk.BoatHouseRum(keep_taken=True), taken="5h"), "draw"),
        (view(LOW, pile="8d 7s 4s Qd Kh"), "take-idle draw-idle"),
        (view("As 2s 3s 7c 7d 7h 9d Td 4h 2c", pile="Jd"), "take-knocks"),
        (view(LOW, rk.BoatHouseRum(), "Qd Kh"), "take-under"),
        (view(LOW, rk.BoatHouseRum(second_card="stock"), "Qd Kh"), "take-two"),
        (view(LOW, rk.BoatHouseRum(), "Qh Ks"), "take-extends"),
        (view(FOUR), "cannot-wait winnings"),
        (view(FOUR, known=["", WEAK], scores=[99, 99]), "knock-sure wins-match misses-match"),
        (view(FOUR, pile=LAST_PILE, known=["", WEAK]), "knock-sure misses-sure"),
        (view(FOUR, known=["", STRONG]), "knock-doomed"),
        (view("As 2s 3s 4s 7c 7d 7h 9d Td Kc 4h", rk.StraightGin()), "loses-chance"),
        (view(f"{NINE_MELDED} Qd Kc"), "gin misses-finish"),
        (
            view(f"{NINE_MELDED} Kc Kh", rk.StraightGin(), "Kd Qc", known=["", "Jh Qh"]),
            "can-meld cannot-meld",
        ),
        (with_stock(2, rk.StraightGin(), FOUR).view(0), "pass-dead same"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_rarer_claims_are_made_and_are_true(asked, codes):
    assert codes_checked(asked, 150) >= {f"why.{code}" for code in codes.split()}


def test_every_sentence_that_the_coach_says_has_a_check():
    unchecked = {"pass", "other", "other-loses", "keeps", "breaks", "outs", "finishing-outs"}
    codes = {code[4:] for code in TEMPLATES if code.startswith("why.") and "goal" not in code}
    assert {code for code in codes if not hasattr(Claims, code.replace("-", "_"))} == unchecked
