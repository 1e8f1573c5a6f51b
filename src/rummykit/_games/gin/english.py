"""The English of the Gin games."""

from rummykit._words.message import speaker

TEMPLATES = {
    "gin.notation.gin": "'gin' needs the card to discard, as in 'gin 7h'.",
    "gin.refusal.offer": "{card} is on offer: take it or pass.",
    "gin.refusal.both-passed": "You have both passed, so you must draw.",
    "gin.refusal.draw-first": "A turn starts with draw or take.",
    "gin.refusal.drawn": "You have your card for this turn: now discard or knock.",
    "gin.refusal.bare-knock": "A knock names the card to discard, as in 'knock 7h'.",
    "gin.refusal.over-limit": "Discarding {card} leaves {deadwood} deadwood; "
    "a knock needs {limit} or less.",
    "gin.refusal.over-zero": "Discarding {card} leaves {deadwood} deadwood; a knock needs none.",
    "gin.refusal.not-gin": "Discarding {card} leaves {deadwood} deadwood; gin needs none.",
    "gin.refusal.gin-only": "Discarding {card} leaves {deadwood} deadwood; "
    "in Straight Gin only gin wins.",
    "gin.refusal.not-big-gin": "Your {count} cards leave {deadwood} deadwood; big gin needs none.",
    "gin.refusal.last-discard": "{card} is the last discard: knock with it, or pass.",
    "gin.refusal.must-knock": "This is your turn number {turn}, so you must knock.",
    "gin.refusal.dealer-first-turn": "The dealer's first turn must end with a discard.",
    "gin.refusal.not-a-run": "{meld} is not a run when runs is '{runs}'.",
    "gin.refusal.meld-spoils-knock": "After {meld} your least deadwood is {deadwood}, "
    "over the limit of {limit}.",
    "gin.refusal.not-done": "Your unmelded cards count {deadwood}, over the limit of {limit}.",
    "gin.refusal.knocker-layoff": "Only the defender lays off.",
    "gin.refusal.layoff-on-gin": "Nothing may be laid off on gin.",
    "gin.refusal.no-fit": "{card} does not extend {meld}.",
    "gin.refusal.no-such-meld": "{meld} is not one of the knocker's melds, which are now: {melds}.",
    "gin.refusal.no-melds": "{meld} is not one of the knocker's melds, which are now: none.",
    "gin.refusal.showdown": "Play has stopped for the showdown: lay cards down, then say 'done'.",
    "gin.refusal.counted-over": "{seat} has {deadwood} deadwood; the knock limit is {limit}.",
    "gin.refusal.counted-not-gin": "{seat} has {deadwood} deadwood; this must be gin, "
    "which needs none.",
    "gin.rule.both": "{first} {second}",
    "gin.rule.opening-normal": "The non-dealer takes the first turn.",
    "gin.rule.opening-offer": "The first pile card is offered to the non-dealer, then to the "
    "dealer. If both pass, the non-dealer draws.",
    "gin.rule.opening-offer-again": "The first pile card is offered to the non-dealer, then to the "
    "dealer. If both pass, the non-dealer draws, or takes it after all.",
    "gin.rule.opening-eleven": "The non-dealer gets an extra card, and starts by discarding or "
    "knocking.",
    "gin.rule.knock-card": "The next card is the knock card: it is set aside face up, out of play.",
    "gin.rule.turn-order": "A turn is one card from the stock or the pile, "
    "then a discard or a knock.",
    "gin.rule.turn-order-gin-only": "A turn is one card from the stock or the pile, then a "
    "discard. A player who has melded every other card may go gin.",
    "gin.rule.knock-limit": "A knock needs deadwood of {limit} or less.",
    "gin.rule.upcard-limit": "A knock needs deadwood of {limit} or less, and no more than the "
    "first pile card counts (an ace {ace}).",
    "gin.rule.knock-card-limit": "A knock needs deadwood of {limit} or less, and no more than the "
    "knock card counts (an ace {ace}).",
    "gin.rule.knock-bonus": "After lay-offs, a knocker with less deadwood than the defender scores "
    "{bonus} plus the difference.",
    "gin.rule.knock": "After lay-offs, a knocker with less deadwood than the defender scores the "
    "difference.",
    "gin.rule.gin": "A knock with no deadwood is gin. It scores {bonus} plus the defender's "
    "deadwood, and nothing may be laid off.",
    "gin.rule.big-gin": "A player whose every card melds after drawing may knock without a "
    "discard. That is big gin, and scores {bonus} plus the defender's deadwood.",
    "gin.rule.undercut": "A defender whose deadwood is level with the knocker or lower undercuts, "
    "and scores {bonus} plus the difference.",
    "gin.rule.undercut-no-ties": "A defender whose deadwood is lower than the knocker undercuts, "
    "and scores {bonus} plus the difference.",
    "gin.rule.undercut-gin": "If the defender is left with no deadwood, the bonus is {bonus}.",
    "gin.rule.dead-hand": "When play reaches the last two cards of the stock without a knock, "
    "the hand is dead: nobody scores, and its dealer deals again.",
    "gin.rule.dead-hand-at": "A discard that leaves {count} in the stock ends the hand dead: "
    "nobody scores, and its dealer deals again.",
    "gin.rule.stall": "If {turns} turns in a row begin with take and nobody knocks, "
    "the hand is dead.",
    "gin.rule.last-discard": "The discard that would end the hand is offered once: the other "
    "player may take it and knock, or pass and leave the hand dead.",
    "gin.rule.showdown-melds": "The knocker lays down melds until the cards left are within the "
    "knock limit. What is shown counts, best or not.",
    "gin.rule.showdown-layoffs": "The defender lays down melds and, unless the knock was gin, "
    "lays cards off on the knocker's melds.",
    "gin.rule.gin-only": "A player may knock only with every other card melded.",
    "gin.rule.dealer-may-gin": "The dealer may go gin on their first turn.",
    "gin.rule.dealer-may-not-gin": "The dealer may not go gin on their first turn.",
    "gin.rule.forced-knock": "On their turn number {turn} a player must knock, whatever their "
    "deadwood.",
    "gin.score.knock": "knock bonus",
    "gin.score.gin": "gin bonus",
    "gin.score.big-gin": "big gin bonus",
    "gin.score.undercut": "undercut bonus",
    "gin.score.knocker": "knocker's deadwood",
    "gin.score.defender": "defender's deadwood",
    "gin.score.spades": "doubled for spades",
    "gin.score.box": "box bonus",
    "gin.score.game": "game bonus",
    "gin.score.shutout": "shutout",
    "gin.note.limit": "knock limit {limit}",
    "gin.note.gin-only": "only gin wins",
    "gin.note.doubled": "points doubled",
    "gin.note.forced-knock": "gin, or a forced knock on turn {turn}",
}

say = speaker(TEMPLATES)
