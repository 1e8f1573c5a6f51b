import json
import sys
from pathlib import Path

import attrs
import pytest

import rummykit as rk
from more_rummy import QueenCityRum, ThreeHandedGin
from tests.records.samples import FORMAT_2_VALUES, FORMAT_3_VALUES, FORMAT_4_VALUES, MATCHES, VALUES

FORMAT_1 = Path(__file__).parent / "format_1"


def saved(name):
    return (FORMAT_1 / f"{name}.json").read_text(encoding="ascii").strip()


@pytest.mark.parametrize("name", VALUES)
def test_a_format_1_file_opens_whole(name):
    assert rk.from_json(saved(name), type(VALUES[name])) == VALUES[name]


@pytest.mark.parametrize("name", FORMAT_2_VALUES)
def test_a_format_2_file_opens_whole(name):
    text = (FORMAT_1.with_name("format_2") / f"{name}.json").read_text()
    loaded = rk.from_json(text, type(FORMAT_2_VALUES[name]))
    assert loaded == FORMAT_2_VALUES[name]
    assert wordless(rk.to_json(loaded)) == wordless(rk.to_json(FORMAT_2_VALUES[name]))


FORMAT_3 = FORMAT_1.with_name("format_3")


def format_3(name):
    text, cls = (FORMAT_3 / f"{name}.json").read_text(), type(FORMAT_3_VALUES[name])
    return text, rk.from_json(text, cls, rule_sets=[ThreeHandedGin])


@pytest.mark.parametrize("name", FORMAT_3_VALUES)
def test_a_format_3_file_opens_whole(name):
    (_, loaded), value = format_3(name), FORMAT_3_VALUES[name]
    assert loaded == value
    assert wordless(rk.to_json(loaded)) == wordless(rk.to_json(value))


@pytest.mark.parametrize(
    ("name", "totals"),
    [
        # Game 1 has the doubled gin, five boxes and the game bonus; game 3's bonus counts twice.
        ("doubled_match", (2 * (25 + 73) + 5 * 25 + 4 * 100, 0)),
        ("three_handed_match", (69, 0, 0)),
        ("three_handed_scorepad", (15, 0, 0)),
        ("scorepad", (35, 30)),
        ("transcript", (69, 51)),
    ],
)
def test_the_format_3_files_keep_their_scores(name, totals):
    assert format_3(name)[1].totals == totals


def test_a_format_3_state_goes_on_to_the_reshuffle_that_its_match_does():
    state, match = (format_3(f"reshuffled_{kind}")[1] for kind in ("state", "match"))
    assert state.apply("draw") == match.apply("draw").state


def test_a_transcript_that_was_saved_as_text_opens_whole():
    game = rk.Transcript.from_text((FORMAT_3 / "transcript.txt").read_text(encoding="utf-8"))
    # Ann knocks with 5 in hand 2, and Bo is left with 7.
    assert (game.names, game.scores) == (("Ann", "Bo"), (7 - 5, 14 + 31))
    assert (game.hand_number, game.move_count) == (3, 12 + 1 + 2 * 23)


FORMAT_4 = FORMAT_1.with_name("format_4")


def format_4(name):
    text = (FORMAT_4 / f"{name}.json").read_text()
    return text, rk.from_json(text, type(FORMAT_4_VALUES[name]))


@pytest.mark.parametrize("name", FORMAT_4_VALUES)
def test_a_format_4_file_opens_whole_and_is_what_every_machine_writes(name):
    (text, loaded), value = format_4(name), FORMAT_4_VALUES[name]
    assert loaded == value
    assert wordless(rk.to_json(loaded)) == wordless(rk.to_json(value)) == wordless(text)


@pytest.mark.parametrize(
    ("name", "totals"),
    [
        ("indian_match", (20, 0, 40, 40)),
        ("indian_scorepad", (20, 0, 80, 33)),
        ("unknown_payments_scorepad", (0, 60, 0)),
        # Zoë knocks with 1 against 4, for a bonus of 10.
        ("transcript", (52, 20 + 4 - 1 + 10)),
    ],
)
def test_the_format_4_files_keep_their_scores(name, totals):
    assert format_4(name)[1].totals == totals


def test_the_text_of_format_4_opens_with_its_remarks():
    text, stored = (FORMAT_4 / "transcript.txt").read_text("utf-8"), format_4("transcript")[1]
    game = rk.Transcript.from_text(text)
    assert (game, game.title) == (stored, "Club night, table #3")
    assert game.to_text() == stored.to_text() == text


