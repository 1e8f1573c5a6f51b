"""What a server sends to its clients may be added to, but what was in it stays."""

import pytest

from tests.released.measures import pinned
from tests.released.record import as_data, message_parameters, sent, stored

MAY_CHANGE = {"format", "label", "text"}


def test_a_message_code_keeps_its_parameters_for_as_long_as_it_is_used():
    now = message_parameters()
    assert [
        code for code, names in pinned("messages").items() if now.get(code, names) != names
    ] == []


def losses(old, new, path=""):
    """Yield where plain data no longer says what it did. More keys are no loss."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key in [key for key in old if key not in MAY_CHANGE]:
            here = f"{path}/{key}"
            yield from losses(old[key], new[key], here) if key in new else [f"{here} is gone"]
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        yield from losses(dict(enumerate(old)), dict(enumerate(new)), path)
    elif old != new:
        yield f"{path}: {old} is now {new}"


@pytest.mark.parametrize("mix", pinned("sent"))
def test_views_events_and_explanations_keep_every_field(mix):
    views = {kind: pinned("records")[mix][kind] for kind in ("View", "PublicView")}
    assert list(losses(views | pinned("sent")[mix], as_data(stored(mix) | sent(mix)))) == []


def test_a_lost_field_and_a_changed_value_are_losses_and_additions_are_not():
    old = {"a": [{"b": 1, "text": "One."}], "c": None}
    assert list(losses(old, {"a": [{"b": 1, "text": "1.", "d": 2}], "c": None, "e": 3})) == []
    assert list(losses(old, {"a": [{"b": 2}]})) == ["/a/0/b: 1 is now 2", "/c is gone"]
