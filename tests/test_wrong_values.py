"""Every public callable, given a wrong value for each argument in turn, raises only RummyError."""

import dataclasses
import enum
import importlib
import inspect
import random
import warnings

import pytest

import rummykit as rk
from rummykit import bots, coach, env, extend
from rummykit._hand.draft import draft_of
from tests.games.test_gin import FOUR
from tests.support import JUNK_73, UNPRINTABLE, is_fit_to_show, stacked
from tests.test_public_api import MODULES

WRONG = [
    None,
    True,
    -1,
    10**5000,
    0.5,
    "?!",
    b"x",
    [10**5000],
    [None, None],
    {1: 2},
    print,
    rk.Move(),
    int,
    UNPRINTABLE,
    [UNPRINTABLE] * 2,
    {UNPRINTABLE: UNPRINTABLE},
    f"discard {UNPRINTABLE}",
    "x" * 5000,
]

RULES = rk.Gin(target=1)
MATCH = rk.Match.start(RULES, deck=stacked(FOUR, JUNK_73, then="Ks Kc")).apply("draw")
DONE = MATCH.apply("knock Kc")
HAND = rk.Hand("4h 5h 6h")
READING = coach.read(MATCH.view(0), seed=1)
LIVE = rk.Transcript.start(rk.Gin(), hands=[FOUR, None], upcard="Ks").apply("draw Kc")
KNOCKED = LIVE.apply("knock Kc")
# Where a method needs another moment than that of its class's instance.
MOMENTS = {"Transcript.show": KNOCKED, "Transcript.next_hand": KNOCKED.add_points(0, 9)}


def running(environment):
    environment.reset(seed=1)
    return environment


INSTANCES = {
    rk.Card: lambda: rk.Card("7h"),
    rk.Hand: lambda: HAND,
    rk.Meld: lambda: rk.Meld(HAND),
    rk.MeldRules: rk.MeldRules,
    rk.IndianRummy: rk.IndianRummy,
    rk.TableMeld: lambda: rk.TableMeld(HAND, 0),
    rk.GameState: lambda: MATCH.state,
    rk.Match: lambda: MATCH,
    rk.Scorepad: lambda: rk.Scorepad.start(rk.Gin()).add_dead(),
    rk.Transcript: lambda: LIVE,
    rk.View: lambda: MATCH.view(0),
    rk.PublicView: lambda: MATCH.view(rk.SPECTATOR),
    rk.Message: lambda: MATCH.why_illegal("draw").message,
    coach.Reading: lambda: READING,
    extend.Draft: lambda: draft_of(MATCH.state),
    env.RummyEnv: lambda: running(env.RummyEnv()),
    env.SoloEnv: lambda: running(env.SoloEnv()),
    env.BatchEnv: lambda: running(env.BatchEnv(RULES, 2, opponents=None)),
}

# A right value for each argument that must be given: by its name, or by callable and name.
RIGHT = {
    **dict.fromkeys(["hand", "cards", "meld", "other"], HAND),
    **dict.fromkeys(["seat", "viewer", "owner", "winner", "index", "limit", "action"], 0),
    **dict.fromkeys(["ace_value", "level", "matches", "default", "points", "hand_number"], 1),
    **dict.fromkeys(["code", "template"], "text"),
    "num_envs": 2,
    "Reading.samples.count": 2,
    "row": 0,
    "actions": [0, 0],
    "card": "4h",
    "indices": [0, 1],
    "flags": {"4h": 1},
    "rules": RULES,
    "state": MATCH.state,
    "match": DONE,
    "view": MATCH.view(0),
    "move": "discard Kc",
    "text": "draw",
    "words": "",
    "hands": ["? " * 10] * 2,
    "pile": "Kd",
    "deadwood": [0, 9],
    "agent": "player_0",
    "rng": random.Random(1),
    "bots": [bots.greedy_bot] * 2,
    "ending": rk.Ending.RUM,
    "arrangements": [rk.arrange(HAND)] * 2,
    "value": MATCH.state,
    "cls": rk.Gin,
    "data": rk.to_dict(RULES),
    "from_json.text": rk.to_json(RULES),
    "html.value": DONE.score_sheet(),
    "View.from_position.hand": FOUR,
    "Transcript.show.seat": 1,
    "Transcript.show.cards": JUNK_73,
    **{f"Transcript.{name}.hands": [FOUR, None] for name in ("start", "next_hand")},
    **{f"Transcript.{name}.upcard": "Ks" for name in ("start", "next_hand")},
    "check_rule_set.hands": 1,
    "advise.playouts": 1,
    "review.playouts": 1,
}

