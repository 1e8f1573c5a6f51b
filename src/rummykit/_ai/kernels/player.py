"""The policy of a playout's players: judgements quick enough to make at every turn."""

from rummykit._ai.kernels.shapes import Shapes

SUIT = 0x1FFF
ACES = 0x8004002001


class Player:
    """A playout policy: what it keeps, takes and knocks with, under one set of weights."""

    def __init__(self, shapes: Shapes, weights: dict[str, int]) -> None:
        self.shapes = shapes
        # A card is worth keeping for each live card that would make it a run, or a set, with
        # another unmatched card; for having any such card; or else for each meld that it could
        # make with two live cards.
        run_out, set_out = weights["run_out"], weights["set_out"]
        pair, lone = weights["pair"], weights["lone"]
        self.feeding = weights["feeding"]  # And for being near a card that the next player took.
        # Each point that it counts is a cost: this much at the deal, and after 16 turns.
        self.early, self.late = weights["early"], weights["late"]
        self.swap = weights["swap"]  # What a pile card that does not meld must save, to be taken.
        self.lasting = weights["lasting"]  # The deadwood that the other player is never rid of.
        # In sixteenths, the share of the undercut bonus and the draws at the gin bonus that playing
        # on is worth. If the first is below 0, the player knocks whenever it may.
        self.undercut_hope, self.gin_draws = weights["undercut_hope"], weights["gin_draws"]
        # What a card is worth keeping for, by five bits held around it and five bits still live.
        runs = []
        for window in range(1024):
            held, live = window >> 5 | 4, window & 27
            missing = [three & ~held for three in (7, 14, 28) if not three & ~held & ~live]
            outs = len({gap for gap in missing if gap.bit_count() == 1})
            runs.append(pair + run_out * outs if outs else lone * len(missing))
        self.run_hopes = runs
        # The same, by how many of its rank are held (times 4) and how many are live.
        self.set_hopes = [0, 0, 0, 0, 0, 0, lone, 3 * lone] + [
            pair + set_out * outs if outs else 0 for outs in (0, 1, 2, 3) * 3
        ]

    def discard(self, choices: int, loose: int, live: int, risky: int, clock: int) -> int:
        """Pick the card least worth keeping, ``clock`` turns into the hand."""
        if not choices & (choices - 1):
            return choices
        shapes = self.shapes
        ring = shapes.ring
        burden = self.early + ((self.late - self.early) * min(clock, 16) >> 4)
        best, least = 0, 0
        while choices:
            card = choices & -choices
            choices ^= card
            index = shapes.index[card % 67]
            rank = index % 13
            suit = index - rank
            held_near = ring[loose >> suit & SUIT] >> rank & 31
            live_near = ring[live >> suit & SUIT] >> rank & 31
            # Modulo 2**13 - 1, each suit's bit counts 1.
            of_rank = ((loose >> rank & ACES) * 4 + (live >> rank & ACES)) % 8191
            worth = (
                self.run_hopes[held_near << 5 | live_near]
                + self.set_hopes[of_rank]
                - burden * shapes.rank_weight[rank]
            )
            if card & risky:
                worth += self.feeding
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

    def gin_outs(self, hand: int, loose: int, live: int) -> int:
        """Count, roughly, the live cards that would give gin."""
        shapes = self.shapes
        unmatched = shapes.count(loose)
        if unmatched > 3:
            return 0
        return shapes.count(shapes.wanted(hand ^ loose if unmatched == 1 else loose) & live)
