"""The English of every game's refusals, rules and scores."""

from rummykit._words.message import speaker

RULES = {
    "play.seat": "A move is made from one of the table's seats, numbered from 0.",
    "play.turn": "Only the seat whose turn it is may move.",
    "play.over": "No move is made once the hand is over.",
    "play.notation": "A move is a verb and the cards it names, as in 'discard 7h'.",
    "play.card-held": "A player can play only the cards in their own hand.",
    "play.legal-moves": "A move must be one of those that the game allows in the position.",
    "match.deal": "The next hand is dealt when the last is over, and not before.",
    "match.over": "Nothing is played or dealt once the match is over.",
    "match.undo": "Only a move, a deal or a resignation that has been made can be undone.",
}

TEMPLATES = {
    **{f"rule.{rule}": text for rule, text in RULES.items()},
    "rule.unstated": "A rule of {game}.",
    "move.with": "{verb} {rest}",
    "move.wild-card": "{card} (as {stands_for})",
    "move.layoff": "{verb} {card} on {meld}",
    "notation.draw-pile": "'draw pile' could mean either: say 'draw' (the stock) or 'take'.",
    "notation.draw-or-take": "{text} could mean take or draw: say 'take' for the pile, or 'draw' "
    "for the stock.",
    "notation.card-or-count": "In {text} the number could be a card with no suit, or the deadwood: "
    "name only the card discarded, as in 'knock 7h'.",
    "notation.it": "There is no telling which card 'it' is: name the card, as in '{verb} 7h'.",
    "notation.several-moves": "{text} is more than one move: give them one at a time.",
    "notation.near-verb": "{text} is not a move: did you mean '{verb}'?",
    "notation.verb": "{text} is not a move: start with one of {verbs}, as in 'discard 7h'.",
    "notation.bare-verb": "'{verb}' takes nothing after it, not {text}.",
    "notation.verb-needs-card": "'{verb}' needs a card, as in '{verb} 7h'.",
    "notation.layoff": "'layoff' needs a card and a meld, as in 'layoff 6h on 7h 8h 9h'.",
    "refusal.seat": "The mover must be a seat from 0 to {last}, not {text}.",
    "refusal.turn": "It is {turn_seat}'s turn, not {seat}'s.",
    "refusal.sits-out": "{seat} sits this hand out.",
    "refusal.hand-over": "The hand is over.",
    "refusal.not-held": "You do not hold {cards}.",
    "refusal.not-on-top": "{card} is not on top of the pile, so it cannot be taken.",
    "refusal.must-keep": "You took {card} from the pile this turn, so you must keep it.",
    "refusal.not-now": "'{move}' is not legal now; the moves open to you are: {verbs}.",
    "refusal.unexplained": "That move is not legal here.",
    "refusal.hand-in-play": "This hand is still being played.",
    "refusal.not-dealt": "The hand is over, and the next is not yet dealt.",
    "refusal.match-won": "The match is over: {seat} won.",
    "refusal.resigned": "The match is over: {seat} resigned.",
    "refusal.ended-sooner": "With that change {seat} wins the match before hand {number}, so "
    "strike that hand out first.",
    "refusal.nothing-to-undo": "There is nothing to undo.",
    "rule.keep-taken": "A card taken from the pile cannot be discarded in the same turn.",
    "rule.return-taken": "A card taken from the pile may be discarded in the same turn.",
    "score.seats-deadwood": "{seat}'s deadwood",
    "score.last-game": "last game doubled",
    "score.written": "as written down",
    "score.sum": "{parts}",
    "score.first": "{points} ({label})",
    "score.plus": "+ {points} ({label})",
    "score.minus": "- {points} ({label})",
    "sheet.game": "Game {number}",
    "sheet.all-games": "All games",
    "sheet.hand": "Hand",
    "sheet.seat": "{seat}",
    "sheet.winner": "{seat} (winner)",
    "sheet.resigned": "{seat} (resigned)",
    "sheet.carried-in": "Carried in",
    "sheet.row": "{number}. {ending}",
    "sheet.total": "Total",
    "sheet.payments": "Payments",
    "sheet.unknown": "unknown",
}

say = speaker(TEMPLATES)
