"""JSON Schema, read off the same shapes that write and load plain data."""

from __future__ import annotations

import ast
import inspect
import textwrap
import types
from itertools import pairwise
from typing import Any, Union, get_args, get_origin

import attrs

from rummykit._cards.card import Card
from rummykit._hand.options import bounds_of
from rummykit._hand.position import Place
from rummykit._hand.rule_set import RuleSet
from rummykit._records import envelope
from rummykit._records.convert import (
    MOST_CARDS,
    PLUG_IN,
    Converter,
    MeldCard,
    choices_of,
    fields_of,
    has_fields,
    required_fields,
)
from rummykit._records.upgrades import FORMAT
from rummykit._records.values import VALUES, MessageRecord, Params

Schema = dict[str, Any]

_SCALARS = {bool: "boolean", int: "integer", float: "number", str: "string", type(None): "null"}
_CARD = {"type": "string", "pattern": "^([A2-9TJQK][cdhs]|Jk)$"}
_MELD_CARD = {"type": "string", "pattern": "^([A2-9TJQK][cdhs]|Jk)(=[A2-9TJQK][cdhs]?)?$"}
# Without additionalProperties, TypeScript generators take an object to be empty.
_OPEN = {"type": "object", "additionalProperties": True}
_SEAT = {"type": "integer", "minimum": 0}


def document(cls: type) -> Schema:
    """Return a whole schema, with the shapes that it names under ``$defs``."""
    walk = _Walk(VALUES, {})
    if kind := envelope.kind_of(cls):
        root: Schema = walk.object(kind.shape) | {"title": cls.__name__}
        is_game = issubclass(cls, RuleSet) and attrs.has(cls)
        header: Schema = {
            "format": {"type": "integer", "const": FORMAT},
            "kind": {"type": "string", "const": kind.name},
            "game": {"type": "string"},
            "options": _Walk(PLUG_IN, walk.defs).object(cls) if is_game else dict(_OPEN),
        }
        if game_id := vars(cls).get("game_id"):
            header["game"]["const"] = game_id
        root["properties"] = header | root["properties"]
        root["required"] = [*header, *root["required"]]
    else:
        root = walk.of(envelope.written_as(cls))
        root = walk.defs[root["$ref"].rpartition("/")[2]] if "$ref" in root else root
    defs = {"$defs": walk.defs} if walk.defs else {}
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **root, **defs}


@attrs.frozen
class _Walk:
    converter: Converter
    defs: dict[str, Schema]

    def of(self, cls: Any) -> Schema:
        """Describe a type. One that a plug-in chose and this does not know may be anything."""
        origin, args = get_origin(cls), get_args(cls)
        if cls is Card:
            return dict(_CARD)
        if cls is MeldCard:
            return dict(_MELD_CARD)
        if cls is Params:
            return {"type": "object", "additionalProperties": self._param()}
        if cls in self.converter.stand_ins and cls != Place:
            return self.of(self.converter.stand_ins[cls].shape)
        if cls in _SCALARS:
            return {"type": _SCALARS[cls]}
        if choices := choices_of(cls):
            return {"enum": [written for written, _ in choices]}
        if origin in (Union, types.UnionType):
            return {"anyOf": [self.of(arg) for arg in args]}
        if origin is tuple and args[-1] is ...:
            most = {"maxItems": MOST_CARDS} if args[0] in self.converter.few else {}
            return {"type": "array", "items": self.of(args[0]), **most}
        if origin is tuple:
            size = {"minItems": len(args), "maxItems": len(args)}
            return {"type": "array", "prefixItems": [self.of(arg) for arg in args], **size}
        return self._named(_title(cls), lambda: self.object(cls)) if has_fields(cls) else {}

    def object(self, cls: Any) -> Schema:
        """Describe a class field by field."""
        properties = {name: self.of(kind) for name, kind in fields_of(cls).items()}
        described = attribute_docstrings(cls)
        for option in vars(cls).get("__attrs_attrs__", ()) if issubclass(cls, RuleSet) else ():
            if option.init:
                properties[option.name] = _option(option, properties[option.name])
        for name in properties.keys() & described.keys():
            properties[name] |= {"description": described[name].replace("``", "`")}
        return {
            "title": _title(cls),
            "type": "object",
            "properties": properties,
            "required": required_fields(cls),
            "additionalProperties": False,
        }

    def _named(self, name: str, describe: Any) -> Schema:
        if name not in self.defs:
            self.defs[name] = {}  # It may refer to itself.
            self.defs[name] = describe()
        return {"$ref": f"#/$defs/{name}"}

    def _param(self) -> Schema:
        def wrapped(key: str, inner: Schema) -> Schema:
            closed = {"required": [key], "additionalProperties": False}
            return {"type": "object", "properties": {key: dict(inner)}, **closed}

        def describe() -> Schema:
            simple = [{"type": "number"}, {"type": "string"}]
            nested = [self.of(MessageRecord), {"type": "array", "items": self._param()}]
            return {"anyOf": [*simple, wrapped("seat", _SEAT), wrapped("card", _CARD), *nested]}

        return self._named("MessageParam", describe)


def _title(cls: type) -> str:
    name = cls.__name__.removesuffix("Record")
    return f"{name}Options" if issubclass(cls, RuleSet) else name


def _option(field: attrs.Attribute[Any], by_type: Schema) -> Schema:
    """Describe an option flatly, as form builders expect."""
    default: Schema = {"default": []} if field.default == () else {}
    if type(field.default) in _SCALARS:
        default = {"default": field.default}
    if (bounds := bounds_of(field)) is None:
        return by_type | default
    schema: Schema
    if bounds.choices:
        schema = {"type": "string", "enum": [*bounds.choices, *([None] if bounds.optional else [])]}
    elif isinstance(field.default, bool):
        schema = {"type": "boolean"}
    else:
        schema = {"type": "integer", "minimum": bounds.least, "maximum": bounds.most}
    if bounds.optional:
        schema["type"] = [schema["type"], "null"]
    return schema | default


def attribute_docstrings(cls: type) -> dict[str, str]:
    """Return the strings that follow a class's fields in its source, where that can be had."""
    found = {}
    for base in reversed(cls.__mro__):
        try:
            source = textwrap.dedent(inspect.getsource(base)) if has_fields(base) else ""
            body = [line for top in ast.parse(source).body for line in getattr(top, "body", ())]
        except (OSError, TypeError, SyntaxError):
            continue
        for pair in pairwise(body):
            match pair:
                case ast.AnnAssign(target=ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                    found[name] = " ".join(text.split())
    return found
