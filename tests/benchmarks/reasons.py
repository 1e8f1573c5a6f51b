"""How often advice says why, with every claim checked: ``python -m tests.benchmarks.reasons``."""

import argparse
import random
from collections import Counter

import rummykit as rk
from rummykit import coach
from rummykit.bots import careful_bot, greedy_bot, play
from tests.coach.claims import codes_checked

SEED = 573_920_184
GAMES = [
    rk.Gin(),
    rk.Gin.oklahoma(),
    rk.StraightGin(),
    rk.BoatHouseRum(),
    rk.Gin(knock_limit=6, big_gin_bonus=31, last_discard_knock=True),
    rk.BoatHouseRum(players=5),
]
# Sentences that give no reason, and those that give only the playouts' results.
NO_REASON = {"close", "noise", "same", "no-knock", "no-finish", "over-limit", "pass-dead"}
RESULTS = {"wins", "winnings", "loses", "losses", "lost", "other", "other-loses"}


def positions(count, seed):
    """Yield matches at a random choice. Every other one is a chance to knock, if it had any."""
    rng = random.Random(seed)
    for number in range(count):
        rules = GAMES[number % len(GAMES)]
        bots = [careful_bot, *[rng.choice([careful_bot, greedy_bot])] * (rules.players - 1)]
        match = play(rules, bots, seed=seed + number, hands=1)
        moves = [step.state.legal_moves() for step in match.history]
        choices = [index for index, legal in enumerate(moves) if len(legal) > 1]
        knocks = [index for index in choices if any(m.verb == "knock" for m in moves[index])]
        yield match.before(rng.choice(knocks if knocks and rng.random() < 0.5 else choices))


def reasons_for(row):
    """Return the codes of what is said in a move's favour."""
    codes = [part.code.removeprefix("why.") for part in row.why.params["parts"]]
    return set(codes[: codes.index("but")] if "but" in codes else codes) - NO_REASON


def explains_playing_on(row):
    """Say whether a reason opens on the knock passed up, and goes on to something against it."""
    first, *rest = row.why.params["parts"]
    said = next((part for part in rest if part.code != "why.pass-dead"), first)
    about_knock = said.code in ("why.waits", "why.undercut-risk", "why.undercut-sure")
    return first.code == "why.no-knock" and (about_knock or "knock" in str(said.params.get("move")))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=1200)
    parser.add_argument("--seed", type=int, default=SEED)
    args = parser.parse_args()
    found, codes = Counter(), Counter()
    for match in positions(args.positions, args.seed):
        view = match.view(match.state.turn)
        advice = coach.advise(view)
        codes.update(codes_checked(view, advice, match.history))
        best = advice[0]
        found["best moves"] += 1
        found["  with no reason"] += not reasons_for(best)
        found["  with only the playouts' results"] += set() < reasons_for(best) <= RESULTS
        if best.move.verb != "knock" and any(row.move.verb == "knock" for row in advice):
            found["knocks passed up"] += 1
            found["  explained first"] += explains_playing_on(best)
    for name, count in found.items():
        print(f"{name:<36}{count:6}")
    print("Positions in which each sentence was said, and was true:")
    print(", ".join(f"{code[4:]} {count}" for code, count in codes.most_common()))


if __name__ == "__main__":
    main()
