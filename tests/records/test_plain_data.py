import json
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from types import MappingProxyType
from typing import Annotated

import attrs
import jsonschema
import pydantic
import pytest
from fastapi import Body, FastAPI
from fastapi.testclient import TestClient

import rummykit as rk
from more_rummy import QueenCityRum
from rummykit import extend as rx
from tests.records.samples import MATCHES
from tests.records.test_records import saved
from tests.released.games import OwnNames

MATCH = MATCHES["gin"]
DRIVERS = {
    "a dict": json.loads,
    "a read-only mapping": lambda text: MappingProxyType(json.loads(text)),
    "text": str,
    "bytes": str.encode,
    "a buffer": lambda text: memoryview(text.encode()),
    "floats": lambda text: json.loads(text, parse_int=float),
    "decimals": lambda text: json.loads(text, parse_int=Decimal),
}


@pytest.mark.parametrize("driver", DRIVERS)
def test_whatever_a_database_gives_back_is_loaded(driver):
    for text in rk.to_json(MATCH), saved("gin_match"):
        assert rk.from_dict(DRIVERS[driver](text), rk.Match) == MATCH


def test_an_old_record_is_upgraded_without_changing_the_callers_data():
    data = json.loads(saved("gin_view"))
    rk.from_dict(data, rk.View)
    assert data == json.loads(saved("gin_view"))


@pytest.mark.parametrize(
    ("change", "says"),
    [
        ({"move_count": 18.5}, "expected a whole number, not 18.5"),
        ({"move_count": float("nan")}, "holds NaN"),
        ({"hands": {1, 2}}, "not plain data"),
        ({"format": 1}, "'resigned' is unknown in its format"),
        ({"resigned": 5}, "resigned is wrong"),
    ],
)
def test_data_that_is_wrong_is_refused(change, says):
    with pytest.raises(rk.RecordError, match=says):
        rk.from_dict(rk.to_dict(MATCH) | change, rk.Match)


def test_a_sheet_whose_figures_are_for_other_seats_is_refused():
    with pytest.raises(rk.RecordError, match="not all for 2 seats"):
        rk.from_dict(rk.to_dict(MATCH.score_sheet()) | {"payments": []}, rk.ScoreSheet)


def test_what_has_no_plain_data_is_refused():
    for value, says in (rk.Card("7h"), "write it with str"), (3, "Plain data is made of"):
        with pytest.raises(rk.RecordError, match=says):
            rk.to_dict(value)


def test_an_option_that_was_added_takes_its_default_and_any_other_is_missed():
    @attrs.frozen(kw_only=True)
    class Later(QueenCityRum):
        game_id = QueenCityRum.game_id
        bonus: int = rx.option(5, added=True)

    @attrs.frozen(kw_only=True)
    class Careless(QueenCityRum):
        game_id = QueenCityRum.game_id
        bonus: int = rx.option(5)

    assert rk.from_json(saved("queen_city_match"), rk.Match, rule_sets=[Later]).rules.bonus == 5
    with pytest.raises(rk.RecordError, match="'bonus' is missing"):
        rk.from_json(saved("queen_city_match"), rk.Match, rule_sets=[Careless])


def test_rewording_a_label_leaves_records_loadable():
    @attrs.frozen(kw_only=True)
    class Reworded(QueenCityRum):
        game_id = QueenCityRum.game_id

        def score(self, state):
            outcome = super().score(state)
            return attrs.evolve(outcome, items=[i._replace(label="owed") for i in outcome.items])

    for kind, cls in ("state", rk.GameState), ("view", rk.View):
        loaded = rk.from_json(saved(f"queen_city_{kind}"), cls, rule_sets=[Reworded])
        assert {item.label for item in loaded.outcome.items} == {"owed"}


def test_a_format_1_view_works_out_what_it_can():
    view = rk.from_json(saved("big_gin_view"), rk.View)
    match = rk.from_json(saved("big_gin_match"), rk.Match)
    assert (view.hand_number, view.totals, view.games) == (6, (251, 121), match.games)
    assert view.outcomes[0].items[0].message.code == "gin.score.defender"
    # In classic Gin the winner deals, so nothing tells who dealt first.
    classic = rk.from_json(saved("went_gin_view"), rk.View)
    assert (classic.totals, classic.games) == ((0, 331), None)
    assert rk.from_json(rk.to_json(classic), rk.View).games is None


def test_a_format_1_view_does_not_guess_at_a_subclasss_bonuses():
    view = rk.from_json(saved("own_names_view"), rk.View, rule_sets=[OwnNames])
    assert (view.totals, view.bonuses, view.games) == (None, None, None)


@pytest.mark.parametrize("game", [rk.Gin, rk.StraightGin, rk.BoatHouseRum])
def test_a_form_built_from_the_schema_offers_just_what_the_game_accepts(game):
    options = rk.json_schema(game)["properties"]["options"]["properties"]
    assert {name: option["default"] for name, option in options.items()} == attrs.asdict(game())
    for name, option in options.items():
        assert len(option["description"].split()) > 7
        check = jsonschema.Draft202012Validator(option).is_valid
        field = attrs.fields_dict(game)[name]
        for value in None, True, -1, 0, 1, 2, 7, 16, 10**6, 10**6 + 1, "wrap", "total", "gin":
            try:
                field.validator(None, field, value)
            except rk.SetupError:
                assert not check(value), (name, value)
            else:
                assert check(value), (name, value)


def test_a_schema_refuses_what_is_not_so():
    check = jsonschema.Draft202012Validator(rk.json_schema(rk.PublicView)).is_valid
    public = rk.to_dict(MATCH.view(rk.SPECTATOR))
    wrong = [rk.to_dict(MATCH.view(0)), public | {"pile": ["10h"]}, public | {"turn": None}]
    assert [check(data) for data in (public, *wrong)] == [True, False, False, False]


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


def test_threads_may_be_the_first_to_save_a_class():
    @attrs.frozen(kw_only=True)
    class Fresh(rk.Gin):
        game_id = "fresh"
        bonus: "int" = rx.option(1)

    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(rk.to_json, [Fresh()] * 32))) == 1