# The engine calls these, with values of its own.
HOOKS = set(vars(rk.RuleSet))
# These only hold what they are given.
HOLDERS = (
    tuple,
    enum.Enum,
    Exception,
    rk.Explanation,
    rk.ScoreSheet,
    bots.Report,
    coach.Advice,
    coach.Review,
)


def callables():
    """Yield the name of each public callable, and a function that returns it."""
    public = {
        name: getattr(module, name)
        for module in map(importlib.import_module, MODULES)
        for name in module.__all__
    }
    for name, value in public.items():
        if inspect.isfunction(value):
            yield name, lambda value=value: value
        if not inspect.isclass(value) or issubclass(value, HOLDERS):
            continue
        made_by_methods = value in (*INSTANCES, rk.Standing) and (
            hasattr(value, "rules") or value is coach.Reading
        )
        if not (made_by_methods or inspect.isabstract(value) or dataclasses.is_dataclass(value)):
            yield name, lambda value=value: value
        for member in dir(value):
            method = getattr(value, member, None)
            ours = str(getattr(method, "__module__", "")).startswith("rummykit")
            if (
                member.startswith("_")
                or not ours
                or (issubclass(value, rk.RuleSet) and member in HOOKS)
            ):
                continue
            if inspect.ismethod(method):
                yield f"{name}.{member}", lambda method=method: method
            elif inspect.isfunction(method) and len(inspect.signature(method).parameters) > 1:
                at = MOMENTS.get(f"{name}.{member}")
                yield (
                    f"{name}.{member}",
                    lambda v=value, m=member, at=at: getattr(at or INSTANCES[v](), m),
                )


CALLABLES = dict(callables())


def right_arguments(name, parameters):
    for each in parameters:
        if (key := f"{name}.{each.name}") in RIGHT or each.default is each.empty:
            yield each, RIGHT[key if key in RIGHT else each.name]


@pytest.mark.parametrize("name", CALLABLES)
def test_a_wrong_value_raises_only_a_rummy_error_that_is_fit_to_show(name):
    signature = inspect.signature(CALLABLES[name]())
    named = [
        p for p in signature.parameters.values() if p.kind not in (p.VAR_KEYWORD, p.VAR_POSITIONAL)
    ]
    right, escaped = dict(right_arguments(name, named)), []
    for parameter in named:
        for number, wrong in enumerate(WRONG):
            given = right | {parameter: wrong}
            by_place = [value for p, value in given.items() if p.kind is p.POSITIONAL_ONLY]
            by_name = {p.name: v for p, v in given.items() if p.kind is not p.POSITIONAL_ONLY}
            try:
                with warnings.catch_warnings(action="ignore"):
                    CALLABLES[name]()(*by_place, **by_name)
            except rk.RummyError as error:
                if not is_fit_to_show(error):
                    escaped.append(f"{parameter.name}=WRONG[{number}]: {str(error)[:200]!r}")
            except Exception as error:
                escaped.append(f"{parameter.name}=WRONG[{number}]: {type(error).__name__}")
    assert escaped == []


@pytest.mark.parametrize(
    ("call", "says"),
    [
        (lambda: bots.greedy_bot(MATCH.state, random.Random()), "view must be a View"),
        (lambda: MATCH.apply(rk.Move()), "Move is a base class"),
        (lambda: MATCH.state.extra_as("GinExtra"), "takes a class"),
        (lambda: rk.Arrangement(melds=None), "melds must be a list"),
        (lambda: rk.Gin(target=[10**5000]), "over 150 digits"),
        (lambda: rk.Outcome.from_losers_paying("rum", 5, RIGHT["arrangements"]), "not 5"),
        (lambda: rk.Outcome.from_losers_paying("rum", -1, RIGHT["arrangements"]), "not -1"),
    ],
)
def test_the_error_names_the_cause(call, says):
    with pytest.raises(rk.RummyError, match=says):
        call()


def test_a_mapping_of_any_class_is_quoted_without_being_written_out():
    class Endless(dict):
        def __repr__(self):
            raise AssertionError("written out")

    with pytest.raises(rk.SetupError, match=r"not \{'a': 1\}"):
        rk.Gin(target=Endless(a=1))
