"""The three games again, straight from their rules and on the naive solver, to judge the library.

It follows a hand move by move, and keeps its own count of everything but where the cards lie.
"""

import rummykit as rk
from tests import oracle
from tests.oracle import texts


class Referee:
    def __init__(self, state):
        self.rules = rules = state.rules
        self.boat = isinstance(rules, rk.BoatHouseRum)
        self.values = (1,) * 13 if self.option("point_per_card") else oracle.values(rules.ace_value)
        self.limit, self.multiple = self.option("knock_limit", 0), 1
        reads_upcard = self.option("limit_from_upcard") or self.option("spades_double")
        assert len(state.aside) == bool(reads_upcard and self.option("opening") == "eleven")
        upcard = next(map(str, state.aside + state.pile), None)
        if self.option("limit_from_upcard"):
            lowered = rules.ace_upcard_limit if upcard[0] == "A" else self.worth([upcard])
            self.limit = min(self.limit, lowered)
        if self.option("spades_double") and upcard[1] == "s":
            self.multiple = 2
        self.turns = [0] * rules.players
        self.turnovers = self.takes_in_a_row = 0
        self.got = ["dealt"] if self.option("opening") == "eleven" else []
        self.taken = set()
        self.passes = 0 if self.option("opening") == "offer" else None
        self.last_chance = self.showdown = self.dead = False

    def option(self, name, default=None):
        return getattr(self.rules, name, default)

    def worth(self, cards):
        return oracle.worth(cards, self.values)

    def least(self, cards, onto=()):
        return oracle.deadwood(cards, self.values, self.rules.runs, onto)

    def legal(self, state):
        """Return the legal moves' texts, or None where that is beyond the naive solver."""
        hand = texts(state.hand)
        if self.showdown or len(hand) > 16:
            return None
        if self.last_chance:
            top = str(state.pile[-1])
            return {"pass"} | self.endings(state, hand | {top}, {top}, discards=False)
        if self.got and not (self.boat and self.got == ["take"]):
            return self.endings(state, hand, self.taken)
        if self.passes is not None:
            after_passes = {"draw", "take"} if self.rules.take_after_passes else {"draw"}
            return after_passes if self.passes == 2 else {"take", "pass"}
        if self.got and self.option("second_card") == "stock":
            return {"draw"}
        enough = not self.boat or self.got or len(state.stock) + len(state.pile) >= 2
        return {"draw", "take"} if state.pile and enough else {"draw"}

    def endings(self, state, hand, taken, discards=True):
        free = hand - taken if self.rules.keep_taken else hand
        verb, turn = "out" if self.boat else "knock", self.turns[state.turn] + 1
        if turn == self.option("forced_knock_after"):
            return {f"knock {card}" for card in free}
        found = {f"discard {card}" for card in free if discards}
        if turn == 1 and state.turn == state.dealer and not self.option("dealer_first_turn_gin", 1):
            return found
        found |= {f"{verb} {card}" for card in free if self.least(hand - {card}) <= self.limit}
        bare = self.boat or self.option("big_gin_bonus") is not None
        return found | {verb} if bare and self.least(hand) == 0 else found

    def watch(self, state, move):
        """Note a move that is about to be made."""
        verb = str(move).split()[0]
        if verb in ("draw", "take"):
            self.got.append(verb)
            self.passes = None
            self.taken |= {str(state.pile[-1])} if verb == "take" else set()
            self.turnovers += verb == "draw" and not state.stock
        elif verb == "pass" and self.last_chance:
            self.dead = True
        elif verb == "pass":
            self.passes += 1
        elif verb == "discard":
            self.end_turn(state)
        elif verb in ("knock", "out"):
            self.finisher = state.turn
            self.showdown = self.option("showdown") == "manual" and move.card is not None

    def end_turn(self, state):
        self.turns[state.turn] += 1
        self.takes_in_a_row = self.takes_in_a_row + 1 if self.got[0] == "take" else 0
        self.got, self.taken = [], set()
        if self.boat:
            self.dead = not state.stock and self.turnovers == self.rules.turnovers
        elif len(state.stock) == self.rules.stock_floor:
            self.last_chance = self.option("last_discard_knock", False)
            self.dead = not self.last_chance
        else:
            self.dead = self.takes_in_a_row == self.rules.stall_limit

    def check_arrangements(self, state):
        """Check that what is shown is each seat's own cards, in real melds, and the best."""
        shown = state.outcome.arrangements
        for seat, own in enumerate(shown):
            laid = [str(card) for meld in state.table for card in meld.cards_of(seat)]
            cards = [*map(str, state.hands[seat]), *laid]
            placed = [*(c for m in own.melds for c in m), *dict(own.laid_off), *own.unmatched]
            assert sorted(map(str, placed)) == sorted(cards)
            assert {texts(meld) for meld in own.melds} <= oracle.all_melds(self.rules.runs)
            assert own.deadwood == self.worth(texts(own.unmatched))
            defends = not (self.boat or self.dead) and seat != self.finisher
            onto = shown[1 - seat].melds if defends and shown[1 - seat].deadwood else ()
            assert {meld for _, meld in own.laid_off} <= set(onto)
            if not self.showdown and len(cards) <= 16:
                assert own.deadwood == self.least(cards, map(texts, onto))

    def result(self, state):
        """Return the ending, winner and points that follow from the arrangements shown."""
        if self.dead:
            return "dead", None, 0
        rules, left = self.rules, [shown.deadwood for shown in state.outcome.arrangements]
        seat = self.finisher
        if self.boat:
            return "rum", seat, sum(left)
        own, other = left[seat], left[1 - seat]
        if len(state.hands[seat]) > rules.hand_size:
            return "big_gin", seat, self.multiple * (rules.big_gin_bonus + other)
        if own == 0:
            return "gin", seat, self.multiple * (rules.gin_bonus + other)
        if own < other or (own == other and not rules.tie_undercuts):
            return "knock", seat, self.multiple * (self.option("knock_bonus", 0) + other - own)
        bonus = self.option("undercut_gin_bonus")
        bonus = rules.undercut_bonus if other or bonus is None else bonus
        return "undercut", 1 - seat, self.multiple * (bonus + own - other)


