import enum
import json
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from types import MappingProxyType

import attrs
import jsonschema
import pytest

import rummykit as rk
from more_rummy import QueenCityRum
from rummykit import extend as rx
from tests.records.samples import FORMAT_2_VALUES, FORMAT_3_VALUES, MATCHES, RESIGNED
from tests.records.test_records import saved
from tests.released.games import OwnNames
from tests.support import UNPRINTABLE, is_fit_to_show

MATCH = MATCHES["gin"]
DRIVERS = {
    "a dict": json.loads,
    "a read-only mapping": lambda text: MappingProxyType(json.loads(text)),
    "floats": lambda text: json.loads(text, parse_int=float),
    "decimals": lambda text: json.loads(text, parse_int=Decimal),
}


@pytest.mark.parametrize("driver", DRIVERS)
def test_whatever_a_database_gives_back_is_loaded(driver):
    for text in rk.to_json(MATCH), saved("gin_match"):
        assert rk.from_dict(DRIVERS[driver](text), rk.Match) == MATCH


@pytest.mark.parametrize("kind", [bytes.decode, bytes, memoryview])
def test_text_is_for_from_json(kind):
    with pytest.raises(rk.RecordError, match="load text or bytes with from_json"):
        rk.from_dict(kind(rk.to_json(MATCH).encode()), rk.Match)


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


def types_in(data):
    parts = data.values() if type(data) is dict else data if type(data) is list else ()
    return {type(data)}.union(*map(types_in, parts))


def test_plain_data_holds_no_subclass_that_another_serialiser_would_refuse():
    values = [*FORMAT_3_VALUES.values(), *SENT, *MATCH.events(0), RESIGNED.score_sheet()]
    plain = {dict, list, str, int, float, bool, type(None)}
    assert types_in([rk.to_dict(value) for value in values]) == plain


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


def test_a_format_1_view_gets_a_subclasss_bonuses_from_its_standing():
    view = rk.from_json(saved("own_names_view"), rk.View, rule_sets=[OwnNames])
    assert view.totals == tuple(json.loads(saved("own_names_match"))["totals"])
    assert view.bonuses[-1] == (0, "gold star", 7)
    assert view != attrs.evolve(view, totals=view.scores)


@pytest.mark.parametrize("game", [rk.Gin, rk.StraightGin, rk.BoatHouseRum])
def test_a_form_built_from_the_schema_offers_just_what_the_game_accepts(game):
    options = rk.json_schema(game)["properties"]["options"]["properties"]
    assert {name: option["default"] for name, option in options.items()} == attrs.asdict(game())
    for name, option in options.items():
        assert option["description"].endswith(".")
        check = jsonschema.Draft202012Validator(option).is_valid
        field = attrs.fields_dict(game)[name]
        for value in None, True, -1, 0, 1, 2, 7, 16, 10**6, 10**6 + 1, "wrap", "total", "gin":
            try:
                field.validator(game(), field, value)
            except rk.SetupError:
                assert not check(value), (name, value)
            else:
                assert check(value), (name, value)


def test_a_schema_refuses_what_is_not_so():
    check = jsonschema.Draft202012Validator(rk.json_schema(rk.PublicView)).is_valid
    public = rk.to_dict(MATCH.view(rk.SPECTATOR))
    wrong = [rk.to_dict(MATCH.view(0)), public | {"pile": ["10h"]}, public | {"turn": None}]
    assert [check(data) for data in (public, *wrong)] == [True, False, False, False]


def test_threads_may_be_the_first_to_save_a_class():
    @attrs.frozen(kw_only=True)
    class Fresh(rk.Gin):
        game_id = "fresh"
        bonus: "int" = rx.option(1)

    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(rk.to_json, [Fresh()] * 32))) == 1


class Aliased(list):
    """A list as ruamel.yaml gives it."""


@pytest.mark.parametrize(
    "kind", [list, tuple, Aliased, lambda pair: dict(zip("ab", pair, strict=True))]
)
@pytest.mark.parametrize("limit", [{"max_size": 1000}, {}])
def test_data_that_repeats_itself_is_refused_without_being_written_out(kind, limit):
    data = "7h"
    for _ in range(30):  # Written out, this would fill gigabytes.
        data = kind([data, data])
    with pytest.raises(rk.RecordError, match="characters or more; the limit is"):
        rk.from_dict({"hands": data}, rk.Match, **limit)
    with pytest.raises(rk.SetupError, match="target must be"):
        rk.Gin(target=data)


def test_data_that_holds_itself_is_refused():
    data = {}
    data["hands"] = [data]
    with pytest.raises(rk.RecordError, match="nested more than 32"):
        rk.from_dict(data, rk.Match)


def test_data_of_exactly_the_limit_is_loaded():
    data = rk.to_dict(MATCH)
    size = len(json.dumps(data, separators=(",", ":")))
    assert rk.from_dict(data, rk.Match, max_size=size) == MATCH
    with pytest.raises(rk.RecordError, match="the limit"):
        rk.from_dict(data, rk.Match, max_size=size - 1)


def spoiled(data, wrong):
    """Yield the data with each field in turn, and the first item of each list, made wrong."""
    yield wrong
    if isinstance(data, dict):
        yield data | {UNPRINTABLE: 1}
        for key, value in data.items():
            yield from (data | {key: part} for part in spoiled(value, wrong))
    elif isinstance(data, list) and data:
        yield from ([part, *data[1:]] for part in spoiled(data[0], wrong))


class Colour(enum.Enum):
    RED = "red"


@attrs.frozen(kw_only=True)
class ManyTypes(rk.BoatHouseRum):
    game_id = "many_types"
    colour: Colour = Colour.RED
    rate: float = 0.5


SENT = [
    *(FORMAT_2_VALUES[name] for name in ("gin_match", "straight_gin_state", "scorepad")),
    FORMAT_3_VALUES["transcript"],
    MATCHES["straight_gin"].view(0),
    MATCH.events(0)[-1],
    MATCH.score_sheet(),
    rk.explain(MATCH.state, "done"),
    ManyTypes(),
]


@pytest.mark.parametrize("wrong", [UNPRINTABLE, "x" * 5000, [None], {"a": 1}], ids=range(4))
@pytest.mark.parametrize("value", SENT, ids=lambda value: type(value).__name__)
def test_whichever_field_is_wrong_the_error_is_fit_to_show(value, wrong):
    unfit = []
    for data in spoiled(rk.to_dict(value), wrong):
        try:
            rk.from_dict(data, type(value), rule_sets=[ManyTypes])
        except rk.RecordError as error:
            unfit += [] if is_fit_to_show(error) else [str(error)[:200]]
    assert unfit == []


def test_a_wrong_choice_is_answered_with_the_right_ones():
    data = rk.to_dict(rk.Gin())
    data["options"]["opening"] = "\ud800"
    with pytest.raises(rk.RecordError) as caught:
        rk.from_dict(data, rk.Gin)
    assert str(caught.value).endswith("one of 'normal', 'offer', 'eleven', not '\\ud800'.")
