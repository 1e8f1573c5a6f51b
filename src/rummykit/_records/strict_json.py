"""JSON text to plain data, refusing what is too large or could be read in two ways."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from decimal import Decimal
from itertools import accumulate
from typing import Any, NoReturn

from rummykit._checks import MAX_SIZE, as_int, brief, whole
from rummykit._errors import RecordError

MAX_CONTAINERS = 1_500_000  # More than fit in a true record of that size.
MAX_DEPTH = 32
MAX_DIGITS = 30

_TOO_DEEP = f"The record is nested more than {MAX_DEPTH} deep."
_TOO_MANY_DIGITS = f"The record has a number of over {MAX_DIGITS} digits."

# A string, or an unclosed one up to the end, so that no part of the text is scanned twice.
_STRING = re.compile(r'"(?:[^"\\]++|\\.?)*+"?', re.DOTALL)
_NOT_BRACKETS = re.compile(r"[^\[\]{}]+")


def check_size(size: int, limit: int) -> None:
    """Refuse a record that has more characters than the limit."""
    if size > limit:
        raise RecordError(f"The record has {size:,} characters or more; the limit is {limit:,}.")


def parse(text: str | bytes, max_size: int, *, whole_floats: bool = False) -> dict[str, Any]:
    """Read a JSON object from text, or from bytes in UTF-8, UTF-16 or UTF-32."""
    if not isinstance(text, str | bytes):
        raise RecordError(f"A record is JSON text, not {brief(text)}.")
    check_size(len(text), whole("max_size", max_size, 1, MAX_SIZE))
    try:
        decoded = text if isinstance(text, str) else text.decode(json.detect_encoding(text))
        _check_depth(decoded)
        data = json.loads(
            decoded.removeprefix("\ufeff"),
            object_pairs_hook=_object,
            parse_int=_integer,
            parse_float=_number if whole_floats else float,
            parse_constant=_constant,
        )
    except (json.JSONDecodeError, UnicodeDecodeError) as error:
        raise RecordError(f"The record is cut short or is not JSON: {error}.") from None
    if not isinstance(data, dict):
        raise RecordError(f"A record is a JSON object, not {brief(data)}.")
    return data


def text_of(data: object, max_size: int) -> str:
    """Turn a mapping into text, so that it is checked as text is."""
    if isinstance(data, str | bytes | bytearray | memoryview):
        raise RecordError("from_dict takes a mapping: load text or bytes with from_json.")
    _measure(data, whole("max_size", max_size, 1, MAX_SIZE), {}, 0)
    return json.dumps(data, separators=(",", ":"), default=_plain)


def _measure(value: object, limit: int, seen: dict[int, tuple[object, int]], depth: int) -> int:
    """Return the least length of a value's JSON, and refuse one that is too long or too deep.

    A list or object that appears many times, as YAML's aliases allow, is measured only once.
    """
    if isinstance(value, str):
        size = len(value)
    elif isinstance(value, int):
        if (size := value.bit_length() // 4) > MAX_DIGITS:
            raise RecordError(_TOO_MANY_DIGITS)
    elif not isinstance(value, list | tuple | Mapping):
        size = 1
    elif id(value) in seen:
        size = seen[id(value)][1]
    elif depth == MAX_DEPTH:
        raise RecordError(_TOO_DEEP)
    else:
        size = len(value)
        for part in _keys_and_values(value) if isinstance(value, Mapping) else value:
            if size > limit:
                break
            size += _measure(part, limit, seen, depth + 1)
        seen[id(value)] = value, size  # Holding the value keeps its id from being used again.
    check_size(size, limit)
    return size


def _keys_and_values(data: Mapping[object, object]) -> Iterator[object]:
    for key, value in data.items():
        if not isinstance(key, str | int | float | None):
            raise RecordError(f"The record is not plain data: it has the key {brief(key)}.")
        yield from (key, value)


def _plain(value: object) -> object:
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Decimal) and value.is_finite() and value.adjusted() < MAX_DIGITS:
        return int(value) if value == int(value) else float(value)
    if (number := as_int(value)) is not None:
        return number
    raise RecordError(f"The record is not plain data: it holds {brief(value)}.")


def _number(digits: str) -> int | float:
    number = float(digits)
    # Past 2**53 a float may already have been rounded.
    return int(number) if number.is_integer() and abs(number) <= 2**53 else number


def _check_depth(text: str) -> None:
    if text.count("[") + text.count("{") > MAX_CONTAINERS:
        raise RecordError(f"The record has over {MAX_CONTAINERS:,} lists and objects.")
    brackets = _NOT_BRACKETS.sub("", _STRING.sub("", text))
    if any(depth > MAX_DEPTH for depth in accumulate(1 if b in "[{" else -1 for b in brackets)):
        raise RecordError(_TOO_DEEP)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data = dict(pairs)
    if len(data) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise RecordError(f"The record gives the field {brief(key)} twice.")
    return data


def _integer(digits: str) -> int:
    if len(digits) > MAX_DIGITS:
        raise RecordError(_TOO_MANY_DIGITS)
    return int(digits)


def _constant(name: str) -> NoReturn:
    raise RecordError(f"The record holds {name}, which is not JSON.")
