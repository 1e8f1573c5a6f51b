"""Write a release's pins. It is run once, with that release installed and compiled:

    python -m tests.released.record

To find why a pin fails, print what it measures, both here and with the release, and compare:

    python -m tests.released.record "boat house" events
"""

import json
import sys
from itertools import groupby
from pathlib import Path

import rummykit as rk
from rummykit.bots import careful_bot, greedy_bot, play, random_bot
from tests.released import measures
from tests.released.games_0_3 import EXPERT_MIXES, MIXES
from tests.released.measures import RELEASE, blanks, digest, pad_of, pinned, replayed

NAMES = ["Ann", "Smith, J.", "dealer", "Zoë", "O'Neil", "Bo 2"]
# Words for a screen, the coach's reasons, and a plug-in's own or plain text, may all change.
UNPINNED = ("picture.", "replay.", "human.", "why.", "coach.", "game.", "own.", "text.")
# Moves and playouts. Plain Python takes seconds over each of expert_bot's full searches.
SEARCHES = {"short": (16, 48), "full": (60, 5400)}


def unsteady_bot(view, rng):
    return (random_bot if rng.random() < 0.2 else greedy_bot)(view, rng)


def move_lists(rules):
    """Play two loose matches and a sound one, with the seeds 0 to 2."""
    for seed, (bot, hands) in enumerate([(unsteady_bot, 5), (unsteady_bot, 3), (careful_bot, 3)]):
        history = play(rules, [bot] * rules.players, seed=seed, hands=hands).history
        yield [
            ",".join(str(step.move).removeprefix("discard ") for step in hand)
            for _, hand in groupby(history, lambda step: step.hand_number)
        ]


def matches_of(mix):
    return [replayed(MIXES[mix], seed, hands) for seed, hands in enumerate(pinned("moves")[mix])]


def message_parameters():
    templates = {code: text for rules in MIXES.values() for code, text in rules.templates().items()}
    return {code: blanks(text) for code, text in templates.items() if not code.startswith(UNPINNED)}


def stored(mix):
    """Return by class what someone might have saved, a few moves into a match's second hand."""
    first, *later = pinned("moves")[mix][2]
    opening = [",".join(hand.split(",")[:5]) for hand in later[:1]]
    match, ended = (replayed(MIXES[mix], 2, hands) for hands in ([first, *opening], [first]))
    values = [match, ended.state, match.view(1), match.view(rk.SPECTATOR), pad_of(ended)]
    if mix != "500":  # What it digs from the pile turns on cards that were not seen.
        values.append(match.transcript(0, names=NAMES[: match.rules.players]))
    return {type(value).__name__: value for value in values if value is not None}


def sent(mix):
    """Return by class what a server sends of the last move of a hand."""
    ended = replayed(MIXES[mix], 2, pinned("moves")[mix][2][:1])
    *_, move, state = ended.history[-1]
    return {"Event": ended.events(0)[-1], "Explanation": rk.explain(state, move)}


def write(name, entries):
    lines = [f"{json.dumps(key)}: {json.dumps(value)}" for key, value in entries]
    text = "{\n" + ",\n".join(lines) + "\n}\n"
    (Path(__file__).parent / RELEASE / f"{name}.json").write_text(text, "ascii")


def as_data(values):
    return {kind: rk.to_dict(value) for kind, value in values.items()}


def figures(matches):
    return {measure.__name__: digest(measure(matches)) for measure in measures.MEASURES}


def expert_play(mix, search):
    return measures.expert_moves(matches_of(mix)[2], *SEARCHES[search])


def main():
    write("moves", ((mix, list(move_lists(rules))) for mix, rules in MIXES.items()))
    write("messages", sorted(message_parameters().items()))
    write("play", ((mix, figures(matches_of(mix))) for mix in MIXES))
    saved = {mix: stored(mix) for mix in MIXES}
    write("records", ((mix, as_data(values)) for mix, values in saved.items()))
    noted = {mix: values["Transcript"] for mix, values in saved.items() if "Transcript" in values}
    write("texts", ((mix, game.to_text()) for mix, game in noted.items()))
    write("sent", ((mix, as_data(sent(mix))) for mix in ("oklahoma", "boat house")))
    for search in SEARCHES:
        write(f"expert_{search}", ((mix, expert_play(mix, search)) for mix in EXPERT_MIXES))


if __name__ == "__main__":
    if sys.argv[1:]:
        mix, measure = sys.argv[1:]
        print(*measures.lines(getattr(measures, measure)(matches_of(mix))), sep="\n")
    else:
        main()
