"""The English of the coach, and of a person's turn at the keyboard."""

from rummykit._words.message import speaker

TEMPLATES: dict[str, str] = {
    # Why a move is better or worse than another. A reason is a series of these.
    "why": "{parts}",
    "why.close": "Too close to call against {move}.",
    "why.same": "It comes to the same as {move}.",
    "why.unexplained": "No one fact explains the gap to {move}: it comes from the playouts.",
    "why.other": "Wins the hand in about {percent}% of playouts.",
    "why.other-loses": "Is very unlikely to win the hand.",
    "why.pass-dead": "Leaves the hand dead, so nobody scores.",
    "why.goal-gin": "go gin",
    "why.goal-out": "go out",
    "why.goal-knock": "knock",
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
    "why.take-lowers": "{card} makes no new meld, but deadwood can fall from {before} to {after}.",
    "why.take-pairs": "{card} makes no meld yet, but with it {cards} would.",
    "why.take-idle": "{card} makes no new meld, and everyone would see you take it.",
    "why.take-two": "{card} makes no new meld, and taking makes your hand a card longer.",
    "why.take-under": "{card} makes no new meld, but you may go on to take {under}, which would.",
    "why.draw-finishes": "Drawing {cards} lets you {goal}: about {percent}% of draws.",
    "why.draw": "Drawing {cards} would meld: about {percent}% of draws.",
    "why.draw-held": "Drawing {cards} would meld, but that is very unlikely.",
    "why.draw-idle": "No card in the stock would meld, so a draw is for a lower card or a pair.",
    "why.draw-known": "The top of the stock is {card}.",
    "why.pass": "Passing leaves {card} for the other player.",
    # Discarding.
    "why.deadwood": "Leaves {figure} deadwood, against {other} after {move}.",
    "why.keeps-chance": "Keeps the chance to {goal} with {cards}: about {figure}% of draws in all, "
    "against {other}% after {move}.",
    "why.loses-chance": "Gives up the chance to {goal} with {cards}: about {figure}% of draws are "
    "left, against {other}% after {move}.",
    "why.keeps-knock": "Leaves {figure} deadwood, so any draw allows a knock; {move} leaves "
    "{other}.",
    "why.loses-knock": "Leaves {figure} deadwood; {move} leaves {other}, so that any draw allows a "
    "knock.",
    "why.prospects": "Of the melds of three that you could still make, {card} is in {figure} and "
    "{other_card} in {other}.",
    "why.feeds-finish": "Lets {seat} {goal} about {figure}% of the time, against {other}% after "
    "{move}.",
    "why.feeds": "{seat} can meld {card} about {percent}% of the time.",
    "why.safe": "{seat} is very unlikely to meld {card}.",
    "why.can-meld": "{seat} is known to hold two cards that meld with {card}.",
    "why.cannot-meld": "{seat} cannot meld {card}.",
    # Ending the hand, or playing on.
    "why.knock": "Knocks with {deadwood}, and is undercut about {percent}% of the time.",
    "why.knock-safe": "Knocks with {deadwood}, and is very unlikely to be undercut.",
    "why.knock-sure": "Knocks with {deadwood}, and cannot be undercut.",
    "why.knock-doomed": "Knocks with {deadwood}, and is sure to be undercut.",
    "why.waits": "Waits for {cards}, to {goal}: about {percent}% of draws.",
    "why.cannot-wait": "Gives up waiting for {cards}, to {goal}: about {percent}% of draws.",
    "why.avoids-undercut": "Avoids {move}, which is undercut about {percent}% of the time.",
    "why.wins": "Wins the hand about {figure}% of the time, against {other}% after {move}.",
    "why.winnings": "Scores about {figure} when it wins, against {other} after {move}.",
    "why.gin": "Every card melds, so there is no lay-off and no undercut.",
    "why.out": "Every card melds, so the hand is yours.",
    "why.misses-sure": "Passes up {move}, which cannot be undercut.",
    "why.misses-finish": "Passes up ending the hand with every card melded.",
    # The coach no longer says these. They stay for programs that look them up.
    "why.keeps": "Leaves {deadwood} deadwood.",
    "why.breaks": "Breaks a meld: it leaves {deadwood} deadwood, where {least} is possible.",
    "why.outs": "{cards} would then meld.",
    "why.finishing-outs": "{cards} would then meld everything.",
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
    "human.played": "{seat}: {moves}",
    "human.took": "{move} {cards}",
    "human.hold": "you hold: {cards}",
    "human.may": "you may: {moves}; or hint, quit",
    "human.any-card": "{verb} CARD",
    "human.hint": "Try: {move}",
    "human.quit": "The player quit.",
}

say = speaker(TEMPLATES)