def test_a_queen_city_match_for_two_that_0_2_0_saved_opens_whole():
    text = (FORMAT_1.with_name("format_2") / "queen_city_match.json").read_text()
    match = rk.from_json(text, rk.Match, rule_sets=[QueenCityRum])
    assert (match.scores, match.rules) == ((84, 127), QueenCityRum(winner_deals=False))
    assert rk.from_json(rk.to_json(match), rk.Match, rule_sets=[QueenCityRum]) == match


def wordless(text):
    return json.loads(text, object_hook=lambda data: data | {"label": "", "text": ""})


def test_the_format_2_matches_keep_their_scores():
    # Game 1 is 94 with the game bonus, doubled; seat 1 is given games 2 and 3.
    assert FORMAT_2_VALUES["resigned_match"].totals == ((94 + 100) * 2, 200)
    assert FORMAT_2_VALUES["scorepad"].totals == (5 + 2 * 7, 31 + 7)


def test_the_format_1_matches_keep_their_scores():
    gin, straight, boat = (rk.from_json(saved(f"{game}_match"), rk.Match) for game in MATCHES)
    assert (gin.scores, straight.scores, boat.scores) == ((138, 0), (10, 109), (40, 0, 0))
    assert straight.payments == (-7, 7)


def test_a_loaded_match_goes_on_to_the_same_deals():
    match = MATCHES["gin"]
    loaded = rk.from_json(rk.to_json(match), rk.Match)
    assert loaded.apply("done").next_hand().state == match.apply("done").next_hand().state


def test_a_preset_is_saved_as_every_options_value():
    data = json.loads(rk.to_json(rk.Gin.classic()))
    assert (data["game"], data["options"]["gin_bonus"], len(data["options"])) == ("gin", 20, 32)
    assert rk.from_json(json.dumps(data), rk.RuleSet) == rk.Gin.classic()


def test_a_view_lists_its_moves_and_holds_no_seed():
    match = rk.Match.start(rk.Gin(), seed=987654321)
    assert [json.loads(rk.to_json(match.view(s)))["legal_moves"] for s in (0, 1)] == [
        ["draw", "take"],
        [],
    ]
    assert "987654321" not in rk.to_json(match.view(0))


RESAVED = {
    "BOM": lambda text: "\ufeff" + text,
    "CRLF and tabs": lambda text: json.dumps(json.loads(text), indent="\t").replace("\n", "\r\n"),
    "sorted keys": lambda text: json.dumps(json.loads(text), sort_keys=True),
    "bytes": lambda text: text.encode(),
    "bytes with a BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
}


@pytest.mark.parametrize("way", RESAVED)
@pytest.mark.parametrize("name", ["gin_match", "gin_view", "boat_house_state"])
def test_how_the_file_was_saved_changes_nothing(way, name):
    assert rk.from_json(RESAVED[way](saved(name)), type(VALUES[name])) == VALUES[name]


GONE = object()


def edited(name, path, value):
    return changed(saved(name), path, value)


def changed(text, path, value):
    data = inner = json.loads(text)
    *steps, last = [int(key) if key.isdigit() else key for key in path.split(".")]
    for step in steps:
        inner = inner[step]
    if value is GONE:
        del inner[last]
    else:
        inner[last] = value
    return json.dumps(data)


