"""The message codes and schemas of 0.2.0. Each may be added to, but nothing in it may change."""

import functools

import pytest

import rummykit as rk
from tests.released.games_0_2 import MIXES
from tests.released.measures import pinned
from tests.released.record import message_parameters

SCHEMAS = pinned("0.2.0", "schemas")


def test_every_message_code_keeps_its_parameters():
    released, now = pinned("0.2.0", "messages"), message_parameters(MIXES)
    # The coach may stop giving a reason.
    kept = [code for code in released if code in now or not code.startswith("why.")]
    assert [code for code in kept if now.get(code) != released[code]] == []


def losses(old, new, path=""):
    """Yield where a schema no longer says what it did. More keys and more choices are no loss."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, part in old.items():
            yield from losses(part, new[key], f"{path}/{key}") if key in new else [f"{path}/{key}"]
    elif path.endswith("/prefixItems") and len(old) == len(new):
        yield from losses(dict(enumerate(old)), dict(enumerate(new)), path)
    elif isinstance(old, list) and isinstance(new, list):
        lost = [item for item in old if all(any(losses(item, other, path)) for other in new)]
        yield from (f"{path}: {item}" for item in lost)
    elif old != new:
        yield f"{path}: {old} is now {new}"


@pytest.mark.parametrize("name", [name for name in SCHEMAS if "$" not in name])
def test_a_schema_keeps_every_field_type_and_bound(name):
    schema = rk.json_schema(functools.reduce(getattr, name.split("."), rk))
    shared = {f"$defs/{title}": part for title, part in schema.get("$defs", {}).items()}
    released = {key: SCHEMAS[key] for key in [name, *shared] if key in SCHEMAS}
    assert list(losses(released, {name: schema} | shared)) == []


def test_a_lost_field_or_choice_and_a_changed_type_are_losses_and_additions_are_not():
    old = {"a": {"type": "integer"}, "b": {"enum": [1, 2]}, "c": {}}
    assert list(losses(old, old | {"b": {"enum": [3, 2, 1]}, "d": {}})) == []
    found = losses(old, {"a": {"type": "string"}, "b": {"enum": [1]}})
    assert list(found) == ["/a/type: integer is now string", "/b/enum: 2", "/c"]
