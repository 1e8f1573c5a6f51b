"""How a hand ended and what it scored."""

from __future__ import annotations

import enum
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Self, TypeAlias

import attrs

from rummykit._cards.card import Frozen
from rummykit._checks import brief, by_seat, check_seat, collected, instance
from rummykit._errors import SetupError
from rummykit._hooks import Drawable, PlainData
from rummykit._melds.arrangement import Arrangement
from rummykit._words.message import Message, message_of, term
from rummykit._words.play import say

# A payment that is not known is None. That takes a hand scored by its points alone, so a type
# checker is not made to suspect every payment, in the way that typeshed treats such cases.
if TYPE_CHECKING:
    Payment: TypeAlias = int | Any
else:
    Payment = int | None


class Ending(enum.StrEnum):
    """The ways in which a hand of a built-in game ends. Each equals its text.

    >>> rk.Ending.BIG_GIN == "big_gin"
    True
    """

    KNOCK = "knock"
    GIN = "gin"
    BIG_GIN = "big_gin"
    UNDERCUT = "undercut"
    RUM = "rum"
    DROP = "drop"
    DEAD = "dead"


class _ItemFields(NamedTuple):
    seat: int
    """Whose score it is part of."""
    label: str
    """What the points are for, in English."""
    points: int
    """How many; negative if they are taken away."""


class ScoreItem(_ItemFields, Frozen):
    """One line in the working of a score. Give a :class:`Message` as the label to translate it.

    >>> rk.ScoreItem(seat=0, label="gin bonus", points=25).points
    25
    """

    message: Message
    """The label, as data that can be translated and given names."""

    def __new__(cls, seat: int, label: Message | str, points: int) -> Self:
        item = super().__new__(cls, seat, str(label), points)
        vars(item)["message"] = message_of(label)
        return item

    def _replace(self, **changes: Any) -> Self:
        fields: dict[str, Any] = self._asdict() | {"label": self.message}
        return type(self)(**fields | changes)

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.seat, self.message, self.points)


def add_up(items: Iterable[ScoreItem], players: int) -> tuple[int, ...]:
    """Total the items by seat."""
    points = [0] * players
    for item in items:
        points[item.seat] += item.points
    return tuple(points)


def plus(*rows: Iterable[int]) -> tuple[int, ...]:
    """Add rows of numbers, seat by seat."""
    return tuple(map(sum, zip(*rows, strict=True)))


def add_payments(*rows: Iterable[Payment]) -> tuple[Payment, ...]:
    """Add rows of payments, seat by seat. A sum with an unknown part is unknown."""
    return tuple(None if None in own else sum(own) for own in zip(*rows, strict=True))


def differences(points: Sequence[int]) -> tuple[int, ...]:
    """Return what each seat gains when every pair of seats settles the difference in points."""
    return tuple(len(points) * own - sum(points) for own in points)


def working(items: Iterable[ScoreItem], seat: int) -> Message | None:
    """Write out a seat's sum, if it has one: ``25 (gin bonus) + 9 (defender's deadwood)``."""
    terms: list[Message] = []
    for item in items:
        if item.seat == seat:
            sign = "score.minus" if item.points < 0 else "score.plus"
            code, points = (sign, abs(item.points)) if terms else ("score.first", item.points)
            terms.append(say(code, points=points, label=item.message))
    return say("score.sum", parts=terms) if terms else None


def ending_words(ending: enum.StrEnum) -> Message:
    """Return an ending's name as a message."""
    return term("ending", str(ending))


# attrs gives an argument the type that its converter takes, so each has one of its own.


def _items(items: Iterable[ScoreItem]) -> tuple[ScoreItem, ...]:
    return collected("items", items)


def _arrangements(arrangements: Iterable[Arrangement]) -> tuple[Arrangement, ...]:
    return by_seat("arrangements", arrangements, None)


def _seats(seats: Iterable[int]) -> tuple[int, ...]:
    return collected("dropped", seats)


def _numbers(numbers: Iterable[Payment]) -> tuple[Payment, ...]:
    return by_seat("payments", numbers, None)


