"""The English of the coach, and of a person's turn at the keyboard."""

from rummykit._words.message import speaker

TEMPLATES: dict[str, str] = {
    # Why a move is better or worse than another. A reason is a series of these.
    "why": "{parts}",
    "why.but": "Against it:",
    "why.close": "Too close to call against {move}.",
    "why.noise": "The gap between this and {move} may be luck: more playouts would tell.",
    "why.same": "It comes to the same as {move}.",
    "why.other": "Wins the hand in about {percent}% of playouts.",
    "why.other-loses": "Is very unlikely to win the hand.",
    "why.pass-dead": "Leaves the hand dead, so nobody scores.",
    "why.goal-gin": "go gin",
    "why.goal-out": "go out",
    "why.goal-knock": "knock",
    "why.goal-knock-within": "knock (the limit is {limit})",
    "why.goal-meld": "meld",
    # The match.
    "why.wins-match": "It wins the match for certain.",
    "why.misses-match": "Passes up a certain win of the match.",
    "why.score": "At this score the points mislead: it wins the match about {figure}% of the time, "
    "against {other}% after {move}.",
    # Starting a turn.
    "why.take-finishes": "Taking {card} lets you {goal} this turn.",
    "why.take-knocks": "Taking {card} lets you knock: deadwood can fall from {before} to {after}.",
    "why.take-melds": "{card} melds, and deadwood can fall from {before} to {after}.",
    "why.take-extends": "{card} melds, though it lowers no deadwood yet.",
    "why.take-lowers": "With {card}, deadwood can fall from {before} to {after}.",
    "why.take-pairs": "With {card} in hand, drawing {cards} would meld.",
    "why.take-under": "After {card} you may go on to take {under}, which melds.",
    "why.take-then": "Throw {card} next, and you could {goal} by drawing {cards}.",
    "why.outs": "Drawing {cards} would then meld.",
    "why.take-idle": "{card} makes no meld, and everyone would see you take it.",
    "why.take-two": "{card} makes no meld, and taking makes your hand a card longer.",
    "why.take-breaks": "{card} melds only by breaking up another meld.",
    "why.take-no-lower": "Taking {card} lowers no deadwood.",
    "why.draw-finishes": "Drawing {cards} lets you {goal}: about {percent}% of draws.",
    "why.draw": "Drawing {cards} would meld: about {percent}% of draws.",
    "why.draw-held": "Drawing {cards} would meld, but that is very unlikely.",
    "why.draw-idle": "No draw would add to your melds, but one may bring a lower card or a pair.",
    "why.draw-known": "The top of the stock is {card}.",
    "why.known-melds": "{card} melds.",
    "why.known-finishes": "{card} lets you {goal}.",
    # What a discard keeps.
    "why.deadwood": "Leaves {figure} deadwood, against {other} after {move}.",
    "why.in-meld": "Throwing {card} takes it out of a meld.",
    "why.paired": "{card} would meld if you drew {cards}.",
    "why.lone": "{card} is a lone card: no one draw would meld it.",
    "why.both-lone": "{card} and {other_card} are both lone cards: no one draw would meld either.",
    "why.both-paired": "Throwing {card} or {other_card} breaks up the same pair, which {cards} "
    "would meld.",
    "why.keeps-chance": "Keeps the chance to {goal} with {cards}: about {figure}% of draws in all, "
    "against {other}% after {move}.",
    "why.loses-chance": "Gives up the chance to {goal} with {cards}: about {figure}% of draws are "
    "left, against {other}% after {move}.",
    "why.keeps-outs": "Keeps the chance to {goal} with {cards}, which {move} gives up.",
    "why.loses-outs": "Gives up the chance to {goal} with {cards}, which {move} keeps.",
    "why.keeps-knock": "Leaves {figure} deadwood, so you can still knock next turn; {move} leaves "
    "{other}.",
    "why.loses-knock": "Leaves {figure} deadwood; {move} leaves {other}, so that you can still "
    "knock next turn.",
    "why.over-limit": "This hand's limit is {limit}, so you cannot knock with {deadwood}.",
    # What it gives the next player.
    "why.took": "{seat} picked up {cards}, so {card} is dangerous.",
    "why.threw": "{seat} threw {cards}, and so is less likely to want {card}.",
    "why.passed": "{seat} passed up {cards}, and so is less likely to want {card}.",
    "why.safer": "{card} is safer than {other_card}: {seat} can meld it about {percent}% of the "
    "time, against {other}%.",
    "why.feeds": "{seat} can meld {card} about {percent}% of the time.",
    "why.safe": "{seat} is very unlikely to meld {card}.",
    "why.can-meld": "{seat} is known to hold two cards that meld with {card}.",
    "why.cannot-meld": "{seat} cannot meld {card}.",
    "why.feeds-finish": "Lets {seat} {goal} about {figure}% of the time, against {other}% after "
    "{move}.",
    "why.gives-finish": "{card} would let {seat} {goal} about {percent}% of the time.",
    # Ending the hand, or playing on.
    "why.gin": "Every card melds, so there is no lay-off and no undercut.",
    "why.out": "Every card melds, so the hand is yours.",
    "why.knock": "Knocks with {deadwood}, and is undercut about {percent}% of the time.",
    "why.knock-safe": "Knocks with {deadwood}, and is very unlikely to be undercut.",
    "why.knock-sure": "Knocks with {deadwood}, and cannot be undercut.",
    "why.knock-doomed": "Knocks with {deadwood}, and is sure to be undercut.",
    "why.no-knock": "Plays on, though you could knock with {deadwood}.",
    "why.no-finish": "Plays on, though you could {goal} now.",
    "why.undercut-risk": "A knock is undercut about {percent}% of the time.",
    "why.undercut-sure": "A knock is sure to be undercut.",
    "why.waits": "Waits for {cards}, to {goal}: about {percent}% of draws.",
    "why.cannot-wait": "Gives up waiting for {cards}, to {goal}: about {percent}% of draws.",
    "why.no-outs": "If you throw {card} and play on, no one draw lets you {goal}.",
    "why.or-dead": "After {move}, the hand would be dead.",
    "why.misses-sure": "Passes up {move}, which cannot be undercut.",
    "why.misses-finish": "Passes up ending the hand with every card melded.",
    "why.doubled-undercut": "This hand counts double, so an undercut costs at least {points}.",
    "why.doubled-match": "This hand counts double, so a win scores about {points}: enough for the "
    "match.",
    # How the playouts ended.
    "why.wins": "Wins the hand about {figure}% of the time, against {other}% after {move}.",
    "why.winnings": "Scores about {figure} when it wins, against {other} after {move}.",
    "why.loses": "Loses the hand about {figure}% of the time, against {other}% after {move}.",
    "why.lost": "After {after}, the hand is lost about {percent}% of the time.",
    "why.losses": "Costs about {figure} when it loses, against {other} after {move}.",
    "coach.step": "Step",
    # Tables.
    "coach.move": "Move",
    "coach.points": "Points",
    "coach.wins": "Wins",
    "coach.match-wins": "Match",
    "coach.dead": "Dead",
    "coach.why": "Why",
    "coach.hand": "Hand",
    "coach.turn": "Turn",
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
}

say = speaker(TEMPLATES)