@pytest.mark.parametrize(
    ("name", "path", "value", "says"),
    [
        ("gin_match", "format", 5, "format 5; upgrade rummykit"),
        ("gin_match", "format", 0, "numbered from 1"),
        ("gin_match", "format", True, "format is wrong: expected a whole number, not True"),
        ("gin_match", "format", GONE, "'format' is missing"),
        ("gin_match", "kind", "view", "expected 'match', not 'view'"),
        ("gin_match", "game", "canasta", "'canasta' is not one of boat_house_rum, gin, "),
        ("gin_match", "game", "straight_gin", "options is wrong"),
        ("gin_match", "options.gin_bonus", GONE, "'gin_bonus' is missing"),
        ("gin_match", "options.jokers", 2, "'jokers' is unknown"),
        ("gin_match", "options.target", "150", "options.target is wrong"),
        ("gin_match", "options.target", 150.0, "not 150.0"),
        ("gin_match", "options.keep_taken", 1, "expected true or false"),
        ("gin_match", "options.hand_size", 99, "hand_size must be"),
        ("gin_match", "options.runs", "round", "options.runs is wrong"),
        ("gin_match", "options.spades_double", False, "hand 1: points is recorded as (138, 0)"),
        ("gin_match", "options.game_bonus", None, "not None"),
        ("gin_match", "seed", "0x10", "seed is wrong"),
        ("gin_match", "hands", [], "at least one hand"),
        ("gin_match", "hands", "draw", "expected a list"),
        ("gin_match", "hands.1", GONE, "move_count is recorded as 18"),
        ("gin_match", "hands.1.dealer", 1, "hand 2: dealer is recorded as 1, but play gives 0"),
        ("gin_match", "hands.1.deck.51", GONE, "hand 2: The deck has 51 cards"),
        ("gin_match", "hands.1.deck.3", "1h", "hands[1].deck[3] is wrong: '1h' is not a card"),
        ("gin_match", "hands.1.moves.3", "knock 7c", "hand 2, move 4 ('knock 7c'): Discarding 7♣"),
        ("gin_match", "hands.0.moves.8", GONE, "hand 1: points is recorded"),
        ("gin_match", "totals.0", 139, "totals is recorded"),
        ("gin_match", "winner", 0, "winner is recorded as 0"),
        ("gin_match", "notes", "", "'notes' is unknown"),
        ("gin_state", "stock.0", GONE, "stock is wrong"),
        ("gin_state", "stock.0", "Kc", "K♣ appears more than once"),
        ("gin_state", "known.1", [], "known is wrong"),
        ("gin_state", "turn", 7, "turn must be a seat"),
        ("gin_state", "extra", None, "extra is wrong"),
        ("gin_state", "extra.knock_limit", 11, "cannot give"),
        ("gin_state", "table.0.meld.0", "2d", "table[0].meld is wrong"),
        ("straight_gin_state", "outcome.points.1", 80, "outcome is wrong"),
        ("straight_gin_state", "outcome", None, "outcome is wrong"),
        ("straight_gin_state", "outcome.arrangements.0.laid_off", [["4s"]], "expected 2 items"),
        ("gin_view", "legal_moves", ["done"], "legal_moves is wrong"),
        ("gin_view", "stock_size", 3, "stock_size is wrong"),
        ("gin_view", "hand_sizes.0", 10**9, "hand_sizes must be"),
        ("gin_view", "scores", [], "move_count is wrong"),
        ("gin_view", "scores.0", 500, "seat 0 has won"),
        ("gin_view", "outcomes.0.arrangements.1.melds", [["As", "2s", "3s"]], "in two places"),
        ("gin_view", "winner", 0, "winner is wrong"),
        ("gin_view", "move_count", 2, "move_count must be"),
        ("gin_view", "log.0.move", "shrug", "log[0].move is wrong"),
        ("gin_view", "outcomes.0.ending", "canasta", "no ending 'canasta'"),
        ("gin_view", "outcomes.0.winner", 2, "a seat outside"),
        ("gin_view", "outcomes.0.payments.0", 1, "sum to zero"),
        ("gin_view", "outcomes.0.points.0", 1, "do not add up"),
        ("gin_view", "outcomes.0.arrangements.0.deadwood", 1, "does not count 1"),
        ("straight_gin_view", "outcomes", [], "must end with the outcome"),
    ],
)
def test_a_bad_record_is_refused_and_the_error_says_where(name, path, value, says):
    with pytest.raises(rk.RecordError) as caught:
        rk.from_json(edited(name, path, value), type(VALUES[name]))
    assert says in str(caught.value)


NOT_RECORDS = {
    "cut short": saved("gin_match")[:-40],
    "not JSON": b"\xff\xfe\xfd",
    "a JSON object": "7",
    "JSON text, not None": None,
    "'format' twice": '{"format": 1, "format": 1}',
    "holds NaN": '{"format": NaN}',
    "over 30 digits": '{"format": ' + "9" * 10_000 + "}",
    "nested more than 32": "[" * 100_000,
    "the limit is 16,000,000": " " * 16_000_001,
    "Unterminated string": '"' + '\\"' * 500_000,
}


@pytest.mark.parametrize("says", NOT_RECORDS)
def test_text_that_is_no_record_is_refused(says):
    with pytest.raises(rk.RecordError, match=says):
        rk.from_json(NOT_RECORDS[says], rk.Match)


def test_a_format_1_hand_with_no_move_yet_is_scored_when_it_ends():
    record = json.loads(saved("gin_match"))
    record["hands"] = [record["hands"][0] | {"moves": [], "points": None}]
    record |= {"move_count": 0, "totals": record["carried_in"], "winner": None}
    match, whole = rk.from_dict(record, rk.Match), rk.from_json(saved("gin_match"), rk.Match)
    for step in whole.history:
        match = match.apply(step.move) if step.hand_number == 1 else match
    assert match.outcomes == whole.outcomes[:1] != ()


def test_an_outcome_that_names_a_stray_seat_is_told_which_there_are():
    data = rk.to_dict(MATCHES["gin"].outcomes[0]) | {"winner": 2}
    with pytest.raises(rk.RecordError, match="outside 0 to 1"):
        rk.from_dict(data, rk.Outcome)


