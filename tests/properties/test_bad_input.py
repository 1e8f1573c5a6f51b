import json
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

import rummykit as rk
from rummykit.testing import states
from tests import oracle
from tests.records.samples import FORMAT_2_VALUES as VALUES
from tests.support import any_rules

many = settings(max_examples=settings().max_examples * 10)

WORDS = [
    *("draw", "take", "knock", "gin", "out", "meld", "layoff", "on", "discard", "pick up", "the"),
    *(
        "of",
        "ten",
        "hearts",
        "10",
        "1",
        "♥",
        "7h",
        "8h",
        "9h",
        "Kc",
        "?",
        "-",
        "..",
        ",",
        "²",
        "\0",
    ),
]
text = st.text() | st.lists(st.sampled_from([*WORDS, " ", " ", " "]), max_size=9).map("".join)
STATES = [VALUES["gin_state"], rk.GameState.deal(rk.Gin(opening="eleven"), seed=1)]


@many
@given(text)
def test_any_text_is_read_or_refused(text):
    for cls in rk.Card, rk.Hand, rk.Meld:
        with suppress(rk.NotationError):
            value = cls(text)
            assert cls(str(value)) == value
    for state in STATES:
        error = state.why_illegal(text)
        assert isinstance(error, rk.RummyError) or state.parse_move(text) in state.legal_moves()


scalars = st.one_of(
    st.sampled_from([None, True, False, 0, 1, 2, -1, 52, 10**20, 0.5, "", "over", "dead", "draw"]),
    st.sampled_from(oracle.PACK),
    text,
)
CARD_SETS = {"hand", "hands", "known", "taken", "cards", "unmatched", "meld", "melds"}
ADDED = {"hollywood", "gin_boxes", "undercut_boxes", "boxes_count", "hands_to_play"}
ADDED |= {"stock_floor", "take_after_passes", "boxes_double", "last_game_doubles"}
ADDED |= {"reshuffle", "second_card", "aside", "dropped", "knock_bonus", "undercut_gin_bonus"}
json_values = scalars | st.lists(scalars, max_size=3) | st.dictionaries(text, scalars, max_size=1)


@many
@given(st.sampled_from(list(VALUES)), st.data())
def test_a_mutated_record_is_refused_or_loads_as_what_it_now_says(name, data):
    record = inner = json.loads(rk.to_json(VALUES[name]))
    while True:
        key = data.draw(
            st.sampled_from(list(inner if isinstance(inner, dict) else range(len(inner))))
        )
        if not (
            isinstance(inner[key], dict | list) and inner[key] and data.draw(st.integers(0, 5))
        ):
            break
        inner = inner[key]
    if data.draw(st.integers(0, 3)):
        inner[key] = data.draw(json_values)
    else:
        del inner[key]
    try:
        loaded = rk.from_json(json.dumps(record), type(VALUES[name]))
    except rk.RecordError:
        return
    written = rk.to_json(loaded)
    assert differences(record, json.loads(written)) == []
    assert rk.from_json(written, type(loaded)) == loaded


def differences(given, written, key=None):
    """List where a record, written again, says something else than it was given."""
    if isinstance(given, dict) and isinstance(written, dict):
        # Loading renews the format and the wording, and an option that was added may be left out.
        renewed = {"format", "label", "message"} | (ADDED - given.keys())
        keys = (given.keys() | written.keys()) - renewed
        return [d for k in keys for d in differences(given.get(k, ...), written.get(k, ...), k)]
    if isinstance(given, list) and isinstance(written, list) and len(given) == len(written):
        if key in CARD_SETS and all(isinstance(card, str) for card in given):
            given, written = sorted(map(rk.Card, given)), sorted(map(rk.Card, written))
        return [d for pair in zip(given, written, strict=True) for d in differences(*pair, key)]
    if given is None and key in ("totals", "bonuses", "games"):  # Null is "work it out".
        return []
    if type(given) is type(written) and (given == written or spelt_alike(given, written, key)):
        return []
    return [(key, given, written)]


def spelt_alike(given, written, key):
    with suppress(rk.RummyError):
        if key in ("move", "moves"):
            return STATES[0].parse_move(given) == STATES[0].parse_move(written)
        return int(given) == int(written) if key == "seed" else rk.Card(given) == rk.Card(written)


def test_that_comparison_notices_a_change():
    record = rk.to_dict(VALUES["gin_view"])
    assert differences(record | {"move_count": 99}, record) == [("move_count", 99, 18)]


@many
@given(
    st.sampled_from(list(VALUES)), st.integers(0, 10**6), st.binary(max_size=3), st.integers(0, 9)
)
def test_a_record_with_damaged_bytes_raises_only_record_error(name, at, junk, lost):
    saved = rk.to_json(VALUES[name]).encode()
    at %= len(saved)
    with suppress(rk.RecordError):
        loaded = rk.from_json(saved[:at] + junk + saved[at + lost :], type(VALUES[name]))
        assert type(loaded) is type(VALUES[name])


@settings(max_examples=settings().max_examples * 3)
@given(states(any_rules()), st.data())
def test_a_position_that_is_accepted_can_be_played(state, data):
    rules = state.rules
    for phase in *rules.phases, "over", "dead":
        with suppress(rk.SetupError):
            chosen = rk.GameState.from_position(
                rules,
                hands=state.hands,
                pile=state.pile,
                aside=state.aside,
                table=state.table,
                turn=data.draw(st.integers(0, rules.players - 1)),
                phase=phase,
                extra=state.extra,
                seed=1,
            )
            check_playable(chosen)


def check_playable(state):
    assert state.is_over or state.legal_moves()
    for move in state.legal_moves():
        try:
            assert rk.from_json(rk.to_json(state.apply(move)), rk.GameState) == state.apply(move)
        except rk.RummyError as error:
            raise AssertionError(f"{move} fails in {state!r}") from error