@attrs.frozen(kw_only=True)
class Outcome(Drawable, PlainData):
    """The end of a hand: every player's cards as shown, and the score.

    >>> state = rk.GameState.from_position(
    ...     rk.Gin(),
    ...     hands=["As 2s 3s 7c 7d 7h 9d Td Jd 4h Kc", "Qd 5c 5d 5h 2h 3h 8s 9s Ts 6c"],
    ...     pile="2c",
    ... )
    >>> print(state.apply("knock Kc").outcome)
    Knock: seat 0 wins
      seat 0: [7♣ 7♦ 7♥] [9♦ 10♦ J♦] [A♠ 2♠ 3♠] 4♥ left, deadwood 4
      seat 1: [5♣ 5♦ 5♥] [8♠ 9♠ 10♠] lays off Q♦; 6♣ 2♥ 3♥ left, deadwood 11
      seat 0 scores 7 = 11 (defender's deadwood) - 4 (knocker's deadwood)
    """

    ending: Ending | enum.StrEnum
    """An :class:`Ending`, or a member of a plug-in's own string enum."""
    winner: int | None
    """The seat that won the hand, if one did."""
    knocker: int | None = None
    """The seat that knocked, if one did."""
    arrangements: tuple[Arrangement, ...] = attrs.field(converter=_arrangements)
    """By seat, the cards as they were counted."""
    items: tuple[ScoreItem, ...] = attrs.field(default=(), converter=_items)
    """The points, itemised."""
    payments: tuple[Payment, ...] = attrs.field(
        default=attrs.Factory(lambda self: differences(self.points), takes_self=True),
        converter=_numbers,
    )
    """By seat, the hand in chips, summing to zero.

    If a rule set gives none, each pair of seats settles the difference in their points. In a hand
    that was scored by its points alone, a payment that they do not settle is ``None``.
    """

    dropped: tuple[int, ...] = attrs.field(default=(), converter=_seats)
    """The seats that dropped, and so have an empty arrangement. The engine fills it in."""

    @classmethod
    def from_losers_paying(
        cls, ending: enum.StrEnum, winner: int, arrangements: Sequence[Arrangement]
    ) -> Outcome:
        """Score a hand in which each other seat pays the winner its deadwood.

        >>> shown = [rk.arrange(hand) for hand in ["4h 5h 6h", "Kc 2d", "9s"]]
        >>> outcome = rk.Outcome.from_losers_paying(rk.Ending.RUM, 0, shown)
        >>> outcome.points, outcome.payments
        ((21, 0, 0), (21, -12, -9))
        """
        arrangements = [
            instance("Each arrangement", shown, Arrangement)
            for shown in _arrangements(arrangements)
        ]
        winner = check_seat("winner", winner, len(arrangements))
        owed = {seat: shown.deadwood for seat, shown in enumerate(arrangements) if seat != winner}
        payments = [-shown.deadwood for shown in arrangements]
        payments[winner] = sum(owed.values())
        items = [
            ScoreItem(winner, say("score.seats-deadwood", seat=seat), due)
            for seat, due in owed.items()
        ]
        return cls(
            ending=ending, winner=winner, arrangements=arrangements, items=items, payments=payments
        )

    @property
    def points(self) -> tuple[int, ...]:
        """By seat, what the hand adds to the score."""
        try:
            return add_up(self.items, len(self.arrangements))
        except (AttributeError, IndexError, TypeError):
            raise SetupError(
                f"items must be ScoreItems of the {len(self.arrangements)} seats that have "
                f"arrangements, not {brief(self.items)}."
            ) from None

    def _shown(self) -> list[tuple[int, Arrangement]]:
        """List each seat with its arrangement, but for those that showed no cards."""
        took_part = {self.winner, self.knocker, *(item.seat for item in self.items)}
        if any(item.message.code == "score.written" for item in self.items):
            took_part = set()
        took_part -= {*self.dropped}
        shown = enumerate(self.arrangements)
        return [(seat, own) for seat, own in shown if seat in took_part or own != Arrangement()]

    def __str__(self) -> str:
        result = "nobody wins" if self.winner is None else f"seat {self.winner} wins"
        lines = [f"{self.ending.replace('_', ' ').capitalize()}: {result}"]
        lines += [f"  seat {seat}: {shown}" for seat, shown in self._shown()]
        lines += [f"  seat {seat}: dropped" for seat in self.dropped]
        for seat, points in enumerate(self.points):
            if terms := working(self.items, seat):
                lines.append(f"  seat {seat} scores {points} = {terms}")
        return "\n".join(lines)


def written_down(
    players: int,
    winner: int,
    points: int,
    ending: enum.StrEnum,
    losers: Sequence[int],
    *,
    is_paid: bool,
) -> Outcome:
    """Return the outcome of a hand known by its points. ``is_paid`` is if the losers pay those."""
    outcome = Outcome(
        ending=ending,
        winner=winner,
        arrangements=[Arrangement()] * players,
        items=[ScoreItem(winner, say("score.written"), points)],
        payments=[None if seat == winner or seat in losers else 0 for seat in range(players)],
    )
    return with_payments(outcome, {winner: points}) if is_paid else outcome


def with_payments(outcome: Outcome, known: Mapping[int, int]) -> Outcome:
    """Fill in these payments, the winner's among them, and any that then follow.

    If the losers' cannot add up to the winner's, the outcome is left as it was.
    """
    paid: list[Payment] = [known.get(seat, own) for seat, own in enumerate(outcome.payments)]
    owing, owed = paid.count(None), sum(own for own in paid if own is not None)
    if owed < 0 or (owed and not owing):
        return outcome
    if owing == 1 or not owed:
        paid = [-owed if own is None else own for own in paid]
    return attrs.evolve(outcome, payments=paid)
