"""The English of the coach, and of a person's turn at the keyboard."""

from rummykit._words.message import speaker

TEMPLATES: dict[str, str] = {
    # Why a move is good or bad. A reason is a series of these.
    "why": "{parts}",
    "why.close": "Too close to call against {move}.",
    "why.take-melds": "{card} melds, and deadwood can fall from {before} to {after}.",
    "why.take-extends": "{card} melds, though it lowers no deadwood yet.",
    "why.take-lowers": "{card} makes no new meld, but deadwood can fall from {before} to {after}.",
    "why.take-idle": "{card} makes no new meld, and everyone sees you take it.",
    "why.take-two": "{card} makes no new meld, and taking makes your hand a card longer.",
    "why.take-under": "{card} makes no new meld, but you may go on to take {under}, which would.",
    "why.draw": "{cards} would meld: about {percent}% of draws.",
    "why.draw-idle": "No card in the stock would meld, so a draw is for a lower card or a pair.",
    "why.draw-known": "The top of the stock is {card}.",
    "why.pass": "Leaves {card} for the other player.",
    "why.pass-dead": "Leaves the hand dead, so nobody scores.",
    "why.keeps": "Leaves {deadwood} deadwood.",
    "why.breaks": "Breaks a meld: it leaves {deadwood} deadwood, where {least} is possible.",
    "why.misses-finish": "Passes up ending the hand with every card melded.",
    "why.outs": "{cards} would then meld.",
    "why.finishing-outs": "{cards} would then meld everything.",
    "why.feeds": "{seat} can meld {card} about {percent}% of the time.",
    "why.safe": "{seat} is very unlikely to meld {card}.",
    "why.knock": "Knocks with {deadwood}, and is undercut about {percent}% of the time.",
    "why.gin": "Every card melds, so there is no lay-off and no undercut.",
    "why.out": "Every card melds, so the hand is yours.",
    "why.other": "Wins the hand in about {percent}% of playouts.",
    # Tables.
    "coach.move": "Move",
    "coach.points": "Points",
    "coach.wins": "Hand",
    "coach.match-wins": "Match",
    "coach.why": "Why",
    "coach.step": "Step",
    "coach.best": "Better",
    "coach.loss": "Loss",
    "coach.grade": "Grade",
    "coach.good": "good",
    "coach.inaccuracy": "inaccuracy",
    "coach.mistake": "mistake",
    "coach.blunder": "blunder",
    "coach.good-count": "{good} of {count} good",
    "coach.percent": "%",
    "coach.holder-suit": "{seat} {suit}",
    # The keyboard.
    "human.played": "{seat}: {moves}",
    "human.took": "{move} {cards}",
    "human.hold": "you hold: {cards}",
    "human.may": "you may: {moves}; or hint, quit",
    "human.any-card": "{verb} CARD",
    "human.hint": "Try: {move}",
    "human.quit": "The player quit.",
}

say = speaker(TEMPLATES)
