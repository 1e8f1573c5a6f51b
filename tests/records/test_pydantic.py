import functools
import json
import operator
from itertools import permutations
from typing import Annotated

import jsonschema
import pydantic
import pytest
from fastapi import Body, FastAPI
from fastapi.testclient import TestClient
from pydantic_core import PydanticSerializationError

import rummykit as rk
from more_rummy import QueenCityRum
from tests.records.samples import MATCHES

MATCH = MATCHES["gin"]


class Frame(pydantic.BaseModel):
    view: rk.View | rk.PublicView
    events: list[rk.Event]
    move: rk.Move | None = None
    cards: rk.Hand = rk.Hand()


FRAME = Frame(view=MATCH.view(rk.SPECTATOR), events=MATCH.events(0), move="Throw 7♥", cards="7h 2c")


def test_values_are_pydantic_fields():
    data = FRAME.model_dump(mode="json")
    assert (data["move"], data["cards"]) == ("discard 7h", ["2c", "7h"])
    assert data["view"] == rk.to_dict(FRAME.view)
    assert Frame.model_validate_json(FRAME.model_dump_json()) == FRAME
    jsonschema.validate(data, Frame.model_json_schema(mode="serialization"))
    with pytest.raises(pydantic.ValidationError):
        Frame(view=MATCH, events=[])


def test_pydantic_is_told_of_a_plug_in_by_its_context():
    adapter, context = pydantic.TypeAdapter(rk.RuleSet), {"rule_sets": [QueenCityRum]}
    assert adapter.validate_python(rk.to_dict(QueenCityRum()), context=context) == QueenCityRum()


def test_values_are_fastapi_bodies_and_responses():
    app = FastAPI()

    @app.post("/view")
    def view(rules: Annotated[rk.Gin, Body()]) -> rk.View:
        return rk.Match.start(rules, seed=1).view(0)

    @app.get("/events")
    def events() -> list[rk.Event]:
        return list(MATCH.events(1))

    client, rules = TestClient(app), rk.Gin.oklahoma()
    reply = client.post("/view", json=rk.to_dict(rules)).json()
    assert reply == rk.to_dict(rk.Match.start(rules, seed=1).view(0))
    assert client.get("/events").json() == [rk.to_dict(event) for event in MATCH.events(1)]
    assert client.post("/view", json={"format": 2}).status_code == 422
    assert "legal_moves" in client.get("/openapi.json").text


@pytest.mark.filterwarnings("ignore:Pydantic serializer warnings")
@pytest.mark.parametrize("as_any", [False, True])
@pytest.mark.parametrize(
    ("annotation", "value"),
    [
        (rk.View, MATCH),
        (rk.View, MATCH.state),
        (rk.PublicView, MATCH.view(0)),
        (rk.View | None, MATCH),
        (rk.View | rk.PublicView, MATCH),
        (rk.View | str, MATCH),
        (list[rk.Event], [MATCH]),
        (dict[str, rk.View], {"Ann": MATCH}),
        (rk.Hand, MATCH),
    ],
)
def test_a_value_of_the_wrong_kind_is_not_written(annotation, value, as_any):
    reply = pydantic.create_model("Reply", field=(annotation, None))()
    reply.field = value
    with pytest.raises(PydanticSerializationError):
        reply.model_dump_json(serialize_as_any=as_any)
    with pytest.raises(PydanticSerializationError):
        pydantic.TypeAdapter(annotation).dump_json(value, serialize_as_any=as_any)


def test_plain_data_is_not_written_in_a_values_place():
    with pytest.raises(PydanticSerializationError, match="for a View, not a dict"):
        pydantic.TypeAdapter(rk.View).dump_json(rk.to_dict(MATCH))


def test_a_union_writes_whichever_kind_it_holds():
    adapter = pydantic.TypeAdapter(rk.PublicView | rk.View | str)
    for view in MATCH.view(0), MATCH.view(rk.SPECTATOR):
        assert json.loads(adapter.dump_json(view)) == rk.to_dict(view)
        assert adapter.dump_python(view) is view
    assert adapter.dump_json("none yet") == b'"none yet"'


CARD, HAND, MELD = rk.Card("7h"), rk.Hand("7h"), rk.Meld("7h 8h 9h")


@pytest.mark.parametrize(
    "values",
    [(HAND, CARD), (MELD, CARD), (HAND, rk.Discard("7h"), CARD), (MATCH.view(0), MATCH, HAND)],
)
def test_a_union_gives_back_the_value_that_it_wrote_in_whatever_order_it_is_declared(values):
    for kinds in permutations(map(type, values)):
        adapter = pydantic.TypeAdapter(list[functools.reduce(operator.or_, kinds)])
        text = adapter.dump_json(list(values))
        loaded = [
            adapter.validate_json(text),
            adapter.validate_json(text, strict=True),
            adapter.validate_python(json.loads(text)),  # As FastAPI does.
            adapter.validate_python(list(values), strict=True),
        ]
        assert [[*map(repr, each)] for each in loaded] == [[*map(repr, values)]] * 4


