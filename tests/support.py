"""Short ways to set a test's scene."""

import attrs
import pytest
from hypothesis import strategies as st

import rummykit as rk
from tests import oracle

# Three melds and nothing else, which these cards cannot join: A♥ 4♥ 5♥ 6♥ K♣ K♥.
NINE_MELDED = "As 2s 3s 7c 7d 7h 9d Td Jd"
# No meld and no lay-off on those: 2+3+5+6+8+9+10+10+10+10 with no ace.
JUNK_73 = "2c 3d 5c 6d 8c 9s Tc Js Qc Kd"


def moves(game, script):
    """Apply moves, written with commas between, to a state or a match."""
    for move in filter(None, map(str.strip, script.split(","))):
        game = game.apply(move)
    return game


def position(rules, mine, theirs=None, *, pile="?", **more):
    """Seat 0 holds `mine` and is to move; by default the other seats hold anything."""
    others = ["? " * rules.hand_size] * (rules.players - 1) if theirs is None else [theirs]
    return rk.GameState.from_position(rules, hands=[mine, *others], pile=pile, seed=1, **more)


def with_stock(size, rules, mine, theirs=None, *, top="?", **more):
    """The same, with so much in the pile that `size` cards are left in the stock."""
    spare = 52 - len(mine.split()) - rules.hand_size * (rules.players - 1) - size
    return position(rules, mine, theirs, pile="? " * (spare - 1) + top, **more)


def stacked(*hands, then=""):
    """A deck that deals these hands, leader first, and goes on with these cards."""
    dealt = [card for cards in zip(*map(str.split, hands), strict=True) for card in cards]
    named = dealt + then.split()
    return named + [card for card in oracle.PACK if card not in named]


def legal(game):
    return [str(move) for move in game.legal_moves()]


def refused(game, move, rule, match=None, **seat):
    """Assert that a move is refused under a rule, by `apply` and `why_illegal` alike."""
    with pytest.raises(rk.IllegalMoveError, match=match) as caught:
        game.apply(move, **seat)
    assert caught.value.rule == rule
    assert rule in game.rules.rulebook()
    said = game.why_illegal(move, **seat)
    assert (str(said), said.rule) == (str(caught.value), rule)


BASE_GAMES = [rk.Gin(), rk.StraightGin(), *(rk.BoatHouseRum(players=n) for n in range(2, 7))]

_RUNS = st.sampled_from(oracle.KINDS)
_SHARED = {
    "hand_size": st.integers(3, 15),
    "ace_value": st.sampled_from([1, 11, 15]),
    "runs": _RUNS,
    "gin_bonus": st.integers(0, 30),
    "undercut_bonus": st.integers(0, 30),
    "tie_undercuts": st.booleans(),
    "keep_taken": st.booleans(),
    "stall_limit": st.sampled_from([1, 3, 50]),
    "stock_floor": st.sampled_from([2, 2, 0, 9]),
    "opening": st.sampled_from(["normal", "offer", "eleven"]),
    "take_after_passes": st.booleans(),
    "next_dealer": st.sampled_from(["alternate", "winner", "loser"]),
    "target": st.sampled_from([1, 30, 100]),
}


@st.composite
def gin_rules(draw):
    options = draw(st.fixed_dictionaries(_SHARED))
    return rk.Gin(
        **options,
        knock_limit=draw(st.sampled_from([10, 0, 40, 200])),
        knock_bonus=draw(st.sampled_from([0, 15])),
        undercut_gin_bonus=draw(st.sampled_from([None, 0, 40])),
        big_gin_bonus=draw(st.sampled_from([None, 0, 31])),
        limit_from_upcard=draw(st.booleans()),
        ace_upcard_limit=draw(st.integers(0, 1)),
        spades_double=draw(st.booleans()),
        last_discard_knock=draw(st.booleans()),
        showdown=draw(st.sampled_from(["auto", "manual"])),
        box_bonus=draw(st.sampled_from([0, 25])),
        game_bonus=draw(st.sampled_from([0, 100])),
        shutout=draw(st.sampled_from(["none", "bonus", "double"])),
    )


@st.composite
def straight_gin_rules(draw):
    doubling = draw(st.sampled_from([None, "gin", "shutout", "never"]))
    return rk.StraightGin(
        **draw(st.fixed_dictionaries(_SHARED)),
        hands_to_win=draw(st.sampled_from([None, 1, 2])),
        dealer_first_turn_gin=draw(st.booleans()),
        forced_knock_after=draw(st.sampled_from([None, 2, 10])),
        stake=doubling and 5,
        stake_doubles_on=doubling,
    )


def boat_house_rules():
    return st.builds(
        rk.BoatHouseRum,
        players=st.integers(2, 6),
        target=st.sampled_from([100, 1, None]),
        point_per_card=st.booleans(),
        runs=_RUNS,
        ace_value=st.sampled_from([11, 1]),
        keep_taken=st.booleans(),
        turnovers=st.sampled_from([10, 0, 1]),
        reshuffle=st.booleans(),
        second_card=st.sampled_from(["either", "stock"]),
    )


def one_turnover(rules):
    """The same rules, but for the later turnovers of the pile, which only repeat the first."""
    return attrs.evolve(rules, turnovers=1) if getattr(rules, "turnovers", 0) > 1 else rules


def any_rules():
    return st.sampled_from(BASE_GAMES) | gin_rules() | straight_gin_rules() | boat_house_rules()


@st.composite
def any_scoring(draw):
    """Any rules, with the options that change only the score as well."""
    rules = draw(any_rules())
    options = {"hands_to_play": draw(st.sampled_from([None, None, 1, 3]))}
    if isinstance(rules, rk.Gin):
        options |= {
            "shutout": draw(st.sampled_from(["none", "bonus", "double", "total"])),
            "gin_boxes": draw(st.integers(0, 2)),
            "undercut_boxes": draw(st.integers(0, 2)),
            "boxes_count": draw(st.booleans()),
            "hollywood": not options["hands_to_play"] and draw(st.booleans()),
            "boxes_double": draw(st.booleans()),
        }
        options["last_game_doubles"] = options["hollywood"] and draw(st.booleans())
    return rules if getattr(rules, "hands_to_win", None) else attrs.evolve(rules, **options)


UNPRINTABLE = "\ud800\x1b[2J\n\u202e"


def is_fit_to_show(error):
    """An error is a few printable sentences, with none of Python's own wording for a type."""
    text = str(error)
    pythons = ("typing.", "<class", "<enum", "NoneType", "object has no", "object is not")
    return text.isprintable() and len(text) < 600 and not any(word in text for word in pythons)
