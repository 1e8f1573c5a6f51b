"""The policy of a playout's players: judgements quick enough to make at every turn."""

from rummykit._ai.kernels.shapes import Shapes

SUIT = 0x1FFF
ACES = 0x8004002001
# The three runs through the middle one of five ranks in a row, each without that rank.
RUN_PARTNERS = (0b00011, 0b01010, 0b11000)


class Player:
    """What a player keeps, takes and knocks with, under one set of weights.

    tests/benchmarks/fitting/policy.py says what each weight is for.
    """

    def __init__(self, shapes: Shapes, weights: dict[str, int]) -> None:
        self.shapes, self.horizon = shapes, max(weights["horizon"], 1)
        self.point_early, self.point_late = weights["point_early"], weights["point_late"]
        self.point_near, self.point_one_left = weights["point_near"], weights["point_one_left"]
        self.fear_early, self.fear_late = weights["fear_early"], weights["fear_late"]
        self.hope_one_left, self.break_meld = weights["hope_one_left"], weights["break_meld"]
        self.swap, self.knocks_at_once = weights["swap"], weights["knocks_at_once"]
        self.rival_lasting, self.rival_dealt = weights["rival_lasting"], weights["rival_dealt"]
        self.rival_takes, self.lay_offs = weights["rival_takes"], weights["lay_offs"]
        self.undercut_hope, self.gin_hope = weights["undercut_hope"], weights["gin_hope"]
        self.last_turn, self.last_card = weights["last_turn"], weights["last_card"]
        self.knock_wins, self.gin_wins = weights["knock_wins"], weights["gin_wins"]
        self.undercut_loses = weights["undercut_loses"]

        # What a card is worth to its holder, and to the next player. Runs go by five bits held
        # around it and five bits live; sets by how many of its rank are held (times 4) and live.
        pair, lone = weights["pair"], weights["lone"]
        run_danger = 16, weights["feed_half"], weights["feed_sure"]  # By partners known to be held.
        set_danger = weights["feed_set"], *run_danger[1:]
        run_hopes, run_dangers = [], []
        for window in range(1024):
            held, live = window >> 5, window & 31
            missing = [two & ~held for two in RUN_PARTNERS if not two & ~held & ~live]
            outs = len({gap for gap in missing if gap.bit_count() == 1})
            run_hopes.append(pair + weights["run_out"] * outs if outs else lone * len(missing))
            run_dangers.append(sum([run_danger[2 - gap.bit_count()] for gap in missing]))
        self.run_hopes, self.run_dangers = run_hopes, run_dangers
        self.set_hopes = [0, 0, 0, 0, 0, 0, lone, 3 * lone] + [
            pair + weights["set_out"] * outs if outs else 0 for outs in (0, 1, 2, 3) * 3
        ]
        self.set_dangers = [
            set_danger[2] if held > 1 else set_danger[held] * (live if held else (0, 0, 1, 3)[live])
            for held in range(4)
            for live in range(4)
        ]

    def discard(
        self, choices: int, loose: int, live: int, theirs: int, shunned: int, clock: int, draws: int
    ) -> int:
        """Pick the card least worth keeping, ``clock`` turns in and with ``draws`` still to come.

        The next player is known to hold ``theirs``, and has discarded the ranks in ``shunned``.
        """
        if not choices & (choices - 1):
            return choices
        shapes, late = self.shapes, min(clock, 32)
        ring = shapes.ring
        burden = self.point_early * (32 - late) + self.point_late * late >> 1
        fear = self.fear_early * (32 - late) + self.fear_late * late >> 5
        hope = 16 if draws >= self.horizon else 16 * draws // self.horizon
        unmatched = shapes.count(loose)
        if unmatched <= 2:
            burden += 16 * self.point_one_left
            hope = hope * self.hope_one_left >> 4
        elif unmatched <= 4:
            burden += 16 * self.point_near
        best, least = 0, 0
        while choices:
            card = choices & -choices
            choices ^= card
            index = shapes.index[card % 67]
            rank = index % 13
            suit = index - rank
            live_near = ring[live >> suit & SUIT] >> rank & 31
            live_rank = live >> rank & ACES
            if card & loose:
                # Modulo 2**13 - 1, each suit's bit counts 1.
                worth = hope * (
                    self.run_hopes[(ring[loose >> suit & SUIT] >> rank & 31) << 5 | live_near]
                    + self.set_hopes[((loose >> rank & ACES) * 4 + live_rank) % 8191]
                )
                worth -= burden * shapes.rank_weight[rank]
            else:
                worth = 16 * self.break_meld
            if fear:
                near = ring[theirs >> suit & SUIT] >> rank & 31
                worth += fear * self.run_dangers[near << 5 | live_near]
                if not card & shunned:
                    worth += (
                        fear * self.set_dangers[((theirs >> rank & ACES) * 4 + live_rank) % 8191]
                    )
            if not best or worth < least:
                best, least = card, worth
        return best

    def spare(self, hand: int, choices: int) -> int:
        """Pick the card whose loss hurts least, when every choice is in a meld."""
        shapes = self.shapes
        best, left = 0, 0
        while choices:
            card = choices & -choices
            choices ^= card
            loose = shapes.loose(hand ^ card)
            if not loose:
                return card
            if not best or shapes.lesser(left, loose) != left:
                best, left = card, loose
        return best

    def swaps(self, loose: int, card: int, limit: int) -> bool:
        """Say whether a card that does not meld is low enough to take, with a knock in reach."""
        shapes = self.shapes
        low = shapes.weight(card)
        if low > limit or low + self.swap > 10:
            return False
        total = shapes.weight(loose)
        if total + low - 10 > limit:
            return False
        while loose:
            other = loose & -loose
            loose ^= other
            gain = shapes.weight(other) - low
            if gain >= self.swap and total - gain <= limit:
                return True
        return False