def test_one_long_text_many_times_over_is_measured_before_it_is_written_out():
    with pytest.raises(rk.RecordError, match=r"has 1,\d\d\d characters or more"):
        rk.from_dict({"hands": ["x" * 600] * 100}, rk.Match, max_size=1000)


def test_brackets_inside_text_are_not_nesting():
    with pytest.raises(rk.RecordError, match="game is wrong"):
        rk.from_json(edited("gin_rules", "game", '\\"' + "[" * 99), rk.RuleSet)


def test_nothing_named_in_a_record_is_imported():
    with pytest.raises(rk.RecordError, match="pass a plug-in's class in rule_sets"):
        rk.from_json(rk.to_json(QueenCityRum()), rk.RuleSet)
    with pytest.raises(rk.RecordError, match="is not one of"):
        rk.from_json(edited("gin_rules", "game", "this"), rk.RuleSet)
    assert "this" not in sys.modules


def test_a_record_never_loads_as_a_different_game():
    with pytest.raises(rk.RecordError, match="expected StraightGin, not Gin Rummy"):
        rk.from_json(saved("gin_rules"), rk.StraightGin)

    @attrs.frozen(kw_only=True)
    class Inherits(rk.Gin):
        pass

    @attrs.frozen(kw_only=True)
    class Borrows(rk.Gin):
        game_id = "gin"

    for cls in Inherits, Borrows:
        with pytest.raises(rk.RecordError, match="needs a game_id of its own"):
            rk.to_json(rk.Match.start(cls()))


def test_rule_sets_are_classes_with_distinct_ids():
    @attrs.frozen(kw_only=True)
    class Twin(QueenCityRum):
        game_id = "queen_city_rum"

    for given, says in (
        ([QueenCityRum()], "takes rule set classes"),
        ([QueenCityRum, Twin], "Two of"),
    ):
        with pytest.raises(rk.SetupError, match=says):
            rk.from_json(saved("gin_rules"), rk.RuleSet, rule_sets=given)


def test_only_the_four_kinds_are_saved_and_loaded():
    with pytest.raises(rk.RecordError, match="A record holds"):
        rk.to_json(rk.Hand("7h"))
    with pytest.raises(rk.RecordError, match="A record holds"):
        rk.from_json(saved("gin_rules"), dict)


def test_an_extra_that_would_not_load_as_it_is_is_refused_before_it_is_stored():
    @attrs.frozen
    class Tokens:
        left: tuple[int, ...] = ()
        last: rk.Card | None = None

    @attrs.frozen(kw_only=True)
    class WithTokens(QueenCityRum):
        game_id = "with_tokens"
        extra_type = Tokens

        check_position = rk.RuleSet.check_position

        def infer(self, draft):
            draft.extra = Tokens()

    def chosen(**extra):
        return rk.GameState.from_position(WithTokens(), hands=["?" * 7] * 2, pile="?", extra=extra)

    good = chosen(left=(1, 0), last=rk.Card("7h"))
    assert rk.from_json(rk.to_json(good), rk.GameState, rule_sets=[WithTokens]) == good
    with pytest.raises(rk.SetupError, match="frozen throughout"):
        chosen(left=[1, 0])
    for bad in chosen(last="7h"), chosen(left="junk"):
        with pytest.raises(rk.RecordError, match="The extra"):
            rk.to_json(bad)


def test_options_that_are_not_plain_data_are_not_saved():
    @attrs.frozen(kw_only=True)
    class Odd(rk.Gin):
        game_id = "odd"
        scorer: object = print

    @attrs.frozen(kw_only=True)
    class Either(rk.Gin):
        game_id = "either"
        stake: int | str = 1

    for rules in Odd(), Either():
        with pytest.raises(rk.RecordError, match="must be plain data"):
            rk.to_json(rules)


@pytest.mark.parametrize(
    ("path", "value", "says"),
    [
        ("totals.0", 1, "totals is wrong"),
        ("bonuses.0.points", 1, "not those of Gin Rummy"),
        ("bonuses.0.seat", 5, "a seat outside"),
        ("games.2", GONE, "expected 3, not 2"),
        ("games.0.rows.0.points.0", 1, "does not follow from the scores"),
        ("resigned", 7, "resigned must be a seat"),
        ("hand_number", 1, "hand_number must be"),
        ("log.0.seat", 2, "log[0] is wrong"),
    ],
)
def test_a_view_whose_score_does_not_add_up_is_refused(path, value, says):
    saved_view = rk.to_json(FORMAT_2_VALUES["resigned_view"])
    with pytest.raises(rk.RecordError) as caught:
        rk.from_json(changed(saved_view, path, value), rk.View)
    assert says in str(caught.value)
