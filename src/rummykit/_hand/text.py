"""Positions and tables as plain text."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rummykit._cards.hand import Hand, labels

if TYPE_CHECKING:
    from rummykit._hand.view import PublicView, View


def position_text(at: View | PublicView, shown: Sequence[Hand]) -> str:
    """Write a position out, with ``?`` for each card that is held but not shown."""
    if at.outcome is not None:
        return f"{at.rules.name}. {at.outcome}"
    lines = [f"{at.rules.name}: seat {at.turn} to move ({at.phase.replace('_', ' ')})"]
    for seat, (hand, size) in enumerate(zip(shown, at.hand_sizes, strict=True)):
        cards = " ".join([card.label for card in hand] + ["?"] * (size - len(hand))) or "no cards"
        marks = {" (dealer)": seat == at.dealer, " (dropped)": seat in at.dropped}
        lines.append(f"  seat {seat}: {cards}{''.join(filter(marks.get, marks))}")
    lines += [f"  table: [{laid.meld.label}] by seat {laid.owner}" for laid in at.table]
    pile = " ".join([card.label for card in at.pile] + ["?"] * at._face_down)
    lines.append(f"  pile: {pile or 'empty'}")
    if at.aside:
        lines.append(f"  aside: {labels(at.aside)}")
    lines.append("  stock: 1 card" if at.stock_size == 1 else f"  stock: {at.stock_size} cards")
    lines += [f"  {note}" for note in at.rules.table_notes(at)]
    return "\n".join(lines)


def columns(rows: Sequence[Sequence[str]]) -> str:
    """Line a table up: the first column to the left, the rest to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]).rstrip()
        for row in rows
    )
