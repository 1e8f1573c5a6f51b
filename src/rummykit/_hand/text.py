"""Positions and tables as plain text."""

from __future__ import annotations

from collections.abc import Sequence

from rummykit._cards.hand import Hand, labels
from rummykit._hand.position import FaceUp


def position_text(at: FaceUp, shown: Sequence[Hand], sizes: Sequence[int], stock: int) -> str:
    """Write a position out, with ``?`` for each card that is held but not shown."""
    if at.outcome is not None:
        return f"{at.rules.name}. {at.outcome}"
    lines = [f"{at.rules.name}: seat {at.turn} to move ({at.phase.replace('_', ' ')})"]
    for seat, (hand, size) in enumerate(zip(shown, sizes, strict=True)):
        cards = " ".join([card.label for card in hand] + ["?"] * (size - len(hand))) or "no cards"
        marks = {" (dealer)": seat == at.dealer, " (dropped)": seat in at.dropped}
        lines.append(f"  seat {seat}: {cards}{''.join(filter(marks.get, marks))}")
    lines += [f"  table: [{laid.meld.label}] by seat {laid.owner}" for laid in at.table]
    lines.append(f"  pile: {labels(at.pile) or 'empty'}")
    if at.aside:
        lines.append(f"  aside: {labels(at.aside)}")
    lines.append("  stock: 1 card" if stock == 1 else f"  stock: {stock} cards")
    lines += [f"  {note}" for note in at.rules._table_notes(at.extra)]
    return "\n".join(lines)


def columns(rows: Sequence[Sequence[str]]) -> str:
    """Line a table up: the first column to the left, the rest to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]).rstrip()
        for row in rows
    )