class Game:
    """One game of Gin on a sheet of paper."""

    def __init__(self, rules):
        self.rules, self.winner = rules, None
        self.points, self.boxes, self.entries = [0, 0], [0, 0], [0, 0]

    def enter(self, seat, ending, points, spade):
        rules = self.rules
        extra = {"gin": rules.gin_boxes, "undercut": rules.undercut_boxes}.get(ending, 0)
        boxes = rules.box_bonus * (1 + extra + extra * (spade and rules.boxes_double))
        self.entries[seat] += 1
        self.points[seat] += points * (1 + spade)
        (self.points if rules.boxes_count else self.boxes)[seat] += boxes
        if self.points[seat] >= rules.target:
            self.winner = seat

    def total(self, seat):
        points, bonus = self.points[seat], self.rules.game_bonus * (seat == self.winner)
        total = points + self.boxes[seat] + bonus
        if seat != self.winner or self.points[1 - seat]:
            return total
        return total + {"bonus": bonus, "double": points, "total": total}.get(self.rules.shutout, 0)


def settle(rules, hands):
    """Enter hands until the match is over. Return how many that took, and the totals."""
    games = [Game(rules) for _ in range(3 if rules.hollywood else 1)]
    for count, (seat, *hand) in enumerate(hands, 1):
        for game in games:
            if game.winner is None:
                game.enter(seat, *hand)
                if game.entries[seat] == 1:
                    break
        if all(game.winner is not None for game in games):
            counted = games + games[-1:] * rules.last_game_doubles
            return count, tuple(sum(game.total(own) for game in counted) for own in (0, 1))
    raise AssertionError("The match did not end.")
