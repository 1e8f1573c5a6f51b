"""Contract Rummy: seven deals, each with melds that must go down together."""

import enum
from collections.abc import Iterable, Iterator
from typing import Self

import attrs

import rummykit as rk
from rummykit import extend as rx

_CONTRACTS = ["ss", "sr", "rr", "sss", "ssr", "srr", "rrr"]  # The sets and runs of each deal.
_MELDS = [
    rk.MeldRules(
        values=[15, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10],
        runs="high_or_low",
        packs=2,
        jokers=2,
        wild_value=15,
        repeat_suits=True,
        shortest_run=4,
        fewest_naturals=2,
        needs=["set" if letter == "s" else "run" for letter in contract],
    )
    for contract in _CONTRACTS
]


def _in_order(melds: Iterable[rk.Meld]) -> tuple[rk.Meld, ...]:
    return tuple(sorted(melds, key=lambda meld: (meld.is_run, str(meld))))


@attrs.frozen
class GoDown(rk.Move):
    """Lay the whole contract: ``down Qc Qh Qs / 5h 6h Jk=7h 8h``."""

    verb = "down"
    melds: tuple[rk.Meld, ...] = attrs.field(converter=_in_order)

    @classmethod
    def from_words(cls, words: str) -> Self:
        return cls(map(rk.Meld, words.split("/")))

    def __str__(self) -> str:
        return f"down {' / '.join(map(str, self.melds))}"


@attrs.frozen
class Swap(rk.Move):
    """Put a card in a joker's place in a run, and take the joker: ``swap 7h in 5h 6h Jk 8h``."""

    verb = "swap"
    card: rk.Card
    meld: rk.Meld

    @classmethod
    def from_words(cls, words: str) -> Self:
        card, found, meld = words.partition(" in ")
        if not found:
            raise rk.NotationError("'swap' needs a card and a run, as in 'swap 7h in 5h 6h Jk 8h'.")
        return cls(rk.Card(card), rk.Meld(meld))

    def __str__(self) -> str:
        return f"swap {self.card} in {self.meld}"


@attrs.frozen
class Buy(rk.Move):
    """Out of turn, take the top discard and a card from the stock."""

    verb = "buy"


class ContractEnding(enum.StrEnum):
    """How a hand ends if nobody goes out."""

    STOCK_GONE = "stock_gone"


@attrs.frozen
class ContractExtra:
    """What the table keeps track of."""

    drawer: int | None = None  # Whose turn it is, while the others are asked.
    discarder: int | None = None  # Who threw the top of the pile.
    buyers: tuple[int, ...] = ()  # A seat for each card bought.
    just_down: bool = False
    reshuffled: bool = False


