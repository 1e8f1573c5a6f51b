"""What pydantic asks of a value. Only pydantic's own call imports this."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from pydantic_core import core_schema

from rummykit._cards.card import Card
from rummykit._cards.hand import Hand
from rummykit._checks import brief
from rummykit._errors import RecordError
from rummykit._records import envelope, schemas
from rummykit._records.api import from_dict, from_json
from rummykit._records.convert import CARDS


def core_schema_of(cls: type) -> core_schema.CoreSchema:
    """Take the value or its plain data, and write plain data whenever JSON is asked for.

    As with pydantic's own types, strict validation takes only the value itself, or in JSON what
    would be written for it. A union prefers the member that would pass it.
    """

    def validate(value: Any, info: core_schema.ValidationInfo) -> Any:
        if isinstance(value, cls):
            return value
        if cls in CARDS and isinstance(value, str):
            return cls(value)
        rule_sets = info.context.get("rule_sets", ()) if isinstance(info.context, dict) else ()
        if envelope.kind_of(cls) and isinstance(value, str | bytes):
            return from_json(value, cls, rule_sets=rule_sets)
        if envelope.kind_of(cls) or isinstance(value, dict):
            return from_dict(value, cls, rule_sets=rule_sets)
        return envelope.load_any(value, cls, rule_sets)

    def validate_json_strictly(data: Any, info: core_schema.ValidationInfo) -> Any:
        value = validate(data, info)
        if isinstance(data, str) and (written := envelope.write_any(value)) != data:
            raise RecordError(f"Strictly, that {cls.__name__} is written {brief(written)}.")
        return value

    def write(value: Any, keep: Callable[[Any], Any], info: core_schema.SerializationInfo) -> Any:
        # pydantic does not check what is assigned to a field, and a Match is no View.
        if not isinstance(value, cls):
            raise RecordError(f"The field is for a {cls.__name__}, not a {type(value).__name__}.")
        if info.include is not None or info.exclude:
            return keep(envelope.write_any(value))
        return envelope.write_any(value) if info.mode_is_json() else value

    writer = core_schema.wrap_serializer_function_ser_schema(
        write, schema=core_schema.any_schema(), info_arg=True
    )
    lax: core_schema.CoreSchema = core_schema.with_info_plain_validator_function(validate)
    strict = core_schema.json_or_python_schema(
        core_schema.with_info_plain_validator_function(validate_json_strictly),
        core_schema.is_instance_schema(cls),
    )
    lax = _card_before_hand(lax) if cls in (Card, Hand) else lax
    return core_schema.lax_or_strict_schema(lax, strict, serialization=writer)


def _card_before_hand(schema: core_schema.CoreSchema) -> core_schema.CoreSchema:
    """Have a union of the two read "7h" as a card, in Python data too, which FastAPI validates.

    Both match loosely there, and pydantic breaks such a tie only by the number of fields set.
    """

    def boxed(value: Any) -> dict[str, Any]:
        return {"value": value, "card": True} if isinstance(value, Card) else {"value": value}

    counted = {"card": core_schema.typed_dict_field(core_schema.any_schema(), required=False)}
    return core_schema.chain_schema(
        [
            core_schema.no_info_after_validator_function(boxed, schema),
            core_schema.typed_dict_schema(counted, extra_behavior="allow"),
            core_schema.no_info_plain_validator_function(lambda box: box["value"]),
        ]
    )


def json_schema_of(cls: type) -> Any:
    """Return a schema with its references written out, since pydantic resolves only its own."""
    document = schemas.document(cls)
    defs = document.pop("$defs", {})
    del document["$schema"]

    def written_out(part: Any, within: frozenset[str]) -> Any:
        if isinstance(part, list):
            return [written_out(item, within) for item in part]
        if not isinstance(part, dict):
            return part
        rest = {key: written_out(value, within) for key, value in part.items() if key != "$ref"}
        if isinstance(rest.get("type"), list):  # FastAPI before 0.117 takes only one type.
            rest["anyOf"] = [{"type": kind} for kind in rest.pop("type")]
        name = part.get("$ref", "").rpartition("/")[2]
        if name and name not in within:  # A shape inside itself is left as anything.
            return written_out(defs[name], within | {name}) | rest
        return rest

    return written_out(document, frozenset())
