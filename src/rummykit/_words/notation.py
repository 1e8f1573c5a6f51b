"""The English for text that is not a card, a hand or a meld, and for what a hand lacks."""

from rummykit._words.message import speaker

TEMPLATES = {
    "notation.too-long": "The text has {length:,} characters; the limit is {limit:,}.",
    "notation.blank": "'?' is not a card: it stands for one only in from_position, "
    "and only in GameState's.",
    "notation.two-blanks": "'??' is one unknown card to PokerKit, and two to others: "
    "write '?' for one, or '? ?' for two.",
    "notation.two-names": "{text} could be one card or two: name each card once, without brackets.",
    "notation.range": "{text} looks like a range: write out every card.",
    "notation.pair-or-run": "{text} could mean two cards or a run of {count}: "
    "write out every card, with spaces between.",
    "notation.joker": "{text} is not a card in this game: the pack has no jokers.",
    "notation.no-suit": "{text} is missing its suit: add c, d, h or s, as in {example}.",
    "notation.no-rank": "{text} is missing its rank: add A, 2-10, J, Q or K, as in {example}.",
    "notation.one": "{text} is not a card: an ace is A, and a ten is 10 or T.",
    "notation.last-suit": "{text} is not a card: its last rank is missing a suit.",
    "notation.suit": "{text} is not a card: suits are c, d, h, s or ♣, ♦, ♥, ♠.",
    "notation.rank": "{text} is not a card: ranks are A, 2-10, J, Q, K.",
    "notation.card": "{text} is not a card: write a rank and then a suit, "
    "as in 7h, 10♥ or 'ace of spades'.",
    "notation.pair-rank": "{text} is not a rank: ranks are A, 2-10, J, Q, K, or their names.",
    "notation.pair-suit": "{text} is not a suit: suits are c, d, h, s, their names or ♣, ♦, ♥, ♠.",
    "notation.not-one-card": "{text} is {count} cards, not one.",
    "notation.twice": "{card} is given twice: there is one pack, so each card appears once.",
    "notation.too-many": "{card} is given {count} times, but the pack has {most}.",
    "notation.most-copies": "{card} is given more than {most} times: no pack has so many.",
    "notation.empty-meld": "Nothing is not a meld: a meld has at least three cards.",
    "notation.short-meld": "{cards} is not a meld: a meld has at least three cards.",
    "notation.no-meld": "{cards} is not a meld: a set is one rank, "
    "and a run is one suit in sequence.",
    "notation.all-wild": "{cards} is not a meld: at least one card must stand for itself.",
    "notation.which-meld": "{cards} could be more than one meld: write {choices}.",
    "notation.which-end": "A joker could go at either end of {cards}: write {choices}.",
    "notation.wild": "{text} does not say what a wild card stands for: "
    "write Jk=8h in a run, or Jk=K in a set.",
    "notation.equals": "'=' says what a wild card stands for in a meld. "
    "Here, give the cards alone.",
    "notation.not-wild": "{cards} is not a meld in this game: {card} is not wild.",
    "notation.repeated-suit": "{cards} repeats a suit: in this game a set has no suit twice.",
    "notation.long-set": "{cards} is not a set in this game: a set has at most four cards.",
    "notation.short-run": "{cards} is not a run in this game: a run has at least {least} cards.",
    "notation.few-naturals": "{cards} is not a meld in this game: "
    "at least {least} of its cards must be natural.",
    "notation.many-wilds": "{cards} is not a meld in this game: "
    "at most {most} of its cards may be wild.",
    "notation.overused": "{card} is used {count} times, but the hand has {most}.",
    "notation.ace-low": "{cards} is not a run in this game: an ace goes only below the two.",
    "notation.no-wrap": "{cards} is not a run in this game: an ace goes only at one end.",
    "need.lacks": "lacks {needs}",
    "need.pure_run": "a pure run",
    "need.run": "a run",
    "need.set": "a set",
    "need.another-pure_run": "another pure run",
    "need.another-run": "another run",
    "need.another-set": "another set",
}

say = speaker(TEMPLATES)