@attrs.frozen(kw_only=True)
class ContractRummy(rk.RuleSet):
    """Three to five players. A match sets ``deal`` for each hand, and the lowest total wins."""

    game_id = "contract_rummy"
    name = "Contract Rummy"
    phases = ("draw", "may_i", "discard")
    move_types = (GoDown, Swap, Buy)
    endings = tuple(ContractEnding)
    extra_type = ContractExtra
    target = None
    match_end = rx.MatchEnd(hands_to_play=7)
    lowest_wins = melds_on_table = True

    players: int = rx.option(3, least=3, most=5)
    deal: int = rx.option(1, least=1, most=7)

    @property
    def hand_size(self) -> int:
        return 10 if self.deal <= 4 else 12

    @property
    def meld_rules(self) -> rk.MeldRules:
        return _MELDS[self.deal - 1]

    def for_hand(self, standing: rk.Standing) -> Self:
        if self.deal != 1:
            raise rk.SetupError("A match starts at deal 1. For one hand, use GameState.deal.")
        return attrs.evolve(self, deal=min(standing.hand_number + 1, 7))

    def infer(self, draft: rx.Draft) -> None:
        draft.extra = ContractExtra()
        if not draft.phase and any(shown.owner == draft.turn for shown in draft.table):
            raise rk.SetupError("A mover who is down may or may not have drawn: give phase.")
        has_drawn = (len(draft.hand) - self.hand_size) % 2  # A buy adds two cards.
        draft.phase = draft.phase or ("discard" if has_drawn else "draw")

    def check_position(self, state: rk.GameState) -> None:
        is_asking, drawer = state.phase == "may_i", state.extra_as(ContractExtra).drawer
        if is_asking != (drawer in range(self.players)) or (is_asking and not state.stock):
            raise rk.SetupError("The others are asked after a draw, while there is a stock.")
        if state.phase in ("draw", "may_i") and not state.pile:
            raise rk.SetupError("A turn cannot start without a pile.")
        if state.aside or state.dropped:
            raise rk.SetupError("No card is set aside, and nobody drops.")

    def legal_moves(self, state: rk.GameState) -> tuple[rk.Move, ...]:
        if state.phase != "discard":
            return (rk.Draw(), rk.Take()) if state.phase == "draw" else (Buy(), rk.Pass())
        return *dict.fromkeys(self._to_the_table(state)), *rk.Discard.each(state.hand)

    def _to_the_table(self, state: rk.GameState) -> Iterator[rk.Move]:
        if all(shown.owner != state.turn for shown in state.table):
            yield from map(GoDown, self.meld_rules.openings(state.hand))
        elif not state.extra_as(ContractExtra).just_down:
            for meld in (shown.meld for shown in state.table):
                for card, stands_for in self.meld_rules.layoffs(meld, state.hand):
                    yield rk.LayOff(card, meld, stands_for)
                for _, role in meld.wilds:
                    if isinstance(role, rk.Card) and role in state.hand:
                        yield Swap(role, meld)

    def play(self, draft: rx.Draft, move: rk.Move) -> None:
        extra = draft.extra_as(ContractExtra)
        match move:
            case rk.Draw() if not draft.stock and (extra.reshuffled or len(draft.pile) < 2):
                draft.finish()
            case rk.Draw():
                if not draft.stock:
                    draft.reshuffle(keep=1)
                    extra = attrs.evolve(extra, reshuffled=True)
                draft.draw()
                self._ask_next(draft, attrs.evolve(extra, drawer=draft.turn))
            case rk.Pass():
                self._ask_next(draft, extra)
            case Buy():
                draft.take()
                draft.draw()
                buyers = tuple(sorted((*extra.buyers, draft.turn)))
                draft.extra = attrs.evolve(extra, drawer=None, buyers=buyers)
                draft.end_turn("discard", seat=extra.drawer)
            case rk.Take():
                draft.take()
                draft.phase = "discard"
            case GoDown(melds):
                for meld in melds:
                    draft.lay_meld(meld)
                draft.extra = attrs.evolve(extra, just_down=True)
            case rk.LayOff(card, meld, stands_for):
                draft.lay_off(card, meld, stands_for)
            case Swap(card, meld):
                draft.swap(card, meld)
            case rk.Discard(card):
                draft.discard(card)
                draft.extra = attrs.evolve(extra, discarder=draft.turn, just_down=False)
            case _:
                pass  # No other move is legal.
        if not draft.hand:
            draft.finish()
        elif isinstance(move, rk.Discard):
            draft.end_turn()

    def _ask_next(self, draft: rx.Draft, extra: ContractExtra) -> None:
        """Ask the next seat "May I?" or, when none is left to ask, let the drawer go on."""
        barred = {extra.discarder, *(shown.owner for shown in draft.table)}
        seat = (draft.turn + 1) % self.players
        while seat != extra.drawer and (
            seat in barred or extra.buyers.count(seat) == 3 or not draft.stock
        ):
            seat = (seat + 1) % self.players
        is_back = seat == extra.drawer
        draft.extra = attrs.evolve(extra, drawer=None) if is_back else extra
        draft.end_turn("discard" if is_back else "may_i", seat=seat)

    def table_notes(self, view: rk.View | rk.PublicView) -> Iterable[rk.Message]:
        return [rk.Message("text", "{text}", text=f"contract: {', '.join(self.meld_rules.needs)}")]

    def score(self, state: rk.GameState) -> rk.Outcome:
        held = [rk.Arrangement.from_unmelded(hand, self) for hand in state.hands]
        items = [rk.ScoreItem(seat, "in hand", cards.deadwood) for seat, cards in enumerate(held)]
        if state.hand:
            gone, unpaid = ContractEnding.STOCK_GONE, [0] * self.players
            return rk.Outcome(
                ending=gone, winner=None, arrangements=held, items=items, payments=unpaid
            )
        paid = rk.Outcome.from_losers_paying(rk.Ending.RUM, state.turn, held)
        return attrs.evolve(paid, items=items)