@pytest.mark.parametrize(
    ("cls", "text"),
    [
        (rk.Hand, "7h"),
        (rk.Card, "7♥"),
        (rk.Meld, "7h 8h 9h"),
        (rk.Move, "Draw"),
        (rk.Gin, rk.to_json(rk.Gin())),
    ],
)
def test_text_is_read_only_where_nothing_fits_it_better_and_never_strictly(cls, text):
    alone, either = pydantic.TypeAdapter(cls), pydantic.TypeAdapter(cls | str)
    assert isinstance(alone.validate_python(text), cls)
    assert isinstance(alone.validate_json(json.dumps(text)), cls)
    assert [either.validate_python(text), either.validate_json(json.dumps(text))] == [text, text]
    with pytest.raises(pydantic.ValidationError, match=f"Strictly, that {cls.__name__} is written"):
        alone.validate_json(json.dumps(text), strict=True)


@pytest.mark.parametrize("value", [CARD, HAND, rk.Draw(), rk.Gin(), MATCH.events(0)[0]])
def test_strict_validation_of_python_takes_only_the_value_however_it_is_asked_for(value):
    cls = type(value)
    data = pydantic.TypeAdapter(cls).dump_python(value, mode="json")
    strict = pydantic.ConfigDict(strict=True)
    for validate in (
        functools.partial(pydantic.TypeAdapter(cls).validate_python, strict=True),
        pydantic.TypeAdapter(Annotated[cls, pydantic.Strict()]).validate_python,
        lambda it: pydantic.create_model("M", __config__=strict, it=(cls, ...))(it=it).it,
    ):
        assert validate(value) is value
        with pytest.raises(pydantic.ValidationError, match="should be an instance of"):
            validate(data)


def test_a_schema_for_pydantic_describes_the_values_inside_a_value():
    adapter, event = pydantic.TypeAdapter(rk.Event), rk.to_dict(MATCHES["gin"].events(0)[0])
    jsonschema.validate(event, adapter.json_schema())
    event["transfers"][0]["card"] = "eleven"
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(event, adapter.json_schema())


class Saved(pydantic.BaseModel):
    match: rk.Match


@pytest.mark.parametrize("mode", ["json", "python"])
def test_include_and_exclude_are_obeyed(mode):
    def dumped(**only):
        return Saved(match=MATCH).model_dump(mode=mode, **only)["match"]

    assert set(rk.to_dict(MATCH)) - set(dumped(exclude={"match": {"seed"}})) == {"seed"}
    assert dumped(include={"match": {"totals"}}) == {"totals": [138, 0]}
    hands = dumped(exclude={"match": {"hands": {"__all__": {"deck"}}}})["hands"]
    assert [list(hand) for hand in hands] == [["dealer", "moves", "points", "counted"]] * 2
    assert "seed" not in Saved(match=MATCH).model_dump_json(exclude={"match": {"seed"}})


def test_a_response_model_sends_nothing_but_what_it_declares():
    app = FastAPI()

    class Reply(pydantic.BaseModel):
        view: rk.View

    @app.get("/bare", response_model=rk.View)
    def bare():
        return MATCH

    @app.get("/assigned", response_model=Reply)
    def assigned():
        reply = Reply(view=MATCH.view(0))
        reply.view = MATCH
        return reply

    @app.get("/trimmed", response_model=rk.View, response_model_exclude={"log"})
    def trimmed():
        return MATCH.view(0)

    client = TestClient(app, raise_server_exceptions=False)
    assert [client.get(path).status_code for path in ("/bare", "/assigned")] == [500, 500]
    assert set(rk.to_dict(MATCH.view(0))) - set(client.get("/trimmed").json()) == {"log"}


def parts_of(schema):
    if isinstance(schema, dict):
        yield schema
    if isinstance(schema, dict | list):
        for part in schema.values() if isinstance(schema, dict) else schema:
            yield from parts_of(part)


@pytest.mark.parametrize("cls", [rk.Match, rk.View, rk.RuleSet, rk.Gin, rk.Event, rk.ScoreSheet])
def test_a_schema_suits_typescript_generators_and_older_fastapi(cls):
    for part in parts_of(pydantic.TypeAdapter(cls).json_schema()):
        assert not isinstance(part.get("type"), list)
        assert part.get("type") != "object" or "additionalProperties" in part


def test_an_option_that_may_be_null_is_so_in_pydantics_schema():
    check = jsonschema.Draft202012Validator(pydantic.TypeAdapter(rk.Gin).json_schema()).is_valid
    record = rk.to_dict(rk.Gin())
    tried = [record["options"] | {"big_gin_bonus": bonus} for bonus in (None, 31, -1, "31")]
    assert [check(record | {"options": it}) for it in tried] == [True, True, False, False]
