"""The English for what cannot be added to a transcript."""

from rummykit._words.message import speaker

TEMPLATES = {
    "noted.cannot": "{seat} cannot {deed}, because {reason}.",
    "noted.move": "{verb} {cards}",
    "noted.show": "show {cards}",
    "noted.held": "{seat} holds it",
    "noted.in-pile": "it is in the pile",
    "noted.on-table": "it is on the table",
    "noted.in-stock": "it is in the stock",
    "noted.not-held": "it is not in that hand",
    "noted.not-shuffled": "it was not in the pile that was shuffled",
    "noted.next-in-stock": "the pile was turned over, and {cards} comes next",
    "noted.ruled-out": "The cards seen so far rule out '{move}' by {seat}.",
    "noted.cannot-follow": "A transcript of {game} cannot follow '{move}' by {seat}: it is "
    "illegal, or it depends on cards that were not seen.",
    "noted.name-draw": "Say which card {seat} drew, as in 'draw 7h'.",
    "noted.draw-count": "Name as many cards as {seat} drew, which is {count}.",
    "noted.unseen-draw": "{seat}'s hand is not seen, so do not name the card drawn.",
    "noted.name-upcard": "Say which card was turned up before the first move.",
    "noted.show-first": "Say what {seat} shows, or give the hand's points, before going on.",
    "noted.no-showdown": "{seat} has no cards to show yet: add the move that ended the hand.",
    "noted.show-count": "{seat} holds {count} cards, but shows {shown}.",
    "noted.show-rules-out": "The cards that {seat} shows leave {deadwood} deadwood, which rules "
    "out '{move}'.",
    "noted.show-lacks": "{seat} holds {cards}, and must show that too.",
    "noted.unfinished": "Hand {number} is not finished: add the rest of its moves, or its points.",
    "noted.disagree": "Hand {number} is written down as {written}, but its cards give {counted}.",
    "noted.result": "{points} to {seat}",
    "noted.result-by": "{points} to {seat} ({ending})",
    "noted.owed": "The losing hands seen count {owed}, so {points} points cannot be right.",
    "noted.no-score": "no score",
    "noted.ended": "a hand that {seat} ended",
    "noted.won-by": "a win for {seat} ({ending})",
}

say = speaker(TEMPLATES)
