"""Write a release's pins. It is run once, with that release installed:

python -m tests.released.record 0.2.0 tests.released.games_0_2
"""

import importlib
import json
import sys
from itertools import groupby
from pathlib import Path

import rummykit as rk
from rummykit.bots import careful_bot, greedy_bot, play, random_bot
from tests.released.measures import MEASURES, blanks, measured, pad_of, replayed

WITH_SCHEMAS = """
Gin StraightGin BoatHouseRum GameState Match Scorepad View PublicView Event Transfer Message
Explanation Outcome Arrangement ScoreSheet TableMeld coach.Advice coach.Review
"""


def unsteady_bot(view, rng):
    return (random_bot if rng.random() < 0.2 else greedy_bot)(view, rng)


def move_lists(rules):
    """Play three loose matches and a sound one, with the seeds 0 to 3."""
    for seed, (bot, hands) in enumerate([(unsteady_bot, 8)] * 3 + [(careful_bot, 3)]):
        history = play(rules, [bot] * rules.players, seed=seed, hands=hands).history
        yield [
            ",".join(str(step.move).removeprefix("discard ") for step in hand)
            for _, hand in groupby(history, lambda step: step.hand_number)
        ]


def message_parameters(mixes):
    games = [rk.Gin(), rk.StraightGin(), rk.BoatHouseRum(), *mixes.values()]
    return {code: blanks(text) for rules in games for code, text in rules.templates().items()}


def schemas():
    """Return the schemas without their prose, and with each shared definition once."""

    def bare(schema):
        return {key: part for key, part in schema.items() if key != "description"}

    found, shared = {}, {}
    for name in WITH_SCHEMAS.split():
        home, _, cls = name.rpartition(".")
        schema = rk.json_schema(getattr(getattr(rk, home) if home else rk, cls))
        found[name] = json.loads(json.dumps(schema), object_hook=bare)
        shared |= found[name].pop("$defs", {})
        found[name]["properties"].get("format", {}).pop("const", None)
    return found | {f"$defs/{name}": schema for name, schema in shared.items()}


def records(matches):
    for mix, (match, *_) in matches.items():
        if not type(match.rules).__module__.startswith("rummykit."):
            saved = {"Match": match, "View": match.view(1), "Scorepad": pad_of(match)}
            yield mix, {kind: rk.to_dict(value) for kind, value in saved.items() if value}


def main(release, games):
    def write(name, entries, indent=None):
        lines = [f"{json.dumps(key)}: {json.dumps(value, indent=indent)}" for key, value in entries]
        text = "{\n" + ",\n".join(lines) + "\n}\n"
        (Path(__file__).parent / release / f"{name}.json").write_text(text, "ascii")

    mixes = importlib.import_module(games).MIXES
    moves = {mix: list(move_lists(rules)) for mix, rules in mixes.items()}
    matches = {
        mix: [replayed(rules, seed, hands) for seed, hands in enumerate(moves[mix])]
        for mix, rules in mixes.items()
    }
    write("moves", moves.items(), indent=0)
    if release != "0.1.0":
        write("messages", sorted(message_parameters(mixes).items()))
        write("schemas", schemas().items())
        write("records", records(matches))
    figures = [
        (mix, {measure.__name__: measured(measure, played) for measure in MEASURES[release]})
        for mix, played in matches.items()
    ]
    write("play", figures)


if __name__ == "__main__":
    main(*sys.argv[1:])
